//! A bot, its sandbox, and many groups that play against it.

use std::{collections::HashMap, path::PathBuf, time::Duration};

use alenkin::testing::{Call, Clock, Sandbox, World};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tempfile::TempDir;
use tokio::time::timeout;

use crate::{
    process::Process,
    venue::{Venue, Waits, round_ends},
};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub enum Pace {
    /// Every move is made as soon as it is asked for.
    Flat,
    /// So many taps a second, at random moments, each at any table that has a prompt.
    Steady(f64),
}

pub struct Club {
    pub sandbox: Sandbox,
    pub venues: Vec<Venue>,
    pub waits: Waits,
    /// The moves that have been acknowledged, and the sends and edits that have been made.
    pub moves: usize,
    pub writes: usize,
    bot: Option<Process>,
    has_limits: bool,
    clock: Clock,
    folder: TempDir,
    venue_of: HashMap<i64, usize>,
    /// The venues that have a prompt.
    asked: Vec<usize>,
    unanswered: HashMap<usize, Duration>,
    luck: StdRng,
}

impl Club {
    pub async fn new() -> Self {
        let clock = Clock::system();
        Self {
            sandbox: Sandbox::start(clock.clone()).await.expect("a free port"),
            venues: Vec::new(),
            waits: Waits::default(),
            moves: 0,
            writes: 0,
            bot: None,
            has_limits: false,
            clock,
            // The system's temporary folder may be in memory, where a sync costs nothing.
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder"),
            venue_of: HashMap::new(),
            asked: Vec::new(),
            unanswered: HashMap::new(),
            luck: StdRng::seed_from_u64(1),
        }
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
        self.bot = Some(Process::start(self.sandbox.url(), self.folder.path(), has_limits).await);
    }

    /// Adds groups, and plays until the first is at its first move and the others are spread evenly over a
    /// match. Any span of play then has its share of deals, rounds and pictures.
    pub async fn seat(&mut self, tables: usize) {
        let first = self.venues.len();
        for index in first..first + tables {
            let mut venue = self.sandbox.act(Venue::new);
            self.sandbox.act(|world| venue.sit_down(world));
            self.venue_of
                .extend(venue.people.into_iter().chain([venue.group]).map(|id| (id, index)));
            self.venues.push(venue);
        }
        let length = round_ends().last().unwrap_or_default();
        self.advance(|index| index.saturating_sub(first) * length / tables).await;
    }

    /// Plays each venue on to this number of taps, and waits for its next prompt.
    pub async fn advance(&mut self, goal: impl Fn(usize) -> usize) {
        loop {
            let behind =
                self.asked.extract_if(.., |&mut index| self.venues[index].taps < goal(index));
            behind.collect::<Vec<_>>().into_iter().for_each(|index| self.tap(index));
            if self.asked.len() == self.venues.len() && self.unanswered.is_empty() {
                return;
            }
            assert!(self.hear(PATIENCE).await, "the bot is stuck");
        }
    }

    /// Plays until `is_over` says so.
    pub async fn play(&mut self, pace: Pace, is_over: impl Fn(&Self) -> bool) {
        let mut due = self.now();
        while !is_over(self) {
            while !self.asked.is_empty() && due <= self.now() {
                let drawn = self.luck.random_range(..self.asked.len());
                if self.has_limits && self.venues[self.asked[drawn]].would_tap_twice(self.now()) {
                    // The draw is made again, once other prompts have had a moment to come.
                    self.hear(Duration::from_millis(1)).await;
                    continue;
                }
                let index = self.asked.swap_remove(drawn);
                self.tap(index);
                if let Pace::Steady(rate) = pace {
                    due += Duration::from_secs_f64(-(1.0 - self.luck.random::<f64>()).ln() / rate);
                }
            }
            if self.asked.is_empty() {
                assert!(self.hear(PATIENCE).await, "the bot is stuck");
            } else {
                self.hear(due.saturating_sub(self.now())).await;
            }
        }
    }

    pub async fn play_for(&mut self, pace: Pace, span: Duration) {
        let end = self.now() + span;
        self.play(pace, |club| club.now() >= end).await;
    }

    /// Takes in calls until none has come for this long.
    pub async fn hear_out(&mut self, silence: Duration) {
        while self.hear(silence).await {}
    }

    fn tap(&mut self, index: usize) {
        let now = self.now();
        let tap = self.sandbox.act(|world| self.venues[index].tap(world, now));
        self.unanswered.insert(tap, now);
    }

    /// Takes in the bot's calls, and returns `false` if none comes in time.
    async fn hear(&mut self, within: Duration) -> bool {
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
            assert!(toast.starts_with("Ваш заказ") || toast.starts_with("Сыграно"), "{toast}");
            if let Some(tapped_at) = tap.parse().ok().and_then(|tap| self.unanswered.remove(&tap)) {
                self.waits.add(|waits| &mut waits.answers, tapped_at, at);
                self.moves += 1;
            }
        }
        let Some(message) = message else { return };
        self.writes += 1;
        let Some(&index) = self.venue_of.get(&message.chat) else { return };
        let venue = &mut self.venues[index];
        if message.chat != venue.group {
            let was_asked = venue.is_asked();
            venue.see_hand(&message, at, &mut self.waits, &mut self.luck);
            self.asked.extend((venue.is_asked() && !was_asked).then_some(index));
        } else if venue.see_in_group(&message, at, &mut self.waits) {
            self.sandbox.act(|world| venue.sit_down(world));
        }
    }
}
