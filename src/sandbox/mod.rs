//! A local Bot API server, with people and groups that a test can act as.
//!
//! It copies Telegram's documented behaviour, refusals and error strings, for the methods that the
//! bot uses. It listens on loopback only, and knows nothing of the bot's insides.

mod acts;
mod html;
mod methods;
mod refusal;
mod server;
mod wire;
mod world;

use std::{io, net::Ipv4Addr, sync::Arc};

use tokio::{net::TcpListener, sync::watch, task::JoinHandle};

pub use acts::Writing;
pub use world::{BOT_NAME, Button, Call, Message, TOKEN, TapAnswer, World};

use crate::clock::Clock;

/// Serves until it is dropped.
pub struct Sandbox {
    url: String,
    world: Arc<watch::Sender<World>>,
    server: JoinHandle<()>,
}

impl Sandbox {
    /// Starts on a free port. `clock` dates the messages and times the flood waits.
    pub async fn start(clock: Clock) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}", listener.local_addr()?);
        let world = Arc::new(watch::Sender::new(World::new(clock)));
        let server = tokio::spawn(server::serve(listener, world.clone()));
        Ok(Self { url, world, server })
    }

    /// The value for `TELOXIDE_API_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn look<T>(&self, read: impl FnOnce(&World) -> T) -> T {
        read(&self.world.borrow())
    }

    pub fn act<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        server::change(&self.world, change)
    }

    pub async fn wait_until(&self, holds: impl FnMut(&World) -> bool) {
        // The sender is ours, so the channel cannot close.
        let _ = self.world.subscribe().wait_for(holds).await;
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.server.abort();
    }
}
