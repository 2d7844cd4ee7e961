//! The way in: gets updates, finds out who asks and where, and turns away floods and repeats.
//!
//! teloxide's dispatcher handles one chat's updates in order, and chats in parallel.

mod command;
mod double_taps;
mod inline;
mod late;
mod limits;
mod messages;
pub(super) mod origin;
mod parse;
mod polling;
mod queue;
mod receiver;
mod recent;
mod taps;
mod webhook;

pub use command::ChatCommand;
pub(super) use command::{OwnerCommand, TypedMove};
pub(super) use double_taps::{DoubleTaps, UserInput};
pub(super) use late::{Age, LateMessages};
pub(super) use limits::RateLimits;
pub use polling::Poller;
pub(super) use queue::Ticket;
pub use queue::dispatcher;
pub use receiver::Receiver;
pub use webhook::{Webhook, WebhookSettings};
