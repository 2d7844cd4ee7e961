//! A chat's ended matches in their order, a page at a time.

use std::fmt;

use sqlx::{AssertSqlSafe, FromRow, query_as, query_scalar};

use super::{Result, Store, notation};
use crate::table::{Chat, TableId};

/// An ended match's position in a history. Older ones sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bookmark {
    /// In Unix milliseconds.
    pub ended_at: i64,
    pub table: TableId,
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

/// Where a page of a chat's history starts. It names a match rather than a page's number, so it is found
/// as fast anywhere, and new matches do not shift it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Newest,
    Before(Bookmark),
    After(Bookmark),
    Oldest,
}

/// One seat of an ended match, with all that a list says of that match.
#[derive(FromRow)]
pub struct ListedSeat {
    pub title: Option<String>,
    pub is_solo: bool,
    pub daily: Option<u32>,
    pub rules: String,
    /// `None` unless a computer had a seat from the start.
    pub level: Option<String>,
    pub hinted: bool,
    pub played: u8,
    /// Which computer held the seat, or `None` for a person. An erased person has no `name`.
    pub computer: Option<u8>,
    pub person_id: Option<i64>,
    pub name: Option<String>,
    #[sqlx(flatten)]
    pub result: SeatResult,
    match_id: i64,
}

#[derive(Clone, Copy, FromRow)]
pub struct SeatResult {
    pub total: u16,
    /// `None` if the match was stopped.
    pub place: Option<u8>,
    /// Whether it counts as a win, as a first place does not for someone who has walked out.
    pub won: bool,
    pub exact: u8,
}

impl Store {
    /// A group's matches, or those in which a person has held a seat, from the cursor onwards.
    pub async fn bookmarks(&self, chat: Chat, cursor: Cursor, most: u16) -> Result<Vec<Bookmark>> {
        let (list, owner) = match chat {
            Chat::Group(group) => ("match_results WHERE seat = 0 AND chat_id", group.0),
            Chat::Private(person) => ("appearances WHERE person_id", person.0),
        };
        let (beyond, order, (time, id)) = match cursor {
            Cursor::Newest => ("<", "DESC", (i64::MAX, 0)),
            Cursor::Before(bookmark) => ("<", "DESC", (bookmark.ended_at, bookmark.table.0)),
            Cursor::After(bookmark) => (">", "ASC", (bookmark.ended_at, bookmark.table.0)),
            Cursor::Oldest => (">", "ASC", (i64::MIN, 0)),
        };
        let rows = query_as(AssertSqlSafe(format!(
            "SELECT ended_at, match_id FROM {list} = ? AND (ended_at, match_id) {beyond} (?, ?)
             ORDER BY ended_at {order}, match_id {order} LIMIT ?"
        )));
        let rows = rows.bind(owner).bind(time).bind(id).bind(most);
        let rows: Vec<(i64, i64)> = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        Ok(rows
            .into_iter()
            .map(|(ended_at, id)| Bookmark { ended_at, table: TableId(id) })
            .collect())
    }

    /// The chat's last match that was played to the end.
    pub async fn last_finished(&self, chat: Chat) -> Result<Option<TableId>> {
        let ids = match chat {
            Chat::Group(group) => query_scalar(
                "SELECT match_id FROM match_results WHERE chat_id = ? AND place IS NOT NULL
                 ORDER BY ended_at DESC, match_id DESC LIMIT 1",
            )
            .bind(group.0),
            Chat::Private(person) => query_scalar(
                "SELECT match_id FROM appearances AS own CROSS JOIN match_results USING (match_id)
                 WHERE own.person_id = ? AND place IS NOT NULL
                 ORDER BY own.ended_at DESC, match_id DESC LIMIT 1",
            )
            .bind(person.0),
        };
        Ok(self.tables(ids).await?.pop())
    }

    /// The three seats of each of these matches, in the same order. A damaged one is left out.
    pub async fn listed(&self, bookmarks: &[Bookmark]) -> Result<Vec<(Bookmark, [ListedSeat; 3])>> {
        let rows = query_as(
            "SELECT result.match_id, title, tables.rules, hinted, name, total, place, exact,
                    tables.person_id IS NOT NULL AS is_solo, daily,
                    result.person_id, coalesce(won, place IS 1) AS won,
                    iif(EXISTS (SELECT 1 FROM seat_holders
                                WHERE match_id = result.match_id AND number < 3 AND computer IS NOT NULL),
                        level, NULL) AS level,
                    (SELECT coalesce(max(round), 0) FROM round_results
                     WHERE match_id = result.match_id) AS played,
                    (SELECT computer FROM seat_holders WHERE match_id = result.match_id AND seat = result.seat
                     ORDER BY number DESC LIMIT 1) AS computer
             FROM json_each(?) AS wanted
             CROSS JOIN tables ON tables.id = wanted.value
             CROSS JOIN matches ON matches.id = tables.id
             CROSS JOIN match_results AS result ON result.match_id = tables.id
             LEFT JOIN chats ON chats.id = tables.chat_id
             LEFT JOIN people ON people.id = result.person_id
             ORDER BY wanted.key, result.seat",
        );
        let rows = rows.bind(notation::json(&Vec::from_iter(
            bookmarks.iter().map(|bookmark| bookmark.table.0),
        )));
        let rows: Vec<ListedSeat> = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let mut rows = rows.into_iter().peekable();
        let seats = |&bookmark: &Bookmark| {
            let own = std::iter::from_fn(|| rows.next_if(|row| row.match_id == bookmark.table.0));
            Some((bookmark, Vec::from_iter(own).try_into().ok()?))
        };
        Ok(bookmarks.iter().filter_map(seats).collect())
    }
}
