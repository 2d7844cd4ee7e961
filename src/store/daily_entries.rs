//! Writing people's tries at the deal of the day, within the transactions that cause them.

use sqlx::{SqliteConnection, query, query_as};

use super::{Result, notation};
use crate::{
    game::Sheet,
    stats::DailyRound,
    table::{Day, PersonId, Table},
};

fn day_and_player(table: &Table) -> Option<(Day, PersonId)> {
    table.daily.zip(table.home.chat()?.person())
}

/// Uses up the player's try, if this table is a deal of the day.
pub(super) async fn begin(db: &mut SqliteConnection, table: &Table) -> Result<()> {
    let Some((day, person)) = day_and_player(table) else { return Ok(()) };
    let insert = query("INSERT INTO daily_entries (person_id, day, table_id) VALUES (?, ?, ?)");
    insert.bind(person.0).bind(day.code()).bind(table.id.0).execute(db).await?;
    Ok(())
}

/// Counts the try, if this table is a deal of the day that was played out.
pub(super) async fn finish(db: &mut SqliteConnection, table: &Table, sheet: &Sheet) -> Result<()> {
    let Some((day, person)) = day_and_player(table).filter(|_| sheet.is_complete()) else {
        return Ok(());
    };
    let rounds = DailyRound::all_of(sheet);
    query(
        "UPDATE daily_entries SET total = ?4, rounds = ?5, streak = 1 + coalesce(
             (SELECT streak FROM daily_entries WHERE person_id = ?1 AND day = ?3), 0)
         WHERE person_id = ?1 AND day = ?2",
    )
    .bind(person.0)
    .bind(day.code())
    .bind(day.previous().code())
    .bind(DailyRound::total(&rounds))
    .bind(notation::json(&rounds))
    .execute(&mut *db)
    .await?;
    add_bids(db, day.code(), &rounds, 1).await
}

/// Deletes a person's tries, and takes them out of each day's sums.
pub(super) async fn delete_all(db: &mut SqliteConnection, person: PersonId) -> Result<()> {
    let deleted = query_as("DELETE FROM daily_entries WHERE person_id = ? RETURNING day, rounds");
    let deleted: Vec<(u32, Option<String>)> = deleted.bind(person.0).fetch_all(&mut *db).await?;
    for (day, rounds) in deleted {
        let rounds: Vec<DailyRound> = notation::read_fields(rounds.as_deref());
        add_bids(db, day, &rounds, -1).await?;
        let unused = query("DELETE FROM daily_bids WHERE day = ? AND entrants <= 0");
        unused.bind(day).execute(&mut *db).await?;
    }
    Ok(())
}

async fn add_bids(
    db: &mut SqliteConnection,
    day: u32,
    rounds: &[DailyRound],
    sign: i8,
) -> Result<()> {
    query(
        "INSERT INTO daily_bids (day, round, bid, entrants, points)
         SELECT ?1, key + 1, value ->> 'bid', ?3, ?3 * (value ->> 'points') FROM json_each(?2) WHERE true
         ON CONFLICT DO UPDATE SET entrants = entrants + ?3, points = points + excluded.points",
    )
    .bind(day)
    .bind(notation::json(&rounds))
    .bind(sign)
    .execute(db)
    .await?;
    Ok(())
}
