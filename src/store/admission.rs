//! Who belongs to which group, and which groups are on a private bot's list. A listed id still counts
//! after its group's upgrade.

use jiff::Timestamp;
use sqlx::{query, query_as, query_scalar};

use super::{Result, Store, notation, waitlist};
use crate::table::{GroupId, PersonId};

/// A person in a group, with the Telegram ids of both.
pub struct Member {
    pub group: GroupId,
    pub person: PersonId,
    pub group_account: i64,
    pub account: i64,
}

/// Defines `members`: who has used the bot in which of the groups `?1`, and has not
/// left since. A seat counts too, as a bot that had no list yet may have noted nothing else.
macro_rules! listed_members {
    () => {
        "WITH listed AS (SELECT coalesce(merged_into, id) FROM chats
                        WHERE telegram_id IN (SELECT value FROM json_each(?1))),
             seated (person_id, chat_id) AS (
                 SELECT guests.person_id, chat_id FROM guests CROSS JOIN tables ON id = table_id
                 UNION ALL
                 SELECT appearances.person_id, chat_id FROM appearances CROSS JOIN tables ON id = match_id
                 UNION ALL SELECT person_id, chat_id FROM players),
             known (person_id, chat_id) AS (
                 SELECT person_id, coalesce(merged_into, id) FROM visitors JOIN chats ON id = chat_id
                 UNION ALL SELECT * FROM seated WHERE NOT EXISTS (
                     SELECT 1 FROM departures
                     WHERE person_id = seated.person_id AND chat_id = seated.chat_id)),
             members AS (SELECT * FROM known WHERE chat_id IN listed) "
    };
}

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

    pub async fn is_of_listed_group(&self, telegram_id: i64, listed: &[i64]) -> Result<bool> {
        let Some(person) = self.find_person(telegram_id).await? else { return Ok(false) };
        let found = query_scalar(concat!(
            listed_members!(),
            "SELECT EXISTS (SELECT 1 FROM members WHERE person_id = ?2)",
        ));
        let found = found.bind(notation::json(&listed)).bind(person.id);
        self.read(async |db| Ok(found.fetch_one(db).await?)).await
    }

    pub async fn listed_members(&self, listed: &[i64]) -> Result<Vec<Member>> {
        let rows = query_as(concat!(
            listed_members!(),
            "SELECT DISTINCT chat_id, person_id, chats.telegram_id, people.telegram_id
             FROM members JOIN chats ON chats.id = chat_id JOIN people ON people.id = person_id
             WHERE people.telegram_id IS NOT NULL",
        ));
        let rows = rows.bind(notation::json(&listed));
        let rows = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let member = |(group, person, group_account, account)| Member {
            group: GroupId(group),
            person: PersonId(person),
            group_account,
            account,
        };
        Ok(rows.into_iter().map(member).collect())
    }

    /// Whether someone has left a listed group, and holds or has held a seat in a match that is still in play.
    pub async fn has_left_in_play(&self, telegram_id: i64, listed: &[i64]) -> Result<bool> {
        let found = query_scalar(
            "WITH person AS (SELECT id FROM people WHERE telegram_id = ?2)
             SELECT EXISTS (SELECT 1 FROM departures WHERE person_id IN person AND chat_id IN (
                        SELECT coalesce(merged_into, id) FROM chats
                        WHERE telegram_id IN (SELECT value FROM json_each(?1))))
                AND EXISTS (SELECT 1 FROM tables INDEXED BY tables_open
                            CROSS JOIN seat_holders AS held ON match_id = id
                            WHERE phase NOT IN ('closed', 'over') AND held.person_id IN person)",
        );
        let found = found.bind(notation::json(&listed)).bind(telegram_id);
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
        let departure =
            query("INSERT OR IGNORE INTO departures (person_id, chat_id) VALUES (?, ?)");
        self.write(async |db| {
            for statement in [delete, results, player, departure] {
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
