//! Gets updates as Telegram posts them, and answers each only once it has been dealt with.
//!
//! teloxide's own listener answers first, so a crash would lose the update. It also deletes the webhook
//! as it stops. This one leaves it, and Telegram keeps trying until the next run.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::{
    Router,
    body::{HttpBody, to_bytes},
    extract::{Request, State},
    http::{HeaderValue, StatusCode},
    routing::post,
};
use log::Level;
use serde_json::Value;
use subtle::ConstantTimeEq;
use url::Url;

use super::Receiver;
use crate::telegram::{
    Bot,
    client::{ApiError, WebhookInfo, retry},
};

const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";
/// Ten times the largest message, with the one that it answers.
const LARGEST_BODY: usize = 1 << 20;
const ASK_EVERY: Duration = Duration::from_secs(10);
const RENEW_EVERY: Duration = Duration::from_secs(60);

/// Not `Debug`: it holds the secret.
pub struct WebhookSettings {
    pub url: Url,
    pub listen: SocketAddr,
    /// `None` for a new one at each start.
    pub secret: Option<String>,
}

pub struct Webhook {
    receiver: Receiver,
    url: Url,
    secret: String,
    /// Whether an update has come since the webhook's status was last checked.
    has_received: AtomicBool,
}

impl Webhook {
    pub async fn register(receiver: Receiver, settings: WebhookSettings) -> Result<Self, ApiError> {
        let WebhookSettings { url, secret, .. } = settings;
        let secret = secret.unwrap_or_else(|| hex::encode(rand::random::<[u8; 32]>()));
        let webhook = Self { receiver, url, secret, has_received: AtomicBool::new(false) };
        webhook.renew().await?;
        webhook.receiver.note_success();
        Ok(webhook)
    }

    /// Deletes the webhook and sets it again, which keeps the waiting updates. Only a deletion resets
    /// Telegram's growing delay between retries.
    async fn renew(&self) -> Result<(), ApiError> {
        let Bot { api, clock, .. } = &*self.receiver.bot;
        retry(clock, || api.delete_webhook()).await?;
        retry(clock, || api.set_webhook(&self.url, &self.secret)).await
    }

    /// Any path will do, since a reverse proxy may rewrite it.
    pub fn router(self: Arc<Self>) -> Router {
        Router::new().fallback_service(post(receive).with_state(self))
    }

    /// Checks the webhook's status regularly, since getting no updates does not show whether it is broken.
    /// It never returns.
    pub async fn watch(self: Arc<Self>) {
        let (receiver, Bot { api, clock, service, .. }) = (&self.receiver, &*self.receiver.bot);
        let (mut before, mut renewed_at) = (WebhookInfo::default(), clock.uptime());
        loop {
            let since = clock.uptime();
            clock.sleep(ASK_EVERY).await;
            let info = api.webhook_info().await;
            let has_received = self.has_received.swap(false, Ordering::Relaxed);
            let fault = match &info {
                _ if has_received => None,
                Ok(info) => self.fault(info, &before),
                Err(failure) => Some(format!("cannot reach Telegram ({failure}); trying again")),
            };
            if let Some(fault) = fault {
                service.suspend_clocks(since);
                match &info {
                    Ok(info) if !self.is_ours(info) => receiver.note_rival(fault),
                    _ => receiver.log_failure(Level::Error, fault),
                }
                let is_ours = info.as_ref().is_ok_and(|info| self.is_ours(info));
                if is_ours && since >= renewed_at + RENEW_EVERY {
                    renewed_at = since;
                    if let Err(failure) = self.renew().await {
                        log::error!("cannot set the webhook again: {failure}");
                    }
                }
            } else {
                receiver.note_success();
            }
            before = info.unwrap_or(before);
        }
    }

    fn is_ours(&self, info: &WebhookInfo) -> bool {
        info.url.parse().as_ref() == Ok(&self.url)
    }

    fn fault(&self, info: &WebhookInfo, before: &WebhookInfo) -> Option<String> {
        if !self.is_ours(info) {
            return Some(
                "another program has changed the webhook, so updates are going elsewhere: stop it, and start this one again".into(),
            );
        }
        // Telegram reports its last error for ever, and one pending update may be in transit. So it is
        // stuck only if the error is new, or updates were pending at the last check too.
        let is_stuck =
            before.pending_update_count > 0 || info.last_error_date != before.last_error_date;
        info.complaint().filter(|_| is_stuck)
    }
}

async fn receive(State(webhook): State<Arc<Webhook>>, request: Request) -> StatusCode {
    let secret = request.headers().get(SECRET_HEADER).map_or(&[][..], HeaderValue::as_bytes);
    if !bool::from(secret.ct_eq(webhook.secret.as_bytes())) {
        return StatusCode::UNAUTHORIZED;
    }
    if request.body().size_hint().lower() > LARGEST_BODY as u64 {
        return StatusCode::PAYLOAD_TOO_LARGE;
    }
    let Ok(body) = to_bytes(request.into_body(), LARGEST_BODY).await else {
        return StatusCode::PAYLOAD_TOO_LARGE;
    };
    let update = serde_json::from_slice::<Value>(&body).unwrap_or_default();
    if !update["update_id"].is_i64() {
        return StatusCode::BAD_REQUEST;
    }
    if !webhook.receiver.queue.push(&update).await {
        return StatusCode::SERVICE_UNAVAILABLE;
    }
    webhook.has_received.store(true, Ordering::Relaxed);
    webhook.receiver.note_success();
    StatusCode::OK
}
