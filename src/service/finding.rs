//! Finding the tables that an actor may see.

use std::sync::Arc;

use super::{Error, Result, Service, Snapshot};
use crate::{
    store::TableHead,
    table::{
        Actor, Chat, GroupId, Home, PersonId, Place, Rejection, Right, Table, TableId, TableView,
    },
};

impl Service {
    /// The open tables of the actor's chat: those of a group's topic, newest first, or in private those at
    /// which they sit.
    pub async fn tables(&self, actor: Actor, topic: Option<i32>) -> Result<Vec<TableView>> {
        Ok(self.views_of(self.tables_at(Place::of(actor.chat, topic)).await?, actor).await)
    }

    /// The matches in play that the actor has left, and may still look at.
    pub async fn tables_left(&self, actor: Actor) -> Result<Vec<TableView>> {
        let person = actor.person()?;
        let mut tables = self.open_tables(self.store.matches_seen_by(person).await?).await?;
        tables.retain(|table| !table.seats(person) && table.access(actor).allows(Right::Look));
        Ok(self.views_of(tables, actor).await)
    }

    /// A group's tables in every topic that are open or cut off, oldest first.
    pub async fn snapshots_of(&self, group: GroupId) -> Result<Vec<Snapshot>> {
        let tables = self.undamaged_tables(self.store.live_tables_of(group).await?).await?;
        Ok(tables.into_iter().map(Snapshot).collect())
    }

    /// A table's home and phase, without loading it. It serves links, which anyone can follow.
    pub async fn table_head(&self, id: TableId) -> Result<Option<TableHead>> {
        Ok(self.store.table_head(id).await?)
    }

    /// Whether a person holds a seat at a table, or held it at the end.
    pub async fn is_seated(&self, person: PersonId, id: TableId) -> Result<bool> {
        match self.visible_table(Actor::private(person), id).await {
            Err(Error::NotFound | Error::Rejected(_)) => Ok(false),
            table => Ok(table?.seats(person)),
        }
    }

    async fn views_of(&self, tables: Vec<Arc<Table>>, actor: Actor) -> Vec<TableView> {
        let mut views = Vec::new();
        for table in tables {
            // The actor may have lost their seat since the list was read.
            if table.access(actor).check_view().is_ok() {
                views.push(self.view_of(&table, actor).await);
            }
        }
        views
    }

    pub(super) async fn visible_table(&self, actor: Actor, id: TableId) -> Result<Arc<Table>> {
        self.refuse_stranger(actor, id).await?;
        let table = self.table(id).await?;
        table.access(actor).check_view()?;
        Ok(table)
    }

    /// Refuses a stranger before the table is loaded. A request can name any table, and loading one
    /// replays its match and may close it as damaged.
    pub(super) async fn refuse_stranger(&self, actor: Actor, id: TableId) -> Result<()> {
        let is_known = actor.invited_to == Some(id) || self.memory.lock().tables.contains_key(&id);
        if is_known || self.store.involves_chat(id, actor.chat).await? {
            Ok(())
        } else {
            Err(Rejection::Stranger.into())
        }
    }

    pub(super) async fn tables_at(&self, place: Place) -> Result<Vec<Arc<Table>>> {
        let ids = match place.chat {
            Chat::Group(group) => self.store.open_tables_in(group, place.topic).await?,
            Chat::Private(person) => self.store.open_tables_of(person).await?,
        };
        self.open_tables(ids).await
    }

    /// The open tables that share this home. A table by invitation shares it with none.
    pub(super) async fn tables_in(&self, home: Home) -> Result<Vec<Arc<Table>>> {
        let Some(place) = home.place() else { return Ok(Vec::new()) };
        let mut tables = self.tables_at(place).await?;
        tables.retain(|table| table.home == home);
        Ok(tables)
    }

    pub(super) async fn open_tables(&self, ids: Vec<TableId>) -> Result<Vec<Arc<Table>>> {
        let mut tables = self.undamaged_tables(ids).await?;
        tables.retain(|table| table.is_open());
        Ok(tables)
    }

    /// Loads these tables, and skips the damaged ones.
    pub(super) async fn undamaged_tables(&self, ids: Vec<TableId>) -> Result<Vec<Arc<Table>>> {
        let mut tables = Vec::new();
        for id in ids {
            match self.table(id).await {
                Err(Error::Damaged) => {}
                table => tables.push(table?),
            }
        }
        Ok(tables)
    }
}
