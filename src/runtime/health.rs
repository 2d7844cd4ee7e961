//! Whether updates are reaching the bot.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use super::Clock;

/// A poll ends, or the webhook is asked after, several times within this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

enum Last {
    Nothing,
    Beat(Duration),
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

    pub fn beat(&self) {
        *self.last() = Last::Beat(self.clock.uptime());
    }

    pub fn fail(&self, cause: String) {
        *self.last() = Last::Failure(cause);
    }

    pub fn fault(&self) -> Option<String> {
        match &*self.last() {
            Last::Nothing => Some("the bot is starting, or cannot reach Telegram".into()),
            Last::Beat(at) if self.clock.uptime() < *at + LONGEST_SILENCE => None,
            Last::Beat(_) => Some("the bot has stopped taking them".into()),
            Last::Failure(cause) => Some(cause.clone()),
        }
    }

    fn last(&self) -> MutexGuard<'_, Last> {
        self.last.lock().expect("nothing panics while it holds the pulse")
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
        health.fail("reset".into());
        assert_eq!(health.fault().as_deref(), Some("reset"));
        health.beat();
        clock.advance(Duration::from_secs(59));
        assert_eq!(health.fault(), None);
        clock.advance(Duration::from_secs(1));
        assert!(health.fault().is_some());
    }
}
