//! How soon Telegram will take another send or edit. Times are the clock's uptime.

use std::{collections::VecDeque, num::NonZeroUsize, time::Duration};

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
pub struct Window {
    most: usize,
    span: Duration,
    calls: VecDeque<Duration>,
}

impl Window {
    fn new(most: usize, span: Duration) -> Self {
        Self { most, span, calls: VecDeque::new() }
    }

    pub fn overall(limits: Limits) -> Self {
        Self::new(limits.calls_per_second.get(), SECOND)
    }

    pub fn free_at(&self) -> Duration {
        let oldest_that_counts = self.calls.len().checked_sub(self.most);
        oldest_that_counts.map_or(Duration::ZERO, |index| self.calls[index] + self.span)
    }

    pub fn spend(&mut self, now: Duration) {
        while self.calls.front().is_some_and(|&call| call + self.span <= now) {
            self.calls.pop_front();
        }
        self.calls.push_back(now);
    }

    /// Takes back what was spent at `then` on a call that was never made.
    pub fn refund(&mut self, then: Duration) {
        if let Some(index) = self.calls.iter().rposition(|&call| call == then) {
            self.calls.remove(index);
        }
    }

    fn empty_at(&self) -> Duration {
        self.calls.back().map_or(Duration::ZERO, |&call| call + self.span)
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
    pub fn new(limits: Limits, is_group: bool) -> Self {
        if is_group {
            return Self { window: Some(Window::new(1, GROUP_GAP)), full_at: None };
        }
        let window = limits.private_calls_per_minute.map(|most| Window::new(most.get(), MINUTE));
        Self { window, full_at: Some(Duration::ZERO) }
    }

    /// A call in the `background` leaves one in the bucket for the next prompt.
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

    /// From when the budget is as good as new.
    pub fn rested_at(&self) -> Duration {
        self.full_at.max(self.window.as_ref().map(Window::empty_at)).unwrap_or_default()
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
        assert_eq!(times(ChatBudget::new(LIMITS, true), false), [0, 3050, 6100, 9150, 12200]);
    }

    #[test]
    fn a_private_chat_has_a_burst_of_three_and_keeps_one_for_a_prompt() {
        assert_eq!(times(ChatBudget::new(LIMITS, false), false), [0, 0, 0, 1050, 2100]);
        assert_eq!(times(ChatBudget::new(LIMITS, false), true), [0, 0, 1050, 2100, 3150]);
    }

    #[test]
    fn a_private_chat_can_be_capped_by_the_minute() {
        let limits = Limits { private_calls_per_minute: NonZeroUsize::new(4), ..LIMITS };
        assert_eq!(times(ChatBudget::new(limits, false), false), [0, 0, 0, 1050, 60050]);
    }

    #[test]
    fn a_call_that_was_not_made_costs_nothing() {
        let mut overall = Window::overall(LIMITS);
        overall.spend(Duration::ZERO);
        overall.spend(Duration::from_millis(10));
        assert_eq!(overall.free_at(), SECOND);
        overall.refund(Duration::from_millis(10));
        assert_eq!(overall.free_at(), Duration::ZERO);
    }
}
