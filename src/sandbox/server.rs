//! The HTTP side: the token, the request's body, and long polling.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{FromRequest, Multipart, Path, Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    routing::any,
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::watch};

use super::{
    methods::number,
    refusal::Refusal,
    world::{TOKEN, World},
};

type Shared = Arc<watch::Sender<World>>;

const LONGEST_POLL_SECONDS: i64 = 50;

pub async fn serve(listener: TcpListener, world: Shared) {
    let router = Router::new()
        .route("/{bot}/{method}", any(respond))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, ""))
        .with_state(world);
    // axum's server retries its own errors, and never returns.
    let _ = axum::serve(listener, router).await;
}

/// Changes the world, and wakes whoever is waiting on it.
pub fn change<T>(world: &Shared, change: impl FnOnce(&mut World) -> T) -> T {
    let mut result = None;
    world.send_modify(|world| result = Some(change(world)));
    result.expect("the change has been made")
}

async fn respond(
    State(world): State<Shared>,
    Path((bot, method)): Path<(String, String)>,
    request: Request,
) -> Result<Json<Value>, Refusal> {
    match bot.strip_prefix("bot") {
        Some(TOKEN) => {}
        Some(token) if token.contains(':') => {
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, ""));
        }
        _ => return Err(Refusal::new(StatusCode::NOT_FOUND, "")),
    }
    let given = parameters(request).await.ok_or(Refusal::bad_request("can't parse the request"))?;
    let result = match method.to_lowercase().as_str() {
        "getupdates" => poll(&world, &given).await?,
        method => change(&world, |world| world.call(method, given))?,
    };
    Ok(Json(json!({ "ok": true, "result": result })))
}

/// A JSON or multipart body as one object. An uploaded file becomes its name and contents.
async fn parameters(request: Request) -> Option<Value> {
    let kind = request.headers().get(CONTENT_TYPE).map(|kind| kind.as_bytes()).unwrap_or_default();
    if !kind.starts_with(b"multipart/") {
        let body = Bytes::from_request(request, &()).await.ok()?;
        return if body.is_empty() { Some(json!({})) } else { serde_json::from_slice(&body).ok() };
    }
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let mut given = json!({});
    while let Some(part) = form.next_field().await.ok()? {
        let (field, file_name) = (part.name()?.to_owned(), part.file_name().map(str::to_owned));
        let text = part.text().await.ok()?;
        given[field] = match file_name {
            Some(name) => json!({ "name": name, "contents": text }),
            None => text.into(),
        };
    }
    Some(given)
}

/// An offset confirms the updates before it. The rest come again until they are confirmed.
async fn poll(world: &Shared, given: &Value) -> Result<Value, Refusal> {
    let this_poll = change(world, |world| {
        if let Ok(kinds) = serde_json::from_value(given["allowed_updates"].clone()) {
            world.allowed_updates = kinds;
        }
        let (offset, now) = (number(&given["offset"]).unwrap_or(0), world.clock.uptime());
        // An update that was queued again after it was confirmed is not confirmed by the same offset.
        let is_confirmed = |id: u32, delivered: bool| delivered && i64::from(id) < offset;
        world
            .updates
            .retain(|update| !is_confirmed(update.id, update.delivered) && now < update.expires);
        world.polls += 1;
        world.polls
    });
    let seconds = number(&given["timeout"]).unwrap_or(0).clamp(0, LONGEST_POLL_SECONDS);
    let mut changes = world.subscribe();
    let news = changes.wait_for(|world| world.polls != this_poll || !world.updates.is_empty());
    // The client's own timeout runs in real time, so this one must too.
    drop(tokio::time::timeout(Duration::from_secs(seconds.unsigned_abs()), news).await);
    let limit = number(&given["limit"]).unwrap_or(100).clamp(1, 100) as usize;
    change(world, |world| {
        if world.polls != this_poll {
            let detail = "terminated by other getUpdates request; make sure that only one bot instance is running";
            return Err(Refusal::new(StatusCode::CONFLICT, detail));
        }
        let batch = world.updates.iter_mut().take(limit).map(|update| {
            update.delivered = true;
            update.body.clone()
        });
        Ok(batch.collect())
    })
}
