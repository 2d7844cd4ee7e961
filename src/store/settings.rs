//! The choices of people and of groups.

use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, Store, notation};
use crate::{
    id::Chat,
    settings::{Setting, Settings},
};

impl Store {
    /// Returns the chat's settings as they then stand.
    pub async fn choose(&self, chat: Chat, setting: Setting) -> Result<Settings> {
        self.write(async |db| choose(db, chat, setting).await).await
    }
}

pub(super) async fn choose(
    db: &mut SqliteConnection,
    chat: Chat,
    setting: Setting,
) -> Result<Settings> {
    let (read, write, id) = match chat {
        Chat::Group(group) => (
            "SELECT settings FROM chats WHERE id = ?",
            "UPDATE chats SET settings = ? WHERE id = ?",
            group.0,
        ),
        Chat::Private(person) => (
            "SELECT settings FROM people WHERE id = ?",
            "UPDATE people SET settings = ? WHERE id = ?",
            person.0,
        ),
    };
    let stored: Option<String> = query_scalar(read).bind(id).fetch_one(&mut *db).await?;
    let settings = read_settings(stored.as_deref()).with(setting);
    query(write).bind(notation::json(&settings)).bind(id).execute(db).await?;
    Ok(settings)
}

/// Settings that cannot be read give way to the standard ones, so that the chat can still play.
pub fn read_settings(stored: Option<&str>) -> Settings {
    stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}
