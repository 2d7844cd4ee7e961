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
pub(crate) mod hint;
mod level;
pub(crate) mod players;
pub(crate) mod review;
pub(crate) mod search;
#[cfg(test)]
mod tests;
pub(crate) mod training;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

pub use level::Level;
pub(crate) use players::expert::Effort;

use crate::game::{Move, SeatView};
use players::{expert, simple};
use search::{Features, Observation, RivalStyles, Unseen, board::pick};

/// A fast generator that gives the same numbers on every platform.
pub(crate) type FastRng = Xoshiro256PlusPlus;

/// A legal move at this level, or `None` unless the seat is on turn.
///
/// An expert's move keeps the thread busy for up to some tens of milliseconds.
pub fn choose_move(view: &SeatView, level: Level, rng: &mut impl Rng) -> Option<Move> {
    choose_within(view, level, Effort::FULL, &mut FastRng::from_rng(rng))
}

pub(crate) fn choose_within(
    view: &SeatView,
    level: Level,
    effort: Effort,
    rng: &mut FastRng,
) -> Option<Move> {
    let seen = Observation::of(view)?;
    let board = seen.board;
    let features = Features::new(&board, seen.hand);
    let choice = match level {
        _ if features.choices().count_ones() == 1 => pick(features.choices(), 0),
        Level::Easy => simple::easy(view, &seen.for_the_round(), rng),
        Level::Normal => simple::normal(view, &seen.for_the_round()),
        Level::Expert => expert::choose(&seen, &RivalStyles::infer(&seen), effort, rng),
    };
    // Pick among equivalent cards at random: always playing the lowest would show what the hand lacks.
    Some(board.move_of(pick(features.equals(choice), rng.next_u32())))
}

/// Whether the seat is on turn, and the unseen cards can be dealt to fit the voids that were shown.
pub(crate) fn has_a_deal(view: &SeatView) -> bool {
    Observation::of(view).is_some_and(|seen| Unseen::new(&seen.board, seen.hand).is_some())
}
