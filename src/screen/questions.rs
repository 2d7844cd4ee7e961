//! Replies that ask the player to choose.

use super::{
    Button, Content, names,
    words::{escape, html},
};
use crate::{
    action::{Action, Verb},
    game::PublicView,
    id::TableId,
    language::Language,
    table::Table,
};

/// In private a group's table is named by its `title`, since the person may have it confused with another.
/// The tap of an `anonymous` admin may not be known for an admin's, so they are told another way.
pub fn stop(language: Language, table: &Table, title: Option<&str>, anonymous: bool) -> Content {
    let (question, yes, verb, no) = match table.sitting() {
        Some(_) => ("ask-stop", "button-stop", Verb::Stop, "button-play-on"),
        None => ("ask-close", "button-close", Verb::Close, "button-keep-open"),
    };
    let title = title.map(|title| escape(&names::table_title(language, Some(title))));
    let other_way = anonymous.then(|| html!(language, "ask-stop-anonymous"));
    Content::of([title.into_iter().chain([html!(language, question)]).chain(other_way).collect()])
        .row([
            Button::new(language, yes, Action::At(table.id, verb)),
            Button::new(language, no, Action::At(table.id, Verb::PlayOn)),
        ])
}

/// Adds the way back to a hand that this reply pushes out of sight.
pub fn with_way_back(language: Language, content: Content) -> Content {
    content.row([Button::new(language, "button-cards", Action::Table)])
}

/// For someone who asks for a new solo game, with a largest hand of `top`, in the middle of one.
pub fn restart(language: Language, table: TableId, view: &PublicView, top: u8) -> Content {
    let (number, rounds) = (view.round().number(), view.rules().rounds());
    Content::text(html!(language, "ask-restart", number = number, rounds = rounds)).row([
        Button::new(language, "button-go-on", Action::At(table, Verb::PlayOn)),
        Button::new(language, "button-restart", Action::Restart { table, top }),
    ])
}

/// For a private command that could mean any of these tables, given with their groups' titles.
pub fn which_table(
    language: Language,
    tables: &[(TableId, Option<String>)],
    verb: Verb,
) -> Content {
    tables.iter().fold(Content::text(html!(language, "ask-table")), |content, (table, title)| {
        let label = names::table_title(language, title.as_deref());
        content.row([Button::labelled(label, Action::At(*table, verb))])
    })
}

/// What lies behind a hand's "⋯".
pub fn menu(language: Language, table: TableId) -> Content {
    Content::text(html!(language, "ask-menu"))
        .row([
            Button::new(language, "button-rules", Action::Rules),
            Button::new(language, "button-history", Action::History),
        ])
        .row([Button::new(language, "button-ask-stop", Action::At(table, Verb::AskStop))])
        .row([Button::new(language, "button-go-on", Action::At(table, Verb::PlayOn))])
}
