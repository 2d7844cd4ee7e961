//! End-to-end tests that read like the chat.
//!
//! They drive the real dispatcher, HTTP client and SQLite file through the sandbox. Only Telegram,
//! the clock and the deals are staged.

mod commands;
mod delivery;
mod faults;
mod flooding;
mod history;
mod lobby;
mod machine;
mod matches;
mod process;
mod reach;
mod readme;
mod rig;
mod secrecy;
mod stage;
mod stored;
mod taps;
mod trouble;
mod updates;
mod upgrade;
mod weather;
