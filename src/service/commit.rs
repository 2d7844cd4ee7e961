//! The one way in which a table changes: lock it, step it, commit, and announce.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, atomic::Ordering},
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::sync::{Notify, OwnedMutexGuard, oneshot};

use super::{Cause, Change, Entry, Error, Result, Service, Snapshot};
use crate::{
    store,
    table::{Actor, Command, Event, Input, Opening, Post, Rejection, Step, Table, TableId},
};

/// A table's lock, with the table if it is in memory.
pub(super) type Guard = OwnedMutexGuard<Option<Arc<Table>>>;

impl Service {
    /// Runs `work` on a task of its own, so that a cancelled caller (such as an HTTP handler) cannot
    /// leave a commit unannounced.
    pub(super) fn detached<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> BoxFuture<'static, Result<T>> {
        let (done, result) = oneshot::channel();
        self.tasks.spawn(work.map(|outcome| drop(done.send(outcome))));
        result.map(|outcome| outcome.unwrap_or(Err(Error::Panicked))).boxed()
    }

    /// Gives a table an input, and returns the table as it then stands.
    pub(super) async fn apply(&self, id: TableId, input: Input) -> Result<Arc<Table>> {
        let service = self.shared();
        self.detached(async move {
            service.resume_now(id).await;
            let applied = service.step(id, input).await;
            if applied.as_ref().is_err_and(Error::is_transient) {
                service.memory.lock().timers.note_failure(id, service.clock().uptime());
            }
            applied
        })
        .await
    }

    pub(super) async fn step(&self, id: TableId, input: Input) -> Result<Arc<Table>> {
        let (mut guard, table) = self.lock(id).await?;
        if let Input::Command(actor, Command::Move { .. }) = input {
            self.check_cards_were_shown(actor, &table).await?;
        }
        let step = || table.step(input, self.clock().now(), &*self.sources.draws);
        let step = match catch_unwind(AssertUnwindSafe(step)) {
            Ok(stepped) => stepped?,
            // After a panic a person can try something else. Any other input would panic at every
            // retry, so the table is closed.
            Err(_) if input.is_by_person() => return Err(Error::Panicked),
            Err(_) => return Err(self.close_damaged(id, guard, "a panic".into()).await),
        };
        let Some(mut step) = step else { return Ok(table) };
        self.time_alerts(&table, input, &mut step).await;
        let cause = if matches!(input, Input::Tick | Input::Recover) {
            Cause::Upkeep
        } else {
            Cause::Input
        };
        match self.commit(&mut guard, step, cause).await {
            // The same step would fail in the same way at every try.
            Err(error) if error.is_damage() => {
                Err(self.close_damaged(id, guard, error.to_string()).await)
            }
            saved => Ok(saved?),
        }
    }

    /// After a restore has dealt new cards, a bid waits until its player has been sent them.
    pub(super) async fn check_cards_were_shown(&self, actor: Actor, table: &Table) -> Result<()> {
        let Some(person) = actor.person.filter(|_| table.is_just_redealt()) else { return Ok(()) };
        let owed = self.store.posts(table.id).await?;
        if owed.iter().any(|(_, post)| *post == Post::Hand { person }) {
            return Err(Rejection::Redealt.into());
        }
        Ok(())
    }

    pub(super) async fn create(&self, actor: Actor, opening: Opening) -> Result<Arc<Table>> {
        let id = TableId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1);
        // Before the announcement, or a solo game's first hand would go to the chat.
        if let Some(person) = actor.person.filter(|_| actor.in_app) {
            self.memory.lock().viewers.note_active(id, person, self.clock().uptime());
        }
        let mut guard = self.lock_unloaded(id).await;
        let step = Table::open(id, opening, self.clock().now(), &*self.sources.draws);
        Ok(self.commit(&mut guard, step, Cause::Input).await?)
    }

    pub(super) async fn table(&self, id: TableId) -> Result<Arc<Table>> {
        Ok(self.lock(id).await?.1)
    }

    /// Waits for the table's lock, and loads the table if it is not in memory.
    pub(super) async fn lock(&self, id: TableId) -> Result<(Guard, Arc<Table>)> {
        if !(1..=self.last_id.load(Ordering::Relaxed)).contains(&id.0) {
            return Err(Error::NotFound);
        }
        let mut guard = self.lock_unloaded(id).await;
        if guard.is_none() {
            match self.store.table(id).await {
                Err(error) if error.is_damage() => {
                    return Err(self.close_damaged(id, guard, error.to_string()).await);
                }
                table => *guard = table?.map(Arc::new),
            }
            if let Some(table) = &*guard {
                self.memory.lock().timers.update(table, false, self.clock().uptime());
            }
        }
        let table = guard.clone().ok_or(Error::NotFound)?;
        Ok((guard, table))
    }

    pub(super) async fn lock_unloaded(&self, id: TableId) -> Guard {
        self.with_entry(id, |entry| entry.lock.clone()).lock_owned().await
    }

    /// The signal that fires after each change of a table. The table stays in memory while it is held.
    pub(super) fn changes_of(&self, id: TableId) -> Arc<Notify> {
        self.with_entry(id, |entry| entry.changed.clone())
    }

    fn with_entry<T>(&self, id: TableId, read: impl FnOnce(&Entry) -> T) -> T {
        let mut memory = self.memory.lock();
        let entry = memory.tables.entry(id).or_default();
        entry.used = self.clock().uptime();
        read(entry)
    }

    /// Stores a step, and then offers a lobby's free seats to the waitlist.
    async fn commit(
        &self,
        guard: &mut Guard,
        step: Step,
        cause: Cause,
    ) -> store::Result<Arc<Table>> {
        let mut table = self.save(guard, step, cause).await?;
        // After a failure here, the lobby's next change tries again.
        while let Some(step) = self.invite_next(&table).await
            && let Ok(invited) = self.save(guard, step, cause).await
        {
            table = invited;
        }
        Ok(table)
    }

    async fn invite_next(&self, table: &Table) -> Option<Step> {
        let now = table.phase.has_free_seat().then(|| self.clock().now())?;
        let waitlist = self.store.waitlist(table.id, now).await.ok()?;
        let next = waitlist.into_iter().find(|next| !table.guest_list.barred.contains(next))?;
        table.step(Input::Invite(next), now, &*self.sources.draws).ok()?
    }

    async fn save(&self, guard: &mut Guard, step: Step, cause: Cause) -> store::Result<Arc<Table>> {
        // Clear the copy in memory first: after a failed save, the table must be read from the database again.
        **guard = None;
        let Step { table, events, posts, .. } = self.store.save(step).await?;
        let table = guard.insert(Arc::new(table)).clone();
        self.memory.lock().timers.update(&table, false, self.clock().uptime());
        self.announce(&table, events, posts, cause);
        self.play_for_computer(&table);
        Ok(table)
    }

    /// Tells the listeners and watchers of a change. Hold the table's lock, so that its changes arrive
    /// in order.
    pub(super) fn announce(
        &self,
        table: &Arc<Table>,
        events: Vec<Event>,
        mut posts: Vec<Post>,
        cause: Cause,
    ) {
        self.update_viewers(table, &mut posts);
        let change = Change { table: Snapshot(table.clone()), events, posts, cause };
        self.listeners.read().iter().for_each(|hear| hear(&change));
        self.changes_of(table.id).notify_waiters();
    }
}
