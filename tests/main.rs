//! The integration tests. They are one binary, so that they link once and share the cores.

mod chat;
mod engine;
mod game;
mod harness;
mod layers;
mod replay;
mod sandbox;
mod service;
mod web;
