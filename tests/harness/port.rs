//! Loopback ports for the bot's own listeners, and HTTP requests to them.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use tokio::net::TcpSocket;

use super::*;

/// A loopback port that refuses connections. On Linux it is also kept from other tests, while the bot can
/// still listen on it.
pub struct Port {
    pub address: SocketAddr,
    _kept: Option<TcpSocket>,
}

impl Port {
    pub fn new() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = socket.local_addr().unwrap();
        Self { address, _kept: cfg!(target_os = "linux").then_some(socket) }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The status and the text, or 0 if nothing listens.
    pub async fn get(&self, path: &str) -> (u16, String) {
        match client().get(format!("{}/{path}", self.url())).send().await {
            Ok(answer) => (answer.status().as_u16(), answer.text().await.unwrap()),
            Err(_) => (0, String::new()),
        }
    }

    /// Asks again and again until the answer has this text, and returns its status.
    pub async fn until(&self, path: &str, text: &str) -> u16 {
        let (mut poll, started) =
            (tokio::time::interval(Duration::from_millis(10)), std::time::Instant::now());
        loop {
            let (status, answer) = self.get(path).await;
            if answer.contains(text) {
                return status;
            }
            assert!(started.elapsed() < TIMEOUT, "no {text} in:\n{answer}");
            poll.tick().await;
        }
    }
}

pub fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().timeout(TIMEOUT).build().unwrap()
}
