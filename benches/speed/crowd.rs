//! People at the graphic table: each waits for views as the page does, and moves when it is their turn.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use alenkin::testing::World;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;
use tokio::{
    sync::Notify,
    task::JoinSet,
    time::{sleep_until, timeout},
};

use crate::{
    load::{Load, Pace},
    page::{Client, Command, Page, View},
    players::{Room, round_ends},
};

#[derive(Default)]
pub struct Log {
    /// Those who are on turn, with their table and their choices.
    asked: Vec<(Arc<Page>, u64, Vec<Command>)>,
    /// Whether to fill the next two, which grow with every move.
    pub is_timed: bool,
    /// For each move: who made it, when it was sent, and the table and version that it led to.
    sent: Vec<(i64, Instant, u64, u64)>,
    /// For each table: who has received which version, and when.
    received: HashMap<u64, Vec<(i64, u64, Instant)>>,
    /// The moves that have been answered.
    pub moves: usize,
    /// Counts once for each player.
    pub results: usize,
    pub errors: Vec<String>,
}

pub struct Crowd {
    pub log: Arc<Mutex<Log>>,
    someone_is_asked: Arc<Notify>,
    tasks: JoinSet<()>,
    rng: StdRng,
}

impl Crowd {
    pub fn new() -> Self {
        let (log, someone_is_asked, tasks) = Default::default();
        Self { log, someone_is_asked, tasks, rng: StdRng::seed_from_u64(1) }
    }

    fn spawn(&mut self, task: impl Future<Output = Result<(), String>> + Send + 'static) {
        let log = self.log.clone();
        self.tasks.spawn(async move {
            let outcome = task.await;
            log.lock().errors.extend(outcome.err());
        });
    }

    /// Has a person follow their table, and then its rematches if `plays_on`.
    pub fn follow(&mut self, page: Page, plays_on: bool) {
        let (page, log, asking) = (Arc::new(page), self.log.clone(), self.someone_is_asked.clone());
        self.spawn(async move {
            let (mut view, mut last_turn) = (page.dealt_table().await, None);
            loop {
                let (View { id, version, .. }, moves) = (&view, view.offered("move"));
                if log.lock().is_timed {
                    let received = (page.person, *version, Instant::now());
                    log.lock().received.entry(*id).or_default().push(received);
                }
                let turn = moves.first().map(|first| (*id, first.turn));
                if turn.is_some() && turn != last_turn {
                    log.lock().asked.push((page.clone(), *id, moves));
                    asking.notify_one();
                    last_turn = turn;
                }
                view = match view.offered("resume").first() {
                    Some(resume) if view.seat == Some(0) => page.command(*id, resume).await?,
                    _ if view.phase != "over" => {
                        page.get(&format!("tables/{id}?after={version}")).await?
                    }
                    _ => {
                        log.lock().results += 1;
                        if !plays_on {
                            return Ok(());
                        }
                        page.post(&format!("tables/{id}/rematch"), Value::Null).await?
                    }
                };
            }
        });
    }

    /// Each move is by anyone who is on turn.
    pub async fn play(&mut self, pace: Pace, is_over: impl Fn(&Log) -> bool) {
        let mut due = tokio::time::Instant::now();
        while !is_over(&self.log.lock()) {
            if let Pace::Steady(rate) = pace {
                due += Duration::from_secs_f64(-(1.0 - self.rng.random::<f64>()).ln() / rate);
                sleep_until(due).await;
            } else if self.log.lock().asked.is_empty() {
                let _ = timeout(Duration::from_millis(100), self.someone_is_asked.notified()).await;
            }
            let (log, waiting) = (self.log.clone(), self.log.lock().asked.len());
            if waiting == 0 {
                continue;
            }
            let (page, table, moves) =
                log.lock().asked.swap_remove(self.rng.random_range(..waiting));
            let command = moves.choose(&mut self.rng).expect("a move").clone();
            self.spawn(async move {
                let sent = Instant::now();
                let version = page.command(table, &command).await?.version;
                let mut log = log.lock();
                let timing = log.is_timed.then_some((page.person, sent, table, version));
                log.sent.extend(timing);
                log.moves += 1;
                Ok(())
            });
            while self.tasks.try_join_next().is_some() {}
        }
    }

    pub async fn play_for(&mut self, pace: Pace, span: Duration) {
        let end = Instant::now() + span;
        self.play(pace, |_| Instant::now() >= end).await;
    }

    /// For each move in the window, the milliseconds until both the others had it.
    pub fn delays(&self, from: Instant, to: Instant) -> Vec<f64> {
        let log = self.log.lock();
        let delay = |&(mover, sent, id, version): &(i64, Instant, u64, u64)| {
            let mut first = HashMap::new();
            for &(person, _, at) in log.received[&id].iter().filter(|own| own.1 >= version) {
                first.entry(person).or_insert(at);
            }
            first.remove(&mover);
            let last = first.values().max().filter(|_| first.len() == 2);
            last.map_or(f64::INFINITY, |last| (*last - sent).as_secs_f64() * 1e3)
        };
        log.sent.iter().filter(|(_, sent, ..)| (from..to).contains(sent)).map(delay).collect()
    }
}

/// Adds groups whose matches are spread evenly over a match's length, and returns their people. Each is
/// paused, so that its clock does not run while the others play.
pub async fn seat(load: &Load, client: &Client, tables: usize) -> Vec<i64> {
    let length = round_ends().last().unwrap_or_default();
    let seating = (0..tables).map(|index| seat_one(load, client, index * length / tables));
    stream::iter(seating).buffer_unordered(50).collect::<Vec<_>>().await.concat()
}

async fn seat_one(load: &Load, client: &Client, moves: usize) -> [i64; 3] {
    let mut room = load.sandbox.act(Room::new);
    load.sandbox.act(|world| room.sit_down(world));
    let mut seats = Vec::new();
    for page in room.people.map(|person| Page::new(load, client, person)) {
        seats.push((page.dealt_table().await, page));
    }
    seats.sort_by_key(|(view, _)| view.seat);
    let (id, mut rng) = (seats[0].0.id, StdRng::seed_from_u64(moves as u64));
    let (path, mut seat, mut made) = (format!("tables/{id}"), 0, 0);
    while made < moves {
        let page = &seats[seat].1;
        let offered = page.get::<View>(&path).await.expect("a view").offered("move");
        if let Some(command) = offered.choose(&mut rng) {
            page.command(id, command).await.expect("a legal move");
            made += 1;
        }
        seat = (seat + 1) % seats.len();
    }
    let pause = Command { kind: "pause".into(), ..Command::default() };
    seats[0].1.command(id, &pause).await.expect("a pause");
    load.sandbox.act(World::take_calls);
    room.people
}
