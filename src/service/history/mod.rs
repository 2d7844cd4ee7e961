//! Matches by their results, and the stats drawn from them.
//! A group sees only its own matches, and a person only theirs.

mod daily;
mod league;
mod list;
mod stats;

use jiff::{Timestamp, civil::Date};

pub use daily::{DailyLeader, DailyResult};
pub use league::{Honours, NamedNews, OwnPlaces, Top};
pub use list::{Listed, Listing, PAGE, SPREADSHEET};
pub use stats::{Rival, Stats};

use super::{Cursor, Error, Identity, People, Service, Venue};
use crate::{
    ai::Level,
    game::{Commitment, Match, Salt, Sheet},
    stats::Series,
    store::{MatchRow, Result, Store},
    table::{Chat, Day, Phase, Rejection, Seats, TableId, TableView},
};

#[derive(Clone)]
pub struct History {
    store: Store,
    people: People,
}

pub struct Summary {
    pub table: TableId,
    pub venue: Venue,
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

impl Summary {
    pub fn daily(&self) -> Option<Day> {
        if let Venue::Daily(day) = self.venue { Some(day) } else { None }
    }

    /// Whether [`Service::replay`] will show its cards.
    pub fn has_replay(&self) -> bool {
        self.ended_at.is_some() && (self.daily().is_none() || self.sheet.is_complete())
    }
}

/// A series' running score, with the identity of each of its players in the same order.
pub struct NamedSeries {
    pub series: Series,
    pub players: Vec<Identity>,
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
            Chat::Group(group) => row.home.group() == Some(group),
            Chat::Private(person) => row.seats.known_seat(person).is_some(),
        };
        let Some(row) = self.store.match_row(table).await?.filter(visible) else { return Ok(None) };
        Ok(Some(Summary {
            table,
            venue: self.people.venue(row.home, row.daily).await?,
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

    /// The score of the series, if this table is a rematch that was played out.
    pub async fn series(&self, table: &TableView) -> Result<Option<NamedSeries>> {
        let is_played_out = table.match_view().is_some_and(|state| state.public.turn().is_none());
        let Some(first) = table.series.filter(|_| is_played_out) else { return Ok(None) };
        let series = self.store.series(first, table.id).await?;
        let players = Vec::from_iter(series.scores.iter().map(|score| score.player));
        Ok(Some(NamedSeries { series, players: self.people.identities(&players).await? }))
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
            _ if table.is_given_up_daily() => Err(Rejection::DailyUnfinished.into()),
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
