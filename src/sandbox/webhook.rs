//! Posts updates to a webhook until it takes them: each chat's in order, and chats side by side.
//!
//! Like a self-hosted Bot API server, it takes plain HTTP and any port. Unlike one, it posts only to loopback.

use std::{collections::HashSet, time::Duration};

use futures_util::future::join_all;
use reqwest::Client;
use serde_json::{Value, json};
use url::{Host, Url};

use super::{Telegram, objects::merged, refusal::Refusal, world::World};

const MAX_CONNECTIONS: usize = 40;
/// The wait doubles with each failure in a row.
const FIRST_BACKOFF: Duration = Duration::from_millis(200);
const LONGEST_BACKOFF: Duration = Duration::from_mins(2);

#[derive(Clone, Default)]
pub(super) struct Webhook {
    /// `None` for another program's, to which nothing is posted here.
    url: Option<Url>,
    secret: Option<String>,
    last_error: Option<(i64, String)>,
    /// The wait before the next post. Only a success or deleting the webhook ends it.
    backoff: Duration,
}

impl World {
    pub fn has_webhook(&self) -> bool {
        self.webhook.is_some()
    }

    pub fn has_failed_to_post(&self) -> bool {
        self.webhook.as_ref().is_some_and(|webhook| webhook.last_error.is_some())
    }

    /// As if the webhook had been failing for a long time.
    pub fn back_off_webhook(&mut self) {
        if let Some(webhook) = &mut self.webhook {
            webhook.backoff = LONGEST_BACKOFF;
        }
    }

    fn backoff(&self) -> Duration {
        self.webhook.as_ref().map(|webhook| webhook.backoff).unwrap_or_default()
    }

    /// Another program sets a webhook with the same token.
    pub fn rival_sets_webhook(&mut self) {
        self.webhook = Some(Webhook::default());
    }

    pub(super) fn set_webhook(&mut self, params: &Value) -> Result<(), Refusal> {
        let url = params["url"].as_str().and_then(|url| Url::parse(url).ok());
        let url = url.filter(|url| matches!(url.host(), Some(Host::Ipv4(ip)) if ip.is_loopback()));
        let url = url.ok_or(Refusal::bad_request("bad webhook: Failed to resolve host"))?;
        let secret = params["secret_token"].as_str().map(str::to_owned);
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        if secret.as_ref().is_some_and(|secret| secret.len() > 256 || !secret.chars().all(is_plain))
        {
            return Err(Refusal::bad_request("secret token contains unallowed characters"));
        }
        self.allow_updates(params);
        let same = self.webhook.as_ref().filter(|old| old.url.as_ref() == Some(&url));
        let backoff = same.map(|old| old.backoff).unwrap_or_default();
        self.webhook = Some(Webhook { url: Some(url), secret, last_error: None, backoff });
        self.polls += 1;
        Ok(())
    }

    pub(super) fn webhook_info(&self) -> Value {
        let url = self.webhook.as_ref().map_or("", |webhook| {
            webhook.url.as_ref().map_or("https://rival.invalid/", Url::as_str)
        });
        let error = self.webhook.as_ref().and_then(|webhook| webhook.last_error.clone());
        let (date, message) = error.unzip();
        merged(
            json!({ "url": url, "has_custom_certificate": false, "pending_update_count": self.updates.len() }),
            json!({ "last_error_date": date, "last_error_message": message }),
        )
    }

    /// The oldest update of each chat.
    fn due_posts(&mut self) -> Vec<(u32, Value)> {
        let (now, mut chats) = (self.clock.uptime(), HashSet::new());
        self.updates.retain(|update| now < update.expires);
        let chat = |body: &Value| {
            ["/message/chat/id", "/my_chat_member/chat/id", "/callback_query/from/id"]
                .into_iter()
                .find_map(|path| body.pointer(path)?.as_i64())
        };
        let oldest = self.updates.iter().filter(|update| chats.insert(chat(&update.body)));
        oldest.take(MAX_CONNECTIONS).map(|update| (update.id, update.body.clone())).collect()
    }
}

pub async fn push(telegram: Telegram) {
    let Ok(client) = Client::builder().no_proxy().build() else { return };
    let has_updates = |world: &World| {
        !world.updates.is_empty() && world.webhook.as_ref().is_some_and(|hook| hook.url.is_some())
    };
    loop {
        telegram.wait_until(has_updates).await;
        let is_reset = telegram.wait_until(|world| world.backoff().is_zero());
        let _ = tokio::time::timeout(telegram.look(World::backoff), is_reset).await;
        let (webhook, due) = telegram.act(|world| (world.webhook.clone(), world.due_posts()));
        let Some(Webhook { url: Some(url), secret, .. }) = webhook else { continue };
        let posts = due.iter().map(|(_, body)| post(&client, &url, secret.as_deref(), body));
        let outcomes = join_all(posts).await;
        let has_failed = outcomes.iter().any(Result::is_err);
        telegram.act(|world| {
            for ((id, _), outcome) in due.iter().zip(outcomes) {
                match (outcome, &mut world.webhook) {
                    (Ok(()), _) => world.updates.retain(|update| update.id != *id),
                    (Err(error), Some(webhook)) => {
                        webhook.last_error = Some((world.clock.now().as_second(), error));
                    }
                    (Err(_), None) => {}
                }
            }
            if let Some(Webhook { backoff, .. }) = &mut world.webhook {
                let longer = (*backoff * 2).clamp(FIRST_BACKOFF, LONGEST_BACKOFF);
                *backoff = if has_failed { longer } else { Duration::ZERO };
            }
        });
    }
}

async fn post(
    client: &Client,
    url: &Url,
    secret: Option<&str>,
    body: &Value,
) -> Result<(), String> {
    let request = client.post(url.clone()).json(body);
    let request = secret
        .into_iter()
        .fold(request, |request, secret| request.header("X-Telegram-Bot-Api-Secret-Token", secret));
    match request.send().await.map(|answer| answer.status()) {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) => Err(format!("Wrong response from the webhook: {status}")),
        Err(_) => Err("Connection refused".into()),
    }
}
