//! Why the bot cannot run, in one line that says what to do.

use std::{io, net::SocketAddr};

use crate::{store::OpenError, telegram::client::ApiError};

#[derive(Debug, thiserror::Error)]
pub enum FatalError {
    #[error(
        "cannot use the database {url} ({cause}): set DATABASE_URL to a file that the bot may write, in a folder that exists and has free space"
    )]
    Database { url: String, cause: String },
    #[error(
        "the database {0} is already in use by another alenkin process: stop that one first, or set DATABASE_URL to another file"
    )]
    DatabaseInUse(String),
    #[error(
        "the database {0} is from a newer version of alenkin, and has been left untouched: run that version"
    )]
    DatabaseNewer(String),
    #[error(
        "the database needs an upgrade, and has been left untouched, as {0}: free some space, set ALENKIN_BACKUP_FOLDER to another folder, or run alenkin backup and set ALENKIN_BACKUPS_KEPT=0"
    )]
    NoBackup(OpenError),
    #[error("cannot set up the connection to Telegram: check TELOXIDE_PROXY")]
    Client,
    #[error("Telegram refuses the token: copy TELOXIDE_TOKEN from @BotFather again")]
    Token,
    #[error("the Bot API server refuses getMe ({0}): check TELOXIDE_TOKEN and TELOXIDE_API_URL")]
    Server(ApiError),
    #[error("cannot listen on {address} ({cause}): set {setting} to a free port of this machine")]
    Listener { setting: &'static str, address: SocketAddr, cause: io::Error },
    #[error(
        "Telegram refuses the webhook ({0}): ALENKIN_WEBHOOK_URL must be a public HTTPS address on port 443, 80, 88 or 8443"
    )]
    Webhook(ApiError),
    #[error("a part of the bot has failed (see the log): start it again")]
    Broken,
}

impl FatalError {
    pub fn of_database(url: &str, error: OpenError) -> Self {
        match error {
            OpenError::InUse => Self::DatabaseInUse(url.into()),
            OpenError::Newer => Self::DatabaseNewer(url.into()),
            OpenError::Backup { .. } => Self::NoBackup(error),
            other => Self::Database { url: url.into(), cause: other.to_string() },
        }
    }
}
