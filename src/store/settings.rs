//! The choices of people and of groups.

use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, Store, find::LAST_TABLE_ID, notation};
use crate::table::{Chat, Setting, Settings, TableId};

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
    let mut settings = read_settings(stored.as_deref()).with(setting);
    if let (Chat::Private(_), Setting::Top(_)) = (chat, setting) {
        let newest = query_scalar(LAST_TABLE_ID).fetch_one(&mut *db).await?;
        settings.length_chosen_after = Some(TableId(newest));
    }
    query(write).bind(notation::json(&settings)).bind(id).execute(db).await?;
    Ok(settings)
}

/// Parses stored settings. One that cannot be read takes its default, so that the chat can still play.
pub fn read_settings(stored: Option<&str>) -> Settings {
    notation::read_fields(stored)
}
