//! The way in: teloxide's dispatcher turns commands and taps into table inputs and queries.
//!
//! Updates of one chat are handled in order, and chats in parallel. A handler waits for its input to
//! be stored, never for a message to be sent. This module knows nothing of the rules.

mod admins;
mod allowance;
mod choices;
mod command;
mod exports;
mod gate;
mod hints;
mod incoming;
mod intake;
mod late;
mod lessons;
mod membership;
mod messages;
mod opening;
mod origin;
mod pages;
mod polling;
mod privacy;
mod profile;
mod recent;
mod reception;
mod repeats;
mod reviews;
mod seats;
mod stopping;
mod tables;
mod tap_updates;
mod taps;
mod typing;
mod updates;
mod visit;
mod webhook;
mod which;

use std::sync::Arc;

use jiff::tz::TimeZone;

pub use admins::Admins;
pub use allowance::Allowances;
pub use intake::dispatcher;
pub use late::LateMessages;
pub use polling::Poller;
pub use profile::{follow_name, register_profile};
pub use reception::Reception;
pub use repeats::Repeats;
pub use reviews::Reviews;
pub use webhook::{Webhook, WebhookSettings};

use crate::{
    runtime::{Clock, Tasks},
    service::{Host, People, Thinkers, history::History},
    store::Store,
    telegram::{
        client::Api,
        outbound::{Delivery, Unpaced},
    },
};
use intake::Turn;

/// What the handlers work with.
pub struct Services {
    pub api: Api,
    pub admins: Admins,
    pub late: LateMessages,
    pub host: Arc<Host>,
    pub thinkers: Arc<Thinkers>,
    pub reviews: Reviews,
    pub store: Store,
    pub people: People,
    pub history: History,
    pub delivery: Delivery,
    pub unpaced: Unpaced,
    pub clock: Clock,
    pub zone: TimeZone,
    /// `None` lifts the limits on a person's inputs.
    pub allowances: Option<Allowances>,
    /// `None` lets a double tap count twice.
    pub repeats: Option<Repeats>,
    /// Telegram's ids of the only chats to serve, with their players.
    pub allowed_chats: Option<Vec<i64>>,
    pub work: Tasks,
}
