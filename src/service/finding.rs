//! Finding the tables that a chat or a person may ask for.

use std::sync::Arc;

use super::{Host, HostError, Result};
use crate::table::{Chat, GroupId, PersonId, Place, Refusal, Requester, Right, Table, TableId};

impl Host {
    /// A table that a button or a link names. Such data can name any table at all.
    pub async fn table_for(&self, id: TableId, by: Requester) -> Result<Arc<Table>> {
        self.turn_away_stranger(id, by).await?;
        let table = self.table(id).await?;
        match table.check(by, Right::Look) {
            Err(Refusal::Stranger) => Err(HostError::Refused(Refusal::Stranger)),
            _ => Ok(table),
        }
    }

    /// Loading a table replays its match, and can close it. A stranger gets to do neither.
    pub(super) async fn turn_away_stranger(&self, id: TableId, by: Requester) -> Result<()> {
        let is_loaded = self.memory().tables.contains_key(&id);
        if is_loaded || self.store.concerns(id, by.chat).await? {
            Ok(())
        } else {
            Err(HostError::Refused(Refusal::Stranger))
        }
    }

    /// The open tables that a command can mean: a topic's, newest first, or in private the person's own.
    pub async fn tables_at(&self, place: Place) -> Result<Vec<Arc<Table>>> {
        let ids = match place.chat {
            Chat::Group(group) => self.store.open_tables_in(group, place.topic).await?,
            Chat::Private(person) => self.store.open_tables_of(person).await?,
        };
        self.open_tables(ids).await
    }

    /// The matches in play that this person has left, and may still look at.
    pub async fn tables_left_by(&self, person: PersonId) -> Result<Vec<Arc<Table>>> {
        let by = Requester { person: Some(person), chat: Chat::Private(person), admin: false };
        let mut tables = self.open_tables(self.store.matches_seen_by(person).await?).await?;
        tables.retain(|table| !table.seats(person) && table.allows(by, Right::Look));
        Ok(tables)
    }

    /// A group's open tables in every topic, oldest first.
    pub async fn tables_of(&self, group: GroupId) -> Result<Vec<Arc<Table>>> {
        self.open_tables(self.store.live_tables_of(group).await?).await
    }

    async fn open_tables(&self, ids: Vec<TableId>) -> Result<Vec<Arc<Table>>> {
        let mut tables = self.sound_tables(ids).await?;
        tables.retain(|table| table.is_open());
        Ok(tables)
    }

    /// A damaged table is left out, so that it spoils nothing for the others.
    pub(super) async fn sound_tables(&self, ids: Vec<TableId>) -> Result<Vec<Arc<Table>>> {
        let mut tables = Vec::new();
        for id in ids {
            match self.table(id).await {
                Err(HostError::Damaged) => {}
                table => tables.push(table?),
            }
        }
        Ok(tables)
    }
}
