//! End-to-end tests that read like the chat.
//!
//! They drive the real dispatcher, HTTP client and SQLite file through the sandbox. Only Telegram,
//! the clock and the deals are staged.

mod commands;
mod delivery;
mod history;
mod lobby;
mod matches;
mod process;
mod readme;
mod secrecy;
mod stage;
mod stored;
mod taps;
