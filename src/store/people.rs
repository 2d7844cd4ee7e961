//! The rows of people.

use sqlx::{FromRow, query, query_as};

use super::{Caches, Result, Store};
use crate::table::PersonId;

#[derive(Clone, FromRow)]
pub struct PersonRow {
    pub id: i64,
    pub telegram_id: Option<i64>,
    pub name: Option<String>,
    pub telegram_language: Option<String>,
    pub reachable: bool,
    pub settings: Option<String>,
    pub briefed: bool,
    pub last_typed: Option<i32>,
    pub topic: Option<i32>,
}

impl PersonRow {
    /// The row's cache entry. Only people who have sat at a table get one, so that others do not fill
    /// the cache.
    fn to_keep(&self) -> Option<(i64, Self)> {
        self.briefed.then(|| (self.id, self.clone()))
    }
}

impl Store {
    pub async fn person(&self, id: PersonId) -> Result<PersonRow> {
        let people = &self.0.caches.people;
        if let Some(row) = people.get(&id.0) {
            return Ok(row);
        }
        let row = query_as("SELECT * FROM people WHERE id = ?").bind(id.0);
        people.fill(self.read(async |db| Ok(row.fetch_one(db).await?)), PersonRow::to_keep).await
    }

    pub async fn find_person(&self, telegram_id: i64) -> Result<Option<PersonRow>> {
        let Caches { people, person_ids, .. } = &*self.0.caches;
        let kept = person_ids.get(&telegram_id).and_then(|id| people.get(&id));
        if let Some(row) = kept.filter(|row| row.telegram_id == Some(telegram_id)) {
            return Ok(Some(row));
        }
        let row = query_as("SELECT * FROM people WHERE telegram_id = ?").bind(telegram_id);
        let read = self.read(async |db| Ok(row.fetch_optional(db).await?));
        let read = people.fill(read, |row| row.as_ref().and_then(PersonRow::to_keep));
        person_ids.fill(read, |row| Some((telegram_id, row.as_ref()?.to_keep()?.0))).await
    }

    /// Adds or updates a person. With no language given, the last known one stays.
    pub async fn put_person(
        &self,
        telegram_id: i64,
        name: &str,
        language: Option<&str>,
    ) -> Result<PersonRow> {
        let row = query_as(
            "INSERT INTO people (telegram_id, name, telegram_language) VALUES (?1, ?2, ?3)
             ON CONFLICT (telegram_id) DO UPDATE
             SET name = ?2, telegram_language = coalesce(?3, telegram_language)
             RETURNING *",
        );
        let row = row.bind(telegram_id).bind(name).bind(language);
        self.write(async |db| Ok(row.fetch_one(db).await?)).await
    }

    pub async fn set_reachable(&self, person: PersonId, reachable: bool) -> Result<()> {
        let update = query("UPDATE people SET reachable = ?1 WHERE id = ?2 AND reachable <> ?1");
        self.execute(update.bind(reachable).bind(person.0)).await
    }
}
