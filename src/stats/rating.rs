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
    /// After a match. Each meeting is a rival's rating before it, the outcome (`Greater` is a win), and the
    /// tricks that it weighs.
    pub fn after(self, meetings: impl IntoIterator<Item = (Self, Ordering, u32)>) -> Self {
        let (mut value, mut longest) = (self.value, 0);
        for (rival, outcome, tricks) in meetings {
            let expected = 1.0 / (1.0 + 10f64.powf((rival.value - self.value) / 400.0));
            let surprise = f64::from(outcome as i8 + 1) / 2.0 - expected;
            value += STAKE * surprise * f64::from(tricks) / f64::from(FULL_MATCH);
            longest = longest.max(tricks);
        }
        Self { value, tricks: self.tricks + longest, matches: self.matches + 1 }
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
