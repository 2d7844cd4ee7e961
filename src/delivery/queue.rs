//! Which job goes next. Pure: time is an argument, and nothing here calls Telegram.
//!
//! Each chat has a lane with one call in flight at most, so its messages keep their order and a slow
//! or limited chat holds up no other. A lane is bounded: a table's jobs merge, and replies are capped.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use super::{
    budget::{ChatBudget, Limits, OverallBudget},
    job::{Job, Rank, Reply},
};
use crate::{
    api::backoff,
    id::{Chat, TableId},
};

/// Replies that a chat may have waiting. More would come too late to be wanted.
const MOST_REPLIES: usize = 10;
const MOST_UNPACED_REPLIES: usize = 1_000;
/// In a group, the replies that one sender has waiting take at most every third call.
const ONE_SENDERS_GAP: Duration = Duration::from_millis(9_150);
/// After this many failures in a row a reply waits alone, and lets its chat's other messages by.
const REPLY_HOLDS_LANE: u32 = 2;
const REPLIES_KEPT: Duration = Duration::from_secs(300);

/// How a job ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Whether it spent a call.
    pub called: bool,
    pub then: Then,
}

#[derive(Clone, Copy, Debug)]
pub enum Then {
    Done,
    /// The job has more to do, as soon as its chat may.
    GoOn,
    RetryAfter(Duration),
    /// Try again, after a wait that grows with each failure in a row.
    Backoff,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Idle {
    Until(Duration),
    UntilNews,
}

struct Entry {
    job: Job,
    order: u64,
    queued_at: Duration,
    not_before: Duration,
}

impl Entry {
    fn is_for(&self, account: i64) -> bool {
        self.job
            .as_reply()
            .and_then(|reply| reply.asker)
            .is_some_and(|asker| asker.account == account)
    }
}

#[derive(Default)]
struct Lane {
    waiting: Vec<Entry>,
    /// The job in flight, and when it left.
    flying: Option<(Entry, Duration)>,
    budget: ChatBudget,
    paused_until: Duration,
    failures: u32,
}

impl Lane {
    fn add(&mut self, mut entry: Entry) {
        if let Some(index) = self.waiting.iter().position(|old| old.job.merges_with(&entry.job)) {
            let mut older = self.waiting.swap_remove(index);
            // A job that comes back from a flight is the older of the two.
            if older.order > entry.order {
                (older, entry) = (entry, older);
            }
            entry.job.inherit(&older.job);
            // A recheck is due after the last doubt; anything else, as soon as either would have been.
            if !matches!(entry.job, Job::Recheck { .. }) {
                entry.not_before = entry.not_before.min(older.not_before);
            }
            // A screen that ranks with posts must stay behind those of the state that it now shows.
            if !entry.job.is_anew() {
                entry.order = older.order;
            }
        }
        if let Job::Posts { table, place } = &entry.job {
            // A match's last posts go before anything of the next match in its place.
            let is_later = |other: &&Entry| {
                other.job.place() == *place && other.job.table().is_some_and(|t| t.id > table.id)
            };
            let first = self.waiting.iter().filter(is_later).map(|other| other.order).min();
            entry.order =
                first.map_or(entry.order, |first| entry.order.min(first.saturating_sub(1)));
        }
        self.waiting.push(entry);
    }

    fn takes(&self, reply: &Reply, is_paced: bool) -> bool {
        // Refusals have room of their own, so that someone who floods hears why it stops.
        let alike = self.waiting.iter().filter_map(|entry| entry.job.as_reply());
        let alike: Vec<_> =
            alike.filter(|other| other.once_a_minute == reply.once_a_minute).collect();
        if is_paced {
            alike.len() < MOST_REPLIES
                && alike.iter().all(|other| other.message() != reply.message())
        } else {
            alike.len() < MOST_UNPACED_REPLIES
        }
    }

    /// A long run of posts lets one reply through after each.
    fn let_a_reply_pass(&mut self, posts: &Entry) {
        let replies = self.waiting.iter_mut().filter(|entry| entry.job.as_reply().is_some());
        if let Some(oldest) = replies.min_by_key(|entry| entry.order) {
            oldest.order = oldest.order.min(posts.order.saturating_sub(1));
        }
    }
}

pub struct Queue {
    /// `None` lifts all pacing.
    limits: Option<Limits>,
    restarted_at: Option<Duration>,
    overall: Option<OverallBudget>,
    lanes: BTreeMap<Chat, Lane>,
    last_order: u64,
}

impl Queue {
    /// Telegram remembers an earlier run's calls, so after a restart every budget begins empty.
    pub fn new(limits: Option<Limits>, restarted_at: Option<Duration>) -> Self {
        let overall = limits.map(OverallBudget::new);
        Self { limits, restarted_at, overall, lanes: BTreeMap::new(), last_order: 0 }
    }

    /// Adds a job. A screen takes the place of its older state, if that is still waiting.
    pub(super) fn push(&mut self, job: Job, now: Duration) {
        let place = job.place();
        let lane = self.lanes.entry(place.chat).or_insert_with(|| {
            let budget = |limits| ChatBudget::new(limits, place.is_group(), self.restarted_at);
            Lane { budget: self.limits.map(budget).unwrap_or_default(), ..Lane::default() }
        });
        let mut not_before = now + job.hold();
        if let Some(reply) = job.as_reply() {
            if !lane.takes(reply, self.limits.is_some()) {
                return;
            }
            if let (Some(asker), Some(_), true) = (reply.asker, self.limits, place.is_group()) {
                let own = lane.waiting.iter().filter(|entry| entry.is_for(asker.account));
                not_before =
                    own.map(|entry| entry.not_before + ONE_SENDERS_GAP).fold(now, Duration::max);
            }
        }
        self.last_order += 1;
        lane.add(Entry { job, order: self.last_order, queued_at: now, not_before });
    }

    pub(super) fn drop_replies(&mut self, chat: Chat, account: i64) {
        if let Some(lane) = self.lanes.get_mut(&chat) {
            // An earlier refusal stays, since the next is not repeated within a minute.
            let is_refusal =
                |job: &Job| job.as_reply().and_then(|r| r.asker).is_some_and(|a| a.is_flooding);
            lane.waiting.retain(|entry| !entry.is_for(account) || is_refusal(&entry.job));
        }
    }

    /// Takes the job that should go now. It stays in flight until [`Queue::finish`].
    pub(super) fn next(&mut self, now: Duration) -> Result<Job, Idle> {
        let overall_free = self.overall.as_ref().map_or(Duration::ZERO, OverallBudget::free_at);
        let mut best = None;
        let mut soonest: Option<Duration> = None;
        for (&chat, lane) in self.lanes.iter().filter(|(_, lane)| lane.flying.is_none()) {
            for (index, entry) in lane.waiting.iter().enumerate() {
                let rank = entry.job.rank();
                let chat_free =
                    lane.budget.free_at(rank == Rank::Background).max(lane.paused_until);
                let due = entry.not_before.max(chat_free).max(overall_free);
                if due > now {
                    soonest = Some(soonest.map_or(due, |soonest| soonest.min(due)));
                } else if best.is_none_or(|(key, _, _)| (rank, entry.order) < key) {
                    best = Some(((rank, entry.order), chat, index));
                }
            }
        }
        let (_, chat, index) = best.ok_or(soonest.map_or(Idle::UntilNews, Idle::Until))?;
        let lane = self.lanes.get_mut(&chat).expect("the lane was just seen");
        if let Some(overall) = &mut self.overall {
            overall.take(now);
        }
        let (entry, _) = lane.flying.insert((lane.waiting.swap_remove(index), now));
        Ok(entry.job.clone())
    }

    /// Ends the job in flight to `chat`.
    pub(super) fn finish(&mut self, chat: Chat, Outcome { called, then }: Outcome, now: Duration) {
        let Some(lane) = self.lanes.get_mut(&chat) else { return };
        let Some((mut entry, left_at)) = lane.flying.take() else { return };
        if let Some(overall) = &mut self.overall {
            overall.give_back(left_at, called.then_some(now));
        }
        if called {
            // Counted from its end, so that however slow a call was, the next cannot crowd it.
            lane.budget.spend(now);
        }
        lane.failures = if let Then::Backoff = then { lane.failures + 1 } else { 0 };
        match then {
            Then::Done => return,
            Then::GoOn => lane.let_a_reply_pass(&entry),
            Then::RetryAfter(wait) => lane.paused_until = now + wait,
            Then::Backoff if entry.job.as_reply().is_some() && lane.failures > REPLY_HOLDS_LANE => {
                entry.not_before = now + backoff(u32::MAX);
            }
            Then::Backoff => lane.paused_until = now + backoff(lane.failures),
        }
        lane.add(entry);
    }

    pub(super) fn has_flights(&self) -> bool {
        self.lanes.values().any(|lane| lane.flying.is_some())
    }

    /// The tables that have a job waiting or in flight.
    pub(super) fn tables(&self) -> HashSet<TableId> {
        let entries = self.lanes.values().flat_map(|lane| {
            lane.waiting.iter().chain(lane.flying.as_ref().map(|(entry, _)| entry))
        });
        entries.filter_map(|entry| Some(entry.job.table()?.id)).collect()
    }

    /// Drops old replies, and forgets the chats that are owed nothing and have their whole budget back.
    pub(super) fn sweep(&mut self, now: Duration) {
        self.lanes.retain(|_, lane| {
            lane.waiting.retain(|e| e.job.as_reply().is_none() || now < e.queued_at + REPLIES_KEPT);
            let rested_at = lane.budget.rested_at().max(lane.paused_until);
            lane.flying.is_some() || !lane.waiting.is_empty() || now < rested_at
        });
    }
}
