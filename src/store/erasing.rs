//! Erasing a person, from the rows and from the files that hold them.

use std::sync::atomic::Ordering;

use sha2::{Digest, Sha256};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{
    Access, Result, Store, add_to_league, clearing, daily_entries, disk, find::MATCHES_SEEN,
    table_ids,
};
use crate::table::{Chat, Day, PersonId, TableId};

impl Store {
    /// Returns the person's solo games, which are deleted. Returns `None`, and erases nothing, if the
    /// person sits at an open table.
    pub async fn erase(&self, person: PersonId, today: Day) -> Result<Option<Vec<TableId>>> {
        let erasing = self.write(async |db| {
            let account = query_scalar(
                "SELECT telegram_id FROM people
                 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM guests WHERE person_id = ?1)",
            );
            let Some(account) = account.bind(person.0).fetch_optional(&mut *db).await? else {
                return Ok(None);
            };
            if let Some(account) = account {
                remember_seats(db, person, account).await?;
                remember_tries(db, person, account, today).await?;
            }
            daily_entries::delete_all(db, person).await?;
            add_to_league::delete(db, Chat::Private(person)).await?;
            for statement in [
                "UPDATE people SET telegram_id = NULL, name = NULL, telegram_language = NULL,
                                   settings = NULL, last_typed = NULL, topic = NULL, reachable = 0,
                                   briefed = 0
                 WHERE id = ?",
                "DELETE FROM line WHERE person_id = ?",
                "DELETE FROM absences WHERE person_id = ?",
                "DELETE FROM reserved_codes WHERE person_id = ?",
                "DELETE FROM visitors WHERE person_id = ?",
                "DELETE FROM departures WHERE person_id = ?",
                "DELETE FROM players WHERE person_id = ?",
                "DELETE FROM reminders WHERE person_id = ?",
                "DELETE FROM figures WHERE person_id = ? AND chat_id = 0",
                "DELETE FROM meetings WHERE person_id = ? AND chat_id = 0",
            ] {
                query(statement).bind(person.0).execute(&mut *db).await?;
            }
            delete_solo_games(db, person).await.map(Some)
        });
        let deleted = erasing.await?;
        if deleted.is_some() {
            self.0.log_needs_emptying.store(true, Ordering::Release);
            self.finish_erasing().await;
        }
        Ok(deleted)
    }

    /// Whether this Telegram account held a seat in this match before it was erased.
    pub async fn sat_before_erasure(&self, table: TableId, account: i64) -> Result<bool> {
        let found =
            query_scalar("SELECT count(*) FROM erased_seats WHERE match_id = ? AND account = ?");
        let found = found.bind(table.0).bind(account_hash(table.0, account));
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    /// Whether this Telegram account had its try at this day's deal before it was erased.
    pub async fn tried_before_erasure(&self, day: Day, account: i64) -> Result<bool> {
        let found =
            query_scalar("SELECT count(*) FROM erased_entries WHERE day = ? AND account = ?");
        let found = found.bind(day.code()).bind(account_hash(day.code().into(), account));
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    /// Deletes the record of erased people's tries at the deals of days that are over.
    pub async fn forget_erased_tries(&self, today: Day) -> Result<()> {
        let old = query_scalar("SELECT day FROM erased_entries WHERE day < ? LIMIT 1");
        if !self.column::<u32>(old.bind(today.code())).await?.is_empty() {
            let delete = query("DELETE FROM erased_entries WHERE day < ?");
            self.execute(delete.bind(today.code())).await?;
            self.0.log_needs_emptying.store(true, Ordering::Release);
        }
        Ok(())
    }

    /// Deletes a match's record of erased players. Call it in the transaction that ends the match.
    pub(super) async fn forget_erased_seats(
        &self,
        db: &mut SqliteConnection,
        table: TableId,
    ) -> Result<()> {
        let delete = query("DELETE FROM erased_seats WHERE match_id = ?").bind(table.0);
        if delete.execute(db).await?.rows_affected() > 0 {
            self.0.log_needs_emptying.store(true, Ordering::Release);
        }
        Ok(())
    }

    /// Clears erased rows out of the write-ahead log, if any may be left. That fails while another
    /// program, such as a backup, is reading, so call this from time to time.
    pub async fn finish_erasing(&self) {
        let is_needed = &self.0.log_needs_emptying;
        if is_needed.swap(false, Ordering::AcqRel) && !matches!(self.empty_log().await, Ok(true)) {
            log::debug!("the write-ahead log cannot be emptied yet");
            is_needed.store(true, Ordering::Release);
        }
    }

    async fn empty_log(&self) -> Result<bool> {
        // A read in progress would keep the log alive.
        let _reader = self.0.reader.lock().await;
        let mut writer = self.0.writer.lock().await;
        let writer = writer.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        Ok(disk::access(self.0.disk.as_deref(), Access::Upkeep, writer.empty_log()).await?)
    }
}

/// `occasion` is a match's id, or a day.
fn account_hash(occasion: i64, account: i64) -> Vec<u8> {
    Sha256::digest(format!("{occasion} {account}")).to_vec()
}

/// Records that this account has had its try at today's deal, so that it gets no other as a new person.
async fn remember_tries(
    db: &mut SqliteConnection,
    person: PersonId,
    account: i64,
    today: Day,
) -> Result<()> {
    // A later day can have begun already, if the bot's time zone has been changed.
    let days = query_scalar("SELECT day FROM daily_entries WHERE person_id = ? AND day >= ?");
    for day in days.bind(person.0).bind(today.code()).fetch_all(&mut *db).await? {
        let insert = query("INSERT OR IGNORE INTO erased_entries (day, account) VALUES (?, ?)");
        insert.bind(day).bind(account_hash(day, account)).execute(&mut *db).await?;
    }
    Ok(())
}

/// Records the open matches in which this account has held a seat. It can come back as a new person,
/// who must not see a second seat's cards.
async fn remember_seats(db: &mut SqliteConnection, person: PersonId, account: i64) -> Result<()> {
    let seen = query_scalar(MATCHES_SEEN).bind(person.0).fetch_all(&mut *db).await?;
    for table in table_ids(seen) {
        let insert = query("INSERT OR IGNORE INTO erased_seats (match_id, account) VALUES (?, ?)");
        insert.bind(table.0).bind(account_hash(table.0, account)).execute(&mut *db).await?;
    }
    Ok(())
}

async fn delete_solo_games(db: &mut SqliteConnection, person: PersonId) -> Result<Vec<TableId>> {
    let ids = query_scalar("SELECT id FROM tables WHERE person_id = ?").bind(person.0);
    let ids = table_ids(ids.fetch_all(&mut *db).await?);
    clearing::delete_tables(db, &ids).await?;
    Ok(ids)
}
