//! Which job goes next. Pure: time is an argument, and nothing here calls Telegram.
//!
//! Each chat has a lane with one call in flight at most, so its messages keep their order and a slow
//! or limited chat holds up no other.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::{
    budget::{ChatBudget, Limits, Window},
    job::{Job, Rank},
};
use crate::id::{Chat, TableId};

/// Replies that a paced chat may have waiting. More would come too late to be wanted.
const MOST_REPLIES: usize = 10;
const LONGEST_BACKOFF: Duration = Duration::from_secs(32);

/// How a job ended.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// There was nothing to send.
    NoCall,
    /// A call was made, and is not to be repeated.
    Done,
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
    not_before: Duration,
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

pub struct Queue {
    /// `None` lifts all pacing.
    limits: Option<Limits>,
    overall: Option<Window>,
    lanes: HashMap<Chat, Lane>,
    last_order: u64,
}

impl Queue {
    pub fn new(limits: Option<Limits>) -> Self {
        Self { limits, overall: limits.map(Window::overall), lanes: HashMap::new(), last_order: 0 }
    }

    /// Adds a job. A screen takes the place of its older state, if that is still waiting.
    pub fn push(&mut self, job: Job, now: Duration) {
        let place = job.place();
        let lane = self.lanes.entry(place.chat).or_insert_with(|| {
            let budget = self.limits.map(|limits| ChatBudget::new(limits, place.is_group()));
            Lane { budget: budget.unwrap_or_default(), ..Lane::default() }
        });
        let is_reply = |job: &Job| matches!(job, Job::Reply(_));
        let replies = lane.waiting.iter().filter(|entry| is_reply(&entry.job));
        if is_reply(&job) && self.limits.is_some() && replies.count() >= MOST_REPLIES {
            return;
        }
        self.last_order += 1;
        let mut entry = Entry { not_before: now + job.hold(), job, order: self.last_order };
        if let Some(index) = lane.waiting.iter().position(|old| old.job.is_same_screen(&entry.job))
        {
            let older = lane.waiting.swap_remove(index);
            entry.job.inherit(&older.job);
            entry.not_before = entry.not_before.min(older.not_before);
            // A screen that ranks with posts must stay behind those of the state that it now shows.
            if !entry.job.is_anew() {
                entry.order = older.order;
            }
        }
        lane.waiting.push(entry);
    }

    /// Takes the job that should go now. It stays in flight until [`Queue::finish`].
    pub fn next(&mut self, now: Duration) -> Result<Job, Idle> {
        let overall_free = self.overall.as_ref().map_or(Duration::ZERO, Window::free_at);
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
            overall.spend(now);
        }
        let (entry, _) = lane.flying.insert((lane.waiting.swap_remove(index), now));
        Ok(entry.job.clone())
    }

    /// Ends the job in flight to `chat`.
    pub fn finish(&mut self, chat: Chat, outcome: Outcome, now: Duration) {
        let Some(lane) = self.lanes.get_mut(&chat) else { return };
        let Some((entry, left_at)) = lane.flying.take() else { return };
        match (outcome, &mut self.overall) {
            (Outcome::NoCall, Some(overall)) => overall.refund(left_at),
            (Outcome::NoCall, None) => {}
            // Counted from its end, so that however slow a call was, the next cannot crowd it.
            _ => lane.budget.spend(now),
        }
        let wait = match outcome {
            Outcome::NoCall | Outcome::Done => return lane.failures = 0,
            Outcome::RetryAfter(wait) => wait,
            Outcome::Backoff => {
                lane.failures += 1;
                Duration::from_secs(2_u64.saturating_pow(lane.failures - 1)).min(LONGEST_BACKOFF)
            }
        };
        lane.paused_until = now + wait;
        match lane.waiting.iter_mut().find(|newer| newer.job.is_same_screen(&entry.job)) {
            Some(newer) => newer.job.inherit(&entry.job),
            None => lane.waiting.push(entry),
        }
    }

    /// The tables that have a job waiting or in flight.
    pub fn tables(&self) -> HashSet<TableId> {
        let entries = self.lanes.values().flat_map(|lane| {
            lane.waiting.iter().chain(lane.flying.as_ref().map(|(entry, _)| entry))
        });
        entries.filter_map(|entry| Some(entry.job.table()?.id)).collect()
    }

    /// Forgets the chats that are owed nothing and have their whole budget back.
    pub fn sweep(&mut self, now: Duration) {
        self.lanes.retain(|_, lane| {
            lane.flying.is_some() || !lane.waiting.is_empty() || now < lane.budget.rested_at()
        });
    }
}
