//! What people do at the graphic table: open it, move there, lose it, and change over to the chat.

use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    page::{Page, PageState, Signal},
    run::Simulation,
};
use crate::harness::*;

/// What a page may offer besides a move, and how seldom it is taken. More time must be rare, or no turn
/// would run out while anyone was watching.
const ANSWERS: [(&str, u32); 4] = [("back", 8), ("resume", 8), ("ballot", 8), ("more_time", 300)];

/// The turn and the move of a command, if it is a move.
pub fn read_move(table: i64, command: &Value) -> Option<(Turn, alenkin::game::Move)> {
    let choice = command["choice"].as_str()?.parse().unwrap();
    Some((Turn { table, number: command["turn"].as_u64()? as usize }, choice))
}

impl Simulation {
    fn new_page(&mut self, person: i64, init_data: String, table: i64) -> Page {
        Page::new(&self.network, person, init_data, table, self.rng.random())
    }

    /// Those who prefer the app open their room's table there, whether or not they have a seat.
    pub fn open_pages(&mut self, room: usize) {
        let table = self.population.rooms[room].open_table().map(|table| table.id);
        for seat in 0..self.population.rooms[room].people.len() {
            let person = &mut self.population.rooms[room].people[seat];
            let wanted = table.filter(|_| person.uses_app && !person.deleted);
            let is_stale = |page: &mut Page| {
                Some(page.table) != wanted || page.state.lock().unwrap().is_refused
            };
            person.page.take_if(is_stale).into_iter().for_each(|page| page.close(true));
            if let Some(table) = wanted.filter(|_| person.page.is_none()) {
                let (id, signal) = (person.id, person.signal);
                // The page asks for leave to write to them, which they give.
                if person.is_there() && self.telegram.look(|w| w.messages(id).next().is_none()) {
                    self.says_in_private(id, "/start");
                }
                let page = self.new_page(id, self.telegram.look(|w| w.init_data(id, None)), table);
                page.state.lock().unwrap().signal = signal;
                page.follow();
                self.population.rooms[room].people[seat].page = Some(page);
            }
        }
    }

    pub fn set_signal(&mut self, room: usize, seat: usize, signal: Signal) {
        let person = &mut self.population.rooms[room].people[seat];
        person.signal = signal;
        person.page.iter().for_each(|page| page.state.lock().unwrap().signal = signal);
    }

    /// Has a person turn to the other face. Half of the pages that close do not say so.
    pub fn change_over(&mut self, room: usize, seat: usize) {
        let person = &mut self.population.rooms[room].people[seat];
        person.uses_app = !person.uses_app;
        person.page.take().into_iter().for_each(|page| page.close(self.rng.random()));
        self.open_pages(room);
    }

    pub fn close_pages(&mut self) {
        let people = self.population.rooms.iter_mut().flat_map(|room| &mut room.people);
        people
            .filter_map(|person| person.page.take())
            .for_each(|page| page.close(self.rng.random()));
    }

    /// Returns `false` if the page shows no table, so that its person turns to the chat.
    pub fn look_at_page(&mut self, person: i64, page: &Page) -> bool {
        let commands = match &*page.state.lock().unwrap() {
            PageState { is_refused: true, .. } | PageState { view: None, .. } => return false,
            PageState { is_sending: true, .. } => return true,
            PageState { view: Some(view), .. } => view["commands"].as_array().unwrap().clone(),
        };
        let of_kind = |kind: &str| Vec::from_iter(commands.iter().filter(|it| it["kind"] == kind));
        for (kind, one_in) in ANSWERS {
            if let Some(&answer) = of_kind(kind).choose(&mut self.rng)
                && self.rng.random_ratio(1, one_in)
            {
                page.send(answer.clone());
                return true;
            }
        }
        let moves = of_kind("move");
        // Now and then two moves race for one turn, as from two devices.
        for _ in 0..1 + u8::from(self.rng.random_ratio(1, 20)) {
            let Some(&command) = moves.choose(&mut self.rng) else { break };
            let (turn, choice) = read_move(page.table, command).unwrap();
            self.taps.asked.entry((person, turn)).or_default().push(choice);
            self.views.moved_in_app.insert((person, turn));
            page.send(command.clone());
        }
        true
    }

    /// Has a stranger send a move, a pause and a stop to a room's match: by button data, under their own
    /// signature, and under one that they have changed to name the player on turn.
    pub fn intrude(&mut self, room: usize) -> Option<()> {
        let table = self.population.rooms[room].open_table()?.id;
        let (stored, stranger) = (self.db.stored_match(table)?, self.population.stranger);
        let seat = stored.game.public_view().turn()?;
        let victim = stored.holder(seat)?;
        let turn = stored.moves.iter().filter(|made| made.seat == seat).count();
        let choice = stored.game.seat_view(seat).legal_moves()[0].to_string();
        let [own, victims] =
            [stranger, victim].map(|id| self.telegram.look(|w| w.init_data(id, None)));
        let forged =
            format!("{}&hash={}", victims.split_once("&hash=")?.0, own.split_once("&hash=")?.1);
        for init_data in [own, forged] {
            let page = self.new_page(stranger, init_data, table);
            page.send(json!({ "kind": "move", "turn": turn, "choice": choice }));
            page.send(json!({ "kind": "pause" }));
            page.send(json!({ "kind": "stop", "lobby_only": false }));
        }
        for data in [
            format!("move:{table}:{turn}:{choice}"),
            format!("pause:{table}"),
            format!("stop:{table}"),
        ] {
            self.presses(stranger, stranger, &data);
        }
        Some(())
    }
}
