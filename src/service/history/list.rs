//! A chat's ended matches, a page at a time.

use jiff::Timestamp;

use super::History;
use crate::{
    ai::Level,
    game::Rules,
    service::{Bookmark, Cursor, Identity, Venue},
    store::{ListedSeat, Result, SeatResult},
    table::{Chat, Day, PersonId},
};

/// The matches on a page of `/history`.
pub const PAGE: u16 = 10;
/// The matches in a spreadsheet. A button leads to the next one.
pub const SPREADSHEET: u16 = 1_000;

pub struct Listed {
    pub bookmark: Bookmark,
    pub ended_at: Option<Timestamp>,
    pub venue: Venue,
    pub rules: Rules,
    pub played: u8,
    pub level: Option<Level>,
    pub is_hinted: bool,
    /// Those who held the seats at the end.
    pub players: [Identity; 3],
    pub results: [SeatResult; 3],
}

pub struct Listing {
    /// Newest first.
    pub matches: Vec<Listed>,
    /// Its newest match, if there are newer ones.
    pub newer: Option<Bookmark>,
    /// Its oldest match, if there are older ones.
    pub older: Option<Bookmark>,
}

fn listed((bookmark, seats): (Bookmark, [ListedSeat; 3])) -> Option<Listed> {
    let player = |seat: &ListedSeat| {
        let person = PersonId(seat.person_id.unwrap_or_default());
        seat.computer.map_or_else(|| Identity::named(person, seat.name.clone()), Identity::Computer)
    };
    let (players, results) =
        (seats.each_ref().map(player), seats.each_ref().map(|seat| seat.result));
    let [ListedSeat { title, is_solo, daily, rules, level, hinted, played, .. }, ..] = seats;
    Some(Listed {
        bookmark,
        ended_at: Timestamp::from_millisecond(bookmark.ended_at).ok(),
        venue: match (title, daily.and_then(Day::from_code)) {
            (Some(title), _) => Venue::Group(title),
            (None, Some(day)) => Venue::Daily(day),
            (None, None) if is_solo => Venue::Solo,
            (None, None) => Venue::Invitation,
        },
        rules: serde_json::from_str(&rules).ok()?,
        played,
        level: level.and_then(|word| word.parse().ok()),
        is_hinted: hinted,
        players,
        results,
    })
}

impl History {
    pub async fn listing(&self, chat: Chat, cursor: Cursor, most: u16) -> Result<Listing> {
        let mut bookmarks = self.store.bookmarks(chat, cursor, most).await?;
        // Paging towards newer matches ends on a full first page, not a short one.
        if bookmarks.len() < most.into() && matches!(cursor, Cursor::After(_)) {
            bookmarks = self.store.bookmarks(chat, Cursor::Newest, most).await?;
        }
        bookmarks.sort_by(|a, b| b.cmp(a));
        let newer = self.unless_last(chat, bookmarks.first(), Cursor::After).await?;
        let older = self.unless_last(chat, bookmarks.last(), Cursor::Before).await?;
        let matches = self.store.listed(&bookmarks).await?.into_iter().filter_map(listed).collect();
        Ok(Listing { matches, newer, older })
    }

    async fn unless_last(
        &self,
        chat: Chat,
        bookmark: Option<&Bookmark>,
        beyond: fn(Bookmark) -> Cursor,
    ) -> Result<Option<Bookmark>> {
        let Some(&bookmark) = bookmark else { return Ok(None) };
        Ok(self.store.bookmarks(chat, beyond(bookmark), 1).await?.first().map(|_| bookmark))
    }
}
