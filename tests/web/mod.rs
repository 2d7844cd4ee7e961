//! The graphic table's API, and how it shares a match with the chat.

mod buttons;
mod harness;
mod hosting;
mod invitations;
mod owner;
mod pages;
mod play;
mod presence;
mod retry;
mod safety;
