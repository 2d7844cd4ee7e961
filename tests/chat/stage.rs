//! The harness: a bot, the sandbox, and people who type and tap.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use alenkin::{
    game::{Deal, Rules, Seat},
    testing::{
        App, Button, Call, Clock, Config, Dependencies, Draw, Message, Sandbox, SearchBudget,
        TOKEN, TapAnswer, Telegram, World, WriteOptions,
    },
};
use futures_executor::block_on;
use rand::{SeedableRng, rngs::StdRng};
use sqlx::{
    ConnectOptions, Connection, SqlSafeStr, SqliteConnection, query_scalar, raw_sql,
    sqlite::SqliteConnectOptions,
};
use tempfile::TempDir;

use crate::rig::{self, Drive};

/// Turns a hang into a failure. No test waits for it.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The detail of a 400 that the bot knows nothing about.
pub const UNHEARD_OF: &str = "SOMETHING_NEW";
/// With the limits on, the bot takes a quicker second tap for a double one.
pub const BETWEEN_TAPS: Duration = Duration::from_millis(500);

/// The refusals that a correct bot can draw.
const EXPECTED_REFUSALS: &[&str] = &[
    "deactivated",
    "was kicked",
    "not enough rights",
    "TOPIC_CLOSED",
    "thread not found",
    "was upgraded",
    "can't be edited",
    "query is too old",
    "can't initiate",
    "was blocked",
    "Too Many Requests",
    "not modified",
    "to edit not found",
    "to delete not found",
    "to unpin not found",
    "can't be deleted",
    UNHEARD_OF,
];

/// With this setting, the sandbox enforces its limits too.
pub const LIMITS_ON: (&str, &str) = ("ALENKIN_RATE_LIMITS", "on");
pub const EVENING: &str = "2026-03-06T19:30:00Z";

pub type DrawSource = Arc<dyn Fn(Rules) -> Draw + Send + Sync>;

/// Each match gets its own seed. Seat 2 deals first, so whoever sat down first bids first.
pub fn seeded() -> DrawSource {
    let matches = AtomicU64::new(0);
    Arc::new(move |rules| {
        let mut rng = StdRng::seed_from_u64(matches.fetch_add(1, Ordering::Relaxed));
        Draw { first_dealer: Seat::ALL[2], ..Draw::random(rules, &mut rng) }
    })
}

/// As [`seeded`], with the first rounds' hands written out: `"AS | 7D | 6C"`.
pub fn dealing(rounds: &'static [&'static str]) -> DrawSource {
    let seeded = seeded();
    Arc::new(move |rules| {
        let mut draw = seeded(rules);
        for (deal, hands) in draw.deals.iter_mut().zip(rounds) {
            let hands: Vec<_> = hands.split('|').map(|hand| hand.parse().unwrap()).collect();
            *deal = Deal::new(hands.try_into().unwrap()).unwrap();
        }
        draw
    })
}

/// A message's text as tests write it: without variation selectors, word joiners or no-break spaces.
pub fn plain(text: &str) -> String {
    text.replace(['\u{fe0f}', '\u{2060}'], "").replace('\u{a0}', " ")
}

pub fn labels(message: &Message) -> Vec<String> {
    message.buttons.iter().flatten().map(|button| plain(&button.label)).collect()
}

pub fn button(message: &Message, label: &str) -> Option<Button> {
    let mut buttons = message.buttons.iter().flatten();
    buttons.find(|button| plain(&button.label).trim_start_matches('▸') == label).cloned()
}

pub fn data(message: &Message, label: &str) -> String {
    button(message, label)
        .and_then(|button| button.data)
        .unwrap_or_else(|| panic!("no {label} on {message:?}"))
}

#[track_caller]
pub fn assert_shows(message: &Message, expected: &str) {
    let text = plain(&message.text);
    assert!(text.contains(expected), "expected {expected:?} in:\n{text}");
}

/// Whether a button of a hand that is on turn is a bid, or a card that may be played.
pub fn is_legal(button: &Button) -> bool {
    button.label.starts_with('▸') || button.label.parse::<u8>().is_ok()
}

pub fn is_acknowledgement(toast: &str) -> bool {
    ["Ваш заказ", "Сыграно", "You bid", "You play"].iter().any(|done| toast.starts_with(done))
}

/// The moves that people have made, as their chats and button data.
pub type Moved = HashSet<(i64, String)>;

/// Each hand that asks one of these people for a move, and a legal move's data.
pub fn prompts<'a>(
    world: &'a World,
    people: &'a [i64],
) -> impl Iterator<Item = (&'a Message, String)> {
    let hands = people.iter().flat_map(|&person| world.messages(person).rev());
    hands.filter(|message| message.text.contains('👉')).filter_map(|hand| {
        let legal: Vec<_> =
            hand.buttons.iter().flatten().filter(|button| is_legal(button)).collect();
        Some((hand, legal[legal.len() / 3].data.clone()?))
    })
}

/// The first of the [`prompts`] for a move that has not yet been made.
pub fn prompt(world: &World, people: &[i64], moved: &Moved) -> Option<(Message, String)> {
    let fresh =
        prompts(world, people).find(|(hand, data)| !moved.contains(&(hand.chat, data.clone())));
    fresh.map(|(hand, data)| (hand.clone(), data))
}

/// The settings for a bot with this server and this database. The last value of a name counts.
pub fn config(url: &str, database: &Path, settings: &[(&str, &str)]) -> Config {
    let database = format!("sqlite://{}", database.display());
    let usual = [("TELOXIDE_TOKEN", TOKEN), ("TELOXIDE_API_URL", url), ("DATABASE_URL", &database)];
    let all: HashMap<_, _> = usual.iter().chain(settings).copied().collect();
    Config::read(|name| all.get(name).map(|value| value.to_string())).unwrap()
}

/// A connection of the test's own. A pool will not do: its timeout runs on tokio's clock, which may be paused.
pub async fn connect(database: &Path) -> sqlx::Result<SqliteConnection> {
    SqliteConnectOptions::new().filename(database).connect().await
}

/// An address for a bot that makes no HTTP call.
pub const NOWHERE: &str = "http://127.0.0.1:0";

type Settings = Vec<(&'static str, String)>;

pub struct Stage {
    pub sandbox: Telegram,
    /// `None` if time is simulated.
    server: Option<Sandbox>,
    /// What the bot gets at its next start.
    pub dependencies: Dependencies,
    pub drive: Arc<Drive>,
    app: Option<App>,
    settings: Settings,
    folder: TempDir,
    moved: Moved,
    checked_calls: usize,
    /// When each person last tapped, if the limits are on.
    tapped_at: Option<HashMap<i64, Duration>>,
}

impl Stage {
    pub async fn new() -> Self {
        Self::with(seeded(), &[]).await
    }

    /// Over HTTP, with a clock that stands still between waits.
    pub async fn with(draws: DrawSource, settings: &[(&'static str, &'static str)]) -> Self {
        let clock = Clock::manual(EVENING.parse().unwrap());
        let server = Sandbox::start(clock.clone()).await.unwrap();
        // A debug build searches slowly.
        let (choose_move, search_budget) =
            (Some(rig::by_rules_of_thumb()), SearchBudget { threads: 1, work: 4_000 });
        let dependencies =
            Dependencies { seed: 0, choose_move, search_budget, ..Dependencies::new(clock, draws) };
        Self::start(server.clone(), Some(server), dependencies, Drive::new(0), settings).await
    }

    /// For slow calls and retries, in a test with `start_paused`. Each action takes a tenth of a second.
    pub async fn simulated(settings: &[(&'static str, &'static str)]) -> Self {
        let (clock, drive) = (Clock::simulated(EVENING.parse().unwrap()), Drive::new(0));
        let telegram = Telegram::new(clock.clone());
        let dependencies = rig::dependencies(&clock, seeded(), &telegram, &drive);
        Self::start(telegram, None, dependencies, drive, settings).await
    }

    async fn start(
        sandbox: Telegram,
        server: Option<Sandbox>,
        dependencies: Dependencies,
        drive: Arc<Drive>,
        settings: &[(&'static str, &'static str)],
    ) -> Self {
        if settings.contains(&LIMITS_ON) {
            sandbox.act(World::enforce_limits);
        }
        let mut stage = Self {
            sandbox,
            server,
            dependencies,
            drive,
            app: None,
            settings: [("ALENKIN_RATE_LIMITS", "off")]
                .iter()
                .chain(settings)
                .map(|&(name, value)| (name, value.into()))
                .collect(),
            folder: tempfile::tempdir().unwrap(),
            moved: Moved::new(),
            checked_calls: 0,
            tapped_at: settings.contains(&LIMITS_ON).then(HashMap::new),
        };
        stage.restart().await;
        stage
    }

    /// Ends the bot where it stands.
    pub async fn crash(&mut self) {
        self.app.take().unwrap().halt().await;
    }

    pub async fn shut_down(&mut self) {
        if let Some(app) = self.app.take() {
            app.stop().await;
        }
    }

    pub async fn restart(&mut self) {
        self.shut_down().await;
        let url = self.server.as_ref().map_or(NOWHERE, Sandbox::url);
        let settings: Vec<_> =
            self.settings.iter().map(|(name, value)| (*name, &**value)).collect();
        let config = config(url, &self.database_file(), &settings);
        self.app = Some(App::start(config, self.dependencies.clone()).await.unwrap());
        self.settle().await;
    }

    pub async fn restart_with(&mut self, settings: &[(&'static str, &str)]) {
        self.settings.extend(settings.iter().map(|&(name, value)| (name, value.into())));
        self.restart().await;
    }

    pub fn database_file(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    /// A connection of the test's own to the bot's database, to hold a lock with.
    pub async fn database(&self) -> SqliteConnection {
        assert!(self.server.is_some(), "simulated time skips ahead while SQLite works: use `sql`");
        connect(&self.database_file()).await.unwrap()
    }

    /// Runs a query on the bot's database. It blocks, so that no simulated time passes meanwhile.
    #[track_caller]
    pub fn sql<T>(&self, query: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>) -> T {
        let answer = block_on(async {
            let mut db = connect(&self.database_file()).await?;
            let answer = query(&mut db).await?;
            db.close().await.map(|()| answer)
        });
        answer.unwrap()
    }

    #[track_caller]
    pub fn execute(&self, script: impl SqlSafeStr) {
        self.sql(async |db| raw_sql(script).execute(db).await);
    }

    #[track_caller]
    pub fn count(&self, query: impl SqlSafeStr) -> i64 {
        self.sql(async |db| query_scalar(query).fetch_one(db).await)
    }

    /// Waits until the bot has nothing left to do, and checks that it made no bad call.
    pub async fn settle(&mut self) {
        if let (Some(app), Some(_)) = (&self.app, &self.server) {
            let settled = async {
                self.sandbox.wait_until(World::is_confirmed).await;
                app.settle().await;
            };
            tokio::time::timeout(PATIENCE, settled).await.expect("the bot comes to rest");
        } else if self.server.is_none() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        self.checked_calls = self.sandbox.look(|world| {
            for call in &world.calls()[self.checked_calls..] {
                let is_expected =
                    |refusal: &String| EXPECTED_REFUSALS.iter().any(|ok| refusal.contains(ok));
                assert!(call.refusal.as_ref().is_none_or(is_expected), "{call:?}");
            }
            assert_eq!(world.calls_past_the_limits(), []);
            world.calls().len()
        });
    }

    pub async fn act<T>(&mut self, act: impl FnOnce(&mut World) -> T) -> T {
        let result = self.sandbox.act(act);
        self.settle().await;
        result
    }

    pub async fn wait(&mut self, seconds: f64) {
        let span = Duration::from_secs_f64(seconds);
        match self.server {
            Some(_) => self.dependencies.clock.advance(span),
            None => tokio::time::sleep(span).await,
        }
        self.settle().await;
    }

    /// Someone who has never opened the bot.
    pub fn stranger(&self, name: &str, language: &str) -> i64 {
        self.sandbox
            .act(|world| world.add_person(name, Some(language).filter(|code| !code.is_empty())))
    }

    /// Someone who has opened the bot.
    pub async fn person(&mut self, name: &str, language: &str) -> i64 {
        let person = self.stranger(name, language);
        self.says(person, person, "/start").await;
        person
    }

    /// A group whose admin has added the bot.
    pub async fn group(&mut self, title: &str, admin: i64) -> i64 {
        let group = self.sandbox.act(|world| world.add_group(title, admin));
        self.act(|world| world.add_bot(group, admin)).await;
        group
    }

    /// Аня, Боря and Вера, who have all opened the bot, and their group.
    pub async fn friends(&mut self) -> (i64, [i64; 3]) {
        let people = [
            self.person("Аня", "ru").await,
            self.person("Боря", "ru").await,
            self.person("Вера", "ru").await,
        ];
        (self.group("Пятница", people[0]).await, people)
    }

    /// The first person sends the command, and the others join.
    pub async fn sit(&mut self, group: i64, people: &[i64], command: &str) {
        self.says(people[0], group, command).await;
        for &person in &people[1..] {
            self.says(person, group, "/join").await;
        }
    }

    /// [`Stage::friends`] at a match that `command` opened.
    pub async fn friends_playing(&mut self, command: &str) -> (i64, [i64; 3]) {
        let (group, people) = self.friends().await;
        self.sit(group, &people, command).await;
        (group, people)
    }

    pub async fn says(&mut self, person: i64, chat: i64, text: &str) {
        self.act(|world| world.write(person, chat, text, WriteOptions::default())).await;
    }

    /// Says something, and returns the one message that the bot answers with.
    pub async fn asks(&mut self, person: i64, chat: i64, text: &str) -> Message {
        self.says(person, chat, text).await;
        let all = self.sandbox.look(|world| world.messages(chat).cloned().collect::<Vec<_>>());
        match all.rsplit(|message| message.from.is_some()).next().unwrap() {
            [reply] => reply.clone(),
            _ => panic!("{text} did not get one reply:\n{}", self.transcript(chat)),
        }
    }

    /// Taps the newest button in the chat that has this label.
    pub async fn taps(&mut self, person: i64, chat: i64, label: &str) -> TapAnswer {
        let message = self.newest(chat, |message| button(message, label).is_some());
        self.sends(person, &message, &data(&message, label)).await
    }

    /// Sends button data from a message, and returns the answer that every tap must get.
    pub async fn sends(&mut self, person: i64, message: &Message, data: &str) -> TapAnswer {
        let clock = self.dependencies.clock.clone();
        let last = self.tapped_at.as_ref().and_then(|all| all.get(&person));
        if let Some(rest) = last.and_then(|&at| (at + BETWEEN_TAPS).checked_sub(clock.uptime())) {
            self.wait(rest.as_secs_f64() + 0.001).await;
        }
        if let Some(all) = &mut self.tapped_at {
            all.insert(person, clock.uptime());
        }
        self.sends_at_once(person, message, data).await
    }

    /// As [`Stage::sends`], however soon it is after the person's last tap.
    pub async fn sends_at_once(&mut self, person: i64, message: &Message, data: &str) -> TapAnswer {
        let tap = self.act(|world| world.tap(person, message.chat, message.id, data)).await;
        self.sandbox.look(|world| world.answer(tap).cloned()).expect("every tap is answered")
    }

    pub async fn toast(&mut self, person: i64, chat: i64, label: &str) -> String {
        plain(&self.taps(person, chat, label).await.text.expect("a toast"))
    }

    /// Each of these people taps a label in their private chat, in this order.
    pub async fn play(&mut self, moves: &[(i64, &str)]) {
        for &(person, label) in moves {
            let toast = self.toast(person, person, label).await;
            assert!(toast.ends_with(label), "{label}: {toast}");
        }
    }

    /// Makes a legal move for whichever of these people is asked for one. Returns whether anyone was.
    pub async fn one_moves(&mut self, people: &[i64]) -> bool {
        let asked = self.sandbox.look(|world| prompt(world, people, &self.moved));
        let Some((hand, data)) = asked else { return false };
        let toast = self.sends(hand.chat, &hand, &data).await.text.unwrap();
        assert!(is_acknowledgement(&toast), "{toast}");
        self.moved.insert((hand.chat, data))
    }

    /// After a restore, people are asked again for moves that they have made.
    pub fn forget_moves(&mut self) {
        self.moved.clear();
    }

    /// Plays until nobody is asked to move, and returns the number of taps.
    pub async fn play_out(&mut self, people: &[i64]) -> usize {
        let mut taps = 0;
        while self.one_moves(people).await {
            taps += 1;
        }
        taps
    }

    /// The bot's messages in a chat, oldest first.
    pub fn messages(&self, chat: i64) -> Vec<Message> {
        self.sandbox
            .look(|world| world.messages(chat).filter(|m| m.from.is_none()).cloned().collect())
    }

    #[track_caller]
    pub fn newest(&self, chat: i64, fits: impl Fn(&Message) -> bool) -> Message {
        let found = self.messages(chat).into_iter().rev().find(fits);
        found.unwrap_or_else(|| panic!("no such message in:\n{}", self.transcript(chat)))
    }

    #[track_caller]
    pub fn last(&self, chat: i64) -> Message {
        self.newest(chat, |_| true)
    }

    pub fn transcript(&self, chat: i64) -> String {
        self.sandbox.look(|world| world.transcript(chat))
    }

    /// The numbers of the rounds whose records stand in a group, from the top down.
    pub fn finished_rounds(&self, group: i64) -> Vec<u8> {
        let records =
            self.messages(group).into_iter().filter(|m| m.silent && m.text.contains(" · +"));
        records.map(|record| record.text.split(' ').nth(1).unwrap().parse().unwrap()).collect()
    }

    /// How many calls to a chat were refused.
    pub fn refusals(&self, chat: i64) -> usize {
        let is_refused =
            |call: &&Call| call.parameters["chat_id"] == chat && call.refusal.is_some();
        self.sandbox.look(|world| world.calls().iter().filter(is_refused).count())
    }

    /// When each send or edit in a chat was accepted.
    pub fn writes(&self, chat: i64) -> Vec<Duration> {
        self.sandbox.look(|world| {
            let calls = world
                .calls()
                .iter()
                .filter(|call| call.parameters["chat_id"] == chat && call.message.is_some());
            calls.map(|call| call.at).collect()
        })
    }
}
