//! The marks of the latest updates that have been dealt with.

use sqlx::{query, query_scalar};

use super::{Result, Store};

impl Store {
    /// Oldest first.
    pub async fn handled_updates(&self) -> Result<Vec<String>> {
        let marks = query_scalar("SELECT mark FROM handled_updates ORDER BY id");
        self.read(async |db| Ok(marks.fetch_all(db).await?)).await
    }

    /// Adds a mark, and drops all but the latest `kept`.
    pub async fn note_handled(&self, mark: &str, kept: u16) -> Result<()> {
        let insert = query("INSERT INTO handled_updates (mark) VALUES (?)").bind(mark);
        self.write(async |db| {
            let newest = insert.execute(&mut *db).await?.last_insert_rowid();
            let old = query("DELETE FROM handled_updates WHERE id <= ? - ?");
            old.bind(newest).bind(kept).execute(db).await?;
            Ok(())
        })
        .await
    }
}
