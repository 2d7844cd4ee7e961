//! Finding tables by their place, their people and their deadlines.

use jiff::Timestamp;
use sqlx::{query_as, query_scalar};

use super::{Result, Store, notation};
use crate::table::{Chat, GroupId, Home, PersonId, TableId};

pub(super) const LAST_TABLE_ID: &str = "SELECT max((SELECT coalesce(max(id), 0) FROM tables),
                (SELECT coalesce(max(last_table_id), 0) FROM spent_ids))";

/// The open matches, other than solo games, in which a person holds a seat, or has held one.
pub(super) const MATCHES_SEEN: &str = "SELECT id FROM tables INDEXED BY tables_open
     WHERE person_id IS NULL AND phase NOT IN ('closed', 'over')
       AND EXISTS (SELECT 1 FROM seat_holders AS held WHERE match_id = id AND held.person_id = ?)";

/// What is known of a table without loading it.
pub struct TableHead {
    pub home: Home,
    pub is_lobby: bool,
    pub is_open: bool,
}

impl Store {
    pub async fn table_head(&self, id: TableId) -> Result<Option<TableHead>> {
        let row = query_as(
            "SELECT chat_id, person_id, topic, phase = 'lobby', phase NOT IN ('closed', 'over')
             FROM tables WHERE id = ?",
        );
        let row = self.read(async |db| Ok(row.bind(id.0).fetch_optional(db).await?)).await?;
        Ok(row.map(|(group, person, topic, is_lobby, is_open)| TableHead {
            home: notation::read_home(group, topic, person),
            is_lobby,
            is_open,
        }))
    }

    /// Whether a table belongs to this chat, or the chat's person has sat at it or is on its guest list.
    pub async fn involves_chat(&self, id: TableId, chat: Chat) -> Result<bool> {
        let (group, person) = notation::write_chat(chat);
        let found = query_scalar(
            "SELECT EXISTS (SELECT 1 FROM tables WHERE id = ?1 AND (chat_id = ?2 OR person_id = ?3))
                 OR EXISTS (SELECT 1 FROM guests WHERE table_id = ?1 AND person_id = ?3)
                 OR EXISTS (SELECT 1 FROM seat_holders WHERE match_id = ?1 AND person_id = ?3)
                 OR EXISTS (SELECT 1 FROM tables, json_each(guest_list, '$.invited')
                            WHERE tables.id = ?1 AND json_valid(guest_list) AND value = ?3)",
        );
        let found = found.bind(id.0).bind(group).bind(person);
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    pub async fn matches_seen_by(&self, person: PersonId) -> Result<Vec<TableId>> {
        self.tables(query_scalar(MATCHES_SEEN).bind(person.0)).await
    }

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

    /// The tables, open or not, at which this person counts as unreachable, oldest first.
    pub async fn tables_where_unreachable(&self, person: PersonId) -> Result<Vec<TableId>> {
        let ids =
            query_scalar("SELECT table_id FROM absences WHERE person_id = ? ORDER BY table_id");
        self.tables(ids.bind(person.0)).await
    }

    pub async fn tables_due(&self, now: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar("SELECT id FROM tables WHERE wake_at <= ?");
        self.tables(ids.bind(now.as_millisecond())).await
    }
}
