//! The rows of people and groups.

use sqlx::{FromRow, query, query_as};

use super::{Result, Store};
use crate::id::{GroupId, PersonId};

#[derive(FromRow)]
pub struct PersonRow {
    pub id: i64,
    pub telegram_id: Option<i64>,
    pub name: Option<String>,
    pub telegram_language: Option<String>,
    pub reachable: bool,
}

#[derive(FromRow)]
pub struct GroupRow {
    pub id: i64,
    pub telegram_id: i64,
    pub title: String,
    pub language: Option<String>,
}

impl Store {
    pub async fn person(&self, id: PersonId) -> Result<PersonRow> {
        let row = query_as("SELECT * FROM people WHERE id = ?").bind(id.0);
        Ok(row.fetch_one(&self.readers).await?)
    }

    pub async fn find_person(&self, telegram_id: i64) -> Result<Option<PersonRow>> {
        let row = query_as("SELECT * FROM people WHERE telegram_id = ?").bind(telegram_id);
        Ok(row.fetch_optional(&self.readers).await?)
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
        self.write_returning(row.bind(telegram_id).bind(name).bind(language)).await
    }

    pub async fn set_reachable(&self, person: PersonId, reachable: bool) -> Result<()> {
        query("UPDATE people SET reachable = ?1 WHERE id = ?2 AND reachable <> ?1")
            .bind(reachable)
            .bind(person.0)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn group(&self, id: GroupId) -> Result<GroupRow> {
        let row = query_as("SELECT * FROM chats WHERE id = ?").bind(id.0);
        Ok(row.fetch_one(&self.readers).await?)
    }

    pub async fn find_group(&self, telegram_id: i64) -> Result<Option<GroupRow>> {
        let row = query_as("SELECT * FROM chats WHERE telegram_id = ?").bind(telegram_id);
        Ok(row.fetch_optional(&self.readers).await?)
    }

    pub async fn put_group(
        &self,
        telegram_id: i64,
        title: &str,
        language: Option<&str>,
    ) -> Result<GroupRow> {
        let row = query_as(
            "INSERT INTO chats (telegram_id, title, language) VALUES (?1, ?2, ?3)
             ON CONFLICT (telegram_id) DO UPDATE SET title = ?2, language = ?3
             RETURNING *",
        );
        self.write_returning(row.bind(telegram_id).bind(title).bind(language)).await
    }

    /// SQLite hands over a `RETURNING` row before it commits, so the commit is made explicit.
    async fn write_returning<Row>(
        &self,
        write: sqlx::query::QueryAs<'_, sqlx::Sqlite, Row, sqlx::sqlite::SqliteArguments>,
    ) -> Result<Row>
    where
        Row: for<'r> FromRow<'r, sqlx::sqlite::SqliteRow> + Send + Unpin,
    {
        let mut transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let row = write.fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(row)
    }
}
