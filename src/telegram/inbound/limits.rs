//! How much one sender may ask of the bot. The limits stand well above real play.

use std::time::Duration;

use crate::runtime::RateLimit;

/// The rate limits. Each is keyed by the Telegram id of a person, or of the chat in whose name they write.
pub struct RateLimits {
    /// Commands and taps.
    pub inputs: RateLimit<i64>,
    /// By sender and group: the inputs that spend that group's budget on a new message.
    pub group_messages: RateLimit<(i64, i64)>,
    /// Inline queries, which come as people type.
    pub queries: RateLimit<i64>,
    /// Messages that tell the sender to slow down.
    pub warnings: RateLimit<i64>,
}

impl Default for RateLimits {
    fn default() -> Self {
        Self {
            inputs: RateLimit::new(Duration::from_millis(100), 30),
            group_messages: RateLimit::new(Duration::from_secs(6), 10).counting_refusals(),
            queries: RateLimit::new(Duration::from_secs(1), 20),
            warnings: RateLimit::new(Duration::from_secs(60), 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 1,000 tries, 10 ms apart, are allowed.
    fn allowed(mut take: impl FnMut(Duration) -> bool) -> usize {
        (0..1_000).filter(|&step| take(Duration::from_millis(10 * step))).count()
    }

    #[test]
    fn a_flood_gets_its_burst_and_then_its_rate_and_others_keep_theirs() {
        let limit = RateLimits::default().inputs;
        assert_eq!(allowed(|now| limit.take(1, now)), 30 + 99);
        assert!(limit.take(2, Duration::from_secs(10)));
    }

    #[test]
    fn a_flood_of_group_messages_gets_nothing_more_until_it_stops() {
        let limit = RateLimits::default().group_messages;
        assert_eq!(allowed(|now| limit.take((1, -1), now)), 10);
        assert!(limit.take((1, -2), Duration::from_secs(10)));
        assert!(limit.take((1, -1), Duration::from_secs(16)));
    }
}
