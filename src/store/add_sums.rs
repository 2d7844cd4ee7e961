//! Adding an ended match to the running sums: players' stats, and the leagues.
//!
//! The sums are what lets `/stats` and `/top` answer as fast after any number of matches.

use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, add_to_league::LeagueWriter, notation, sums::ALL_CHATS};
use crate::{
    stats::{EndedMatch, PlayerStats, Verdict},
    table::{Chat, Day, Home, TableView},
};

/// Counts a match that has ended on this day.
pub(super) async fn count(db: &mut SqliteConnection, table: &TableView, day: Day) -> Result<()> {
    let Some(ended) = EndedMatch::of(table) else { return Ok(()) };
    let verdict = ended.verdict();
    add_player_stats(db, ALL_CHATS, &verdict).await?;
    if let Some(group) = table.home.group() {
        add_player_stats(db, group.0, &verdict).await?;
    }
    add_to_leagues(db, table, &ended, day).await
}

/// Adds a match to its group's league, or to the own league of each player whom an invitation has brought.
pub(super) async fn add_to_leagues(
    db: &mut SqliteConnection,
    table: &TableView,
    ended: &EndedMatch,
    day: Day,
) -> Result<()> {
    let verdict = ended.verdict();
    let mut leagues = Vec::from_iter(table.home.group().map(Chat::Group));
    for credit in verdict.credits.iter().filter(|_| table.home == Home::Invitation) {
        let exists = query_scalar("SELECT telegram_id IS NOT NULL FROM people WHERE id = ?");
        if exists.bind(credit.person.0).fetch_one(&mut *db).await? {
            let league = Chat::Private(credit.person);
            add_player_stats(db, notation::league(league), &verdict).await?;
            leagues.push(league);
        }
    }
    for league in leagues {
        LeagueWriter { db, league, day }.add(table.id, &verdict, ended.sheet.is_complete()).await?;
    }
    Ok(())
}

pub(super) async fn add_player_stats(
    db: &mut SqliteConnection,
    chat: i64,
    verdict: &Verdict,
) -> Result<()> {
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
