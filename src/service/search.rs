//! The threads that search for computers' moves, apart from those that answer taps.
//!
//! There is a fixed number of them. The more tables ask at once, the less each one searches, so the
//! queue empties about as fast with a hundred tables in it as with a few.

use std::{num::NonZero, sync::Arc, time::Duration};

use rand::SeedableRng;

use crate::{
    ai::{self, Effort, FastRng, Level, hint::Hint, review::Review},
    game::{Move, PublicView, SeatView},
    runtime::{Clock, Pool},
};

/// On a slow machine a search ends after this long, with what it has found.
const LONGEST_SEARCH: Duration = Duration::from_millis(80);
const DEBUG_WORK: u32 = 8_000;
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
        // An unoptimised build would take minutes over a review or the deal of the day.
        let work = if cfg!(debug_assertions) { DEBUG_WORK } else { Effort::FULL.work };
        Self { threads: (cores - 1).clamp(1, MOST_THREADS), work }
    }
}

pub struct Searcher {
    moves: Pool,
    /// Reviews take seconds, so they have their own thread and delay no move.
    reviews: Pool,
    /// For the searches that may not be cut short. A crowd of them then delays only itself.
    repeatable: Pool,
    /// Each search that is running or waiting holds a clone, so its reference count tells how many there are.
    pending: Arc<()>,
    budget: SearchBudget,
    clock: Clock,
}

impl Searcher {
    pub fn new(clock: Clock, budget: SearchBudget) -> Self {
        let (moves, reviews) =
            (Pool::new("think", budget.threads), Pool::new("review", budget.threads.min(1)));
        let repeatable = Pool::new("daily", budget.threads.div_ceil(2));
        Self { moves, reviews, repeatable, pending: Arc::default(), budget, clock }
    }

    async fn search<T: Send + 'static>(
        &self,
        seed: u64,
        search: impl FnOnce(Effort, &mut FastRng) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let (pending, clock) = (self.pending.clone(), self.clock.clone());
        let (work, threads) = (self.budget.work, self.budget.threads.max(1) as u32);
        let job = move || {
            let searches = Arc::strong_count(&pending) as u32 - 1;
            // Squared, so that a queue of any length costs under two full searches a thread.
            let share = threads as f32 / searches.max(threads) as f32;
            let work = (work as f32 * share * share).round() as u32;
            let deadline = clock.uptime() + LONGEST_SEARCH;
            let effort = Effort { work, is_out_of_time: &|| clock.uptime() >= deadline };
            search(effort, &mut FastRng::seed_from_u64(seed))
        };
        self.moves.run(job).await?
    }

    pub async fn choose(&self, view: SeatView, level: Level, seed: u64) -> Option<Move> {
        self.search(seed, move |effort, rng| ai::choose_within(&view, level, effort, rng)).await
    }

    /// A search with the whole budget and no deadline, so that its move depends on the view and the seed alone.
    pub async fn choose_repeatably(&self, view: SeatView, level: Level, seed: u64) -> Option<Move> {
        let (work, mut rng) = (self.budget.work, FastRng::seed_from_u64(seed));
        let search = move || ai::choose_within(&view, level, Effort::of(work), &mut rng);
        self.repeatable.run(search).await?
    }

    /// A hint. It gets a minimum of work however busy the machine is, since its estimates are shown.
    pub async fn hint(&self, view: SeatView, seed: u64) -> Option<Hint> {
        let least = self.budget.work / 16;
        self.search(seed, move |effort, rng| {
            ai::hint::hint(&view, Effort { work: effort.work.max(least), ..effort }, rng)
        })
        .await
    }

    pub async fn review(
        &self,
        moves: Vec<(SeatView, Move)>,
        end: PublicView,
        seed: u64,
    ) -> Option<Review> {
        let (work, mut rng) = (self.budget.work / 3, FastRng::seed_from_u64(seed));
        self.reviews.run(move || ai::review::review(&moves, &end, work, &mut rng)).await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::{FutureExt, future::join_all};

    use super::*;
    use crate::game::{Match, Rules, draw::Draw};

    fn one_thread() -> Searcher {
        let clock = Clock::manual(jiff::Timestamp::UNIX_EPOCH);
        Searcher::new(clock, SearchBudget { threads: 1, work: 60_000 })
    }

    #[tokio::test]
    async fn a_hundred_searches_at_once_share_less_than_the_work_of_two() {
        let searcher = one_thread();
        let (open, gate) = mpsc::channel::<()>();
        searcher.moves.run(move || gate.recv()).now_or_never();
        let ask = || searcher.search(0, |effort, _| Some(effort.work));
        let mut searches: Vec<_> = (0..100).map(|_| Box::pin(ask())).collect();
        searches.iter_mut().for_each(|search| assert!(search.now_or_never().is_none()));
        drop(open);
        let works: Vec<_> = join_all(searches).await.into_iter().flatten().collect();
        assert_eq!((works[0], works[99]), (6, 60_000));
        assert!(works.iter().sum::<u32>() < 60_000 * 17 / 10);
        assert_eq!(ask().await, Some(60_000));
    }

    #[tokio::test]
    async fn a_search_is_told_when_its_time_is_up() {
        let searcher = one_thread();
        let clock = searcher.clock.clone();
        let told = searcher.search(0, move |effort, _| {
            Some([79, 1].map(|step| {
                clock.advance(Duration::from_millis(step));
                (effort.is_out_of_time)()
            }))
        });
        assert_eq!(told.await, Some([false, true]));
    }

    #[tokio::test]
    async fn a_repeatable_search_is_the_same_however_many_others_wait() {
        let (mut searcher, rules) = (one_thread(), Rules::default().with_top(4).unwrap());
        searcher.budget.work = 6_000;
        let draw = Draw::random(rules, &mut FastRng::seed_from_u64(1));
        let mut game = Match::new(rules, draw.first_dealer, draw.deals).unwrap();
        let (_open, gate) = mpsc::channel::<()>();
        searcher.moves.run(move || gate.recv()).now_or_never();
        let _crowd = vec![searcher.pending.clone(); 1_000];
        while let Some(seat) = game.public_view().turn() {
            let (view, rng) = (game.seat_view(seat), &mut FastRng::seed_from_u64(7));
            let alone = ai::choose_within(&view, Level::Expert, Effort::of(6_000), rng);
            assert_eq!(searcher.choose_repeatably(view, Level::Expert, 7).await, alone);
            game.apply(seat, alone.unwrap()).unwrap();
        }
    }

    #[tokio::test]
    async fn neither_a_panic_nor_a_long_review_holds_up_the_next_move() {
        let searcher = one_thread();
        let (_open, gate) = mpsc::channel::<()>();
        searcher.reviews.run(move || gate.recv()).now_or_never();
        assert_eq!(searcher.search::<u32>(0, |_, _| panic!("the test's own panic")).await, None);
        assert_eq!(searcher.search(0, |effort, _| Some(effort.work)).await, Some(60_000));
    }
}
