//! Looking at a database from outside, while a bot may be running on it. Nothing here changes it.

use std::{
    fs::{File, TryLockError},
    io,
};

use sqlx::{ConnectOptions, SqliteConnection, query_scalar, sqlite::SqliteConnectOptions};

use super::{
    OpenError, Problem, backup_folder,
    files::{companion, folder_of},
    opening::{latest_schema, options, schema_of},
    problems, stamp,
};

pub struct Inspection {
    pub(super) db: SqliteConnection,
    schema: i64,
    /// Whether another database's `-wal` lies beside it. It is not read.
    pub has_foreign_log: bool,
}

impl Inspection {
    /// `None` if there is no such file, or no bot has yet written to it.
    pub async fn open(url: &str) -> Result<Option<Self>, OpenError> {
        Self::of(options(url)?).await
    }

    pub(super) async fn of(options: SqliteConnectOptions) -> Result<Option<Self>, OpenError> {
        let options = options.read_only(true).disable_statement_logging();
        let file = options.get_filename();
        if !file.try_exists()? {
            return Ok(None);
        }
        let has_foreign_log = companion(file, "-wal").exists()
            && !is_locked(&options)
            && stamp::is_a_copy(&options, None).await;
        let mut db = options.immutable(has_foreign_log).connect().await?;
        let schema = schema_of(&mut db).await?;
        Ok((schema > 0).then_some(Self { db, schema, has_foreign_log }))
    }

    pub fn is_newer(&self) -> bool {
        self.schema > latest_schema()
    }

    pub fn is_older(&self) -> bool {
        self.schema < latest_schema()
    }

    /// Reads every page, and returns the first flaw.
    pub async fn flaw(&mut self) -> Result<Option<String>, OpenError> {
        let verdict: String = query_scalar("PRAGMA quick_check(1)").fetch_one(&mut self.db).await?;
        Ok((verdict != "ok").then_some(verdict))
    }

    pub async fn matches(&mut self) -> Result<i64, OpenError> {
        Ok(query_scalar("SELECT count(*) FROM matches").fetch_one(&mut self.db).await?)
    }

    /// The most that a backup takes, in bytes.
    pub async fn size(&mut self) -> Result<u64, OpenError> {
        Ok(backup_folder::used_bytes(&mut self.db).await?)
    }

    /// What the bot has last found wrong. An older database has no such list.
    pub async fn problems(&mut self) -> Vec<Problem> {
        problems::read(&mut self.db).await.unwrap_or_default()
    }

    /// The Telegram ids of all the people and groups.
    pub async fn chats(&mut self) -> Result<Vec<i64>, OpenError> {
        let ids = query_scalar(
            "SELECT telegram_id FROM people WHERE telegram_id IS NOT NULL
             UNION ALL SELECT telegram_id FROM chats",
        );
        Ok(ids.fetch_all(&mut self.db).await?)
    }

    /// The highest message id that is remembered, in any chat.
    pub async fn last_message(&mut self) -> Result<i32, OpenError> {
        let id = query_scalar(
            "SELECT max((SELECT coalesce(max(telegram_id), 0) FROM messages),
                        (SELECT coalesce(max(last_typed), 0) FROM people))",
        );
        Ok(id.fetch_one(&mut self.db).await?)
    }
}

/// Whether a bot is running on the database.
pub fn is_in_use(url: &str) -> bool {
    options(url).is_ok_and(|options| is_locked(&options))
}

fn is_locked(options: &SqliteConnectOptions) -> bool {
    let lock = File::open(companion(options.get_filename(), "-lock")).ok();
    lock.is_some_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Fails unless this user could write the database and its companions. Call it with no [`Inspection`]
/// open: closing any handle of a file drops all of the process's locks on it.
pub fn try_writing(url: &str) -> Result<(), OpenError> {
    let options = options(url)?;
    if url.contains("mode=ro") {
        return Err(io::Error::from(io::ErrorKind::ReadOnlyFilesystem).into());
    }
    for suffix in ["", "-lock", "-wal", "-shm"] {
        match File::options().append(true).open(companion(options.get_filename(), suffix)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    let mut probe = tempfile::tempfile_in(folder_of(&companion(options.get_filename(), "")))?;
    io::Write::write_all(&mut probe, &[0; 4096])?;
    Ok(probe.sync_all()?)
}
