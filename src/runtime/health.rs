//! Whether updates are reaching the bot.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;

use super::Clock;

/// A working bot finishes a poll, or checks its webhook, several times within this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

enum Last {
    Nothing,
    Success(Duration),
    Failure(String),
}

#[derive(Clone)]
pub struct UpdateHealth {
    clock: Clock,
    last: Arc<Mutex<Last>>,
}

impl UpdateHealth {
    pub fn new(clock: Clock) -> Self {
        Self { clock, last: Arc::new(Mutex::new(Last::Nothing)) }
    }

    pub fn note_success(&self) {
        *self.last.lock() = Last::Success(self.clock.uptime());
    }

    pub fn note_failure(&self, cause: String) {
        *self.last.lock() = Last::Failure(cause);
    }

    pub fn fault(&self) -> Option<String> {
        match &*self.last.lock() {
            Last::Nothing => Some("the bot is starting, or cannot reach Telegram".into()),
            Last::Success(at) if self.clock.uptime() < *at + LONGEST_SILENCE => None,
            Last::Success(_) => Some("the bot has stopped taking them".into()),
            Last::Failure(cause) => Some(cause.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_is_well_from_a_beat_until_a_failure_or_a_long_silence() {
        let clock = Clock::manual(Default::default());
        let health = UpdateHealth::new(clock.clone());
        assert!(health.fault().is_some());
        health.note_failure("reset".into());
        assert_eq!(health.fault().as_deref(), Some("reset"));
        health.note_success();
        clock.advance(Duration::from_secs(59));
        assert_eq!(health.fault(), None);
        clock.advance(Duration::from_secs(1));
        assert!(health.fault().is_some());
    }
}
