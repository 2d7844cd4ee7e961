//! A token bucket for each key.

use std::{collections::HashMap, hash::Hash, time::Duration};

use parking_lot::Mutex;

pub struct RateLimit<Key> {
    /// How long the bucket takes to regain one token.
    gap: Duration,
    burst: u32,
    counts_refusals: bool,
    full_at: Mutex<HashMap<Key, Duration>>,
}

impl<Key: Hash + Eq> RateLimit<Key> {
    pub fn new(gap: Duration, burst: u32) -> Self {
        Self { gap, burst, counts_refusals: false, full_at: Mutex::default() }
    }

    /// Makes refused tries keep the bucket empty, so that a flood gets nothing until it stops.
    pub fn counting_refusals(self) -> Self {
        Self { counts_refusals: true, ..self }
    }

    /// Takes a token, if there is one at this uptime.
    pub fn take(&self, key: Key, now: Duration) -> bool {
        let mut buckets = self.full_at.lock();
        if buckets.len() == buckets.capacity() {
            buckets.retain(|_, full_at| now < *full_at);
        }
        let full_at = buckets.entry(key).or_default();
        let (wanted, empty) = ((*full_at).max(now) + self.gap, now + self.gap * self.burst);
        if wanted <= empty || self.counts_refusals {
            *full_at = wanted.min(empty);
        }
        wanted <= empty
    }

    /// Returns a token that was taken for something that has then failed.
    pub fn give_back(&self, key: Key) {
        self.full_at.lock().entry(key).and_modify(|at| *at = at.saturating_sub(self.gap));
    }
}
