//! What a test can ask about the chats, the bot's calls and the stored moves.

use std::time::Duration;

use alenkin::testing::{Call, Message};

use super::*;

impl TestEnv {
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

    /// A message as it now stands, whoever has written it.
    pub fn message(&self, chat: i64, id: i32) -> Message {
        self.sandbox.look(|world| world.messages(chat).find(|one| one.id == id).unwrap().clone())
    }

    pub fn transcript(&self, chat: i64) -> String {
        self.sandbox.look(|world| world.transcript(chat))
    }

    /// The numbers of the rounds whose records stand in a group, from the top down.
    pub fn finished_rounds(&self, group: i64) -> Vec<u8> {
        let records =
            self.messages(group).into_iter().filter(|m| m.silent && m.text.contains(" · +"));
        records.map(|record| round_named(&record.text).unwrap().0).collect()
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

    /// The newest state of a person's hand.
    pub fn hand(&self, person: i64) -> Message {
        self.newest(person, |message| button(message, "⋯").is_some())
    }

    /// The group's message for the newest round in play.
    pub fn table(&self, group: i64) -> Message {
        self.newest(group, |message| message.silent && !message.buttons.is_empty())
    }

    /// Every message that has been sent to a chat, even if it has since been changed or deleted.
    pub fn sent(&self, chat: i64) -> Vec<Message> {
        self.sandbox.look(|world| {
            let sends = world.calls().iter().filter(|call: &&Call| call.method.starts_with("send"));
            sends.filter_map(|call| call.message.clone()).filter(|m| m.chat == chat).collect()
        })
    }

    /// How many messages have been sent to a chat with a notification.
    pub fn sounds(&self, chat: i64) -> usize {
        self.sent(chat).iter().filter(|message| !message.silent).count()
    }

    pub fn calls_of(&self, method: &str) -> usize {
        self.sandbox.look(|world| world.calls().iter().filter(|call| call.method == method).count())
    }

    pub fn moves(&self) -> i64 {
        self.count("SELECT count(*) FROM moves")
    }

    pub fn moves_by(&self, author: &str) -> i64 {
        let count = sqlx::query_scalar("SELECT count(*) FROM moves WHERE author = ?").bind(author);
        self.sql(async |db| count.fetch_one(db).await)
    }
}
