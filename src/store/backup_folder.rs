//! The backups that the bot takes by itself: one a day, and one before a migration.
//!
//! Each is read through before it gets its name, and an old one is deleted only after that. Files with
//! other names are left alone.

use std::{
    fs::{self, DirBuilder, File},
    io::{self, BufReader, Read},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering},
};

use jiff::{SignedDuration, Timestamp, civil::DateTime, tz::TimeZone};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection, query_scalar, sqlite::SqliteConnectOptions,
};
use tempfile::{Builder, NamedTempFile};

use super::{
    Access, Inspection, OpenError, Store, StoreError, backup, disk,
    files::{blocking, companion, folder_of},
    opening::options,
};

pub const BACKUP_EVERY: SignedDuration = SignedDuration::from_hours(24);
/// What a backup leaves free on its disk, in bytes. It holds some ten thousand matches.
pub const RESERVE: u64 = 250 * MB;
pub const MB: u64 = 1_000_000;

const TIME_FORMAT: &str = "%Y-%m-%d-%H%M%S";
const BEFORE_UPGRADE: &str = "-before-upgrade";
/// SQLite copies about a megabyte in this many of its steps.
const STEPS_BETWEEN_CHECKS: i32 = 100_000;

/// The free bytes on the disk of a folder.
pub type FreeSpace = dyn Fn(&Path) -> io::Result<u64> + Send + Sync;

#[derive(Clone)]
pub struct BackupFolder {
    pub path: PathBuf,
    pub kept: NonZeroUsize,
    /// The database's name without its extension, with which every backup's begins.
    stem: String,
    free_space: Arc<FreeSpace>,
}

pub struct Backup {
    pub taken_at: Timestamp,
    pub file: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error(
        "it needs {} MB and must leave {} MB free, but its disk has {} MB",
        .needed.div_ceil(MB), RESERVE / MB, .free / MB
    )]
    NoRoom { needed: u64, free: u64 },
    #[error("the copy is damaged ({0}), so the database may be too")]
    Damaged(String),
    #[error(transparent)]
    Other(Box<OpenError>),
}

impl<E: Into<OpenError>> From<E> for BackupError {
    fn from(error: E) -> Self {
        Self::Other(Box::new(error.into()))
    }
}

/// The folder that holds the database.
pub fn database_folder(url: &str) -> Result<PathBuf, OpenError> {
    Ok(folder_of(&companion(options(url)?.get_filename(), "")).into())
}

impl BackupFolder {
    /// With no `path`, it is `backups` beside the database.
    pub fn new(
        url: &str,
        path: Option<PathBuf>,
        kept: NonZeroUsize,
        free_space: Arc<FreeSpace>,
    ) -> Result<Self, OpenError> {
        let stem = options(url)?.get_filename().file_stem().unwrap_or_default().to_owned();
        let path = path.unwrap_or(database_folder(url)?.join("backups"));
        Ok(Self { path, kept, stem: stem.to_string_lossy().into(), free_space })
    }

    /// Oldest first.
    pub fn list(&self) -> Vec<Backup> {
        let backup = |file: PathBuf| {
            let name = file.file_name()?.to_str()?;
            let time = name.strip_prefix(&self.stem)?.strip_prefix('-')?.strip_suffix(".db")?;
            let time = DateTime::strptime(TIME_FORMAT, time.trim_end_matches(BEFORE_UPGRADE));
            Some(Backup { taken_at: TimeZone::UTC.to_timestamp(time.ok()?).ok()?, file })
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut backups: Vec<_> = entries.filter_map(|entry| backup(entry.path())).collect();
        backups.sort_by_key(|backup| backup.taken_at);
        backups
    }

    /// The newest backup, leaving out any that a wrong clock has dated in the future.
    pub fn newest(&self, now: Timestamp) -> Option<Backup> {
        self.list().into_iter().rfind(|backup| backup.taken_at <= now)
    }

    /// Fails unless a backup of this size could be written. It makes no folder.
    pub fn probe(&self, size: u64) -> Result<(), BackupError> {
        let nearest = self.path.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(nearest)?;
        match (self.free_space)(nearest)? {
            free if free < size + RESERVE => Err(BackupError::NoRoom { needed: size, free }),
            _ => Ok(()),
        }
    }

    pub(super) async fn take_before_migration(
        &self,
        db: &mut SqliteConnection,
        now: Timestamp,
    ) -> Result<(), BackupError> {
        let draft = self.checked_copy(db, || true).await?;
        // A migration that fails at every start must not push the older backups out.
        if self.newest(now).is_some_and(|last| are_equal(&last.file, draft.path())) {
            return Ok(());
        }
        self.add(draft, now, BEFORE_UPGRADE).await
    }

    /// It gives up once `goes_on` says so, or another program has used up the room.
    async fn checked_copy(
        &self,
        db: &mut SqliteConnection,
        goes_on: impl Fn() -> bool + Send + 'static,
    ) -> Result<NamedTempFile, BackupError> {
        let draft = self.new_draft()?;
        let size = used_bytes(db).await?;
        self.probe(size)?;
        let (folder, free_space) = (self.path.clone(), self.free_space.clone());
        let has_room = move || free_space(&folder).is_ok_and(|free| free >= RESERVE);
        let watch = move || goes_on() && has_room();
        db.lock_handle().await?.set_progress_handler(STEPS_BETWEEN_CHECKS, watch);
        let copied = backup::copy(db, &draft).await;
        db.lock_handle().await?.remove_progress_handler();
        if let Err(error) = copied {
            drop(draft);
            return Err(self.probe(size).err().unwrap_or(error.into()));
        }
        let copy = Inspection::of(SqliteConnectOptions::new().filename(draft.path())).await?;
        let mut copy = copy.ok_or(BackupError::Damaged("it is empty".into()))?;
        let flaw = copy.flaw().await?;
        copy.db.close().await?;
        flaw.map_or(Ok(draft), |flaw| Err(BackupError::Damaged(flaw)))
    }

    /// It always has the same name, so that it replaces one that a crash has left.
    fn new_draft(&self) -> io::Result<NamedTempFile> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.path)?;
        let name = format!(".{}-draft", self.stem);
        for leftover in [name.clone(), format!("{name}-journal")] {
            let _ = fs::remove_file(self.path.join(leftover));
        }
        Builder::new().prefix(&name).rand_bytes(0).tempfile_in(&self.path)
    }

    async fn add(
        &self,
        draft: NamedTempFile,
        now: Timestamp,
        suffix: &str,
    ) -> Result<(), BackupError> {
        let older = self.list();
        let name = format!("{}-{}{suffix}.db", self.stem, now.strftime(TIME_FORMAT));
        let file = self.path.join(name);
        backup::persist(draft, &file)?;
        log::info!("the database has been backed up to {}", file.display());
        for old in older.into_iter().rev().skip(self.kept.get() - 1) {
            blocking(|| fs::remove_file(old.file)).await?;
        }
        Ok(())
    }
}

impl Store {
    /// Takes a backup on a connection of its own, so that play goes on.
    pub async fn back_up(&self, folder: &BackupFolder, now: Timestamp) -> Result<(), BackupError> {
        let mut connection = self.0.backup_reader.lock().await;
        // A copy of some other file would push out a good backup.
        if !self.0.files.are_in_place() {
            return Err(io::Error::other(StoreError::FileGone).into());
        }
        let is_closing = self.0.is_closing.clone();
        let taking = async {
            let db = connection.insert(self.0.options.clone().read_only(true).connect().await?);
            let draft = folder.checked_copy(db, move || !is_closing.load(Ordering::Relaxed)).await;
            if let Some(db) = connection.take() {
                db.close().await?;
            }
            folder.add(draft?, now, "").await
        };
        disk::access(self.0.disk.as_deref(), Access::Upkeep, taking).await
    }
}

/// The most that a copy of the database takes.
pub(super) async fn used_bytes(db: &mut SqliteConnection) -> sqlx::Result<u64> {
    let size = query_scalar(
        "SELECT (page_count - freelist_count) * page_size
         FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
    size.fetch_one(db).await
}

fn are_equal(a: &Path, b: &Path) -> bool {
    let bytes = |file| File::open(file).map(|file| BufReader::new(file).bytes().map(Result::ok));
    bytes(a).is_ok_and(|a| bytes(b).is_ok_and(|b| a.eq(b)))
}
