//! Players' names and groups' titles as a chat can show them.

pub use crate::i18n::names::{distinct, full_names, visible, width};
use crate::{
    i18n::{
        self, daily,
        names::{cut, isolated},
        plain,
    },
    service::{Identity, Venue},
    table::Language,
};

/// Keeps a line with two names within the 35 characters of a phone, and still holds «Александр».
pub const WIDTH: usize = 9;
/// For a name that has most of a line to itself.
pub const WIDE: usize = 14;
const TITLE_WIDTH: usize = 28;

/// Telegram makes mentions, commands, tags, links and phone numbers of plain text. A word joiner, which
/// shows nothing, breaks each of them.
fn unlinked(text: &str) -> String {
    let (mut kept, mut before, mut digits) = (String::new(), ' ', 0);
    for character in text.chars() {
        let continues_word = character.is_alphanumeric() || "_/".contains(character);
        digits += usize::from(character.is_ascii_digit());
        let is_long_number = character.is_ascii_digit() && digits > 4 && digits % 4 == 1;
        if is_long_number || (continues_word && "@/#$.:+".contains(before)) {
            kept.push('\u{2060}');
        }
        kept.push(character);
        before = character;
    }
    kept
}

/// A label of at most `width` characters for each player.
pub fn labels(language: Language, players: &[Identity], width: usize) -> Vec<String> {
    distinct(language, players, width).iter().map(|label| isolated(unlinked(label))).collect()
}

/// Gives the labels of people who may each be listed several times.
pub fn labeller<'a>(
    language: Language,
    people: impl Iterator<Item = &'a Identity>,
    width: usize,
) -> impl Fn(&Identity) -> String {
    let label = i18n::names::labeller(language, people, width);
    move |who| isolated(unlinked(&label(who)))
}

/// A table's name within its group.
pub fn table_name(language: Language, number: u8) -> String {
    plain!(language, "table-name", number = number)
}

/// A group's title in quotes with the table's number, or what a table with no group is called. Plain text.
pub fn table_title(language: Language, venue: &Venue, number: Option<u8>) -> String {
    let title = match venue {
        Venue::Group(title) => title,
        Venue::Solo => return plain!(language, "solo-game"),
        Venue::Daily(day) => return daily::name(language, *day),
        Venue::Invitation => return plain!(language, "invitation-name"),
    };
    let width = number.map_or(TITLE_WIDTH, |_| TITLE_WIDTH - 9);
    let title =
        plain!(language, "group-title", title = isolated(unlinked(&cut(&visible(title), width))));
    match number {
        Some(number) => plain!(language, "group-table", title = title, number = number),
        None => title,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labelled(names: [&str; 3]) -> Vec<String> {
        let named =
            |(id, name): (i64, &str)| Identity::Person(crate::table::PersonId(id), name.into());
        labels(Language::Russian, &Vec::from_iter((1..).zip(names).map(named)), WIDTH)
    }

    #[test]
    fn long_names_are_cut_and_invisible_ones_replaced() {
        assert_eq!(
            labelled(["Константин Великий", "\u{3164}", "\u{202e}А\nня "]),
            ["Констант…", "Игрок", "А ня"]
        );
    }

    #[test]
    fn marks_alone_and_vast_signs_are_no_name() {
        assert_eq!(
            labelled(["", "\u{301}\u{e0041}\u{200d}", "\u{fdfd}"]),
            ["Игрок 1", "Игрок 2", "Игрок 3"]
        );
    }

    #[test]
    fn a_right_to_left_name_cannot_turn_its_line() {
        let label = labelled(["שרה", "Аня", "Вера"]).remove(0);
        assert_eq!((label.as_str(), width(&label)), ("\u{200e}\u{2068}שרה\u{2069}\u{200e}", 3));
    }

    #[test]
    fn names_that_only_look_alike_are_numbered_too() {
        assert_eq!(
            labelled(["Саша", "Caшa", "са\u{200d}ша"]),
            ["Саша 1", "Caшa 2", "са\u{200d}ша 3"]
        );
    }

    #[test]
    fn no_two_labels_are_alike() {
        assert_eq!(labelled(["Саша", "Вера", "Саша"]), ["Саша 1", "Вера", "Саша 2"]);
        assert_eq!(labelled(["Аня", "вы", "Вера"]), ["Аня", "вы 1", "Вера"]);
        assert_eq!(labelled(["Саша", "Саша", "Саша 1"]), ["Саша 2", "Саша 3", "Саша 1"]);
        assert_eq!(
            labelled(["Александрина", "Александрино", "Аня"]),
            ["Алекса… 1", "Алекса… 2", "Аня"]
        );
    }
}
