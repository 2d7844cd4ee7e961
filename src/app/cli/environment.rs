//! The process's variables, with those of the nearest `.env` file.

use std::{
    env,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::app::config::{self, Config, env_file};

const LARGEST_FILE: u64 = 64 << 10;

/// Adds the variables of the `.env` in this folder or one above it, and returns that file. A variable
/// that is set already wins. Call it before any thread is started.
pub fn load() -> Result<Option<PathBuf>, String> {
    let here = env::current_dir().unwrap_or_default();
    let found = here.ancestors().map(|folder| folder.join(".env")).find(|file| file.is_file());
    let Some(file) = found else { return Ok(None) };
    let variables =
        read(&file).map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
    for (name, value) in variables.into_iter().filter(|(name, _)| env::var_os(name).is_none()) {
        // SAFETY: no other thread runs yet. The logger and the HTTP client read the environment themselves.
        unsafe { env::set_var(name, value) };
    }
    Ok(Some(file))
}

fn read(file: &Path) -> Result<impl IntoIterator<Item = (String, String)> + use<>, String> {
    let mut bytes = Vec::new();
    let reading =
        File::open(file).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if reading.map_err(|error| error.to_string())? as u64 > LARGEST_FILE {
        return Err("it is larger than 64 KiB".into());
    }
    env_file::read(&bytes).map_err(|error| error.to_string())
}

pub fn variable(name: &str) -> Option<String> {
    env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

pub fn misspellings() -> Vec<String> {
    config::misspellings(env::vars_os().filter_map(|(name, _)| name.into_string().ok()))
}

/// The settings, for a command that uses only this one of them.
pub fn config_for(setting: &str) -> Result<Config, String> {
    load()?;
    let (config, faults) = Config::read_what_is_sound(variable);
    let fault = faults.into_iter().find(|fault| fault.setting() == setting);
    fault.map_or(Ok(config), |fault| Err(fault.to_string()))
}
