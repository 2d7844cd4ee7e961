//! The calls that fetch updates, or have Telegram post them.

use std::time::Duration;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, json};
use teloxide::{payloads, requests::Payload};
use url::Url;

use super::{Api, Request, Result};

/// The kinds of update that the bot asks for. An edited message is not among them.
pub const UPDATE_KINDS: [&str; 4] = ["message", "callback_query", "my_chat_member", "inline_query"];

#[derive(Default, Deserialize)]
pub struct WebhookInfo {
    /// Empty if there is no webhook.
    pub url: String,
    pub pending_update_count: u64,
    pub last_error_date: Option<i64>,
    last_error_message: Option<String>,
}

impl WebhookInfo {
    /// Why updates are waiting, if any are and Telegram has met an error.
    pub fn complaint(&self) -> Option<String> {
        let error = self.last_error_message.as_ref().filter(|_| self.pending_update_count > 0)?;
        Some(format!(
            "Telegram cannot post to the webhook ({error}): see that ALENKIN_WEBHOOK_URL has a valid certificate, and leads to ALENKIN_WEBHOOK_LISTEN"
        ))
    }
}

impl Api {
    /// Confirms the updates before `offset`, and waits at most `wait` for more.
    pub async fn updates(&self, offset: Option<i64>, wait: Duration) -> Result<Vec<Value>> {
        let mut parameters = json!({ "timeout": wait.as_secs(), "allowed_updates": UPDATE_KINDS });
        if let Some(offset) = offset {
            parameters["offset"] = offset.into();
        }
        self.exchange(Request { method: payloads::GetUpdates::NAME, parameters, upload: None })
            .await
    }

    pub async fn set_webhook(&self, url: &Url, secret: &str) -> Result<()> {
        let parameters =
            json!({ "url": url.as_str(), "secret_token": secret, "allowed_updates": UPDATE_KINDS });
        self.exchange(Request { method: payloads::SetWebhook::NAME, parameters, upload: None })
            .await
            .map(|IgnoredAny| ())
    }

    pub async fn webhook_info(&self) -> Result<WebhookInfo> {
        self.call(payloads::GetWebhookInfo::new()).await
    }

    pub async fn delete_webhook(&self) -> Result<()> {
        self.execute(payloads::DeleteWebhook::new()).await
    }
}
