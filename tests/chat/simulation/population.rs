//! The people and chats of one run, and the matches that they plan.

use std::time::Duration;

use alenkin::{
    game::{Rules, Sixes},
    testing::{World, WriteOptions},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::page::{Page, Signal};
use crate::harness::*;

pub struct Person {
    /// Their Telegram id, which is also the id of their private chat.
    pub id: i64,
    pub name: String,
    pub blocked: bool,
    pub deleted: bool,
    /// Whether they have ever blocked the bot, deleted their account or left the group.
    pub has_vanished: bool,
    /// Whether they have ever asked to be erased.
    pub has_erased: bool,
    /// Whether Telegram has ever refused their hand for no known reason.
    pub was_refused: bool,
    /// The planned second half of a double tap: its time, message id, row and column.
    pub second_tap: Option<(Duration, i32, usize, usize)>,
    /// Whether they have put their phone down for some minutes.
    pub has_stepped_away: bool,
    /// Whether they only watch, until there is a seat to take over.
    pub is_spectator: bool,
    pub plays_forced: bool,
    /// Whether they play at the graphic table, whenever it shows them one.
    pub uses_app: bool,
    pub page: Option<Page>,
    pub signal: Signal,
    /// When they next look at their phone, and the longest time between two looks.
    pub looks_at: Duration,
    pub slowest: Duration,
}

impl Person {
    pub fn is_there(&self) -> bool {
        !self.blocked && !self.deleted
    }
}

pub struct Group {
    pub chat: i64,
    /// Its id before it was upgraded to a supergroup.
    pub old_chat: Option<i64>,
    pub title: String,
    /// An admin, who sends commands but never plays.
    pub admin: i64,
    pub is_closed: bool,
    /// Whether the bot may not have heard that it can write here again.
    pub needs_a_command: bool,
    /// When the bot was shut out or the group upgraded.
    pub disruptions: Vec<Duration>,
    /// When something gave the bot cause to replace a message.
    pub replacements: Vec<Duration>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub rules: Rules,
    pub relaxed: bool,
    /// Whether it is opened as a rematch, if the match before was played out.
    pub is_rematch: bool,
}

impl Plan {
    fn draw(rng: &mut StdRng) -> Self {
        let mut rules = Rules::default().with_top(rng.random_range(1..=11)).unwrap();
        rules.sixes = if rng.random() { Sixes::Wild } else { Sixes::Free };
        (rules.must_trump, rules.fixed_dealer) = (rng.random(), rng.random());
        Self { rules, relaxed: rng.random_ratio(1, 5), is_rematch: rng.random_ratio(2, 3) }
    }

    /// The first planned setting that `rules` lack, in the form of its button data.
    pub fn next_setting(&self, rules: Rules) -> Option<String> {
        let mut pairs = self.settings().into_iter().zip(Self { rules, ..*self }.settings());
        pairs.find(|(wanted, now)| wanted != now).map(|(wanted, _)| wanted)
    }

    fn settings(&self) -> [String; 4] {
        let switch = |on| if on { "on" } else { "off" };
        [
            format!("top:{}", self.rules.top()),
            format!("sixes:{}", if self.rules.sixes == Sixes::Wild { "wild" } else { "free" }),
            format!("must_trump:{}", switch(self.rules.must_trump)),
            format!("fixed_dealer:{}", switch(self.rules.fixed_dealer)),
        ]
    }
}

/// A group's topic, a private chat or a circle of friends, and the people who play there.
pub struct Room {
    pub group: Option<usize>,
    pub topic: Option<i32>,
    pub topic_deleted: bool,
    /// Whether they share no group, and play by invitation.
    pub is_by_invitation: bool,
    pub people: Vec<Person>,
    /// The matches that they mean to play.
    pub plans: Vec<Plan>,
    pub openings_asked: usize,
    pub organises_at: Duration,
    pub tables: Vec<StoredTable>,
    /// Its matches by invitation whose every player has deleted their account. Nobody waits for those.
    pub abandoned: Vec<i64>,
}

impl Room {
    pub fn plan_of(&self, table: i64) -> Plan {
        let index = self.tables.iter().position(|own| own.id == table).unwrap();
        self.plans[index.min(self.plans.len() - 1)]
    }

    pub fn players(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| !person.is_spectator)
    }

    pub fn open_table(&self) -> Option<&StoredTable> {
        self.tables.iter().find(|table| table.is_open() && !self.abandoned.contains(&table.id))
    }

    pub fn is_solo(&self) -> bool {
        self.group.is_none() && !self.is_by_invitation
    }

    pub fn writing(&self) -> WriteOptions {
        WriteOptions { topic: self.topic, ..WriteOptions::default() }
    }
}

pub struct Population {
    pub groups: Vec<Group>,
    pub rooms: Vec<Room>,
    /// Someone who belongs to no room, and tries to act in them.
    pub stranger: i64,
}

/// The number of rooms. It has its own generator, so that a run's size is known before it is played.
fn size(seed: u64) -> (usize, StdRng) {
    let mut rng = StdRng::seed_from_u64(seed);
    (rng.random_range(2..=16), rng)
}

/// The least number of matches in a run: one for each room. Some rooms play a second.
pub fn least_matches(seed: u64) -> u64 {
    size(seed).0 as u64
}

impl Population {
    pub fn generate(seed: u64, world: &mut World) -> Self {
        let (rooms, mut rng) = size(seed);
        let stranger = world.add_person("Stranger", Some("en"));
        let mut population = Self { groups: Vec::new(), rooms: Vec::new(), stranger };
        for number in 0..rooms {
            let language = *["ru", "en"].choose(&mut rng).unwrap();
            let (group, topic) = population.place(number, language, world, &mut rng);
            let is_by_invitation = group.is_none() && rng.random_ratio(2, 3);
            let spectator = (group.is_some() || is_by_invitation).then_some('s');
            let seats = spectator.map_or(1, |_| *[1, 2, 2, 3, 3, 3].choose(&mut rng).unwrap());
            let people = ('a'..='c').take(seats).chain(spectator).map(|letter| {
                let name = format!("P{number}{letter}");
                let id = world.add_person(&name, Some(language));
                let slowest = Duration::from_millis(*[100, 1_000, 4_000].choose(&mut rng).unwrap());
                Person {
                    id,
                    name,
                    blocked: false,
                    deleted: false,
                    has_vanished: false,
                    has_erased: false,
                    was_refused: false,
                    second_tap: None,
                    has_stepped_away: false,
                    is_spectator: letter == 's',
                    plays_forced: rng.random_ratio(1, 3),
                    uses_app: rng.random_ratio(2, 5),
                    page: None,
                    signal: Signal::Good,
                    looks_at: Duration::ZERO,
                    slowest,
                }
            });
            let people = people.collect();
            let plans = (0..rng.random_range(1..=2)).map(|_| Plan::draw(&mut rng)).collect();
            population.rooms.push(Room {
                group,
                topic,
                topic_deleted: false,
                is_by_invitation,
                people,
                plans,
                openings_asked: 0,
                organises_at: Duration::from_secs(rng.random_range(1..30)),
                tables: Vec::new(),
                abandoned: Vec::new(),
            });
        }
        population
    }

    /// No group, a group, a supergroup, or a topic that may share its forum with the last one.
    fn place(
        &mut self,
        number: usize,
        language: &str,
        world: &mut World,
        rng: &mut StdRng,
    ) -> (Option<usize>, Option<i32>) {
        let kind = *[0, 0, 0, 1, 2, 3, 3].choose(rng).unwrap();
        let topic = (kind == 3).then_some(100 + number as i32);
        if kind == 0 {
            return (None, None);
        }
        if let Some(last) = self.rooms.last().filter(|last| topic.and(last.topic).is_some()) {
            return (last.group, topic);
        }
        let (admin, title) = (world.add_person("Admin", Some(language)), format!("G{number}"));
        let chat = match kind {
            1 => world.add_basic_group(&title, admin),
            _ => world.add_group(&title, admin),
        };
        world.add_bot(chat, admin);
        self.groups.push(Group {
            chat,
            old_chat: None,
            title,
            admin,
            is_closed: false,
            needs_a_command: false,
            disruptions: Vec::new(),
            replacements: Vec::new(),
        });
        (Some(self.groups.len() - 1), topic)
    }

    pub fn group_of(&self, room: &Room) -> Option<&Group> {
        room.group.map(|group| &self.groups[group])
    }

    /// Where this person writes a room's commands.
    pub fn chat_of(&self, room: &Room, person: i64) -> i64 {
        self.group_of(room).map_or(person, |group| group.chat)
    }

    /// Gives each room its stored tables.
    pub fn assign_tables(&mut self, db: &mut Database) {
        let tables = db.tables();
        for room in &mut self.rooms {
            let title = room.group.map(|group| &self.groups[group].title);
            let is_own = |id: i64| room.people.iter().any(|person| person.id == id);
            let is_here = |table: &&StoredTable| match title {
                // Nothing but its people ties a table by invitation to a room.
                None if room.is_by_invitation => {
                    room.tables.iter().any(|own| own.id == table.id)
                        || (table.invite_code.is_some() && {
                            let guests = db.guests(table.id).into_iter().map(|(id, _)| id);
                            guests.chain(db.holders(table.id)).any(is_own)
                        })
                }
                Some(_) => (table.title.as_ref(), table.topic) == (title, room.topic),
                None => table.solo == Some(room.people[0].id),
            };
            room.tables = tables.iter().filter(is_here).cloned().collect();
        }
    }
}
