//! The one connection that writes, and how it gets over a locked database or a full disk.
//!
//! sqlx's own transactions are not used. When the disk is full SQLite rolls back by itself, and sqlx
//! then takes the connection to be in a transaction for good.

use std::{panic::AssertUnwindSafe, sync::LazyLock, time::Duration};

use futures_util::FutureExt;
use sqlx::{AssertSqlSafe, Executor, SqliteConnection, query, query_scalar};

use super::{Result, Statement, StoreError, stamp::STAMP};

/// How long a write waits for another program's lock.
pub const LOCK_WAIT: Duration = Duration::from_secs(2);

static STAMP_AND_COMMIT: LazyLock<String> = LazyLock::new(|| format!("{STAMP}; COMMIT"));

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
            self.take_lock_with(query("BEGIN IMMEDIATE")).await?;
            // A panic would end the task of whoever is saving, which may serve another table.
            let output = AssertUnwindSafe(work(&mut self.db)).catch_unwind().await;
            let output = output.map_err(|_| StoreError::Panicked)??;
            self.db.execute(query(STAMP_AND_COMMIT.as_str())).await?;
            self.unfinished = false;
            Ok(output)
        }
        .await;
        self.roll_back().await;
        outcome
    }

    /// Runs a statement that is a whole transaction, and so must stamp its own commit.
    pub async fn execute_alone(&mut self, statement: Statement) -> Result<()> {
        self.roll_back().await;
        Ok(self.take_lock_with(statement).await?)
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

    /// Runs a statement that takes the write lock, and notes whether another program holds it.
    async fn take_lock_with(&mut self, statement: Statement) -> sqlx::Result<()> {
        let outcome = self.db.execute(statement).await;
        self.note_locked(outcome.as_ref().is_err_and(is_locked)).await?;
        outcome.map(drop)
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
