//! Rounds played by three textbook searches, for the portrait to learn from.

use rayon::prelude::*;

use super::dealing::{any_round, dice_for};
use crate::ai::{
    board::{Action, Bits, Board},
    textbook,
};

/// Shorter searches than the arena's baseline makes, for the sake of more examples.
const BID_ITERATIONS: u32 = 4_000;
const PLAY_ITERATIONS: u32 = 1_500;

#[derive(Clone, Copy)]
pub struct Example {
    pub board: Board,
    pub hand: Bits,
    pub action: Action,
}

pub fn watch(seed: u64, rounds: usize, after_each_round: impl Fn() + Sync) -> Vec<Example> {
    let watched = (0..rounds).into_par_iter().map(|round| watch_one(seed, round));
    watched.inspect(|_| after_each_round()).flatten_iter().collect()
}

fn watch_one(seed: u64, round: usize) -> Vec<Example> {
    let dice = &mut dice_for(seed, round);
    let (mut board, mut hands) = any_round(dice);
    let mut examples = Vec::new();
    while !board.is_over() {
        let hand = &mut hands[board.turn()];
        let iterations = if board.is_bidding() { BID_ITERATIONS } else { PLAY_ITERATIONS };
        let action = textbook::choose(&board, *hand, iterations, dice);
        examples.push(Example { board, hand: *hand, action });
        board.apply(action, hand);
    }
    examples
}
