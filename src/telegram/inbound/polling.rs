//! Gets updates by long polling, and confirms each batch only once it has been dealt with.
//!
//! teloxide's own poller confirms a batch as soon as it is queued, so a crash would lose it.

use std::time::Duration;

use log::Level;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::Receiver;
use crate::telegram::{Bot, client::ApiError};

const LONG_POLL: Duration = Duration::from_secs(10);

pub struct Poller {
    receiver: Receiver,
    offset: Option<i64>,
    has_polled: bool,
    failures: u32,
}

impl Poller {
    pub fn new(receiver: Receiver) -> Self {
        Self { receiver, offset: None, has_polled: false, failures: 0 }
    }

    pub async fn run(mut self, stop: CancellationToken) {
        loop {
            let batch = tokio::select! {
                biased;
                () = stop.cancelled() => break,
                batch = self.next_batch() => batch,
            };
            let handled: Vec<_> = batch.iter().map(|raw| self.receiver.queue.push(raw)).collect();
            for update in handled {
                if !update.await {
                    return;
                }
            }
            // An offset is sent only to confirm: after a quiet week the ids may start again lower down.
            self.offset = batch.last().and_then(|last| last["update_id"].as_i64()?.checked_add(1));
            self.receiver.note_success();
        }
        if self.offset.is_some() {
            // If this fails, the next run skips what it gets again.
            let _ = self.receiver.bot.api.updates(self.offset, Duration::ZERO).await;
        }
    }

    async fn next_batch(&mut self) -> Vec<Value> {
        let Bot { api, clock, service, .. } = &*self.receiver.bot;
        loop {
            // At the start and after a failure, the bot wants to know at once whether polling works.
            let is_connected = self.has_polled && self.failures == 0;
            let wait = if is_connected { LONG_POLL } else { Duration::ZERO };
            let asked_at = clock.uptime();
            let failure = match api.updates(self.offset, wait).await {
                Ok(batch) if batch.iter().all(|update| update["update_id"].is_i64()) => {
                    (self.failures, self.has_polled) = (0, true);
                    return batch;
                }
                Ok(_) => ApiError::garbled(),
                Err(failure) => failure,
            };
            self.failures += 1;
            service.suspend_clocks(asked_at);
            // A webhook that is set later is another instance's, and not ours to delete.
            let is_left_over = failure == ApiError::Webhook && !self.has_polled;
            if is_left_over && api.delete_webhook().await.is_ok() {
                log::warn!("a webhook was set for this token, and has been deleted");
            } else {
                self.log_failure(&failure);
            }
            clock.sleep(failure.pause_to_reconnect(self.failures)).await;
        }
    }

    fn log_failure(&self, failure: &ApiError) {
        match failure {
            // The bot is about to exit, and says why.
            ApiError::BadToken => {}
            ApiError::OtherPoller | ApiError::Webhook => self.receiver.note_rival(format!(
                "{failure} (409 Conflict), so updates are going elsewhere: stop the other instance"
            )),
            _ => self.receiver.log_failure(
                Level::Warn,
                format!("cannot get updates from Telegram ({failure}); trying again"),
            ),
        }
    }
}
