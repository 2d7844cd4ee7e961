//! A list of tables to choose from: «Мои партии», or the question of which one a command means.

use super::{
    Button, Content, names,
    words::{escape, html},
};
use crate::{
    action::{Action, Verb},
    id::{PersonId, TableId},
    language::Language,
    table::{Player, Table},
};

/// What a table wants of the reader, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Answer,
    Turn,
    SoloTurn,
    StandIn,
    Paused,
    Playing,
    Lobby,
}

pub struct Entry {
    table: TableId,
    /// What it is called in private.
    name: String,
    number: Option<u8>,
    call: Call,
    /// The round in play, and how many there are.
    progress: Option<(u8, u8)>,
}

impl Entry {
    pub fn new(table: &Table, name: String, reader: Option<PersonId>) -> Self {
        let guest = table.lobby().zip(reader).and_then(|(lobby, reader)| lobby.guest(reader).ok());
        let seat = table.sitting().zip(reader).and_then(|(s, p)| s.seat_of(Player::Person(p)));
        let is_awaited = reader.is_some() && table.awaited_person() == reader;
        let call = match table.sitting() {
            None if guest.is_some_and(|guest| guest.presence.owes_an_answer()) => Call::Answer,
            None => Call::Lobby,
            Some(_) if is_awaited && table.place.is_group() => Call::Turn,
            Some(_) if is_awaited => Call::SoloTurn,
            Some(_) if table.is_paused() => Call::Paused,
            Some(_) if seat.is_some_and(|seat| table.stand_ins()[seat]) => Call::StandIn,
            Some(_) => Call::Playing,
        };
        let round = table.sitting().map(|sitting| sitting.game.public_view().round().number());
        let progress = round.map(|round| (round, table.setup.rules.rounds()));
        Self { table: table.id, name, number: table.number, call, progress }
    }
}

/// Each table has a button that does `verb` there.
pub fn list(language: Language, mut entries: Vec<Entry>, verb: Verb, in_group: bool) -> Content {
    if entries.is_empty() {
        return Content::text(html!(language, "notice-no-game"))
            .row([Button::new_game(language, false)]);
    }
    entries.sort_by_key(|entry| (entry.call, entry.table));
    let heading = match verb {
        Verb::Show => "games-title",
        Verb::AskStop => "ask-table-to-stop",
        _ => "ask-table",
    };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, heading)]], Vec::new());
    for Entry { table, name, number, call, progress } in entries {
        let name = match number {
            Some(number) if in_group => names::table_name(language, number),
            _ => name,
        };
        let (mark, state) = match call {
            Call::Answer => ("🔔 ", "games-answer"),
            Call::Turn | Call::SoloTurn => ("🔔 ", "games-turn"),
            Call::StandIn => ("", "games-stand-in"),
            Call::Paused => ("", "games-paused"),
            Call::Playing => ("", "games-playing"),
            Call::Lobby => ("", "games-lobby"),
        };
        let round = progress.map(|(n, of)| html!(language, "games-round", number = n, rounds = of));
        let about: Vec<_> = [html!(language, state)].into_iter().chain(round).collect();
        paragraphs.push(vec![format!("{mark}<b>{}</b>", escape(&name)), about.join(" · ")]);
        let verb = if call == Call::Answer && verb == Verb::Show { Verb::Sit } else { verb };
        buttons.push(Button::labelled(format!("{mark}{name}"), Action::At(table, verb)));
    }
    Content::of(paragraphs).grid(buttons, 1)
}
