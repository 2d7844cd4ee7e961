//! Who belongs to which group, and which groups are on a private bot's list. A listed id still counts
//! after its group's upgrade.

use jiff::Timestamp;
use sqlx::{query, query_scalar};

use super::{Result, Store, notation, waitlist};
use crate::table::{GroupId, PersonId};

impl Store {
    pub async fn is_listed_group(&self, telegram_id: i64, listed: &[i64]) -> Result<bool> {
        let found = query_scalar(
            "SELECT count(*) > 0 FROM chats AS own, json_each(?2), chats AS listed
             WHERE own.telegram_id = ?1 AND listed.telegram_id = value
               AND coalesce(own.merged_into, own.id) = coalesce(listed.merged_into, listed.id)",
        );
        let found = found.bind(telegram_id).bind(notation::json(&listed));
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    /// Whether someone has used the bot in a listed group, or sat at a table there before there was a list.
    pub async fn is_of_listed_group(&self, telegram_id: i64, listed: &[i64]) -> Result<bool> {
        let found = query_scalar(
            "WITH person AS (SELECT id FROM people WHERE telegram_id = ?1),
                  listed AS (SELECT coalesce(merged_into, id) FROM chats
                             WHERE telegram_id IN (SELECT value FROM json_each(?2)))
             SELECT EXISTS (SELECT 1 FROM visitors JOIN chats ON chats.id = chat_id
                            WHERE person_id IN person AND coalesce(merged_into, id) IN listed)
                 OR EXISTS (SELECT 1 FROM guests CROSS JOIN tables ON tables.id = table_id
                            WHERE guests.person_id IN person AND chat_id IN listed)
                 OR EXISTS (SELECT 1 FROM seat_holders CROSS JOIN tables ON tables.id = match_id
                            WHERE seat_holders.person_id IN person AND chat_id IN listed)",
        );
        let found = found.bind(telegram_id).bind(notation::json(&listed));
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    /// Changes nothing on disk if it is known already.
    pub async fn note_group_member(&self, group: GroupId, person: PersonId) -> Result<()> {
        let insert = query("INSERT OR IGNORE INTO visitors (person_id, chat_id) VALUES (?, ?)");
        self.execute(insert.bind(person.0).bind(group.0)).await
    }

    pub async fn note_left_group(&self, group: GroupId, person: PersonId) -> Result<()> {
        let delete = query(
            "DELETE FROM visitors WHERE person_id = ?
             AND (SELECT coalesce(merged_into, id) FROM chats WHERE id = chat_id) = ?",
        );
        let results = query(
            "UPDATE match_results SET left_group = 1 WHERE chat_id = ?2
             AND match_id IN (SELECT match_id FROM appearances WHERE person_id = ?1) AND person_id = ?1",
        );
        let player = query("DELETE FROM players WHERE person_id = ? AND chat_id = ?");
        self.write(async |db| {
            for statement in [delete, results, player] {
                statement.bind(person.0).bind(group.0).execute(&mut *db).await?;
            }
            Ok(())
        })
        .await
    }

    /// Whether someone sits or waits at a table by invitation, or has played at one in the last day.
    pub async fn is_guest(&self, telegram_id: i64, now: Timestamp) -> Result<bool> {
        let found = query_scalar(
            "WITH person AS (SELECT id FROM people WHERE telegram_id = ?1)
             SELECT EXISTS (SELECT 1 FROM tables WHERE invite_code IS NOT NULL
                 AND (phase NOT IN ('closed', 'over') OR changed_at > ?2) AND id IN (
                     SELECT table_id FROM guests WHERE person_id IN person
                     UNION SELECT table_id FROM line WHERE person_id IN person
                     UNION SELECT match_id FROM appearances WHERE person_id IN person
                     UNION SELECT match_id FROM tables AS open INDEXED BY tables_open
                           CROSS JOIN seat_holders AS held ON match_id = open.id
                           WHERE phase NOT IN ('closed', 'over') AND held.person_id IN person))",
        );
        let found = found.bind(telegram_id).bind((now - waitlist::KEPT).as_millisecond());
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    pub async fn is_group_member(&self, group: GroupId, person: PersonId) -> Result<bool> {
        let found = query_scalar(
            "SELECT count(*) > 0 FROM visitors JOIN chats ON chats.id = chat_id
             WHERE person_id = ? AND coalesce(merged_into, id) = ?",
        );
        self.read(async |db| Ok(found.bind(person.0).bind(group.0).fetch_one(db).await?)).await
    }
}
