//! The ports of the webhook and the graphic table. They share one if their addresses are equal.

use std::net::SocketAddr;

use axum::Router;
use tokio::net::{TcpListener, TcpSocket};

use super::{
    FatalError,
    config::{APP_LISTEN, Config, WEBHOOK_LISTEN},
};

/// After a restart, every open page connects at once.
const BACKLOG: u32 = 4096;

pub struct Listeners(Vec<Listener>);

struct Listener {
    settings: Vec<&'static str>,
    socket: TcpListener,
    router: Router,
}

/// Each address to listen on, with the settings that name it.
pub fn addresses(config: &Config) -> Vec<(Vec<&'static str>, SocketAddr)> {
    let webhook = config.webhook.as_ref().map(|webhook| webhook.listen);
    match (webhook, config.app.as_ref().and_then(|app| app.listen)) {
        (Some(webhook), Some(app)) if webhook == app => {
            vec![(vec![WEBHOOK_LISTEN, APP_LISTEN], app)]
        }
        (webhook, app) => [(WEBHOOK_LISTEN, webhook), (APP_LISTEN, app)]
            .into_iter()
            .filter_map(|(setting, address)| Some((vec![setting], address?)))
            .collect(),
    }
}

impl Listeners {
    pub async fn bind(config: &Config) -> Result<Self, FatalError> {
        let mut listeners = Vec::new();
        for (settings, address) in addresses(config) {
            let socket = listen(settings[0], address).await?;
            listeners.push(Listener { settings, socket, router: Router::new() });
        }
        Ok(Self(listeners))
    }

    /// Serves these routes at the address of this setting, if it has one.
    pub fn add(&mut self, setting: &str, routes: Router) {
        if let Some(own) = self.0.iter_mut().find(|one| one.settings.contains(&setting)) {
            own.router = std::mem::take(&mut own.router).merge(routes);
        }
    }

    pub fn into_servers(self) -> impl Iterator<Item = (TcpListener, Router)> {
        self.0.into_iter().map(|listener| (listener.socket, listener.router))
    }
}

pub async fn listen(setting: &'static str, address: SocketAddr) -> Result<TcpListener, FatalError> {
    let failed = |cause| FatalError::Listener { setting, address, cause };
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() };
    let listener = socket.and_then(|socket| {
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    });
    let listener = listener.map_err(failed)?;
    log::info!("listening on {} ({setting})", listener.local_addr().map_err(failed)?);
    Ok(listener)
}
