//! `alenkin restore FILE`.

use std::path::Path;

use super::{block_on, environment, print};
use crate::{
    app::{FatalError, config::DATABASE_URL},
    store::{OpenError, RestoreError, restore},
};

pub fn run(file: &Path) -> Result<(), String> {
    let (url, name) = (environment::config_for(DATABASE_URL)?.database_url, file.display());
    if !file.is_file() {
        return Err(format!("there is no file {name}: name one that alenkin backup has written"));
    }
    block_on(async {
        let aside = restore(&url, file).await.map_err(|error| match error {
            RestoreError::Target(OpenError::InUse) => {
                format!("the bot is running on {url}: stop it first. Nothing has been changed")
            }
            RestoreError::Target(error) => FatalError::of_database(&url, error).to_string(),
            fault => format!("cannot restore {name}: {fault}. Nothing has been changed"),
        })?;
        for old in aside {
            print(&format!("Set aside: {}", old.display()))?;
        }
        print(&format!(
            "Restored {name} to {url}. Start the bot, and it will tell the open tables."
        ))
    })
}
