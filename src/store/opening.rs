//! Opening and closing the database: one process at a time, and never one from a newer version.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
};

use jiff::{Timestamp, tz::TimeZone};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::{MigrateError, Migrator},
    query, query_scalar,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};
use tokio::sync::Mutex;

use super::{
    Access, BackupFolder, Caches, Connections, Disk, Store, StoreError, Waiting, disk,
    files::{Files, companion},
    restore, save_moves, stamp,
    writer::{LOCK_WAIT, Writer, is_locked},
};

static MIGRATIONS: Migrator = sqlx::migrate!();

/// The write-ahead log grows while a backup reads, and is then cut back to this many bytes.
const LOG_KEPT: &str = "8000000";

/// Where to back the database up before it is migrated, and the time.
pub(super) type Safeguard<'a> = Option<(&'a BackupFolder, Timestamp)>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another process is using it")]
    InUse,
    #[error("a newer version of alenkin wrote it")]
    Newer,
    #[error("{0}")]
    File(#[from] io::Error),
    #[error("{0}")]
    Database(#[from] sqlx::Error),
    #[error("{0}")]
    Migration(#[from] MigrateError),
    #[error("its matches cannot be counted again: {0}")]
    Recount(#[from] StoreError),
    #[error("it cannot be backed up to {}: {cause}", .folder.display())]
    Backup { folder: PathBuf, cause: String },
}

impl Store {
    /// Creates the database if need be and migrates it. Fails unless it can be written.
    pub async fn open(
        url: &str,
        zone: TimeZone,
        disk: Option<Arc<dyn Disk>>,
        backups: Safeguard<'_>,
    ) -> Result<Self, OpenError> {
        let options = options(url)?;
        let mut files = Files::lock(options.get_filename())?;
        let connecting = connect(options.clone(), &mut files, backups);
        let (writer, reader, caches) =
            disk::access(disk.as_deref(), Access::Upkeep, connecting).await?;
        let (writer, reader) = (Mutex::new(Some(Writer::new(writer))), Mutex::new(Some(reader)));
        let store = Self(Arc::new(Connections {
            writer,
            reader,
            backup_reader: Mutex::default(),
            is_closing: Arc::default(),
            options,
            waiting: Waiting::default(),
            caches,
            log_needs_emptying: true.into(),
            disk,
            zone,
            files,
        }));
        store.count_the_uncounted().await?;
        Ok(store)
    }

    pub async fn close(&self) {
        self.0.is_closing.store(true, Ordering::Relaxed);
        let backup_reader = self.0.backup_reader.lock().await.take();
        let reader = self.0.reader.lock().await.take();
        let writer = self.0.writer.lock().await.take().map(|writer| writer.db);
        let mut last_stamp = None;
        // The writer goes last, and so moves the log into the database.
        for mut db in [backup_reader, reader, writer].into_iter().flatten() {
            let closing = async {
                // A write that was cut short has a transaction open, which closing would undo as well.
                let _ = query("ROLLBACK").execute(&mut db).await;
                let stamp = stamp::current(&mut db).await.ok();
                db.close().await.map(|()| stamp)
            };
            let closed = disk::access(self.0.disk.as_deref(), Access::Upkeep, closing).await;
            last_stamp = closed.unwrap_or_else(|error| {
                log::warn!("cannot close the database: {error}");
                None
            });
        }
        self.0.files.unlock(last_stamp);
    }
}

pub(super) fn options(url: &str) -> sqlx::Result<SqliteConnectOptions> {
    Ok(url.parse::<SqliteConnectOptions>()?.disable_statement_logging())
}

pub(super) async fn migrate(
    db: &mut SqliteConnection,
    backups: Safeguard<'_>,
) -> Result<(), OpenError> {
    if let Some((folder, now)) = backups
        && (1..latest_schema()).contains(&schema_of(db).await?)
        && let Err(error) = folder.take_before_migration(db, now).await
    {
        return Err(OpenError::Backup { folder: folder.path.clone(), cause: error.to_string() });
    }
    Ok(MIGRATIONS.run(db).await?)
}

/// The connections that write and read, and the caches that watch the first.
async fn connect(
    options: SqliteConnectOptions,
    files: &mut Files,
    backups: Safeguard<'_>,
) -> Result<(SqliteConnection, SqliteConnection, Arc<Caches>), OpenError> {
    let is_a_copy = stamp::is_a_copy(&options, files.stamp_at_close()).await;
    if is_newer(&options, is_a_copy).await {
        return Err(OpenError::Newer);
    }
    let options = options
        .synchronous(SqliteSynchronous::Full)
        // An erased name must not stay behind in the file's free space.
        .pragma("secure_delete", "ON")
        .pragma("journal_size_limit", LOG_KEPT)
        .busy_timeout(LOCK_WAIT);
    if is_a_copy {
        restore::adopt(&options, backups).await?;
    }
    let options = options.create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    let mut writer = options.connect().await?;
    migrate(&mut writer, backups).await?;
    save_moves::create_trigger(&mut writer).await?;
    files.note_opened(options.get_filename())?;
    let caches = Caches::watch(&mut writer).await?;
    // SQLite opens a read-only file without complaint, and would fail only at the first move.
    match query("DELETE FROM posts WHERE id < 0").execute(&mut writer).await {
        Err(error) if !is_locked(&error) => Err(error.into()),
        _ => Ok((writer, options.connect().await?, caches)),
    }
}

/// Whether a newer version wrote the database. It opens the file read-only, since even opening and
/// closing it the usual way can change it.
async fn is_newer(options: &SqliteConnectOptions, is_a_copy: bool) -> bool {
    let has_log = !is_a_copy && companion(options.get_filename(), "-wal").exists();
    let Ok(mut db) = options.clone().read_only(true).immutable(!has_log).connect().await else {
        return false;
    };
    let stored = schema_of(&mut db).await;
    let _ = db.close().await;
    stored.is_ok_and(|stored| stored > latest_schema())
}

/// The number of the last migration that has been applied, or 0.
pub(super) async fn schema_of(db: &mut SqliteConnection) -> sqlx::Result<i64> {
    let listed = query_scalar("SELECT count(*) FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    let is_migrated: bool = listed.fetch_one(&mut *db).await?;
    if !is_migrated {
        return Ok(0);
    }
    query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations").fetch_one(db).await
}

pub(super) fn latest_schema() -> i64 {
    MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use sqlx::query_as;

    use super::*;

    #[tokio::test]
    async fn writes_go_to_a_write_ahead_log_with_full_sync() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}", folder.path().join("test.db").display());
        let store = Store::open(&url, TimeZone::UTC, None, None).await.unwrap();
        let settings = query_as("SELECT * FROM pragma_journal_mode, pragma_synchronous");
        let settings: (String, u8) =
            store.write(async |db| Ok(settings.fetch_one(db).await?)).await.unwrap();
        assert_eq!(settings, ("wal".into(), 2));
    }
}
