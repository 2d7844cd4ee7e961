//! The harness: a bot, the sandbox, and people who type and tap.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use alenkin::{
    game::{Deal, Rules, Seat},
    testing::{
        App, Button, Clock, Config, Draw, Message, Sandbox, TOKEN, TapAnswer, World, Writing,
    },
};
use rand::{SeedableRng, rngs::StdRng};
use tempfile::TempDir;

/// Turns a hang into a failure. No test waits for it.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The refusals that a correct bot can draw.
const EXPECTED_REFUSALS: [&str; 7] = [
    "can't initiate",
    "was blocked",
    "Too Many Requests",
    "not modified",
    "to edit not found",
    "to delete not found",
    "can't be deleted",
];

pub type Chance = Arc<dyn Fn(Rules) -> Draw + Send + Sync>;

/// Each match gets its own seed. Seat 2 deals first, so whoever sat down first bids first.
pub fn seeded() -> Chance {
    let matches = AtomicU64::new(0);
    Arc::new(move |rules| {
        let mut rng = StdRng::seed_from_u64(matches.fetch_add(1, Ordering::Relaxed));
        Draw { first_dealer: Seat::ALL[2], ..Draw::random(rules, &mut rng) }
    })
}

/// As [`seeded`], with the first rounds' hands written out: `"AS | 7D | 6C"`.
pub fn dealing(rounds: &'static [&'static str]) -> Chance {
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

/// A message's text as tests write it: without variation selectors or no-break spaces.
pub fn plain(text: &str) -> String {
    text.replace('\u{fe0f}', "").replace('\u{a0}', " ")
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

/// The moves that people have made, as their chats and button data.
pub type Moved = HashSet<(i64, String)>;

/// A hand that asks one of these people for a move that they have not yet made, and that move's data.
pub fn prompt(world: &World, people: &[i64], moved: &Moved) -> Option<(Message, String)> {
    let is_legal =
        |button: &&Button| button.label.starts_with('▸') || button.label.parse::<u8>().is_ok();
    let hands = people.iter().flat_map(|&person| world.messages(person).rev());
    hands.filter(|message| message.text.contains('👉')).find_map(|hand| {
        let legal: Vec<_> = hand.buttons.iter().flatten().filter(is_legal).collect();
        let data = legal[legal.len() / 3].data.clone()?;
        (!moved.contains(&(hand.chat, data.clone()))).then(|| (hand.clone(), data))
    })
}

pub struct Stage {
    pub sandbox: Sandbox,
    pub clock: Clock,
    app: Option<App>,
    chance: Chance,
    settings: HashMap<String, String>,
    folder: TempDir,
    moved: Moved,
    settled_updates: u32,
    checked_calls: usize,
}

impl Stage {
    pub async fn new() -> Self {
        Self::with(seeded(), &[]).await
    }

    pub async fn with(chance: Chance, settings: &[(&str, &str)]) -> Self {
        let clock = Clock::manual("2026-03-06T19:30:00Z".parse().unwrap());
        let sandbox = Sandbox::start(clock.clone()).await.unwrap();
        let folder = tempfile::tempdir().unwrap();
        let database = format!("sqlite://{}", folder.path().join("test.db").display());
        let usual = [
            ("TELOXIDE_TOKEN", TOKEN),
            ("TELOXIDE_API_URL", sandbox.url()),
            ("DATABASE_URL", &database),
            ("ALENKIN_RATE_LIMITS", "off"),
        ];
        let settings =
            usual.iter().chain(settings).map(|(k, v)| (k.to_string(), v.to_string())).collect();
        let mut stage = Self {
            sandbox,
            clock,
            app: None,
            chance,
            settings,
            folder,
            moved: Moved::new(),
            settled_updates: 0,
            checked_calls: 0,
        };
        stage.restart().await;
        stage
    }

    pub async fn shut_down(&mut self) {
        if let Some(app) = self.app.take() {
            app.stop().await;
        }
    }

    pub async fn restart(&mut self) {
        self.shut_down().await;
        let config = Config::read(|name| self.settings.get(name).cloned()).unwrap();
        self.app = Some(App::start(config, self.clock.clone(), self.chance.clone()).await.unwrap());
        self.settle().await;
    }

    pub fn database_file(&self) -> std::path::PathBuf {
        self.folder.path().join("test.db")
    }

    /// A connection of the test's own to the bot's database.
    pub async fn database(&self) -> sqlx::SqlitePool {
        let options = sqlx::sqlite::SqliteConnectOptions::new().filename(self.database_file());
        sqlx::SqlitePool::connect_with(options).await.unwrap()
    }

    /// Waits until the bot has nothing left to do, and checks that it made no bad call.
    pub async fn settle(&mut self) {
        let last = self.sandbox.look(World::last_update_id);
        let updates: Vec<_> = (self.settled_updates + 1..=last).collect();
        let settled = self.app.as_ref().unwrap().settle(&updates);
        tokio::time::timeout(PATIENCE, settled).await.expect("the bot comes to rest");
        self.settled_updates = last;
        self.checked_calls = self.sandbox.look(|world| {
            for call in &world.calls()[self.checked_calls..] {
                let is_expected =
                    |refusal: &String| EXPECTED_REFUSALS.iter().any(|ok| refusal.contains(ok));
                assert!(call.refusal.as_ref().is_none_or(is_expected), "{call:?}");
            }
            world.calls().len()
        });
    }

    pub async fn act<T>(&mut self, act: impl FnOnce(&mut World) -> T) -> T {
        let result = self.sandbox.act(act);
        self.settle().await;
        result
    }

    pub async fn wait(&mut self, seconds: f64) {
        self.clock.advance(Duration::from_secs_f64(seconds));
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
        self.act(|world| world.write(person, chat, text, Writing::default())).await;
    }

    /// Says something, and returns the one message that the bot answers with.
    pub async fn asks(&mut self, person: i64, chat: i64, text: &str) -> Message {
        self.says(person, chat, text).await;
        let all = self.sandbox.look(|world| world.messages(chat).cloned().collect::<Vec<_>>());
        match all.rsplit(|message| message.from.is_some()).next().unwrap() {
            [reply] => reply.clone(),
            replies => panic!("{text} got {replies:#?}"),
        }
    }

    /// Taps the newest button in the chat that has this label.
    pub async fn taps(&mut self, person: i64, chat: i64, label: &str) -> TapAnswer {
        let message = self.newest(chat, |message| button(message, label).is_some());
        self.sends(person, &message, &data(&message, label)).await
    }

    /// Sends button data from a message, and returns the answer that every tap must get.
    pub async fn sends(&mut self, person: i64, message: &Message, data: &str) -> TapAnswer {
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
        assert!(
            ["Ваш заказ", "Сыграно", "You bid", "You play"]
                .iter()
                .any(|done| toast.starts_with(done)),
            "{toast}"
        );
        self.moved.insert((hand.chat, data))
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

    /// When each send or edit in a chat was accepted.
    pub fn writes(&self, chat: i64) -> Vec<Duration> {
        self.sandbox.look(|world| {
            let calls = world.calls().iter().filter(|call| {
                call.parameters["chat_id"] == chat
                    && call.parameters["text"].is_string()
                    && call.refusal.is_none()
            });
            calls.map(|call| call.at).collect()
        })
    }
}
