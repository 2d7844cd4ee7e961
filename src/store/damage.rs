//! Closing a table that cannot go on. It works on the rows alone, since they may not load.

use jiff::Timestamp;
use sqlx::{query, query_as, query_scalar};

use super::{Result, Store, save::add_post};
use crate::table::{PersonId, Post, TableId};

impl Store {
    /// Closes the table, frees its players and stores a notice for them. Its deals and moves stay as
    /// they are. Returns whether the table was open.
    pub async fn close_damaged(&self, table: TableId, now: Timestamp) -> Result<bool> {
        self.write(async |db| {
            let home: Option<(bool, bool)> = query_as(
                "UPDATE tables
                 SET phase = 'closed', wake_at = NULL, cut_off_at = NULL, changed_at = ?2,
                     version = max(1, min(version, 1000000)) + 1, settled = 0
                 WHERE id = ?1 AND phase NOT IN ('closed', 'over')
                 RETURNING chat_id IS NOT NULL, person_id IS NOT NULL",
            )
            .bind(table.0)
            .bind(now.as_millisecond())
            .fetch_optional(&mut *db)
            .await?;
            let Some((in_group, is_solo)) = home else { return Ok(false) };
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
            // A solo game's own chat is its player's, so one notice is enough.
            let guests = guests.into_iter().filter(|_| !is_solo).map(|id| Some(PersonId(id)));
            for person in (in_group || is_solo).then_some(None).into_iter().chain(guests) {
                add_post(db, table, Post::Damaged { person }).await?;
            }
            Ok(true)
        })
        .await
    }
}
