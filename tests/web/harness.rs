//! A bot that serves the graphic table, and people's pages as its API sees them.

use alenkin::testing::Telegram;
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};

use crate::harness::*;

/// A bot with the app on, and the app's port.
pub async fn with_app(settings: &[(&'static str, &'static str)]) -> (TestEnv, Port) {
    let (mut env, port) = (TestEnv::with(seeded(), settings).await, Port::new());
    let listen = port.address.to_string();
    env.restart_with(&[("ALENKIN_APP_URL", APP_URL), ("ALENKIN_APP_LISTEN", &listen)]).await;
    (env, port)
}

#[derive(Clone)]
pub struct Page {
    pub person: i64,
    pub init_data: String,
    /// The code of the invitation that has led them here.
    pub invitation: Option<String>,
    api: String,
    client: Client,
}

impl Page {
    pub fn new(person: i64, sandbox: &Telegram, port: &Port) -> Self {
        // A connection that is kept would be dead after a restart.
        let client = Client::builder().no_proxy().timeout(TIMEOUT).pool_max_idle_per_host(0);
        Self {
            person,
            init_data: sandbox.look(|world| world.init_data(person, None)),
            invitation: None,
            api: format!("{}/app/api", port.url()),
            client: client.build().unwrap(),
        }
    }

    async fn send(&self, mut request: RequestBuilder) -> (u16, Value) {
        if let Some(code) = &self.invitation {
            request = request.header("x-invitation", code);
        }
        let answer =
            request.header("authorization", format!("tma {}", self.init_data)).send().await;
        let answer = answer.unwrap();
        (answer.status().as_u16(), answer.json().await.unwrap_or_default())
    }

    pub async fn get(&self, path: &str) -> (u16, Value) {
        self.send(self.client.get(format!("{}/{path}", self.api))).await
    }

    pub async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        self.send(self.client.post(format!("{}/{path}", self.api)).json(&body)).await
    }

    /// Opens a table, as a page that has just loaded does.
    pub async fn open(&self, table: i64) -> Value {
        ok(self.get(&format!("tables/{table}")).await)
    }

    pub async fn command(&self, table: i64, command: Value) -> (u16, Value) {
        self.post(&format!("tables/{table}/commands"), command).await
    }

    /// Sends the first command of this kind that the table offers.
    pub async fn does(&self, table: i64, kind: &str) -> Value {
        let view = self.open(table).await;
        let command = offered(&view, kind).unwrap_or_else(|| panic!("no {kind} in {view}"));
        ok(self.command(table, command).await)
    }

    pub async fn leaves_page(&self, table: i64) {
        assert_eq!(self.post(&format!("tables/{table}/away"), json!({})).await.0, 204);
    }

    /// Starts a request that waits for a version after this view's.
    pub fn waits(&self, view: &Value) -> tokio::task::JoinHandle<(u16, Value)> {
        let (page, path) =
            (self.clone(), format!("tables/{}?after={}", view["id"], view["version"]));
        tokio::spawn(async move { page.get(&path).await })
    }
}

#[track_caller]
pub fn ok((status, body): (u16, Value)) -> Value {
    assert_eq!(status, 200, "{body}");
    body
}

pub fn offered(view: &Value, kind: &str) -> Option<Value> {
    view["commands"].as_array().unwrap().iter().find(|command| command["kind"] == kind).cloned()
}

/// Аня, Боря and Вера at table 1, with Аня to bid, and a page for each that is not yet open.
pub async fn friends_with_pages(command: &str) -> (TestEnv, Port, i64, [Page; 3]) {
    let (mut env, port) = with_app(&[]).await;
    let (group, people) = env.friends_playing(command).await;
    let pages = people.map(|person| Page::new(person, &env.sandbox, &port));
    (env, port, group, pages)
}

/// Makes the moves of these pages until none is on turn. Each view that they get goes to `see`.
pub async fn play_in_app(
    env: &mut TestEnv,
    table: i64,
    pages: &[Page],
    mut see: impl FnMut(&Value),
) -> usize {
    let mut moves = 0;
    loop {
        let before = moves;
        for page in pages {
            env.settle().await;
            let view = page.open(table).await;
            see(&view);
            let all = view["commands"].as_array().unwrap().iter();
            let choices: Vec<_> = all.filter(|command| command["kind"] == "move").collect();
            if !choices.is_empty() {
                see(&ok(page.command(table, choices[moves % choices.len()].clone()).await));
                moves += 1;
            }
        }
        if moves == before {
            return moves;
        }
    }
}
