//! Rematches: going on with a series, and asking its people.

use std::sync::Arc;

use super::{Error, Result, Service};
use crate::table::{
    Actor, Command, Home, LineUp, MessageId, Opening, PersonId, Place, Rejection, Rematch, Right,
    Table, TableId, TableView,
};

impl Service {
    /// Opens the table that follows a match that was played out, and asks its people. If the series has
    /// an open table already, the actor takes a seat there, or else waits for one.
    ///
    /// `home` is where the actor asks, which in a group may be another topic.
    pub async fn rematch(
        &self,
        actor: Actor,
        id: TableId,
        home: Home,
        comments_on: Option<MessageId>,
    ) -> Result<TableView> {
        let table = self.visible_table(actor, id).await?;
        let home = if table.home == Home::Invitation { table.home } else { home };
        if !can_follow(actor, &table) || home.chat() != table.home.chat() {
            return Err(Error::NotFound);
        }
        let setup = match table.home {
            Home::Solo(person) => {
                self.people.settings(person).await?.solo_rematch(id, table.setup.rules)
            }
            _ => table.setup,
        };
        let opened = self.with_seating(async move |service| {
            let first = table.series.unwrap_or(id);
            let last = service.store.last_of_series(first).await?;
            let last = service.undamaged_tables(vec![last]).await?.pop();
            let last = last.filter(|last| last.access(actor).check_view().is_ok());
            let (previous, series) = match last {
                Some(open) if open.is_open() && !home.is_solo() => {
                    return service.come_to(actor, open).await;
                }
                Some(last) if can_follow(actor, &last) => (last, first),
                // Its last match was stopped, and does not count in it.
                Some(_) => (table, first),
                // The series has gone on without them.
                None => return Err(Rejection::TableGone.into()),
            };
            let rematch = Some(service.plan_rematch(actor, home, &previous, series).await?);
            let opening = Opening { rematch, comments_on, ..Opening::new(home, setup) };
            // Each rematch among people rings their phones.
            let (asker, now) = ((actor.person()?, previous.id), service.clock().uptime());
            if service.policy.has_limits && !home.is_solo() && !service.ask_limit.take(asker, now) {
                return Err(Rejection::TooManyRematches.into());
            }
            service
                .open_locked(actor, opening)
                .await
                .inspect_err(|_| service.ask_limit.give_back(asker))
        });
        let table = opened.await?;
        self.note_active(actor, &table).await;
        // The pages that show the last result now have a question to show.
        if let Some(previous) = table.lobby().and_then(|lobby| lobby.previous) {
            self.changes_of(previous.table).notify_waiters();
        }
        Ok(self.show(table, actor).await)
    }

    /// The rematch of this table in which a person has a seat, or is asked to take one.
    pub async fn rematch_of(&self, person: PersonId, id: TableId) -> Result<Option<TableId>> {
        let follows = |table: &Arc<Table>| {
            table.lobby().and_then(|lobby| lobby.previous).is_some_and(|last| last.table == id)
        };
        let tables = self.tables_at(Place::private(person)).await?;
        Ok(tables.into_iter().find(follows).map(|table| table.id))
    }

    async fn come_to(&self, actor: Actor, table: Arc<Table>) -> Result<Arc<Table>> {
        if table.lobby().is_none() && table.seats(actor.person()?) {
            return Err(Rejection::MatchOn(table.id).into());
        }
        match self.change_seat(actor, table.id, Command::Sit { any_computer: false }).await {
            Err(Error::Rejected(Rejection::AlreadySeated)) => Ok(table),
            Err(Error::Rejected(Rejection::TableFull)) => {
                self.change_seat(actor, table.id, Command::Wait).await
            }
            sat => sat,
        }
    }

    async fn plan_rematch(
        &self,
        actor: Actor,
        home: Home,
        last: &Table,
        series: TableId,
    ) -> Result<Rematch> {
        let (previous, state) =
            last.as_previous().zip(last.match_state()).ok_or(Error::NotFound)?;
        let with_computers = state.seats.shown_level(last.setup.level).is_some();
        let mut rematch = Rematch { previous, series, with_computers, line_up: LineUp::default() };
        if home.is_solo() {
            return Ok(rematch);
        }
        let opener = actor.person()?;
        let players = self.store.people_to_ask(last.id).await?;
        let mut waiting = self.store.waitlist(last.id, self.clock().now()).await?;
        if home == Home::Invitation && !last.seats(opener) && !waiting.contains(&opener) {
            return Err(Rejection::TableGone.into());
        }
        waiting.extend((!waiting.contains(&opener)).then_some(opener));
        let (players, waiting) =
            (self.free(players, opener, home).await?, self.free(waiting, opener, home).await?);
        let longest = self.store.series(series, last.id).await?.longest_player();
        rematch.line_up = LineUp::new(&players, longest, &waiting);
        rematch.with_computers &=
            state.seats.people().iter().all(|person| players.contains(person));
        Ok(rematch)
    }

    /// Those of these people who could take a seat in this home. The opener is checked as it opens.
    async fn free(
        &self,
        all: Vec<PersonId>,
        opener: PersonId,
        home: Home,
    ) -> Result<Vec<PersonId>> {
        let (neighbours, mut free) = (self.tables_in(home).await?, Vec::new());
        for person in all {
            let may_sit = match self.check_person(Actor::private(person), None).await {
                Err(error) if error.is_transient() => return Err(error),
                // On a private bot, someone may have left the group and only finished their match.
                Ok(Some(account))
                    if home.group().is_some() && !self.serves_person(account).await? =>
                {
                    false
                }
                checked => checked.is_ok() && neighbours.iter().all(|table| !table.seats(person)),
            };
            free.extend((may_sit || person == opener).then_some(person));
        }
        Ok(free)
    }
}

fn can_follow(actor: Actor, table: &Table) -> bool {
    table.as_previous().is_some() && table.access(actor).allows(Right::Rematch)
}
