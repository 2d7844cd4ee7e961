//! Which job goes next, of all chats' lanes. Pure: time is an argument, and nothing here calls Telegram.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use super::{
    budget::{ChatBudget, Limits, OverallBudget},
    job::Job,
    lane::{Lane, Outcome},
};
use crate::id::{Chat, TableId};

#[derive(Debug, PartialEq, Eq)]
pub enum Idle {
    Until(Duration),
    UntilNews,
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

    pub(super) fn push(&mut self, job: Job, now: Duration) {
        let place = job.place();
        let budget = |limits| ChatBudget::new(limits, place.is_group(), self.restarted_at);
        let lane =
            self.lanes.entry(place.chat).or_insert_with(|| Lane::new(self.limits.map(budget)));
        self.last_order += 1;
        lane.push(job, self.last_order, now);
    }

    pub(super) fn drop_replies(&mut self, chat: Chat, account: i64) {
        if let Some(lane) = self.lanes.get_mut(&chat) {
            lane.drop_replies(account);
        }
    }

    /// Takes the job that should go now. It stays in flight until [`Queue::finish`].
    pub(super) fn next(&mut self, now: Duration) -> Result<Job, Idle> {
        let overall_free = self.overall.as_ref().map_or(Duration::ZERO, OverallBudget::free_at);
        let mut best = None;
        let mut soonest: Option<Duration> = None;
        for (&chat, lane) in &self.lanes {
            for (index, (due, precedence)) in lane.offers().enumerate() {
                let due = due.max(overall_free);
                if due > now {
                    soonest = Some(soonest.map_or(due, |soonest| soonest.min(due)));
                } else if best.is_none_or(|(first, _, _)| precedence < first) {
                    best = Some((precedence, chat, index));
                }
            }
        }
        let (_, chat, index) = best.ok_or(soonest.map_or(Idle::UntilNews, Idle::Until))?;
        if let Some(overall) = &mut self.overall {
            overall.take(now);
        }
        Ok(self.lanes.get_mut(&chat).expect("the lane was just seen").launch(index, now))
    }

    /// Ends the job in flight to `chat`.
    pub(super) fn finish(&mut self, chat: Chat, outcome: Outcome, now: Duration) {
        let left_at = self.lanes.get_mut(&chat).and_then(|lane| lane.land(outcome, now));
        if let (Some(left_at), Some(overall)) = (left_at, &mut self.overall) {
            overall.give_back(left_at, outcome.called.then_some(now));
        }
    }

    pub(super) fn has_flights(&self) -> bool {
        self.lanes.values().any(Lane::is_flying)
    }

    /// The tables that have a job waiting or in flight.
    pub(super) fn tables(&self) -> HashSet<TableId> {
        self.lanes.values().flat_map(Lane::jobs).filter_map(|job| Some(job.table()?.id)).collect()
    }

    /// How long each job that is due has been waiting.
    pub(super) fn waits(&self, now: Duration) -> impl Iterator<Item = Duration> {
        self.lanes.values().flat_map(move |lane| lane.waits(now))
    }

    /// Forgets the chats that are owed nothing and have their whole budget back.
    pub(super) fn sweep(&mut self, now: Duration) {
        self.lanes.retain(|_, lane| lane.sweep(now));
    }
}
