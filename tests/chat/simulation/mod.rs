//! The whole bot on simulated time: many tables, random players on both faces, random faults and restarts.
//!
//! A seed decides everything about one *run*. `docs/reliability.md` says what is checked.
//! `MATCHES=1000` plays runs until that many matches are done, from the seed `FIRST_SEED` on.
//! `SEED=7` plays that run alone, and `TRANSCRIPTS=folder` saves its chats.

mod app_players;
mod faults;
mod organising;
mod page;
mod players;
mod population;
mod promises;
mod reading;
mod results;
mod run;
mod screens;
mod supervisor;
mod table_actions;
mod timing;
mod views;

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use crate::harness::*;

/// The number of matches when `MATCHES` is not set.
const QUICK_BATCH: u64 = 60;

/// Without these a batch would pass, and have checked nothing of them.
const MUST_HAPPEN: [&str; 9] = [
    "matches: by invitation",
    "matches: rematches",
    "moves: acknowledged in the app",
    "faults: LosesConnection",
    "faults: Sleeps",
    "faults: ChangesOver",
    "app: a stranger's commands refused",
    "app: pages checked",
    "results checked",
];

/// How often each thing has happened.
type Tally = BTreeMap<String, u64>;

#[derive(Debug, PartialEq, Eq)]
struct Outcome {
    tally: Tally,
    /// A hash of every call that the bot made, with its time.
    digest: u64,
}

fn simulate(seed: u64) -> Outcome {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    runtime.unwrap().block_on(run::play(seed))
}

#[test]
fn the_promises_hold_through_random_faults() {
    let alone = env_number("SEED");
    let wanted = env_number("MATCHES").unwrap_or(QUICK_BATCH);
    // The seeds are fixed before any is played, so the totals do not depend on the number of cores.
    let mut planned = 0;
    let seeds: Vec<_> = (alone.or(env_number("FIRST_SEED")).unwrap_or(1)..)
        .take_while(|&seed| {
            let is_needed = planned < alone.map_or(wanted, |_| 1);
            planned += population::least_matches(seed);
            is_needed
        })
        .collect();

    let (next, total, failed) =
        (AtomicU64::new(0), Mutex::new(Tally::new()), Mutex::new(Vec::new()));
    let play = |seed| match thread::Builder::new()
        .name(format!("seed {seed}"))
        .spawn(move || simulate(seed))
        .unwrap()
        .join()
    {
        Ok(Outcome { tally, .. }) => {
            let mut total = total.lock().unwrap();
            tally.into_iter().for_each(|(what, times)| *total.entry(what).or_default() += times);
        }
        Err(_) => failed.lock().unwrap().push(seed),
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(&seed) = seeds.get(next.fetch_add(1, Ordering::Relaxed) as usize) {
                    play(seed);
                }
            });
        }
    });

    let (total, failed) = (total.into_inner().unwrap(), failed.into_inner().unwrap());
    println!("{} runs, seeds {} to {}", seeds.len(), seeds[0], seeds[seeds.len() - 1]);
    total.iter().for_each(|(what, times)| println!("{times:>9}  {what}"));
    if let Some(seed) = failed.iter().min() {
        panic!(
            "seeds {failed:?} fail. To repeat one: SEED={seed} cargo test --test integration promises_hold"
        );
    }
    assert!(alone.is_some() || total["matches"] >= wanted);
    for kind in MUST_HAPPEN.into_iter().filter(|_| wanted >= QUICK_BATCH && alone.is_none()) {
        assert!(total.get(kind).is_some_and(|&times| times > 0), "no {kind}");
    }
}

#[test]
fn a_seed_repeats_its_run_call_for_call() {
    let seed = (1..).find(|&seed| population::least_matches(seed) <= 4).unwrap();
    let first = simulate(seed);
    assert!(first.tally.keys().filter(|what| what.starts_with("fault")).count() > 3, "{first:?}");
    assert_eq!(first, simulate(seed));
}
