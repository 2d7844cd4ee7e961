//! How much one sender may ask of the bot. The limits stand well above real play.

use std::{collections::HashMap, hash::Hash, sync::Mutex, time::Duration};

/// The tables at which one person may sit at once.
pub const MOST_TABLES: usize = 20;
/// A chat that is owed this many posts gets no new table until it has caught up.
pub const MOST_POSTS_OWED: u32 = 50;

/// A bucket of `burst` for each key, which refills by one every `gap`.
struct Buckets<Key> {
    gap: Duration,
    burst: u32,
    /// Whether a refusal keeps the bucket empty, so that a flood gets nothing until it stops.
    punishes: bool,
    full_at: Mutex<HashMap<Key, Duration>>,
}

impl<Key: Hash + Eq> Buckets<Key> {
    fn new(gap: Duration, burst: u32, punishes: bool) -> Self {
        Self { gap, burst, punishes, full_at: Mutex::default() }
    }

    fn take(&self, key: Key, now: Duration) -> bool {
        let mut buckets = self.full_at.lock().expect("nothing panics while it holds the buckets");
        if buckets.len() == buckets.capacity() {
            buckets.retain(|_, full_at| now < *full_at);
        }
        let full_at = buckets.entry(key).or_default();
        let (wanted, empty) = ((*full_at).max(now) + self.gap, now + self.gap * self.burst);
        if wanted <= empty || self.punishes {
            *full_at = wanted.min(empty);
        }
        wanted <= empty
    }
}

/// A sender is the Telegram id of a person, or of the chat in whose name they write.
pub struct Allowances {
    inputs: Buckets<i64>,
    group_messages: Buckets<(i64, i64)>,
    warnings: Buckets<i64>,
    reviews: Buckets<i64>,
}

impl Default for Allowances {
    fn default() -> Self {
        Self {
            inputs: Buckets::new(Duration::from_millis(100), 30, false),
            group_messages: Buckets::new(Duration::from_secs(6), 10, true),
            warnings: Buckets::new(Duration::from_secs(60), 1, false),
            reviews: Buckets::new(Duration::from_secs(10), 3, false),
        }
    }
}

impl Allowances {
    /// A command or a tap: ten a second, after a burst of thirty.
    pub fn input(&self, sender: i64, now: Duration) -> bool {
        self.inputs.take(sender, now)
    }

    /// An input that spends a group's budget on a new message: ten a minute.
    pub fn group_message(&self, sender: i64, group: i64, now: Duration) -> bool {
        self.group_messages.take((sender, group), now)
    }

    /// A review, which keeps a core busy: six a minute, after a burst of three.
    pub fn review(&self, sender: i64, now: Duration) -> bool {
        self.reviews.take(sender, now)
    }

    /// A message that tells the sender to slow down: one a minute.
    pub fn warning(&self, sender: i64, now: Duration) -> bool {
        self.warnings.take(sender, now)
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
        let allowances = Allowances::default();
        assert_eq!(allowed(|now| allowances.input(1, now)), 30 + 99);
        assert!(allowances.input(2, Duration::from_secs(10)));
    }

    #[test]
    fn a_flood_of_group_messages_gets_nothing_more_until_it_stops() {
        let allowances = Allowances::default();
        assert_eq!(allowed(|now| allowances.group_message(1, -1, now)), 10);
        assert!(allowances.group_message(1, -2, Duration::from_secs(10)));
        assert!(allowances.group_message(1, -1, Duration::from_secs(16)));
    }
}
