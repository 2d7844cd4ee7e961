//! A bot, its sandbox, and many groups that play against it.

use std::{collections::HashMap, path::PathBuf, time::Duration};

use alenkin::testing::{Call, Clock, Sandbox, World};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tempfile::TempDir;
use tokio::time::timeout;

use crate::{
    players::{Room, Waits, round_ends},
    process::{Options, Process},
    text::is_acknowledgement,
};

/// Turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub enum Pace {
    /// Every move is made as soon as it is asked for.
    Flat,
    /// So many taps a second, at random moments, each at any table that has a prompt.
    Steady(f64),
}

pub struct Load {
    pub sandbox: Sandbox,
    pub rooms: Vec<Room>,
    pub waits: Waits,
    /// The moves that have been acknowledged, and the sends and edits that have been made.
    pub moves: usize,
    pub writes: usize,
    /// For the next start.
    pub options: Options,
    bot: Option<Process>,
    has_limits: bool,
    clock: Clock,
    folder: TempDir,
    room_of: HashMap<i64, usize>,
    /// The rooms that have a prompt.
    asked: Vec<usize>,
    unanswered: HashMap<usize, Duration>,
    rng: StdRng,
}

impl Load {
    pub async fn new() -> Self {
        let clock = Clock::system();
        Self {
            sandbox: Sandbox::start(clock.clone()).await.expect("a free port"),
            rooms: Vec::new(),
            waits: Waits::default(),
            moves: 0,
            writes: 0,
            bot: None,
            has_limits: false,
            options: Options::default(),
            clock,
            // The system's temporary folder may be in memory, where a sync costs nothing.
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder"),
            room_of: HashMap::new(),
            asked: Vec::new(),
            unanswered: HashMap::new(),
            rng: StdRng::seed_from_u64(1),
        }
    }

    /// The same, with a bot that serves the graphic table.
    pub async fn with_app() -> Self {
        Self { options: Options { has_app: true, ..Options::default() }, ..Self::new().await }
    }

    pub fn bot(&self) -> &Process {
        self.bot.as_ref().expect("a running bot")
    }

    pub fn now(&self) -> Duration {
        self.clock.uptime()
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("alenkin.db")
    }

    pub fn kill(&mut self) {
        self.bot = None;
    }

    pub async fn start(&mut self, has_limits: bool) {
        self.kill();
        self.has_limits = has_limits;
        if has_limits {
            self.sandbox.act(World::enforce_limits);
        }
        self.bot = Some(
            Process::start(self.sandbox.url(), self.folder.path(), has_limits, &self.options).await,
        );
    }

    /// Adds groups, and plays until the first is at its first move and the others are spread evenly over a
    /// match. Any span of play then has its share of deals, rounds and pictures.
    pub async fn seat(&mut self, tables: usize) {
        let first = self.rooms.len();
        for index in first..first + tables {
            let mut room = self.sandbox.act(Room::new);
            self.sandbox.act(|world| room.sit_down(world));
            self.room_of.extend(room.people.into_iter().chain([room.group]).map(|id| (id, index)));
            self.rooms.push(room);
        }
        let length = round_ends().last().unwrap_or_default();
        self.advance(|index| index.saturating_sub(first) * length / tables).await;
    }

    /// Plays each room on to this number of taps, and waits for its next prompt.
    pub async fn advance(&mut self, goal: impl Fn(usize) -> usize) {
        loop {
            let behind =
                self.asked.extract_if(.., |&mut index| self.rooms[index].taps < goal(index));
            behind.collect::<Vec<_>>().into_iter().for_each(|index| self.tap(index));
            if self.asked.len() == self.rooms.len() && self.unanswered.is_empty() {
                return;
            }
            assert!(self.receive_calls(TIMEOUT).await, "the bot is stuck");
        }
    }

    /// Plays until `is_over` says so.
    pub async fn play(&mut self, pace: Pace, is_over: impl Fn(&Self) -> bool) {
        let mut due = self.now();
        while !is_over(self) {
            while !self.asked.is_empty() && due <= self.now() {
                let drawn = self.rng.random_range(..self.asked.len());
                if self.has_limits && self.rooms[self.asked[drawn]].would_tap_twice(self.now()) {
                    // Wait a moment for other prompts, and then pick again.
                    self.receive_calls(Duration::from_millis(1)).await;
                    continue;
                }
                let index = self.asked.swap_remove(drawn);
                self.tap(index);
                if let Pace::Steady(rate) = pace {
                    due += Duration::from_secs_f64(-(1.0 - self.rng.random::<f64>()).ln() / rate);
                }
            }
            if self.asked.is_empty() {
                assert!(self.receive_calls(TIMEOUT).await, "the bot is stuck");
            } else {
                self.receive_calls(due.saturating_sub(self.now())).await;
            }
        }
    }

    pub async fn play_for(&mut self, pace: Pace, span: Duration) {
        let end = self.now() + span;
        self.play(pace, |load| load.now() >= end).await;
    }

    /// Receives calls until none has come for this long.
    pub async fn wait_for_silence(&mut self, silence: Duration) {
        while self.receive_calls(silence).await {}
    }

    fn tap(&mut self, index: usize) {
        let now = self.now();
        let tap = self.sandbox.act(|world| self.rooms[index].tap(world, now));
        self.unanswered.insert(tap, now);
    }

    /// Receives the bot's calls, and returns `false` if none comes in time.
    async fn receive_calls(&mut self, within: Duration) -> bool {
        let calls = self.sandbox.wait_until(|world| !world.calls().is_empty());
        if timeout(within, calls).await.is_err() {
            return false;
        }
        self.sandbox.act(World::take_calls).into_iter().for_each(|call| self.note(call));
        true
    }

    fn note(&mut self, Call { parameters, at, message, .. }: Call) {
        if let Some(tap) = parameters["callback_query_id"].as_str() {
            let toast = parameters["text"].as_str().unwrap_or_default();
            assert!(is_acknowledgement(toast), "{toast}");
            if let Some(tapped_at) = tap.parse().ok().and_then(|tap| self.unanswered.remove(&tap)) {
                self.waits.add(|waits| &mut waits.answers, tapped_at, at);
                self.moves += 1;
            }
        }
        let Some(message) = message else { return };
        self.writes += 1;
        let Some(&index) = self.room_of.get(&message.chat) else { return };
        let room = &mut self.rooms[index];
        if message.chat != room.group {
            let was_asked = room.is_asked();
            room.see_hand(&message, at, &mut self.waits, &mut self.rng);
            self.asked.extend((room.is_asked() && !was_asked).then_some(index));
        } else if room.see_in_group(&message, at, &mut self.waits) {
            self.sandbox.act(|world| room.sit_down(world));
        }
    }
}
