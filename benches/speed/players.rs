//! One group's three people, who play match after match and time what they are shown.

use std::{collections::HashMap, ops::Range, time::Duration};

use alenkin::{
    game::Rules,
    testing::{BOT_NAME, Message, World, WriteOptions},
};
use rand::{rngs::StdRng, seq::IndexedRandom};

use crate::text::{Shown, is_legal, round_named};

/// The bot's half-second window for double taps, plus time for the first tap to reach it.
const BETWEEN_TAPS: Duration = Duration::from_secs(1);

/// How long things took, in seconds, of those that were caused within the `window`.
#[derive(Default)]
pub struct Waits {
    pub window: Range<Duration>,
    pub answers: Vec<f64>,
    pub prompts: Vec<f64>,
    pub posts: Vec<f64>,
    pub group_tables: Vec<f64>,
}

impl Waits {
    pub fn add(&mut self, kind: fn(&mut Self) -> &mut Vec<f64>, cause: Duration, now: Duration) {
        if self.window.contains(&cause) {
            kind(self).push((now - cause).as_secs_f64());
        }
    }
}

struct Prompt {
    person: i64,
    message: i32,
    data: String,
}

pub struct Room {
    pub group: i64,
    pub people: [i64; 3],
    /// The taps of the match in play.
    pub taps: usize,
    pub results: usize,
    prompt: Option<Prompt>,
    /// The table and turn of each person's last tap.
    moved: HashMap<i64, String>,
    /// When each person last tapped.
    tapped_at: HashMap<i64, Duration>,
    /// When the move was made whose next prompt is still to come.
    unprompted: Option<Duration>,
    /// When each round ended whose record is still to come.
    unposted: HashMap<usize, Duration>,
    /// When each move was made that the group's table does not show yet.
    unshown: Vec<Duration>,
}

/// After how many taps each round ends: three bids, and all tricks but the last.
pub fn round_ends() -> impl Iterator<Item = usize> {
    Rules::default().hand_sizes().scan(0, |taps, size| {
        *taps += 3 * usize::from(size);
        Some(*taps)
    })
}

fn turn_of(data: &str) -> &str {
    data.rsplit_once(':').map_or(data, |(turn, _choice)| turn)
}

impl Room {
    /// New people and their group, who have all met the bot.
    pub fn new(world: &mut World) -> Self {
        let people = ["Аня", "Боря", "Вера"].map(|name| world.add_person(name, Some("ru")));
        let group = world.add_group("Пятница", people[0]);
        for person in people {
            world.write(person, person, "/start", WriteOptions::default());
        }
        world.add_bot(group, people[0]);
        Self {
            group,
            people,
            taps: 0,
            results: 0,
            prompt: None,
            moved: HashMap::new(),
            tapped_at: HashMap::new(),
            unprompted: None,
            unposted: HashMap::new(),
            unshown: Vec::new(),
        }
    }

    pub fn sit_down(&mut self, world: &mut World) {
        self.taps = 0;
        for (person, command) in self.people.into_iter().zip(["new", "join", "join"]) {
            world.write(
                person,
                self.group,
                &format!("/{command}@{BOT_NAME}"),
                WriteOptions::default(),
            );
        }
    }

    pub fn is_asked(&self) -> bool {
        self.prompt.is_some()
    }

    /// Whether the move that is asked for, if it were made now, would be taken for a double tap.
    pub fn would_tap_twice(&self, now: Duration) -> bool {
        let last = self.prompt.as_ref().and_then(|prompt| self.tapped_at.get(&prompt.person));
        last.is_some_and(|&at| now < at + BETWEEN_TAPS)
    }

    /// Makes the move that is asked for, and returns the tap's number.
    pub fn tap(&mut self, world: &mut World, now: Duration) -> usize {
        let Prompt { person, message, data } = self.prompt.take().expect("a prompt");
        self.taps += 1;
        let ended = round_ends().position(|end| end == self.taps);
        self.unposted.extend(ended.map(|index| (index + 1, now)));
        self.tapped_at.insert(person, now);
        self.unprompted = Some(now);
        self.unshown.push(now);
        self.moved.insert(person, turn_of(&data).into());
        world.tap(person, person, message, &data)
    }

    pub fn see_hand(&mut self, hand: &Message, now: Duration, waits: &mut Waits, rng: &mut StdRng) {
        let buttons = hand.buttons.iter().flatten().filter(|button| is_legal(button));
        let moves: Vec<_> = buttons.filter_map(|button| button.data.as_ref()).collect();
        let Some(&data) = moves.choose(rng).filter(|_| hand.asks_for_move()) else { return };
        if self.moved.get(&hand.chat).is_none_or(|turn| turn != turn_of(data)) {
            self.prompt = Some(Prompt { person: hand.chat, message: hand.id, data: data.clone() });
            if let Some(cause) = self.unprompted.take() {
                waits.add(|waits| &mut waits.prompts, cause, now);
            }
        }
    }

    /// Returns whether the message is the match's result.
    pub fn see_in_group(&mut self, message: &Message, now: Duration, waits: &mut Waits) -> bool {
        let round = round_named(&message.text).map(|(number, _)| usize::from(number));
        let is_result = message.photo.is_some();
        if let (Some(round), true) = (round, message.buttons.is_empty()) {
            if let Some(cause) = self.unposted.remove(&round) {
                waits.add(|waits| &mut waits.posts, cause, now);
            }
        } else if round.is_some() || is_result {
            for cause in self.unshown.drain(..) {
                waits.add(|waits| &mut waits.group_tables, cause, now);
            }
        }
        if is_result {
            self.results += 1;
            waits.add(|waits| &mut waits.posts, self.unprompted.take().unwrap_or_default(), now);
        }
        is_result
    }

    /// Whether the group has yet to see a move from before this time.
    pub fn lags_behind(&self, time: Duration) -> bool {
        self.unshown.iter().chain(self.unposted.values()).any(|&cause| cause < time)
    }
}
