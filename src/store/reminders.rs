//! Who has asked to be reminded of the deal of the day.

use sqlx::{query, query_scalar};

use super::{Result, Store, notation, settings};
use crate::table::{Chat, Day, PersonId, Setting, Settings};

impl Store {
    /// Some of those who have not been dealt with today. None of them is returned again today.
    pub async fn take_reminders(&self, today: Day, most: u16) -> Result<Vec<PersonId>> {
        let due = query_scalar("SELECT person_id FROM reminders WHERE last_day < ? LIMIT ?");
        let due: Vec<i64> = self.column(due.bind(today.code()).bind(most)).await?;
        if due.is_empty() {
            return Ok(Vec::new());
        }
        let taken = query_scalar(
            "UPDATE reminders SET last_day = ?1
             WHERE last_day < ?1 AND person_id IN (SELECT value FROM json_each(?2))
             RETURNING person_id",
        );
        let taken = taken.bind(today.code()).bind(notation::json(&due));
        let taken = self.write(async |db| Ok(taken.fetch_all(db).await?)).await?;
        Ok(taken.into_iter().map(PersonId).collect())
    }

    /// The first reminder comes after `today`. Returns the person's settings as they then stand.
    pub async fn choose_reminder(
        &self,
        person: PersonId,
        is_on: bool,
        today: Day,
    ) -> Result<Settings> {
        let statement = query(match is_on {
            true => "INSERT OR IGNORE INTO reminders (person_id, last_day) VALUES (?, ?)",
            false => "DELETE FROM reminders WHERE person_id = ?",
        });
        self.write(async |db| {
            statement.bind(person.0).bind(today.code()).execute(&mut *db).await?;
            settings::choose(db, Chat::Private(person), Setting::Reminder(is_on)).await
        })
        .await
    }
}
