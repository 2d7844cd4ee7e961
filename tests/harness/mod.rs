//! What the end-to-end tests share. A test file imports all of it with `use crate::harness::*`.
//!
//! [`TestEnv`] runs the bot in the test's process, and [`BotProcess`] runs the real binary. Tests name
//! messages and buttons by their Fluent keys, through [`mod@text`].

mod actions;
mod call_faults;
mod config;
mod database;
mod deals;
mod disk;
mod env;
mod fixtures;
mod messages;
mod port;
mod process;
mod queries;
mod text;
mod transport;

pub use self::{
    call_faults::*, config::*, database::*, deals::*, disk::*, env::*, messages::*, port::*,
    process::*, text::*, transport::*,
};

/// A whole number from an environment variable, such as `MATCHES` or `SEED`.
pub fn env_number(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.trim().parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}
