//! The task that feeds the queue, starts its jobs on time, and notes which tables owe nothing.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    panic::AssertUnwindSafe,
    sync::Arc,
    time::Duration,
};

use futures_util::FutureExt;

use super::{
    Courier, Delivery, Inbox, Limits, News, Reply,
    job::Job,
    queue::{Idle, Outcome, Queue},
};
use crate::{clock::Clock, host::Change, id::TableId};

const SWEEP_EVERY: Duration = Duration::from_secs(30);
const NOT_REPEATED_WITHIN: Duration = Duration::from_secs(60);

/// A table's latest change.
struct Latest {
    version: u32,
    awaits_computer: bool,
    at: Duration,
}

pub struct Scheduler {
    courier: Arc<Courier>,
    delivery: Delivery,
    clock: Clock,
    queue: Queue,
    unsettled: HashMap<TableId, Latest>,
    /// When each reply that is not to be repeated went out, by its digest.
    said: HashMap<u64, Duration>,
    hasher: RandomState,
}

impl Scheduler {
    pub fn new(courier: Courier, delivery: Delivery, clock: Clock, limits: Option<Limits>) -> Self {
        Self {
            courier: Arc::new(courier),
            delivery,
            clock,
            queue: Queue::new(limits),
            unsettled: HashMap::new(),
            said: HashMap::new(),
            hasher: RandomState::new(),
        }
    }

    pub async fn run(mut self, Inbox(mut inbox): Inbox) {
        let mut sweep_at = self.clock.uptime() + SWEEP_EVERY;
        let mut wake_at = sweep_at;
        loop {
            let (news, _in_hand) = tokio::select! {
                Some(news) = inbox.recv() => news,
                () = self.clock.sleep_until(wake_at) => (News::Time, self.delivery.work.token()),
            };
            let now = self.clock.uptime();
            match news {
                News::Change(change) => self.add_change(change, now),
                News::Reply { reply, once_a_minute } => self.add_reply(reply, once_a_minute, now),
                News::Finished(chat, outcome) => self.queue.finish(chat, outcome, now),
                News::Time => {}
                News::Stop(done) => {
                    let settled = self.take_settled(now);
                    self.courier.settle(&settled).await;
                    return drop(done);
                }
            }
            if now >= sweep_at {
                self.sweep(now);
                sweep_at = now + SWEEP_EVERY;
            }
            wake_at = match self.start_jobs(now) {
                Idle::Until(due) => due.min(sweep_at),
                Idle::UntilNews => sweep_at,
            };
        }
    }

    fn add_change(&mut self, change: Change, now: Duration) {
        let table = &change.table;
        let latest =
            Latest { version: table.version, awaits_computer: table.awaits_computer(), at: now };
        self.unsettled.insert(table.id, latest);
        for job in Job::all_for(change) {
            self.queue.push(job, now);
        }
    }

    fn add_reply(&mut self, reply: Reply, once_a_minute: bool, now: Duration) {
        if once_a_minute {
            let digest = self.hasher.hash_one(&reply);
            if self.said.get(&digest).is_some_and(|&at| now < at + NOT_REPEATED_WITHIN) {
                return;
            }
            self.said.insert(digest, now);
        }
        self.queue.push(Job::Reply(reply), now);
    }

    fn start_jobs(&mut self, now: Duration) -> Idle {
        loop {
            let job = match self.queue.next(now) {
                Ok(job) => job,
                Err(idle) => return idle,
            };
            let (courier, delivery) = (self.courier.clone(), self.delivery.clone());
            self.delivery.work.spawn(async move {
                // A job that panics must not leave its chat's lane taken for ever.
                let outcome = AssertUnwindSafe(courier.carry(&job)).catch_unwind().await;
                delivery.tell(News::Finished(job.place().chat, outcome.unwrap_or(Outcome::Done)));
            });
        }
    }

    fn sweep(&mut self, now: Duration) {
        self.queue.sweep(now);
        self.said.retain(|_, at| now < *at + NOT_REPEATED_WITHIN);
        let settled = self.take_settled(now.saturating_sub(SWEEP_EVERY));
        if !settled.is_empty() {
            let courier = self.courier.clone();
            self.delivery.work.spawn(async move { courier.settle(&settled).await });
        }
    }

    /// Drops the tables that owe nothing and have not changed after `quiet_since`.
    fn take_settled(&mut self, quiet_since: Duration) -> Vec<(TableId, u32)> {
        let owing = self.queue.tables();
        self.unsettled
            .extract_if(|id, latest| {
                latest.at <= quiet_since && !latest.awaits_computer && !owing.contains(id)
            })
            .inspect(|(id, _)| self.courier.forget(*id))
            .map(|(id, latest)| (id, latest.version))
            .collect()
    }
}
