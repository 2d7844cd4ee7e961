//! What polling and the webhook share: telling the clocks, the monitor and the log whether updates come.

use std::{sync::Arc, time::Duration};

use log::Level;
use parking_lot::Mutex;

use super::queue::UpdateQueue;
use crate::{runtime::UpdateHealth, service::ProblemKind, telegram::Bot};

const LOG_EVERY: Duration = Duration::from_secs(60);

pub struct Receiver {
    pub(super) bot: Arc<Bot>,
    pub(super) queue: UpdateQueue,
    health: UpdateHealth,
    last_logged: Mutex<Option<(String, Duration)>>,
}

impl Receiver {
    pub fn new(bot: Arc<Bot>, queue: UpdateQueue, health: UpdateHealth) -> Self {
        Self { bot, queue, health, last_logged: Mutex::default() }
    }

    pub(super) fn note_success(&self) {
        self.bot.service.resume_clocks();
        self.health.note_success();
    }

    /// Reports that another program takes this token's updates.
    pub(super) fn note_rival(&self, text: String) {
        self.bot.service.note_problem(ProblemKind::SecondPoller, text.clone());
        self.log_failure(Level::Error, text);
    }

    /// The same text is logged once a minute.
    pub(super) fn log_failure(&self, level: Level, text: String) {
        self.health.note_failure(text.clone());
        let now = self.bot.clock.uptime();
        let mut last = self.last_logged.lock();
        if last.as_ref().is_none_or(|(last, at)| *last != text || now >= *at + LOG_EVERY) {
            log::log!(level, "{text}");
            *last = Some((text, now));
        }
    }
}
