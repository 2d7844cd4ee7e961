//! The bot's messages by their Fluent keys, so that a rewording changes only the snapshots.
//!
//! ```ignore
//! env.taps(anya, group, ru!("button-sit")).await;
//! assert_shows(&env.last(group), ru!("stand-ins", names = "Аня"));
//! assert!(!env.last(group).shows(en!("stand-ins", ..)));
//! ```
//!
//! A text is what a reader sees: no markup, and [`plain`] spaces. With `..`, the arguments that are
//! left out become [`ANY`], which only the methods of [`Shown`] understand. An argument that selects a
//! variant must be given, or the default variant is taken. An unknown key panics.
//!
//! Texts are leaked, so that they fit wherever a string literal does. The benchmarks use this module
//! too, so it imports nothing else from the harness.

mod layout;
mod matching;

use std::{fs, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use regex::Regex;

pub use self::{layout::*, matching::*};

/// A message in any language: `text!(locale, "key", name = value)`, with an optional `..` at the end.
macro_rules! text {
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* , ..) => {
        $locale.format_partly($key, vec![$((stringify!($name), $value.into())),*])
    };
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $locale.format($key, vec![$((stringify!($name), $value.into())),*])
    };
}

/// [`text!`] in Russian.
macro_rules! ru {
    ($($arguments:tt)*) => { text!(RU, $($arguments)*) };
}

/// [`text!`] in English.
macro_rules! en {
    ($($arguments:tt)*) => { text!(EN, $($arguments)*) };
}

pub(crate) use {en, ru, text};

/// A language, by the name of its folder in `locales/`.
#[derive(Clone, Copy)]
pub struct Locale(&'static str);

pub const RU: Locale = Locale("ru");
pub const EN: Locale = Locale("en");

/// Stands where a tag stood until a message is formatted. Deleting tags from the source could leave a
/// line that begins with Fluent syntax, and deleting them from the result would change the arguments.
const WAS_TAG: &str = "\u{200b}";

struct Messages {
    locale: Locale,
    bundle: FluentBundle<FluentResource>,
    /// The name of every argument that any message takes.
    arguments: Vec<String>,
}

static MESSAGES: LazyLock<Vec<Messages>> = LazyLock::new(|| {
    let (tag, argument) = (Regex::new("</?[a-z]+>").unwrap(), Regex::new(r"\$([a-z_]+)").unwrap());
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales")).unwrap();
    let load = |folder: fs::DirEntry| {
        let code = folder.file_name().into_string().unwrap().leak();
        let source = fs::read_to_string(folder.path().join("main.ftl")).unwrap();
        let source = tag.replace_all(&plain(&source), WAS_TAG).into_owned();
        let mut arguments: Vec<_> =
            argument.captures_iter(&source).map(|it| it[1].into()).collect();
        arguments.sort();
        arguments.dedup();
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap()]);
        bundle.set_use_isolating(false);
        bundle.add_resource(FluentResource::try_new(source).unwrap()).unwrap();
        Messages { locale: Locale(code), bundle, arguments }
    };
    folders.map(Result::unwrap).filter(|entry| entry.path().is_dir()).map(load).collect()
});

impl Locale {
    pub fn all() -> impl Iterator<Item = Self> {
        MESSAGES.iter().map(|messages| messages.locale)
    }

    fn messages(self) -> &'static Messages {
        MESSAGES.iter().find(|messages| messages.locale.0 == self.0).unwrap()
    }

    /// Panics if an argument is missing.
    #[track_caller]
    pub fn format(self, key: &str, arguments: Vec<(&str, FluentValue)>) -> &'static str {
        let bundle = &self.messages().bundle;
        let Some(pattern) = bundle.get_message(key).and_then(|message| message.value()) else {
            panic!("there is no message {key} in {}", self.0)
        };
        let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        assert!(errors.is_empty(), "{key}: {errors:?}");
        text.replace(WAS_TAG, "").leak()
    }

    /// Puts [`ANY`] in place of each missing argument.
    #[track_caller]
    pub fn format_partly(self, key: &str, given: Vec<(&str, FluentValue)>) -> &'static str {
        let all = self.messages().arguments.iter().map(String::as_str);
        let missing = all.filter(|name| given.iter().all(|(own, _)| own != name));
        let mut arguments: Vec<_> = missing.map(|name| (name, ANY.into())).collect();
        arguments.extend(given);
        self.format(key, arguments)
    }
}

/// A text without variation selectors, word joiners or no-break spaces, which a test cannot type.
pub fn plain(text: &str) -> String {
    // In a debug build, three searches for one character are far quicker than one search for three.
    let replace = |text: String, (from, to): (char, &str)| text.replace(from, to);
    [('\u{fe0f}', ""), ('\u{2060}', ""), ('\u{a0}', " ")].into_iter().fold(text.into(), replace)
}

#[test]
fn a_left_out_argument_matches_anything_within_its_line() {
    let (ada, anyone) = (en!("turn-bid", name = "Ada"), en!("turn-bid", ..));
    assert!(ada.shows(anyone) && !ada.shows(en!("turn-bid", name = "Ben")));
    assert!(ada.shows_key(&["turn-bid"]) && !ada.shows_key(&["turn-play"]));
    assert!(!ada.shows(ru!("turn-bid", ..)));
    let pattern = joined(["a", ANY, "z"]);
    assert!("1 abz".shows_last(pattern) && !"1 abz".shows_first(pattern));
    assert!("abz 1".shows_first(pattern) && !"abz 1".shows_last(pattern));
    assert_eq!("az abz a\nz".times_shown(pattern), 2);
}
