//! All SQL. The schema is in `migrations/`.
//!
//! A write returns only when it is on disk. There is one writing connection, so writers queue here
//! rather than collide in SQLite. This module knows nothing of Telegram's API.

mod add_sums;
mod add_to_league;
mod admission;
mod backup;
mod backup_folder;
mod batch;
mod blocking;
mod cache;
mod chat_store;
mod clearing;
mod daily;
mod daily_entries;
mod damage;
mod disk;
mod erasing;
mod files;
mod find;
mod groups;
mod health;
mod history;
mod inspection;
mod invitations;
mod leagues;
mod listing;
mod load;
mod notation;
mod opening;
mod outbox;
mod people;
mod players;
mod problems;
mod recount;
mod reminders;
mod restore;
mod save;
mod save_moves;
mod series;
mod settings;
mod stamp;
mod sums;
mod usage;
mod waitlist;
mod writer;

use std::sync::{Arc, atomic::AtomicBool};

use jiff::tz::TimeZone;
use sqlx::{
    FromRow, Sqlite, SqliteConnection,
    error::ErrorKind,
    query::{Query, QueryScalar},
    sqlite::{SqliteArguments, SqliteConnectOptions, SqliteRow},
};
use tokio::sync::Mutex;

pub use admission::Member;
pub use backup::back_up;
pub use backup_folder::{BACKUP_EVERY, BackupFolder, FreeSpace, MB, RESERVE, database_folder};
pub use chat_store::ChatStore;
pub use daily::{DailyDeal, Finished};
pub use disk::{Access, Disk};
pub use find::TableHead;
pub use groups::GroupRow;
pub use history::MatchRow;
pub use inspection::{Inspection, is_in_use, try_writing};
pub use listing::{Bookmark, Cursor, ListedSeat, SeatResult};
pub use opening::OpenError;
pub use outbox::{PostId, Posted, Receipt, Slot};
pub use people::PersonRow;
pub use problems::{Problem, ProblemKind};
pub use restore::{RestoreError, restore};
pub use settings::read_settings;
pub use sums::Named;
pub use usage::Usage;

use crate::table::TableId;
use batch::Waiting;
use cache::Caches;
use files::Files;
use writer::Writer;

#[derive(Clone)]
pub struct Store(Arc<Connections>);

struct Connections {
    /// Both are `None` once the store is closed.
    writer: Mutex<Option<Writer>>,
    reader: Mutex<Option<SqliteConnection>>,
    /// Open only during a backup, which `is_closing` cuts short.
    backup_reader: Mutex<Option<SqliteConnection>>,
    is_closing: Arc<AtomicBool>,
    options: SqliteConnectOptions,
    waiting: Waiting,
    caches: Arc<Caches>,
    /// Whether erased rows may linger in the files, as they also may after a crash.
    log_needs_emptying: AtomicBool,
    disk: Option<Arc<dyn Disk>>,
    /// Decides on which day a match has ended.
    zone: TimeZone,
    files: Files,
}

/// A failure of the database. Its text never holds a card.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Database(sqlx::Error),
    #[error("a stored row is missing, or holds a value that makes no sense")]
    BadRow,
    #[error("table {} is stored with a bad {part}", .table.0)]
    Corrupt { table: TableId, part: &'static str },
    #[error("table {} was changed by another program", .0.0)]
    ChangedElsewhere(TableId),
    #[error("a write was cut short")]
    Interrupted,
    #[error("a write caused a panic")]
    Panicked,
    #[error("its file has been deleted or replaced: stop the bot, and restore a backup")]
    FileGone,
}

impl StoreError {
    /// Whether what is stored is at fault, so that trying again cannot help.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::BadRow | Self::Corrupt { .. } | Self::Panicked)
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{ColumnDecode, Decode, RowNotFound};
        match error {
            RowNotFound | ColumnDecode { .. } | Decode(_) => Self::BadRow,
            // A broken constraint would be broken again by every retry.
            sqlx::Error::Database(cause) if cause.kind() != ErrorKind::Other => Self::BadRow,
            other => Self::Database(other),
        }
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;
type Statement = Query<'static, Sqlite, SqliteArguments>;
type Scalar<'q, T> = QueryScalar<'q, Sqlite, T, SqliteArguments>;

impl Store {
    async fn read<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> Result<T>,
    ) -> Result<T> {
        let mut reader = self.0.reader.lock().await;
        let db = reader.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        disk::access(self.0.disk.as_deref(), Access::Read, work(db)).await
    }

    /// Stores all of `work` or none of it.
    async fn write<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> Result<T>,
    ) -> Result<T> {
        self.with_writer(&mut *self.0.writer.lock().await, async |it| it.transact(work).await).await
    }

    async fn with_writer<T>(
        &self,
        writer: &mut Option<Writer>,
        work: impl AsyncFnOnce(&mut Writer) -> Result<T>,
    ) -> Result<T> {
        let writer = writer.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        // SQLite would go on writing to a file that no start can find.
        if !self.0.files.are_in_place() {
            return Err(StoreError::FileGone);
        }
        let outcome = disk::access(self.0.disk.as_deref(), Access::Write, work(writer)).await;
        self.0.caches.end_changes();
        outcome
    }

    async fn execute(&self, statement: Statement) -> Result<()> {
        self.write(async |db| Ok(statement.execute(db).await.map(drop)?)).await
    }

    async fn column<T: Send + Unpin>(&self, query: Scalar<'_, T>) -> Result<Vec<T>>
    where
        (T,): for<'r> FromRow<'r, SqliteRow>,
    {
        self.read(async |db| Ok(query.fetch_all(db).await?)).await
    }

    async fn tables(&self, ids: Scalar<'_, i64>) -> Result<Vec<TableId>> {
        self.column(ids).await.map(table_ids)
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

fn table_ids(ids: Vec<i64>) -> Vec<TableId> {
    ids.into_iter().map(TableId).collect()
}
