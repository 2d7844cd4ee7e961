//! An error as the Bot API sends it.

use axum::{
    Json,
    http::{StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};
use serde_json::json;

#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    status: StatusCode,
    pub description: String,
    retry_after: Option<u64>,
}

impl Refusal {
    /// A description is the status's name, and after a colon the detail if there is one.
    pub fn new(status: StatusCode, detail: &str) -> Self {
        let name = status.canonical_reason().unwrap_or_default();
        let description =
            if detail.is_empty() { name.to_owned() } else { format!("{name}: {detail}") };
        Self { status, description, retry_after: None }
    }

    pub fn bad_request(detail: &str) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn forbidden(detail: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, detail)
    }

    pub fn flood(seconds: u64) -> Self {
        let refusal = Self::new(StatusCode::TOO_MANY_REQUESTS, &format!("retry after {seconds}"));
        Self { retry_after: Some(seconds), ..refusal }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "ok": false, "error_code": self.status.as_u16(), "description": self.description });
        if let Some(seconds) = self.retry_after {
            body["parameters"] = json!({ "retry_after": seconds });
        }
        let header = self.retry_after.map(|seconds| [(RETRY_AFTER, seconds.to_string())]);
        (self.status, header, Json(body)).into_response()
    }
}
