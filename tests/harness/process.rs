//! [`BotProcess`]: the real binary as a child process, which calls a sandbox over HTTP.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
    time::Duration,
};

use alenkin::testing::{Clock, Sandbox, TOKEN, World, WriteOptions};
use sqlx::SqliteConnection;
use tempfile::TempDir;

use super::*;

/// The binary, its working folder and its sandbox.
pub struct BotProcess {
    pub sandbox: Sandbox,
    pub folder: TempDir,
    child: Option<Child>,
}

impl BotProcess {
    pub async fn new() -> Self {
        let sandbox = Sandbox::start(Clock::system()).await.unwrap();
        Self { sandbox, folder: folder_in_memory(), child: None }
    }

    /// Starts the binary with this `.env`, and with nothing of ours in its environment.
    pub fn start(&mut self, env_file: &str) {
        self.child = Some(self.spawn(env_file));
    }

    pub fn spawn(&self, env_file: &str) -> Child {
        self.save(env_file);
        let log =
            File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.command().stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()
    }

    /// Writes the `.env` file.
    pub fn save(&self, env_file: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(".env"), env_file).unwrap();
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alenkin"));
        command.env_clear().current_dir(&self.folder);
        let env_file = fs::read(self.folder.path().join(".env")).unwrap_or_default();
        if !String::from_utf8_lossy(&env_file).contains("TELOXIDE_API_URL") {
            command.env("TELOXIDE_API_URL", self.sandbox.url());
        }
        command
    }

    /// Runs a subcommand to its end. Returns whether it succeeded, and all that it printed.
    pub async fn run(&self, arguments: &[&str]) -> (bool, String) {
        let mut command = self.command();
        command.args(arguments);
        let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    pub fn start_bot(&mut self) {
        self.start_with("");
    }

    pub fn start_with(&mut self, settings: &str) {
        self.start(&format!(
            "TELOXIDE_TOKEN={TOKEN}\nALENKIN_RATE_LIMITS=off\nRUST_LOG=trace\n{settings}"
        ));
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    pub async fn exit_code(&mut self) -> Option<i32> {
        let mut child = self.child.take().unwrap();
        tokio::task::spawn_blocking(move || child.wait().unwrap().code()).await.unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    /// A limit on a file's size fails SQLite's writes as a full disk does, and needs no special rights.
    #[cfg(target_os = "linux")]
    pub fn limit_files_to(&self, bytes: Option<u64>) {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        let limit = Rlimit { current: bytes, maximum: None };
        prlimit(Pid::from_raw(self.pid() as i32), Resource::Fsize, limit).unwrap();
    }

    pub fn database_file(&self) -> PathBuf {
        self.folder.path().join("alenkin.db")
    }

    /// A connection of the test's own to the bot's database.
    pub async fn database(&self) -> SqliteConnection {
        connect(&self.database_file()).await.unwrap()
    }

    /// Polls until `holds`, for conditions on files, whose changes wake nobody.
    pub async fn until_written(&self, mut holds: impl FnMut() -> bool) {
        let written = async {
            while !holds() {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        assert!(tokio::time::timeout(TIMEOUT, written).await.is_ok(), "{}", self.log());
    }

    pub async fn until_logged(&self, text: &str) {
        self.until_written(|| self.log().contains(text)).await;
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

    /// Whether the log has the status 409. A port or a time may have those digits too.
    pub fn has_logged_conflict(&self) -> bool {
        self.log().split(|character: char| !character.is_alphanumeric()).any(|word| word == "409")
    }

    pub async fn until(&self, holds: impl FnMut(&World) -> bool) {
        let waited = tokio::time::timeout(TIMEOUT, self.sandbox.wait_until(holds)).await;
        assert!(waited.is_ok(), "the bot is stuck; its log:\n{}", self.log());
    }

    pub async fn until_shown(&self, chat: i64, text: &str) {
        self.until(|world| world.messages(chat).any(|message| message.shows(text))).await;
    }

    pub fn says(&self, person: i64, chat: i64, text: &str) {
        self.sandbox.act(|world| world.write(person, chat, text, WriteOptions::default()));
    }

    /// Adds a person who sends `/start`, and waits for the welcome.
    pub async fn person(&self, name: &str) -> i64 {
        let person = self.sandbox.act(|world| world.add_person(name, Some("en")));
        self.says(person, person, "/start");
        self.until_shown(person, en!("welcome-private")).await;
        person
    }

    pub async fn group(&self, opener: i64) -> i64 {
        let group = self.sandbox.act(|world| world.add_group("Friday", opener));
        self.sandbox.act(|world| world.add_bot(group, opener));
        self.until_shown(group, en!("welcome-group")).await;
        group
    }

    /// Makes so many moves for these people, each as soon as it is asked for.
    pub async fn play(&self, people: &[i64], moves: usize, moved: &mut Moved) {
        for _ in 0..moves {
            let fresh = |world: &World| prompt(world, people, moved);
            self.until(|world| fresh(world).is_some()).await;
            let (hand, data) = self.sandbox.look(fresh).unwrap();
            let tap = self.sandbox.act(|world| world.tap(hand.chat, hand.chat, hand.id, &data));
            self.until(|world| world.answer(tap).is_some()).await;
            let toast = self.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap());
            assert!(is_acknowledgement(&toast), "{toast}");
            moved.insert((hand.chat, data));
        }
    }

    /// Three people at a match that `command` has opened, and their group.
    pub async fn friends_playing(&self, command: &str) -> (i64, [i64; 3]) {
        let people = [self.person("Ada").await, self.person("Ben").await, self.person("Cy").await];
        let group = self.lobby(people[0], command).await;
        people[1..].iter().for_each(|&person| self.says(person, group, "/join"));
        (group, people)
    }

    pub async fn lobby(&self, opener: i64, command: &str) -> i64 {
        let group = self.group(opener).await;
        self.says(opener, group, command);
        self.until_shown(group, en!("lobby-open")).await;
        group
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.kill();
    }
}
