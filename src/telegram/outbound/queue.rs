//! Which job goes next, of all the chats' queues. Pure: time is an argument, and nothing here calls Telegram.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::Duration,
};

use super::{
    budget::{ChatBudget, Limits, OverallBudget},
    chat_queue::{ChatQueue, Outcome, Priority},
    job::{Job, Rank, Reply},
};
use crate::table::{Chat, TableId};

/// The most calls at once. Each takes a connection, and a start with no limits could otherwise open one
/// for every chat.
const MOST_IN_FLIGHT: usize = 256;
/// With this many calls in flight, background screens wait for [`BUSY_DELAY`]. Hands that prompt a move
/// then go first, and one edit shows several moves of a busy table.
const BUSY_IN_FLIGHT: usize = 16;
const BUSY_DELAY: Duration = Duration::from_millis(250);

#[derive(Debug, PartialEq, Eq)]
pub enum Idle {
    Until(Duration),
    UntilSignal,
}

/// A chat's queue, and its keys in `ready` and `later`.
struct IndexedQueue {
    chat_queue: ChatQueue,
    best: Option<Priority>,
    due: Option<Duration>,
}

pub struct Queue {
    /// `None` lifts all pacing.
    limits: Option<Limits>,
    restarted_at: Option<Duration>,
    onlookers_gap: Duration,
    overall: Option<OverallBudget>,
    chats: BTreeMap<Chat, Box<IndexedQueue>>,
    /// Indexes over `chats`: the best job of each that may go now, and the time at which its next job
    /// may. They keep the choice of a job fast however many chats there are.
    ready: BTreeSet<(Priority, Chat)>,
    later: BTreeSet<(Duration, Chat)>,
    calls_in_flight: usize,
    last_order: u64,
}

impl Queue {
    /// Telegram remembers an earlier run's calls, so after a restart every budget begins empty.
    pub fn new(
        limits: Option<Limits>,
        restarted_at: Option<Duration>,
        onlookers_gap: Duration,
    ) -> Self {
        Self {
            limits,
            restarted_at,
            onlookers_gap,
            overall: limits.map(OverallBudget::new),
            chats: BTreeMap::new(),
            ready: BTreeSet::new(),
            later: BTreeSet::new(),
            calls_in_flight: 0,
            last_order: 0,
        }
    }

    pub(super) fn push(&mut self, job: Job, is_backlog: bool, now: Duration) {
        let place = job.place();
        let budget = |limits| ChatBudget::new(limits, place.is_group(), self.restarted_at);
        self.chats.entry(place.chat).or_insert_with(|| {
            Box::new(IndexedQueue {
                chat_queue: ChatQueue::new(self.limits.map(budget), self.onlookers_gap),
                best: None,
                due: None,
            })
        });
        self.last_order += 1;
        let order = self.last_order;
        self.change(place.chat, now, |chat_queue| chat_queue.push(job, is_backlog, order, now));
    }

    pub(super) fn drop_replies(&mut self, chat: Chat, account: i64, now: Duration) {
        self.change(chat, now, |chat_queue| chat_queue.drop_replies(account));
    }

    pub(super) fn take_replies(&mut self, now: Duration) -> Vec<Reply> {
        let chats = Vec::from_iter(self.chats.keys().copied());
        chats
            .into_iter()
            .filter_map(|chat| self.change(chat, now, ChatQueue::take_replies))
            .flatten()
            .collect()
    }

    /// Takes the job that should go now. It stays in flight until [`Queue::finish`].
    pub(super) fn next(&mut self, now: Duration) -> Result<Job, Idle> {
        if self.calls_in_flight >= MOST_IN_FLIGHT {
            return Err(Idle::UntilSignal);
        }
        while let Some(&(_, chat)) = self.later.first().filter(|(due, _)| *due <= now) {
            self.change(chat, now, |_| {});
        }
        let soonest = self.later.first().map(|&(due, _)| due);
        let Some(&(priority, chat)) = self.ready.first() else {
            return Err(soonest.map_or(Idle::UntilSignal, Idle::Until));
        };
        let wait = |until| Idle::Until(soonest.map_or(until, |soonest| soonest.min(until)));
        if priority.rank == Rank::Background && self.calls_in_flight >= BUSY_IN_FLIGHT {
            let candidate =
                self.chats[&chat].chat_queue.candidates().find(|(_, own)| *own == priority);
            if let Some(until) =
                candidate.map(|(due, _)| due + BUSY_DELAY).filter(|&until| until > now)
            {
                return Err(wait(until));
            }
        }
        if let Some(overall) = &mut self.overall {
            let free_at = overall.free_at(priority.is_backlog);
            if free_at > now {
                return Err(wait(free_at));
            }
            overall.take(now);
        }
        self.calls_in_flight += 1;
        let started = self.change(chat, now, |chat_queue| chat_queue.start(priority, now));
        Ok(started.flatten().expect("a listed job is waiting in its queue"))
    }

    /// Ends the job in flight to `chat`.
    pub(super) fn finish(&mut self, chat: Chat, outcome: Outcome, now: Duration) {
        let Some(sent_at) =
            self.change(chat, now, |chat_queue| chat_queue.finish(outcome, now)).flatten()
        else {
            return;
        };
        self.calls_in_flight -= 1;
        if let Some(overall) = &mut self.overall {
            overall.release(sent_at, outcome.called.then_some(now));
        }
    }

    pub(super) fn is_sending(&self) -> bool {
        self.calls_in_flight > 0
    }

    /// The tables that have a job waiting or in flight.
    pub(super) fn tables(&self) -> HashSet<TableId> {
        let jobs = self.chats.values().flat_map(|indexed| indexed.chat_queue.jobs());
        jobs.filter_map(|job| Some(job.table()?.id())).collect()
    }

    /// How long each job that is due has been waiting.
    pub(super) fn waits(&self, now: Duration) -> impl Iterator<Item = Duration> {
        self.chats.values().flat_map(move |indexed| indexed.chat_queue.waits(now))
    }

    /// Forgets the chats that are owed nothing and have their whole budget back.
    pub(super) fn sweep(&mut self, now: Duration) {
        for chat in Vec::from_iter(self.chats.keys().copied()) {
            if self.change(chat, now, |chat_queue| chat_queue.sweep(now)) == Some(false) {
                self.chats.remove(&chat);
            }
        }
    }

    /// The only way to change a chat's queue, since it updates `ready` and `later`.
    fn change<T>(
        &mut self,
        chat: Chat,
        now: Duration,
        change: impl FnOnce(&mut ChatQueue) -> T,
    ) -> Option<T> {
        let IndexedQueue { chat_queue, best, due } = &mut **self.chats.get_mut(&chat)?;
        let output = change(chat_queue);
        let (ready, later) = (
            chat_queue.candidates().filter(|(due, _)| *due <= now),
            chat_queue.candidates().map(|(due, _)| due),
        );
        reindex(&mut self.ready, chat, best, ready.map(|(_, priority)| priority).min());
        reindex(&mut self.later, chat, due, later.filter(|&due| due > now).min());
        Some(output)
    }
}

fn reindex<Key: Ord + Copy>(
    list: &mut BTreeSet<(Key, Chat)>,
    chat: Chat,
    key: &mut Option<Key>,
    new: Option<Key>,
) {
    if *key != new {
        if let Some(old) = std::mem::replace(key, new) {
            list.remove(&(old, chat));
        }
        list.extend(new.map(|new| (new, chat)));
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Body, chat_queue::Next},
        *,
    };
    use crate::{
        table::{GroupId, MessageId, Place},
        telegram::render::Content,
    };

    const DONE: Outcome = Outcome { called: true, next: Next::Done };

    /// A queue that owes each of so many groups an edit, which ranks as a background screen.
    fn owing(groups: usize) -> Queue {
        let mut queue = Queue::new(None, None, Duration::ZERO);
        for group in 0..groups {
            let place = Place { chat: Chat::Group(GroupId(group as i64)), topic: None };
            let body =
                Body::Edit(MessageId(1), Content { html: String::new(), buttons: Vec::new() });
            queue.push(Job::Reply(Reply::new(place, body).into()), false, Duration::ZERO);
        }
        queue
    }

    fn start_all(queue: &mut Queue, now: Duration) -> usize {
        std::iter::from_fn(|| queue.next(now).ok()).count()
    }

    #[test]
    fn background_screens_linger_only_while_many_calls_are_in_flight_and_not_for_long() {
        let mut queue = owing(40);
        assert_eq!(start_all(&mut queue, Duration::ZERO), 16);
        assert_eq!(queue.next(Duration::ZERO).err(), Some(Idle::Until(BUSY_DELAY)));
        queue.finish(Chat::Group(GroupId(0)), DONE, Duration::ZERO);
        assert_eq!(start_all(&mut queue, Duration::ZERO), 1);
        assert_eq!(start_all(&mut queue, BUSY_DELAY), 23);
    }

    #[test]
    fn the_calls_in_flight_are_bounded() {
        let mut queue = owing(300);
        assert_eq!(start_all(&mut queue, BUSY_DELAY), 256);
        queue.finish(Chat::Group(GroupId(0)), DONE, BUSY_DELAY);
        assert_eq!(start_all(&mut queue, BUSY_DELAY), 1);
    }
}
