//! Telegram's flood limits, which sends and edits share. A call that is refused costs nothing.

use std::{collections::VecDeque, time::Duration};

use super::{refusal::Refusal, world::World};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
/// At most so many calls in any such span.
const GROUP_LIMITS: [(usize, Duration); 2] = [(5, Duration::from_secs(5)), (20, MINUTE)];
const OVERALL_LIMIT: (usize, Duration) = (30, SECOND);
/// A private chat takes a burst of three, and one a second after that.
const PRIVATE_BURST: u32 = 3;

/// The times of the latest accepted calls.
#[derive(Default)]
pub(super) struct RecentCalls(VecDeque<Duration>);

impl RecentCalls {
    fn free_at(&self, (most, span): (usize, Duration)) -> Duration {
        self.0.len().checked_sub(most).map_or(Duration::ZERO, |index| self.0[index] + span)
    }

    fn add(&mut self, now: Duration) {
        self.0.push_back(now);
        if self.0.len() > OVERALL_LIMIT.0 {
            self.0.pop_front();
        }
    }
}

#[derive(Default)]
pub(super) struct FloodState {
    calls: RecentCalls,
    bucket_full_at: Duration,
    imposed_until: Duration,
}

impl World {
    /// From now on a call past the limits gets a 429. Until then there are no limits, and calls
    /// are not counted.
    pub fn enforce_limits(&mut self) {
        self.enforces_limits = true;
    }

    /// The times at which the limits have refused a call.
    pub fn calls_past_the_limits(&self) -> &[Duration] {
        &self.calls_past_the_limits
    }

    /// Answers every send and edit in this chat with a 429, for this long from now.
    pub fn flood(&mut self, chat: i64, span: Duration) {
        self.chat(chat).flood.imposed_until = self.clock.uptime() + span;
    }

    pub(super) fn check_flood_limits(&mut self, chat: i64) -> Result<(), Refusal> {
        let now = self.clock.uptime();
        let (flood, is_group) = (&self.chats[&chat].flood, self.chats[&chat].title.is_some());
        let chat_free = if is_group {
            GROUP_LIMITS
                .map(|limit| flood.calls.free_at(limit))
                .into_iter()
                .max()
                .unwrap_or_default()
        } else {
            flood.bucket_full_at.saturating_sub(SECOND * (PRIVATE_BURST - 1))
        };
        let mut free_at = flood.imposed_until;
        if self.enforces_limits {
            let limits_free = chat_free.max(self.all_calls.free_at(OVERALL_LIMIT));
            self.calls_past_the_limits.extend((limits_free > now).then_some(now));
            free_at = free_at.max(limits_free);
        }
        if free_at > now {
            return Err(Refusal::flood((free_at - now).as_secs_f64().ceil() as u64));
        }
        if self.enforces_limits {
            self.all_calls.add(now);
            let flood = &mut self.chat(chat).flood;
            flood.calls.add(now);
            flood.bucket_full_at = flood.bucket_full_at.max(now) + SECOND;
        }
        Ok(())
    }
}
