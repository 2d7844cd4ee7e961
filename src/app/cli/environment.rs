//! The process's variables, with those of the nearest `.env` file. It never changes the process's own.

use std::{
    env,
    error::Error,
    fs::File,
    path::{Path, PathBuf},
};

use super::read_at_most;
use crate::app::config::{
    self, Config,
    env_file::{self, Variables},
};

#[derive(Default)]
pub struct Environment {
    pub file: Option<PathBuf>,
    from_file: Variables,
}

impl Environment {
    /// Reads the `.env` in the working folder or one above it, if there is one.
    pub fn load() -> Result<Self, String> {
        let here = env::current_dir().unwrap_or_default();
        let found = here.ancestors().map(|folder| folder.join(".env")).find(|file| file.is_file());
        let Some(file) = found else { return Ok(Self::default()) };
        let from_file =
            read(&file).map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
        Ok(Self { file: Some(file), from_file })
    }

    /// The process's value wins over the file's.
    pub fn get(&self, name: &str) -> Option<String> {
        let own = env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        own.or_else(|| self.from_file.get(name).cloned())
    }

    pub fn misspellings(&self) -> Vec<String> {
        let own = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let others = self.from_file.keys().filter(|name| env::var_os(name).is_none());
        config::misspellings(own.chain(others.cloned()))
    }
}

fn read(file: &Path) -> Result<Variables, Box<dyn Error>> {
    let bytes = read_at_most(File::open(file)?, 64 << 10, "it is larger than 64 KiB")?;
    Ok(env_file::read(&bytes)?)
}

/// The settings, for a command that uses only this one. Errors in the others are ignored.
pub fn config_for(setting: &str) -> Result<Config, String> {
    let environment = Environment::load()?;
    let (config, errors) = Config::read_partial(|name| environment.get(name));
    let error = errors.into_iter().find(|error| error.setting() == setting);
    error.map_or(Ok(config), |error| Err(error.to_string()))
}
