//! The languages that the bot speaks.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[serde(rename = "ru")]
    #[strum(serialize = "ru")]
    Russian,
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Russian, Self::English];

    /// The Telegram language codes that get Russian.
    pub const RUSSIAN_READERS: [&str; 3] = ["ru", "be", "kk"];

    /// The language for a Telegram language tag such as `pt-br`, or `None` if the tag is empty.
    pub fn for_telegram(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_']).next().filter(|primary| !primary.is_empty())?;
        let russian = Self::RUSSIAN_READERS.iter().any(|code| code.eq_ignore_ascii_case(primary));
        Some(if russian { Self::Russian } else { Self::English })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn telegram_tags_map_to_our_languages() {
        for tag in ["ru", "be", "kk", "ru-RU", "RU"] {
            assert_eq!(Language::for_telegram(tag), Some(Language::Russian), "{tag}");
        }
        for tag in ["en", "uk", "pt-br", "rue"] {
            assert_eq!(Language::for_telegram(tag), Some(Language::English), "{tag}");
        }
        assert_eq!(Language::for_telegram(""), None);
    }
}
