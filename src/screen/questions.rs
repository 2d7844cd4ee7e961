//! Replies that ask the player to choose.

use super::{Button, Content, names, words::html};
use crate::{
    action::{Action, Verb},
    game::PublicView,
    id::TableId,
    language::Language,
};

pub fn stop(language: Language, table: TableId, dealt: bool) -> Content {
    Content::text(html!(language, if dealt { "ask-stop" } else { "ask-close" })).row([
        Button::new(language, "button-stop", Action::At(table, Verb::Stop)),
        Button::new(language, "button-play-on", Action::At(table, Verb::PlayOn)),
    ])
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
