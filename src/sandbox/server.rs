//! The HTTP side: the token, the request's body and the answer's.

use std::io;

use axum::{
    Router,
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, FromRequest, Multipart, Path, Request, State},
    http::{
        StatusCode,
        header::{CONTENT_TYPE, DATE, RETRY_AFTER},
    },
    response::{IntoResponse, Response},
    routing::any,
};
use futures_util::stream;
use jiff::fmt::rfc2822::DateTimePrinter;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{
    Telegram,
    network::Answer,
    refusal::Refusal,
    uploads::{LARGEST_UPLOAD, uploaded},
    world::TOKEN,
};

/// A form sends these as text, like all its fields.
const JSON_FIELDS: [&str; 5] =
    ["chat_id", "message_thread_id", "disable_notification", "reply_markup", "reply_parameters"];

pub async fn serve(listener: TcpListener, telegram: Telegram) {
    let router = Router::new()
        .route("/{bot}/{method}", any(respond))
        .fallback(async || Answer::from(Refusal::new(StatusCode::NOT_FOUND, "")))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .with_state(telegram);
    // axum's server retries its own errors, and never returns.
    let _ = axum::serve(listener, router).await;
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let kind = if self.body.starts_with('{') { "application/json" } else { "text/html" };
        let wait = self.retry_after.map(|seconds| [(RETRY_AFTER, seconds.to_string())]);
        (self.status, [(CONTENT_TYPE, kind)], wait, self.body).into_response()
    }
}

async fn respond(
    State(telegram): State<Telegram>,
    Path((bot, method)): Path<(String, String)>,
    request: Request,
) -> Result<Response, Answer> {
    match bot.strip_prefix("bot") {
        Some(TOKEN) => {}
        Some(token) if token.contains(':') => Err(Refusal::new(StatusCode::UNAUTHORIZED, ""))?,
        _ => Err(Refusal::new(StatusCode::NOT_FOUND, ""))?,
    }
    let params =
        parameters(request).await.ok_or(Refusal::bad_request("can't parse the request"))?;
    Ok(match telegram.call(&method, params).await {
        Some(answer) => {
            let now = telegram.look(|world| world.clock.now());
            let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&now).ok();
            (date.map(|date| [(DATE, date)]), answer).into_response()
        }
        // A body that fails makes the server drop the connection.
        None => {
            let reset = Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionReset));
            Body::from_stream(stream::iter([reset])).into_response()
        }
    })
}

/// A JSON or multipart body as one object. An uploaded file becomes its name and contents.
async fn parameters(request: Request) -> Option<Value> {
    let kind = request.headers().get(CONTENT_TYPE).map(|kind| kind.as_bytes()).unwrap_or_default();
    if !kind.starts_with(b"multipart/") {
        let body = Bytes::from_request(request, &()).await.ok()?;
        return if body.is_empty() { Some(json!({})) } else { serde_json::from_slice(&body).ok() };
    }
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let mut params = json!({});
    while let Some(part) = form.next_field().await.ok()? {
        let (field, file_name) = (part.name()?.to_owned(), part.file_name().map(str::to_owned));
        let bytes = part.bytes().await.ok()?;
        params[&field] = match file_name {
            Some(name) => uploaded(&name, &bytes),
            None if JSON_FIELDS.contains(&field.as_str()) => serde_json::from_slice(&bytes).ok()?,
            None => str::from_utf8(&bytes).ok()?.into(),
        };
    }
    Some(params)
}
