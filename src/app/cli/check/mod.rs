//! `alenkin check`: finds what would keep the bot from running, and says how to mend it.
//!
//! It changes nothing and takes no updates, so it is safe beside a running bot.

mod unattended;

use std::time::Duration;

use url::Url;

use super::{block_on, environment::Environment, print};
use crate::{
    app::{
        self, FatalError,
        config::{self, Config, ConfigError},
        listeners,
    },
    runtime::{Clock, Metrics},
    store::{Inspection, OpenError, is_in_use, try_writing},
    telegram::client::{Api, ApiError},
};

enum Finding {
    Passed(String),
    Warning(String),
    Fault(String),
}

use Finding::{Fault, Passed, Warning};

#[derive(Default)]
struct Report {
    faults: usize,
}

impl Report {
    fn add(&mut self, subject: &str, finding: Finding) -> Result<(), String> {
        self.faults += usize::from(matches!(finding, Fault(_)));
        let (mark, text) = match finding {
            Passed(text) => ("ok", text),
            Warning(text) => ("warning", text),
            Fault(text) => ("FAULT", text),
        };
        print(&format!("{mark:8}{subject:10}{}", text.replace(char::is_control, " ")))
    }
}

pub fn run() -> Result<(), String> {
    let environment = Environment::load()?;
    let (config, faults) = Config::read_partial(|name| environment.get(name));
    let mut report = Report::default();
    let file = environment.file.as_ref();
    let source =
        file.map_or("; there is no .env".into(), |file| format!(" and {}", file.display()));
    report.add("settings", Passed(format!("read from the environment{source}")))?;
    for warning in environment.misspellings() {
        report.add("settings", Warning(warning))?;
    }
    for fault in &faults {
        report.add("settings", Fault(fault.to_string()))?;
    }
    block_on(check_all(&config, &faults, &mut report))?;
    match report.faults {
        0 => print("No fault was found."),
        1 => Err("1 fault was found".into()),
        faults => Err(format!("{faults} faults were found")),
    }
}

async fn check_all(
    config: &Config,
    faults: &[ConfigError],
    report: &mut Report,
) -> Result<(), String> {
    let are_valid = |names: &[&str]| faults.iter().all(|fault| !names.contains(&fault.setting()));
    let skipped = || Warning("not tested until its settings are mended".into());
    let url = &config.database_url;
    let is_running = are_valid(&[config::DATABASE_URL]) && is_in_use(url);
    let database = match are_valid(&[config::DATABASE_URL]) {
        true => database(url, is_running).await,
        false => Ok(skipped()),
    };
    let fault = |error| Fault(FatalError::of_database(url, error).to_string());
    let database = database.unwrap_or_else(fault);
    let is_whole = !matches!(database, Fault(_));
    report.add("database", database)?;
    if is_whole && are_valid(&[config::DATABASE_URL, config::BACKUPS_KEPT]) {
        let findings = unattended::findings(config, is_running).await;
        for (subject, finding) in findings.unwrap_or_else(|error| vec![("backups", fault(error))]) {
            report.add(subject, finding)?;
        }
    }

    if !is_running {
        let monitor = config.monitor.map(|address| (vec![config::MONITOR_LISTEN], address));
        let mut taken = Vec::new();
        for (settings, address) in monitor.into_iter().chain(listeners::addresses(config)) {
            let listening =
                listeners::listen(settings[0], address).await.map(|own| taken.push(own));
            let free = |()| Passed(format!("{address} is free for {}", settings.join(" and ")));
            report.add("port", listening.map_or_else(|fault| Fault(fault.to_string()), free))?;
        }
    }
    if let Some(app) = &config.app {
        report.add("app", app_address(&app.url, is_running).await)?;
    }

    if !are_valid(&[config::TOKEN, config::API_URL, config::PROXY]) {
        return report.add("token", skipped());
    }
    let (api, name) = match get_me(config).await {
        Ok(known) => known,
        Err(fault) => return report.add("token", Fault(fault)),
    };
    report.add("token", Passed(format!("it is that of @{name}")))?;
    if let Some(complaint) = api.clock_complaint() {
        report.add("clock", Warning(complaint))?;
    }
    report.add("updates", updates(&api, config, is_running).await)?;
    if let Some(app) = &config.app {
        report.add("botfather", main_app(&api, &name, &app.url))?;
    }
    for &group in config.allowed_chats.iter().flatten().filter(|&&chat| chat < 0) {
        report.add("group", listed_group(&api, group).await)?;
    }
    Ok(())
}

async fn database(url: &str, is_running: bool) -> Result<Finding, OpenError> {
    try_writing(url)?;
    let Some(mut stored) = Inspection::open(url).await? else {
        return Ok(Passed(format!("{url} will be created at the first start")));
    };
    if stored.is_newer() {
        return Err(OpenError::Newer);
    }
    if let Some(flaw) = stored.flaw().await? {
        return Ok(Fault(format!(
            "{url} is damaged ({flaw}): stop the bot, and run alenkin restore with a backup"
        )));
    }
    if stored.has_foreign_log {
        return Ok(Warning(format!(
            "{url} is whole, but the -wal file beside it is another database's: a start will set it aside"
        )));
    }
    let user = if is_running { "; a bot is running on it" } else { "" };
    let upgrade = if stored.is_older() { "; this version will upgrade it" } else { "" };
    Ok(Passed(format!("{url} is whole (matches: {}){user}{upgrade}", stored.matches().await?)))
}

async fn get_me(config: &Config) -> Result<(Api, String), String> {
    let transport = app::connect(config).map_err(|fatal| fatal.to_string())?;
    let api = Api::new(transport, Clock::system(), Metrics::default());
    let advice = match config.proxy {
        Some(_) => {
            "check that the proxy in TELOXIDE_PROXY or HTTPS_PROXY runs, and its name and password"
        }
        None => {
            "check the network and TELOXIDE_API_URL, or set TELOXIDE_PROXY where Telegram is blocked"
        }
    };
    match api.ask_name().await {
        Ok(name) => Ok((api, name)),
        Err(ApiError::BadToken) => Err(FatalError::Token.to_string()),
        Err(failure @ (ApiError::Transient(_) | ApiError::Timeout)) => {
            Err(format!("cannot reach Telegram ({failure}): {advice}"))
        }
        Err(other) => Err(FatalError::Server(other).to_string()),
    }
}

async fn updates(api: &Api, config: &Config, is_running: bool) -> Finding {
    let info = match api.webhook_info().await {
        Ok(info) => info,
        Err(failure) => return Warning(format!("cannot ask Telegram about a webhook ({failure})")),
    };
    let is_ours =
        config.webhook.as_ref().is_some_and(|own| info.url.parse().as_ref() == Ok(&own.url));
    match (&config.webhook, info.complaint()) {
        (Some(_), Some(complaint)) if is_ours && is_running => Fault(complaint),
        _ if is_ours => Passed("by webhook, which is set".into()),
        _ if !info.url.is_empty() => Warning(
            "another webhook is set for this token, and a start will end it: stop the program that uses it".into(),
        ),
        (Some(_), _) => Passed("by webhook, which a start will set".into()),
        (None, _) => Passed("by long polling".into()),
    }
}

/// Asks for the page at its public address, as a player's phone would.
async fn app_address(url: &Url, is_running: bool) -> Finding {
    // Telegram's methods stop working on a page that was redirected to another host.
    let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    let answer =
        async { client.timeout(Duration::from_secs(5)).build()?.get(url.clone()).send().await };
    let cause = match answer.await {
        Ok(page) if page.status().is_success() && page.headers().contains_key("x-build") => {
            return Passed(format!("{url} serves the table"));
        }
        Ok(other) => format!("it answers {}, and not with the table", other.status()),
        Err(error) if error.is_timeout() => "it does not answer".into(),
        Err(_) => "there is no connection, or its certificate is not valid".into(),
    };
    match is_running {
        true => Fault(format!(
            "{url} does not work ({cause}): its proxy must pass it to /app/ at {}",
            config::APP_LISTEN
        )),
        false => {
            Warning(format!("{url} does not work yet ({cause}): start the bot, and check again"))
        }
    }
}

fn main_app(api: &Api, name: &str, url: &Url) -> Finding {
    let place = format!("in @BotFather, open /mybots, @{name}, Bot Settings, Configure Mini App");
    match api.has_main_app() {
        true => Passed(format!("there is a Main Mini App; its address must be {url} ({place})")),
        false => Warning(format!(
            "a group's button opens the table through the private chat. For one tap, {place}, and set {url}"
        )),
    }
}

async fn listed_group(api: &Api, group: i64) -> Finding {
    let advice = "add it to that group, or mend ALENKIN_ALLOWED_CHATS";
    match api.is_in(group).await {
        Ok(true) | Err(ApiError::Upgraded { .. }) => Passed(format!("the bot is in {group}")),
        Ok(false) => Warning(format!("the bot is not in {group}: {advice}")),
        Err(failure) => Warning(format!("the bot cannot see {group} ({failure}): {advice}")),
    }
}

#[cfg(test)]
mod tests {
    use axum::{Router, response::Redirect, routing::get};
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn only_the_table_itself_passes_for_the_apps_address() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let site = Router::new()
            .route("/app/", get(([("x-build", "1")], "the table")))
            .route("/other/", get("another page"))
            .route("/moved/", get(Redirect::to("/app/")));
        tokio::spawn(axum::serve(listener, site).into_future());
        let ask = async |path| {
            app_address(&format!("http://{address}/{path}/").parse().unwrap(), true).await
        };
        assert!(matches!(ask("app").await, Passed(_)));
        for (path, status) in [("other", "200"), ("moved", "303"), ("missing", "404")] {
            assert!(
                matches!(ask(path).await, Fault(text) if text.contains(&format!("answers {status}")))
            );
        }
    }
}
