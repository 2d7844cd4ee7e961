//! The words of both languages, from the Fluent files in `locales/`, and the wording that both
//! faces share.

pub mod cards;
pub mod catalog;
pub mod choices;
pub mod counting;
pub mod daily;
pub mod hint;
pub mod league;
pub mod lesson;
pub mod names;
mod refusals;
pub mod review;
pub mod series;
pub mod talk;
mod wording;

#[cfg(test)]
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

pub use refusals::Phrase;
pub use wording::{Wording, status};

use crate::table::{Day, Language};

/// A message as plain text, for a button or a toast: `plain!(language, "key", name = value)`.
macro_rules! plain {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::translate($language, $key, vec![$((stringify!($name), $value.into())),*], false)
    };
}

/// A message as HTML. Its arguments are escaped, so users' text stays text.
macro_rules! html {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::translate($language, $key, vec![$((stringify!($name), $value.into())),*], true)
    };
}

pub(crate) use {html, plain};

pub fn source(language: Language) -> &'static str {
    match language {
        Language::Russian => include_str!("../../locales/ru/main.ftl"),
        Language::English => include_str!("../../locales/en/main.ftl"),
    }
}

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; Language::ALL.len()]> =
    LazyLock::new(|| {
        Language::ALL.map(|language| {
            let locale = <&str>::from(language).parse().expect("a language's code is a locale");
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // The faces isolate the few labels that need it.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(source(language).to_owned());
            bundle
                .add_resource(resource.expect("a locale parses"))
                .expect("a locale repeats no key");
            bundle
        })
    });

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A number to one decimal place, as the language writes it.
fn tenths(language: Language, number: f32) -> String {
    format!("{number:.1}").replace('.', &plain!(language, "decimal-mark"))
}

/// A day without its year.
pub fn day_name(language: Language, Day(date): Day) -> String {
    date.strftime(&plain!(language, "date-short")).to_string()
}

/// Lower-case text in which Cyrillic letters that look like Latin ones, in either case, are Latin.
pub fn fold_lookalikes(text: &str) -> String {
    let pairs = || "авеёкмнорстух".chars().zip("abeekmhopctyx".chars());
    let fold = |letter| pairs().find(|(own, _)| *own == letter).map_or(letter, |(_, latin)| latin);
    text.to_lowercase().chars().map(fold).collect()
}

pub fn translate(
    language: Language,
    key: &str,
    values: Vec<(&str, FluentValue)>,
    as_html: bool,
) -> String {
    let bundle = &BUNDLES[language as usize];
    let pattern = bundle.get_message(key).and_then(|message| message.value());
    let pattern = pattern.unwrap_or_else(|| panic!("no message {key} in {language:?}"));
    let args: FluentArgs = values
        .into_iter()
        .map(|(name, value)| match value {
            FluentValue::String(text) if as_html => (name, escape(&text).into()),
            other => (name, other),
        })
        .collect();
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
    debug_assert!(errors.is_empty(), "{key}: {errors:?}");
    text
}

/// Each message's key, and the arguments that it uses.
#[cfg(test)]
pub fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut key = "";
    for line in source(language).lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|first: char| first.is_ascii_lowercase()) {
            key = line.split(' ').next().unwrap();
        }
        let used = line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap());
        if !line.is_empty() {
            messages.entry(key).or_default().extend(used);
        }
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_languages_have_the_same_keys_and_arguments() {
        for language in Language::ALL {
            assert_eq!(messages(language), messages(Language::English), "{language:?}");
        }
    }

    #[test]
    fn russian_counts_decline() {
        let rounds = [2, 8, 22].map(|count| plain!(Language::Russian, "rounds", count = count));
        assert_eq!(rounds, ["2 кона", "8 конов", "22 кона"]);
        let cards = [1, 4, 11].map(|count| plain!(Language::Russian, "round-cards", count = count));
        assert_eq!(cards, ["по 1 карте", "по 4 карты", "по 11 карт"]);
    }
}
