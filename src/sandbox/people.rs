//! What people write and tap, and which of it reaches a bot in privacy mode.

use serde_json::{Value, json};

use super::{
    entities,
    inline::inline_id,
    objects::{self, merged},
    uploads::Photo,
    world::{BotStatus, Chat, Message, Tap, User, World},
};

/// How a message is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    pub topic: Option<i32>,
    /// The message that this one replies to.
    pub reply_to: Option<i32>,
    pub sender: Sender,
    pub forwarded: bool,
}

/// In whose name a message is sent.
#[derive(Clone, Copy, Debug, Default)]
pub enum Sender {
    #[default]
    Person,
    /// An anonymous admin.
    Group,
    Channel,
}

impl World {
    /// A new person, who has never opened the bot. Their id is also their private chat's.
    pub fn add_person(&mut self, name: &str, language: Option<&str>) -> i64 {
        let id = 5_000_000_001 + self.users.len() as i64;
        self.users.insert(id, User { name: name.into(), language: language.map(Into::into) });
        self.chats.insert(id, Chat::default());
        id
    }

    pub fn another_bot_posts(&mut self, group: i64) {
        self.chat(group).bot_posted_last = false;
    }

    pub fn write(&mut self, person: i64, chat: i64, text: &str, options: WriteOptions) {
        let text = text.trim().to_owned();
        let WriteOptions { topic, reply_to, .. } = options;
        let message =
            Message { chat, from: Some(person), topic, reply_to, text, ..Message::default() };
        let message = self.append(message);
        if chat == person && self.chats[&chat].status == BotStatus::Outside {
            self.chat(chat).status = BotStatus::Member;
        }
        let replied = options.reply_to.and_then(|id| self.chats[&chat].messages.get(&id));
        let command = entities::command(&message.text);
        let passes_privacy_mode = match command.map(|command| command.split_once('@')) {
            _ if chat == person || replied.is_some_and(|replied| replied.from.is_none()) => true,
            Some(Some((_, bot))) => bot.eq_ignore_ascii_case(&self.bot_name),
            Some(None) => self.chats[&chat].bot_posted_last,
            None => false,
        };
        if !self.chats[&chat].status.is_member() || !passes_privacy_mode {
            return;
        }
        let entity = |command: &str| json!([{ "type": "bot_command", "offset": 0, "length": command.encode_utf16().count() }]);
        let (from, sender_chat) = match options.sender {
            Sender::Person => (Value::Null, Value::Null),
            Sender::Group => (objects::anonymous_admin(), self.chat_json(chat)),
            Sender::Channel => (objects::channel_sender(), objects::channel()),
        };
        let origin =
            json!({ "type": "hidden_user", "sender_user_name": "Someone", "date": message.date });
        let details = json!({
            "entities": command.map(entity),
            "from": from,
            "sender_chat": sender_chat,
            "forward_origin": options.forwarded.then_some(origin),
        });
        self.push_update("message", merged(self.message_json(&message), details));
    }

    /// Each photo of an album is a message, and an update, of its own.
    pub fn send_album(&mut self, person: i64, photos: usize) {
        let album = json!({ "media_group_id": format!("{person}{}", self.last_update_id) });
        for _ in 0..photos {
            let photo = Some(Photo { width: 1, height: 1, png: [].into() });
            let message = self.append(Message {
                chat: person,
                from: Some(person),
                photo,
                ..Message::default()
            });
            self.push_update("message", merged(self.message_json(&message), album.clone()));
        }
    }

    /// A channel's post appears in the group of its comments. Returns its id there.
    pub fn post_in_channel(&mut self, group: i64, by: i64, text: &str) -> i32 {
        self.chat(group).has_channel = true;
        let post = Message { chat: group, from: Some(by), text: text.into(), ..Message::default() };
        self.append(Message { is_post: true, ..post }).id
    }

    /// Sends button data from a message, whether or not it has such a button. Returns the tap's number.
    pub fn tap(&mut self, person: i64, chat: i64, message: i32, data: &str) -> usize {
        let (source, is_heard) = match self.chats[&chat].messages.get(&message) {
            Some(card) if card.is_inline => (json!({ "inline_message_id": inline_id(card) }), true),
            found => {
                let gone =
                    json!({ "chat": self.chat_json(chat), "message_id": message, "date": 0 });
                let shown: Value = found.map_or(gone, |message| self.message_json(message));
                (
                    json!({ "message": shown }),
                    self.chats[&chat].status.is_member() || chat == person,
                )
            }
        };
        let tap = self.taps.len();
        self.taps.push(Tap { at: self.clock.uptime(), answer: None });
        let query = json!({
            "id": tap.to_string(),
            "from": self.user_json(person),
            "chat_instance": chat.to_string(),
            "data": data,
        });
        if is_heard {
            self.push_update("callback_query", merged(query, source));
        }
        tap
    }

    /// As if this many messages had been written and deleted.
    pub fn skip_message_ids(&mut self, chat: i64, count: i32) {
        self.chat(chat).last_message_id += count;
    }

    pub fn delete(&mut self, chat: i64, message: i32) {
        self.chat(chat).messages.remove(&message);
        self.chat(chat).pinned.retain(|&pinned| pinned != message);
    }

    /// A person deletes a message of their private chat, and not for the bot.
    pub fn delete_for_oneself(&mut self, person: i64, message: i32) {
        self.chat(person).messages.entry(message).and_modify(|message| message.is_hidden = true);
    }

    /// From now on the bot cannot edit this message.
    pub fn freeze(&mut self, chat: i64, message: i32) {
        self.chat(chat).frozen.push(message);
    }

    /// A person changes what they wrote.
    pub fn rewrite(&mut self, chat: i64, message: i32, text: &str) {
        let Some(message) = self.chat(chat).messages.get_mut(&message) else { return };
        message.text = text.into();
        let (message, date) = (message.clone(), self.clock.now().as_second());
        let edited = merged(self.message_json(&message), json!({ "edit_date": date }));
        self.push_update("edited_message", edited);
    }
}
