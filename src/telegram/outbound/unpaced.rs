//! The calls that skip the queue and that nothing waits for: answers to taps and queries, and deletions.

use std::{sync::Arc, time::Duration};

use teloxide::types::{CallbackQueryId, InlineQueryId};
use tokio::sync::Semaphore;

use crate::{
    runtime::{Clock, Metrics, Tasks},
    table::MessageId,
    telegram::{
        client::{Api, ApiError, TapAnswer, retry_for},
        render::invitation::InlineOffer,
    },
};

/// Telegram takes an answer for about this long.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);
const DELETE_WITHIN: Duration = Duration::from_secs(300);
/// The most of these calls at once. Each takes a connection.
const MOST_AT_ONCE: usize = 256;
const MOST_AT_ONCE_FOR_FLOODS: usize = 64;

#[derive(Clone)]
pub struct Unpaced {
    api: Api,
    clock: Clock,
    tasks: Tasks,
    metrics: Metrics,
    permits: Arc<Semaphore>,
    flood_permits: Arc<Semaphore>,
}

impl Unpaced {
    pub fn new(api: Api, clock: Clock, tasks: Tasks, metrics: Metrics) -> Self {
        let [permits, flood_permits] =
            [MOST_AT_ONCE, MOST_AT_ONCE_FOR_FLOODS].map(|most| Arc::new(Semaphore::new(most)));
        Self { api, clock, tasks, metrics, permits, flood_permits }
    }

    /// A copy with its own limit on connections, so that answers to a flood delay nobody else's.
    pub fn for_floods(&self) -> Self {
        Self { permits: self.flood_permits.clone(), ..self.clone() }
    }

    pub fn answer_tap(&self, tap: CallbackQueryId, answer: TapAnswer, received_at: Duration) {
        let this = self.clone();
        self.tasks.spawn(async move {
            this.call(ANSWER_WITHIN, || this.api.answer_tap(tap.clone(), answer.clone())).await;
            this.metrics.time_tap(this.clock.uptime() - received_at);
        });
    }

    pub fn answer_query(&self, query: InlineQueryId, offer: InlineOffer) {
        let this = self.clone();
        self.tasks.spawn(async move {
            this.call(ANSWER_WITHIN, || this.api.answer_query(query.clone(), offer.clone())).await
        });
    }

    pub fn delete(&self, chat: i64, message: MessageId) {
        let this = self.clone();
        self.tasks.spawn(async move {
            this.call(DELETE_WITHIN, || this.api.delete(chat, message)).await
        });
    }

    /// The game does not depend on any of these, so a failure is only logged.
    async fn call<Call>(&self, within: Duration, call: impl Fn() -> Call)
    where
        Call: Future<Output = Result<(), ApiError>>,
    {
        let attempt = || async {
            let _permit = self.permits.acquire().await;
            call().await
        };
        if let Err(failure) = retry_for(&self.clock, within, attempt).await {
            log::debug!("an answer or a deletion has failed: {failure}");
        }
    }
}
