//! What polling and the webhook share: telling the clocks, the monitor and the log whether updates come.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use log::Level;

use super::{Services, intake::Intake};
use crate::{
    runtime::{Clock, UpdateHealth},
    service::Host,
    telegram::client::Api,
};

const COMPLAIN_EVERY: Duration = Duration::from_secs(60);

pub struct Reception {
    pub(super) api: Api,
    pub(super) clock: Clock,
    pub(super) intake: Intake,
    host: Arc<Host>,
    health: UpdateHealth,
    complained: Mutex<Option<(String, Duration)>>,
}

impl Reception {
    pub fn new(
        Services { api, clock, host, .. }: &Services,
        intake: Intake,
        health: UpdateHealth,
    ) -> Self {
        let (api, clock, host) = (api.clone(), clock.clone(), host.clone());
        Self { api, clock, intake, host, health, complained: Mutex::default() }
    }

    pub(super) fn note_hearing(&self) {
        self.host.note_hearing();
        self.health.beat();
    }

    /// Holds the clocks from this uptime on.
    pub(super) fn note_deaf(&self, since: Duration) {
        self.host.note_deaf(since);
    }

    /// The same complaint is logged once a minute.
    pub(super) fn complain(&self, level: Level, complaint: String) {
        self.health.fail(complaint.clone());
        let now = self.clock.uptime();
        let mut last = self.complained.lock().expect("nothing panics while it holds the complaint");
        if last.as_ref().is_none_or(|(last, at)| *last != complaint || now >= *at + COMPLAIN_EVERY)
        {
            log::log!(level, "{complaint}");
            *last = Some((complaint, now));
        }
    }
}
