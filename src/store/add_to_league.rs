//! Adding an ended match to one league, and noting what that has changed.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, leagues, notation};
use crate::{
    stats::{self, Board, Change, LeagueResult, Month, News, Rank, Record, Standing, Verdict},
    table::{Chat, Day, PersonId, TableId},
};

pub(super) struct LeagueWriter<'a> {
    pub db: &'a mut SqliteConnection,
    pub league: Chat,
    /// The day on which the match has ended.
    pub day: Day,
}

impl LeagueWriter<'_> {
    /// A match that `is_played_out` has a result to announce a champion with, even if it changes nothing.
    pub async fn add(
        mut self,
        table: TableId,
        verdict: &Verdict,
        is_played_out: bool,
    ) -> Result<()> {
        let results = verdict.league_results();
        if results.is_empty() && !is_played_out {
            return Ok(());
        }
        let news = News {
            champions: self.new_champions().await?,
            changes: self.add_results(results).await?,
            records: self.add_records(verdict.feats()).await?,
        };
        if news != News::default() {
            query("REPLACE INTO league_news (league, match_id, month, news) VALUES (?, ?, ?, ?)")
                .bind(self.id())
                .bind(table.0)
                .bind(Month::of(self.day).code())
                .bind(notation::json(&news))
                .execute(self.db)
                .await?;
        }
        Ok(())
    }

    fn id(&self) -> i64 {
        notation::league(self.league)
    }

    /// The champions of the month of the league's last news, if that month is over.
    async fn new_champions(&mut self) -> Result<Option<(Month, Vec<PersonId>)>> {
        let last = query_scalar("SELECT max(month) FROM league_news WHERE league = ?");
        let last: Option<u32> = last.bind(self.id()).fetch_one(&mut *self.db).await?;
        let last = last.filter(|&last| last < Month::of(self.day).code());
        let Some(month) = last.and_then(Month::from_code) else { return Ok(None) };
        let ranking = leagues::ranking(self.db, self.league, Board::Month(month)).await?;
        let people = Vec::from_iter(stats::champions(&ranking).iter().map(|rank| rank.person));
        Ok((!people.is_empty()).then_some((month, people)))
    }

    async fn add_results(&mut self, mut results: Vec<LeagueResult>) -> Result<Vec<Change>> {
        let month = Board::Month(Month::of(self.day));
        let old_ranking = leagues::ranking(self.db, self.league, month).await?;
        // A rival may have no result of their own.
        let rivals = results.iter().flat_map(|result| &result.meetings).map(|met| met.rival);
        let people = BTreeSet::from_iter(rivals.chain(results.iter().map(|result| result.person)));
        let mut old_ratings = BTreeMap::new();
        for person in people {
            let rating = leagues::rating(self.db, self.league, person).await?;
            old_ratings.insert(person, rating.unwrap_or_default());
        }
        for result in &results {
            for board in [Board::Day(self.day), month, Board::AllTime] {
                self.add_standing(board, result).await?;
            }
        }
        let ranking = leagues::ranking(self.db, self.league, month).await?;
        results.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut changes = Vec::new();
        for LeagueResult { person, meetings, .. } in results {
            let rivals =
                meetings.iter().map(|met| (old_ratings[&met.rival], met.outcome(), met.tricks));
            let rating = old_ratings[&person].after(rivals);
            query(
                "REPLACE INTO ratings (league, person_id, rating, tricks, matches)
                 VALUES (?1, ?2, ?3, ?4, ?5);
                 REPLACE INTO rating_history (league, person_id, number, rating)
                 VALUES (?1, ?2, ?5, ?6)",
            )
            .bind(self.id())
            .bind(person.0)
            .bind(rating.value)
            .bind(rating.tricks)
            .bind(rating.matches)
            .bind(rating.points())
            .execute(&mut *self.db)
            .await?;
            let place =
                |ranking: &[Rank]| Some(ranking.iter().find(|rank| rank.person == person)?.place);
            changes.push(Change {
                person,
                old_rating: old_ratings[&person].points(),
                rating: rating.points(),
                old_place: place(&old_ranking),
                place: place(&ranking).expect("a standing was just added"),
            });
        }
        Ok(changes)
    }

    async fn add_standing(&mut self, board: Board, result: &LeagueResult) -> Result<()> {
        let Standing { points, tricks, .. } =
            Standing::default().after(result.score, result.tricks);
        query(
            "INSERT INTO standings (league, period, person_id, points, tricks, matches)
             VALUES (?1, ?2, ?3, ?4, ?5, 1)
             ON CONFLICT DO UPDATE SET points = points + ?4, tricks = tricks + ?5, matches = matches + 1",
        )
        .bind(self.id())
        .bind(leagues::period(board))
        .bind(result.person.0)
        .bind(points)
        .bind(tricks)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Returns the records that have fallen. A first one beats nobody, and is no news.
    async fn add_records(&mut self, feats: Vec<Record>) -> Result<Vec<(Record, u16)>> {
        let (held, mut fallen) = (leagues::records(self.db, self.league).await?, Vec::new());
        for new in feats {
            let old = held.iter().find(|old| old.feat == new.feat).map(|old| old.value);
            if old < Some(new.value) {
                query("REPLACE INTO records (league, feat, person_id, value) VALUES (?, ?, ?, ?)")
                    .bind(self.id())
                    .bind(notation::json(&new.feat))
                    .bind(new.person.0)
                    .bind(new.value)
                    .execute(&mut *self.db)
                    .await?;
                fallen.extend(old.map(|old| (new, old)));
            }
        }
        Ok(fallen)
    }
}

/// Deletes a league, with the stats that it keeps of its players.
pub(super) async fn delete(db: &mut SqliteConnection, league: Chat) -> Result<()> {
    query(
        "DELETE FROM figures WHERE chat_id = ?1;
         DELETE FROM meetings WHERE chat_id = ?1;
         DELETE FROM standings WHERE league = ?1;
         DELETE FROM ratings WHERE league = ?1;
         DELETE FROM rating_history WHERE league = ?1;
         DELETE FROM records WHERE league = ?1;
         DELETE FROM league_news WHERE league = ?1",
    )
    .bind(notation::league(league))
    .execute(db)
    .await?;
    Ok(())
}
