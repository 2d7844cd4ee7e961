//! Finds texts in what the bot has sent, and tells a few kinds of message apart in any language.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, Mutex},
};

use alenkin::testing::{Button, Message};

use super::{Locale, plain, text};

/// In an expected text, this stands for any characters within one line.
pub const ANY: &str = "⋆";
const ANY_CHAR: char = '⋆';

/// Whether `text` begins with `pattern`, and with `to_the_end`, also ends with it.
fn is_match(text: &str, pattern: &str, to_the_end: bool) -> bool {
    let Some((literal, rest)) = pattern.split_once(ANY_CHAR) else {
        return if to_the_end { text == pattern } else { text.starts_with(pattern) };
    };
    let Some(text) = text.strip_prefix(literal) else { return false };
    let line_end = text.find('\n').unwrap_or(text.len());
    (0..=line_end).filter_map(|at| text.get(at..)).any(|tail| is_match(tail, rest, to_the_end))
}

/// The number of places in `text` at which `pattern` matches.
fn count(text: &str, pattern: &str, to_the_end: bool) -> usize {
    let pattern = pattern.trim_start_matches(ANY_CHAR);
    let first = pattern.chars().next().expect("a text with more than wildcards");
    text.match_indices(first).filter(|(at, _)| is_match(&text[*at..], pattern, to_the_end)).count()
}

/// A message in every language, with [`ANY`] for each argument. Cached, since the simulation asks often.
fn in_every_language(key: &'static str) -> &'static [&'static str] {
    static CACHE: Mutex<BTreeMap<&str, &[&str]>> = Mutex::new(BTreeMap::new());
    if let Some(texts) = CACHE.lock().unwrap().get(key) {
        return texts;
    }
    let texts = &*Vec::from_iter(Locale::all().map(|locale| text!(locale, key, ..))).leak();
    CACHE.lock().unwrap().insert(key, texts);
    texts
}

/// Every line that asks for a move, and the distinct characters with which those lines begin.
static PROMPTS: LazyLock<(Vec<&str>, Vec<char>)> = LazyLock::new(|| {
    let keys =
        ["your-bid", "your-lead", "your-follow", "your-discard", "your-free-play", "your-trump"];
    let mut prompts = Vec::new();
    for (locale, key) in Locale::all().flat_map(|locale| keys.map(|key| (locale, key))) {
        let suits = ["spades", "clubs", "hearts", "diamonds"];
        prompts.extend(suits.map(|suit| text!(locale, key, suit = suit)));
    }
    prompts.sort();
    prompts.dedup();
    let mut initials: Vec<_> = prompts.iter().filter_map(|line| line.chars().next()).collect();
    initials.dedup();
    (prompts, initials)
});

/// A message, a toast or a transcript. The expected texts may contain [`ANY`].
pub trait Shown {
    fn as_text(&self) -> &str;

    fn shows(&self, expected: &str) -> bool {
        self.times_shown(expected) > 0
    }

    fn shows_first(&self, expected: &str) -> bool {
        is_match(&plain(self.as_text()), expected, false)
    }

    fn shows_last(&self, expected: &str) -> bool {
        count(&plain(self.as_text()), expected, true) > 0
    }

    fn times_shown(&self, expected: &str) -> usize {
        count(&plain(self.as_text()), expected, false)
    }

    /// Whether it has any of these messages, in any language and with any arguments.
    fn shows_key(&self, keys: &[&'static str]) -> bool {
        let text = plain(self.as_text());
        let mut expected = keys.iter().flat_map(|key| in_every_language(key));
        expected.any(|expected| count(&text, expected, false) > 0)
    }

    /// Whether it is a hand that asks its owner for a bid or a card.
    fn asks_for_move(&self) -> bool {
        let (text, (prompts, initials)) = (self.as_text(), &*PROMPTS);
        let is_prompt = |line: &str| prompts.binary_search(&&*plain(line)).is_ok();
        initials.iter().any(|&initial| {
            text.match_indices(initial)
                .any(|(at, _)| text[at..].lines().next().is_some_and(is_prompt))
        })
    }

    /// Whether it warns that a turn is about to time out.
    fn shows_warning(&self) -> bool {
        self.shows_key(&["clock-yours", "clock-warning"])
    }

    fn shows_pause(&self) -> bool {
        self.shows_key(&["paused", "paused-by", "away-paused"])
    }
}

impl Shown for str {
    fn as_text(&self) -> &str {
        self
    }
}

impl Shown for Message {
    fn as_text(&self) -> &str {
        &self.text
    }
}

fn begins_with_key(text: &str, key: &'static str) -> bool {
    in_every_language(key).iter().any(|expected| is_match(text, expected, false))
}

/// Whether a toast confirms a move.
pub fn is_acknowledgement(toast: &str) -> bool {
    begins_with_key(toast, "notice-bid") || begins_with_key(toast, "notice-played")
}

/// If the text begins with a round's heading or says that a round is over: the round, and whether
/// it is over.
pub fn round_named(text: &str) -> Option<(u8, bool)> {
    let is_over = begins_with_key(text, "round-ended");
    if !is_over && !begins_with_key(text, "round-number") {
        return None;
    }
    let mut numbers = text.split(|character: char| !character.is_ascii_digit());
    Some((numbers.find_map(|number| number.parse().ok())?, is_over))
}

/// Whether a button of a hand that is on turn is a bid, or a card that may be played.
pub fn is_legal(button: &Button) -> bool {
    button.label.starts_with('▸') || button.label.parse::<u8>().is_ok()
}
