//! All that the sandbox's Telegram knows: people, chats, messages, and the updates not yet confirmed.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    time::Duration,
};

use serde_json::{Value, json};

use crate::clock::Clock;

pub const TOKEN: &str = "4200000000:sandbox-token_for-loopback-only";
pub const BOT_NAME: &str = "alenkin_sandbox_bot";
pub(super) const BOT_ID: i64 = 4_200_000_000;

const TAPS_KEPT: Duration = Duration::from_secs(150);
const OTHER_UPDATES_KEPT: Duration = Duration::from_secs(24 * 3600);

pub(super) struct User {
    pub name: String,
    pub language: Option<String>,
}

/// A group, or the private chat of the person with the same id.
#[derive(Default)]
pub(super) struct Chat {
    /// `None` for a private chat.
    pub title: Option<String>,
    pub admins: Vec<i64>,
    /// The bot is a member, or the person has written to it.
    pub has_bot: bool,
    pub blocked: bool,
    /// Privacy mode passes a command with no bot's name only to the bot that posted last.
    pub bot_posted_last: bool,
    pub flooded_until: Duration,
    pub messages: BTreeMap<i32, Message>,
    pub last_message_id: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub id: i32,
    pub chat: i64,
    /// The person who wrote it, or `None` for the bot.
    pub from: Option<i64>,
    pub topic: Option<i32>,
    pub date: i64,
    /// As a reader sees it. For a file, its caption.
    pub text: String,
    /// As it was sent.
    pub markup: String,
    pub buttons: Vec<Vec<Button>>,
    /// A file's name and contents.
    pub file: Option<(String, String)>,
    pub silent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    pub data: Option<String>,
    pub url: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TapAnswer {
    pub text: Option<String>,
    pub url: Option<String>,
}

/// A request from the bot. Polls are not recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// In lower case.
    pub method: String,
    pub parameters: Value,
    /// The clock's uptime.
    pub at: Duration,
    /// The error's description, if the call was refused.
    pub refusal: Option<String>,
}

pub(super) struct Update {
    pub id: u32,
    pub body: Value,
    pub expires: Duration,
    pub delivered: bool,
}

pub struct World {
    pub(super) clock: Clock,
    pub(super) users: HashMap<i64, User>,
    pub(super) chats: HashMap<i64, Chat>,
    pub(super) updates: VecDeque<Update>,
    /// Empty for Telegram's default kinds.
    pub(super) allowed_updates: Vec<String>,
    /// Counts polls, so that an older one learns that it has been replaced.
    pub(super) polls: u64,
    pub(super) taps: Vec<Option<TapAnswer>>,
    pub(super) calls: Vec<Call>,
    pub(super) last_update: Option<(&'static str, Value)>,
    last_update_id: u32,
}

impl World {
    pub(super) fn new(clock: Clock) -> Self {
        Self {
            clock,
            users: HashMap::new(),
            chats: HashMap::new(),
            updates: VecDeque::new(),
            allowed_updates: Vec::new(),
            polls: 0,
            taps: Vec::new(),
            calls: Vec::new(),
            last_update: None,
            last_update_id: 0,
        }
    }

    /// A chat's messages that have not been deleted, oldest first.
    pub fn messages(&self, chat: i64) -> impl DoubleEndedIterator<Item = &Message> {
        self.chats[&chat].messages.values()
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn answer(&self, tap: usize) -> Option<&TapAnswer> {
        self.taps[tap].as_ref()
    }

    /// Updates are numbered from 1.
    pub fn last_update_id(&self) -> u32 {
        self.last_update_id
    }

    /// A chat as text to read: who said what, with the buttons under it.
    pub fn transcript(&self, chat: i64) -> String {
        let entry = |message: &Message| {
            let author = message.from.map_or("bot", |user| &self.users[&user].name);
            let mut lines = vec![format!("── {author}"), message.text.clone()];
            lines.extend(message.file.iter().map(|(name, _)| format!("📎 {name}")));
            lines.extend(message.buttons.iter().map(|row| {
                row.iter()
                    .map(|button| format!("[ {} ]", button.label))
                    .collect::<Vec<_>>()
                    .join(" ")
            }));
            lines.join("\n")
        };
        self.messages(chat).map(entry).collect::<Vec<_>>().join("\n\n")
    }

    pub(super) fn chat(&mut self, chat: i64) -> &mut Chat {
        self.chats.get_mut(&chat).expect("the chat has been created")
    }

    /// Gives a message its id and date, and puts it at the end of its chat.
    pub(super) fn append(&mut self, mut message: Message) -> Message {
        message.date = self.clock.now().as_second();
        let chat = self.chat(message.chat);
        chat.last_message_id += 1;
        message.id = chat.last_message_id;
        chat.bot_posted_last |= message.from.is_none();
        chat.messages.insert(message.id, message.clone());
        message
    }

    /// Queues an update of any content, if the bot has asked for its kind.
    pub fn push_update(&mut self, kind: &'static str, content: Value) {
        if self.allowed_updates.is_empty()
            || self.allowed_updates.iter().any(|allowed| allowed == kind)
        {
            self.last_update_id += 1;
            self.queue_update(kind, content);
        }
    }

    pub(super) fn queue_update(&mut self, kind: &'static str, content: Value) {
        let kept = if kind == "callback_query" { TAPS_KEPT } else { OTHER_UPDATES_KEPT };
        let id = self.last_update_id;
        let body = json!({ "update_id": id, kind: content });
        self.updates.push_back(Update {
            id,
            body,
            expires: self.clock.uptime() + kept,
            delivered: false,
        });
        self.last_update = Some((kind, content));
    }
}
