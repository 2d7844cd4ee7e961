//! All SQL. The schema is in `migrations/`.
//!
//! A write returns only when it is on disk. There is one writing connection, so writers queue here
//! rather than collide in SQLite. This module knows nothing of Telegram's API.

mod history;
mod load;
mod notation;
mod outbox;
mod people;
mod save;

use sqlx::{
    ConnectOptions, SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

pub use history::MatchRow;

use crate::id::TableId;

#[derive(Clone)]
pub struct Store {
    writer: SqlitePool,
    readers: SqlitePool,
}

/// A failure of the database. Its text never holds a card.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Database(#[from] sqlx::Error),
    #[error("{0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error("table {} is stored with a bad {part}", .table.0)]
    Corrupt { table: TableId, part: &'static str },
    #[error("table {} was changed by another process", .0.0)]
    Overtaken(TableId),
}

pub type Result<T> = std::result::Result<T, StoreError>;

impl Store {
    /// Creates the database if need be and migrates it. Fails unless it can be written.
    pub async fn open(url: &str) -> Result<Self> {
        let options = url
            .parse::<SqliteConnectOptions>()?
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .disable_statement_logging();
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        let writer = pool(1).connect_with(options.clone()).await?;
        sqlx::migrate!().run(&writer).await?;
        // SQLite opens a read-only file without complaint, and would fail only at the first move.
        sqlx::query("DELETE FROM posts WHERE id < 0").execute(&writer).await?;
        Ok(Self { writer, readers: pool(2).connect_lazy_with(options) })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// Turns a stored value that makes no sense into an error that names the table.
trait OrCorrupt<T> {
    fn or_corrupt(self, table: TableId, part: &'static str) -> Result<T>;
}

impl<T> OrCorrupt<T> for Option<T> {
    fn or_corrupt(self, table: TableId, part: &'static str) -> Result<T> {
        self.ok_or(StoreError::Corrupt { table, part })
    }
}
