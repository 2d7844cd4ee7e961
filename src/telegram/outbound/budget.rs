//! How soon Telegram will take another send or edit. Times are the clock's uptime.

use std::{
    collections::{HashMap, VecDeque},
    num::NonZeroUsize,
    time::Duration,
};

/// Every span has 50 ms to spare, since our clock is not Telegram's.
const SECOND: Duration = Duration::from_millis(1_050);
const MINUTE: Duration = Duration::from_millis(60_050);
/// Twenty calls a minute, spaced evenly.
const GROUP_GAP: Duration = Duration::from_millis(3_050);
const PRIVATE_BURST: u32 = 3;

/// The limits that Telegram does not state exactly, and so are settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub calls_per_second: NonZeroUsize,
    pub private_calls_per_minute: Option<NonZeroUsize>,
}

/// At most `most` calls in any `span`.
struct Window {
    most: usize,
    span: Duration,
    calls: VecDeque<Duration>,
}

impl Window {
    fn new(most: usize, span: Duration) -> Self {
        Self { most, span, calls: VecDeque::new() }
    }

    fn free_at(&self) -> Duration {
        let oldest_that_counts = self.calls.len().checked_sub(self.most);
        oldest_that_counts.map_or(Duration::ZERO, |index| self.calls[index] + self.span)
    }

    fn spend(&mut self, now: Duration) {
        while self.calls.front().is_some_and(|&call| call + self.span <= now) {
            self.calls.pop_front();
        }
        self.calls.push_back(now);
    }

    fn empty_at(&self) -> Duration {
        self.calls.back().map_or(Duration::ZERO, |&call| call + self.span)
    }
}

/// The budget that all chats share: a fixed number of permits. A call holds one until a second after it
/// must have reached Telegram. If that second ran from the call's start, a slow call and a quick one
/// could arrive together.
pub struct OverallBudget {
    permits: usize,
    held_until: Vec<Duration>,
}

impl OverallBudget {
    /// A call that takes longer than this is waiting inside Telegram, and has been counted there.
    const LONGEST_TRANSIT: Duration = Duration::from_secs(1);

    pub fn new(limits: Limits) -> Self {
        Self { permits: limits.calls_per_second.get(), held_until: Vec::new() }
    }

    fn held(sent_at: Duration, answered_at: Duration) -> Duration {
        (answered_at.min(sent_at + Self::LONGEST_TRANSIT) + Duration::from_secs(1))
            .max(sent_at + SECOND)
    }

    /// When a permit is next free. The backlog leaves a fifth of them unused, so that a new command is
    /// answered at once.
    pub fn free_at(&self, is_backlog: bool) -> Duration {
        let usable = self.permits - if is_backlog { self.permits / 5 } else { 0 };
        let Some(too_many) = self.held_until.len().checked_sub(usable) else {
            return Duration::ZERO;
        };
        *self.held_until.clone().select_nth_unstable(too_many).1
    }

    pub fn take(&mut self, now: Duration) {
        self.held_until.retain(|&until| now < until);
        self.held_until.push(Self::held(now, Duration::MAX));
    }

    /// Shortens the hold of the permit taken at `sent_at`. With no `answered_at` the call was never
    /// made, and the permit is free at once.
    pub fn release(&mut self, sent_at: Duration, answered_at: Option<Duration>) {
        let taken = Self::held(sent_at, Duration::MAX);
        if let Some(index) = self.held_until.iter().position(|&until| until == taken) {
            self.held_until.swap_remove(index);
            self.held_until.extend(answered_at.map(|answered_at| Self::held(sent_at, answered_at)));
        }
    }
}

/// One chat's budget. The default has no limit.
#[derive(Default)]
pub struct ChatBudget {
    window: Option<Window>,
    /// A private chat's bucket of three calls refills at one a second, and is full at this time.
    full_at: Option<Duration>,
}

impl ChatBudget {
    pub fn new(limits: Limits, is_group: bool, empty_at: Option<Duration>) -> Self {
        if is_group {
            let window =
                Window { calls: empty_at.into_iter().collect(), ..Window::new(1, GROUP_GAP) };
            return Self { window: Some(window), full_at: None };
        }
        let window = limits.private_calls_per_minute.map(|most| Window::new(most.get(), MINUTE));
        let full_at = empty_at.map(|at| at + SECOND * PRIVATE_BURST).unwrap_or_default();
        Self { window, full_at: Some(full_at) }
    }

    /// When the next call may go. A `background` call leaves one in the bucket, for the next hand that
    /// prompts a move.
    pub fn free_at(&self, background: bool) -> Duration {
        let may_lack = PRIVATE_BURST - 1 - u32::from(background);
        let bucket = self.full_at.map(|full_at| full_at.saturating_sub(SECOND * may_lack));
        bucket.max(self.window.as_ref().map(Window::free_at)).unwrap_or_default()
    }

    pub fn spend(&mut self, now: Duration) {
        self.full_at = self.full_at.map(|full_at| full_at.max(now) + SECOND);
        if let Some(window) = &mut self.window {
            window.spend(now);
        }
    }

    /// When the whole budget is available again.
    pub fn refilled_at(&self) -> Duration {
        self.full_at.max(self.window.as_ref().map(Window::empty_at)).unwrap_or_default()
    }
}

/// The chats that were just written to while they were not stored, as after an erasure. Once stored, a
/// chat gets a full budget, but Telegram still counts those messages. So its next one must wait.
#[derive(Default)]
pub struct Strangers(HashMap<i64, Duration>);

impl Strangers {
    pub fn note(&mut self, chat: i64, now: Duration) {
        self.0.retain(|_, until| now < *until);
        self.0.insert(chat, now + SECOND * PRIVATE_BURST);
    }

    pub fn wait_for(&self, chat: i64, now: Duration) -> Option<Duration> {
        self.0.get(&chat).filter(|&&until| now < until).map(|&until| until - now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits =
        Limits { calls_per_second: NonZeroUsize::new(2).unwrap(), private_calls_per_minute: None };

    /// When five calls go out, in milliseconds, if each goes as soon as it may.
    fn times(mut budget: ChatBudget, background: bool) -> [u128; 5] {
        [(); 5].map(|()| {
            let now = budget.free_at(background);
            budget.spend(now);
            now.as_millis()
        })
    }

    #[test]
    fn a_groups_calls_are_spaced_evenly() {
        assert_eq!(times(ChatBudget::new(LIMITS, true, None), false), [0, 3050, 6100, 9150, 12200]);
    }

    #[test]
    fn a_private_chat_has_a_burst_of_three_and_keeps_one_for_a_prompt() {
        assert_eq!(times(ChatBudget::new(LIMITS, false, None), false), [0, 0, 0, 1050, 2100]);
        assert_eq!(times(ChatBudget::new(LIMITS, false, None), true), [0, 0, 1050, 2100, 3150]);
    }

    #[test]
    fn a_private_chat_can_be_capped_by_the_minute() {
        let limits = Limits { private_calls_per_minute: NonZeroUsize::new(4), ..LIMITS };
        assert_eq!(times(ChatBudget::new(limits, false, None), false), [0, 0, 0, 1050, 60050]);
    }

    #[test]
    fn after_a_restart_every_budget_begins_empty() {
        let restarted = |is_group| ChatBudget::new(LIMITS, is_group, Some(Duration::ZERO));
        assert_eq!(times(restarted(true), false)[..2], [3050, 6100]);
        assert_eq!(times(restarted(false), false)[..2], [1050, 2100]);
    }

    #[test]
    fn a_call_holds_its_place_for_a_second_after_it_must_have_arrived() {
        for (answered_at, free_at) in
            [(None, 0), (Some(10), 1050), (Some(400), 1400), (Some(9000), 2000)]
        {
            let mut overall = OverallBudget::new(LIMITS);
            overall.take(Duration::ZERO);
            overall.take(Duration::ZERO);
            overall.release(Duration::ZERO, answered_at.map(Duration::from_millis));
            assert_eq!(overall.free_at(false).as_millis(), free_at);
        }
    }
}
