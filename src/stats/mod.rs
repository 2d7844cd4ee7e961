//! What an ended match adds to each person's stats, to its leagues, and to the deal of the day.
//!
//! It is pure, and knows nothing of SQL. `docs/figures.md` states these rules for players.

mod credit;
mod daily;
mod league;
mod month;
mod news;
mod rating;
mod records;
mod series;
mod sums;
#[cfg(test)]
mod tests;
mod verdict;

pub use credit::{EndedMatch, Forfeit};
pub use daily::{BidCount, DailyRank, DailyRound, Field};
pub use league::{
    Board, LEAST_TRICKS, LeagueResult, Rank, Standing, champions, ranked, score_against,
};
pub use month::Month;
pub use news::{Change, News};
pub use rating::Rating;
pub use records::{Feat, Record};
pub use series::{Series, SeriesResult};
pub use sums::{Bids, PlayerStats, Scores};
pub use verdict::{Opposition, Outcome, Verdict, winners};

/// Rounded to the nearest, and 0 of nothing.
pub fn percent(part: u32, whole: u32) -> u32 {
    (100.0 * f64::from(part) / f64::from(whole.max(1))).round() as u32
}
