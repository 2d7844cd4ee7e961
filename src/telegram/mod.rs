//! The chat face: it parses updates, calls the service, and draws what the service answers.

pub mod action;
pub mod client;
pub mod handlers;
pub mod outbound;
#[cfg(test)]
mod properties;
pub mod render;
mod typed;
