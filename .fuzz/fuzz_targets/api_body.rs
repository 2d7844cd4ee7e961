//! A whole bot answers any body without a panic or a server error. An input is a route's name, a space
//! and the body. Its one person has a match that is over, and a game in play.

#![no_main]

use std::sync::LazyLock;

use alenkin::testing::{App, Clock, Config, Dependencies, Draw, Sandbox, SearchBudget, TOKEN};
use axum::{
    body::{Body, to_bytes},
    http::Request,
};
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tower::ServiceExt;

struct Bot {
    app: App,
    authorization: String,
    _kept: (Sandbox, TempDir),
}

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
static BOT: LazyLock<Bot> = LazyLock::new(|| RUNTIME.block_on(Bot::start()));

impl Bot {
    async fn start() -> Self {
        let (clock, folder) = (Clock::system(), tempfile::tempdir().unwrap());
        let sandbox = Sandbox::start(clock.clone()).await.unwrap();
        let config = Config::read(|name| match name {
            "TELOXIDE_TOKEN" => Some(TOKEN.into()),
            "TELOXIDE_API_URL" => Some(sandbox.url().into()),
            "DATABASE_URL" => Some(folder.path().join("fuzz.db").display().to_string()),
            "ALENKIN_RATE_LIMITS" => Some("off".into()),
            _ => None,
        });
        let config = config.unwrap().with_app_at("https://bot.example/app/".parse().unwrap());
        let search_budget = SearchBudget { threads: 1, work: 0 };
        let dependencies =
            Dependencies { search_budget, ..Dependencies::new(clock, Draw::series(1)) };
        let app = App::start(config, dependencies).await.unwrap();
        let init_data = sandbox.act(|world| {
            let person = world.add_person("Ada", None);
            world.init_data(person, None)
        });
        let bot = Self { app, authorization: format!("tma {init_data}"), _kept: (sandbox, folder) };
        bot.call("POST", "settings", r#"{"setting":"top:2"}"#).await;
        let mut view = bot.call("POST", "tables", "{}").await;
        while view["phase"] != "over" {
            view = match view["commands"].as_array().unwrap().iter().find(|it| it["kind"] == "move")
            {
                Some(command) => bot.call("POST", "tables/1/commands", &command.to_string()).await,
                None => bot.call("GET", &format!("tables/1?after={}", view["version"]), "").await,
            };
        }
        bot
    }

    async fn call(&self, method: &str, path: &str, body: &str) -> Value {
        let request = Request::builder().method(method).uri(format!("/app/api/{path}"));
        let request = request.header("authorization", &self.authorization);
        let request = request.body(Body::from(body.to_owned())).unwrap();
        let response = self.app.routes().oneshot(request).await.unwrap();
        assert!(!response.status().is_server_error());
        serde_json::from_slice(&to_bytes(response.into_body(), usize::MAX).await.unwrap()).unwrap()
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (Some((route, body)), bot) = (input.split_once(' '), &*BOT) else { return };
    RUNTIME.block_on(async {
        let path = match route {
            "settings" | "tables" => route.to_owned(),
            "retry" => "tables/1/retry".to_owned(),
            // This leads to the game in play, or opens one if the last has ended.
            "commands" | "hint" => {
                format!("tables/{}/{route}", bot.call("POST", "tables", "{}").await["id"])
            }
            _ => return,
        };
        bot.call("POST", &path, body).await;
    });
});
