//! Runs the bot until it is told to stop.

use std::{env, io, sync::Arc, time::Duration};

use super::logging;
use crate::{
    app::{App, Surroundings},
    clock::Clock,
    config::Config,
    table::Draw,
};

pub fn run() -> Result<(), String> {
    load_env_file()?;
    let variable = |name: &str| env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    let config = Config::read(variable).map_err(|error| error.to_string())?;
    logging::start(&config.token);
    let runtime =
        tokio::runtime::Runtime::new().map_err(|error| format!("cannot start: {error}"))?;
    let outcome = runtime.block_on(serve(config));
    // A computer that is thinking, or a slow name lookup, must not keep the process alive.
    runtime.shutdown_timeout(Duration::from_millis(200));
    outcome
}

fn load_env_file() -> Result<(), String> {
    match dotenvy::dotenv() {
        // The error quotes the line, which may hold the token.
        Err(dotenvy::Error::LineParse(..)) => Err(
            "cannot read .env: write each line as NAME=value, and quote a value that has spaces"
                .into(),
        ),
        Err(error) if !error.not_found() => {
            Err(format!("cannot read .env ({error}): save it as UTF-8 text"))
        }
        _ => Ok(()),
    }
}

async fn serve(config: Config) -> Result<(), String> {
    let stop = stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;
    tokio::pin!(stop);
    let surroundings = Surroundings::new(Clock::system(), Arc::new(Draw::fair));
    let mut app = tokio::select! {
        started = App::start(config, surroundings) => started.map_err(|error| error.to_string())?,
        () = &mut stop => return Ok(()),
    };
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
    // Left alone, a limit on the size of files would kill the bot rather than fail its write.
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
