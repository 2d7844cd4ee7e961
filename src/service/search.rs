//! The threads on which computers think, away from those that answer taps.
//!
//! There is a fixed number of them. The more tables ask at once, the less each one searches, so the
//! line empties about as fast with a hundred tables in it as with a few.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use rand::SeedableRng;

use crate::{
    ai::{self, Effort, FastRng, Level, hint::Hint, review::Review},
    game::{Move, SeatView},
    runtime::{Clock, Pool},
};

/// On a slow machine a search ends after this long, with what it has found.
const LONGEST_SEARCH: Duration = Duration::from_millis(80);
const MOST_THREADS: usize = 8;

#[derive(Clone, Copy)]
pub struct SearchBudget {
    /// With none, a search runs in the task that asks for it, as simulated time needs.
    pub threads: usize,
    /// The most positions that a search scores when it has a thread to itself.
    pub work: u32,
}

impl Default for SearchBudget {
    /// Leaves one core to the rest of the bot, if there is more than one.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { threads: (cores - 1).clamp(1, MOST_THREADS), work: Effort::FULL.work }
    }
}

pub struct Thinkers {
    moves: Pool,
    /// A review takes seconds, and must keep no move waiting.
    reviews: Pool,
    /// The searches that are running or waiting.
    asked: Arc<AtomicU32>,
    search_budget: SearchBudget,
    clock: Clock,
}

/// Counts a search for as long as it lives.
struct Asked(Arc<AtomicU32>);

impl Drop for Asked {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Thinkers {
    pub fn new(clock: Clock, search_budget: SearchBudget) -> Self {
        let (moves, reviews) = (
            Pool::new("think", search_budget.threads),
            Pool::new("review", search_budget.threads.min(1)),
        );
        Self { moves, reviews, asked: Arc::default(), search_budget, clock }
    }

    async fn search<T: Send + 'static>(
        &self,
        seed: u64,
        search: impl FnOnce(Effort, &mut FastRng) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        self.asked.fetch_add(1, Ordering::Relaxed);
        let (asked, clock) = (Asked(self.asked.clone()), self.clock.clone());
        let (work, threads) = (self.search_budget.work, self.search_budget.threads.max(1) as u32);
        let job = move || {
            let asked = asked;
            let work = work * threads / asked.0.load(Ordering::Relaxed).max(threads);
            let deadline = clock.uptime() + LONGEST_SEARCH;
            let effort = Effort { work, is_out_of_time: &|| clock.uptime() >= deadline };
            search(effort, &mut FastRng::seed_from_u64(seed))
        };
        self.moves.run(job).await?
    }

    pub async fn choose(&self, view: SeatView, level: Level, seed: u64) -> Option<Move> {
        self.search(seed, move |effort, rng| ai::choose_within(&view, level, effort, rng)).await
    }

    /// It searches at least a little however busy the machine is, since its figures are shown.
    pub async fn hint(&self, view: SeatView, seed: u64) -> Option<Hint> {
        let least = self.search_budget.work / 4;
        self.search(seed, move |effort, rng| {
            ai::hint::hint(&view, Effort { work: effort.work.max(least), ..effort }, rng)
        })
        .await
    }

    pub async fn review(&self, moves: Vec<(SeatView, Move)>, seed: u64) -> Option<Review> {
        let (work, mut rng) = (self.search_budget.work, FastRng::seed_from_u64(seed));
        self.reviews.run(move || ai::review::review(&moves, work, &mut rng)).await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    fn one_thread() -> Thinkers {
        let clock = Clock::manual(jiff::Timestamp::UNIX_EPOCH);
        Thinkers::new(clock, SearchBudget { threads: 1, work: 60_000 })
    }

    #[tokio::test]
    async fn a_hundred_searches_at_once_share_the_work_of_five() {
        let thinkers = one_thread();
        let (open, gate) = mpsc::channel::<()>();
        thinkers.moves.run(move || gate.recv()).now_or_never();
        let ask = || thinkers.search(0, |effort, _| Some(effort.work));
        let mut searches: Vec<_> = (0..100).map(|_| Box::pin(ask())).collect();
        searches.iter_mut().for_each(|search| assert!(search.now_or_never().is_none()));
        drop(open);
        let works: Vec<_> = join_all(searches).await.into_iter().flatten().collect();
        assert_eq!((works[0], works[99]), (600, 60_000));
        assert!(works.iter().sum::<u32>() < 60_000 * 53 / 10);
        assert_eq!(ask().await, Some(60_000));
    }

    #[tokio::test]
    async fn a_search_is_told_when_its_time_is_up() {
        let thinkers = one_thread();
        let clock = thinkers.clock.clone();
        let told = thinkers.search(0, move |effort, _| {
            Some([79, 1].map(|step| {
                clock.advance(Duration::from_millis(step));
                (effort.is_out_of_time)()
            }))
        });
        assert_eq!(told.await, Some([false, true]));
    }

    #[tokio::test]
    async fn neither_a_panic_nor_a_long_review_holds_up_the_next_move() {
        let thinkers = one_thread();
        let (_open, gate) = mpsc::channel::<()>();
        thinkers.reviews.run(move || gate.recv()).now_or_never();
        assert_eq!(thinkers.search::<u32>(0, |_, _| panic!("the test's own panic")).await, None);
        assert_eq!(thinkers.search(0, |effort, _| Some(effort.work)).await, Some(60_000));
    }
}
