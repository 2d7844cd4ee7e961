//! The service alone, with no Telegram.

mod harness;
mod matches;
mod races;
mod views;
