//! The harness for the real binary.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
    time::Duration,
};

use alenkin::testing::{Clock, Sandbox, TOKEN, World, Writing};
use sqlx::{ConnectOptions, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use crate::stage::{PATIENCE, data};

/// A folder in which the binary runs, aimed at a sandbox.
pub struct Machine {
    pub sandbox: Sandbox,
    pub folder: TempDir,
    bot: Option<Child>,
}

impl Machine {
    pub async fn new() -> Self {
        let sandbox = Sandbox::start(Clock::system()).await.unwrap();
        Self { sandbox, folder: tempfile::tempdir().unwrap(), bot: None }
    }

    /// Starts the binary with this `.env`, and with nothing of ours in its environment.
    pub fn start(&mut self, env_file: &str) {
        self.bot = Some(self.spawn(env_file));
    }

    pub fn spawn(&self, env_file: &str) -> Child {
        fs::write(self.folder.path().join(".env"), env_file).unwrap();
        let log =
            File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        command.env_clear().current_dir(&self.folder).stdout(log.try_clone().unwrap()).stderr(log);
        if !env_file.contains("TELOXIDE_API_URL") {
            command.env("TELOXIDE_API_URL", self.sandbox.url());
        }
        command.spawn().unwrap()
    }

    pub fn start_bot(&mut self) {
        self.start(&format!("TELOXIDE_TOKEN={TOKEN}\nALENKIN_RATE_LIMITS=off\nRUST_LOG=trace\n"));
    }

    pub fn kill(&mut self) {
        if let Some(mut bot) = self.bot.take() {
            bot.kill().unwrap();
            bot.wait().unwrap();
        }
    }

    pub async fn exit_code(&mut self) -> Option<i32> {
        let mut bot = self.bot.take().unwrap();
        tokio::task::spawn_blocking(move || bot.wait().unwrap().code()).await.unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.bot.as_ref().unwrap().id()
    }

    pub fn database_file(&self) -> PathBuf {
        self.folder.path().join("alenkin.db")
    }

    /// A connection of the test's own to the bot's database.
    pub async fn database(&self) -> SqliteConnection {
        SqliteConnectOptions::new().filename(self.database_file()).connect().await.unwrap()
    }

    /// A file has no way to wake its reader, so this looks again and again.
    pub async fn until_logged(&self, text: &str) {
        let logged = async {
            while !self.log().contains(text) {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        assert!(tokio::time::timeout(PATIENCE, logged).await.is_ok(), "{}", self.log());
    }

    /// Taps a button of the newest message in the person's chat, and returns the toast.
    pub async fn toast(&self, person: i64, label: &str) -> String {
        let tap = self.sandbox.act(|world| {
            let message = world.messages(person).next_back().unwrap().clone();
            world.tap(person, person, message.id, &data(&message, label))
        });
        self.until(|world| world.answer(tap).is_some()).await;
        self.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap())
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub async fn until(&self, holds: impl FnMut(&World) -> bool) {
        let waited = tokio::time::timeout(PATIENCE, self.sandbox.wait_until(holds)).await;
        assert!(waited.is_ok(), "the bot is stuck; its log:\n{}", self.log());
    }

    pub async fn until_shown(&self, chat: i64, text: &str) {
        self.until(|world| world.messages(chat).any(|message| message.text.contains(text))).await;
    }

    pub fn says(&self, person: i64, chat: i64, text: &str) {
        self.sandbox.act(|world| world.write(person, chat, text, Writing::default()));
    }

    pub async fn greeted(&self, name: &str) -> i64 {
        let person = self.sandbox.act(|world| world.add_person(name, Some("en")));
        self.says(person, person, "/start");
        self.until_shown(person, "Alenkin").await;
        person
    }

    pub async fn group(&self, opener: i64) -> i64 {
        let group = self.sandbox.act(|world| world.add_group("Friday", opener));
        self.sandbox.act(|world| world.add_bot(group, opener));
        self.until_shown(group, "Alenkin").await;
        group
    }

    pub async fn lobby(&self, opener: i64, command: &str) -> i64 {
        let group = self.group(opener).await;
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
