//! Runs the bot until it is told to stop.

use std::{io, sync::Arc};

use super::{block_on, environment::Environment, logging};
use crate::{
    app::{
        App, Dependencies,
        config::{Config, LOG_FILTER},
    },
    runtime::Clock,
    table::Draw,
};

pub fn run() -> Result<(), String> {
    let environment = Environment::load()?;
    let config = Config::read(|name| environment.get(name));
    let token = config.as_ref().ok().map(|config| config.token.as_str());
    logging::start(environment.get(LOG_FILTER), token);
    environment.misspellings().iter().for_each(|warning| log::warn!("{warning}"));
    let dependencies = Dependencies::new(Clock::system(), Arc::new(Draw::fair));
    block_on(serve(config.map_err(|error| error.to_string())?, dependencies, |_| Ok(())))
}

/// Calls `announce` once the bot is up.
pub async fn serve(
    config: Config,
    dependencies: Dependencies,
    announce: impl FnOnce(&App) -> Result<(), String>,
) -> Result<(), String> {
    let stop = stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;
    tokio::pin!(stop);
    let mut app = tokio::select! {
        started = App::start(config, dependencies) => started.map_err(|error| error.to_string())?,
        () = &mut stop => return Ok(()),
    };
    announce(&app)?;
    let outcome = tokio::select! {
        () = stop => Ok(()),
        fatal = app.failed() => Err(fatal.to_string()),
    };
    log::info!("stopping");
    app.stop().await;
    outcome
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Handle SIGXFSZ, so that a limit on file size fails a write and does not kill the bot.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
