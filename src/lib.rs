//! A Telegram bot that hosts Аленкин, a Russian exact-bid card game for three.
//!
//! The library's interface is [`game`] (the rules), [`ai`] (computer players) and [`run`] (the
//! program). `docs/architecture.md` maps the rest.

pub mod ai;
mod app;
pub mod game;
mod i18n;
mod runtime;
mod sandbox;
mod service;
mod stats;
mod store;
mod table;
mod telegram;
mod web;

pub use app::cli::run;

/// The way in for this project's tests and benchmarks, which supply their own clock and deals.
///
/// It is no part of the library's interface, and may change in any release.
#[doc(hidden)]
pub mod testing {
    pub use crate::{
        ai::players::heuristic::rule_based_move,
        app::{App, Dependencies, config::Config},
        runtime::Clock,
        sandbox::*,
        service::{ChooseMove, SearchBudget},
        stats::{Rating, Standing, score_against},
        store::{Access, Disk, FreeSpace},
        table::Draw,
        telegram::client::{Request, Transport, TransportError, Upload},
    };

    /// The readers of what strangers send, for the fuzzers.
    pub mod parsers {
        pub use crate::{
            telegram::{
                action::{Action, Link},
                inbound::ChatCommand,
                typed::Typed,
            },
            web::Verifier,
        };
    }

    /// The service and its tables, with no face.
    pub mod service {
        pub use crate::{
            runtime::Tasks,
            service::{Change, Error, Policy, Service, Sources},
            store::Store,
            table::{
                Actor, Author, Command, Event, GroupId, Home, Input, Language, Opening, Pace,
                PersonId, Phase, Place, Rejection, Setup, Table, TableId, TableView, Timer,
            },
        };
    }
}
