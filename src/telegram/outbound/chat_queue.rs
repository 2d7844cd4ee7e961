//! One chat's queue of jobs, and when each may go. Pure: time is an argument.
//!
//! A chat has one call in flight at most, so its messages keep their order and a slow or limited chat
//! holds up no other. It is bounded: a table's jobs merge, and replies are capped.

use std::time::Duration;

use super::{
    budget::ChatBudget,
    job::{Job, Rank, Reply},
};
use crate::telegram::client::backoff;

/// A screen that only shows somebody else's move waits until this long after its chat's last call. In
/// slow play it then goes at once, and in quick play one edit shows several moves.
pub const ONLOOKERS_GAP: Duration = Duration::from_secs(2);
/// Replies that a chat may have waiting. More would come too late to be wanted.
const MOST_REPLIES: usize = 10;
const MOST_UNPACED_REPLIES: usize = 1_000;
/// In a group, the replies that one sender has waiting take at most every third call.
const ONE_SENDERS_GAP: Duration = Duration::from_millis(9_150);
/// After this many failures in a row only the reply is delayed, and no longer its whole chat.
const REPLY_BLOCKS_CHAT: u32 = 2;
const REPLIES_KEPT: Duration = Duration::from_secs(300);

/// A job's priority. The lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    pub is_backlog: bool,
    pub rank: Rank,
    order: u64,
}

/// How a job ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Whether it spent a call.
    pub called: bool,
    pub next: Next,
}

#[derive(Clone, Copy, Debug)]
pub enum Next {
    Done,
    /// The job has more to do, as soon as its chat may.
    Continue,
    RetryAfter(Duration),
    /// Try again, after a wait that grows with each failure in a row.
    Backoff,
}

struct Entry {
    job: Job,
    order: u64,
    queued_at: Duration,
    not_before: Duration,
    /// Whether it is catch-up work, as after downtime, which nobody has just asked for.
    is_backlog: bool,
}

impl Entry {
    fn priority(&self) -> Priority {
        let (is_backlog, order) = (self.is_backlog, self.order);
        // In the backlog a solo game comes last, since no other player waits for it.
        let is_solo = self.job.table().is_some_and(|table| table.home().is_solo());
        let rank = if is_backlog && is_solo { Rank::Background } else { self.job.rank() };
        Priority { is_backlog, rank, order }
    }

    fn is_for(&self, account: i64) -> bool {
        self.job.asker().is_some_and(|asker| asker.account == account)
    }
}

pub struct ChatQueue {
    waiting: Vec<Entry>,
    /// The job in flight, and when it left. Boxed, since few chats have one.
    in_flight: Option<(Box<Entry>, Duration)>,
    budget: ChatBudget,
    is_paced: bool,
    paused_until: Duration,
    onlookers_gap: Duration,
    /// When that gap ends.
    quiet_until: Duration,
    failures: u32,
}

impl ChatQueue {
    /// With no budget, nothing is paced.
    pub fn new(budget: Option<ChatBudget>, onlookers_gap: Duration) -> Self {
        Self {
            waiting: Vec::new(),
            in_flight: None,
            is_paced: budget.is_some(),
            budget: budget.unwrap_or_default(),
            paused_until: Duration::ZERO,
            onlookers_gap,
            quiet_until: Duration::ZERO,
            failures: 0,
        }
    }

    /// Adds a job. A screen takes the place of its older state, if that is still waiting.
    pub fn push(&mut self, job: Job, is_backlog: bool, order: u64, now: Duration) {
        for entry in self.waiting.iter_mut().filter(|entry| entry.job.table().is_some()) {
            // A fresh job lifts the chat's older table jobs out of the backlog, so that they stay in order.
            entry.is_backlog &= is_backlog;
            if let Some(table) = job.table() {
                entry.job.update_table(table);
            }
        }
        let mut not_before = now + job.delay();
        if let Job::Screen { is_for_onlooker: true, .. } = job {
            let after_this_call = self.in_flight.as_ref().map(|(_, at)| *at + self.onlookers_gap);
            not_before = not_before.max(after_this_call.unwrap_or(self.quiet_until));
        }
        if let Some(reply) = job.as_reply().filter(|reply| reply.edited().is_none()) {
            if !self.accepts(reply) {
                return;
            }
            if let Some(asker) = reply.asker.filter(|_| self.is_paced && reply.place.is_group()) {
                let own = self
                    .waiting
                    .iter()
                    .filter(|entry| entry.is_for(asker.account) && entry.is_backlog == is_backlog);
                not_before = own.map(|e| e.not_before + ONE_SENDERS_GAP).fold(now, Duration::max);
            }
        }
        self.add(Entry { job, order, queued_at: now, not_before, is_backlog });
    }

    /// Drops a sender's waiting replies, except a warning to slow down, which would not be repeated
    /// within a minute.
    pub fn drop_replies(&mut self, account: i64) {
        let is_refusal = |job: &Job| job.asker().is_some_and(|asker| asker.is_flooding);
        self.waiting.retain(|entry| !entry.is_for(account) || is_refusal(&entry.job));
    }

    /// Takes out the waiting replies, oldest first.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        let replies = self.waiting.extract_if(.., |entry| entry.job.as_reply().is_some());
        let mut replies: Vec<_> = replies.collect();
        replies.sort_by_key(|entry| entry.order);
        replies.iter().filter_map(|entry| entry.job.as_reply().cloned()).collect()
    }

    /// When each waiting job may go, and its priority. None may while another is in flight.
    pub fn candidates(&self) -> impl Iterator<Item = (Duration, Priority)> {
        self.waiting.iter().filter(|_| self.in_flight.is_none()).map(|entry| {
            let priority = entry.priority();
            let can_wait = priority.is_backlog || priority.rank == Rank::Background;
            let free_at = self.budget.free_at(can_wait).max(self.paused_until);
            (entry.not_before.max(free_at), priority)
        })
    }

    /// Starts the job that may go now with this priority.
    pub fn start(&mut self, priority: Priority, now: Duration) -> Option<Job> {
        let index = self.candidates().position(|(due, own)| due <= now && own == priority)?;
        Some(self.in_flight.insert((self.waiting.swap_remove(index).into(), now)).0.job.clone())
    }

    /// Ends the job in flight, and returns when it left.
    pub fn finish(&mut self, Outcome { called, next }: Outcome, now: Duration) -> Option<Duration> {
        let (mut entry, sent_at) = self.in_flight.take()?;
        if called {
            // Count the call from its end, so that the next cannot arrive too soon after a slow one.
            self.budget.spend(now);
            self.quiet_until = sent_at + self.onlookers_gap;
        }
        self.failures = if let Next::Backoff = next { self.failures + 1 } else { 0 };
        match next {
            Next::Done => return Some(sent_at),
            Next::Continue => self.let_a_reply_pass(&entry),
            Next::RetryAfter(wait) => self.paused_until = now + wait,
            Next::Backoff
                if entry.job.as_reply().is_some() && self.failures > REPLY_BLOCKS_CHAT =>
            {
                entry.not_before = now + backoff(u32::MAX);
            }
            Next::Backoff => self.paused_until = now + backoff(self.failures),
        }
        self.add(*entry);
        Some(sent_at)
    }

    /// All that is waiting or in flight.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        let in_flight = self.in_flight.as_ref().map(|(entry, _)| &**entry);
        self.waiting.iter().chain(in_flight).map(|entry| &entry.job)
    }

    pub fn waits(&self, now: Duration) -> impl Iterator<Item = Duration> {
        self.waiting.iter().filter_map(move |entry| now.checked_sub(entry.not_before))
    }

    /// Drops old replies. Returns whether the queue must be kept: it has jobs, is paused, or its budget
    /// has not refilled.
    pub fn sweep(&mut self, now: Duration) -> bool {
        self.waiting.retain(|e| e.job.as_reply().is_none() || now < e.queued_at + REPLIES_KEPT);
        let rested_at = self.budget.refilled_at().max(self.paused_until).max(self.quiet_until);
        self.jobs().next().is_some() || now < rested_at
    }

    fn add(&mut self, mut entry: Entry) {
        if let Some(index) = self.waiting.iter().position(|old| old.job.merges_with(&entry.job)) {
            let mut older = self.waiting.swap_remove(index);
            // A job that is being retried is the older of the two.
            if older.order > entry.order {
                (older, entry) = (entry, older);
            }
            let was_prompt = [&older, &entry].iter().any(|own| own.job.rank() == Rank::Prompt);
            entry.job.inherit(&older.job);
            entry.is_backlog &= older.is_backlog;
            // A recheck is due after the last edit that timed out; anything else, as soon as either would have been.
            if !matches!(entry.job, Job::Recheck { .. }) {
                entry.not_before = entry.not_before.min(older.not_before);
            }
            // A merged job keeps the older place in the queue. A resent screen does not, since it must
            // follow the posts of the state that it now shows.
            if !entry.job.is_resend() {
                entry.order = older.order;
            } else if was_prompt {
                self.let_a_prompt_pass(&entry);
            }
        }
        if let Job::Posts { table, place } = &entry.job {
            // A match's last posts go before anything of the next match in its place.
            let is_later = |other: &&Entry| {
                other.job.place() == *place
                    && other.job.table().is_some_and(|t| t.id() > table.id())
            };
            let first = self.waiting.iter().filter(is_later).map(|other| other.order).min();
            entry.order =
                first.map_or(entry.order, |first| entry.order.min(first.saturating_sub(1)));
        }
        // Most chats are owed a job or two, and there can be tens of thousands of chats.
        self.waiting.reserve_exact(1);
        self.waiting.push(entry);
    }

    fn accepts(&self, reply: &Reply) -> bool {
        // Once-a-minute replies are counted separately, so that someone who floods still gets the warning.
        let kind = |reply: &Reply| (reply.once_a_minute, reply.is_backlog);
        let alike = self.waiting.iter().filter_map(|entry| entry.job.as_reply());
        let alike: Vec<_> = alike.filter(|other| kind(other) == kind(reply)).collect();
        if self.is_paced {
            alike.len() < MOST_REPLIES && alike.iter().all(|other| other.key() != reply.key())
        } else {
            alike.len() < MOST_UNPACED_REPLIES
        }
    }

    /// A resent hand goes after the replies queued before it. If there are several, also edit the old
    /// hand now, so that its player sees their turn.
    fn let_a_prompt_pass(&mut self, hand: &Entry) {
        let replies = self.waiting.iter().filter(|entry| entry.job.as_reply().is_some()).count();
        if let Some(job) = hand.job.prompt_in_place().filter(|_| replies > 1) {
            self.add(Entry { job, ..*hand });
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
