//! The rounds that training deals.

use rand::{RngExt, SeedableRng};

use crate::{
    ai::{
        Dice,
        board::Board,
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
