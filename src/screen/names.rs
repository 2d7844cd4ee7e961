//! Short, visible, distinct labels from names that may be anything.

use unicode_segmentation::UnicodeSegmentation;

use super::words::plain;
use crate::{language::Language, people::Identity};

/// Keeps a line with two names within the 35 characters of a phone, and still holds «Александр».
pub const WIDTH: usize = 9;
const TITLE_WIDTH: usize = 28;
/// Enough for any emoji, but not for a tower of combining marks.
const LONGEST_GRAPHEME: usize = 10;

/// Whether a character shows nothing, or turns the text after it around.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
}

/// The text on one line, or nothing if none of it would show.
fn visible(text: &str) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_invisible, ""));
    // Joiners and variation selectors shape their neighbours, and alone are nothing.
    let shapes = |c| matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    words.filter(|word| !word.chars().all(shapes)).collect::<Vec<_>>().join(" ")
}

fn cut(text: &str, width: usize) -> String {
    let too_long = text.graphemes(true).count() > width;
    let kept = text.graphemes(true).take(if too_long { width - 1 } else { width });
    let kept: String = kept.flat_map(|grapheme| grapheme.chars().take(LONGEST_GRAPHEME)).collect();
    if too_long { format!("{}…", kept.trim_end()) } else { kept }
}

/// Each player's name uncut, as a match record has it.
pub fn full_names(language: Language, players: &[Identity]) -> Vec<String> {
    labels(language, players, usize::MAX)
}

/// A label of at most `width` characters for each player. One that could be taken for another, or for
/// the reader's own "you", gets its place at the table.
pub fn labels(language: Language, players: &[Identity], width: usize) -> Vec<String> {
    let name = |player: &Identity| match player {
        Identity::Computer(number) => plain!(language, "name-computer", number = *number),
        Identity::Person(name) => Some(visible(name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| plain!(language, "name-missing")),
    };
    let names: Vec<_> = players.iter().map(name).collect();
    let numbered = |index: usize| format!("{} {}", cut(&names[index], width - 2), index + 1);
    let mut labels: Vec<_> = names.iter().map(|name| cut(name, width)).collect();
    let you = plain!(language, "you").to_lowercase();
    // A numbered label can meet a name that ends in that number, hence the second pass.
    for _ in 0..2 {
        let before = labels.clone();
        for (index, label) in labels.iter_mut().enumerate() {
            if before.iter().filter(|other| *other == label).count() > 1
                || label.to_lowercase() == you
            {
                *label = numbered(index);
            }
        }
    }
    labels
}

/// A group's title in quotes, or what a solo game is called. Plain text.
pub fn table_title(language: Language, title: Option<&str>) -> String {
    match title {
        Some(title) => plain!(language, "group-title", title = cut(&visible(title), TITLE_WIDTH)),
        None => plain!(language, "solo-game"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labelled(names: [&str; 3]) -> Vec<String> {
        labels(Language::Russian, &names.map(|name| Identity::Person(name.into())), WIDTH)
    }

    #[test]
    fn long_names_are_cut_and_invisible_ones_replaced() {
        assert_eq!(
            labelled(["Константин Великий", "\u{3164}", "\u{202e}А\nня "]),
            ["Констант…", "Игрок", "А ня"]
        );
    }

    #[test]
    fn no_two_labels_are_alike() {
        assert_eq!(labelled(["Саша", "Вера", "Саша"]), ["Саша 1", "Вера", "Саша 3"]);
        assert_eq!(labelled(["Аня", "вы", "Вера"]), ["Аня", "вы 2", "Вера"]);
        assert_eq!(labelled(["Саша", "Саша", "Саша 1"]), ["Саша 1", "Саша 2", "Саша 1 3"]);
        assert_eq!(
            labelled(["Александрина", "Александрино", "Аня"]),
            ["Алекса… 1", "Алекса… 2", "Аня"]
        );
    }
}
