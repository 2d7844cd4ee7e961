//! Gets updates by long polling, and confirms each batch only once it has been dealt with.
//!
//! teloxide's own poller confirms a batch as soon as it is queued, so a crash would lose it.

use std::{sync::Arc, time::Duration};

use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::{Intake, Recent, Services, incoming};
use crate::{
    api::{Api, Failure, TapAnswer},
    clock::Clock,
    delivery::Unpaced,
    host::Host,
};

const LONG_POLL: Duration = Duration::from_secs(10);
const COMPLAIN_EVERY: Duration = Duration::from_secs(60);

pub struct Poller {
    api: Api,
    unpaced: Unpaced,
    host: Arc<Host>,
    clock: Clock,
    intake: Intake,
    recent: Recent,
    offset: Option<i64>,
    has_polled: bool,
    failures: u32,
    complained: Option<(Failure, Duration)>,
}

impl Poller {
    pub fn new(services: &Services, intake: Intake, recent: Recent) -> Self {
        Self {
            api: services.api.clone(),
            unpaced: services.unpaced.clone(),
            host: services.host.clone(),
            clock: services.clock.clone(),
            intake,
            recent,
            offset: None,
            has_polled: false,
            failures: 0,
            complained: None,
        }
    }

    pub async fn run(mut self, stop: CancellationToken) {
        loop {
            let batch = tokio::select! {
                biased;
                () = stop.cancelled() => break,
                batch = self.next_batch() => batch,
            };
            self.deal_with(batch).await;
            self.host.note_hearing();
        }
        if self.offset.is_some() {
            // If this fails, the next run skips what it gets again.
            let _ = self.api.updates(self.offset, Duration::ZERO).await;
        }
    }

    async fn next_batch(&mut self) -> Vec<Value> {
        loop {
            // After a failure the clocks stand, so the bot wants to know at once that it is heard.
            let wait = if self.failures == 0 { LONG_POLL } else { Duration::ZERO };
            let asked_at = self.clock.uptime();
            let failure = match self.api.updates(self.offset, wait).await {
                Ok(batch) if batch.iter().all(|update| update["update_id"].is_i64()) => {
                    (self.failures, self.has_polled) = (0, true);
                    return batch;
                }
                Ok(_) => Failure::garbled(),
                Err(failure) => failure,
            };
            self.failures += 1;
            self.host.note_deaf(asked_at);
            // A webhook that is set later is another instance's, and not ours to delete.
            let is_left_over = failure == Failure::Webhook && !self.has_polled;
            if is_left_over && self.api.delete_webhook().await.is_ok() {
                log::warn!("a webhook was set for this token, and has been deleted");
            } else {
                self.complain(&failure);
            }
            self.clock.sleep(failure.pause_to_reconnect(self.failures)).await;
        }
    }

    fn complain(&mut self, failure: &Failure) {
        let now = self.clock.uptime();
        if self
            .complained
            .as_ref()
            .is_some_and(|(last, at)| last == failure && now < *at + COMPLAIN_EVERY)
        {
            return;
        }
        self.complained = Some((failure.clone(), now));
        match failure {
            // The bot is about to exit, and says why.
            Failure::BadToken => {}
            Failure::OtherPoller | Failure::Webhook => log::error!(
                "{failure} (409 Conflict), so updates are going elsewhere: stop the other instance"
            ),
            _ => log::warn!("cannot get updates from Telegram ({failure}); trying again"),
        }
    }

    async fn deal_with(&mut self, batch: Vec<Value>) {
        let mut updates = Vec::new();
        for raw in &batch {
            match incoming::read(raw) {
                Some(update) if self.recent.insert(incoming::mark(&update)) => updates.push(update),
                Some(_) => {}
                None => {
                    // Its text may hold a hand.
                    log::warn!("update {} cannot be read, and is skipped", raw["update_id"]);
                    if let Some(tap) = raw["callback_query"]["id"].as_str() {
                        self.unpaced.answer_tap(tap.to_owned().into(), TapAnswer::Nothing);
                    }
                }
            }
        }
        self.intake.take(updates).await;
        // An offset is sent only to confirm: after a quiet week the ids may start again lower down.
        self.offset = batch.last().and_then(|last| last["update_id"].as_i64()?.checked_add(1));
    }
}
