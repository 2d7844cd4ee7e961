//! What delivery needs to go on after a restart: the posts owed, and each screen's message.

use sqlx::{query, query_as, query_scalar};

use super::{OrCorrupt, Result, Store, load::table_ids};
use crate::{
    id::{MessageId, PostId, Slot, TableId},
    table::Post,
};

fn columns(slot: Slot) -> (&'static str, i64) {
    match slot {
        Slot::Lobby => ("lobby", 0),
        Slot::Round(round) => ("round", round.into()),
        Slot::Hand(person) => ("hand", person.0),
    }
}

impl Store {
    /// The tables that may still owe a post, a screen or a computer's move, oldest first.
    pub async fn unsettled_tables(&self) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables WHERE settled < version UNION SELECT table_id FROM posts ORDER BY 1",
        )
        .fetch_all(&self.readers);
        Ok(table_ids(ids.await?))
    }

    /// Notes that each of these tables owes nothing up to the given version.
    pub async fn settle(&self, tables: &[(TableId, u32)]) -> Result<()> {
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        for (table, version) in tables {
            query("UPDATE tables SET settled = ? WHERE id = ?")
                .bind(version)
                .bind(table.0)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn posts(&self, table: TableId) -> Result<Vec<(PostId, Post)>> {
        let rows: Vec<(i64, String)> =
            query_as("SELECT id, post FROM posts WHERE table_id = ? ORDER BY id")
                .bind(table.0)
                .fetch_all(&self.readers)
                .await?;
        rows.into_iter()
            .map(|(id, post)| Some((PostId(id), serde_json::from_str(&post).ok()?)))
            .collect::<Option<_>>()
            .or_corrupt(table, "post")
    }

    pub async fn remove_post(&self, post: PostId) -> Result<()> {
        query("DELETE FROM posts WHERE id = ?").bind(post.0).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn message(&self, table: TableId, slot: Slot) -> Result<Option<MessageId>> {
        let (screen, number) = columns(slot);
        let id = query_scalar(
            "SELECT telegram_id FROM messages WHERE table_id = ? AND screen = ? AND number = ?",
        )
        .bind(table.0)
        .bind(screen)
        .bind(number)
        .fetch_optional(&self.readers);
        Ok(id.await?.map(MessageId))
    }

    pub async fn set_message(&self, table: TableId, slot: Slot, message: MessageId) -> Result<()> {
        let (screen, number) = columns(slot);
        query("REPLACE INTO messages (table_id, screen, number, telegram_id) VALUES (?, ?, ?, ?)")
            .bind(table.0)
            .bind(screen)
            .bind(number)
            .bind(message.0)
            .execute(&self.writer)
            .await?;
        Ok(())
    }
}
