//! Short, visible, distinct labels from names that may be anything.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::{fold_lookalikes, plain};
use crate::{service::Identity, table::Language};

/// Enough for any emoji, but not for a tower of combining marks.
const LONGEST_GRAPHEME: usize = 10;

/// Whether a character shows nothing, or turns the text after it around.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffc}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d159}'
            | '\u{1d173}'..='\u{1d17a}')
}

/// Whether one character is drawn as wide as a whole name.
fn is_very_wide(character: char) -> bool {
    matches!(character, '\u{2e3a}' | '\u{2e3b}' | '\u{a9c1}'..='\u{a9c5}' | '\u{fdfd}' | '\u{12000}'..='\u{1254f}')
}

/// Whether a character only shapes the one before it, as a joiner or an accent does.
fn is_mark(character: char) -> bool {
    // Most words begin with a capital, which is none.
    !character.is_uppercase() && format!("a{character}").graphemes(true).count() == 1
}

/// Keeps right-to-left text from turning the numbers and cards around it.
pub fn isolated(text: String) -> String {
    let is_right_to_left = |c| {
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    // The outer left-to-right marks are for clients that do not support isolates.
    if text.contains(is_right_to_left) {
        format!("\u{200e}\u{2068}{text}\u{2069}\u{200e}")
    } else {
        text
    }
}

/// How many places a label takes in a fixed-width font.
pub fn width(label: &str) -> usize {
    label.replace(is_invisible, "").graphemes(true).count()
}

/// The text on one line, or nothing if none of it would show.
pub fn visible(text: &str) -> String {
    let words = text
        .split_whitespace()
        .map(|word| word.replace(|c| is_invisible(c) || is_very_wide(c), ""));
    let words = words.map(|word| word.trim_start_matches(is_mark).to_owned());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// At most `width` graphemes, and three characters for each, so that a screen full of names stays
/// within Telegram's limit.
pub fn cut(text: &str, width: usize) -> String {
    if text.chars().count() <= width.min(LONGEST_GRAPHEME) {
        return text.into();
    }
    let graphemes = text.graphemes(true).map(|one| one.chars().take(LONGEST_GRAPHEME));
    let mut kept: Vec<String> = graphemes.map(String::from_iter).collect();
    let fits = |kept: &[String], spare: usize| {
        let characters: usize = kept.iter().map(|grapheme| grapheme.chars().count()).sum();
        kept.len() + spare <= width && characters <= width.saturating_mul(3)
    };
    if fits(&kept, 0) {
        return kept.concat();
    }
    while !kept.is_empty() && !fits(&kept, 1) {
        kept.pop();
    }
    format!("{}…", kept.concat().trim_end())
}

/// Each player's name uncut, as a match record has it.
pub fn full_names(language: Language, players: &[Identity]) -> Vec<String> {
    distinct(language, players, usize::MAX)
}

/// Labels that all differ. A name that could be taken for another, or for "you", gets a number. Numbers
/// follow the people's ids, so that they are the same on every screen.
pub fn distinct(language: Language, players: &[Identity], width: usize) -> Vec<String> {
    let name = |player: &Identity| match player {
        Identity::Computer(number) => plain!(language, "name-computer", number = *number),
        Identity::Erased(_) => plain!(language, "name-erased"),
        Identity::Person(_, name) => Some(visible(name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| plain!(language, "name-missing")),
    };
    let names: Vec<_> = players.iter().map(name).collect();
    let mut labels: Vec<_> = names.iter().map(|name| cut(name, width)).collect();
    let look = |label: &str| {
        fold_lookalikes(&label.replace(['\u{200c}', '\u{200d}', '\u{fe0e}', '\u{fe0f}'], ""))
    };
    let you = look(&plain!(language, "you"));
    let mut taken: Vec<_> = labels.iter().map(|label| look(label)).collect();
    let is_unclear = |&index: &usize| {
        taken[index] == you || taken.iter().filter(|other| **other == taken[index]).count() > 1
    };
    let mut unclear: Vec<_> = (0..players.len()).filter(is_unclear).collect();
    unclear.sort_by_key(|&index| players[index].person());
    for index in unclear {
        let mut numbered =
            (1..).map(|number| format!("{} {number}", cut(&names[index], width - 2)));
        labels[index] = numbered.find(|label| !taken.contains(&look(label))).unwrap_or_default();
        taken.push(look(&labels[index]));
    }
    labels
}

/// Gives the [`distinct`] labels of people who may each be listed several times.
pub fn labeller<'a>(
    language: Language,
    people: impl Iterator<Item = &'a Identity>,
    width: usize,
) -> impl Fn(&Identity) -> String {
    let people = BTreeMap::from_iter(people.map(|who| (who.person(), who.clone())));
    let labels = distinct(language, &Vec::from_iter(people.values().cloned()), width);
    let labels = BTreeMap::from_iter(people.into_keys().zip(labels));
    move |who| labels.get(&who.person()).cloned().unwrap_or_default()
}
