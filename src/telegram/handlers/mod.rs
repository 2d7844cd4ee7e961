//! What each command and button does. A handler calls the service, and draws its answer.
//!
//! It waits for its request to be stored, never for a message to be sent, and knows nothing of the rules.

mod admins;
mod advice;
mod buttons;
mod commands;
mod daily;
mod invitations;
mod league;
pub mod membership;
mod opening;
mod owner;
mod pages;
mod privacy;
mod request;
mod seats;
mod settings;
mod stopping;
mod tables;
mod typing;
mod which;

pub use admins::Admins;
pub use buttons::Tap;
pub use request::{Answer, Handled, Request, Sender};
