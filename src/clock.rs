//! The one source of time, which tests replace with a clock that they advance by hand.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use tokio::sync::watch;

#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    System { started: Instant },
    Manual { started: Timestamp, elapsed: watch::Sender<Duration> },
}

impl Clock {
    pub fn system() -> Self {
        Self(Source::System { started: Instant::now() })
    }

    /// A clock that stands at `started` until it is advanced.
    pub fn manual(started: Timestamp) -> Self {
        Self(Source::Manual { started, elapsed: watch::Sender::new(Duration::ZERO) })
    }

    /// Moves a manual clock on. Panics on the system's clock.
    pub fn advance(&self, by: Duration) {
        match &self.0 {
            Source::Manual { elapsed, .. } => elapsed.send_modify(|elapsed| *elapsed += by),
            Source::System { .. } => panic!("only a manual clock can be advanced"),
        }
    }

    /// The date and time, for what is stored or shown.
    pub fn now(&self) -> Timestamp {
        match &self.0 {
            Source::System { .. } => Timestamp::now(),
            Source::Manual { started, elapsed } => *started + *elapsed.borrow(),
        }
    }

    /// The time since the clock was made. It never jumps, so pacing uses it.
    pub fn uptime(&self) -> Duration {
        match &self.0 {
            Source::System { started } => started.elapsed(),
            Source::Manual { elapsed, .. } => *elapsed.borrow(),
        }
    }

    pub async fn sleep(&self, span: Duration) {
        self.sleep_until(self.uptime() + span).await;
    }

    pub async fn sleep_until(&self, uptime: Duration) {
        match &self.0 {
            Source::System { started } => {
                tokio::time::sleep_until((*started + uptime).into()).await
            }
            Source::Manual { elapsed, .. } => {
                // The sender is ours, so the channel cannot close.
                let _ = elapsed.subscribe().wait_for(|elapsed| *elapsed >= uptime).await;
            }
        }
    }
}
