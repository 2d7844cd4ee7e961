//! Deleting the rows that nobody can see again, so that the file grows only with matches.

use jiff::Timestamp;
use sqlx::{SqliteConnection, query, query_scalar};

use super::{Result, Store, notation};
use crate::table::TableId;

impl Store {
    /// The tables that ended before this time and are in nobody's history: lobbies that never began,
    /// lessons, and solo games that were replaced in their first round. A damaged match is not among them.
    pub async fn unseen_tables(&self, before: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables WHERE changed_at < ? AND CASE phase
                 WHEN 'closed' THEN NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = tables.id)
                 WHEN 'over' THEN person_id IS NOT NULL AND daily IS NULL
                      AND NOT EXISTS (SELECT 1 FROM match_results WHERE match_id = id)
             END",
        );
        self.tables(ids.bind(before.as_millisecond())).await
    }

    pub async fn delete_tables(&self, ids: &[TableId]) -> Result<()> {
        self.write(async |db| delete_tables(db, ids).await).await
    }

    /// The tables that ended before this time, and still have rows that serve only their messages. One
    /// that owes a player their last hand or result keeps those until the player is back.
    pub async fn tables_with_old_messages(&self, before: Timestamp) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables
             WHERE id IN (SELECT table_id FROM messages UNION SELECT table_id FROM inline_cards
                          UNION SELECT table_id FROM line
                          UNION SELECT id FROM tables WHERE cut_off_at IS NOT NULL)
               AND phase IN ('closed', 'over') AND changed_at < ? AND settled = version
               AND id NOT IN (SELECT table_id FROM absences)",
        );
        self.tables(ids.bind(before.as_millisecond())).await
    }

    pub async fn forget_messages(&self, ids: &[TableId]) -> Result<()> {
        self.write(async |db| forget_messages(db, ids).await).await
    }

    pub async fn delete_reserved_codes(&self, before: Timestamp) -> Result<()> {
        let delete = query("DELETE FROM reserved_codes WHERE offered_at < ?");
        self.execute(delete.bind(before.as_millisecond())).await
    }
}

async fn forget_messages(db: &mut SqliteConnection, ids: &[TableId]) -> Result<()> {
    let statements = [
        "DELETE FROM posts WHERE table_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM messages WHERE table_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM inline_cards WHERE table_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM line WHERE table_id IN (SELECT value FROM json_each(?))",
        "UPDATE tables SET cut_off_at = NULL WHERE id IN (SELECT value FROM json_each(?))",
    ];
    run_all(db, ids, statements).await
}

pub(super) async fn delete_tables(db: &mut SqliteConnection, ids: &[TableId]) -> Result<()> {
    forget_messages(db, ids).await?;
    let statements = [
        // Never reuse these ids: their buttons are still in the chats.
        "INSERT INTO spent_ids SELECT value FROM json_each(?) ORDER BY value DESC LIMIT 1",
        "UPDATE tables SET rematch_of = NULL WHERE rematch_of IN (SELECT value FROM json_each(?))",
        "DELETE FROM absences WHERE table_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM appearances WHERE match_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM match_results WHERE match_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM round_results WHERE match_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM moves WHERE match_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM seat_holders WHERE match_id IN (SELECT value FROM json_each(?))",
        "DELETE FROM matches WHERE id IN (SELECT value FROM json_each(?))",
        "DELETE FROM tables WHERE id IN (SELECT value FROM json_each(?))",
    ];
    run_all(db, ids, statements).await?;
    query("DELETE FROM spent_ids WHERE last_table_id < (SELECT max(last_table_id) FROM spent_ids)")
        .execute(db)
        .await?;
    Ok(())
}

async fn run_all(
    db: &mut SqliteConnection,
    ids: &[TableId],
    statements: impl IntoIterator<Item = &'static str>,
) -> Result<()> {
    for statement in statements {
        query(statement).bind(notation::json(&ids)).execute(&mut *db).await?;
    }
    Ok(())
}
