//! What people do besides moving: set a table up, leave, take a seat over, pause, vote, come back
//! and erase themselves.

use std::time::Duration;

use alenkin::testing::Message;
use rand::{RngExt, seq::IndexedRandom};

use super::{faults::FaultKind, run::Simulation};
use crate::harness::*;

impl Simulation {
    /// Sends a button's data from the newest message in a chat.
    pub fn presses(&mut self, person: i64, chat: i64, data: &str) {
        let newest = self.telegram.look(|world| world.messages(chat).next_back().cloned());
        self.tap(person, &newest.unwrap_or(Message { chat, ..Message::default() }), data);
    }

    /// Returns whether the lobby already has the rules and the pace of the room's plan.
    pub fn set_up(&mut self, room: usize, table: &StoredTable, person: i64) -> bool {
        let plan = self.population.rooms[room].plan_of(table.id);
        let pace = if plan.relaxed { "pace:relaxed" } else { "pace:live" };
        let pace = (table.relaxed != plan.relaxed).then(|| pace.into());
        let Some(setting) = plan.next_setting(table.rules()).or(pace) else { return true };
        self.chooses(room, person, &format!("set:{}:{setting}", table.id));
        false
    }

    /// Taps one setting, and comes back for the next in a second.
    pub fn chooses(&mut self, room: usize, person: i64, data: &str) {
        self.presses(person, person, data);
        self.population.rooms[room].organises_at = self.now() + Duration::from_secs(1);
    }

    /// Has a person leave, pause, take a seat and so on. Returns `None` if it does not apply in this room.
    pub fn act_at_table(&mut self, kind: FaultKind, index: usize, seat: usize) -> Option<()> {
        let room = Some(&self.population.rooms[index]).filter(|room| !room.is_solo())?;
        let group = self.population.group_of(room).map(|group| (group.chat, group.admin));
        let table = room.tables.iter().find(|table| table.phase == "playing")?.clone();
        let person = Some(&room.people[seat]).filter(|person| person.is_there())?.id;
        match kind {
            FaultKind::LeavesSeat => self.says(index, person, "/leave"),
            FaultKind::LeavesGroup | FaultKind::Banned => {
                let (group, admin) = group?;
                let by = if kind == FaultKind::Banned { admin } else { person };
                self.telegram.act(|world| world.leave_group(person, group, by));
                self.population.rooms[index].people[seat].has_vanished = true;
            }
            FaultKind::Erases => {
                let row = self.db.remember(person)?;
                self.presses(person, person, &format!("forget:{row}"));
                let person = &mut self.population.rooms[index].people[seat];
                (person.has_erased, person.has_vanished) = (true, true);
            }
            FaultKind::TakesSeat => {
                let people = room.people.iter().filter(|person| person.is_there());
                for person in people.map(|person| person.id).collect::<Vec<_>>() {
                    self.taps.forget_refusals(person);
                    let chat = group.map_or(person, |(chat, _)| chat);
                    self.presses(person, chat, &format!("takeover:{}", table.id));
                }
            }
            FaultKind::Waits => {
                let person = room.people.last().filter(|spectator| spectator.is_there())?.id;
                match &table.invite_code {
                    Some(code) => self.presses(person, person, &format!("queue:{code}")),
                    None => self.presses(person, group?.0, &format!("wait:{}", table.id)),
                }
            }
            FaultKind::Pauses => self.says(index, person, "/pause"),
            _ => {
                let pace = if table.relaxed { "live" } else { "relaxed" };
                self.presses(person, person, &format!("set:{}:pace:{pace}", table.id));
            }
        }
        Some(())
    }

    /// Now and then answers what a hand asks besides a move. Returns whether they have.
    pub fn answers_a_hand(&mut self, person: i64) -> bool {
        let offered: Vec<(Message, String)> = self.telegram.look(|world| {
            let hands = world.messages(person).rev().take(40).filter(|it| !it.buttons.is_empty());
            let is_hands = |data: &str| data.starts_with("menu:") || data.starts_with("takehint:");
            let asked = ["back:", "resume:", "more:", "aye:", "no:", "takehint:"];
            hands
                .filter(|hand| button_data(hand).any(is_hands))
                .flat_map(|hand| button_data(hand).map(move |data| (hand, data)))
                .filter(|(_, data)| asked.iter().any(|verb| data.starts_with(verb)))
                .map(|(hand, data)| (hand.clone(), data.to_owned()))
                .collect()
        });
        let Some((hand, data)) = offered.choose(&mut self.rng) else { return false };
        // Otherwise no turn would ever run out while anyone was watching.
        let one_in = if data.starts_with("more") { 300 } else { 8 };
        let answers = self.rng.random_ratio(1, one_in);
        if answers {
            self.tap(person, hand, data);
        }
        answers
    }

    /// A match that would wait a day or for ever for a deleted account is ended by the group's admin,
    /// or else by its players' vote. One player alone would have to wait a day for that, and leaves instead.
    pub fn clear_if_abandoned(&mut self, index: usize, table: &StoredTable) {
        let room = &self.population.rooms[index];
        let is_deleted = |(id, _): &&(i64, _)| room.people.iter().any(|p| p.id == *id && p.deleted);
        let guests = self.db.guests(table.id);
        let deleted = guests.iter().filter(is_deleted).count();
        if deleted == guests.len() && room.is_by_invitation {
            self.population.rooms[index].abandoned.push(table.id);
        } else if deleted == guests.len() || (table.relaxed && deleted > 0) {
            let stoppers = match self.population.group_of(room) {
                Some(group) => vec![(group.admin, group.chat)],
                None => room.people.iter().filter(|p| p.is_there()).map(|p| (p.id, p.id)).collect(),
            };
            let is_alone = room.is_by_invitation && guests.len() - deleted == 1;
            let verb = if is_alone { "leave" } else { "stop" };
            for (person, chat) in stoppers {
                self.presses(person, chat, &format!("{verb}:{}", table.id));
            }
        }
    }
}
