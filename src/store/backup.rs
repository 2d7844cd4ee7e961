//! A copy of the database as it stood at one moment, taken while matches go on.

use std::{io, path::Path};

use sqlx::{
    ConnectOptions, Connection, query,
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};
use tempfile::NamedTempFile;

use super::{Inspection, OpenError, files};

/// Writes the copy to `file`, which appears whole or not at all, and never in place of another.
pub async fn back_up(source: &mut Inspection, file: &Path) -> Result<(), OpenError> {
    draft(source, file).await?.persist_noclobber(file).map_err(|error| error.error)?;
    files::sync_folder_of(file);
    Ok(())
}

/// A copy on disk, under a temporary name in the folder of `file`.
pub(super) async fn draft(
    source: &mut Inspection,
    file: &Path,
) -> Result<NamedTempFile, OpenError> {
    // Only its owner can read such a file, which matters: it holds the hands of matches in play.
    let draft = tempfile::Builder::new().prefix(".alenkin-").tempfile_in(files::folder_of(file))?;
    let name = draft.path().to_str().ok_or(io::Error::from(io::ErrorKind::InvalidFilename))?;
    query("VACUUM INTO ?").bind(name).execute(&mut source.db).await?;
    // A start knows a copy by its not being in write-ahead mode.
    let options = SqliteConnectOptions::new().filename(name).journal_mode(SqliteJournalMode::Off);
    options.disable_statement_logging().connect().await?.close().await?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
