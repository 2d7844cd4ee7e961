//! Reading players' stats. Each query takes a few rows from an index.

use sqlx::{FromRow, query_as};

use super::{Result, Store, notation};
use crate::{
    stats::{Opposition, PlayerStats},
    table::{Chat, PersonId},
};

pub(super) const ALL_CHATS: i64 = 0;

#[derive(FromRow)]
pub struct MeetingsRow {
    pub met: u32,
    pub won: u32,
    pub lost: u32,
}

/// A row about a person, who has no name if they are erased.
#[derive(FromRow)]
pub struct Named<T> {
    pub id: i64,
    pub name: Option<String>,
    #[sqlx(flatten)]
    pub row: T,
}

fn chat_column(league: Option<Chat>) -> i64 {
    league.map_or(ALL_CHATS, notation::league)
}

impl Store {
    /// A person's stats against each opposition: in one league, or with `None` everywhere.
    pub async fn player_stats(
        &self,
        person: PersonId,
        league: Option<Chat>,
    ) -> Result<Vec<(Opposition, PlayerStats)>> {
        let rows =
            query_as("SELECT opposition, figures FROM figures WHERE person_id = ? AND chat_id = ?");
        let rows = rows.bind(person.0).bind(chat_column(league));
        let rows: Vec<(String, String)> =
            self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let read = |(word, json): (String, String)| {
            Some((Opposition::parse(&word)?, notation::read_fields(Some(&json))))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// The rivals whom this person has met most often.
    pub async fn meetings(
        &self,
        person: PersonId,
        league: Option<Chat>,
        most: u8,
    ) -> Result<Vec<Named<MeetingsRow>>> {
        let rows = query_as(
            "SELECT id, name, met, won, lost FROM meetings CROSS JOIN people ON id = rival_id
             WHERE person_id = ? AND chat_id = ? ORDER BY met DESC, rival_id LIMIT ?",
        );
        let rows = rows.bind(person.0).bind(chat_column(league)).bind(most);
        self.read(async |db| Ok(rows.fetch_all(db).await?)).await
    }
}
