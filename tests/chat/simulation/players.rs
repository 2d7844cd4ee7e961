//! What people do. They move only by the buttons on their screens.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use alenkin::{
    game::Move,
    testing::{BOT_NAME, Message, WriteOptions},
};
use rand::{RngExt, seq::IndexedRandom};

use super::{reading, run::Simulation};
use crate::harness::*;

/// How long someone waits for a toast before they tap again.
const RETAP_AFTER: Duration = Duration::from_secs(8);
const ANSWERABLE_FOR: Duration = Duration::from_secs(16);

pub struct Tap {
    number: usize,
    pub at: Duration,
    pub person: i64,
    pub data: String,
}

#[derive(Default)]
pub struct Taps {
    unanswered: Vec<Tap>,
    /// Every move that anyone has asked for.
    pub asked: HashMap<(i64, Turn), Vec<Move>>,
    pub acknowledged: HashMap<(i64, Turn), Move>,
    /// The turns whose taps the bot has refused as outdated.
    passed: HashSet<(i64, Turn)>,
    /// Move buttons that were once on someone's screen.
    remembered: Vec<(Message, String)>,
}

impl Taps {
    pub fn acknowledged(&self) -> usize {
        self.acknowledged.len()
    }

    /// Forgets this person's refused turns. After taking a seat over, they may have to play one.
    pub fn forget_refusals(&mut self, person: i64) {
        self.passed.retain(|(other, _)| *other != person);
    }

    fn is_done(&self, person: i64, data: &str) -> bool {
        read_button(data).is_none_or(|(turn, _)| {
            self.acknowledged.contains_key(&(person, turn)) || self.passed.contains(&(person, turn))
        })
    }
}

impl Simulation {
    pub fn tap(&mut self, person: i64, message: &Message, data: &str) {
        let number = self.telegram.act(|world| world.tap(person, message.chat, message.id, data));
        if let Some((turn, choice)) = read_button(data) {
            self.taps.asked.entry((person, turn)).or_default().push(choice);
        }
        self.taps.unanswered.push(Tap { number, at: self.now(), person, data: data.into() });
    }

    pub fn read_toasts(&mut self) {
        assert!(!self.disk.is_busy_looping(), "promise 3: the bot is in a loop that never waits");
        for tap in std::mem::take(&mut self.taps.unanswered) {
            let Some(answer) = self.telegram.look(|world| world.answer(tap.number).cloned()) else {
                self.taps.unanswered.extend((self.now() < tap.at + ANSWERABLE_FOR).then_some(tap));
                continue;
            };
            let toast = answer.text.unwrap_or_default();
            self.check_toast(&tap, &toast);
            if reading::says_turn_is_past(&toast) {
                self.taps.passed.extend(read_button(&tap.data).map(|(turn, _)| (tap.person, turn)));
            }
        }
    }

    pub fn says(&mut self, room: usize, person: i64, command: &str) {
        let room = &self.population.rooms[room];
        if room.topic_deleted {
            return;
        }
        let (chat, writing) = (self.population.chat_of(room, person), room.writing());
        let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
        self.telegram
            .act(|world| world.write(person, chat, &format!("{name}@{BOT_NAME} {rest}"), writing));
        if let (Some(group), "/table") = (room.group, name) {
            self.population.groups[group].replacements.push(self.clock.uptime());
        }
    }

    pub fn says_in_private(&self, person: i64, command: &str) {
        self.telegram.act(|world| world.write(person, person, command, WriteOptions::default()));
    }

    pub fn people_act(&mut self) {
        let now = self.now();
        let mut has_looked_up_tables = false;
        for room in 0..self.population.rooms.len() {
            if now >= self.population.rooms[room].organises_at {
                if !std::mem::replace(&mut has_looked_up_tables, true) {
                    self.population.assign_tables(&mut self.db);
                }
                self.population.rooms[room].organises_at = now + Duration::from_secs(8);
                self.organise(room);
                self.open_pages(room);
            }
            for seat in 0..self.population.rooms[room].people.len() {
                self.tap_again(room, seat);
                let person = &mut self.population.rooms[room].people[seat];
                if person.is_there() && !person.has_stepped_away && now >= person.looks_at {
                    person.looks_at = now + person.slowest.mul_f64(self.rng.random());
                    let (person, page) = (person.id, person.page.clone());
                    if !page.is_some_and(|page| self.look_at_page(person, &page)) {
                        self.look_at_phone(room, person);
                    }
                }
            }
        }
    }

    /// Whether every room has played all that it can.
    pub fn is_over(&self) -> bool {
        self.population.rooms.iter().all(|room| {
            let has_open = room.open_table().is_some();
            let may_open = room.tables.len() < room.plans.len() && !room.topic_deleted;
            room.players().all(|person| person.deleted) || !(has_open || may_open)
        })
    }

    fn look_at_phone(&mut self, room: usize, person: i64) {
        let now = self.now();
        if self.taps.unanswered.iter().any(|tap| tap.person == person && now < tap.at + RETAP_AFTER)
        {
            return;
        }
        if self.answers_a_hand(person) {
            return;
        }
        let prompt = self.telegram.look(|world| {
            world.messages(person).rev().filter(|message| message.asks_for_move()).find_map(
                |hand| {
                    let legal = hand.buttons.iter().flatten().filter(|button| is_legal(button));
                    let legal: Vec<_> = legal.filter_map(|button| button.data.clone()).collect();
                    (!self.taps.is_done(person, &legal[0])).then(|| (hand.clone(), legal))
                },
            )
        });
        let Some((hand, legal)) = prompt else { return };
        let data = legal.choose(&mut self.rng).unwrap().clone();
        match self.rng.random_range(0..100) {
            // Any button at all: a blank, a card that may not be played, the score.
            0..4 => {
                let all: Vec<_> =
                    hand.buttons.iter().flatten().filter_map(|b| b.data.clone()).collect();
                let any = all.choose(&mut self.rng).unwrap();
                return self.tap(person, &hand, any);
            }
            4..9 => {
                let other = legal.choose(&mut self.rng).unwrap();
                self.tap(person, &hand, other);
            }
            9..12 => self.taps.remembered.push((hand.clone(), data.clone())),
            12..16 => self.stray_input(room, &data),
            16..26 => self.plan_second_tap(room, &hand, &data),
            _ => {}
        }
        self.tap(person, &hand, &data);
    }

    fn plan_second_tap(&mut self, room: usize, hand: &Message, data: &str) {
        let at = self.now() + Duration::from_millis(self.rng.random_range(100..400));
        let place = hand.buttons.iter().enumerate().find_map(|(row, buttons)| {
            let column = buttons.iter().position(|button| button.data.as_deref() == Some(data))?;
            Some((at, hand.id, row, column))
        });
        let mut people = self.population.rooms[room].people.iter_mut();
        people.find(|person| person.id == hand.chat).unwrap().second_tap = place;
    }

    /// Makes the second half of a double tap, on whichever button is now in that position.
    fn tap_again(&mut self, room: usize, seat: usize) -> Option<()> {
        let (now, person) = (self.now(), &mut self.population.rooms[room].people[seat]);
        let (_, id, row, column) = person.second_tap.take_if(|(at, ..)| *at <= now)?;
        let hand =
            self.telegram.look(|world| world.messages(person.id).rfind(|m| m.id == id).cloned())?;
        self.tap(hand.chat, &hand, hand.buttons.get(row)?.get(column)?.data.as_ref()?);
        self.count("taps: the second of a double tap", 1);
        Some(())
    }

    /// Makes a stray input: an old button, someone else's button, a command, or rarely a stop.
    fn stray_input(&mut self, room: usize, due: &str) {
        let there = self.population.rooms[room].people.iter().filter(|person| person.is_there());
        let someone = *there.map(|p| p.id).collect::<Vec<_>>().choose(&mut self.rng).unwrap();
        let newest = self.telegram.look(|world| world.messages(someone).next_back().cloned());
        let table = read_button(due).unwrap().0.table;
        match (self.rng.random_range(0..200), newest) {
            (0, Some(newest)) => self.tap(someone, &newest, &format!("stop:{table}")),
            (1..60, Some(newest)) => self.tap(someone, &newest, due),
            (60..130, _) => {
                if let Some((hand, data)) = self.taps.remembered.choose(&mut self.rng).cloned() {
                    self.tap(hand.chat, &hand, &data);
                }
            }
            (130..165, _) => {
                let command = ["/table", "/score", "/history", "/stats", "/top"]
                    .choose(&mut self.rng)
                    .unwrap();
                self.says(room, someone, command);
            }
            _ => self.says_in_private(someone, "/table"),
        }
    }
}
