//! Computer players. They decide from one [`SeatView`], so they cannot see another seat's cards.
//!
//! This module is pure and knows nothing but [`crate::game`]: the same view and the same random
//! numbers give the same move. `docs/computer-players.md` has the method and the figures.
//!
//! ```
//! use alenkin::{
//!     ai::{Level, choose_move},
//!     game::{Deal, Match, Move, Rules, Seat},
//! };
//!
//! let deal = Deal::new(["AD".parse()?, "7S".parse()?, "8H".parse()?])?;
//! let rules = Rules::default().with_top(1).unwrap();
//! let game = Match::new(rules, Seat::ALL[2], vec![deal, deal])?;
//! let view = game.seat_view(Seat::ALL[0]);
//! assert_eq!(choose_move(&view, Level::Expert, &mut rand::rng()), Some(Move::Bid(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod arena;
pub(crate) mod board;
mod expert;
pub(crate) mod features;
mod guesses;
pub(crate) mod hint;
mod lesser;
mod level;
pub(crate) mod net;
pub(crate) mod review;
mod rivals;
mod sight;
pub(crate) mod style;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;
pub(crate) mod thumb;
pub(crate) mod training;
mod trial;
pub(crate) mod unseen;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(crate) use expert::Effort;
pub use level::Level;

use crate::game::{Move, SeatView};
use features::Features;
use sight::Sight;
use style::NETS;

/// Fast, and the same on every platform.
pub(crate) type Dice = Xoshiro256PlusPlus;

/// A legal move at this level, or `None` unless the seat is on turn.
///
/// An expert's move keeps the thread busy for some milliseconds.
pub fn choose_move(view: &SeatView, level: Level, rng: &mut impl Rng) -> Option<Move> {
    choose_within(view, level, Effort::FULL, &mut Dice::from_rng(rng))
}

pub(crate) fn choose_within(
    view: &SeatView,
    level: Level,
    effort: Effort,
    dice: &mut Dice,
) -> Option<Move> {
    let sight = Sight::of(view)?;
    let features = Features::new(&sight.board, sight.hand);
    let choice = match level {
        _ if features.choices().count_ones() == 1 => board::pick(features.choices(), 0),
        Level::Easy => lesser::easy(&NETS, view, &sight, dice),
        Level::Normal => lesser::normal(&NETS, view, &sight, dice),
        Level::Expert => expert::choose(&NETS, &sight, effort, dice),
    };
    // Always the lowest of equal cards would tell the table what the hand lacks.
    Some(sight.board.move_of(board::pick(features.equals(choice), dice.next_u32())))
}

/// The baseline's move after so many iterations, or `None` unless the seat is on turn.
pub(crate) fn textbook_move(view: &SeatView, iterations: u32, dice: &mut Dice) -> Option<Move> {
    let Sight { board, hand, .. } = Sight::of(view)?;
    Some(board.move_of(textbook::choose(&board, hand, iterations, dice)))
}

/// Whether the seat is on turn, and the unseen cards can be dealt to fit the voids that were shown.
pub(crate) fn has_a_deal(view: &SeatView) -> bool {
    Sight::of(view).is_some_and(|sight| unseen::Unseen::new(&sight.board, sight.hand).is_some())
}
