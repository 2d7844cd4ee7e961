//! A person's Elo rating within one league. A match moves it in proportion to its tricks.

use std::cmp::Ordering;

use super::league::{FULL_MATCH, LEAST_TRICKS, Rank};
use crate::table::PersonId;

/// The most that one rival can give or take in a full match.
const STAKE: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub tricks: u32,
    pub matches: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { value: 1500.0, tricks: 0, matches: 0 }
    }
}

impl Rating {
    /// After a match against rivals who had these ratings before it. `Greater` is a win.
    pub fn after(self, tricks: u32, meetings: impl IntoIterator<Item = (Self, Ordering)>) -> Self {
        let surprise = |(rival, outcome): (Self, Ordering)| {
            let expected = 1.0 / (1.0 + 10f64.powf((rival.value - self.value) / 400.0));
            f64::from(outcome as i8 + 1) / 2.0 - expected
        };
        let surprise: f64 = meetings.into_iter().map(surprise).sum();
        Self {
            value: self.value + STAKE * surprise * f64::from(tricks) / f64::from(FULL_MATCH),
            tricks: self.tricks + tricks,
            matches: self.matches + 1,
        }
    }

    pub fn points(self) -> i64 {
        self.value.round() as i64
    }

    pub fn is_provisional(self) -> bool {
        self.tricks < LEAST_TRICKS
    }

    /// Its line, as yet with no place.
    pub fn rank(self, person: PersonId) -> Rank {
        let is_qualified = !self.is_provisional();
        Rank { person, place: 0, value: self.points(), matches: self.matches, is_qualified }
    }
}
