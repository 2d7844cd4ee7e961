//! What an ended match adds to each person's figures, to the group's table and to its ratings.
//!
//! It is pure, and knows nothing of SQL. `docs/figures.md` states these rules for players.

mod credit;
mod month;
mod rating;
mod sums;
#[cfg(test)]
mod tests;
mod verdict;

pub use credit::{Ended, Forfeit};
pub use month::Month;
pub use rating::Rating;
pub use sums::{Bids, Figures, Scores};
pub use verdict::{Outcome, PLACE_POINTS, Verdict, winners};
