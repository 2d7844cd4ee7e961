//! A list of tables to choose from: «Мои партии», or the question of which one a command means.

use super::{Button, Content, names};
use crate::i18n::{escape, html};
use crate::{
    table::{Language, PersonId, Player, Table, TableId},
    telegram::action::{Action, Verb},
};

/// What a table wants of the reader, the most pressing first.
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

pub struct Entry {
    table: TableId,
    /// What it is called in private.
    name: String,
    number: Option<u8>,
    demand: Demand,
    /// The round in play, and how many there are.
    progress: Option<(u8, u8)>,
}

impl Entry {
    pub fn new(table: &Table, name: String, reader: Option<PersonId>) -> Self {
        let guest = table.lobby().zip(reader).and_then(|(lobby, reader)| lobby.guest(reader).ok());
        let seat = table.sitting().zip(reader).and_then(|(s, p)| s.seat_of(Player::Person(p)));
        let has_sat = table.sitting().zip(reader).is_some_and(|(s, p)| s.known_seat(p).is_some());
        let is_awaited = reader.is_some() && table.awaited_person() == reader;
        let demand = match table.sitting() {
            None if guest.is_some_and(|guest| guest.presence.owes_an_answer()) => Demand::Answer,
            None => Demand::Lobby,
            Some(_) if seat.is_none() && has_sat => Demand::Left,
            Some(_) if is_awaited && table.place.is_group() => Demand::Turn,
            Some(_) if is_awaited => Demand::SoloTurn,
            Some(_) if table.is_paused() => Demand::Paused,
            Some(_) if seat.is_some_and(|seat| table.stand_ins()[seat]) => Demand::StandIn,
            Some(_) => Demand::Playing,
        };
        let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
        let progress = round.map(|round| (round, table.setup.rules.rounds()));
        Self { table: table.id, name, number: table.number, demand, progress }
    }
}

/// Each table has a button that does `verb` there.
pub fn list(language: Language, mut entries: Vec<Entry>, verb: Verb, in_group: bool) -> Content {
    if entries.is_empty() {
        return Content::text(html!(language, "notice-no-game"))
            .row([Button::new_game(language, false)]);
    }
    entries.sort_by_key(|entry| (entry.demand, entry.table));
    let heading = match verb {
        Verb::Show => "games-title",
        Verb::AskStop => "ask-table-to-stop",
        _ => "ask-table",
    };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, heading)]], Vec::new());
    for Entry { table, name, number, demand, progress } in entries {
        let name = match number {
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
        let round = progress.map(|(n, of)| html!(language, "games-round", number = n, rounds = of));
        let about: Vec<_> = [html!(language, state)].into_iter().chain(round).collect();
        paragraphs.push(vec![format!("{mark}<b>{}</b>", escape(&name)), about.join(" · ")]);
        let verb = if demand == Demand::Answer && verb == Verb::Show { Verb::Sit } else { verb };
        buttons.push(Button::labelled(format!("{mark}{name}"), Action::At(table, verb)));
    }
    Content::of(paragraphs).grid(buttons, 1)
}
