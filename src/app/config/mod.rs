//! The bot's settings, read from the environment and checked once. `docs/operating.md` explains each.

pub mod env_file;
#[cfg(test)]
mod tests;
mod values;

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroUsize,
    path::PathBuf,
    sync::Arc,
};

use jiff::tz::TimeZone;
use reqwest::{NoProxy, Proxy};
use url::{Host, Url};

use crate::{
    store::{BackupFolder, FreeSpace, OpenError},
    table::Language,
    telegram::{inbound::WebhookSettings, outbound::Limits},
};

pub const TOKEN: &str = "TELOXIDE_TOKEN";
pub const API_URL: &str = "TELOXIDE_API_URL";
pub const PROXY: &str = "TELOXIDE_PROXY";
pub const LOG_FILTER: &str = "RUST_LOG";
pub const DATABASE_URL: &str = "DATABASE_URL";
pub const WEBHOOK_LISTEN: &str = "ALENKIN_WEBHOOK_LISTEN";
pub const APP_URL: &str = "ALENKIN_APP_URL";
pub const APP_LISTEN: &str = "ALENKIN_APP_LISTEN";
pub const MONITOR_LISTEN: &str = "ALENKIN_MONITOR_LISTEN";
pub const BACKUP_FOLDER: &str = "ALENKIN_BACKUP_FOLDER";
pub const BACKUPS_KEPT: &str = "ALENKIN_BACKUPS_KEPT";

const TELEGRAM: &str = "https://api.telegram.org";
const DEFAULT_DATABASE: &str = "sqlite://alenkin.db";
const DEFAULT_BACKUPS_KEPT: usize = 7;
const DEFAULT_CALLS_PER_SECOND: NonZeroUsize = NonZeroUsize::new(30).unwrap();
const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8080);
const ADDRESS_FORMAT: &str = "a port, like 9090, or an address and a port, like 0.0.0.0:9090";

/// Not `Debug`: it holds the token.
pub struct Config {
    pub(crate) token: String,
    pub(crate) api_url: Url,
    pub(crate) proxy: Option<Proxy>,
    pub(crate) database_url: String,
    /// `None` for `backups` beside the database.
    pub(crate) backup_folder: Option<PathBuf>,
    pub(crate) backups_kept: usize,
    /// Telegram's ids.
    pub(crate) owners: Vec<i64>,
    pub(crate) language: Language,
    pub(crate) zone: TimeZone,
    /// `None` lifts all pacing.
    pub(crate) limits: Option<Limits>,
    pub(crate) ignores_double_taps: bool,
    /// Telegram's ids. `None` serves everyone.
    pub(crate) allowed_chats: Option<Vec<i64>>,
    /// `None` for long polling.
    pub(crate) webhook: Option<WebhookSettings>,
    /// `None` for the chat alone.
    pub(crate) app: Option<AppSettings>,
    pub(crate) monitor: Option<SocketAddr>,
}

pub struct AppSettings {
    /// The page's public address. It ends with a slash.
    pub url: Url,
    /// `None` if another part of the program serves the page.
    pub listen: Option<SocketAddr>,
}

/// One line that names the setting and what it should be. It never quotes the value, which may be a
/// secret in the wrong place.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error(
        "TELOXIDE_TOKEN is not set: get a token from @BotFather and put it in .env (see .env.example)"
    )]
    NoToken,
    #[error("{name} is not valid: set it to {expected}")]
    Invalid { name: &'static str, expected: &'static str },
}

impl ConfigError {
    pub fn setting(&self) -> &'static str {
        match self {
            Self::NoToken => TOKEN,
            Self::Invalid { name, .. } => name,
        }
    }
}

struct Reader<F> {
    variable: F,
    /// The settings that have been asked for.
    names: Vec<&'static str>,
    errors: Vec<ConfigError>,
}

impl<F: Fn(&str) -> Option<String>> Reader<F> {
    fn new(variable: F) -> Self {
        Self { variable, names: vec![LOG_FILTER], errors: Vec::new() }
    }

    /// A setting's value, or `None` if it is absent, blank or invalid.
    fn read<T>(
        &mut self,
        name: &'static str,
        expected: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        self.names.push(name);
        let text = (self.variable)(name)?;
        // `docker run --env-file` leaves the quotes on.
        let unquoted = |quote| text.trim().strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or(unquoted('\'')).unwrap_or(&text).trim();
        if text.is_empty() {
            return None;
        }
        let value = parse(text);
        self.errors.extend(value.is_none().then_some(ConfigError::Invalid { name, expected }));
        value
    }

    fn limits(&mut self) -> Option<Limits> {
        let mut count =
            |name| self.read(name, "a whole number from 1 up", |text| text.parse().ok());
        let limits = Limits {
            calls_per_second: count("ALENKIN_CALLS_PER_SECOND").unwrap_or(DEFAULT_CALLS_PER_SECOND),
            private_calls_per_minute: count("ALENKIN_PRIVATE_CALLS_PER_MINUTE"),
        };
        self.read("ALENKIN_RATE_LIMITS", "on or off", values::switch)
            .unwrap_or(true)
            .then_some(limits)
    }

    /// Telegram posts only to HTTPS. A self-hosted Bot API server also posts to plain HTTP.
    fn webhook(&mut self, needs_https: bool) -> Option<WebhookSettings> {
        let url = self.read(
            "ALENKIN_WEBHOOK_URL",
            "the bot's public HTTPS address, like https://bot.example.org/alenkin",
            |text| {
                let scheme = values::web_url(text)?.scheme().to_owned();
                text.parse().ok().filter(|_| scheme == "https" || !needs_https)
            },
        );
        let listen = self.read(WEBHOOK_LISTEN, ADDRESS_FORMAT, values::listening_address);
        let secret = self.read(
            "ALENKIN_WEBHOOK_SECRET",
            "at most 256 Latin letters, digits, _ and -",
            values::webhook_secret,
        );
        Some(WebhookSettings { url: url?, listen: listen.unwrap_or(DEFAULT_LISTEN), secret })
    }

    fn app(&mut self) -> Option<AppSettings> {
        let expected = "the table's public HTTPS address, like https://bot.example.org/app/";
        let url = self.read(APP_URL, expected, values::app_url);
        let listen = self.read(APP_LISTEN, ADDRESS_FORMAT, values::listening_address);
        Some(AppSettings { url: url?, listen: listen.or(Some(DEFAULT_LISTEN)) })
    }

    /// `TELOXIDE_PROXY`, or else the proxy of `HTTPS_PROXY` and its like. reqwest would look those up by
    /// itself, but not in `.env`. As in reqwest, an invalid one is ignored.
    fn proxy(&mut self, api_url: &Url) -> Option<Proxy> {
        let expected = "an address like http://127.0.0.1:3128 or socks5h://127.0.0.1:1080";
        let own = self.read(PROXY, expected, values::proxy);
        // The system's proxy would not find a server on this machine.
        if own.is_some() || is_local(api_url) {
            return own;
        }
        let variable = |name: &str| {
            let value = (self.variable)(&name.to_uppercase()).or_else(|| (self.variable)(name));
            value.filter(|value| !value.is_empty())
        };
        let url = variable(&format!("{}_proxy", api_url.scheme())).or(variable("all_proxy"))?;
        let exceptions = variable("no_proxy").and_then(|hosts| NoProxy::from_string(&hosts));
        Some(Proxy::all(url).ok()?.no_proxy(exceptions))
    }

    fn config(&mut self) -> Config {
        let token =
            self.read(TOKEN, "the token from @BotFather, like 123456:ABC-def", values::token);
        if token.is_none() && self.errors.is_empty() {
            self.errors.push(ConfigError::NoToken);
        }
        let telegram: Url = TELEGRAM.parse().expect("Telegram's address is a URL");
        let api_url = self.read(API_URL, "an address like http://127.0.0.1:8081", values::web_url);
        let api_url = api_url.unwrap_or(telegram.clone());
        let limits = self.limits();
        Config {
            token: token.unwrap_or_default(),
            proxy: self.proxy(&api_url),
            database_url: self
                .read(DATABASE_URL, "an SQLite file, like sqlite://alenkin.db", values::database)
                .unwrap_or_else(|| DEFAULT_DATABASE.to_owned()),
            backup_folder: self.read(BACKUP_FOLDER, "a folder", |path| Some(path.into())),
            backups_kept: self
                .read(BACKUPS_KEPT, "a whole number, or 0 for no backups", |text| text.parse().ok())
                .unwrap_or(DEFAULT_BACKUPS_KEPT),
            owners: self
                .read(
                    "ALENKIN_OWNER",
                    "people's Telegram ids with commas between them, like 123456789,987654321",
                    values::person_ids,
                )
                .unwrap_or_default(),
            language: self
                .read("ALENKIN_LANGUAGE", "ru or en", |code| code.parse().ok())
                .unwrap_or(Language::Russian),
            zone: self
                .read("ALENKIN_TIMEZONE", "a time zone's name, like Europe/Moscow or UTC", |name| {
                    TimeZone::get(name).ok()
                })
                .unwrap_or(TimeZone::UTC),
            limits,
            ignores_double_taps: limits.is_some(),
            allowed_chats: self.read(
                "ALENKIN_ALLOWED_CHATS",
                "chats' ids with commas between them, like -1001234567890,-1009876543210",
                values::chat_ids,
            ),
            webhook: self.webhook(api_url == telegram),
            app: self.app(),
            monitor: self.read(MONITOR_LISTEN, ADDRESS_FORMAT, values::listening_address),
            api_url,
        }
    }
}

impl Config {
    /// Reads the settings through `variable`, which looks one up by name.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, ConfigError> {
        let (config, errors) = Self::read_partial(variable);
        errors.into_iter().next().map_or(Ok(config), Err)
    }

    /// Also returns every error. An invalid setting holds its default, and must not be used.
    pub(crate) fn read_partial(
        variable: impl Fn(&str) -> Option<String>,
    ) -> (Self, Vec<ConfigError>) {
        let mut reader = Reader::new(variable);
        (reader.config(), reader.errors)
    }

    /// Turns the graphic table on with no listener, for a caller that serves its routes itself.
    pub fn with_app_at(self, url: Url) -> Self {
        Self { app: Some(AppSettings { url, listen: None }), ..self }
    }

    /// `None` if backups are off.
    pub(crate) fn backups(
        &self,
        free_space: Arc<FreeSpace>,
    ) -> Result<Option<BackupFolder>, OpenError> {
        let folder = |kept| {
            BackupFolder::new(&self.database_url, self.backup_folder.clone(), kept, free_space)
        };
        NonZeroUsize::new(self.backups_kept).map(folder).transpose()
    }
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

/// The name of every setting.
fn names() -> Vec<&'static str> {
    let mut reader = Reader::new(|_| None);
    reader.config();
    reader.names
}

/// A warning for each variable that looks like a setting but is not one.
pub fn misspellings(variables: impl IntoIterator<Item = String>) -> Vec<String> {
    let names = names();
    let warning = |variable: String| {
        let spelling = variable.to_uppercase();
        let distances = names.iter().map(|name| (strsim::osa_distance(name, &spelling), name));
        let (distance, nearest) = distances.min()?;
        let is_ours = ["ALENKIN_", "TELOXIDE_"].iter().any(|start| spelling.starts_with(start));
        let is_near = distance <= 2 && nearest.len() > LOG_FILTER.len();
        let advice = match distance <= nearest.len() / 3 {
            true => format!("did you mean {nearest}?"),
            false => "see docs/operating.md for the names".into(),
        };
        (is_ours || is_near).then(|| format!("{variable} is no setting, and is ignored: {advice}"))
    };
    let unknown = variables.into_iter().filter(|name| !names.contains(&name.as_str()));
    unknown.filter_map(warning).collect()
}
