//! Reading the running sums. Each query takes a few rows from an index.

use skillratings::glicko2::Glicko2Rating;
use sqlx::{FromRow, SqliteConnection, query_as, query_scalar};

use super::{Result, Store, notation};
use crate::{
    stats::{Month, Opposition, PlayerStats, Rating},
    table::{GroupId, PersonId},
};

pub(super) const ALL_CHATS: i64 = 0;
pub(super) const ALL_TIME: u32 = 0;

#[derive(FromRow)]
pub struct MeetingsRow {
    pub met: u32,
    pub won: u32,
    pub lost: u32,
}

#[derive(Clone, Copy, FromRow)]
pub struct Standing {
    pub points: u32,
    pub matches: u32,
}

#[derive(FromRow)]
struct RatingRow {
    rating: f64,
    deviation: f64,
    volatility: f64,
    matches: u32,
}

/// A row about a person, who has no name if they are erased.
#[derive(FromRow)]
pub struct Named<T> {
    pub id: i64,
    pub name: Option<String>,
    #[sqlx(flatten)]
    pub row: T,
}

impl From<RatingRow> for Rating {
    fn from(RatingRow { rating, deviation, volatility, matches }: RatingRow) -> Self {
        Self { skill: Glicko2Rating { rating, deviation, volatility }, matches }
    }
}

fn chat_column(group: Option<GroupId>) -> i64 {
    group.map_or(ALL_CHATS, |group| group.0)
}

fn month_column(month: Option<Month>) -> u32 {
    month.map_or(ALL_TIME, Month::code)
}

impl Store {
    /// A person's stats against each opposition: in one group, or with `None` everywhere.
    pub async fn player_stats(
        &self,
        person: PersonId,
        group: Option<GroupId>,
    ) -> Result<Vec<(Opposition, PlayerStats)>> {
        let rows =
            query_as("SELECT opposition, figures FROM figures WHERE person_id = ? AND chat_id = ?");
        let rows = rows.bind(person.0).bind(chat_column(group));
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
        group: Option<GroupId>,
        most: u8,
    ) -> Result<Vec<Named<MeetingsRow>>> {
        let rows = query_as(
            "SELECT id, name, met, won, lost FROM meetings CROSS JOIN people ON id = rival_id
             WHERE person_id = ? AND chat_id = ? ORDER BY met DESC, rival_id LIMIT ?",
        );
        let rows = rows.bind(person.0).bind(chat_column(group)).bind(most);
        self.read(async |db| Ok(rows.fetch_all(db).await?)).await
    }

    /// The top of a month's leaderboard, or with `None` of the all-time one.
    pub async fn standings(
        &self,
        group: GroupId,
        month: Option<Month>,
        most: u8,
    ) -> Result<Vec<Named<Standing>>> {
        let rows = query_as(
            "SELECT id, name, points, matches FROM standings CROSS JOIN people ON id = person_id
             WHERE chat_id = ? AND month = ? ORDER BY points DESC, matches, person_id LIMIT ?",
        );
        let rows = rows.bind(group.0).bind(month_column(month)).bind(most);
        self.read(async |db| Ok(rows.fetch_all(db).await?)).await
    }

    pub async fn ratings(&self, group: GroupId, most: u8) -> Result<Vec<Named<Rating>>> {
        let rows = query_as(
            "SELECT id, name, rating, deviation, volatility, matches
             FROM ratings CROSS JOIN people ON id = person_id
             WHERE chat_id = ? ORDER BY rating DESC, person_id LIMIT ?",
        );
        let rows = rows.bind(group.0).bind(most);
        let rows: Vec<Named<RatingRow>> =
            self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        Ok(rows
            .into_iter()
            .map(|Named { id, name, row }| Named { id, name, row: row.into() })
            .collect())
    }

    /// The groups in which this person has played the most.
    pub async fn groups_of(&self, person: PersonId, most: u8) -> Result<Vec<GroupId>> {
        let ids = query_scalar(
            "SELECT chat_id FROM ratings WHERE person_id = ? ORDER BY matches DESC, chat_id LIMIT ?",
        );
        Ok(self.column(ids.bind(person.0).bind(most)).await?.into_iter().map(GroupId).collect())
    }

    /// A person's place on one of a group's leaderboards, from 1, and their points.
    pub async fn place_of(
        &self,
        person: PersonId,
        group: GroupId,
        month: Option<Month>,
    ) -> Result<Option<(u32, u32)>> {
        let row = query_as(
            "SELECT 1 + (SELECT count(*) FROM standings WHERE chat_id = ?1 AND month = ?2 AND points > own.points),
                    points
             FROM standings AS own WHERE chat_id = ?1 AND month = ?2 AND person_id = ?3",
        );
        let row = row.bind(group.0).bind(month_column(month)).bind(person.0);
        self.read(async |db| Ok(row.fetch_optional(db).await?)).await
    }

    pub async fn rating(&self, group: GroupId, person: PersonId) -> Result<Option<Rating>> {
        self.read(async |db| rating(db, group, person).await).await
    }
}

pub(super) async fn rating(
    db: &mut SqliteConnection,
    group: GroupId,
    person: PersonId,
) -> Result<Option<Rating>> {
    let row = query_as("SELECT * FROM ratings WHERE chat_id = ? AND person_id = ?");
    let row: Option<RatingRow> = row.bind(group.0).bind(person.0).fetch_optional(db).await?;
    Ok(row.map(Into::into))
}
