//! Keeps the bot running as a service manager would, and kills or stops it when told to.

use std::{path::Path, time::Duration};

use alenkin::testing::{App, Dependencies};
use tokio::{
    sync::mpsc::UnboundedReceiver,
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;

use super::page::Server;
use crate::harness::*;

pub struct Restart {
    pub is_crash: bool,
    pub down_for: Duration,
}

/// Returns once the sender is dropped. Calls `ended` each time the bot ends, with whether it crashed.
pub async fn supervise(
    database: &Path,
    dependencies: Dependencies,
    mut orders: UnboundedReceiver<Restart>,
    server: Server,
    ended: impl Fn(bool),
) {
    loop {
        let config = config(UNUSED_URL, database, &[]).with_app_at(APP_URL.parse().unwrap());
        let mut app = match App::start(config, dependencies.clone()).await {
            Ok(app) => app,
            Err(fatal) => {
                assert!(fatal.to_string().contains("no storage space"), "{fatal}");
                sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        let connections = CancellationToken::new();
        *server.lock().unwrap() = Some((app.routes(), connections.clone()));
        let order = tokio::select! {
            biased;
            fatal = app.failed() => panic!("the bot has given up: {fatal}"),
            order = orders.recv() => order,
        };
        *server.lock().unwrap() = None;
        // A stop lets the requests in hand finish.
        if order.as_ref().is_none_or(|order| order.is_crash) {
            connections.cancel();
        }
        let Some(Restart { is_crash, down_for }) = order else { return app.halt().await };
        let started = Instant::now();
        if is_crash {
            app.halt().await;
        } else {
            app.stop().await;
        }
        assert!(started.elapsed() < Duration::from_secs(5), "a stop has taken too long");
        connections.cancel();
        ended(is_crash);
        sleep(down_for).await;
        while orders.try_recv().is_ok() {}
    }
}
