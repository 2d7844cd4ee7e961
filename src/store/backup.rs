//! A copy of the database as it stood at one moment, taken while matches go on.

use std::{io, path::Path};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection, query,
    sqlite::{SqliteConnectOptions, SqliteJournalMode},
};
use tempfile::{Builder, NamedTempFile};

use super::{Inspection, OpenError, files};

/// Writes the copy to `file`, which appears whole or not at all, and never in place of another.
pub async fn back_up(source: &mut Inspection, file: &Path) -> Result<(), OpenError> {
    let draft = draft_beside(file)?;
    copy(&mut source.db, &draft).await?;
    Ok(persist(draft, file)?)
}

/// An empty file that only its owner can read, which matters: a copy holds the hands of matches in play.
pub(super) fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    Builder::new().prefix(".alenkin-").tempfile_in(files::folder_of(file))
}

pub(super) async fn copy(
    source: &mut SqliteConnection,
    draft: &NamedTempFile,
) -> Result<(), OpenError> {
    let name = draft.path().to_str().ok_or(io::Error::from(io::ErrorKind::InvalidFilename))?;
    query("VACUUM INTO ?").bind(name).execute(source).await?;
    // A start knows a copy by its not being in write-ahead mode.
    let options = SqliteConnectOptions::new().filename(name).journal_mode(SqliteJournalMode::Off);
    options.disable_statement_logging().connect().await?.close().await?;
    let file = draft.as_file().try_clone()?;
    Ok(files::blocking(move || file.sync_all()).await?)
}

pub(super) fn persist(draft: NamedTempFile, file: &Path) -> io::Result<()> {
    draft.persist_noclobber(file).map_err(|error| error.error)?;
    files::sync_folder_of(file);
    Ok(())
}
