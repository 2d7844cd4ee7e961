//! A copy of the database as it stood at one moment, taken while matches go on.

use std::{fs::File, io, path::Path};

use sqlx::{
    ConnectOptions, Connection, query, query_scalar,
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};

use super::{
    Inspection, OpenError, find::LAST_TABLE_ID, inspection::folder_of, opening::schema_of,
};

/// More tables than a bot opens between a backup and its restore.
const IDS_SKIPPED: i64 = 1_000_000;
/// The first schema with that table.
const HAS_SPENT_IDS: i64 = 6;

/// Writes the copy to `file`, which appears whole or not at all, and never in place of another.
pub async fn back_up(source: &mut Inspection, file: &Path) -> Result<(), OpenError> {
    let folder = folder_of(file);
    // Only its owner can read such a file, which matters: it holds the hands of matches in play.
    let draft = tempfile::Builder::new().prefix(".alenkin-").tempfile_in(folder)?;
    let name = draft.path().to_str().ok_or(io::Error::from(io::ErrorKind::InvalidFilename))?;
    query("VACUUM INTO ?").bind(name).execute(&mut source.db).await?;

    let options = SqliteConnectOptions::new().filename(name).journal_mode(SqliteJournalMode::Off);
    let mut copy = options.disable_statement_logging().connect().await?;
    // By the time of a restore the chats will show later moves, so a start must draw these tables again.
    query("UPDATE tables SET settled = 0 WHERE phase NOT IN ('closed', 'over')")
        .execute(&mut copy)
        .await?;
    if schema_of(&mut copy).await? >= HAS_SPENT_IDS {
        let last: i64 = query_scalar(LAST_TABLE_ID).fetch_one(&mut copy).await?;
        query("INSERT INTO spent_ids VALUES (?)")
            .bind(last + IDS_SKIPPED)
            .execute(&mut copy)
            .await?;
    }
    copy.close().await?;

    draft.as_file().sync_all()?;
    draft.persist_noclobber(file).map_err(|error| error.error)?;
    // Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
