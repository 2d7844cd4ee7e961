//! A list of tables to choose from: «Мои партии», or the question of which one a command means.

use super::{Button, Content, names};
use crate::{
    i18n::{escape, html},
    table::{Language, TableView},
    telegram::action::{Action, TableAction},
};

/// A table's status for the reader, the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    Answer,
    Turn,
    SoloTurn,
    StandIn,
    Paused,
    Playing,
    Lobby,
    Left,
}

fn demand(table: &TableView) -> Demand {
    match table.match_view() {
        None if table.guest().is_some_and(|guest| guest.presence.owes_an_answer()) => {
            Demand::Answer
        }
        None => Demand::Lobby,
        Some(_) if !table.is_seated() && table.known_seat().is_some() => Demand::Left,
        Some(_) if table.awaits_viewer() && table.home.is_solo() => Demand::SoloTurn,
        Some(_) if table.awaits_viewer() => Demand::Turn,
        Some(state) if state.pause.is_some() => Demand::Paused,
        Some(state) if table.known_seat().is_some_and(|seat| state.stand_ins[seat]) => {
            Demand::StandIn
        }
        Some(_) => Demand::Playing,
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
    entries.sort_by_key(|(table, _)| (demand(table), table.id));
    let heading = match action {
        TableAction::Show => "games-title",
        TableAction::AskStop => "ask-table-to-stop",
        _ => "ask-table",
    };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, heading)]], Vec::new());
    for (table, name) in entries {
        let (demand, rounds) = (demand(&table), table.setup.rules.rounds());
        let name = match table.number {
            Some(number) if in_group => names::table_name(language, number),
            _ => name,
        };
        let (mark, state) = match demand {
            Demand::Answer => ("🔔 ", "games-answer"),
            Demand::Turn | Demand::SoloTurn => ("🔔 ", "games-turn"),
            Demand::StandIn => ("", "games-stand-in"),
            Demand::Paused => ("", "games-paused"),
            Demand::Playing => ("", "games-playing"),
            Demand::Lobby => ("", "games-lobby"),
            Demand::Left => ("", "games-left"),
        };
        let round = table
            .round_number()
            .map(|n| html!(language, "games-round", number = n, rounds = rounds));
        let about: Vec<_> = [html!(language, state)].into_iter().chain(round).collect();
        paragraphs.push(vec![format!("{mark}<b>{}</b>", escape(&name)), about.join(" · ")]);
        let action = if demand == Demand::Answer && action == TableAction::Show {
            TableAction::Sit
        } else {
            action
        };
        buttons.push(Button::labelled(format!("{mark}{name}"), Action::At(table.id, action)));
    }
    Content::of(paragraphs).grid(buttons, 1)
}
