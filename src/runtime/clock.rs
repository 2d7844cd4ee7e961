//! The one source of time, which tests replace with a clock of their own.

use std::time::Duration;

use jiff::Timestamp;
use tokio::{sync::watch, time::Instant};

#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    /// With no `started` date, the system's is used.
    Running {
        since: Instant,
        started: Option<Timestamp>,
    },
    Manual {
        started: Timestamp,
        elapsed: watch::Sender<Duration>,
    },
}

impl Clock {
    pub fn system() -> Self {
        Self(Source::Running { since: Instant::now(), started: None })
    }

    /// A clock that runs from `started` on tokio's time, and so skips ahead in a paused runtime.
    pub fn simulated(started: Timestamp) -> Self {
        Self(Source::Running { since: Instant::now(), started: Some(started) })
    }

    /// A clock that stands at `started` until it is advanced.
    pub fn manual(started: Timestamp) -> Self {
        Self(Source::Manual { started, elapsed: watch::Sender::new(Duration::ZERO) })
    }

    /// Moves a manual clock on. Panics on any other.
    pub fn advance(&self, by: Duration) {
        match &self.0 {
            Source::Manual { elapsed, .. } => elapsed.send_modify(|elapsed| *elapsed += by),
            Source::Running { .. } => panic!("only a manual clock can be advanced"),
        }
    }

    /// The date and time, for what is stored or shown.
    pub fn now(&self) -> Timestamp {
        match self.0 {
            Source::Running { started: None, .. } => Timestamp::now(),
            Source::Running { started: Some(started), .. } | Source::Manual { started, .. } => {
                started + self.uptime()
            }
        }
    }

    /// The time since the clock was made. It never jumps, so pacing uses it.
    pub fn uptime(&self) -> Duration {
        match &self.0 {
            Source::Running { since, .. } => since.elapsed(),
            Source::Manual { elapsed, .. } => *elapsed.borrow(),
        }
    }

    pub async fn sleep(&self, span: Duration) {
        self.sleep_until(self.uptime() + span).await;
    }

    pub async fn sleep_until(&self, uptime: Duration) {
        match &self.0 {
            Source::Running { since, .. } => tokio::time::sleep_until(*since + uptime).await,
            Source::Manual { elapsed, .. } => {
                // The sender is ours, so the channel cannot close.
                let _ = elapsed.subscribe().wait_for(|elapsed| *elapsed >= uptime).await;
            }
        }
    }

    /// The task's output, or `None` if it takes longer than `span`.
    pub async fn within<T>(&self, span: Duration, task: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            output = task => Some(output),
            () = self.sleep(span) => None,
        }
    }
}
