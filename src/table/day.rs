//! A calendar day in the bot's time zone.

use jiff::{Timestamp, civil::Date, tz::TimeZone};

/// Written as one number: 20260306 is 6 March 2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub Date);

impl Day {
    pub fn of(time: Timestamp, zone: &TimeZone) -> Self {
        Self(zone.to_datetime(time).date())
    }

    pub fn from_code(code: u32) -> Option<Self> {
        let year = i16::try_from(code / 10_000).ok().filter(|&year| year >= 1_000)?;
        Date::new(year, (code / 100 % 100) as i8, (code % 100) as i8).ok().map(Self)
    }

    pub fn code(self) -> u32 {
        let Self(date) = self;
        10_000 * date.year() as u32 + 100 * date.month() as u32 + date.day() as u32
    }

    pub fn previous(self) -> Self {
        Self(self.0.yesterday().unwrap_or(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_turns_at_midnight_in_the_bots_own_zone() {
        let time = "2026-12-31T21:30:00Z".parse().unwrap();
        let moscow = Day::of(time, &TimeZone::get("Europe/Moscow").unwrap());
        assert_eq!((moscow.code(), Day::of(time, &TimeZone::UTC)), (20270101, moscow.previous()));
        assert_eq!([20270101, 20270229, 202701].map(Day::from_code), [Some(moscow), None, None]);
    }
}
