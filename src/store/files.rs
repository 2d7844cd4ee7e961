//! The database's files: the lock that keeps a second process out, and setting files aside.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tokio::task::{coop::unconstrained, spawn_blocking};

use super::OpenError;

/// The path of a file next to the database. It follows symbolic links, as SQLite does for its own files.
pub(super) fn companion(database: &Path, suffix: &str) -> PathBuf {
    with_suffix(&database.canonicalize().unwrap_or_else(|_| database.into()), suffix)
}

fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn sync_folder_of(file: &Path) {
    // Not every system can sync a folder.
    let _ = File::open(folder_of(file)).and_then(|folder| folder.sync_all());
}

/// Does slow work on a large file away from the threads that answer taps.
pub(super) async fn blocking(
    work: impl FnOnce() -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    // It never yields to tokio, since a simulated [`Disk`](super::Disk) blocks on it.
    unconstrained(spawn_blocking(work)).await?
}

/// Renames those of the database's files with these suffixes that exist, so that `alenkin.db-wal` becomes
/// `alenkin.db.old-1-wal`. Returns their new names.
pub(super) fn set_aside(database: &Path, suffixes: &[&str]) -> io::Result<Vec<PathBuf>> {
    let database = companion(database, "");
    let is_free = |name: &PathBuf| ["", "-wal"].iter().all(|end| !with_suffix(name, end).exists());
    let mut names = (1..).map(|number| with_suffix(&database, &format!(".old-{number}")));
    let aside = names.find(is_free).expect("a folder holds only so many files");
    let mut moved = Vec::new();
    for suffix in suffixes {
        match fs::rename(with_suffix(&database, suffix), with_suffix(&aside, suffix)) {
            Ok(()) => moved.push(with_suffix(&aside, suffix)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    sync_folder_of(&database);
    Ok(moved)
}

/// Holds the database's lock for as long as it lives. The system drops the lock with its process, so a
/// crash leaves nothing to clear away.
pub(super) struct Files {
    lock: File,
    /// The files that SQLite has open, each with its [`identity`].
    open: Vec<(PathBuf, Option<u64>)>,
}

impl Files {
    pub fn lock(database: &Path) -> Result<Self, OpenError> {
        let name = companion(database, "-lock");
        let lock = File::options().create(true).read(true).append(true).open(name)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { lock, open: Vec::new() }),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// The database's commit stamp as the last run closed it. `None` after a crash.
    pub fn stamp_at_close(&self) -> Option<String> {
        io::read_to_string(&self.lock).ok().filter(|stamp| !stamp.is_empty())
    }

    /// Call it once SQLite has opened the database.
    pub fn note_opened(&mut self, database: &Path) -> io::Result<()> {
        let files = ["", "-wal"].map(|suffix| companion(database, suffix));
        self.open = files.map(|file| (file.clone(), identity(&file))).into();
        self.lock.set_len(0)
    }

    /// Whether the files that SQLite has open still stand under their names.
    pub fn are_in_place(&self) -> bool {
        self.open.iter().all(|(file, opened)| identity(file) == *opened)
    }

    pub fn unlock(&self, stamp: Option<String>) {
        // Errors are ignored: the next start works without the stamp, and the lock ends with the process.
        let _ = (&self.lock).write_all(stamp.unwrap_or_default().as_bytes());
        let _ = self.lock.unlock();
    }
}

/// The file's inode. The file is not opened, since closing it again would drop SQLite's locks on it.
#[cfg(unix)]
fn identity(file: &Path) -> Option<u64> {
    file.metadata().ok().as_ref().map(std::os::unix::fs::MetadataExt::ino)
}

/// On other systems an open file cannot be replaced, so it is enough that it exists.
#[cfg(not(unix))]
fn identity(file: &Path) -> Option<u64> {
    file.exists().then_some(0)
}
