//! `alenkin sandbox`, through the page's own requests. `tests/browser` plays it in a browser.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use crate::harness::*;

struct Page {
    url: String,
    process: Child,
    _output: BufReader<ChildStdout>,
}

impl Page {
    async fn open(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        command.args(["sandbox", "--port", "0"]).args(arguments).current_dir(folder).env_clear();
        // The sandbox must heed none of the bot's settings.
        command.env("TELOXIDE_API_URL", "http://127.0.0.1:0").env("DATABASE_URL", "live.db");
        command.env("TMPDIR", folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let (mut output, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let url = line.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
        let page = Self { url: url.into(), process, _output: output };
        page.post("open", json!({ "language": "en" })).await;
        page
    }

    async fn post(&self, path: &str, body: Value) -> reqwest::Response {
        client().post(format!("{}api/{path}", self.url)).json(&body).send().await.unwrap()
    }

    /// Waits for a message with this text in Anya's chat. Returns her id and the message.
    async fn shows(&self, text: &str) -> (Value, Value) {
        let mut version = String::new();
        loop {
            let state = client().get(format!("{}api/state?after={version}", self.url)).send();
            let state: Value = state.await.unwrap().json().await.unwrap();
            let chat = &state["chats"][1];
            let mut messages = chat["messages"].as_array().unwrap().iter();
            if let Some(found) = messages.rfind(|m| m["text"].as_str().unwrap().shows(text)) {
                return (chat["id"].clone(), found.clone());
            }
            assert_ne!(state["version"], version, "no {text} in {chat:#}");
            version = state["version"].as_str().unwrap().into();
        }
    }

    async fn says(&self, text: &str) {
        let (anya, _) = self.shows(en!("welcome-private")).await;
        let said = self.post("say", json!({ "person": anya, "chat": anya, "text": text })).await;
        assert_eq!(said.status(), 204);
    }

    async fn bids(&self, round: u8) {
        self.shows(EN.round(round, 2)).await;
        let (anya, hand) = self.shows(en!("your-bid")).await;
        let mut buttons = hand["buttons"].as_array().unwrap().iter().map(|row| &row[0]);
        let data = &buttons.find(|button| button["label"] == "0").unwrap()["data"];
        let tap = json!({ "person": anya, "chat": anya, "message": hand["id"], "data": data });
        let taps = async || -> Value { self.post("tap", tap.clone()).await.json().await.unwrap() };
        // The try-out has no rate limits, and still ignores a double tap. It runs on the real clock.
        tokio::time::sleep(BETWEEN_TAPS).await;
        let (first, second) = tokio::join!(taps(), taps());
        let mut toasts = [&first, &second].map(|answer| answer["text"].as_str().unwrap());
        toasts.sort();
        let mut expected = [en!("notice-double-tap"), en!("notice-bid", bid = 0)];
        expected.sort();
        assert_eq!(toasts, expected);
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_match_is_played_with_no_token_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut page = Page::open(folder.path(), &["--seed", "1"]).await;
    page.says("/new 1").await;
    page.bids(1).await;
    page.bids(2).await;
    let (_, result) = page.shows(en!("match-over")).await;
    let photo = format!("{}{}", page.url, &result["photo"]["url"].as_str().unwrap()[1..]);
    let photo = client().get(photo).send().await.unwrap().bytes().await.unwrap();
    assert!(photo.starts_with(b"\x89PNG"));

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let interrupt = format!("kill -INT {}", page.process.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(page.process.wait().unwrap().success());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_named_database_keeps_a_match_for_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--database", "my 100% games.db", "--seed", "1"];
    let page = Page::open(folder.path(), &arguments).await;
    page.says("/new 1").await;
    page.bids(1).await;
    drop(page);
    assert!(folder.path().join(arguments[1]).exists());
    let page = Page::open(folder.path(), &arguments).await;
    page.shows("/games").await;
    page.says("/table").await;
    page.bids(2).await;
    page.shows(en!("match-over")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_same_seed_repeats_the_deals() {
    let code_of_deals = async |arguments: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let page = Page::open(folder.path(), arguments).await;
        page.says("/new").await;
        let (_, hand) = page.shows(en!("commitment", ..)).await;
        let (_, code) = hand["html"].as_str().unwrap().split_once("<code>").unwrap();
        code.split_once("</code>").unwrap().0.to_owned()
    };
    let seeded = code_of_deals(&["--seed", "1"]).await;
    assert_eq!(code_of_deals(&["--seed", "1"]).await, seeded);
    assert_ne!(code_of_deals(&["--seed", "2"]).await, seeded);
    assert_ne!(code_of_deals(&[]).await, code_of_deals(&[]).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_real_bots_database_is_refused_untouched() {
    let (process, real) = (BotProcess::new().await, include_bytes!("../data/schema-6.sqlite"));
    fs::write(process.database_file(), real).unwrap();
    let (has_run, report) =
        process.run(&["sandbox", "--port", "0", "--database", "alenkin.db"]).await;
    assert!(!has_run && report.contains("it belongs to a real bot"), "{report}");
    assert!(fs::read(process.database_file()).unwrap() == real);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_page_takes_only_its_own_requests() {
    let folder = tempfile::tempdir().unwrap();
    let page = Page::open(folder.path(), &[]).await;
    let index = client().get(&page.url).send().await.unwrap();
    assert!(
        index.headers()["content-security-policy"].as_bytes().starts_with(b"default-src 'self'")
    );
    let renamed = client().get(&page.url).header("Host", "example.invalid").send();
    assert_eq!(renamed.await.unwrap().status(), 403);

    let anya = page.shows(en!("welcome-private")).await.0.as_i64().unwrap();
    let saying = |chat: i64, text: &str| json!({ "person": anya, "chat": chat, "text": text });
    let form = client().post(format!("{}api/say", page.url)).body(saying(anya, "hi").to_string());
    assert_eq!(form.send().await.unwrap().status(), 415);
    for bad in [
        saying(anya + 1, "hi"),
        saying(7, "hi"),
        saying(anya, " "),
        saying(anya, &"я".repeat(4097)),
    ] {
        assert_eq!(page.post("say", bad).await.status(), 400);
    }
    assert_eq!(client().get(format!("{}files/7/1", page.url)).send().await.unwrap().status(), 404);
}
