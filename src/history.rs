//! Matches by their results. A group sees only its own matches, and a person only theirs.

use jiff::Timestamp;

use crate::{
    ai::Level,
    game::Sheet,
    id::{Chat, TableId},
    people::{Identity, People},
    store::{MatchRow, Result, Store},
    table::{self, Player, Tenure},
};

/// How many matches `/history` lists.
pub const LISTED: u8 = 10;

#[derive(Clone)]
pub struct History {
    store: Store,
    people: People,
}

pub struct Summary {
    pub table: TableId,
    /// The group's title, or `None` for a solo game.
    pub title: Option<String>,
    /// The [`table::cast`] of `tenures`: the three latest holders come first.
    pub players: Vec<Identity>,
    pub tenures: Vec<Tenure>,
    pub sheet: Sheet,
    /// Of its computer seats, if it had any.
    pub level: Option<Level>,
    pub is_hinted: bool,
    /// `None` while the match is in play.
    pub ended_at: Option<Timestamp>,
}

impl History {
    pub fn new(store: Store, people: People) -> Self {
        Self { store, people }
    }

    /// The chat's latest matches, newest first. Stopped ones are among them.
    pub async fn latest(&self, chat: Chat, most: u8) -> Result<Vec<Summary>> {
        let mut summaries = Vec::new();
        for table in self.store.ended_matches(chat, true, most).await? {
            match self.summary(chat, table).await {
                Err(error) if error.is_damage() => log::error!("history skips a match: {error}"),
                summary => summaries.extend(summary?),
            }
        }
        Ok(summaries)
    }

    /// The chat's last match that was played to the end.
    pub async fn last_finished(&self, chat: Chat) -> Result<Option<TableId>> {
        Ok(self.store.ended_matches(chat, false, 1).await?.pop())
    }

    /// A match, ended or in play, or `None` if there is no such match for this chat to see.
    pub async fn summary(&self, chat: Chat, table: TableId) -> Result<Option<Summary>> {
        let visible = |row: &MatchRow| match chat {
            Chat::Group(group) => row.group == Some(group),
            Chat::Private(person) => {
                row.tenures.iter().any(|one| one.player == Player::Person(person))
            }
        };
        let Some(row) = self.store.match_row(table).await?.filter(visible) else { return Ok(None) };
        Ok(Some(Summary {
            table,
            title: self.people.title(row.group).await?,
            players: self.people.identities(&table::cast(&row.tenures)).await?,
            level: row.level.and_then(|level| table::shown_level(&row.tenures, level)),
            is_hinted: row.is_hinted,
            tenures: row.tenures,
            sheet: row.sheet,
            ended_at: row.ended_at,
        }))
    }
}
