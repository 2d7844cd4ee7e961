//! A calendar month, for which a league has a table and a champion.

use serde::{Deserialize, Serialize};

use crate::table::Day;

/// Written as one number: 202603 is March 2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Month(u32);

impl Month {
    pub fn of(day: Day) -> Self {
        Self(day.code() / 100)
    }

    pub fn from_code(code: u32) -> Option<Self> {
        ((1..=9999).contains(&(code / 100)) && (1..=12).contains(&(code % 100)))
            .then_some(Self(code))
    }

    pub fn code(self) -> u32 {
        self.0
    }

    pub fn year(self) -> u32 {
        self.0 / 100
    }

    /// From 1, for January.
    pub fn number(self) -> u32 {
        self.0 % 100
    }

    pub fn previous(self) -> Self {
        Self(if self.number() == 1 { self.0 - 100 + 11 } else { self.0 - 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn december_comes_before_january() {
        let month = |code| Month::of(Day::from_code(code).unwrap());
        assert_eq!(month(20270101).previous(), month(20261231));
    }
}
