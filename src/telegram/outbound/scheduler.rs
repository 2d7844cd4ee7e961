//! The task that feeds the queue, starts its jobs on time, and notes which tables owe nothing.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::Duration,
};

use super::{
    Body, Inbox, Signal,
    job::Job,
    queue::{Idle, Queue},
    redraw::Redraw,
    sender::Sender,
};
use crate::{
    runtime::{Clock, Metrics, Pool},
    service::{Receipt, Snapshot},
    table::TableId,
    telegram::Bot,
};

const SWEEP_EVERY: Duration = Duration::from_secs(2);
/// How long the bot remembers what an idle table's messages show, which saves needless edits.
const REMEMBERED_FOR: Duration = Duration::from_secs(30);
const NOT_REPEATED_WITHIN: Duration = Duration::from_secs(60);

/// A table's latest change.
struct LatestChange {
    table: Snapshot,
    at: Duration,
    /// Whether it has been noted that the table owes nothing, so that a restart need not redraw it.
    is_settled: bool,
    /// What to try if nothing else happens, and when, soonest first.
    follow_ups: VecDeque<(Duration, Job)>,
}

struct Scheduler {
    sender: Arc<Sender>,
    clock: Clock,
    queue: Queue,
    metrics: Metrics,
    latest: BTreeMap<TableId, LatestChange>,
    /// When each reply that is not to be repeated went out, by its digest.
    sent_at: HashMap<u64, Duration>,
    hasher: RandomState,
}

/// Sends what comes to the inbox, until [`Outbound::stop`](super::Outbound::stop). `pool` draws the pictures.
pub fn schedule(
    bot: &Bot,
    inbox: Inbox,
    queue: Queue,
    pool: Pool,
) -> impl Future<Output = ()> + use<> {
    let scheduler = Scheduler {
        sender: Arc::new(Sender::new(bot, pool)),
        clock: bot.clock.clone(),
        queue,
        metrics: bot.metrics.clone(),
        latest: BTreeMap::new(),
        sent_at: HashMap::new(),
        hasher: RandomState::new(),
    };
    scheduler.run(inbox)
}

impl Scheduler {
    async fn run(mut self, Inbox(mut inbox): Inbox) {
        let mut sweep_at = self.clock.uptime() + SWEEP_EVERY;
        let mut wake_at = sweep_at;
        let mut stopping = None;
        while stopping.is_none() || self.queue.is_sending() {
            let (signal, _guard) = tokio::select! {
                biased;
                Some(signal) = inbox.recv() => signal,
                () = self.clock.sleep_until(wake_at) => (Signal::Time, self.sender.outbound.tasks.guard()),
            };
            let now = self.clock.uptime();
            match signal {
                Signal::Redraw(redraw) => self.add_redraw(redraw, now),
                Signal::Job(job) => self.add_job(job, now),
                Signal::Finished(chat, outcome) => self.queue.finish(chat, outcome, now),
                Signal::Time => {}
                Signal::Stop(done) => {
                    stopping = Some(done);
                    // Store them now too, since a call in flight may outlast the shutdown.
                    self.store_replies().await;
                }
            }
            if now >= sweep_at {
                self.sweep(now);
                sweep_at = now + SWEEP_EVERY;
            }
            wake_at = match stopping.is_none().then(|| self.start_jobs(now)) {
                Some(Idle::Until(due)) => due.min(sweep_at),
                _ => sweep_at,
            };
        }
        self.store_replies().await;
        let settled = self.settle(|_| true);
        self.sender.receipts.record(settled).await;
    }

    /// Stores the waiting replies for the next run, except those to chats that the bot does not know.
    async fn store_replies(&mut self) {
        let mut replies = self.queue.take_replies(self.clock.uptime());
        replies
            .retain(|reply| !reply.is_for_this_run && !matches!(reply.body, Body::ToStranger(..)));
        if !replies.is_empty()
            && let Err(error) = self.sender.service.chat_store.keep_replies(&replies).await
        {
            log::warn!("cannot store the replies that are waiting: {error}");
        }
    }

    fn add_redraw(&mut self, mut redraw: Redraw, now: Duration) {
        if let Some(LatestChange { table, .. }) = self.latest.get(&redraw.table.id())
            && redraw.may_be_outdated
            && table.version() >= redraw.table.version()
        {
            redraw.table = table.clone();
        }
        let (table, is_backlog) = (redraw.table.clone(), redraw.is_backlog);
        let follow_ups = Job::follow_ups(&table).into();
        self.latest
            .insert(table.id(), LatestChange { table, at: now, is_settled: false, follow_ups });
        let viewers = self.sender.service.viewers(redraw.table.id());
        for job in redraw.jobs().into_iter().filter(|job| !job.is_unasked_hand_of(&viewers)) {
            self.queue.push(job, is_backlog, now);
        }
    }

    fn add_job(&mut self, job: Job, now: Duration) {
        if let Some(asker) = job.asker().filter(|a| a.is_flooding) {
            self.queue.drop_replies(job.place().chat, asker.account, now);
        }
        if let Some(reply) = job.as_reply().filter(|reply| reply.once_a_minute) {
            let digest = self.hasher.hash_one(reply.key());
            if self.sent_at.get(&digest).is_some_and(|&at| now < at + NOT_REPEATED_WITHIN) {
                return;
            }
            self.sent_at.insert(digest, now);
        }
        let is_backlog = job.as_reply().is_some_and(|reply| reply.is_backlog);
        self.queue.push(job, is_backlog, now);
    }

    fn start_jobs(&mut self, now: Duration) -> Idle {
        loop {
            let job = match self.queue.next(now) {
                Ok(job) => job,
                Err(idle) => return idle,
            };
            let sender = self.sender.clone();
            self.sender.outbound.tasks.spawn(async move {
                let outcome = sender.run(&job).await;
                sender.outbound.signal(Signal::Finished(job.place().chat, outcome));
            });
        }
    }

    fn sweep(&mut self, now: Duration) {
        self.queue.sweep(now);
        self.metrics.note_backlog(self.queue.waits(now));
        self.sent_at.retain(|_, at| now < *at + NOT_REPEATED_WITHIN);
        for LatestChange { at, follow_ups, .. } in self.latest.values_mut() {
            while let Some((_, job)) = follow_ups.pop_front_if(|(after, _)| now >= *at + *after) {
                self.queue.push(job, true, now);
            }
        }
        let settled = self.settle(|latest| latest.follow_ups.is_empty());
        let owing = self.queue.tables();
        self.latest.retain(|id, latest| {
            let is_kept =
                !latest.is_settled || now < latest.at + REMEMBERED_FOR || owing.contains(id);
            if !is_kept {
                self.sender.forget(*id);
            }
            is_kept
        });
        // Do this even with no new receipts, so that the log retries those that it could not store.
        let sender = self.sender.clone();
        self.sender.outbound.tasks.spawn(async move { sender.receipts.record(settled).await });
    }

    /// Returns a receipt for each table that has come to owe nothing and is `quiet`.
    fn settle(&mut self, quiet: impl Fn(&LatestChange) -> bool) -> Vec<Receipt> {
        if !self.sender.receipts.is_clear() {
            return Vec::new();
        }
        let (owing, mut receipts) = (self.queue.tables(), Vec::new());
        for (&table, latest) in self.latest.iter_mut().filter(|(_, latest)| !latest.is_settled) {
            // The hands of those at the graphic table are out of date, so a restart must redraw them.
            let service = &self.sender.service;
            let is_active = latest.table.awaits_computer()
                || service.is_timing(table)
                || !service.viewers(table).is_empty();
            if quiet(latest) && !is_active && !owing.contains(&table) {
                latest.is_settled = true;
                receipts.push(Receipt::Settled { table, version: latest.table.version() });
            }
        }
        receipts
    }
}
