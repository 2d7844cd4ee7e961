//! `/healthz` and `/metrics`, for whoever runs the bot. Neither names a person, a chat or a card.

use std::time::Duration;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use tokio::{net::TcpListener, time::timeout};

use crate::{
    runtime::{Metrics, UpdateHealth},
    store::{self, Store},
};

/// Longer than a write waits for another program's lock.
const DATABASE_WITHIN: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Monitor {
    pub store: Store,
    pub metrics: Metrics,
    pub health: UpdateHealth,
}

impl Monitor {
    /// Never returns.
    pub async fn serve(self, listener: TcpListener) {
        let router = Router::new().route("/healthz", get(health)).route("/metrics", get(metrics));
        let _ = axum::serve(listener, router.with_state(self)).await;
    }
}

async fn health(State(monitor): State<Monitor>) -> (StatusCode, String) {
    let database = in_time(async move { monitor.store.probe().await }).await.err();
    let updates = monitor.health.fault();
    let is_well = database.is_none() && updates.is_none();
    let [updates, database] = [updates, database].map(|fault| fault.unwrap_or("ok".into()));
    let status = if is_well { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, format!("updates: {updates}\ndatabase: {database}\n"))
}

async fn metrics(State(Monitor { store, metrics, health }): State<Monitor>) -> impl IntoResponse {
    let tables = in_time(async move { store.count_open_tables().await }).await.ok();
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, kind)], metrics.report(tables, health.fault().is_none()))
}

/// The work has a task of its own, so that a caller who hangs up cannot cut a write short.
async fn in_time<T: Send + 'static>(
    work: impl Future<Output = store::Result<T>> + Send + 'static,
) -> Result<T, String> {
    match timeout(DATABASE_WITHIN, tokio::spawn(work)).await {
        Ok(Ok(result)) => result.map_err(|error| error.to_string()),
        _ => Err("it does not answer".into()),
    }
}
