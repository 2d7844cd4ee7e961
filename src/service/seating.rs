//! The rules about seats that span several tables: sitting down, the waitlist, and leaving for good.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::{Error, Result, Service};
use crate::table::{Actor, Command, Input, PersonId, Place, Rejection, Right, Table, TableId};

/// The most open tables in one group or topic. They share its twenty calls a minute.
pub const MOST_TABLES_HERE: usize = 4;
/// The most tables at which one person may sit at once.
pub const MOST_TABLES_EACH: usize = 20;

impl Service {
    /// Runs `work` to its end, while nobody else opens a table, sits down or is erased.
    pub(super) fn with_seating<T: Send + 'static, Work>(
        &self,
        work: impl FnOnce(Arc<Self>) -> Work + Send + 'static,
    ) -> BoxFuture<'static, Result<T>>
    where
        Work: Future<Output = Result<T>> + Send,
    {
        let service = self.shared();
        self.detached(async move {
            let _seating = service.seating.lock().await;
            work(service.clone()).await
        })
    }

    /// Carries out [`Command::Sit`], [`Command::Wait`] or [`Command::Leave`].
    pub(super) async fn change_seat(
        &self,
        actor: Actor,
        id: TableId,
        command: Command,
    ) -> Result<Arc<Table>> {
        let (table, input) = (self.visible_table(actor, id).await?, Input::Command(actor, command));
        let person = actor.person()?;
        match command {
            Command::Sit { .. } => self.sit(actor, &table, command).await,
            Command::Wait => {
                let table = self.apply(id, input).await?;
                if let Some(lobby) = self.check_wait(actor, &table).await? {
                    return self.sit(actor, &lobby, Command::Sit { any_computer: false }).await;
                }
                if self.place_on_waitlist(actor, id).await?.is_none() {
                    self.store.join_waitlist(id, person, self.clock().now()).await?;
                }
                Ok(table)
            }
            Command::Leave
                if !table.seats(person) && self.store.leave_waitlist(id, person).await? =>
            {
                Ok(table)
            }
            _ => self.apply(id, input).await,
        }
    }

    /// Seats the actor, and takes them out of any other lobby in the same home.
    async fn sit(&self, actor: Actor, table: &Table, command: Command) -> Result<Arc<Table>> {
        let (neighbours, person) = (self.check_sit(actor, table).await?, actor.person()?);
        let table = self.apply(table.id, Input::Command(actor, command)).await?;
        let old = neighbours.iter().filter(|old| old.lobby().is_some() && old.seats(person));
        // A lobby that still has a guest refuses to be replaced.
        for input in [Input::Command(actor, Command::Leave), Input::Replace] {
            self.apply_to_all(old.clone().map(|old| old.id).collect(), input).await?;
        }
        Ok(table)
    }

    /// Fails unless the actor may sit down. Returns the other tables in this one's home.
    pub(super) async fn check_sit(&self, actor: Actor, table: &Table) -> Result<Vec<Arc<Table>>> {
        table.access(actor).check(Right::Join)?;
        let account = self.check_person(actor, Some(table.id)).await?;
        let person = actor.person()?;
        let neighbours = self.neighbours(person, table).await?;
        if let Some(account) = account
            && table.match_state().is_some()
            && !table.seats(person)
            && self.store.sat_before_erasure(table.id, account).await?
        {
            return Err(Rejection::SatBeforeErasure.into());
        }
        Ok(neighbours)
    }

    /// Fails unless the actor may wait. Returns a lobby with a free seat, if there is one, to seat them
    /// there instead.
    pub(super) async fn check_wait(&self, actor: Actor, table: &Table) -> Result<Option<Table>> {
        let person = actor.person()?;
        let neighbours = self.neighbours(person, table).await?;
        if let Some(own) = neighbours.iter().find(|other| other.seats(person)) {
            return Err(Rejection::OwnLobbyOpen(own.id).into());
        }
        self.check_person(actor, None).await?;
        let mut all = neighbours.iter().map(Arc::as_ref).chain([table]);
        Ok(all.find(|table| table.phase.has_free_seat()).cloned())
    }

    /// The other tables in this one's home. Fails if the person is playing at one, since a command in that
    /// chat must mean one table.
    async fn neighbours(&self, person: PersonId, table: &Table) -> Result<Vec<Arc<Table>>> {
        let mut others = self.tables_in(table.home).await?;
        others.retain(|other| other.id != table.id);
        match others.iter().find(|other| other.lobby().is_none() && other.seats(person)) {
            Some(own) if !table.seats(person) => Err(Rejection::MatchOn(own.id).into()),
            _ => Ok(others),
        }
    }

    /// Fails if the actor has just been erased or blocked, or sits at too many tables besides `wanted`.
    /// Returns their Telegram id, unless they are anonymous.
    pub(super) async fn check_person(
        &self,
        actor: Actor,
        wanted: Option<TableId>,
    ) -> Result<Option<i64>> {
        let Some(person) = actor.person else { return Ok(None) };
        let account = self.store.person(person).await?.telegram_id.ok_or(Error::Erasing)?;
        self.check_not_blocked(account)?;
        let own = if self.policy.has_limits {
            self.store.open_tables_of(person).await?
        } else {
            Vec::new()
        };
        if own.into_iter().filter(|&table| Some(table) != wanted).count() >= MOST_TABLES_EACH {
            return Err(Rejection::TooManyTables.into());
        }
        Ok(Some(account))
    }

    /// The actor's place on a table's waitlist, from 1.
    pub async fn place_on_waitlist(&self, actor: Actor, id: TableId) -> Result<Option<usize>> {
        let waitlist = self.store.waitlist(id, self.clock().now()).await?;
        Ok(waitlist.into_iter().position(|one| Some(one) == actor.person).map(|index| index + 1))
    }

    /// Takes the actor from every table, and erases what is stored of them.
    pub async fn erase(&self, actor: Actor) -> Result<()> {
        let person = actor.person()?;
        self.with_seating(async move |service| {
            let tables = service.tables_at(Place::private(person)).await?;
            service
                .apply_to_all(
                    tables.iter().map(|table| table.id).collect(),
                    Input::LeaveForGood(person),
                )
                .await?;
            // `None` means that they have a seat again: a lobby has just invited them from the waitlist.
            service.unload(
                &service.store.erase(person, service.today()).await?.ok_or(Error::Erasing)?,
            );
            Ok(())
        })
        .await
    }
}
