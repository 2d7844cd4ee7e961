//! An error as the Bot API sends it.

use axum::http::StatusCode;
use serde_json::json;

use super::network::Answer;

#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    status: StatusCode,
    pub description: String,
    retry_after: Option<u64>,
    upgraded_to: Option<i64>,
}

impl Refusal {
    /// A description is the status's name, and after a colon the detail if there is one.
    pub fn new(status: StatusCode, detail: &str) -> Self {
        let name = status.canonical_reason().unwrap_or_default();
        let description =
            if detail.is_empty() { name.to_owned() } else { format!("{name}: {detail}") };
        Self { status, description, retry_after: None, upgraded_to: None }
    }

    pub fn bad_request(detail: &str) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn forbidden(detail: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, detail)
    }

    pub fn upgraded(to: i64) -> Self {
        let refusal = Self::bad_request("group chat was upgraded to a supergroup chat");
        Self { upgraded_to: Some(to), ..refusal }
    }

    pub fn flood(seconds: u64) -> Self {
        let refusal = Self::new(StatusCode::TOO_MANY_REQUESTS, &format!("retry after {seconds}"));
        Self { retry_after: Some(seconds), ..refusal }
    }
}

impl From<Refusal> for Answer {
    fn from(Refusal { status, description, retry_after, upgraded_to }: Refusal) -> Self {
        let mut body =
            json!({ "ok": false, "error_code": status.as_u16(), "description": description });
        if let Some(seconds) = retry_after {
            body["parameters"] = json!({ "retry_after": seconds });
        }
        if let Some(chat) = upgraded_to {
            body["parameters"] = json!({ "migrate_to_chat_id": chat });
        }
        Self { status, retry_after, body: body.to_string() }
    }
}
