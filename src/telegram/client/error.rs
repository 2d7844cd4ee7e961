//! The one place that sorts the Bot API's errors by what should be done about them.

use std::time::Duration;

use serde::{Deserialize, de::DeserializeOwned};

use super::transport::TransportError;
use crate::runtime::Clock;

/// For a 429 that names no wait.
const USUAL_FLOOD_SECONDS: u64 = 5;
const LONGEST_FLOOD_SECONDS: u64 = 24 * 3600;
/// The longest wait between tries to reconnect. It is short, since Telegram keeps a tap for only 150 s
/// and its spinner gives up far sooner.
const LONGEST_RECONNECT: Duration = Duration::from_secs(4);

/// Why a call failed. Its text holds neither the token nor a message's content.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ApiError {
    #[error("Telegram asks for a pause of {} s", .0.as_secs())]
    Flood(Duration),
    #[error("the edit changes nothing")]
    Unchanged,
    #[error("the message is gone, or cannot be edited")]
    MessageGone,
    /// The bot may not write to this chat or topic.
    #[error("{0}")]
    Unreachable(String),
    #[error("the bot may not pin messages there")]
    MayNotPin,
    #[error("the group is now a supergroup")]
    Upgraded { to: i64 },
    #[error("Telegram refuses the token")]
    BadToken,
    #[error("another program is getting updates with this token")]
    OtherPoller,
    #[error("a webhook is set for this token")]
    Webhook,
    /// The same call would fail again.
    #[error("{0}")]
    Rejected(String),
    /// The call may work later, and may even have worked.
    #[error("{0}")]
    Transient(String),
    /// As [`ApiError::Transient`], and the call may still be on its way.
    #[error("no answer came in time")]
    Timeout,
}

impl ApiError {
    pub fn garbled() -> Self {
        Self::Transient("the answer is not the Bot API's".into())
    }

    /// Whether the topic has been deleted, or its chat has no topics any more.
    pub fn is_lost_topic(&self) -> bool {
        let Self::Unreachable(description) = self else { return false };
        let text = description.to_lowercase();
        text.contains("message thread not found") || text.contains("topic_deleted")
    }

    /// A word for the metrics. An edit that changes nothing has not failed.
    pub fn kind(&self) -> Option<&'static str> {
        Some(match self {
            Self::Unchanged => return None,
            Self::Flood(_) => "flood",
            Self::Unreachable(_) => "unreachable",
            Self::BadToken => "token",
            Self::OtherPoller | Self::Webhook => "conflict",
            Self::MessageGone | Self::MayNotPin | Self::Upgraded { .. } | Self::Rejected(_) => {
                "refused"
            }
            Self::Transient(_) => "network",
            Self::Timeout => "timeout",
        })
    }

    /// How long to wait after this many failures in a row, when the bot can do nothing without the call.
    pub fn pause_to_reconnect(&self, failures: u32) -> Duration {
        match self {
            Self::Flood(wait) => *wait,
            _ => backoff(failures).min(LONGEST_RECONNECT),
        }
    }

    /// How long to wait after this many failures in a row, or `None` if waiting cannot help.
    fn pause(&self, failures: u32) -> Option<Duration> {
        match self {
            Self::Flood(wait) => Some(*wait),
            Self::Transient(_) | Self::Timeout => Some(backoff(failures)),
            _ => None,
        }
    }
}

/// 1, 2, 4, 8 and then 16 seconds.
pub fn backoff(failures: u32) -> Duration {
    Duration::from_secs(1 << (failures.clamp(1, 5) - 1))
}

/// Repeats a call for as long as waiting may help.
pub async fn retry<T, Call>(clock: &Clock, call: impl Fn() -> Call) -> Result<T, ApiError>
where
    Call: Future<Output = Result<T, ApiError>>,
{
    let mut failures = 0;
    loop {
        let failure = match call().await {
            Err(failure) => failure,
            done => return done,
        };
        failures += 1;
        clock.sleep(failure.pause(failures).ok_or(failure)?).await;
    }
}

/// As [`retry`], but gives up after `span`.
pub async fn retry_for<T, Call>(
    clock: &Clock,
    span: Duration,
    call: impl Fn() -> Call,
) -> Result<T, ApiError>
where
    Call: Future<Output = Result<T, ApiError>>,
{
    clock.within(span, retry(clock, call)).await.unwrap_or(Err(ApiError::Timeout))
}

impl From<TransportError> for ApiError {
    fn from(error: TransportError) -> Self {
        match error {
            TransportError::Timeout => Self::Timeout,
            TransportError::Broken(cause) => Self::Transient(cause),
        }
    }
}

#[derive(Deserialize)]
struct Answer<T> {
    result: Option<T>,
    error_code: Option<u16>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    parameters: Details,
}

#[derive(Default, Deserialize)]
struct Details {
    retry_after: Option<u64>,
    migrate_to_chat_id: Option<i64>,
}

/// The result in an answer's body, or why there is none.
pub(super) fn read_answer<T: DeserializeOwned>(body: &[u8]) -> Result<T, ApiError> {
    match serde_json::from_slice(body) {
        Ok(Answer { result: Some(result), .. }) => Ok(result),
        Ok(Answer { error_code: Some(code), description, parameters, .. }) => {
            Err(classify(code, description, parameters))
        }
        // The parser's own error quotes the body, which may echo a hand.
        _ => Err(ApiError::garbled()),
    }
}

fn classify(code: u16, description: String, details: Details) -> ApiError {
    const GONE: [&str; 3] =
        ["message to edit not found", "message_id_invalid", "message can't be edited"];
    // Such a chat may still take text.
    const NO_UPLOADS: [&str; 2] = ["to send photos", "to send documents"];
    const CLOSED: [&str; 9] = [
        "chat not found",
        "not enough rights",
        "no write access",
        "chat_write_forbidden",
        "chat_send_plain_forbidden",
        "chat_restricted",
        "topic_closed",
        "topic_deleted",
        "message thread not found",
    ];
    let text = description.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if let Some(to) = details.migrate_to_chat_id {
        return ApiError::Upgraded { to };
    }
    match code {
        429 => {
            let seconds = details.retry_after.unwrap_or(USUAL_FLOOD_SECONDS);
            ApiError::Flood(Duration::from_secs(seconds.clamp(1, LONGEST_FLOOD_SECONDS)))
        }
        401 => ApiError::BadToken,
        // The server gives this for a token of the wrong shape.
        404 if text == "not found" => ApiError::BadToken,
        409 if says(&["webhook is active"]) => ApiError::Webhook,
        409 => ApiError::OtherPoller,
        403 => ApiError::Unreachable(description),
        400 if says(&["message is not modified"]) => ApiError::Unchanged,
        400 if says(&GONE) => ApiError::MessageGone,
        400 if says(&["manage pinned messages", "rights to pin", "chat_admin_required"]) => {
            ApiError::MayNotPin
        }
        400 if says(&NO_UPLOADS) => ApiError::Rejected(description),
        400 if says(&CLOSED) => ApiError::Unreachable(description),
        400..500 if code != 408 => ApiError::Rejected(description),
        _ => ApiError::Transient(description),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn failure_with(code: u16, description: &str, parameters: Value) -> ApiError {
        let answer = json!({
            "ok": false, "error_code": code, "description": description, "parameters": parameters
        });
        read_answer::<bool>(answer.to_string().as_bytes()).unwrap_err()
    }

    fn failure(code: u16, description: &str) -> ApiError {
        failure_with(code, description, json!({}))
    }

    #[test]
    fn telegrams_errors_are_sorted_by_what_to_do() {
        for (code, text) in [
            (403, "Forbidden: bot can't initiate conversation with a user"),
            (403, "Forbidden: bot was blocked by the user"),
            (403, "Forbidden: user is deactivated"),
            (403, "Forbidden: bot was kicked from the group chat"),
            (403, "Forbidden: bot was kicked from the supergroup chat"),
            (403, "Forbidden: the group chat was deleted"),
            (400, "Bad Request: chat not found"),
            (400, "Bad Request: not enough rights to send text messages to the chat"),
            (400, "Bad Request: have no write access to the chat"),
            (400, "Bad Request: CHAT_WRITE_FORBIDDEN"),
            (400, "Bad Request: TOPIC_CLOSED"),
            (400, "Bad Request: TOPIC_DELETED"),
            (400, "Bad Request: message thread not found"),
        ] {
            assert_eq!(failure(code, text), ApiError::Unreachable(text.into()));
        }
        for text in [
            "Bad Request: message to edit not found",
            "Bad Request: MESSAGE_ID_INVALID",
            "Bad Request: message can't be edited",
        ] {
            assert_eq!(failure(400, text), ApiError::MessageGone);
        }
        for (code, text) in [
            (401, "Unauthorized"),
            (404, "Not Found"),
            (401, "Unauthorized: invalid token specified"),
        ] {
            assert_eq!(failure(code, text), ApiError::BadToken);
        }
        for (code, text) in [
            (400, "Bad Request: message is too long"),
            (400, "Bad Request: not enough rights to send photos to the chat"),
            (400, "Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN"),
            (404, "Not Found: method not found"),
        ] {
            assert_eq!(failure(code, text), ApiError::Rejected(text.into()));
        }
        for (code, text) in [(500, "Internal Server Error: restart"), (502, "Bad Gateway")] {
            assert_eq!(failure(code, text), ApiError::Transient(text.into()));
        }
        let rival = "Conflict: terminated by other getUpdates request";
        assert_eq!(failure(409, rival), ApiError::OtherPoller);
        let webhook = "Conflict: can't use getUpdates method while webhook is active";
        assert_eq!(failure(409, webhook), ApiError::Webhook);
    }

    #[test]
    fn a_flood_wait_is_never_zero_nor_endless() {
        for (given, seconds) in
            [(json!(30), 30), (json!(0), 1), (json!(null), 5), (json!(u64::MAX), 86_400)]
        {
            let failure = failure_with(429, "Too Many Requests", json!({ "retry_after": given }));
            assert_eq!(failure, ApiError::Flood(Duration::from_secs(seconds)));
        }
    }

    #[test]
    fn a_body_that_cannot_be_read_is_tried_again_and_not_quoted() {
        for body in ["", "<html>A♠️</html>", r#"{"ok":true,"result":"A♠️"}"#, "{}"] {
            let failure = read_answer::<u8>(body.as_bytes()).unwrap_err();
            assert!(failure.pause(1).is_some() && !format!("{failure} {failure:?}").contains('♠'));
        }
    }
}
