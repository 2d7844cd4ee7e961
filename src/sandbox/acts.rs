//! What people do in Telegram, and which of it reaches a bot in privacy mode.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    wire::{self, extended},
    world::{BOT_NAME, Chat, Message, User, World},
};

/// How a message is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Writing {
    pub topic: Option<i32>,
    /// The message that this one replies to.
    pub reply_to: Option<i32>,
    /// By an admin, in the name of the group.
    pub anonymous: bool,
}

impl World {
    /// A new person, who has never opened the bot. Their id is also their private chat's.
    pub fn add_person(&mut self, name: &str, language: Option<&str>) -> i64 {
        let id = 5_000_000_001 + self.users.len() as i64;
        self.users.insert(id, User { name: name.into(), language: language.map(Into::into) });
        self.chats.insert(id, Chat::default());
        id
    }

    /// A new group, without the bot.
    pub fn add_group(&mut self, title: &str, admin: i64) -> i64 {
        let id = -1_001_000_000_001 - self.chats.len() as i64;
        self.chats
            .insert(id, Chat { title: Some(title.into()), admins: vec![admin], ..Chat::default() });
        id
    }

    /// Adds the bot as an ordinary member.
    pub fn add_bot(&mut self, group: i64, by: i64) {
        self.chat(group).has_bot = true;
        self.change_membership(group, by, "left", "member");
        self.chat(group).last_message_id += 1;
        let service = json!({
            "message_id": self.chat(group).last_message_id,
            "date": self.clock.now().as_second(),
            "chat": self.chat_json(group),
            "from": self.user_json(by),
            "new_chat_members": [wire::bot()],
        });
        self.push_update("message", service);
    }

    pub fn block_bot(&mut self, person: i64, blocked: bool) {
        self.chat(person).blocked = blocked;
        let (old, new) = if blocked { ("member", "kicked") } else { ("kicked", "member") };
        self.change_membership(person, person, old, new);
    }

    fn change_membership(&mut self, chat: i64, by: i64, old: &str, new: &str) {
        let member = |status| {
            let until = (status == "kicked").then_some(0);
            extended(
                json!({ "user": wire::bot(), "status": status }),
                json!({ "until_date": until }),
            )
        };
        let change = json!({
            "chat": self.chat_json(chat),
            "from": self.user_json(by),
            "date": self.clock.now().as_second(),
            "old_chat_member": member(old),
            "new_chat_member": member(new),
        });
        self.push_update("my_chat_member", change);
    }

    pub fn another_bot_posts(&mut self, group: i64) {
        self.chat(group).bot_posted_last = false;
    }

    pub fn write(&mut self, person: i64, chat: i64, text: &str, how: Writing) {
        let text = text.trim().to_owned();
        let message =
            Message { chat, from: Some(person), topic: how.topic, text, ..Message::default() };
        let message = self.append(message);
        self.chat(chat).has_bot |= chat == person;
        let replied = how.reply_to.and_then(|id| self.chats[&chat].messages.get(&id));
        let command = message.text.split_whitespace().next().filter(|word| word.starts_with('/'));
        let passes_privacy_mode = match command.map(|command| command.split_once('@')) {
            _ if chat == person || replied.is_some_and(|replied| replied.from.is_none()) => true,
            Some(Some((_, bot))) => bot.eq_ignore_ascii_case(BOT_NAME),
            Some(None) => self.chats[&chat].bot_posted_last,
            None => false,
        };
        if !self.chats[&chat].has_bot || !passes_privacy_mode {
            return;
        }
        let entity = |command: &str| json!([{ "type": "bot_command", "offset": 0, "length": command.encode_utf16().count() }]);
        let details = json!({
            "entities": command.map(entity),
            "reply_to_message": replied.map(|replied| self.message_json(replied)),
            // An ordinary reply has a thread too, though it is no topic.
            "message_thread_id": how.topic.or(how.reply_to),
            "from": how.anonymous.then(wire::anonymous_admin),
            "sender_chat": how.anonymous.then(|| self.chat_json(chat)),
        });
        self.push_update("message", extended(self.message_json(&message), details));
    }

    /// Sends button data from a message, whether or not it has such a button. Returns the tap's number.
    pub fn tap(&mut self, person: i64, chat: i64, message: i32, data: &str) -> usize {
        let shown: Value = match self.chats[&chat].messages.get(&message) {
            Some(message) => self.message_json(message),
            None => json!({ "chat": self.chat_json(chat), "message_id": message, "date": 0 }),
        };
        let tap = self.taps.len();
        self.taps.push(None);
        let query = json!({
            "id": tap.to_string(),
            "from": self.user_json(person),
            "message": shown,
            "chat_instance": chat.to_string(),
            "data": data,
        });
        self.push_update("callback_query", query);
        tap
    }

    /// As if this many messages had been written and deleted.
    pub fn skip_message_ids(&mut self, chat: i64, count: i32) {
        self.chat(chat).last_message_id += count;
    }

    pub fn delete(&mut self, chat: i64, message: i32) {
        self.chat(chat).messages.remove(&message);
    }

    /// Delivers the last update once more, under the same id.
    pub fn repeat_last_update(&mut self) {
        if let Some((kind, content)) = self.last_update.take() {
            self.queue_update(kind, content);
        }
    }

    /// Answers every send and edit in this chat with a 429, for this long from now.
    pub fn flood(&mut self, chat: i64, span: Duration) {
        self.chat(chat).flooded_until = self.clock.uptime() + span;
    }
}
