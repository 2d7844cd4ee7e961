//! A refusal as the API sends it: a status, and a message for the page to word.

use std::collections::BTreeMap;

use axum::{
    Json,
    http::{StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};
use fluent_bundle::FluentValue;
use serde::Serialize;
use serde_json::Value;

use crate::{
    i18n::Phrase,
    service::{Error, StoreError},
    table::Rejection,
};

/// A message's key and its arguments.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    code: &'static str,
    #[cfg_attr(test, ts(type = "Record<string, string | number>"))]
    args: BTreeMap<&'static str, Value>,
}

impl From<Phrase> for Refusal {
    fn from(Phrase { key, argument }: Phrase) -> Self {
        let json = |value| match value {
            FluentValue::Number(number) => Value::from(number.value as i64),
            FluentValue::String(text) => text.into(),
            _ => Value::Null,
        };
        Self {
            code: key,
            args: argument.map(|(name, value)| (name, json(value))).into_iter().collect(),
        }
    }
}

pub struct ApiError(StatusCode, Refusal);

impl ApiError {
    pub fn new(status: StatusCode, key: &'static str) -> Self {
        Self(status, Phrase::new(key).into())
    }

    /// Also the answer for somebody else's table, so that ids tell a stranger nothing.
    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "app-not-found")
    }

    pub fn no_league() -> Self {
        Self::new(StatusCode::NOT_FOUND, "app-no-league")
    }

    pub fn bad_request() -> Self {
        Self::new(StatusCode::BAD_REQUEST, "app-bad-request")
    }

    pub fn not_served(telegram_id: i64) -> Self {
        let phrase = Phrase::with("notice-unlisted-person", "id", telegram_id.to_string());
        Self(StatusCode::UNAUTHORIZED, phrase.into())
    }
}

impl From<Rejection> for ApiError {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Stranger => Self::not_found(),
            Rejection::Blocked => Self(StatusCode::UNAUTHORIZED, Phrase::from(rejection).into()),
            Rejection::TooFast => {
                Self(StatusCode::TOO_MANY_REQUESTS, Phrase::from(rejection).into())
            }
            _ => Self(StatusCode::CONFLICT, Phrase::from(rejection).into()),
        }
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        match error {
            Error::Rejected(rejection) => rejection.into(),
            Error::NotFound => Self::not_found(),
            Error::Damaged => Self::new(StatusCode::CONFLICT, "notice-damaged"),
            Error::Panicked | Error::Erasing => Self::new(StatusCode::CONFLICT, "notice-failed"),
            Error::Store(error) if error.is_damage() => Error::Damaged.into(),
            Error::Store(error) => {
                log::error!("the database failed: {error}");
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "notice-not-saved")
            }
        }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let wait = (self.0 == StatusCode::TOO_MANY_REQUESTS).then_some([(RETRY_AFTER, "2")]);
        (self.0, wait, Json(self.1)).into_response()
    }
}
