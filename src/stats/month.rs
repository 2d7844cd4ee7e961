//! A calendar month, for which a group keeps a leaderboard.

use jiff::{Timestamp, tz::TimeZone};

/// Written as one number: 202603 is March 2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Month(u32);

impl Month {
    pub fn of(time: Timestamp, zone: &TimeZone) -> Self {
        let date = time.to_zoned_datetime(zone.clone()).date();
        Self(100 * u32::from(date.year().unsigned_abs()) + u32::from(date.month().unsigned_abs()))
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
    fn a_month_turns_at_midnight_in_the_bots_own_zone() {
        let time = "2026-12-31T21:30:00Z".parse().unwrap();
        let moscow = Month::of(time, &TimeZone::get("Europe/Moscow").unwrap());
        assert_eq!((moscow.code(), Month::of(time, &TimeZone::UTC)), (202701, moscow.previous()));
    }
}
