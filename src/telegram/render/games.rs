//! A list of tables to choose from: «Мои партии», or the question of which one a command means.

use super::{Button, Content, names};
use crate::{
    i18n::{escape, html},
    table::{Language, TableView},
    telegram::action::{Action, TableAction},
};

/// A table's status for the reader, the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answer,
    Turn,
    SoloTurn,
    StandIn,
    Paused,
    Playing,
    Lobby,
    Left,
}

fn status(table: &TableView) -> Status {
    match table.match_view() {
        None if table.guest().is_some_and(|guest| guest.presence.owes_an_answer()) => {
            Status::Answer
        }
        None => Status::Lobby,
        Some(_) if !table.is_seated() && table.known_seat().is_some() => Status::Left,
        Some(_) if table.awaits_viewer() && table.home.is_solo() => Status::SoloTurn,
        Some(_) if table.awaits_viewer() => Status::Turn,
        Some(state) if state.pause.is_some() => Status::Paused,
        Some(state) if table.known_seat().is_some_and(|seat| state.stand_ins[seat]) => {
            Status::StandIn
        }
        Some(_) => Status::Playing,
    }
}

/// Each table comes with what it is called in private, and has a button that does `action` there.
pub fn list(
    language: Language,
    mut entries: Vec<(TableView, String)>,
    action: TableAction,
    in_group: bool,
) -> Content {
    if entries.is_empty() {
        return Content::text(html!(language, "notice-no-game"))
            .row([Button::new_game(language, false)]);
    }
    entries.sort_by_key(|(table, _)| (status(table), table.id));
    let heading = match action {
        TableAction::Show => "games-title",
        TableAction::AskStop => "ask-table-to-stop",
        _ => "ask-table",
    };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, heading)]], Vec::new());
    for (table, name) in entries {
        let (status, rounds) = (status(&table), table.setup.rules.rounds());
        let name = match table.number {
            Some(number) if in_group => names::table_name(language, number),
            _ => name,
        };
        let (icon, state) = match status {
            Status::Answer => ("🔔 ", "games-answer"),
            Status::Turn | Status::SoloTurn => ("🔔 ", "games-turn"),
            Status::StandIn => ("", "games-stand-in"),
            Status::Paused => ("", "games-paused"),
            Status::Playing => ("", "games-playing"),
            Status::Lobby => ("", "games-lobby"),
            Status::Left => ("", "games-left"),
        };
        let round = table
            .round_number()
            .map(|n| html!(language, "games-round", number = n, rounds = rounds));
        let about: Vec<_> = [html!(language, state)].into_iter().chain(round).collect();
        paragraphs.push(vec![format!("{icon}<b>{}</b>", escape(&name)), about.join(" · ")]);
        let action = if status == Status::Answer && action == TableAction::Show {
            TableAction::Sit
        } else {
            action
        };
        buttons.push(Button::labelled(format!("{icon}{name}"), Action::At(table.id, action)));
    }
    Content::of(paragraphs).grid(buttons, 1)
}
