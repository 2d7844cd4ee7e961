//! The graphic table on a phone, as `assets/app/sync.js` runs it, over a network that fails.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::Clock;
use axum::{
    Router,
    body::{Body, to_bytes},
    http::Request,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

const PATIENCE: Duration = Duration::from_secs(35);
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// The running bot's routes, and the token that its end cancels.
pub type Server = Arc<Mutex<Option<(Router, CancellationToken)>>>;

/// A request that the bot has answered, whether or not the answer arrived.
pub struct Exchange {
    pub person: i64,
    pub table: i64,
    pub at: Duration,
    pub command: Option<Value>,
    pub status: u16,
    pub answer: Value,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Signal {
    #[default]
    Good,
    /// Some requests are lost on their way there, in the bot's hands, or on their way back.
    Weak,
    /// The phone is asleep or has no network, and the bot has not been told.
    None,
}

/// What all the pages of a run share.
#[derive(Clone)]
pub struct Network {
    pub server: Server,
    pub clock: Clock,
    pub exchanges: Arc<Mutex<Vec<Exchange>>>,
}

pub struct PageState {
    pub signal: Signal,
    pub view: Option<Value>,
    pub is_sending: bool,
    /// Whether the bot has turned the page away.
    pub is_refused: bool,
    rng: StdRng,
}

#[derive(Clone)]
pub struct Page {
    pub table: i64,
    pub state: Arc<Mutex<PageState>>,
    person: i64,
    init_data: String,
    network: Network,
    closed: CancellationToken,
}

impl Page {
    pub fn new(network: &Network, person: i64, init_data: String, table: i64, seed: u64) -> Self {
        let (signal, rng) = (Signal::Good, StdRng::seed_from_u64(seed));
        let state = PageState { signal, view: None, is_sending: false, is_refused: false, rng };
        let (state, closed) = (Arc::new(state.into()), CancellationToken::new());
        Self { table, state, person, init_data, network: network.clone(), closed }
    }

    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let closed = self.closed.clone();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = closed.cancelled() => {}
                () = task => {}
            }
        });
    }

    /// Waits for view after view, and starts afresh after a lost one.
    pub fn follow(&self) {
        let page = self.clone();
        self.spawn(async move {
            let mut query = String::new();
            loop {
                query = match page.call(&query, None).await {
                    Some((200, view)) if view["phase"] == "over" || view["phase"] == "closed" => {
                        return page.receive(view);
                    }
                    Some((200, view)) => {
                        let query = format!("?after={}", view["version"]);
                        page.receive(view);
                        query
                    }
                    Some((401..=409, _)) => return page.state.lock().unwrap().is_refused = true,
                    _ => {
                        sleep(RETRY_AFTER).await;
                        String::new()
                    }
                };
            }
        });
    }

    pub fn send(&self, command: Value) {
        self.state.lock().unwrap().is_sending = true;
        let page = self.clone();
        self.spawn(async move {
            match page.call("/commands", Some(command)).await {
                Some((200, view)) => page.receive(view),
                _ => sleep(RETRY_AFTER).await,
            }
            page.state.lock().unwrap().is_sending = false;
        });
    }

    /// A page that is killed does not say that it has gone.
    pub fn close(self, says_so: bool) {
        self.closed.cancel();
        if says_so {
            tokio::spawn(async move { self.call("/away", Some(Value::Null)).await });
        }
    }

    fn receive(&self, view: Value) {
        let known = &mut self.state.lock().unwrap().view;
        if known.as_ref().is_none_or(|known| known["version"].as_u64() <= view["version"].as_u64())
        {
            *known = Some(view);
        }
    }

    /// A short delay, or `None` if the message is lost.
    fn passage(&self) -> Option<Duration> {
        let PageState { signal, rng, .. } = &mut *self.state.lock().unwrap();
        let arrives = match signal {
            Signal::Good => true,
            Signal::Weak => rng.random_ratio(3, 4),
            Signal::None => false,
        };
        arrives.then(|| Duration::from_millis(rng.random_range(1..100)))
    }

    async fn call(&self, path: &str, body: Option<Value>) -> Option<(u16, Value)> {
        sleep(self.passage()?).await;
        let (routes, ended) = self.network.server.lock().unwrap().clone()?;
        let request = Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(format!("/app/api/tables/{}{path}", self.table))
            .header("authorization", format!("tma {}", self.init_data))
            .body(body.as_ref().map_or(Body::empty(), |body| body.to_string().into()));
        // A connection that breaks now drops the handler, as likely as not in the middle of a commit.
        let patience = self.passage().map_or(Duration::from_millis(4), |_| PATIENCE);
        let response = tokio::select! {
            biased;
            () = ended.cancelled() => return None,
            response = timeout(patience, routes.oneshot(request.unwrap())) => response.ok()?.unwrap(),
        };
        let status = response.status().as_u16();
        let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
        let answer: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        self.network.exchanges.lock().unwrap().push(Exchange {
            person: self.person,
            table: self.table,
            at: self.network.clock.uptime(),
            command: body.filter(Value::is_object),
            status,
            answer: answer.clone(),
        });
        sleep(self.passage()?).await;
        Some((status, answer))
    }
}
