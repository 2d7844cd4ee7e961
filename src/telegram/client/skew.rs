//! How far this machine's clock is from Telegram's. A message's age must be measured by Telegram's.

use jiff::{SignedDuration, Timestamp};

/// A smaller difference may be only a slow answer, or a date that is rounded to the second.
const SIGNIFICANT: SignedDuration = SignedDuration::from_secs(20);

#[derive(Default)]
pub struct Skew {
    /// How far the `Date` header of the last answer was ahead of this machine.
    server: SignedDuration,
    /// How far the last sent message's date was ahead of that. The header may be a proxy's, or come from
    /// a Bot API server on this very machine.
    messages: SignedDuration,
}

impl Skew {
    pub fn note_answer(&mut self, date: Timestamp, now: Timestamp) {
        self.server = date.duration_since(now);
    }

    pub fn note_message(&mut self, date: Timestamp, now: Timestamp) {
        self.messages = date.duration_since(now) - self.server;
    }

    /// What to add to this machine's time to get Telegram's.
    pub fn amount(&self) -> SignedDuration {
        Some(self.server + self.messages).filter(|sum| sum.abs() >= SIGNIFICANT).unwrap_or_default()
    }

    pub fn complaint(&self) -> Option<String> {
        let seconds = Some(self.amount().as_secs()).filter(|&seconds| seconds != 0)?;
        let (span, way) =
            (SignedDuration::from_secs(seconds.abs()), if seconds < 0 { "fast" } else { "slow" });
        Some(format!(
            "this machine's clock is {span:#} {way} by Telegram's, so the times of matches will be wrong: set it right"
        ))
    }
}
