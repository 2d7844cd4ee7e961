//! A call's way to the server and back, with the delays and faults that a test asks for.

use std::{sync::Arc, time::Duration};

use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::{sync::watch, time::sleep};

use super::{polling, refusal::Refusal, world::World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The Bot API's own 500.
    ServerError,
    /// A proxy's HTML page.
    BadGateway,
    Reset,
    /// No answer ever comes.
    Silence,
}

/// How one call fares. The default is at once, and well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub there: Duration,
    pub back: Duration,
    pub fault: Option<Fault>,
    /// Whether a call with a fault is carried out all the same.
    pub lands: bool,
}

/// Decides each call's passage from its method, in lower case, and its parameters.
pub type Weather = Box<dyn FnMut(&str, &Value) -> Passage + Send + Sync>;

pub struct Answer {
    pub status: StatusCode,
    pub retry_after: Option<u64>,
    pub body: String,
}

/// The sandbox's Telegram, which can be called with or without HTTP.
#[derive(Clone)]
pub struct Telegram(pub(super) Arc<watch::Sender<World>>);

impl Telegram {
    pub fn look<T>(&self, read: impl FnOnce(&World) -> T) -> T {
        read(&self.0.borrow())
    }

    /// Changes the world, and wakes whoever is waiting on it.
    pub fn act<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let mut result = None;
        self.0.send_modify(|world| result = Some(change(world)));
        result.expect("the change has been made")
    }

    pub async fn wait_until(&self, holds: impl FnMut(&World) -> bool) {
        // The sender is ours, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(holds).await;
    }

    /// A call with the right token. `None` is a connection that is reset.
    pub async fn call(&self, method: &str, parameters: Value) -> Option<Answer> {
        let method = method.to_lowercase();
        let passage = self.act(|world| (world.weather)(&method, &parameters));
        let lands = passage.fault.is_none() || passage.lands;
        let result = match (lands, method.as_str()) {
            (false, _) => None,
            _ if self.look(|world| world.token_revoked) => {
                Some(Err(Refusal::new(StatusCode::UNAUTHORIZED, "")))
            }
            (true, "getupdates") => {
                pause(passage.there).await;
                Some(polling::poll(self, &parameters).await)
            }
            (true, _) => {
                // A call that is on its way arrives, even if its caller gives up or dies.
                let telegram = self.clone();
                let arrival = tokio::spawn(async move {
                    pause(passage.there).await;
                    telegram.act(|world| world.call(&method, parameters, passage))
                });
                arrival.await.ok()
            }
        };
        pause(passage.back).await;
        let plain = |status, body| Answer { status, retry_after: None, body };
        Some(match (passage.fault, result) {
            (None, Some(Ok(result))) => {
                plain(StatusCode::OK, json!({ "ok": true, "result": result }).to_string())
            }
            (None, Some(Err(refusal))) => refusal.into(),
            (Some(Fault::ServerError), _) => {
                Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "restart").into()
            }
            (Some(Fault::BadGateway), _) => {
                plain(StatusCode::BAD_GATEWAY, "<html><h1>502 Bad Gateway</h1></html>".into())
            }
            (Some(Fault::Silence), _) => std::future::pending().await,
            (Some(Fault::Reset), _) | (None, None) => return None,
        })
    }
}

async fn pause(span: Duration) {
    if !span.is_zero() {
        sleep(span).await;
    }
}
