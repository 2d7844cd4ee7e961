//! The people who wait for the next table in a group or a topic.

use jiff::{SignedDuration, Timestamp};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, Store, notation};
use crate::table::{GroupId, PersonId, Place, TableId};

/// A place on the waitlist lasts while the table that was full is open, and for this long after.
const KEPT: SignedDuration = SignedDuration::from_hours(24);

impl Store {
    /// The people on a place's waitlist, in the order in which they joined it.
    pub async fn waitlist(&self, place: Place, now: Timestamp) -> Result<Vec<PersonId>> {
        let people = query_scalar(
            "SELECT line.person_id FROM line CROSS JOIN tables ON tables.id = table_id
             WHERE chat_id = ? AND topic IS ? AND (phase NOT IN ('closed', 'over') OR changed_at > ?)
             GROUP BY line.person_id ORDER BY min(line.id)",
        );
        let people = people
            .bind(notation::write_chat(place.chat).0)
            .bind(place.topic)
            .bind((now - KEPT).as_millisecond());
        Ok(self.column(people).await?.into_iter().map(PersonId).collect())
    }

    pub async fn join_waitlist(
        &self,
        table: TableId,
        person: PersonId,
        now: Timestamp,
    ) -> Result<()> {
        self.write(async |db| {
            let lapsed = query(
                "DELETE FROM line WHERE EXISTS (SELECT 1 FROM tables
                 WHERE id = table_id AND phase IN ('closed', 'over') AND changed_at <= ?)",
            );
            lapsed.bind((now - KEPT).as_millisecond()).execute(&mut *db).await?;
            let insert = query("INSERT INTO line (table_id, person_id) VALUES (?, ?)");
            insert.bind(table.0).bind(person.0).execute(db).await?;
            Ok(())
        })
        .await
    }

    /// Returns whether they were on the waitlist.
    pub async fn leave_waitlist(&self, place: Place, person: PersonId) -> Result<bool> {
        self.write(async |db| leave(db, place, person).await).await
    }

    /// Takes someone off the waitlist of every topic.
    pub async fn leave_waitlists_of(&self, group: GroupId, person: PersonId) -> Result<()> {
        let delete = query(
            "DELETE FROM line WHERE person_id = ?
             AND EXISTS (SELECT 1 FROM tables WHERE id = table_id AND chat_id = ?)",
        );
        self.execute(delete.bind(person.0).bind(group.0)).await
    }
}

pub(super) async fn leave(
    db: &mut SqliteConnection,
    place: Place,
    person: PersonId,
) -> Result<bool> {
    let delete = query(
        "DELETE FROM line WHERE person_id = ?
         AND EXISTS (SELECT 1 FROM tables WHERE id = table_id AND chat_id = ? AND topic IS ?)",
    );
    let deleted = delete
        .bind(person.0)
        .bind(notation::write_chat(place.chat).0)
        .bind(place.topic)
        .execute(db)
        .await?;
    Ok(deleted.rows_affected() > 0)
}
