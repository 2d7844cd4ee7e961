//! The bot's settings, read from the environment and checked once. `docs/operating.md` explains each.

pub mod env_file;
#[cfg(test)]
mod tests;
mod values;

use std::{
    cell::RefCell,
    net::{Ipv4Addr, SocketAddr},
    num::NonZeroUsize,
};

use jiff::tz::TimeZone;
use url::Url;

use crate::{
    table::Language,
    telegram::{inbound::WebhookSettings, outbound::Limits},
};

pub const TOKEN: &str = "TELOXIDE_TOKEN";
pub const API_URL: &str = "TELOXIDE_API_URL";
pub const PROXY: &str = "TELOXIDE_PROXY";
pub const DATABASE_URL: &str = "DATABASE_URL";
pub const WEBHOOK_LISTEN: &str = "ALENKIN_WEBHOOK_LISTEN";
pub const MONITOR_LISTEN: &str = "ALENKIN_MONITOR_LISTEN";

const TELEGRAM: &str = "https://api.telegram.org";
const DEFAULT_DATABASE: &str = "sqlite://alenkin.db";
const DEFAULT_CALLS_PER_SECOND: NonZeroUsize = NonZeroUsize::new(30).unwrap();
const DEFAULT_WEBHOOK_PORT: u16 = 8080;
const AN_ADDRESS: &str = "a port, like 9090, or an address and a port, like 0.0.0.0:9090";

/// Not `Debug`: it holds the token.
pub struct Config {
    pub(crate) token: String,
    pub(crate) api_url: Url,
    pub(crate) proxy: Option<Url>,
    pub(crate) database_url: String,
    pub(crate) language: Language,
    pub(crate) zone: TimeZone,
    /// `None` lifts all pacing.
    pub(crate) limits: Option<Limits>,
    pub(crate) ignores_double_taps: bool,
    /// Telegram's ids. `None` serves everyone.
    pub(crate) allowed_chats: Option<Vec<i64>>,
    /// `None` for long polling.
    pub(crate) webhook: Option<WebhookSettings>,
    pub(crate) monitor: Option<SocketAddr>,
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
    faults: Vec<ConfigError>,
}

impl<F: Fn(&str) -> Option<String>> Reader<F> {
    /// A setting's value, or `None` if it is absent, blank or at fault.
    fn read<T>(
        &mut self,
        name: &'static str,
        expected: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = (self.variable)(name)?;
        // `docker run --env-file` leaves the quotes on.
        let unquoted = |quote| text.trim().strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or(unquoted('\'')).unwrap_or(&text).trim();
        if text.is_empty() {
            return None;
        }
        let value = parse(text);
        self.faults.extend(value.is_none().then_some(ConfigError::Invalid { name, expected }));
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

    /// Only a Bot API server of one's own calls an address that is not HTTPS.
    fn webhook(&mut self, needs_https: bool) -> Option<WebhookSettings> {
        let url = self.read(
            "ALENKIN_WEBHOOK_URL",
            "the bot's public HTTPS address, like https://bot.example.org/alenkin",
            |text| {
                let scheme = values::web_url(text)?.scheme().to_owned();
                text.parse().ok().filter(|_| scheme == "https" || !needs_https)
            },
        );
        let listen = self.read(WEBHOOK_LISTEN, AN_ADDRESS, values::listening_address);
        let secret = self.read(
            "ALENKIN_WEBHOOK_SECRET",
            "at most 256 Latin letters, digits, _ and -",
            values::webhook_secret,
        );
        let listen = listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_WEBHOOK_PORT).into());
        Some(WebhookSettings { url: url?, listen, secret })
    }
}

impl Config {
    /// Reads the settings through `variable`, which looks one up by name.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, ConfigError> {
        let (config, faults) = Self::read_what_is_sound(variable);
        faults.into_iter().next().map_or(Ok(config), Err)
    }

    /// Also returns every fault. A setting that is at fault holds its default, and must not be used.
    pub(crate) fn read_what_is_sound(
        variable: impl Fn(&str) -> Option<String>,
    ) -> (Self, Vec<ConfigError>) {
        let mut reader = Reader { variable, faults: Vec::new() };
        let token =
            reader.read(TOKEN, "the token from @BotFather, like 123456:ABC-def", values::token);
        if token.is_none() && reader.faults.is_empty() {
            reader.faults.push(ConfigError::NoToken);
        }
        let telegram: Url = TELEGRAM.parse().expect("Telegram's address is a URL");
        let api_url =
            reader.read(API_URL, "an address like http://127.0.0.1:8081", values::web_url);
        let api_url = api_url.unwrap_or(telegram.clone());
        let limits = reader.limits();
        let config = Self {
            token: token.unwrap_or_default(),
            proxy: reader.read(
                PROXY,
                "an address like http://127.0.0.1:3128 or socks5h://127.0.0.1:1080",
                values::proxy_url,
            ),
            database_url: reader
                .read(DATABASE_URL, "an SQLite file, like sqlite://alenkin.db", values::database)
                .unwrap_or_else(|| DEFAULT_DATABASE.to_owned()),
            language: reader
                .read("ALENKIN_LANGUAGE", "ru or en", |code| code.parse().ok())
                .unwrap_or(Language::Russian),
            zone: reader
                .read("ALENKIN_TIMEZONE", "a time zone's name, like Europe/Moscow or UTC", |name| {
                    TimeZone::get(name).ok()
                })
                .unwrap_or(TimeZone::UTC),
            limits,
            ignores_double_taps: limits.is_some(),
            allowed_chats: reader.read(
                "ALENKIN_ALLOWED_CHATS",
                "chats' ids with commas between them, like -1001234567890,-1009876543210",
                values::chat_ids,
            ),
            webhook: reader.webhook(api_url == telegram),
            monitor: reader.read(MONITOR_LISTEN, AN_ADDRESS, values::listening_address),
            api_url,
        };
        (config, reader.faults)
    }
}

/// The name of every setting.
pub fn names() -> Vec<String> {
    let asked = RefCell::new(vec!["RUST_LOG".to_owned()]);
    Config::read_what_is_sound(|name| {
        asked.borrow_mut().push(name.to_owned());
        None
    });
    asked.into_inner()
}

/// A warning for each variable that looks like a setting, and is none.
pub fn misspellings(variables: impl IntoIterator<Item = String>) -> Vec<String> {
    let names = names();
    let warning = |variable: String| {
        let spelling = variable.to_uppercase();
        let distances = names.iter().map(|name| (strsim::osa_distance(name, &spelling), name));
        let (distance, nearest) = distances.min()?;
        let is_ours = ["ALENKIN_", "TELOXIDE_"].iter().any(|start| spelling.starts_with(start));
        let is_near = distance <= 2 && nearest.len() > "RUST_LOG".len();
        let advice = match distance <= nearest.len() / 3 {
            true => format!("did you mean {nearest}?"),
            false => "see docs/operating.md for the names".into(),
        };
        (is_ours || is_near).then(|| format!("{variable} is no setting, and is ignored: {advice}"))
    };
    variables.into_iter().filter(|variable| !names.contains(variable)).filter_map(warning).collect()
}
