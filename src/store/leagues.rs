//! Reading the leagues. A query costs by a league's people, and never by its matches.
//!
//! A league goes by its chat: a group, or for matches by invitation each player's private chat.

use sqlx::{SqliteConnection, query_as, query_scalar};

use super::{Result, Store, notation};
use crate::{
    stats::{self, Board, LEAST_TRICKS, Month, News, Rank, Rating, Record, Standing},
    table::{Chat, GroupId, PersonId, TableId},
};

/// The `period` of a board's standings. The ratings have none.
pub(super) fn period(board: Board) -> Option<u32> {
    match board {
        Board::Day(day) => Some(day.code()),
        Board::Month(month) => Some(month.code()),
        Board::AllTime => Some(0),
        Board::Rating => None,
    }
}

impl Store {
    pub async fn ranking(&self, league: Chat, board: Board) -> Result<Vec<Rank>> {
        self.read(async |db| ranking(db, league, board).await).await
    }

    /// The champions of each month before `now`, the latest first.
    pub async fn champions(&self, league: Chat, now: Month) -> Result<Vec<(Month, Vec<Rank>)>> {
        let rows = query_as(
            "SELECT period, person_id, points, tricks, matches FROM standings
             WHERE league = ? AND period > 0 AND period < ? AND tricks >= ? ORDER BY period DESC",
        );
        let rows = rows.bind(notation::league(league)).bind(now.code()).bind(LEAST_TRICKS);
        let rows: Vec<(u32, _, _, _, _)> =
            self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let months = rows.chunk_by(|a, b| a.0 == b.0).filter_map(|rows| {
            let month = Month::from_code(rows[0].0)?;
            let lines = rows.iter().map(|&(_, person, points, tricks, matches)| {
                Standing { points, tricks, matches }.rank(PersonId(person), Board::Month(month))
            });
            Some((month, stats::champions(&stats::ranked(lines))))
        });
        Ok(months.collect())
    }

    pub async fn records(&self, league: Chat) -> Result<Vec<Record>> {
        self.read(async |db| records(db, league).await).await
    }

    /// What a match has changed in a league, if anything.
    pub async fn league_news(&self, league: Chat, table: TableId) -> Result<Option<News>> {
        let news = query_scalar("SELECT news FROM league_news WHERE league = ? AND match_id = ?");
        let news: Vec<String> =
            self.column(news.bind(notation::league(league)).bind(table.0)).await?;
        Ok(news.first().map(|json| notation::read_fields(Some(json))))
    }

    /// The groups in which this person has played the most.
    pub async fn groups_of(&self, person: PersonId, most: u8) -> Result<Vec<GroupId>> {
        let ids = query_scalar(
            "SELECT league FROM ratings INDEXED BY ratings_by_person
             WHERE person_id = ? AND league > 0 ORDER BY matches DESC, league LIMIT ?",
        );
        Ok(self.column(ids.bind(person.0).bind(most)).await?.into_iter().map(GroupId).collect())
    }

    pub async fn rating(&self, league: Chat, person: PersonId) -> Result<Option<Rating>> {
        self.read(async |db| rating(db, league, person).await).await
    }

    /// A person's rating after each of their latest matches, oldest first.
    pub async fn rating_history(
        &self,
        league: Chat,
        person: PersonId,
        most: u8,
    ) -> Result<Vec<i64>> {
        let ratings = query_scalar(
            "SELECT rating FROM rating_history WHERE league = ? AND person_id = ?
             ORDER BY number DESC LIMIT ?",
        );
        let ratings = ratings.bind(notation::league(league)).bind(person.0).bind(most);
        Ok(self.column(ratings).await?.into_iter().rev().collect())
    }
}

pub(super) async fn ranking(
    db: &mut SqliteConnection,
    league: Chat,
    board: Board,
) -> Result<Vec<Rank>> {
    let rows = match period(board) {
        Some(period) => query_as(
            "SELECT person_id, points, tricks, matches FROM standings WHERE period = ? AND league = ?",
        )
        .bind(period),
        None => query_as("SELECT person_id, rating, tricks, matches FROM ratings WHERE league = ?"),
    };
    let rows = rows.bind(notation::league(league)).fetch_all(db).await?;
    Ok(stats::ranked(rows.into_iter().map(|(person, value, tricks, matches)| match board {
        Board::Rating => Rating { value, tricks, matches }.rank(PersonId(person)),
        _ => Standing { points: value, tricks, matches }.rank(PersonId(person), board),
    })))
}

pub(super) async fn rating(
    db: &mut SqliteConnection,
    league: Chat,
    person: PersonId,
) -> Result<Option<Rating>> {
    let row =
        query_as("SELECT rating, tricks, matches FROM ratings WHERE league = ? AND person_id = ?");
    let row = row.bind(notation::league(league)).bind(person.0).fetch_optional(db).await?;
    Ok(row.map(|(value, tricks, matches)| Rating { value, tricks, matches }))
}

/// In the order of their feats.
pub(super) async fn records(db: &mut SqliteConnection, league: Chat) -> Result<Vec<Record>> {
    let rows = query_as("SELECT feat, person_id, value FROM records WHERE league = ?");
    let rows = rows.bind(notation::league(league)).fetch_all(db).await?;
    let record = |(feat, person, value): (String, _, _)| {
        Some(Record { feat: serde_json::from_str(&feat).ok()?, person: PersonId(person), value })
    };
    let mut records = Vec::from_iter(rows.into_iter().filter_map(record));
    records.sort_by_key(|record| record.feat);
    Ok(records)
}
