//! Putting a backup in place of the database, and making any copy safe to run on.

use std::path::{Path, PathBuf};

use sqlx::{
    ConnectOptions, Connection, query, query_scalar,
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};

use super::{
    Inspection, OpenError, backup,
    files::{self, Files, companion},
    find::LAST_TABLE_ID,
    opening::{Safeguard, migrate, options},
};

/// How far table ids jump after a restore. Chats still hold the buttons of tables opened after the backup, so
/// the jump exceeds any ids that can have been used. It is random, so that two restores of one backup differ.
const IDS_SKIPPED: std::ops::Range<i64> = 1_000_000..10_000_000_000;

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("it is the database itself")]
    SameFile,
    #[error("it is not an alenkin database")]
    NoBackup,
    #[error("a newer version of alenkin wrote it")]
    Newer,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it cannot be read ({0})")]
    Unreadable(OpenError),
    /// An error with the database that is to be replaced.
    #[error(transparent)]
    Target(#[from] OpenError),
}

/// Replaces the database with a backup, and returns the new names of the old files. On a failure they
/// stay where they were.
pub async fn restore(url: &str, backup: &Path) -> Result<Vec<PathBuf>, RestoreError> {
    let database = companion(options(url).map_err(OpenError::from)?.get_filename(), "");
    let _lock = Files::lock(&database)?;
    if companion(backup, "") == database {
        return Err(RestoreError::SameFile);
    }
    let source = Inspection::of(SqliteConnectOptions::new().filename(backup)).await;
    let mut source = source.map_err(RestoreError::Unreadable)?.ok_or(RestoreError::NoBackup)?;
    if source.is_newer() {
        return Err(RestoreError::Newer);
    }
    if let Some(flaw) = source.flaw().await.map_err(RestoreError::Unreadable)? {
        return Err(RestoreError::Damaged(flaw));
    }
    let replacing = async {
        let draft = backup::draft_beside(&database)?;
        backup::copy(&mut source.db, &draft).await?;
        let aside = files::set_aside(&database, &["", "-wal", "-shm", "-journal"])?;
        backup::persist(draft, &database)?;
        Ok::<_, OpenError>(aside)
    };
    Ok(replacing.await?)
}

/// Prepares a restored copy for its first start. If this fails, the next start does it again.
pub(super) async fn adopt(
    options: &SqliteConnectOptions,
    backups: Safeguard<'_>,
) -> Result<(), OpenError> {
    for file in files::set_aside(options.get_filename(), &["-wal", "-shm"])? {
        log::warn!("{} belongs to another database, and has been set aside", file.display());
    }
    let mut db = options.clone().journal_mode(SqliteJournalMode::Delete).connect().await?;
    migrate(&mut db, backups).await?;
    // The chats may show later moves, so each table is drawn again.
    let open =
        query("UPDATE tables SET restored = 1, settled = 0 WHERE phase NOT IN ('closed', 'over')");
    let open = open.execute(&mut db).await?.rows_affected();
    let last: i64 = query_scalar(LAST_TABLE_ID).fetch_one(&mut db).await?;
    let spend = query("INSERT INTO spent_ids VALUES (?); DELETE FROM replies");
    spend.bind(last + rand::random_range(IDS_SKIPPED)).execute(&mut db).await?;
    log::info!("the database is a restored copy; open tables, which will be told: {open}");
    Ok(db.close().await?)
}
