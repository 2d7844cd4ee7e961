//! What polling and the webhook share: telling the clocks, the monitor and the log whether updates come.

use std::{sync::Arc, time::Duration};

use log::Level;
use parking_lot::Mutex;

use super::queue::UpdateQueue;
use crate::{
    runtime::{Clock, UpdateHealth},
    service::Service,
    telegram::{Bot, client::Api},
};

const LOG_EVERY: Duration = Duration::from_secs(60);

pub struct Receiver {
    pub(super) api: Api,
    pub(super) clock: Clock,
    pub(super) queue: UpdateQueue,
    service: Arc<Service>,
    health: UpdateHealth,
    last_logged: Mutex<Option<(String, Duration)>>,
}

impl Receiver {
    pub fn new(
        Bot { api, clock, service, .. }: &Bot,
        queue: UpdateQueue,
        health: UpdateHealth,
    ) -> Self {
        let (api, clock, service) = (api.clone(), clock.clone(), service.clone());
        Self { api, clock, queue, service, health, last_logged: Mutex::default() }
    }

    pub(super) fn note_success(&self) {
        self.service.resume_clocks();
        self.health.note_success();
    }

    /// Suspends the clocks from this uptime on.
    pub(super) fn note_outage(&self, since: Duration) {
        self.service.suspend_clocks(since);
    }

    /// The same text is logged once a minute.
    pub(super) fn log_failure(&self, level: Level, text: String) {
        self.health.note_failure(text.clone());
        let now = self.clock.uptime();
        let mut last = self.last_logged.lock();
        if last.as_ref().is_none_or(|(last, at)| *last != text || now >= *at + LOG_EVERY) {
            log::log!(level, "{text}");
            *last = Some((text, now));
        }
    }
}
