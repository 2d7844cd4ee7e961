//! The people who wait for the next table: in a group or a topic, or in a series by invitation.

use jiff::{SignedDuration, Timestamp};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, Store};
use crate::table::{GroupId, PersonId, TableId};

/// A place on the waitlist lasts while the table that was full is open, and for this long after.
pub(super) const KEPT: SignedDuration = SignedDuration::from_hours(24);

/// The rows of `line` that are on the waitlist of table `?1`, each with the table that it has `named`.
macro_rules! shared_line {
    () => {
        "line CROSS JOIN tables AS named ON named.id = table_id CROSS JOIN tables AS own ON own.id = ?1
         WHERE iif(own.chat_id IS NULL, coalesce(named.series, named.id) = coalesce(own.series, own.id),
                   named.chat_id = own.chat_id AND named.topic IS own.topic)"
    };
}

impl Store {
    /// The people on a table's waitlist, in the order in which they joined it.
    pub async fn waitlist(&self, table: TableId, now: Timestamp) -> Result<Vec<PersonId>> {
        let people = query_scalar(concat!(
            "SELECT line.person_id FROM ",
            shared_line!(),
            " AND (named.phase NOT IN ('closed', 'over') OR named.changed_at > ?2)
             GROUP BY line.person_id ORDER BY min(line.id)",
        ));
        let people = people.bind(table.0).bind((now - KEPT).as_millisecond());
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
            join(db, table, person).await
        })
        .await
    }

    /// Returns whether they were on the waitlist.
    pub async fn leave_waitlist(&self, table: TableId, person: PersonId) -> Result<bool> {
        self.write(async |db| leave(db, table, person).await).await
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

pub(super) async fn join(db: &mut SqliteConnection, table: TableId, who: PersonId) -> Result<()> {
    let insert = query("INSERT INTO line (table_id, person_id) VALUES (?, ?)");
    Ok(insert.bind(table.0).bind(who.0).execute(db).await.map(drop)?)
}

pub(super) async fn leave(
    db: &mut SqliteConnection,
    table: TableId,
    who: PersonId,
) -> Result<bool> {
    let delete = query(concat!(
        "DELETE FROM line WHERE id IN (SELECT line.id FROM ",
        shared_line!(),
        " AND line.person_id = ?2)",
    ));
    Ok(delete.bind(table.0).bind(who.0).execute(db).await?.rows_affected() > 0)
}
