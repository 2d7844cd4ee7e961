//! Matches by their results, and the figures drawn from them.
//! A group sees only its own matches, and a person only theirs.

mod list;
mod stats;
mod top;

use jiff::Timestamp;

pub use list::{Listed, Listing, PAGE, SPREADSHEET};
pub use stats::{Rival, Stats};
pub use top::{Leader, OwnPlaces, Top};

use crate::{
    ai::Level,
    game::{Commitment, Sheet},
    service::{Identity, People},
    store::{MatchRow, Result, Store},
    table::{self, Chat, Player, TableId, Tenure},
    telegram::action::Stretch,
};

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

    /// The chat's last match that has ended, even if it was stopped.
    pub async fn latest(&self, chat: Chat) -> Result<Option<TableId>> {
        Ok(self.store.bookmarks(chat, Stretch::Newest, 1).await?.pop().map(|mark| mark.table))
    }

    /// The last that was played to the end, or failing that the last that was stopped.
    pub async fn latest_to_export(&self, chat: Chat) -> Result<Option<TableId>> {
        match self.store.last_finished(chat).await? {
            None => self.latest(chat).await,
            finished => Ok(finished),
        }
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

    /// It is no part of a summary, since it takes reading and hashing every deal.
    pub async fn commitment(&self, summary: &Summary) -> Result<Option<Commitment>> {
        self.store.commitment(summary.table).await
    }
}
