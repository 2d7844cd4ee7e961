//! Invitations: the table that a code leads to, reserved codes, and the cards in other chats.

use jiff::Timestamp;
use sqlx::{query, query_as, query_scalar};

use super::{ChatStore, Result, Store, StoreError};
use crate::table::{InviteCode, PersonId, TableId};

/// The cards of one table that are kept up to date. An older one catches up when it is tapped.
const MOST_CARDS: u8 = 3;

impl Store {
    pub async fn invited_table(&self, code: InviteCode) -> Result<Option<TableId>> {
        let ids = query_scalar("SELECT id FROM tables WHERE invite_code = ?");
        Ok(self.tables(ids.bind(code.to_string())).await?.pop())
    }

    /// The person's reserved code. It is `fresh`, unless they have one that was offered after `since`.
    pub async fn reserve_code(
        &self,
        person: PersonId,
        fresh: InviteCode,
        [since, now]: [Timestamp; 2],
    ) -> Result<InviteCode> {
        let code = query_scalar(
            "INSERT INTO reserved_codes (person_id, invite_code, offered_at) VALUES (?1, ?2, ?4)
             ON CONFLICT (person_id) DO UPDATE
             SET invite_code = iif(offered_at > ?3, invite_code, ?2), offered_at = ?4
             RETURNING invite_code",
        );
        let code = code.bind(person.0).bind(fresh.to_string());
        let code = code.bind(since.as_millisecond()).bind(now.as_millisecond());
        let code: String = self.write(async |db| Ok(code.fetch_one(db).await?)).await?;
        code.parse().or(Err(StoreError::BadRow))
    }

    /// Who has reserved this code, and when it was last offered to them.
    pub async fn reserver(&self, code: InviteCode) -> Result<Option<(PersonId, Timestamp)>> {
        let row =
            query_as("SELECT person_id, offered_at FROM reserved_codes WHERE invite_code = ?");
        let row = row.bind(code.to_string());
        let row = self.read(async |db| Ok(row.fetch_optional(db).await?)).await?;
        Ok(row.and_then(|(id, at)| Some((PersonId(id), Timestamp::from_millisecond(at).ok()?))))
    }
}

impl ChatStore {
    pub async fn note_card(&self, table: TableId, card: &str) -> Result<()> {
        let insert = query("REPLACE INTO inline_cards (table_id, telegram_id) VALUES (?, ?)");
        let old = query(
            "DELETE FROM inline_cards WHERE rowid IN
                 (SELECT rowid FROM inline_cards WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        );
        self.0
            .write(async |db| {
                insert.bind(table.0).bind(card).execute(&mut *db).await?;
                Ok(old.bind(table.0).bind(MOST_CARDS).execute(db).await.map(drop)?)
            })
            .await
    }

    pub async fn cards(&self, table: TableId) -> Result<Vec<String>> {
        let ids = query_scalar("SELECT telegram_id FROM inline_cards WHERE table_id = ?");
        self.0.column(ids.bind(table.0)).await
    }
}
