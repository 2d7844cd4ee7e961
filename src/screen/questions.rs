//! Replies that ask the player to choose.

use super::{
    Button, Content, cards, keyboard, names,
    words::{escape, html},
};
use crate::{
    action::{Action, Verb},
    game::{Move, PublicView},
    id::TableId,
    language::Language,
    settings::{Pace, Setting},
    table::Table,
};

/// In private a group's table is named by its `title`, since the person may have it confused with another.
/// The tap of an `anonymous` admin may not be known for an admin's, so they are told another way.
pub fn stop(
    language: Language,
    table: &Table,
    title: Option<&str>,
    anonymous: bool,
    needs_vote: bool,
) -> Content {
    let (question, yes, verb, no) = match table.sitting() {
        Some(_) => ("ask-stop", "button-stop", Verb::Stop, "button-play-on"),
        None => ("ask-close", "button-close", Verb::Close, "button-keep-open"),
    };
    let number = table.number.map(|number| format!(" {number}")).unwrap_or_default();
    let lines = [
        name(language, table, title),
        Some(html!(language, question)),
        table.is_rated_if_stopped().then(|| html!(language, "ask-stop-rated")),
        needs_vote.then(|| html!(language, "ask-stop-vote")),
        anonymous.then(|| html!(language, "ask-stop-anonymous", number = number)),
    ];
    Content::of([lines.into_iter().flatten().collect()]).row([
        Button::new(language, yes, Action::At(table.id, verb)),
        Button::new(language, no, Action::At(table.id, Verb::PlayOn)),
    ])
}

fn name(language: Language, table: &Table, title: Option<&str>) -> Option<String> {
    match title {
        Some(_) => Some(escape(&names::table_title(language, title, table.number))),
        None => table.number.map(|number| names::table_name(language, number)),
    }
}

/// Adds the way back to the hand that this reply pushes out of sight, if there is one.
pub fn with_way_back(language: Language, content: Content, has_hand: bool) -> Content {
    content.row(has_hand.then(|| Button::new(language, "button-cards", Action::Table)))
}

/// For someone who asks for a new solo game, with a largest hand of `top`, in the middle of one.
pub fn restart(language: Language, table: TableId, view: &PublicView, top: u8) -> Content {
    let (number, rounds) = (view.round().number(), view.rules().rounds());
    Content::text(html!(language, "ask-restart", number = number, rounds = rounds)).row([
        Button::new(language, "button-go-on", Action::At(table, Verb::PlayOn)),
        Button::new(language, "button-restart", Action::Restart { table, top }),
    ])
}

/// The moves that a typed text may stand for at one table.
pub struct Reading {
    pub table: TableId,
    pub table_name: String,
    pub turn: u16,
    pub moves: Vec<Move>,
}

/// With `name_tables`, each button says where its move would be made.
pub fn which_move(language: Language, readings: &[Reading], name_tables: bool) -> Content {
    let mut buttons = Vec::new();
    for &Reading { table, ref table_name, turn, ref moves } in readings {
        buttons.extend(moves.iter().map(|&choice| {
            let label = cards::choice(language, choice);
            let label = if name_tables { format!("{label} · {table_name}") } else { label };
            Button::labelled(label, Action::Move { table, turn, choice })
        }));
    }
    let across = if name_tables { 1 } else { keyboard::ACROSS - 1 };
    Content::text(html!(language, "ask-move")).grid(buttons, across)
}

/// What lies behind a hand's "⋯".
pub fn menu(language: Language, table: &Table) -> Content {
    let at = |key, verb| Button::new(language, key, Action::At(table.id, verb));
    let (key, other_pace) = match table.setup.pace {
        Pace::Live => ("button-go-relaxed", Pace::Relaxed),
        Pace::Relaxed => ("button-go-live", Pace::Live),
    };
    let pace = Button::new(language, key, Action::Set(table.id, Setting::Pace(other_pace)));
    let pause = (!table.is_paused()).then(|| at("button-pause", Verb::Pause));
    let has_company = table.sitting().is_some_and(|sitting| sitting.people().len() > 1);
    Content::text(html!(language, "ask-menu"))
        .row([
            Button::new(language, "button-rules", Action::Rules),
            Button::new(language, "button-history", Action::History),
        ])
        .row([
            Button::new(language, "button-games", Action::Games),
            Button::new(language, "button-settings", Action::Settings),
        ])
        .row(pause.into_iter().chain([pace]).filter(|_| table.place.is_group()))
        .row(has_company.then(|| at("button-leave-match", Verb::Leave)))
        .row([at("button-ask-stop", Verb::AskStop)])
        .row([at("button-to-cards", Verb::Dismiss)])
}
