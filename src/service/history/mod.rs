//! Matches by their results, and the stats drawn from them.
//! A group sees only its own matches, and a person only theirs.

mod list;
mod stats;
mod top;

use jiff::{Timestamp, civil::Date};

pub use list::{Listed, Listing, PAGE, SPREADSHEET};
pub use stats::{Rival, Stats};
pub use top::{Board, Leader, OwnPlaces, Top};

use super::{Cursor, Error, Identity, People, Service};
use crate::{
    ai::Level,
    game::{Commitment, Match, Salt, Sheet},
    store::{MatchRow, Result, Store},
    table::{Chat, Phase, Rejection, Seats, TableId, TableView},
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
    /// The identities of [`Seats::participants`], in the same order.
    pub players: Vec<Identity>,
    pub seats: Seats,
    pub sheet: Sheet,
    /// The level of its computer seats, if it had any.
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
        Ok(self
            .store
            .bookmarks(chat, Cursor::Newest, 1)
            .await?
            .pop()
            .map(|bookmark| bookmark.table))
    }

    /// The chat's last match that was played to the end, or failing that the last that was stopped.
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
            Chat::Private(person) => row.seats.known_seat(person).is_some(),
        };
        let Some(row) = self.store.match_row(table).await?.filter(visible) else { return Ok(None) };
        Ok(Some(Summary {
            table,
            title: self.people.title(row.group).await?,
            players: self.people.identities(&row.seats.participants()).await?,
            level: row.seats.shown_level(row.level),
            is_hinted: row.is_hinted,
            seats: row.seats,
            sheet: row.sheet,
            ended_at: row.ended_at,
        }))
    }

    /// The commitment to a match's deals. It is not in [`Summary`], since it takes reading and hashing
    /// every deal.
    pub async fn commitment(&self, summary: &Summary) -> Result<Option<Commitment>> {
        self.store.commitment(summary.table).await
    }

    pub async fn day_ended(&self, table: &TableView) -> Result<Option<Date>> {
        self.store.day_ended(table.id).await
    }
}

/// A match that is over, with every deal.
pub struct Replay {
    pub table: TableView,
    pub game: Match,
    pub salt: Option<Salt>,
}

impl Service {
    /// The whole of a match that is over. Having its summary is the proof that the caller may see it.
    pub async fn replay(&self, summary: &Summary) -> super::Result<Replay> {
        let table = self.table(summary.table).await?;
        match &table.phase {
            Phase::Over(state) => Ok(Replay {
                table: table.public_view(),
                game: state.game.clone(),
                salt: state.salt,
            }),
            Phase::Playing(_) => Err(Rejection::NotOverYet.into()),
            Phase::Lobby(_) | Phase::Closed { .. } => Err(Error::Damaged),
        }
    }
}
