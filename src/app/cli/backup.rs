//! `alenkin backup FILE`.

use std::path::Path;

use super::{block_on, environment, print};
use crate::{
    app::config::DATABASE_URL,
    store::{Inspection, OpenError, back_up},
};

pub fn run(file: &Path) -> Result<(), String> {
    let (url, name) = (environment::config_for(DATABASE_URL)?.database_url, file.display());
    if file.symlink_metadata().is_ok() {
        return Err(format!("{name} exists already: name a new file"));
    }
    block_on(async {
        let unreadable = |error: OpenError| {
            format!("cannot read the database {url} ({error}): run alenkin check")
        };
        let mut source = Inspection::open(&url).await.map_err(unreadable)?.ok_or_else(|| {
            format!(
                "there is no database at {url}: run this in the bot's folder, or set DATABASE_URL"
            )
        })?;
        back_up(&mut source, file).await.map_err(|error| {
            format!("cannot write {name} ({error}): name a file in a folder that exists and has free space")
        })?;
        let size = file.metadata().map_or(0, |file| file.len());
        print(&format!("Copied {url} to {name} ({} kB).", size / 1000))
    })
}
