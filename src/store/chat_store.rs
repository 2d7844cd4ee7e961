//! The part of the database that only the chat face uses. `outbox.rs` has the rest of it.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_scalar};

use super::{Result, Store, notation};
use crate::table::{Chat, GroupId, PersonId, Setting};

/// The chat face's handle to the database. It can read no hand and change no table.
#[derive(Clone)]
pub struct ChatStore(pub(super) Store);

impl ChatStore {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    /// The keys of the latest updates that have been handled, oldest first.
    pub async fn handled_updates(&self) -> Result<Vec<String>> {
        self.0.column(query_scalar("SELECT mark FROM handled_updates ORDER BY id")).await
    }

    /// Adds an update's key, and drops all but the latest `kept`.
    pub async fn note_handled(&self, key: &str, kept: u16) -> Result<()> {
        let insert = query("INSERT INTO handled_updates (mark) VALUES (?)").bind(key);
        self.0
            .write(async |db| {
                let newest = insert.execute(&mut *db).await?.last_insert_rowid();
                let old = query("DELETE FROM handled_updates WHERE id <= ? - ?");
                old.bind(newest).bind(kept).execute(db).await?;
                Ok(())
            })
            .await
    }

    /// Stores the replies that are waiting as the bot stops.
    pub async fn keep_replies(&self, replies: &[impl Serialize]) -> Result<()> {
        let insert = query("INSERT INTO replies SELECT value FROM json_each(?) ORDER BY key");
        self.0.execute(insert.bind(notation::json(&replies))).await
    }

    /// Removes and returns the stored replies, oldest first. One that cannot be read, as from another
    /// version, is dropped.
    pub async fn take_replies<Reply: DeserializeOwned>(&self) -> Result<Vec<Reply>> {
        let rows = query_scalar("SELECT reply FROM replies ORDER BY rowid");
        let rows: Vec<String> = self.0.column(rows).await?;
        if !rows.is_empty() {
            self.0.execute(query("DELETE FROM replies")).await?;
        }
        Ok(rows.iter().filter_map(|row| serde_json::from_str(row).ok()).collect())
    }

    /// Sets the topic of a person's private chat in which the bot writes to them.
    pub async fn set_topic(&self, person: PersonId, topic: Option<i32>) -> Result<()> {
        let update = query("UPDATE people SET topic = ? WHERE id = ? AND telegram_id IS NOT NULL");
        self.0.execute(update.bind(topic).bind(person.0)).await
    }

    /// Turns pinning off, in a group where the bot has no right to pin.
    pub async fn stop_pinning(&self, chat: Chat) -> Result<()> {
        self.0.choose(chat, Setting::Pins(false)).await.map(drop)
    }

    pub async fn has_tables_in_topics(&self, group: GroupId) -> Result<bool> {
        Ok(!self.0.tables_in_topics(group).await?.is_empty())
    }

    /// The Telegram ids above `floor` of the newest few groups that have this title.
    pub async fn groups_titled(&self, title: &str, floor: i64) -> Result<Vec<i64>> {
        let ids = query_scalar(
            "SELECT telegram_id FROM chats WHERE title = ? AND telegram_id > ? AND merged_into IS NULL
             ORDER BY id DESC LIMIT 10",
        );
        self.0.column(ids.bind(title).bind(floor)).await
    }
}
