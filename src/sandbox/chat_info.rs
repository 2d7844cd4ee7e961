//! The Bot API's questions about a chat.

use serde_json::{Value, json};

use super::{
    methods::{number, require},
    refusal::Refusal,
    wire::{self, extended},
    world::{BOT_ID, World},
};

impl World {
    /// A public group can be read from outside.
    fn readable_chat(&self, given: &Value) -> Result<i64, Refusal> {
        let is_public = |id: &i64| self.chats.get(id).is_some_and(|chat| chat.is_public);
        number(&given["chat_id"]).filter(is_public).map_or_else(|| self.current_chat(given), Ok)
    }

    pub(super) fn chat_info(&self, given: &Value) -> Result<Value, Refusal> {
        let id = self.readable_chat(given)?;
        let channel = self.chats[&id].has_channel.then(|| wire::channel()["id"].take());
        Ok(extended(self.chat_json(id), json!({ "linked_chat_id": channel })))
    }

    pub(super) fn admins(&self, given: &Value) -> Result<Value, Refusal> {
        let chat = &self.chats[&self.readable_chat(given)?];
        require(chat.title.is_some(), "there are no administrators in the private chat")?;
        let owner =
            |&id| json!({ "user": self.user_json(id), "status": "creator", "is_anonymous": false });
        Ok(chat.admins.iter().map(owner).collect())
    }

    /// A bot that is no admin can rely on the answer only for itself.
    pub(super) fn member(&self, given: &Value) -> Result<Value, Refusal> {
        let chat = &self.chats[&self.readable_chat(given)?];
        require(number(&given["user_id"]) == Some(BOT_ID), "member not found")?;
        Ok(self.membership_json(chat.standing))
    }
}
