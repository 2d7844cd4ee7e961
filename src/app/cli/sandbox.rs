//! `alenkin sandbox`: the real bot against the local Bot API server, with a page to play on.
//!
//! It reads no `.env` and none of the bot's settings, so it cannot reach Telegram or a live database.

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use futures_util::FutureExt;
use tokio::net::TcpListener;

use super::{block_on, logging, print, serve::serve};
use crate::{
    app::{
        App, Dependencies,
        config::{Config, LOG_FILTER},
    },
    runtime::Clock,
    sandbox::{Sandbox, TOKEN, TryOut},
    store::{Inspection, OpenError, is_in_use, try_writing},
    table::Draw,
};

/// Fixed, so that a page that has stayed open reconnects to the next run.
const DEFAULT_PORT: u16 = 8642;

#[derive(clap::Args)]
pub struct Arguments {
    /// The page's port on 127.0.0.1 [default: 8642, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Keep the matches in this SQLite file, rather than forget them at the end
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// The same seed gives the same deals [default: new ones in every run]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(Arguments { port, database, seed }: Arguments) -> Result<(), String> {
    logging::start(env::var(LOG_FILTER).ok(), None);
    match database {
        Some(file) => block_on(try_out(port, seed, &file, "are kept in the database")),
        None => {
            let folder = tempfile::Builder::new().prefix("alenkin-").tempdir();
            let folder = folder.map_err(|error| {
                format!("cannot make a temporary folder ({error}): name a file with --database")
            })?;
            block_on(try_out(port, seed, &folder.path().join("sandbox.db"), "are then forgotten"))
        }
    }
}

async fn try_out(
    port: Option<u16>,
    seed: Option<u64>,
    database: &Path,
    at_exit: &str,
) -> Result<(), String> {
    let cannot_listen = |error| format!("cannot listen on 127.0.0.1 ({error}): try another --port");
    let ports = [port.unwrap_or(DEFAULT_PORT), port.unwrap_or(0)];
    let addresses = ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let listener = TcpListener::bind(&addresses[..]).await.map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let sandbox = Sandbox::start(Clock::system()).await.map_err(cannot_listen)?;
    let mut try_out = TryOut::new(&sandbox);
    let url = database_url(database);
    resume_from(&mut try_out, &url)
        .await
        .map_err(|cause| format!("cannot use {}: {cause}", database.display()))?;
    let config = Config::read(|name| match name {
        "TELOXIDE_TOKEN" => Some(TOKEN.into()),
        "TELOXIDE_API_URL" => Some(sandbox.url().into()),
        "DATABASE_URL" => Some(url.clone()),
        "ALENKIN_RATE_LIMITS" => Some("off".into()),
        "ALENKIN_BACKUPS_KEPT" => Some("0".into()),
        "ALENKIN_OWNER" => Some(try_out.owner().to_string()),
        _ => None,
    });
    let invitation = format!(
        "Open http://{address}/ in a browser to play.\nCtrl+C stops the sandbox. Its matches {at_exit}."
    );
    let page = format!("http://{address}/app/").parse().expect("an address is a host");
    let config = Config {
        // Turning the rate limits off also allows double taps, but people play here.
        ignores_double_taps: true,
        ..config.map_err(|error| error.to_string())?.with_app_at(page)
    };
    let announce = |app: &App| {
        let people = app.bot.service.people.clone();
        let is_stored = move |chat| {
            let people = people.clone();
            async move { matches!(people.find_chat(chat).await, Ok(Some(_))) }.boxed()
        };
        tokio::spawn(try_out.serve(listener, app.routes(), Arc::new(is_stored)));
        print(&invitation)
    };
    serve(config, dependencies(seed), announce).await
}

/// Only the try-out takes a seed: whoever knew a real bot's would know its players' cards.
fn dependencies(seed: Option<u64>) -> Dependencies {
    match seed {
        Some(seed) => {
            Dependencies { seed, ..Dependencies::new(Clock::system(), Draw::series(seed)) }
        }
        None => Dependencies::new(Clock::system(), Arc::new(Draw::fair)),
    }
}

/// The option takes a path, or a value of `DATABASE_URL`.
fn database_url(database: &Path) -> String {
    match database.to_string_lossy() {
        url if url.starts_with("sqlite:") => url.into(),
        _ => {
            let file = path::absolute(database).unwrap_or_else(|_| database.into());
            format!("sqlite:{}", file.to_string_lossy().replace('%', "%25").replace('?', "%3F"))
        }
    }
}

/// Resumes from an earlier try-out's database. A real bot's is refused: none of its people could be
/// reached here, so stand-ins would play out their matches.
async fn resume_from(try_out: &mut TryOut, url: &str) -> Result<(), String> {
    let cause = |error: OpenError| format!("{error}; name another file with --database");
    try_writing(url).map_err(cause)?;
    if is_in_use(url) {
        return Err(cause(OpenError::InUse));
    }
    let Some(mut stored) = Inspection::open(url).await.map_err(cause)? else { return Ok(()) };
    if !stored.chats().await.map_err(cause)?.into_iter().all(|chat| try_out.has_chat(chat)) {
        return Err("it belongs to a real bot; name another file with --database".into());
    }
    try_out.resume_after(stored.last_message().await.map_err(cause)?);
    Ok(())
}
