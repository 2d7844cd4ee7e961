//! The work that no request causes: resuming tables after a start, deadlines, retries after a failure,
//! and closing damaged tables.

use std::{
    collections::{BTreeSet, VecDeque},
    iter, mem,
    sync::Arc,
    time::Duration,
};

use super::{Cause, Error, Memory, Result, Service, commit::Guard};
use crate::table::{Input, Table, TableId};

/// How long a table that nobody uses stays in memory.
const KEPT_IDLE: Duration = Duration::from_secs(300);
/// How long deadlines wait after a start, so that what people sent in time is read first.
const CATCHING_UP: Duration = Duration::from_secs(30);
/// How many tables are reloaded at each tick after a start. It is more than Telegram lets the bot
/// redraw, and few enough that new requests are not delayed.
const RESUMED_AT_ONCE: usize = 100;

impl Service {
    /// Begins to reload the tables that the last run left with something undone.
    pub async fn resume(&self) -> Result<()> {
        let unsettled = self.store.unsettled_tables().await?;
        self.memory.lock().unresumed.extend(unsettled);
        self.resume_some().await;
        Ok(())
    }

    async fn resume_some(&self) {
        let next = || self.memory.lock().unresumed.pop_front();
        let oldest_first: BTreeSet<_> = iter::from_fn(next).take(RESUMED_AT_ONCE).collect();
        for id in oldest_first {
            self.reload(id, true).await;
        }
    }

    /// Reloads a table ahead of the others, if it is still waiting for that.
    pub(super) async fn resume_now(&self, id: TableId) {
        let remove = |ids: &mut VecDeque<_>| ids.remove(ids.iter().position(|&own| own == id)?);
        if remove(&mut self.memory.lock().unresumed).is_some() {
            // Boxed, so that every input's task does not carry its size.
            Box::pin(self.reload(id, false)).await;
        }
    }

    fn is_catching_up(&self) -> bool {
        self.clock().uptime() < self.started_at + CATCHING_UP
    }

    /// Loads a table afresh, announces all that it may owe, and has its computer move.
    pub(super) async fn reload(&self, id: TableId, is_backlog: bool) {
        *self.lock_unloaded(id).await = None;
        let reloaded = async {
            let was_restored = self.table(id).await?.is_restored;
            if was_restored {
                self.step(id, Input::Recover).await?;
            }
            let (_guard, table) = self.lock(id).await?;
            self.memory.lock().timers.update(&table, true, self.clock().uptime());
            // A restored table gets new messages, which a late edit from the last run cannot overwrite.
            let after_restart = self.is_catching_up() && !was_restored;
            self.announce_owed(&table, Cause::Reload { after_restart, is_backlog }).await?;
            self.play_for_computer(&table);
            Ok(())
        };
        self.retry_if_stalled(id, &reloaded.await);
    }

    async fn announce_owed(&self, table: &Arc<Table>, cause: Cause) -> Result<()> {
        let owed = self.store.posts(table.id).await?.into_iter().map(|(_, post)| post);
        self.announce(table, Vec::new(), owed.collect(), cause);
        Ok(())
    }

    /// Schedules a reload for the next tick, if the outcome is a database failure that may pass.
    pub(super) fn retry_if_stalled<T>(&self, id: TableId, outcome: &Result<T>) {
        if let Some(error) = outcome.as_ref().err().filter(|error| error.is_transient()) {
            log::debug!("table {} has stalled, and will be tried again: {error}", id.0);
            self.memory.lock().stalled.insert(id);
        }
    }

    /// Closes a table that cannot go on, and tells its players. Returns the error to pass on.
    pub(super) async fn close_damaged(
        &self,
        id: TableId,
        mut guard: Guard,
        cause: String,
    ) -> Error {
        *guard = None;
        self.memory.lock().timers.forget(id);
        let service = self.shared();
        let closing = self.detached(async move {
            let _guard = guard;
            if service.store.close_damaged(id, service.clock().now()).await? {
                log::error!("table {} is closed, as it cannot go on: {cause}", id.0);
                if let Some(table) = service.store.table(id).await? {
                    let cause = Cause::Reload { after_restart: false, is_backlog: false };
                    service.announce_owed(&Arc::new(table), cause).await?;
                }
            }
            Ok(())
        });
        let closed = closing.await;
        self.retry_if_stalled(id, &closed);
        closed.err().filter(Error::is_transient).unwrap_or(Error::Damaged)
    }

    /// Calls [`Service::tick`] every second, and at each alarm. It never returns.
    pub async fn keep_ticking(self: Arc<Self>) {
        loop {
            let tick = self.clock().uptime() + Duration::from_secs(1);
            // Wake at the alarm itself: a forced card that always came on a whole second would give
            // itself away.
            self.clock().sleep_until(self.next_alarm().map_or(tick, |alarm| alarm.min(tick))).await;
            self.tick().await;
        }
    }

    /// Wakes the tables whose time has come or that have stalled, and forgets those that nobody is using.
    pub async fn tick(&self) {
        let _busy = self.tasks.guard();
        let stalled = mem::take(&mut self.memory.lock().stalled);
        for id in stalled {
            self.reload(id, false).await;
        }
        self.expire_viewers().await;
        self.fire_alarms().await;
        self.resume_some().await;
        self.forget_past_tries().await;
        self.store.finish_erasing().await;
        if self.is_catching_up() {
            return;
        }
        // A table that fails to wake is still due at the next tick.
        for id in self.store.tables_due(self.clock().now()).await.unwrap_or_default() {
            let _ = self.apply(id, Input::Tick).await;
        }
        let now = self.clock().uptime();
        let Memory { tables, timers, .. } = &mut *self.memory.lock();
        tables.retain(|&id, entry| {
            let is_in_use =
                Arc::strong_count(&entry.lock) > 1 || Arc::strong_count(&entry.changed) > 1;
            let is_kept = is_in_use || now < entry.used + KEPT_IDLE;
            if !is_kept && !timers.is_timing(id) {
                timers.forget(id);
            }
            is_kept
        });
    }
}
