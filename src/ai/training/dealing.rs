//! The rounds that training deals.

use rand::{RngExt, SeedableRng, seq::SliceRandom};

use crate::{
    ai::{
        FastRng,
        search::{
            Action, Board, Hands,
            board::{DECK, NO_SUIT, TRUMP, each},
            shuffle,
        },
    },
    game::{Rules, Sixes},
};

/// A generator for one piece of work, so that the result does not depend on the number of threads.
pub fn rng_for(seed: u64, piece: usize) -> FastRng {
    FastRng::seed_from_u64(seed << 40 ^ piece as u64)
}

/// A round of any size. Over half are under the standard rules.
pub fn any_round(rng: &mut FastRng) -> (Board, Hands) {
    largest_round(1, rng)
}

/// A round whose size is the largest of this many draws.
fn largest_round(draws: u8, rng: &mut FastRng) -> (Board, Hands) {
    let mut rules = Rules::default();
    rules.sixes = if rng.random_bool(0.25) { Sixes::Wild } else { Sixes::Free };
    rules.must_trump = rng.random_bool(0.2);
    let size = (0..draws).map(|_| rng.random_range(1..=Rules::MAX_TOP)).fold(1, u8::max);
    (Board::new(rules, size, 0), shuffle(size, rng))
}

/// As [`largest_round`], but in one of twelve a seat gets the strong cards, more or less strictly.
pub fn strong_hand_round(draws: u8, rng: &mut FastRng) -> (Board, Hands) {
    let (board, mut hands) = largest_round(draws, rng);
    if rng.random_ratio(1, 12) {
        let (strictness, size) = (rng.random_range(0.5..6.0_f32), usize::from(board.size));
        let strength = |card: Action| match board.suit_of(card) {
            NO_SUIT => 1.0,
            TRUMP => 0.8 + f32::from(card % 9) / 40.0,
            _ => f32::from(card % 9) / 9.0,
        };
        let mut deck: Vec<_> = each(DECK)
            .map(|card| (strictness * strength(card) + rng.random::<f32>(), card))
            .collect();
        deck.sort_by(|a, b| b.0.total_cmp(&a.0));
        deck[size..].shuffle(rng);
        hands = [0, 1, 2].map(|n| deck[n * size..][..size].iter().map(|(_, card)| 1 << card).sum());
        hands.rotate_left(rng.random_range(0..3));
    }
    (board, hands)
}
