//! The try-out: three people and their group, as a page in a browser. Its files are in `assets/page`.

mod routes;
mod state;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use super::{Telegram, World, Writing, world::Standing};

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tongue {
    Ru,
    En,
}

impl Tongue {
    fn code(self) -> &'static str {
        match self {
            Self::Ru => "ru",
            Self::En => "en",
        }
    }

    /// The group's title, and the people's names.
    fn names(self) -> (&'static str, [&'static str; 3]) {
        match self {
            Self::Ru => ("Пятница", ["Аня", "Боря", "Вера"]),
            Self::En => ("Friday", ["Anya", "Boris", "Vera"]),
        }
    }
}

#[derive(Clone)]
pub struct TryOut {
    telegram: Telegram,
    people: [i64; 3],
    group: i64,
    /// That of the first browser to open the page.
    language: Arc<OnceLock<Tongue>>,
    /// Tells a page that has stayed open from an earlier run that all is new.
    run: u32,
    /// Whether an earlier run may have left games to go on with.
    has_past: bool,
}

impl TryOut {
    /// The chats have the same ids in every run, and are open to the bot from the start.
    pub fn new(telegram: &Telegram) -> Self {
        let run = rand::random_range(1..1 << 30);
        let (people, group) = telegram.act(|world| {
            let (title, names) = Tongue::En.names();
            let people = names.map(|name| world.add_person(name, None));
            let group = world.add_group(title, people[0]);
            for chat in people.into_iter().chain([group]) {
                world.chat(chat).standing = Standing::Member;
            }
            world.let_bot_pin(group, true);
            world.number_updates_from(run);
            (people, group)
        });
        Self {
            telegram: telegram.clone(),
            people,
            group,
            language: Arc::default(),
            run,
            has_past: false,
        }
    }

    pub fn has_chat(&self, chat: i64) -> bool {
        self.chats().any(|own| own == chat)
    }

    /// An earlier run's messages are gone, and their ids must not come to name new ones.
    pub fn go_on_after(&mut self, message: i32) {
        self.has_past = message > 0;
        self.telegram.act(|world| {
            self.chats().for_each(|chat| world.skip_message_ids(chat, message));
        });
    }

    /// Never returns.
    pub async fn serve(self, listener: TcpListener) {
        let _ = axum::serve(listener, routes::router(self)).await;
    }

    fn chats(&self) -> impl Iterator<Item = i64> {
        [self.group].into_iter().chain(self.people)
    }

    fn may_write(&self, person: i64, chat: i64) -> bool {
        self.people.contains(&person) && [person, self.group].contains(&chat)
    }

    /// Everyone meets the bot, unless they have done so.
    fn open(&self, world: &mut World, language: Tongue) {
        if self.language.set(language).is_err() {
            return;
        }
        let (title, names) = language.names();
        for (person, name) in self.people.into_iter().zip(names) {
            let user = world.users.get_mut(&person).expect("the person has been added");
            (user.name, user.language) = (name.into(), Some(language.code().into()));
            world.write(person, person, "/start", Writing::default());
            if self.has_past {
                world.write(person, person, "/games", Writing::default());
            }
        }
        world.rename(self.group, title);
        world.tell_of_joining(self.group, self.people[0]);
    }
}
