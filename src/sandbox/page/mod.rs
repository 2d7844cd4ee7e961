//! The try-out: three people and their group, as a page in a browser. Its files are in `assets/page`.

mod routes;
mod state;

use std::sync::Arc;

use axum::Router;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use super::{Telegram, WriteOptions, world::BotStatus};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Language {
    Ru,
    En,
}

impl Language {
    /// The group's title, and the people's names.
    fn names(self) -> (&'static str, [&'static str; 3]) {
        match self {
            Self::Ru => ("Пятница", ["Аня", "Боря", "Вера"]),
            Self::En => ("Friday", ["Anya", "Boris", "Vera"]),
        }
    }
}

/// Whether the bot has stored anything of the chat with this id.
pub type IsStored = dyn Fn(i64) -> BoxFuture<'static, bool> + Send + Sync;

#[derive(Clone)]
pub struct TryOut {
    telegram: Telegram,
    people: [i64; 3],
    group: i64,
    /// The language of the three people's clients. `None` until the page is first opened.
    language: Arc<Mutex<Option<Language>>>,
    /// A random id of this run, so that a page left open from an earlier run redraws everything.
    run: u32,
    /// Whether an earlier run may have left games to go on with.
    is_resumed: bool,
    is_stored: Arc<IsStored>,
}

impl TryOut {
    /// The chats have the same ids in every run, and are open to the bot from the start.
    pub fn new(telegram: &Telegram) -> Self {
        let run = rand::random_range(1..1 << 30);
        let (people, group) = telegram.act(|world| {
            let (title, names) = Language::En.names();
            let people = names.map(|name| world.add_person(name, None));
            let group = world.add_group(title, people[0]);
            for chat in people.into_iter().chain([group]) {
                world.chat(chat).status = BotStatus::Member;
            }
            world.let_bot_pin(group, true);
            world.show_members(group, &people);
            (world.is_test_server, world.has_main_web_app) = (true, true);
            world.number_updates_from(run);
            (people, group)
        });
        Self {
            telegram: telegram.clone(),
            people,
            group,
            language: Arc::default(),
            run,
            is_resumed: false,
            is_stored: Arc::new(|_| Box::pin(async { false })),
        }
    }

    /// The first person, who owns the bot.
    pub fn owner(&self) -> i64 {
        self.people[0]
    }

    pub fn has_chat(&self, chat: i64) -> bool {
        self.chats().any(|own| own == chat)
    }

    /// Skips the ids of an earlier run's messages. The database still has them, so they must not be reused.
    pub fn resume_after(&mut self, message: i32) {
        self.is_resumed = message > 0;
        self.telegram.act(|world| {
            self.chats().for_each(|chat| world.skip_message_ids(chat, message));
        });
    }

    /// Serves the bot's Mini App too, so that one port is enough. Never returns.
    pub async fn serve(self, listener: TcpListener, app: Router, is_stored: Arc<IsStored>) {
        let _ = axum::serve(listener, routes::router(Self { is_stored, ..self }).merge(app)).await;
    }

    fn chats(&self) -> impl Iterator<Item = i64> {
        [self.group].into_iter().chain(self.people)
    }

    fn may_write(&self, person: i64, chat: i64) -> bool {
        self.people.contains(&person) && [person, self.group].contains(&chat)
    }

    /// Gives the people's clients this language, unless they have it. Each person then sends `/start`, and
    /// the bot is added to the group.
    async fn open(&self, language: Language) {
        let mut stored = Vec::new();
        for chat in self.chats() {
            stored.extend((self.is_stored)(chat).await.then_some(chat));
        }
        // Writing for someone who has erased their data would store them again.
        let writers =
            self.people.into_iter().filter(|one| stored.is_empty() || stored.contains(one));
        self.telegram.act(|world| {
            if self.language.lock().replace(language) == Some(language) {
                return;
            }
            let (title, names) = language.names();
            for (person, name) in self.people.into_iter().zip(names) {
                let user = world.users.get_mut(&person).expect("the person has been added");
                (user.name, user.language) = (name.into(), Some(<&str>::from(language).into()));
            }
            world.rename(self.group, title);
            for person in writers.clone() {
                world.write(person, person, "/start", WriteOptions::default());
                if self.is_resumed {
                    world.write(person, person, "/games", WriteOptions::default());
                }
            }
            writers.take(1).for_each(|by| world.tell_of_joining(self.group, by));
        });
    }
}
