//! Rounds played by three ISMCTS players, for the opponent model to learn from.

use rayon::prelude::*;

use super::dealing::{any_round, rng_for};
use crate::ai::{players::ismcts, search::PastMove};

/// Shorter searches than the arena's baseline makes, for the sake of more examples.
const BID_ITERATIONS: u32 = 4_000;
const PLAY_ITERATIONS: u32 = 1_500;

pub fn generate(seed: u64, rounds: usize, after_each_round: impl Fn() + Sync) -> Vec<PastMove> {
    let played = (0..rounds).into_par_iter().map(|round| play_round(seed, round));
    played.inspect(|_| after_each_round()).flatten_iter().collect()
}

fn play_round(seed: u64, round: usize) -> Vec<PastMove> {
    let rng = &mut rng_for(seed, round);
    let (mut board, mut hands) = any_round(rng);
    let mut examples = Vec::new();
    while !board.is_over() {
        let hand = &mut hands[board.turn()];
        let iterations = if board.is_bidding() { BID_ITERATIONS } else { PLAY_ITERATIONS };
        let action = ismcts::choose(&board, *hand, iterations, rng);
        examples.push(PastMove { board, action, shown: *hand });
        board.apply(action, hand);
    }
    examples
}
