//! How one try at the deal of the day compares with others.

use serde::{Deserialize, Serialize};

use crate::{game::Sheet, table::DAILY_SEAT};

/// One round of one try. It is stored as JSON, so its spellings never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyRound {
    pub bid: u8,
    pub taken: u8,
    pub points: u16,
}

impl DailyRound {
    pub fn all_of(sheet: &Sheet) -> Vec<Self> {
        let rounds = sheet.rounds.iter().map(|score| Self {
            bid: score.bids[DAILY_SEAT],
            taken: score.taken[DAILY_SEAT],
            points: score.points[DAILY_SEAT],
        });
        rounds.collect()
    }

    pub fn total(rounds: &[Self]) -> u16 {
        rounds.iter().map(|round| round.points).sum()
    }

    pub fn is_exact(self) -> bool {
        self.bid == self.taken
    }
}

/// Where a total stands among all who have finished the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyRank {
    /// With the player themselves.
    pub entrants: u32,
    pub below: u32,
    pub above: u32,
}

impl DailyRank {
    pub fn place(self) -> u32 {
        self.above + 1
    }

    /// The share of the others who have scored less, rounded down. `None` if there are none.
    pub fn percentile(self) -> Option<u32> {
        (100 * self.below).checked_div(self.entrants.saturating_sub(1))
    }
}

/// How many of those who have finished the day made one bid in one round, and their points in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BidCount {
    pub bid: u8,
    pub entrants: u32,
    pub points: u32,
}

/// What everybody has done in one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub mean_points: u16,
    /// Each bid and its share in percent, the commonest first.
    pub bids: Vec<(u8, u32)>,
}

impl Field {
    pub fn of(mut counts: Vec<BidCount>) -> Self {
        counts.sort_by_key(|count| (std::cmp::Reverse(count.entrants), count.bid));
        let entrants = counts.iter().map(|count| count.entrants).sum();
        let points: u32 = counts.iter().map(|count| count.points).sum();
        let share = |count: &BidCount| (count.bid, super::percent(count.entrants, entrants));
        Self {
            mean_points: (f64::from(points) / f64::from(entrants)).round() as u16,
            bids: counts.iter().map(share).collect(),
        }
    }
}
