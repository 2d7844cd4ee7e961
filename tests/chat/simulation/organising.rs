//! How people get to a table: by a command, a link or a rematch.
//!
//! An input can be lost to a fault, so they repeat it until it works.

use rand::RngExt;

use super::run::Simulation;
use crate::harness::*;

impl Simulation {
    pub fn organise(&mut self, index: usize) {
        let room = &self.population.rooms[index];
        let there: Vec<_> = room.players().filter(|p| p.is_there()).map(|p| p.id).collect();
        let Some(&first) = there.first() else { return };
        match room.open_table().cloned() {
            None => self.open(index, first),
            Some(table) if table.phase == "playing" => self.clear_if_abandoned(index, &table),
            Some(table) => self.fill(index, &table, &there),
        }
    }

    fn open(&mut self, index: usize, first: i64) {
        let room = &self.population.rooms[index];
        let Some(&plan) = room.plans.get(room.tables.len()) else { return };
        // Every third solo player begins with the deal of the day, which has no rematch.
        let has_daily = room.is_solo() && index.is_multiple_of(3);
        if has_daily && room.tables.is_empty() {
            self.population.rooms[index].openings_asked += 1;
            return self.says(index, first, "/daily");
        }
        let setting = plan.next_setting(self.db.solo_rules(first)).filter(|_| room.is_solo());
        if let Some(setting) = setting {
            return self.chooses(index, first, &format!("choose:{setting}"));
        }
        let has_stayed = room.people.iter().any(|p| p.id == first && !p.has_vanished);
        let last = room.tables.last().map(|table| table.id).filter(|&id| {
            let is_played_out = |stored: StoredMatch| {
                stored.game.public_view().turn().is_none() && stored.seat_of(first).is_some()
            };
            plan.is_rematch
                && !has_daily
                && has_stayed
                && self.db.stored_match(id).is_some_and(is_played_out)
        });
        match last {
            Some(id) if room.group.is_none() => {
                self.presses(first, first, &format!("rematch:{id}"))
            }
            Some(id) if !room.topic_deleted => {
                self.presses_in_group(index, first, &format!("rematch:{id}"))
            }
            _ if room.is_by_invitation => self.says(index, first, "/invite"),
            _ => self.says(index, first, "/new"),
        }
        self.population.rooms[index].openings_asked += 1;
    }

    fn fill(&mut self, index: usize, table: &StoredTable, there: &[i64]) {
        let guests = self.db.guests(table.id);
        let presence = |person| guests.iter().find(|(id, _)| *id == person).map(|(_, is)| &**is);
        let room = &self.population.rooms[index];
        let present = room.people.iter().filter(|person| person.is_there());
        let seated: Vec<_> = present.map(|p| p.id).filter(|&id| presence(id).is_some()).collect();
        // They know that a deleted account will neither start the match nor answer.
        let is_deleted = |id| room.people.iter().any(|person| person.id == id && person.deleted);
        let is_private = table.invite_code.is_some() || table.series.is_some();
        if is_private && guests.iter().any(|&(id, _)| is_deleted(id)) && !seated.is_empty() {
            return self.presses(seated[0], seated[0], &format!("leave:{}", table.id));
        }
        // Any of them may be the host by now.
        let first = match table.invite_code {
            Some(_) if !seated.is_empty() => seated[self.rng.random_range(0..seated.len())],
            _ => there[0],
        };
        // The third guest starts the match, so the others wait for the settings.
        let is_set = presence(first).is_some() && self.set_up(index, table, first);
        let mut is_ready = is_set;
        let spectators = seated.iter().filter(|person| !there.contains(person));
        for &person in there.iter().chain(spectators) {
            match presence(person) {
                None if self.population.rooms[index].topic_deleted => continue,
                None if is_set || person == first => self.joins(index, table, person),
                Some("waiting") => self.says_in_private(person, "/start"),
                Some("invited") if self.rng.random_ratio(1, 5) => {
                    self.presses(person, person, &format!("leave:{}", table.id));
                    self.count("seats: declined", 1);
                }
                Some("asked" | "invited") => {
                    self.presses(person, person, &format!("sit:{}", table.id))
                }
                _ => continue,
            }
            is_ready = false;
        }
        // In private, a late `/begin` would start a solo game.
        match self.population.rooms[index].topic_deleted || table.invite_code.is_some() {
            _ if !is_ready => {}
            true => self.presses(first, first, &format!("begin:{}", table.id)),
            false => self.says(index, first, "/begin"),
        }
    }

    fn joins(&mut self, index: usize, table: &StoredTable, person: i64) {
        let Some(code) = &table.invite_code else { return self.says(index, person, "/join") };
        let join = format!("join:{code}");
        let newest = self.telegram.look(|world| world.messages(person).next_back().cloned());
        match newest.filter(|newest| button_data(newest).any(|data| data == join)) {
            Some(preview) => self.tap(person, &preview, &join),
            None => self.says_in_private(person, &format!("/start join_{code}")),
        }
    }

    /// Sends a button's data from the newest message in a room's topic.
    fn presses_in_group(&mut self, index: usize, person: i64, data: &str) {
        let room = &self.population.rooms[index];
        let chat = self.population.chat_of(room, person);
        let newest = self
            .telegram
            .look(|world| world.messages(chat).rfind(|m| m.topic == room.topic).cloned());
        match newest {
            Some(newest) => self.tap(person, &newest, data),
            // An upgraded group starts with no messages.
            None => self.says(index, person, "/new"),
        }
    }
}
