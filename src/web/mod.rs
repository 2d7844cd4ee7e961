//! The graphic face: a Mini App's page, and the API that it plays through.
//!
//! A handler checks who is asking, calls the service, and sends what it answers. The page holds no
//! rules: it shows a view, and sends back one of that view's commands. Its files are in `assets/app`.

mod advice;
mod caller;
mod command;
mod daily;
mod error;
mod files;
mod game;
mod history;
mod home;
mod init_data;
mod league;
mod limits;
mod members;
mod stats;
mod tables;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware::map_response,
    response::Response,
    routing::{get, post},
};
use tokio_util::sync::CancellationToken;

pub use init_data::Verifier;
pub use members::AskMembership;

use crate::{service::Service, table::InviteCode};
use error::ApiError;
use limits::Limits;
use members::Members;

/// Telegram's web clients show the page in a frame, and so does the try-out.
const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; \
                              frame-ancestors 'self' https://web.telegram.org https://*.telegram.org";

/// What a link to the bot leads to.
pub enum BotLink {
    Join(InviteCode),
    Daily,
}

pub type MakeLink = dyn Fn(BotLink) -> String + Send + Sync;

/// What the handlers share.
pub struct Web {
    service: Arc<Service>,
    verifier: Verifier,
    limits: Limits,
    members: Members,
    link: Box<MakeLink>,
    /// Releases the waiting requests when the bot stops.
    stop: CancellationToken,
}

impl Web {
    pub fn new(
        service: Arc<Service>,
        token: &str,
        ask_membership: Box<AskMembership>,
        link: Box<MakeLink>,
        most_connections: usize,
        stop: CancellationToken,
    ) -> Self {
        Self {
            verifier: Verifier::new(token),
            limits: Limits::new(service.policy.has_limits, most_connections),
            members: Members::new(ask_membership),
            link,
            service,
            stop,
        }
    }

    /// The routes under `/app/`.
    pub fn router(self) -> Router {
        Router::new()
            .route("/app", get(files::add_slash))
            .route("/app/", get(files::page))
            .route("/app/v/{build}/{name}", get(files::file))
            .route("/app/api/daily", get(daily::show))
            .route("/app/api/history", get(history::list))
            .route("/app/api/history/{id}", get(history::replay))
            .route("/app/api/league", get(league::show))
            .route("/app/api/player", get(stats::of_player))
            .route("/app/api/stats", get(stats::own))
            .route("/app/api/settings", post(home::choose))
            .route("/app/api/tables", get(home::list).post(tables::open))
            .route("/app/api/tables/{id}", get(tables::show))
            .route("/app/api/tables/{id}/commands", post(tables::command))
            .route("/app/api/tables/{id}/rematch", post(tables::rematch))
            .route("/app/api/tables/{id}/away", post(tables::away))
            .route("/app/api/tables/{id}/consequences", get(advice::consequences))
            .route("/app/api/tables/{id}/hint", post(advice::hint))
            .route("/app/api/tables/{id}/review", post(advice::review))
            .route("/app/api/tables/{id}/retry", post(advice::retry))
            .route_layer(map_response(add_headers))
            .with_state(Arc::new(self))
    }
}

type Result<T> = std::result::Result<T, ApiError>;

async fn add_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    // Room for these, and for those that the server adds.
    headers.reserve(8);
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    // A page that sees another build than its own reloads itself.
    headers.insert("x-build", HeaderValue::from_static(&files::BUILD));
    response
}
