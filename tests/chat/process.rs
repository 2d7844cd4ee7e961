//! The real binary: how it starts, how it refuses to, and what `kill -9` costs.

use std::{
    fs::{self, File},
    process::{Child, Command},
    time::Duration,
};

use alenkin::testing::{Clock, Sandbox, TOKEN, World, Writing};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    matches::replayed,
    stage::{Moved, PATIENCE, data, prompt},
};

/// A folder in which the binary runs, aimed at a sandbox.
struct Machine {
    sandbox: Sandbox,
    folder: TempDir,
    bot: Option<Child>,
}

impl Machine {
    async fn new() -> Self {
        let sandbox = Sandbox::start(Clock::system()).await.unwrap();
        Self { sandbox, folder: tempfile::tempdir().unwrap(), bot: None }
    }

    /// Starts the binary with this `.env`, and with nothing of ours in its environment.
    fn start(&mut self, env_file: &str) {
        fs::write(self.folder.path().join(".env"), env_file).unwrap();
        let log =
            File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        command.env_clear().current_dir(&self.folder).stdout(log.try_clone().unwrap()).stderr(log);
        if !env_file.contains("TELOXIDE_API_URL") {
            command.env("TELOXIDE_API_URL", self.sandbox.url());
        }
        self.bot = Some(command.spawn().unwrap());
    }

    fn start_bot(&mut self) {
        self.start(&format!("TELOXIDE_TOKEN={TOKEN}\nALENKIN_RATE_LIMITS=off\nRUST_LOG=trace\n"));
    }

    fn kill(&mut self) {
        if let Some(mut bot) = self.bot.take() {
            bot.kill().unwrap();
            bot.wait().unwrap();
        }
    }

    async fn exit_code(&mut self) -> Option<i32> {
        let mut bot = self.bot.take().unwrap();
        tokio::task::spawn_blocking(move || bot.wait().unwrap().code()).await.unwrap()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    async fn until(&self, holds: impl FnMut(&World) -> bool) {
        let waited = tokio::time::timeout(PATIENCE, self.sandbox.wait_until(holds)).await;
        assert!(waited.is_ok(), "the bot is stuck; its log:\n{}", self.log());
    }

    async fn until_shown(&self, chat: i64, text: &str) {
        self.until(|world| world.messages(chat).any(|message| message.text.contains(text))).await;
    }

    fn says(&self, person: i64, chat: i64, text: &str) {
        self.sandbox.act(|world| world.write(person, chat, text, Writing::default()));
    }

    async fn greeted(&self, name: &str) -> i64 {
        let person = self.sandbox.act(|world| world.add_person(name, Some("en")));
        self.says(person, person, "/start");
        self.until_shown(person, "Alenkin").await;
        person
    }

    async fn lobby(&self, opener: i64, command: &str) -> i64 {
        let group = self.sandbox.act(|world| world.add_group("Friday", opener));
        self.sandbox.act(|world| world.add_bot(group, opener));
        self.until_shown(group, "Alenkin").await;
        self.says(opener, group, command);
        self.until_shown(group, "the table is open").await;
        group
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A seat's moves in a record, in the order that it made them.
fn moves_of(record: &Value, seat: usize) -> Vec<String> {
    let rounds = record["rounds"].as_array().unwrap().iter().flat_map(|round| {
        let hand = round["hands"][seat].as_array().unwrap();
        let cards = round["plays"].as_array().unwrap().iter().filter(|card| hand.contains(card));
        [round["bids"][seat].to_string()]
            .into_iter()
            .chain(cards.map(|card| card.as_str().unwrap().to_owned()))
    });
    rounds.collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_match_and_a_lobby_go_on_after_kill_9() {
    let mut machine = Machine::new().await;
    machine.start_bot();
    let people @ [ada, ben] = [machine.greeted("Ada").await, machine.greeted("Ben").await];
    let cy = machine.greeted("Cy").await;
    let waiting_group = machine.lobby(cy, "/new").await;
    let group = machine.lobby(ada, "/new 5").await;
    machine.says(ben, group, "/join");
    machine.says(ben, group, "/begin");

    let mut acknowledged = Moved::new();
    for taps in 1..=60 {
        let fresh = |world: &World| prompt(world, &people, &acknowledged);
        machine.until(|world| fresh(world).is_some()).await;
        let (hand, data) = machine.sandbox.look(fresh).unwrap();
        // Some buttons are tapped while the bot is down.
        let is_down = taps % 20 == 10;
        if is_down {
            machine.kill();
        }
        let tap = machine.sandbox.act(|world| world.tap(hand.chat, hand.chat, hand.id, &data));
        if is_down {
            machine.start_bot();
        }
        machine.until(|world| world.answer(tap).is_some()).await;
        let toast = machine.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap());
        assert!(toast.starts_with("You bid") || toast.starts_with("You play"), "{toast}");
        acknowledged.insert((hand.chat, data));
        // Right after the answer, screens are still owed and the computer may be on turn.
        if taps % 6 == 0 {
            machine.kill();
            machine.sandbox.act(|world| {
                world.flood(group, Duration::from_secs(if taps == 24 { 600 } else { 0 }))
            });
            machine.start_bot();
        }
    }

    machine.until_shown(group, "The match is over").await;
    machine.says(ada, group, "/export");
    let export =
        |world: &World| world.messages(group).find(|message| message.file.is_some()).cloned();
    machine.until(|world| export(world).is_some()).await;
    let export = machine.sandbox.look(export).unwrap();
    assert!(replayed(&export).1.is_complete());
    let record = serde_json::from_str(&export.file.unwrap().1).unwrap();
    for (person, data) in &acknowledged {
        let [_, _, turn, choice] = data.split(':').collect::<Vec<_>>()[..] else {
            panic!("{data}")
        };
        assert_eq!(
            moves_of(&record, usize::from(*person == ben))[turn.parse::<usize>().unwrap()],
            choice
        );
    }
    for round in 1..=10 {
        let is_its_record =
            |text: &str| text.starts_with(&format!("Round {round} of 10")) && text.contains(" · +");
        assert!(
            machine.sandbox.look(|world| world.messages(group).any(|m| is_its_record(&m.text))),
            "{round}"
        );
    }

    machine.sandbox.act(|world| {
        let lobby = world.messages(waiting_group).next_back().unwrap().clone();
        world.tap(cy, waiting_group, lobby.id, &data(&lobby, "▶ Start with bots"))
    });
    machine.until_shown(cy, "Round 1 of 22").await;

    let log = machine.log();
    assert!(log.contains("is running"), "{log}");
    let secret = TOKEN.split_once(':').unwrap().1;
    for hidden in [secret, "♠", "♣", "♥", "♦", "move:", "Play("] {
        assert!(!log.contains(hidden), "{hidden} is in the log:\n{log}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_update_that_cannot_be_read_is_skipped_and_not_logged() {
    let mut machine = Machine::new().await;
    machine.start_bot();
    let ada = machine.greeted("Ada").await;
    machine
        .sandbox
        .act(|world| world.push_update("callback_query", serde_json::json!({ "data": "A♠" })));
    machine.says(ada, ada, "/rules");
    machine.until_shown(ada, "Black sixes").await;
    let log = machine.log();
    assert!(log.contains("skipped") && !log.contains('♠'), "{log}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_that_fails_says_what_to_do_in_one_line() {
    let token = format!("TELOXIDE_TOKEN={TOKEN}\n");
    for (env_file, advice) in [
        (
            include_str!("../../.env.example").replace("TELOXIDE_API_URL", ""),
            "TELOXIDE_TOKEN is not set",
        ),
        ("TELOXIDE_TOKEN=1:revoked".into(), "Telegram refuses the token"),
        ("TELOXIDE_TOKEN=nonsense".into(), "Telegram refuses the token"),
        (format!("TELOXIDE_TOKEN {TOKEN}"), "write each line as NAME=value"),
        (format!("{token}ALENKIN_TIMEZONE=Moscow"), "ALENKIN_TIMEZONE is not valid"),
        (format!("{token}TELOXIDE_API_URL=nowhere"), "TELOXIDE_API_URL is not valid"),
        (format!("{token}DATABASE_URL=sqlite://no/such/folder.db"), "set DATABASE_URL"),
        (format!("{token}DATABASE_URL=sqlite://.env"), "set DATABASE_URL"),
        (format!("{token}DATABASE_URL=sqlite://alenkin.db?mode=ro"), "set DATABASE_URL"),
    ] {
        let mut machine = Machine::new().await;
        if env_file.ends_with("mode=ro") {
            machine.start_bot();
            machine.greeted("Ada").await;
            machine.kill();
            fs::remove_file(machine.folder.path().join("log")).unwrap();
        }
        machine.start(&env_file);
        let (code, log) = (machine.exit_code().await, machine.log());
        assert_eq!((code, log.lines().count()), (Some(1), 1), "{log}");
        assert!(log.contains(advice) && !log.contains(TOKEN), "{log}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_go_through_the_proxy_named_in_a_file_saved_on_windows() {
    let mut machine = Machine::new().await;
    // The sandbox serves a proxied request like any other, and nothing else can answer for this port.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let (api, proxy) = (closed.local_addr().unwrap(), machine.sandbox.url().to_owned());
    machine.start(&format!(
        "\u{feff}TELOXIDE_TOKEN={TOKEN}\r\nTELOXIDE_API_URL=http://{api}/\r\nTELOXIDE_PROXY={proxy}\r\n"
    ));
    machine.greeted("Ada").await;
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn sigterm_stops_the_bot_cleanly() {
    let mut machine = Machine::new().await;
    machine.start_bot();
    machine.greeted("Ada").await;
    let kill = format!("kill -TERM {}", machine.bot.as_ref().unwrap().id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(machine.exit_code().await, Some(0), "{}", machine.log());
}
