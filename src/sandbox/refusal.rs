//! An error as the Bot API sends it.

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::{network::Answer, objects::merged};

#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    status: StatusCode,
    pub description: String,
    parameters: Value,
}

impl Refusal {
    /// A description is the status's name, and after a colon the detail if there is one.
    pub fn new(status: StatusCode, detail: &str) -> Self {
        let name = status.canonical_reason().unwrap_or_default();
        let description =
            if detail.is_empty() { name.to_owned() } else { format!("{name}: {detail}") };
        Self { status, description, parameters: Value::Null }
    }

    pub fn bad_request(detail: &str) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn forbidden(detail: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, detail)
    }

    pub fn upgraded(to: i64) -> Self {
        let refusal = Self::bad_request("group chat was upgraded to a supergroup chat");
        Self { parameters: json!({ "migrate_to_chat_id": to }), ..refusal }
    }

    pub fn flood(seconds: u64) -> Self {
        let refusal = Self::new(StatusCode::TOO_MANY_REQUESTS, &format!("retry after {seconds}"));
        Self { parameters: json!({ "retry_after": seconds }), ..refusal }
    }
}

impl From<Refusal> for Answer {
    fn from(Refusal { status, description, parameters }: Refusal) -> Self {
        let retry_after = parameters["retry_after"].as_u64();
        let body =
            json!({ "ok": false, "error_code": status.as_u16(), "description": description });
        let body = merged(body, json!({ "parameters": parameters }));
        Self { status, retry_after, body: body.to_string() }
    }
}
