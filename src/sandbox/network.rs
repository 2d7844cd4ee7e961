//! Carries a call to the server and back, with the delays and faults that a test asks for.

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

/// The delays and the fault of one call. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetworkConditions {
    pub request_delay: Duration,
    pub response_delay: Duration,
    pub fault: Option<Fault>,
    /// Whether a call with a fault is carried out all the same.
    pub is_performed: bool,
}

/// Decides each call's conditions from its method, in lower case, and its parameters.
pub type NetworkFaults = Box<dyn FnMut(&str, &Value) -> NetworkConditions + Send + Sync>;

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
        let network = self.act(|world| (world.network_faults)(&method, &parameters));
        let is_performed = network.fault.is_none() || network.is_performed;
        let result = match (is_performed, method.as_str()) {
            (false, _) => None,
            _ if self.look(|world| world.token_revoked) => {
                Some(Err(Refusal::new(StatusCode::UNAUTHORIZED, "")))
            }
            (true, "getupdates") => {
                pause(network.request_delay).await;
                Some(polling::poll(self, &parameters).await)
            }
            (true, _) => {
                // Spawned, so that the call still arrives if its caller is cancelled.
                let telegram = self.clone();
                let arrival = tokio::spawn(async move {
                    pause(network.request_delay).await;
                    telegram.act(|world| world.call(&method, parameters, network))
                });
                arrival.await.ok()
            }
        };
        pause(network.response_delay).await;
        let plain = |status, body| Answer { status, retry_after: None, body };
        Some(match (network.fault, result) {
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
