//! Erasing a person, from the rows and from the files that hold them.

use std::sync::atomic::Ordering;

use sqlx::query;

use super::{Access, Result, Store, disk};
use crate::id::PersonId;

impl Store {
    /// Returns `false`, and erases nothing, if the person sits at an open table.
    pub async fn erase(&self, person: PersonId) -> Result<bool> {
        let erasing = self.write(async |db| {
            let erased = query(
                "UPDATE people SET telegram_id = NULL, name = NULL, telegram_language = NULL,
                                   settings = NULL, last_typed = NULL, reachable = 0, briefed = 0
                 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM guests WHERE person_id = ?1)",
            );
            if erased.bind(person.0).execute(&mut *db).await?.rows_affected() == 0 {
                return Ok(false);
            }
            for statement in [
                "DELETE FROM line WHERE person_id = ?",
                "DELETE FROM absences WHERE person_id = ?",
                "DELETE FROM visitors WHERE person_id = ?",
            ] {
                query(statement).bind(person.0).execute(&mut *db).await?;
            }
            Ok(true)
        });
        let is_erased = erasing.await?;
        if is_erased {
            self.0.log_needs_emptying.store(true, Ordering::Release);
            self.finish_erasing().await;
        }
        Ok(is_erased)
    }

    /// Clears the files of erased rows, if any may be left. Another program that is reading, as a backup
    /// does, keeps them there, so call this from time to time.
    pub async fn finish_erasing(&self) {
        let is_needed = &self.0.log_needs_emptying;
        if is_needed.swap(false, Ordering::AcqRel) && !matches!(self.empty_log().await, Ok(true)) {
            log::debug!("the write-ahead log cannot be emptied yet");
            is_needed.store(true, Ordering::Release);
        }
    }

    async fn empty_log(&self) -> Result<bool> {
        // A read in progress would keep the log alive.
        let _reader = self.0.reader.lock().await;
        let mut writer = self.0.writer.lock().await;
        let writer = writer.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        Ok(disk::access(self.0.disk.as_deref(), Access::Upkeep, writer.empty_log()).await?)
    }
}
