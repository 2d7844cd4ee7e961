//! A local Bot API server, with people and groups that a test, or a visitor of its page, can act as.
//!
//! It copies Telegram's documented behaviour, limits, refusals and error strings, for the methods that the
//! bot uses. It listens on loopback only, and knows nothing of the bot's code.

mod admin;
mod chat_info;
mod entities;
mod flood;
mod html;
mod inline;
mod methods;
mod network;
mod objects;
mod page;
mod people;
mod polling;
mod refusal;
mod server;
mod uploads;
mod web_apps;
mod webhook;
mod world;

use std::{io, net::Ipv4Addr, ops::Deref, sync::Arc};

use tokio::{net::TcpListener, sync::watch, task::JoinHandle};

pub use inline::InlineResults;
pub use network::{Fault, NetworkConditions, Telegram};
pub use page::TryOut;
pub use people::{Sender, WriteOptions};
pub use uploads::{Photo, uploaded};
pub use world::{BOT_NAME, Button, Call, Message, TOKEN, TapAnswer, World};

use crate::runtime::Clock;

impl Telegram {
    /// `clock` dates the messages and times the limits.
    pub fn new(clock: Clock) -> Self {
        Self(Arc::new(watch::Sender::new(World::new(clock))))
    }
}

/// A [`Telegram`] that is served over HTTP until it is dropped.
pub struct Sandbox {
    url: String,
    telegram: Telegram,
    server: JoinHandle<()>,
}

impl Sandbox {
    /// Starts on a free port.
    pub async fn start(clock: Clock) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}", listener.local_addr()?);
        let telegram = Telegram::new(clock);
        let (answering, pushing) =
            (server::serve(listener, telegram.clone()), webhook::push(telegram.clone()));
        let server = tokio::spawn(async move { tokio::join!(answering, pushing).0 });
        Ok(Self { url, telegram, server })
    }

    /// The value for `TELOXIDE_API_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Deref for Sandbox {
    type Target = Telegram;

    fn deref(&self) -> &Telegram {
        &self.telegram
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.server.abort();
    }
}
