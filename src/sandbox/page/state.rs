//! The four chats as the page reads them.

use serde_json::{Value, json};

use super::TryOut;
use crate::sandbox::{BOT_NAME, Message, World};

impl TryOut {
    /// Changes with every message of a person's, and every call of the bot's.
    pub(super) fn version(&self, world: &World) -> String {
        let written: i64 = self.chats().map(|id| i64::from(world.chats[&id].last_message_id)).sum();
        let language = self.language.lock().map_or("", Into::into);
        format!("{}-{language}-{written}-{}", self.run, world.calls.len())
    }

    pub(super) fn state(&self, world: &World) -> Value {
        json!({
            "version": self.version(world),
            "language": *self.language.lock(),
            "menu_button": world.menu_button,
            "bot": BOT_NAME,
            "people": self.people.map(|id| json!({ "id": id, "name": world.users[&id].name })),
            "chats": self.chats().map(|id| self.chat(world, id)).collect::<Value>(),
        })
    }

    fn chat(&self, world: &World, id: i64) -> Value {
        let (title, person, scope) = match &world.chats[&id].title {
            Some(title) => (title, None, "all_group_chats"),
            None => (&world.users[&id].name, Some(id), "all_private_chats"),
        };
        let menu = |code: &str| world.menus.get(&(scope.into(), code.into()));
        let menu = menu(self.language.lock().map_or("", Into::into)).or_else(|| menu(""));
        json!({
            "id": id,
            "title": title,
            "person": person,
            "commands": menu.unwrap_or(&json!([])),
            "messages": world.messages(id).map(|own| self.message(world, own)).collect::<Value>(),
        })
    }

    fn message(&self, world: &World, message: &Message) -> Value {
        let Message { id, chat, from, date, text, markup, buttons, file, photo, silent, .. } =
            message;
        let url = format!("/files/{chat}/{id}?run={}", self.run);
        json!({
            "id": id,
            "from": from,
            "date": date,
            "text": text,
            "html": from.is_none().then_some(markup),
            "buttons": buttons,
            "photo": photo.as_ref().map(|photo| json!({ "url": url, "width": photo.width, "height": photo.height })),
            "file": file.as_ref().map(|(name, contents)| json!({ "url": url, "name": name, "size": contents.len() })),
            "silent": silent,
            "pinned": world.pinned(*chat).contains(id),
        })
    }
}
