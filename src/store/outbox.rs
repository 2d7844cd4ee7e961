//! What the chat face needs to go on after a restart: the posts owed, and each screen's message.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{ChatStore, Result, Store, notation};
use crate::table::{Chat, MessageId, PersonId, Post, TableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PostId(i64);

/// One of the messages that a table keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Lobby,
    Round(u8),
    Hand(PersonId),
    /// The notice in the group of a pause, a free seat or someone out of reach.
    Notice,
    Vote,
    /// Whichever of the table's messages the bot has pinned.
    Pin,
}

/// A screen's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Posted {
    pub message: MessageId,
    /// The Telegram id that its group had then, or `None` for a hand.
    pub group: Option<i64>,
}

/// A record of something that has been sent, so that a restart does not send it again.
#[derive(Clone, Copy)]
pub enum Receipt {
    Message {
        table: TableId,
        slot: Slot,
        posted: Option<Posted>,
    },
    PostDone(PostId),
    /// This person has been sent the short rules.
    PrimerSent(PersonId),
    /// The table owes nothing up to this version.
    Settled {
        table: TableId,
        version: u32,
    },
}

fn columns(slot: Slot) -> (&'static str, i64) {
    match slot {
        Slot::Lobby => ("lobby", 0),
        Slot::Round(round) => ("round", round.into()),
        Slot::Notice => ("absences", 0),
        Slot::Vote => ("vote", 0),
        Slot::Pin => ("pin", 0),
        Slot::Hand(person) => ("hand", person.0),
    }
}

impl Store {
    /// The tables that may still owe a post, a screen or a computer's move, in the order in which
    /// they matter: groups' before solo games, and last those that have ended and owe no post.
    /// Posts to a chat that cannot be reached wait until it can.
    pub async fn unsettled_tables(&self) -> Result<Vec<TableId>> {
        let ids = query_scalar(
            "SELECT id FROM tables WHERE id IN (
                 SELECT id FROM tables WHERE settled < version
                 UNION SELECT table_id FROM posts JOIN tables ON tables.id = table_id
                       WHERE cut_off_at IS NULL AND table_id NOT IN (SELECT table_id FROM absences)
             )
             ORDER BY phase IN ('closed', 'over') AND id NOT IN (SELECT table_id FROM posts),
                      person_id IS NOT NULL, id",
        );
        self.tables(ids).await
    }

    /// The posts that a table owes, oldest first. One that cannot be read holds up no other.
    pub async fn posts(&self, table: TableId) -> Result<Vec<(PostId, Post)>> {
        let rows =
            query_as("SELECT id, post FROM posts WHERE table_id = ? ORDER BY id").bind(table.0);
        let rows = self.read(async |db| Ok(rows.fetch_all(db).await?)).await?;
        let post =
            |(id, post): (i64, String)| Some((PostId(id), serde_json::from_str(&post).ok()?));
        Ok(rows.into_iter().filter_map(post).collect())
    }

    /// How many unsent posts a chat's tables have, leaving out tables that are cut off.
    pub async fn count_owed_posts(&self, chat: Chat) -> Result<u32> {
        let (group, person) = notation::write_chat(chat);
        let count = query_scalar(
            "SELECT count(*) FROM posts CROSS JOIN tables ON tables.id = table_id
             WHERE chat_id IS ? AND person_id IS ? AND cut_off_at IS NULL",
        );
        self.read(async |db| Ok(count.bind(group).bind(person).fetch_one(db).await?)).await
    }
}

impl ChatStore {
    pub async fn posts(&self, table: TableId) -> Result<Vec<(PostId, Post)>> {
        self.0.posts(table).await
    }

    /// Stores all of these or none.
    pub async fn save_receipts(&self, receipts: &[Receipt]) -> Result<()> {
        self.0
            .write(async |db| {
                for &receipt in receipts {
                    save_receipt(db, receipt).await?;
                }
                Ok(())
            })
            .await
    }

    /// A person's hands at open tables.
    pub async fn open_hands(&self, person: PersonId) -> Result<Vec<MessageId>> {
        let ids = query_scalar(
            "SELECT telegram_id FROM tables INDEXED BY tables_open CROSS JOIN messages ON table_id = id
             WHERE phase NOT IN ('closed', 'over') AND screen = 'hand' AND messages.number = ?",
        );
        Ok(self.0.column(ids.bind(person.0)).await?.into_iter().map(MessageId).collect())
    }

    pub async fn message(&self, table: TableId, slot: Slot) -> Result<Option<Posted>> {
        let (screen, number) = columns(slot);
        let row = query_as(
            "SELECT telegram_id, group_telegram_id FROM messages
             WHERE table_id = ? AND screen = ? AND number = ?",
        );
        let row = row.bind(table.0).bind(screen).bind(number);
        let row = self.0.read(async |db| Ok(row.fetch_optional(db).await?)).await?;
        Ok(row.map(|(message, group)| Posted { message: MessageId(message), group }))
    }

    /// The group's Telegram id, and the newest of a table's lobby and its rounds up to `round` there.
    pub async fn newest_in_group(
        &self,
        table: TableId,
        round: u8,
    ) -> Result<Option<(i64, MessageId)>> {
        let row = query_as(
            "SELECT group_telegram_id, telegram_id FROM messages
             WHERE table_id = ? AND screen IN ('lobby', 'round') AND number <= ?
               AND group_telegram_id IS NOT NULL
             ORDER BY number DESC LIMIT 1",
        );
        let row = row.bind(table.0).bind(round);
        let row = self.0.read(async |db| Ok(row.fetch_optional(db).await?)).await?;
        Ok(row.map(|(group, message)| (group, MessageId(message))))
    }
}

async fn save_receipt(db: &mut SqliteConnection, receipt: Receipt) -> Result<()> {
    let statement = match receipt {
        Receipt::Message { table, slot, posted } => {
            let (screen, number) = columns(slot);
            let statement = query(match posted {
                Some(_) => {
                    "REPLACE INTO messages (table_id, screen, number, telegram_id, group_telegram_id)
                     SELECT id, ?2, ?3, ?4, ?5 FROM tables WHERE id = ?1"
                }
                None => "DELETE FROM messages WHERE table_id = ? AND screen = ? AND number = ?",
            });
            let statement = statement.bind(table.0).bind(screen).bind(number);
            match posted {
                Some(Posted { message, group }) => statement.bind(message.0).bind(group),
                None => statement,
            }
        }
        Receipt::PostDone(post) => query("DELETE FROM posts WHERE id = ?").bind(post.0),
        Receipt::PrimerSent(person) => {
            query("UPDATE people SET briefed = 1 WHERE id = ?").bind(person.0)
        }
        Receipt::Settled { table, version } => {
            query("UPDATE tables SET settled = ? WHERE id = ?").bind(version).bind(table.0)
        }
    };
    Ok(statement.execute(db).await.map(drop)?)
}
