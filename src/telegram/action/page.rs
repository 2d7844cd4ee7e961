//! The pages that replace each other in one message: history, stats and leaderboards.

use std::fmt;

use crate::{
    service::{Bookmark, Cursor, history::Board},
    stats::{Month, Opposition},
    table::{PersonId, TableId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    History(Cursor),
    Sheet(TableId),
    /// A round of a match that is over, with every hand.
    Round(TableId, u8),
    Stats(PersonId, Opposition),
    Top(Board),
}

impl Bookmark {
    pub fn parse(time: &str, table: &str) -> Option<Self> {
        Some(Self { ended_at: time.parse().ok()?, table: TableId(table.parse().ok()?) })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.ended_at, self.table.0)
    }
}

impl Page {
    pub(super) fn parse(data: &str) -> Option<Self> {
        let table = |text: &str| text.parse().ok().map(TableId);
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
            ["top", "all"] => Self::Top(Board::AllTime),
            ["top", "rating"] => Self::Top(Board::Rating),
            ["top", month] => Self::Top(Board::Month(Month::from_code(month.parse().ok()?)?)),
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
            Self::Top(Board::AllTime) => f.write_str("top:all"),
            Self::Top(Board::Rating) => f.write_str("top:rating"),
            Self::Top(Board::Month(month)) => write!(f, "top:{}", month.code()),
        }
    }
}
