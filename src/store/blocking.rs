//! The people and groups that an owner has blocked, by their Telegram ids.

use sqlx::{query, query_scalar};

use super::{Result, Store};

impl Store {
    pub async fn blocked(&self) -> Result<Vec<i64>> {
        self.column(query_scalar("SELECT telegram_id FROM blocked")).await
    }

    /// A person also loses their places on waitlists.
    pub async fn block(&self, telegram_id: i64) -> Result<()> {
        self.write(async |db| {
            for statement in [
                "INSERT OR IGNORE INTO blocked (telegram_id) VALUES (?)",
                "DELETE FROM line WHERE person_id IN (SELECT id FROM people WHERE telegram_id = ?)",
            ] {
                query(statement).bind(telegram_id).execute(&mut *db).await?;
            }
            Ok(())
        })
        .await
    }

    /// Returns the ids that were blocked. An upgraded group has two, and either one names both.
    pub async fn unblock(&self, telegram_id: i64) -> Result<Vec<i64>> {
        let deleted = query_scalar(
            "DELETE FROM blocked WHERE telegram_id = ?1 OR telegram_id IN (
                 SELECT other.telegram_id FROM chats AS own, chats AS other
                 WHERE own.telegram_id = ?1
                   AND coalesce(own.merged_into, own.id) = coalesce(other.merged_into, other.id))
             RETURNING telegram_id",
        );
        self.write(async |db| Ok(deleted.bind(telegram_id).fetch_all(db).await?)).await
    }
}
