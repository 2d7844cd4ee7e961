//! The bot's settings, read from the environment and checked once. `.env.example` explains each.

use std::num::NonZeroUsize;

use jiff::tz::TimeZone;
use url::Url;

use crate::{delivery::Limits, language::Language};

const TELEGRAM: &str = "https://api.telegram.org";
const DEFAULT_DATABASE: &str = "sqlite://alenkin.db";
const DEFAULT_CALLS_PER_SECOND: NonZeroUsize = NonZeroUsize::new(30).unwrap();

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

struct Settings<F>(F);

impl<F: Fn(&str) -> Option<String>> Settings<F> {
    /// A setting's value, or `None` if it is absent or blank.
    fn read<T>(
        &self,
        name: &'static str,
        expected: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ConfigError> {
        let text = self.0(name).unwrap_or_default();
        let given = Some(text.trim()).filter(|text| !text.is_empty());
        given.map(|text| parse(text).ok_or(ConfigError::Invalid { name, expected })).transpose()
    }

    fn limits(&self) -> Result<Option<Limits>, ConfigError> {
        let count = |name| self.read(name, "a whole number from 1 up", |text| text.parse().ok());
        let limits = Limits {
            calls_per_second: count("ALENKIN_CALLS_PER_SECOND")?
                .unwrap_or(DEFAULT_CALLS_PER_SECOND),
            private_calls_per_minute: count("ALENKIN_PRIVATE_CALLS_PER_MINUTE")?,
        };
        let paced = self.read("ALENKIN_RATE_LIMITS", "on or off", |text| {
            match text.to_lowercase().as_str() {
                "on" => Some(true),
                "off" => Some(false),
                _ => None,
            }
        })?;
        Ok(paced.unwrap_or(true).then_some(limits))
    }
}

impl Config {
    /// Reads the settings through `variable`, which looks one up by name.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, ConfigError> {
        let settings = Settings(variable);
        let token = settings.read(
            "TELOXIDE_TOKEN",
            "the token from @BotFather, like 123456:ABC-def",
            token,
        )?;
        let api_url =
            settings.read("TELOXIDE_API_URL", "an address like http://127.0.0.1:8081", web_url)?;
        let database =
            settings.read("DATABASE_URL", "an SQLite file, like sqlite://alenkin.db", database)?;
        let zone = settings.read(
            "ALENKIN_TIMEZONE",
            "a time zone's name, like Europe/Moscow or UTC",
            |name| TimeZone::get(name).ok(),
        )?;
        Ok(Self {
            token: token.ok_or(ConfigError::NoToken)?,
            api_url: api_url
                .unwrap_or_else(|| TELEGRAM.parse().expect("Telegram's address is a URL")),
            proxy: settings.read(
                "TELOXIDE_PROXY",
                "an address like http://127.0.0.1:3128",
                web_url,
            )?,
            database_url: database.unwrap_or_else(|| DEFAULT_DATABASE.to_owned()),
            language: settings
                .read("ALENKIN_LANGUAGE", "ru or en", Language::from_code)?
                .unwrap_or(Language::Russian),
            zone: zone.unwrap_or(TimeZone::UTC),
            limits: settings.limits()?,
        })
    }
}

/// The token becomes part of every URL, so it may hold nothing that would change one.
fn token(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || ":_-".contains(c));
    is_plain.then(|| text.to_owned())
}

fn web_url(text: &str) -> Option<Url> {
    let url: Url = text.trim_end_matches('/').parse().ok()?;
    matches!(url.scheme(), "http" | "https").then_some(url)
}

/// sqlx would take another database's URL for a file name, and one in memory would lose every match.
fn database(text: &str) -> Option<String> {
    let is_other = text.contains("://") && !text.starts_with("sqlite:");
    let is_in_memory = text.contains(":memory:") || text.contains("mode=memory");
    let is_nameless = text.trim_start_matches("sqlite:").trim_start_matches('/').is_empty();
    (!is_other && !is_in_memory && !is_nameless).then(|| text.to_owned())
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, collections::BTreeSet};

    use super::*;

    fn read(settings: &[(&str, &str)]) -> Result<Config, ConfigError> {
        Config::read(|name| {
            let mut all = settings.iter().chain(&[("TELOXIDE_TOKEN", "1:a")]);
            all.find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn a_token_is_all_that_is_needed() {
        let config = read(&[("ALENKIN_LANGUAGE", " ")]).unwrap();
        assert_eq!((config.language, config.zone), (Language::Russian, TimeZone::UTC));
        assert_eq!(config.database_url, "sqlite://alenkin.db");
        assert_eq!(config.limits.unwrap().calls_per_second.get(), 30);
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        let config = read(&[
            ("TELOXIDE_TOKEN", " 1:a\r"),
            ("ALENKIN_LANGUAGE", "EN "),
            ("ALENKIN_RATE_LIMITS", " Off"),
            ("ALENKIN_TIMEZONE", "europe/moscow"),
        ])
        .unwrap();
        assert_eq!(
            (&*config.token, config.language, config.limits),
            ("1:a", Language::English, None)
        );
        assert_eq!(config.zone.iana_name(), Some("Europe/Moscow"));
    }

    #[test]
    fn a_bad_setting_is_named() {
        for setting in [
            ("TELOXIDE_TOKEN", "1:a/b"),
            ("TELOXIDE_API_URL", "localhost:8081"),
            ("TELOXIDE_PROXY", "nowhere"),
            ("DATABASE_URL", "postgres://db/alenkin"),
            ("DATABASE_URL", "sqlite::memory:"),
            ("DATABASE_URL", "sqlite://"),
            ("ALENKIN_LANGUAGE", "de"),
            ("ALENKIN_TIMEZONE", "Mars/Olympus"),
            ("ALENKIN_RATE_LIMITS", "maybe"),
            ("ALENKIN_CALLS_PER_SECOND", "0"),
            ("ALENKIN_PRIVATE_CALLS_PER_MINUTE", "many"),
        ] {
            let error = read(&[setting]).err().unwrap().to_string();
            assert!(error.starts_with(setting.0), "{error}");
        }
    }

    #[test]
    fn the_example_file_explains_every_setting() {
        let asked = RefCell::new(BTreeSet::from(["RUST_LOG".to_owned()]));
        let config = Config::read(|name| {
            asked.borrow_mut().insert(name.to_owned());
            (name == "TELOXIDE_TOKEN").then(|| "1:a".to_owned())
        });
        assert!(config.is_ok());
        let listed = include_str!("../.env.example")
            .lines()
            .filter_map(|line| Some(line.trim_start_matches('#').split_once('=')?.0.to_owned()))
            .filter(|name| !name.contains(' '));
        assert_eq!(listed.collect::<BTreeSet<_>>(), asked.into_inner());
    }
}
