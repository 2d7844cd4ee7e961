//! The Bot API's questions about a chat.

use serde_json::{Value, json};

use super::{
    methods::{number, require},
    objects::{self, merged},
    refusal::Refusal,
    world::{BOT_ID, World},
};

impl World {
    /// A public group can be read from outside.
    fn readable_chat(&self, params: &Value) -> Result<i64, Refusal> {
        let is_public = |id: &i64| self.chats.get(id).is_some_and(|chat| chat.is_public);
        number(&params["chat_id"]).filter(is_public).map_or_else(|| self.current_chat(params), Ok)
    }

    pub(super) fn chat_info(&self, params: &Value) -> Result<Value, Refusal> {
        let id = self.readable_chat(params)?;
        let channel = self.chats[&id].has_channel.then(|| objects::channel()["id"].take());
        Ok(merged(self.chat_json(id), json!({ "linked_chat_id": channel })))
    }

    pub(super) fn admins(&self, params: &Value) -> Result<Value, Refusal> {
        let chat = &self.chats[&self.readable_chat(params)?];
        require(chat.title.is_some(), "there are no administrators in the private chat")?;
        let owner =
            |&id| json!({ "user": self.user_json(id), "status": "creator", "is_anonymous": false });
        Ok(chat.admins.iter().map(owner).collect())
    }

    /// A bot that is no admin can rely on the answer only for itself.
    pub(super) fn member(&self, params: &Value) -> Result<Value, Refusal> {
        let chat = &self.chats[&self.readable_chat(params)?];
        let user = number(&params["user_id"]).unwrap_or_default();
        if user == BOT_ID {
            return Ok(self.membership_json(chat.status));
        }
        require(chat.members.is_some() && self.users.contains_key(&user), "member not found")?;
        let is_in = chat.members.iter().flatten().any(|&member| member == user);
        Ok(json!({ "user": self.user_json(user), "status": if is_in { "member" } else { "left" } }))
    }
}
