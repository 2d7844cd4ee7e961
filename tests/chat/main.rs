//! End-to-end tests that read like the chat.
//!
//! They drive the real dispatcher, HTTP client and SQLite file through the sandbox. Only Telegram,
//! the clock and the deals are staged.

mod access;
mod advice;
mod allowed;
mod backup;
mod books;
mod burden;
mod check;
mod clocks;
mod commands;
mod cues;
mod delivery;
mod double_taps;
mod downtime;
mod fairness;
mod faults;
mod figures;
mod flooding;
mod forced;
mod history;
mod hopping;
mod kills;
mod lesson;
mod levels;
mod lobby;
mod machine;
mod manual;
mod matches;
mod monitor;
mod pictures;
mod privacy;
mod process;
mod proxy;
mod reach;
mod relaxed;
mod restore;
mod results;
mod rig;
mod seats;
mod secrecy;
mod setup;
mod simulation;
mod snapshots;
mod solo;
mod spreadsheets;
mod stage;
mod stored;
mod stuck;
mod tables;
mod taps;
mod telegram;
mod trouble;
mod try_out;
mod typing;
mod updates;
mod upgrade;
mod voting;
mod weather;
mod webhook;

/// A number from the environment, by which a long run is asked for.
fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.trim().parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}
