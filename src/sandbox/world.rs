//! All that the sandbox's Telegram knows: people, chats, messages, and the updates not yet confirmed.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    time::Duration,
};

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    entities,
    flood::{FloodState, RecentCalls},
    inline::InlineQuery,
    network::{NetworkConditions, NetworkFaults},
    polling::Update,
    uploads::Photo,
    webhook::Webhook,
};
use crate::runtime::Clock;

pub const TOKEN: &str = "4200000000:sandbox-token_for-loopback-only";
pub const BOT_NAME: &str = "alenkin_sandbox_bot";
pub(super) const BOT_ID: i64 = 4_200_000_000;

pub(super) struct User {
    pub name: String,
    pub language: Option<String>,
}

/// The bot's membership of a chat. In private it is a member once the person has written, and kicked when
/// they block it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum BotStatus {
    #[default]
    Outside,
    Member,
    Muted,
    Kicked,
}

impl BotStatus {
    pub fn is_member(self) -> bool {
        matches!(self, Self::Member | Self::Muted)
    }
}

/// A group, or the private chat of the person with the same id.
#[derive(Default)]
pub(super) struct Chat {
    /// `None` for a private chat.
    pub title: Option<String>,
    pub admins: Vec<i64>,
    /// Its people, if the bot is an admin and so may ask about them.
    pub members: Option<Vec<i64>>,
    pub status: BotStatus,
    pub all_muted: bool,
    /// Whether members may send no photos or files.
    pub text_only: bool,
    pub deactivated: bool,
    /// Whether it has topics. A group gets them when one is first used.
    pub is_forum: bool,
    /// Whether it holds the comments on a channel's posts.
    pub has_channel: bool,
    pub is_direct_messages: bool,
    /// Whether anyone can look into it, member or not.
    pub is_public: bool,
    /// The detail of a 400 that every send and edit gets.
    pub refusal: Option<String>,
    pub closed_topics: Vec<Option<i32>>,
    pub upgraded_to: Option<i64>,
    /// The messages that can no longer be edited.
    pub frozen: Vec<i32>,
    /// Privacy mode passes a command with no bot's name only to the bot that posted last.
    pub bot_posted_last: bool,
    pub may_pin: bool,
    pub pinned: Vec<i32>,
    pub flood: FloodState,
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
    /// As a reader sees it. For a file or a photo, its caption.
    pub text: String,
    /// As it was sent.
    pub markup: String,
    pub buttons: Vec<Vec<Button>>,
    /// A file's name and contents.
    pub file: Option<(String, String)>,
    pub photo: Option<Photo>,
    pub silent: bool,
    pub reply_to: Option<i32>,
    /// The first message of the chain of replies that it belongs to.
    pub thread: Option<i32>,
    /// Whether it is a channel's post, as copied into the channel's comment group.
    pub is_post: bool,
    /// Whether the person has deleted it on their side only. The bot can still edit it.
    pub is_hidden: bool,
    /// Whether a person has posted it through the bot's inline mode.
    pub is_inline: bool,
}

impl Message {
    /// The commands, mentions, tags and links that Telegram finds in one of the bot's messages.
    pub fn tappable_parts(&self) -> Vec<String> {
        entities::tappable_parts(&self.markup)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    pub label: String,
    pub data: Option<String>,
    pub url: Option<String>,
    /// The address of the Mini App that it opens.
    pub web_app: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TapAnswer {
    pub text: Option<String>,
    pub url: Option<String>,
    /// Whether the text stays until it is dismissed.
    pub alert: bool,
}

/// A request from the bot. Polls are not recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// In lower case.
    pub method: String,
    pub parameters: Value,
    /// The clock's uptime when it arrived.
    pub at: Duration,
    pub network: NetworkConditions,
    /// The error's description, if the call was refused.
    pub refusal: Option<String>,
    /// The message as a send or an edit has left it.
    pub message: Option<Message>,
}

pub(super) struct Tap {
    pub at: Duration,
    pub answer: Option<TapAnswer>,
}

pub struct World {
    pub(super) clock: Clock,
    pub(super) users: HashMap<i64, User>,
    pub(super) chats: HashMap<i64, Chat>,
    pub(super) updates: VecDeque<Update>,
    /// Empty for Telegram's default kinds.
    pub(super) allowed_updates: Vec<String>,
    /// Counts polls, so that a waiting poll can tell that a newer one has replaced it.
    pub(super) polls: u64,
    pub(super) taps: Vec<Tap>,
    pub(super) inline_queries: Vec<InlineQuery>,
    pub(super) calls: Vec<Call>,
    pub(super) last_update: Option<(&'static str, Value)>,
    pub(super) last_update_id: u32,
    pub(super) enforces_limits: bool,
    pub(super) all_calls: RecentCalls,
    pub(super) calls_past_the_limits: Vec<Duration>,
    pub(super) network_faults: NetworkFaults,
    /// The command menus, by their scope and language code.
    pub(super) menus: HashMap<(String, String), Value>,
    /// The default button beside the message box of private chats.
    pub menu_button: Value,
    /// Whether the bot's owner has set a Main Mini App in BotFather.
    pub has_main_web_app: bool,
    /// Whether they have turned inline mode on there.
    pub has_inline_mode: bool,
    /// Telegram's test servers take a Mini App over plain HTTP.
    pub(super) is_test_server: bool,
    pub token_revoked: bool,
    /// The bot's username, which its owner can change at any time.
    pub bot_name: String,
    pub(super) webhook: Option<Webhook>,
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
            inline_queries: Vec::new(),
            calls: Vec::new(),
            last_update: None,
            last_update_id: 0,
            enforces_limits: false,
            all_calls: RecentCalls::default(),
            calls_past_the_limits: Vec::new(),
            network_faults: Box::new(|_, _| NetworkConditions::default()),
            menus: HashMap::new(),
            menu_button: json!({ "type": "commands" }),
            has_main_web_app: false,
            has_inline_mode: false,
            is_test_server: false,
            token_revoked: false,
            bot_name: BOT_NAME.into(),
            webhook: None,
        }
    }

    pub fn set_network_faults(
        &mut self,
        faults: impl FnMut(&str, &Value) -> NetworkConditions + Send + Sync + 'static,
    ) {
        self.network_faults = Box::new(faults);
    }

    /// A chat's messages that have not been deleted, oldest first.
    pub fn messages(&self, chat: i64) -> impl DoubleEndedIterator<Item = &Message> {
        self.chats[&chat].messages.values().filter(|message| !message.is_hidden)
    }

    pub fn pinned(&self, chat: i64) -> &[i32] {
        &self.chats[&chat].pinned
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Removes and returns the calls so far, so that a long run does not fill the memory.
    pub fn take_calls(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.calls)
    }

    pub fn answer(&self, tap: usize) -> Option<&TapAnswer> {
        self.taps[tap].answer.as_ref()
    }

    /// A chat as text to read: who said what, with the buttons under it.
    pub fn transcript(&self, chat: i64) -> String {
        let entry = |message: &Message| {
            let author = message.from.map_or("bot", |user| &self.users[&user].name);
            let mut lines = vec![format!("── {author}")];
            lines.extend(message.photo.iter().map(|photo| format!("🖼 {photo:?}")));
            lines.push(message.text.clone());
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
        let replied = message.reply_to.and_then(|id| chat.messages.get(&id));
        message.reply_to = replied.map(|replied| replied.id);
        message.thread = replied.map(|replied| replied.thread.unwrap_or(replied.id));
        chat.is_forum |= message.topic.is_some() && chat.title.is_some();
        chat.bot_posted_last |= message.from.is_none();
        chat.messages.insert(message.id, message.clone());
        message
    }
}
