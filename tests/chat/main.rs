//! End-to-end tests that read like the chat.
//!
//! They drive the real dispatcher, HTTP client and SQLite file through the sandbox. Only Telegram,
//! the clock and the deals are staged.

mod books;
mod commands;
mod delivery;
mod faults;
mod flooding;
mod history;
mod kills;
mod lobby;
mod machine;
mod matches;
mod process;
mod reach;
mod readme;
mod rig;
mod secrecy;
mod simulation;
mod stage;
mod stored;
mod taps;
mod trouble;
mod updates;
mod upgrade;
mod weather;

/// A number from the environment, by which a long run is asked for.
fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.trim().parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}
