//! Telling whether a database file is the one that the last run left, and whether a `-wal` is its own.
//!
//! SQLite applies any write-ahead log that it finds beside a database. So each commit stores a random
//! stamp, next to the one before it. A database's own log then always holds the stamp that is in the
//! main file: as the first commit's previous one, or as that of a commit that has been checkpointed.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection, query_scalar, sqlite::SqliteConnectOptions,
};

use super::{files::companion, opening::schema_of};

/// A transaction that has changed nothing gets no stamp, and so still costs no sync of the disk.
pub(super) const STAMP: &str = "UPDATE commit_stamp
     SET changes = total_changes() + 1, previous = current,
         current = 'commit-stamp-' || hex(randomblob(8))
     WHERE changes <> total_changes()";
const PREFIX: &str = "commit-stamp-";
/// The migration stores this one, so it also stands for any older database.
const FIRST: &str = "commit-stamp-first";
const FIRST_STAMPED_SCHEMA: i64 = 7;

pub(super) async fn current(db: &mut SqliteConnection) -> sqlx::Result<String> {
    if schema_of(db).await? < FIRST_STAMPED_SCHEMA {
        return Ok(FIRST.into());
    }
    query_scalar("SELECT current FROM commit_stamp").fetch_one(db).await
}

/// Whether the database is a copy that was put in place, so that any `-wal` beside it belongs to another. Call
/// it only while no bot is running on it. In doubt it answers no, since the log may hold moves.
pub(super) async fn is_a_copy(options: &SqliteConnectOptions, at_close: Option<String>) -> bool {
    // A backup is not in write-ahead mode, as a database that the bot has opened always is.
    match is_in_wal_mode(options.get_filename()) {
        Ok(true) => {}
        Ok(false) => return true,
        Err(_) => return false,
    }
    let Ok(mut db) = options.clone().read_only(true).immutable(true).connect().await else {
        return false;
    };
    let stamp = current(&mut db).await;
    let _ = db.close().await;
    let Ok(stamp) = stamp else { return false };
    let log = fs::read(companion(options.get_filename(), "-wal")).unwrap_or_default();
    if log_holds(&log, PREFIX) {
        !log_holds(&log, &stamp)
    } else {
        at_close.is_some_and(|at_close| at_close != stamp)
    }
}

/// The offsets here and below are those of <https://sqlite.org/fileformat2.html>.
fn is_in_wal_mode(database: &Path) -> io::Result<bool> {
    let mut header = [0; 20];
    File::open(database)?.read_exact(&mut header)?;
    Ok(!header.starts_with(b"SQLite format 3") || header[18..] == [2, 2])
}

/// Whether the log contains this text. Frames whose salt differs from the header's are left over from
/// before the log was last reset, and are skipped.
fn log_holds(log: &[u8], text: &str) -> bool {
    let Some((header, frames)) = log.split_first_chunk::<32>() else { return false };
    let page_size = u32::from_be_bytes([header[8], header[9], header[10], header[11]]);
    frames
        .chunks_exact(24 + page_size as usize)
        .take_while(|frame| frame[8..16] == header[16..24])
        .any(|frame| frame.windows(text.len()).any(|bytes| bytes == text.as_bytes()))
}
