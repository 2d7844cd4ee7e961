//! A Telegram bot that hosts Аленкин, a Russian exact-bid card game for three.
//!
//! The library's interface is [`game`] (the rules), [`ai`] (computer players) and [`run`] (the
//! program). `docs/architecture.md` maps the rest.

mod action;
pub mod ai;
mod api;
mod app;
mod arena;
mod bot;
mod cli;
mod clock;
mod config;
mod delivery;
mod figures;
pub mod game;
mod history;
mod host;
mod id;
mod language;
mod monitor;
mod month;
mod people;
mod pool;
#[cfg(test)]
mod properties;
mod sandbox;
mod screen;
mod settings;
mod store;
mod table;
mod thinking;
mod training;
mod typed;
mod work;

pub use cli::run;

/// The way in for this project's tests and benchmarks, which supply their own clock and deals.
///
/// It is no part of the library's interface, and may change in any release.
#[doc(hidden)]
pub mod testing {
    pub use crate::{
        ai::thumb::rule_based_move,
        api::{Request, Silence, Upload, Wire},
        app::{App, Surroundings},
        clock::Clock,
        config::Config,
        host::Think,
        sandbox::*,
        store::{Access, Disk},
        table::Draw,
        thinking::Means,
    };
}
