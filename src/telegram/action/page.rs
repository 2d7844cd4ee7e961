//! The pages that replace each other in one message: history, stats, leagues and the deal of the day.

use std::fmt;

use crate::{
    service::{Bookmark, Cursor},
    stats::{Board, Opposition},
    table::{Day, PersonId, TableId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    History(Cursor),
    Sheet(TableId),
    /// A round of a match that is over, with every hand.
    Round(TableId, u8),
    Stats(PersonId, Opposition),
    Top(Board),
    /// A player's stats in the chat's league.
    Player(PersonId),
    Honours,
    /// A person's places in their leagues.
    Places,
    /// A person's result of that day, or a group's standings.
    Daily(Day),
    DailyRounds(Day),
}

impl Page {
    pub(super) fn parse(data: &str) -> Option<Self> {
        let table = |text: &str| text.parse().ok().map(TableId);
        let day = |text: &str| Day::from_code(text.parse().ok()?);
        Some(match data.split(':').collect::<Vec<_>>()[..] {
            ["newest"] => Self::History(Cursor::Newest),
            ["oldest"] => Self::History(Cursor::Oldest),
            ["before", time, id] => Self::History(Cursor::Before(Bookmark::parse(time, id)?)),
            ["after", time, id] => Self::History(Cursor::After(Bookmark::parse(time, id)?)),
            ["sheet", id] => Self::Sheet(table(id)?),
            ["round", id, round] => Self::Round(table(id)?, round.parse().ok()?),
            ["stats", person, opposition] => {
                Self::Stats(PersonId(person.parse().ok()?), Opposition::parse(opposition)?)
            }
            ["top", ..] => Self::Top(Board::parse(data.strip_prefix("top:")?)?),
            ["player", person] => Self::Player(PersonId(person.parse().ok()?)),
            ["honours"] => Self::Honours,
            ["places"] => Self::Places,
            ["daily", code] => Self::Daily(day(code)?),
            ["daily", code, "rounds"] => Self::DailyRounds(day(code)?),
            _ => return None,
        })
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::History(Cursor::Newest) => f.write_str("newest"),
            Self::History(Cursor::Oldest) => f.write_str("oldest"),
            Self::History(Cursor::Before(bookmark)) => write!(f, "before:{bookmark}"),
            Self::History(Cursor::After(bookmark)) => write!(f, "after:{bookmark}"),
            Self::Sheet(table) => write!(f, "sheet:{}", table.0),
            Self::Round(table, round) => write!(f, "round:{}:{round}", table.0),
            Self::Stats(person, opposition) => {
                write!(f, "stats:{}:{opposition}", person.0)
            }
            Self::Top(board) => write!(f, "top:{board}"),
            Self::Player(person) => write!(f, "player:{}", person.0),
            Self::Honours => f.write_str("honours"),
            Self::Places => f.write_str("places"),
            Self::Daily(day) => write!(f, "daily:{}", day.code()),
            Self::DailyRounds(day) => write!(f, "daily:{}:rounds", day.code()),
        }
    }
}
