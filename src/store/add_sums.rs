//! Adding an ended match to the running sums: players' stats, meetings, standings and ratings.
//!
//! The sums are what lets `/stats` and `/top` answer as fast after any number of matches.

use std::collections::BTreeMap;

use jiff::{Timestamp, tz::TimeZone};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{
    OrCorrupt, Result, load, notation,
    sums::{ALL_CHATS, ALL_TIME, rating},
};
use crate::{
    stats::{EndedMatch, Month, PlayerStats, Rating, Verdict},
    table::{GroupId, TableId, TableView},
};

pub(super) async fn count(
    db: &mut SqliteConnection,
    table: &TableView,
    month: Month,
) -> Result<()> {
    let Some(verdict) = EndedMatch::of(table).map(|ended| ended.verdict()) else { return Ok(()) };
    add_player_stats(db, ALL_CHATS, &verdict).await?;
    match table.home.group() {
        Some(group) => add_to_group(db, group, month, &verdict).await,
        None => Ok(()),
    }
}

/// Recomputes a group's sums, after it has taken over the matches of `other`.
pub(super) async fn recount(
    db: &mut SqliteConnection,
    group: GroupId,
    other: GroupId,
    zone: &TimeZone,
) -> Result<()> {
    for statement in [
        "DELETE FROM figures WHERE chat_id IN (?, ?)",
        "DELETE FROM meetings WHERE chat_id IN (?, ?)",
        "DELETE FROM standings WHERE chat_id IN (?, ?)",
        "DELETE FROM ratings WHERE chat_id IN (?, ?)",
    ] {
        query(statement).bind(group.0).bind(other.0).execute(&mut *db).await?;
    }
    let ids = query_scalar(
        "SELECT match_id FROM match_results WHERE chat_id = ? AND seat = 0 ORDER BY ended_at, match_id",
    );
    for id in ids.bind(group.0).fetch_all(&mut *db).await? {
        if let Some((table, month)) = ended(db, TableId(id), zone).await?
            && let Some(ended) = EndedMatch::of(&table)
        {
            add_to_group(db, group, month, &ended.verdict()).await?;
        }
    }
    Ok(())
}

/// Loads a match, and the month in which it ended. A damaged one is logged and skipped.
async fn ended(
    db: &mut SqliteConnection,
    id: TableId,
    zone: &TimeZone,
) -> Result<Option<(TableView, Month)>> {
    let reading = async {
        let table = load::table(db, id).await?.or_corrupt(id, "match")?.public_view();
        let time = query_scalar("SELECT ended_at FROM matches WHERE id = ?").bind(id.0);
        let time = Timestamp::from_millisecond(time.fetch_one(db).await?);
        Result::Ok((table, Month::of(time.ok().or_corrupt(id, "time")?, zone)))
    };
    match reading.await {
        Err(error) if error.is_damage() => {
            log::error!("the stats skip a match: {error}");
            Ok(None)
        }
        read => read.map(Some),
    }
}

async fn add_player_stats(db: &mut SqliteConnection, chat: i64, verdict: &Verdict) -> Result<()> {
    let opposition = &verdict.opposition.to_string();
    for credit in &verdict.credits {
        let person = credit.person.0;
        let stored: Option<String> = query_scalar(
            "SELECT figures FROM figures WHERE person_id = ? AND chat_id = ? AND opposition = ?",
        )
        .bind(person)
        .bind(chat)
        .bind(opposition)
        .fetch_optional(&mut *db)
        .await?;
        let mut stats: PlayerStats = notation::read_fields(stored.as_deref());
        stats.add(credit);
        query("REPLACE INTO figures (person_id, chat_id, opposition, figures) VALUES (?, ?, ?, ?)")
            .bind(person)
            .bind(chat)
            .bind(opposition)
            .bind(notation::json(&stats))
            .execute(&mut *db)
            .await?;
        for (rival, outcome) in verdict.meetings(credit) {
            query(
                "INSERT INTO meetings (person_id, chat_id, rival_id, met, won, lost)
                 VALUES (?1, ?2, ?3, 1, ?4, ?5)
                 ON CONFLICT DO UPDATE SET met = met + 1, won = won + ?4, lost = lost + ?5",
            )
            .bind(person)
            .bind(chat)
            .bind(rival.0)
            .bind(outcome.is_gt())
            .bind(outcome.is_lt())
            .execute(&mut *db)
            .await?;
        }
    }
    Ok(())
}

async fn add_to_group(
    db: &mut SqliteConnection,
    group: GroupId,
    month: Month,
    verdict: &Verdict,
) -> Result<()> {
    add_player_stats(db, group.0, verdict).await?;
    for credit in &verdict.credits {
        let Some(points) = verdict.place_points(credit) else { continue };
        query(
            "INSERT INTO standings (chat_id, month, person_id, points, matches)
             VALUES (?1, ?2, ?4, ?5, 1), (?1, ?3, ?4, ?5, 1)
             ON CONFLICT DO UPDATE SET points = points + ?5, matches = matches + 1",
        )
        .bind(group.0)
        .bind(month.code())
        .bind(ALL_TIME)
        .bind(credit.person.0)
        .bind(points)
        .execute(&mut *db)
        .await?;
    }
    rate(db, group, verdict).await
}

async fn rate(db: &mut SqliteConnection, group: GroupId, verdict: &Verdict) -> Result<()> {
    let mut before = BTreeMap::new();
    for credit in &verdict.credits {
        before.insert(credit.person, rating(db, group, credit.person).await?.unwrap_or_default());
    }
    for credit in &verdict.credits {
        let meetings = verdict.meetings(credit);
        if meetings.is_empty() {
            continue;
        }
        let meetings = meetings.into_iter().map(|(rival, outcome)| (before[&rival], outcome));
        let Rating { skill, matches } = before[&credit.person].after(meetings);
        query(
            "REPLACE INTO ratings (chat_id, person_id, rating, deviation, volatility, matches)
             VALUES (?, ?, ?, ?, ?, ?)",
        )
        .bind(group.0)
        .bind(credit.person.0)
        .bind(skill.rating)
        .bind(skill.deviation)
        .bind(skill.volatility)
        .bind(matches)
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
