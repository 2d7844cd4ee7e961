//! Keeping tables going with no input: after a start, at a deadline, after a failure, and past repair.

use std::{
    collections::{BTreeSet, VecDeque},
    iter, mem,
    sync::Arc,
    time::Duration,
};

use super::{Cached, Change, Host, HostError, Memory, Result};
use crate::{
    store,
    table::{Input, TableId},
};

/// How long a table that nobody uses stays in memory.
const KEPT_IDLE: Duration = Duration::from_secs(300);
/// How long deadlines wait after a start, so that what people sent in time is read first.
const CATCHING_UP: Duration = Duration::from_secs(30);
/// How many tables a start takes up at each tick. That is more than Telegram lets the bot redraw, and few
/// enough that it serves people at once.
const RESUMED_AT_ONCE: usize = 100;

impl Host {
    /// Begins to take up whatever the last run left undone. Call it once, before any input.
    pub async fn resume(self: &Arc<Self>) -> store::Result<()> {
        let unsettled = self.store.unsettled_tables().await?;
        self.memory().unresumed.extend(unsettled);
        self.resume_some().await;
        Ok(())
    }

    async fn resume_some(self: &Arc<Self>) {
        let next = || self.memory().unresumed.pop_front();
        let oldest_first: BTreeSet<_> = iter::from_fn(next).take(RESUMED_AT_ONCE).collect();
        for id in oldest_first {
            self.reload(id, true).await;
        }
    }

    /// Takes a table up out of turn, if it is still waiting for that.
    pub(super) async fn resume_now(self: &Arc<Self>, id: TableId) {
        let remove = |ids: &mut VecDeque<_>| ids.remove(ids.iter().position(|&own| own == id)?);
        if remove(&mut self.memory().unresumed).is_some() {
            // Boxed, so that every input's task does not carry its size.
            Box::pin(self.take_up(id)).await;
        }
    }

    fn is_catching_up(&self) -> bool {
        self.clock.uptime() < self.started_at + CATCHING_UP
    }

    /// Loads a table afresh, announces all that it may owe, and has its computer move.
    pub(super) async fn take_up(self: &Arc<Self>, id: TableId) {
        self.reload(id, false).await;
    }

    async fn reload(self: &Arc<Self>, id: TableId, is_backlog: bool) {
        *self.queue(id).lock_owned().await = None;
        let taken_up = async {
            let was_restored = self.table(id).await?.is_restored;
            if was_restored {
                self.step(id, Input::Recover).await?;
            }
            let (_turn, table) = self.hold(id).await?;
            self.memory().timers.follow(&table, true, self.clock.uptime());
            // A restored table's messages are sent anew, so no late edit can spoil them.
            let resumed = self.is_catching_up() && !was_restored;
            self.announce_whole(Change { resumed, is_backlog, ..Change::of(table.clone()) })
                .await?;
            self.play_for_computer(&table);
            Ok(())
        };
        self.retry_if_stalled(id, &taken_up.await);
    }

    async fn announce_whole(&self, change: Change) -> store::Result<()> {
        let owed = self.store.posts(change.table.id).await?;
        let posts = owed.into_iter().map(|(_, post)| post).collect();
        (self.announce)(Change { posts, whole: true, pin: true, ..change });
        Ok(())
    }

    /// Has the next tick take the table up again, if the database has failed it.
    pub(super) fn retry_if_stalled<T>(&self, id: TableId, outcome: &Result<T>) {
        if let Some(error) = outcome.as_ref().err().filter(|error| error.is_transient()) {
            log::debug!("table {} has stalled, and will be tried again: {error}", id.0);
            self.memory().stalled.insert(id);
        }
    }

    /// Closes a table that cannot go on, and tells its players. Returns the error to pass on.
    pub(super) async fn write_off(
        &self,
        id: TableId,
        cached: &mut Cached,
        cause: &str,
    ) -> HostError {
        *cached = None;
        self.memory().timers.forget(id);
        let closing = async {
            if self.store.write_off(id, self.clock.now()).await? {
                log::error!("table {} is closed, as it cannot go on: {cause}", id.0);
                if let Some(table) = self.store.table(id).await? {
                    self.announce_whole(Change::of(Arc::new(table))).await?;
                }
            }
            Ok(())
        };
        let closed: Result<()> = closing.await;
        self.retry_if_stalled(id, &closed);
        closed.err().filter(HostError::is_transient).unwrap_or(HostError::Damaged)
    }

    /// Wakes the tables whose time has come or that have stalled, and forgets those that nobody is using.
    pub async fn tick(self: &Arc<Self>) {
        let _busy = self.work.guard();
        let stalled = mem::take(&mut self.memory().stalled);
        for id in stalled {
            self.take_up(id).await;
        }
        self.ring_alarms().await;
        self.resume_some().await;
        self.store.finish_erasing().await;
        if self.is_catching_up() {
            return;
        }
        // A table that fails to wake is still due at the next tick.
        for id in self.store.tables_due(self.clock.now()).await.unwrap_or_default() {
            let _ = self.apply(id, Input::Tick).await;
        }
        let now = self.clock.uptime();
        let Memory { tables, timers, .. } = &mut *self.memory();
        tables.retain(|&id, entry| {
            let is_kept = Arc::strong_count(&entry.queue) > 1 || now < entry.used + KEPT_IDLE;
            if !is_kept && !timers.is_timing(id) {
                timers.forget(id);
            }
            is_kept
        });
    }
}
