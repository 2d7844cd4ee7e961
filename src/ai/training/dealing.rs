//! The rounds that training deals.

use rand::{RngExt, SeedableRng, seq::SliceRandom};

use crate::{
    ai::{
        Dice,
        board::{Action, Board, DECK, NO_SUIT, TRUMP, each},
        unseen::{Hands, shuffle},
    },
    game::{Rules, Sixes},
};

/// Dice for one piece of work, so that the result does not depend on the number of threads.
pub fn dice_for(seed: u64, piece: usize) -> Dice {
    Dice::seed_from_u64(seed << 40 ^ piece as u64)
}

/// A round of any size. Over half are under the standard rules.
pub fn any_round(dice: &mut Dice) -> (Board, Hands) {
    let mut rules = Rules::default();
    rules.sixes = if dice.random_bool(0.25) { Sixes::Wild } else { Sixes::Free };
    rules.must_trump = dice.random_bool(0.2);
    let size = dice.random_range(1..=Rules::MAX_TOP);
    (Board::new(rules, size, 0), shuffle(size, dice))
}

/// As [`any_round`], but in one of twelve a seat gets the strong cards, more or less strictly.
pub fn round_with_a_strong_hand_at_times(dice: &mut Dice) -> (Board, Hands) {
    let (board, mut hands) = any_round(dice);
    if dice.random_ratio(1, 12) {
        let (strictness, size) = (dice.random_range(0.5..6.0_f32), usize::from(board.size));
        let strength = |card: Action| match board.suit_of(card) {
            NO_SUIT => 1.0,
            TRUMP => 0.8 + f32::from(card % 9) / 40.0,
            _ => f32::from(card % 9) / 9.0,
        };
        let mut deck: Vec<_> = each(DECK)
            .map(|card| (strictness * strength(card) + dice.random::<f32>(), card))
            .collect();
        deck.sort_by(|a, b| b.0.total_cmp(&a.0));
        deck[size..].shuffle(dice);
        hands = [0, 1, 2].map(|n| deck[n * size..][..size].iter().map(|(_, card)| 1 << card).sum());
        hands.rotate_left(dice.random_range(0..3));
    }
    (board, hands)
}
