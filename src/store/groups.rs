//! The rows of groups, and a group's upgrade to a supergroup.

use jiff::Timestamp;
use sqlx::{FromRow, query, query_as, query_scalar};

use super::{Result, Store, notation, recount, table_ids};
use crate::table::{GroupId, TableId};

#[derive(Clone, FromRow)]
pub struct GroupRow {
    pub id: i64,
    pub telegram_id: i64,
    pub title: String,
    pub language: Option<String>,
    pub upgraded_at: Option<i64>,
    pub settings: Option<String>,
}

impl Store {
    pub async fn group(&self, id: GroupId) -> Result<GroupRow> {
        let groups = &self.0.caches.groups;
        if let Some(row) = groups.get(&id.0) {
            return Ok(row);
        }
        let row = query_as(
            "SELECT * FROM chats WHERE id = (SELECT coalesce(merged_into, id) FROM chats WHERE id = ?)",
        );
        let read = self.read(async |db| Ok(row.bind(id.0).fetch_one(db).await?));
        groups.fill(read, |row: &GroupRow| Some((row.id, row.clone()))).await
    }

    /// Finds a group by its Telegram id, or by the one that it had before an upgrade.
    pub async fn find_group(&self, telegram_id: i64) -> Result<Option<GroupRow>> {
        let row = query_as(
            "SELECT * FROM chats
             WHERE id = (SELECT coalesce(merged_into, id) FROM chats WHERE telegram_id = ?)",
        );
        self.read(async |db| Ok(row.bind(telegram_id).fetch_optional(db).await?)).await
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
        let row = row.bind(telegram_id).bind(title).bind(language);
        self.write(async |db| Ok(row.fetch_one(db).await?)).await
    }

    /// A group's tables that stand in a topic, and are open or cut off.
    pub(super) async fn tables_in_topics(&self, group: GroupId) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables
             WHERE chat_id = ?1 AND topic IS NOT NULL AND phase NOT IN ('closed', 'over')
             UNION SELECT id FROM tables
             WHERE chat_id = ?1 AND topic IS NOT NULL AND cut_off_at IS NOT NULL",
        );
        self.tables(ids.bind(group.0)).await
    }

    /// Takes those tables out of their topics, and returns them.
    pub async fn leave_topics(&self, group: GroupId) -> Result<Vec<TableId>> {
        let ids = self.tables_in_topics(group).await?;
        if !ids.is_empty() {
            let update = query(
                "UPDATE tables SET topic = NULL, settled = 0
                 WHERE id IN (SELECT value FROM json_each(?))",
            );
            self.execute(update.bind(notation::json(&ids))).await?;
        }
        Ok(ids)
    }

    /// Gives a group its new Telegram id, with whatever was done under that id meanwhile. Returns the
    /// tables that must be shown there: none if the group is unknown or has been moved already.
    pub async fn upgrade_group(&self, old: i64, new: i64, now: Timestamp) -> Result<Vec<TableId>> {
        self.write(async |db| {
            let known = query_scalar(
                "SELECT id FROM chats WHERE telegram_id = ?1 AND ?1 <> ?2 AND merged_into IS NULL",
            );
            let known: Option<i64> = known.bind(old).bind(new).fetch_optional(&mut *db).await?;
            let Some(group) = known else { return Ok(Vec::new()) };
            // The two rows swap their Telegram ids by way of 0, which no chat has.
            let other: i64 = query_scalar(
                "INSERT INTO chats (telegram_id, title, merged_into) VALUES (?1, '', ?2)
                 ON CONFLICT (telegram_id) DO UPDATE SET title = '', language = NULL, merged_into = ?2
                 RETURNING id",
            )
            .bind(new)
            .bind(group)
            .fetch_one(&mut *db)
            .await?;
            for statement in [
                "UPDATE chats SET telegram_id = 0 WHERE id = ?2",
                "UPDATE chats SET telegram_id = ?4, upgraded_at = ?5 WHERE id = ?1",
                "UPDATE chats SET telegram_id = ?3 WHERE id = ?2",
                "UPDATE tables SET chat_id = ?1 WHERE chat_id = ?2",
                "UPDATE OR REPLACE players SET chat_id = ?1 WHERE chat_id = ?2",
                "UPDATE OR REPLACE departures SET chat_id = ?1 WHERE chat_id = ?2",
            ] {
                let statement = query(statement).bind(group).bind(other).bind(old).bind(new);
                statement.bind(now.as_millisecond()).execute(&mut *db).await?;
            }
            let results = query("UPDATE match_results SET chat_id = ? WHERE chat_id = ?");
            if results.bind(group).bind(other).execute(&mut *db).await?.rows_affected() > 0 {
                recount::merged_group(db, GroupId(group), GroupId(other), &self.0.zone).await?;
            }
            let ids = query_scalar(
                "UPDATE tables SET settled = 0
                 WHERE chat_id = ? AND (phase NOT IN ('closed', 'over') OR cut_off_at IS NOT NULL)
                 RETURNING id",
            );
            Ok(table_ids(ids.bind(group).fetch_all(db).await?))
        })
        .await
    }
}
