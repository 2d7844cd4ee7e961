//! Finding tables by their place, their people and their deadlines.

use jiff::Timestamp;
use sqlx::query_scalar;

use super::{Result, Store};
use crate::id::{GroupId, PersonId, TableId};

pub(super) const LAST_TABLE_ID: &str = "SELECT max((SELECT coalesce(max(id), 0) FROM tables),
                (SELECT coalesce(max(last_table_id), 0) FROM spent_ids))";

impl Store {
    pub async fn last_table_id(&self) -> Result<TableId> {
        let id = query_scalar(LAST_TABLE_ID);
        self.read(async |db| Ok(TableId(id.fetch_one(db).await?))).await
    }

    /// The open tables in this group and topic, newest first.
    pub async fn open_tables_in(&self, group: GroupId, topic: Option<i32>) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables
             WHERE chat_id = ? AND topic IS ? AND phase NOT IN ('closed', 'over') ORDER BY id DESC",
        );
        self.tables(ids.bind(group.0).bind(topic)).await
    }

    /// A group's tables in every topic that are open or cut off, oldest first.
    pub async fn live_tables_of(&self, group: GroupId) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables WHERE chat_id = ?1 AND phase NOT IN ('closed', 'over')
             UNION SELECT id FROM tables WHERE chat_id = ?1 AND cut_off_at IS NOT NULL ORDER BY 1",
        );
        self.tables(ids.bind(group.0)).await
    }

    pub async fn tables_cut_off_in(
        &self,
        group: GroupId,
        topic: Option<i32>,
    ) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables
             WHERE chat_id = ? AND topic IS ? AND cut_off_at IS NOT NULL ORDER BY id",
        );
        self.tables(ids.bind(group.0).bind(topic)).await
    }

    /// The open tables at which this person sits, oldest first.
    pub async fn open_tables_of(&self, person: PersonId) -> Result<Vec<TableId>> {
        let ids = query_scalar("SELECT table_id FROM guests WHERE person_id = ? ORDER BY table_id");
        self.tables(ids.bind(person.0)).await
    }

    /// The tables, open or not, from which this person is away, oldest first.
    pub async fn tables_missing(&self, person: PersonId) -> Result<Vec<TableId>> {
        let ids =
            query_scalar("SELECT table_id FROM absences WHERE person_id = ? ORDER BY table_id");
        self.tables(ids.bind(person.0)).await
    }

    pub async fn tables_due(&self, now: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar("SELECT id FROM tables WHERE wake_at <= ?");
        self.tables(ids.bind(now.as_millisecond())).await
    }
}
