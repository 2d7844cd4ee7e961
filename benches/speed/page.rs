//! One person's graphic table as its API sees it. The client is a lean one, since it shares the cores
//! with the bot.

use std::time::Duration;

use axum::{
    body::{Body, to_bytes},
    http::{HeaderValue, Request},
};
use hyper_util::{
    client::legacy::connect::HttpConnector,
    rt::{TokioExecutor, TokioTimer},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::{load::Load, seconds};

/// Its connections are shared, as a reverse proxy's are.
pub type Client = hyper_util::client::legacy::Client<HttpConnector, Body>;

pub fn client() -> Client {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    let mut builder = hyper_util::client::legacy::Client::builder(TokioExecutor::new());
    builder.pool_timer(TokioTimer::new()).pool_idle_timeout(seconds(5)).build(connector)
}

/// The parts of a view that a player acts on.
#[derive(Deserialize)]
pub struct View {
    pub id: u64,
    pub version: u64,
    pub phase: String,
    pub seat: Option<usize>,
    pub commands: Vec<Command>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Command {
    pub kind: String,
    pub turn: Option<u16>,
    pub choice: Option<String>,
}

impl View {
    pub fn offered(&self, kind: &str) -> Vec<Command> {
        self.commands.iter().filter(|command| command.kind == kind).cloned().collect()
    }
}

#[derive(Clone)]
pub struct Page {
    pub person: i64,
    client: Client,
    api: String,
    authorization: HeaderValue,
}

impl Page {
    pub fn new(load: &Load, client: &Client, person: i64) -> Self {
        let init_data = load.sandbox.look(|world| world.init_data(person, None));
        Self {
            person,
            client: client.clone(),
            api: format!("{}api/", load.bot().app_url()),
            authorization: format!("tma {init_data}").parse().expect("a header"),
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, String> {
        self.call("GET", path, Body::empty()).await
    }

    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: impl Serialize,
    ) -> Result<T, String> {
        self.call("POST", path, serde_json::to_vec(&body).expect("plain data").into()).await
    }

    pub async fn command(&self, table: u64, command: &Command) -> Result<View, String> {
        self.post(&format!("tables/{table}/commands"), command).await
    }

    async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: Body,
    ) -> Result<T, String> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.api));
        let request = request.header("authorization", &self.authorization).body(body);
        let answer = timeout(seconds(35), self.client.request(request.expect("a request"))).await;
        let answer = answer.map_err(text)?.map_err(text)?;
        let status = answer.status();
        let bytes = to_bytes(Body::new(answer.into_body()), usize::MAX).await.map_err(text)?;
        match status.is_success() {
            true => serde_json::from_slice(&bytes).map_err(text),
            false => Err(format!("{status}: {}", String::from_utf8_lossy(&bytes))),
        }
    }

    /// The view of their table, once its cards have been dealt.
    pub async fn dealt_table(&self) -> View {
        loop {
            let table = &self.get::<Value>("tables").await.expect("a list")["tables"][0];
            if table["round"].is_number() {
                return self.get(&format!("tables/{}", table["id"])).await.expect("a view");
            }
            sleep(Duration::from_millis(100)).await;
        }
    }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
