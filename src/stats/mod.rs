//! What an ended match adds to each person's stats, and to the group's leaderboards and ratings.
//!
//! It is pure, and knows nothing of SQL. `docs/figures.md` states these rules for players.

mod credit;
mod month;
mod rating;
mod series;
mod sums;
#[cfg(test)]
mod tests;
mod verdict;

pub use credit::{EndedMatch, Forfeit};
pub use month::Month;
pub use rating::Rating;
pub use series::{Series, SeriesResult};
pub use sums::{Bids, PlayerStats, Scores};
pub use verdict::{Opposition, Outcome, PLACE_POINTS, Verdict, winners};
