//! Updates: how they queue, expire, and are fetched and confirmed by long polling.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::{Telegram, methods::number, refusal::Refusal, world::World};

const TAPS_KEPT: Duration = Duration::from_secs(150);
const OTHER_UPDATES_KEPT: Duration = Duration::from_secs(24 * 3600);
const LONGEST_POLL_SECONDS: i64 = 50;

pub(super) struct Update {
    pub id: u32,
    pub body: Value,
    pub expires: Duration,
    delivered: bool,
}

impl World {
    /// Queues an update of any content, if the bot has asked for its kind.
    pub fn push_update(&mut self, kind: &'static str, content: Value) {
        if self.allowed_updates.is_empty()
            || self.allowed_updates.iter().any(|allowed| allowed == kind)
        {
            self.push_update_unasked(kind, content);
        }
    }

    /// Queues an update of any kind, as if it came before the bot said which kinds it wants.
    pub fn push_update_unasked(&mut self, kind: &'static str, content: Value) {
        self.last_update_id += 1;
        self.queue_update(kind, content);
    }

    /// Delivers the last update once more, under the same id.
    pub fn repeat_last_update(&mut self) {
        if let Some((kind, content)) = self.last_update.take() {
            self.queue_update(kind, content);
        }
    }

    /// Sets the next update's id. After a week with no updates, Telegram picks it at random.
    pub fn number_updates_from(&mut self, id: u32) {
        self.last_update_id = id - 1;
    }

    /// Delivers the waiting updates last first. Chats are handled side by side, so any order can result.
    pub fn reverse_updates(&mut self) {
        self.updates.make_contiguous().reverse();
    }

    /// As if the waiting updates had expired.
    pub fn forget_updates(&mut self) {
        self.updates.clear();
    }

    /// Whether the bot has confirmed every update.
    pub fn is_confirmed(&self) -> bool {
        self.updates.is_empty()
    }

    /// A call that names no kinds leaves them as they were.
    pub(super) fn allow_updates(&mut self, params: &Value) {
        if let Ok(kinds) = serde_json::from_value(params["allowed_updates"].clone()) {
            self.allowed_updates = kinds;
        }
    }

    fn queue_update(&mut self, kind: &'static str, content: Value) {
        let kept = if kind == "callback_query" { TAPS_KEPT } else { OTHER_UPDATES_KEPT };
        let (id, expires) = (self.last_update_id, self.clock.uptime() + kept);
        let body = json!({ "update_id": id, kind: content });
        self.updates.push_back(Update { id, body, expires, delivered: false });
        self.last_update = Some((kind, content));
    }

    /// Another program polls with the same token, and so ends the bot's poll.
    pub fn rival_polls(&mut self) {
        self.polls += 1;
    }
}

/// An offset confirms the updates before it. The rest come again until they are confirmed.
pub async fn poll(telegram: &Telegram, params: &Value) -> Result<Value, Refusal> {
    let conflict = |detail| Refusal::new(StatusCode::CONFLICT, detail);
    let this_poll = telegram.act(|world| {
        if world.has_webhook() {
            return Err(conflict(
                "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
            ));
        }
        world.allow_updates(params);
        let (offset, now) = (number(&params["offset"]).unwrap_or(0), world.clock.uptime());
        // An update that was queued again after it was confirmed is not confirmed by the same offset.
        let is_confirmed = |update: &Update| update.delivered && i64::from(update.id) < offset;
        world.updates.retain(|update| !is_confirmed(update) && now < update.expires);
        world.polls += 1;
        Ok(world.polls)
    })?;
    let seconds = number(&params["timeout"]).unwrap_or(0).clamp(0, LONGEST_POLL_SECONDS);
    let changed =
        telegram.wait_until(|world| world.polls != this_poll || !world.updates.is_empty());
    // The client's own timeout runs on tokio's time, so this one must too.
    let _ = tokio::time::timeout(Duration::from_secs(seconds.unsigned_abs()), changed).await;
    let limit = number(&params["limit"]).unwrap_or(100).clamp(1, 100) as usize;
    telegram.act(|world| {
        if world.polls != this_poll {
            return Err(conflict(
                "terminated by other getUpdates request; make sure that only one bot instance is running",
            ));
        }
        let batch = world.updates.iter_mut().take(limit).map(|update| {
            update.delivered = true;
            update.body.clone()
        });
        Ok(batch.collect())
    })
}
