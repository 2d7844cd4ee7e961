//! Closing a table that cannot go on. It works on the rows alone, since they may not load.

use jiff::Timestamp;
use sqlx::{query, query_scalar};

use super::{Result, Store, save::add_post};
use crate::table::{PersonId, Post, TableId};

impl Store {
    /// Frees the table's place and its players, and owes them a notice. Its deals and moves stay as they
    /// are. Returns whether the table was open.
    pub async fn write_off(&self, table: TableId, now: Timestamp) -> Result<bool> {
        self.write(async |db| {
            let in_group: Option<bool> = query_scalar(
                "UPDATE tables
                 SET phase = 'closed', wake_at = NULL, cut_off_at = NULL, changed_at = ?2,
                     version = max(1, min(version, 1000000)) + 1, settled = 0
                 WHERE id = ?1 AND phase NOT IN ('closed', 'over')
                 RETURNING chat_id IS NOT NULL",
            )
            .bind(table.0)
            .bind(now.as_millisecond())
            .fetch_optional(&mut *db)
            .await?;
            let Some(in_group) = in_group else { return Ok(false) };
            let guests = query_scalar("DELETE FROM guests WHERE table_id = ? RETURNING person_id");
            let guests: Vec<i64> = guests.bind(table.0).fetch_all(&mut *db).await?;
            for statement in [
                "UPDATE matches SET status = 'damaged', ended_at = ?2 WHERE id = ?1",
                "DELETE FROM absences WHERE table_id = ?1",
                "DELETE FROM posts WHERE table_id = ?1",
            ] {
                query(statement).bind(table.0).bind(now.as_millisecond()).execute(&mut *db).await?;
            }
            self.forget_erased_seats(db, table).await?;
            self.0.caches.postless.begin_change(table.0);
            add_post(db, table, Post::Damaged { person: None }).await?;
            for guest in guests {
                // In a solo game, the table's own chat is its player's.
                if in_group {
                    add_post(db, table, Post::Damaged { person: Some(PersonId(guest)) }).await?;
                }
            }
            Ok(true)
        })
        .await
    }
}
