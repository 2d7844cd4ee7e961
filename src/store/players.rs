//! A group's players: who has sat in a match there or asked there for the deal of the day, until they leave.

use sqlx::{SqliteConnection, query};

use super::{Result, Store};
use crate::table::{GroupId, PersonId};

impl Store {
    /// Changes nothing on disk if it is known already.
    pub async fn add_player(&self, group: GroupId, person: PersonId) -> Result<()> {
        self.write(async |db| add(db, group, person).await).await
    }
}

pub(super) async fn add(db: &mut SqliteConnection, group: GroupId, person: PersonId) -> Result<()> {
    let insert = query(
        "INSERT OR IGNORE INTO players (chat_id, person_id)
         SELECT coalesce(merged_into, chats.id), people.id FROM chats, people
         WHERE chats.id = ? AND people.id = ? AND people.telegram_id IS NOT NULL",
    );
    insert.bind(group.0).bind(person.0).execute(db).await?;
    Ok(())
}
