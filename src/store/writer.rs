//! The one connection that writes, and how it gets over a locked database or a full disk.
//!
//! sqlx's own transactions are not used. When the disk is full SQLite rolls back by itself, and sqlx
//! then takes the connection to be in a transaction for good.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use sqlx::{AssertSqlSafe, Executor, SqliteConnection, query, query_scalar};

use super::{Result, StoreError, stamp};

/// How long a write waits for another program's lock.
pub const LOCK_WAIT: Duration = Duration::from_secs(2);

pub struct Writer {
    pub db: SqliteConnection,
    /// Whether a transaction may be open, as when its task was dropped.
    unfinished: bool,
    /// While the database is known to be locked, writes fail at once rather than wait in turn.
    locked: bool,
}

impl Writer {
    pub fn new(db: SqliteConnection) -> Self {
        Self { db, unfinished: false, locked: false }
    }

    pub async fn transact<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> Result<T>,
    ) -> Result<T> {
        self.roll_back().await;
        self.unfinished = true;
        let outcome = async {
            self.begin().await?;
            // A panic would end the task of whoever is saving, which may serve another table.
            let output = AssertUnwindSafe(work(&mut self.db)).catch_unwind().await;
            let output = output.map_err(|_| StoreError::Panicked)??;
            self.db.execute(query(stamp::STAMP_AND_COMMIT)).await?;
            self.unfinished = false;
            Ok(output)
        }
        .await;
        self.roll_back().await;
        outcome
    }

    /// Checkpoints the write-ahead log and truncates it, which removes its old pages. Returns `false`
    /// at once if another program blocks that, since waiting would delay every table.
    pub async fn empty_log(&mut self) -> sqlx::Result<bool> {
        let was_locked = self.locked;
        self.note_locked(true).await?;
        let is_busy = query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut self.db).await;
        self.note_locked(was_locked).await?;
        is_busy.map(|is_busy: bool| !is_busy)
    }

    async fn begin(&mut self) -> sqlx::Result<()> {
        let begun = self.db.execute(query("BEGIN IMMEDIATE")).await;
        self.note_locked(begun.as_ref().is_err_and(is_locked)).await?;
        begun.map(drop)
    }

    async fn note_locked(&mut self, locked: bool) -> sqlx::Result<()> {
        if locked != self.locked {
            let wait = if locked { 0 } else { LOCK_WAIT.as_millis() };
            self.db.execute(AssertSqlSafe(format!("PRAGMA busy_timeout = {wait}"))).await?;
            self.locked = locked;
        }
        Ok(())
    }

    async fn roll_back(&mut self) {
        if self.unfinished {
            // It fails if there is nothing left to roll back.
            let _ = self.db.execute("ROLLBACK").await;
            self.unfinished = false;
        }
    }
}

pub fn is_locked(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY: u32 = 5;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
    // The higher bytes tell one kind of lock from another.
    code.is_some_and(|code| code & 0xff == SQLITE_BUSY)
}
