//! A message as it is sent: its text and its buttons.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    i18n::{escape, plain},
    table::{Language, TableId},
    telegram::action::{Action, Link},
};

/// One message: Telegram's HTML, and rows of buttons.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Content {
    pub html: String,
    pub buttons: Vec<Vec<Button>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    Data(String),
    Url(String),
    /// Opens the graphic table at this address. Telegram allows it only in private.
    App(String),
}

impl Content {
    /// Lines in paragraphs. An empty paragraph is left out.
    pub(super) fn of(paragraphs: impl IntoIterator<Item = Vec<String>>) -> Self {
        let paragraphs = paragraphs.into_iter().filter(|lines| !lines.is_empty());
        Self::text(paragraphs.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n"))
    }

    /// A message of text that has no markup.
    pub fn plain(text: &str) -> Self {
        Self::text(escape(text))
    }

    pub(super) fn text(html: String) -> Self {
        Self { html, buttons: Vec::new() }
    }

    /// Whether its text is at most this long, as Telegram counts: in UTF-16, and without the tags.
    pub(super) fn fits(&self, longest: usize) -> bool {
        let text =
            self.html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
        text.flat_map(str::encode_utf16).count() <= longest
    }

    /// Adds a row of buttons, unless it is empty.
    pub(super) fn row(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(Some(Vec::from_iter(buttons)).filter(|row| !row.is_empty()));
        self
    }

    pub(super) fn rows(self, rows: Vec<Vec<Button>>) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    /// Adds buttons in even rows of at most `across`.
    pub(super) fn grid(mut self, buttons: Vec<Button>, across: usize) -> Self {
        let rows = buttons.len().div_ceil(across).max(1);
        self.buttons.extend(buttons.chunks(buttons.len().div_ceil(rows).max(1)).map(<[_]>::to_vec));
        self
    }
}

impl Button {
    pub(super) fn labelled(label: String, action: Action) -> Self {
        Self { label, target: Target::Data(action.to_string()) }
    }

    pub(super) fn new(language: Language, key: &str, action: Action) -> Self {
        Self::labelled(plain!(language, key), action)
    }

    /// One of several choices, with a tick if it is the one that holds.
    pub(super) fn ticked(holds: bool, label: String, action: Action) -> Self {
        Self::labelled(if holds { format!("✓ {label}") } else { label }, action)
    }

    pub(super) fn link(language: Language, key: &str, link: Link, bot_name: &str) -> Self {
        Self { label: plain!(language, key), target: Target::Url(link.url(bot_name)) }
    }

    /// Opens the graphic table. With an empty `query` it shows its home screen.
    pub(super) fn app(language: Language, url: &Url, query: &str) -> Self {
        Self { label: plain!(language, "button-app"), target: Target::App(format!("{url}{query}")) }
    }

    pub(super) fn app_at(language: Language, url: &Url, table: TableId) -> Self {
        Self::app(language, url, &format!("?table={}", table.0))
    }

    /// Opens a table in a group, or starts a solo game.
    pub(super) fn new_game(language: Language, in_group: bool) -> Self {
        match in_group {
            true => Self::new(language, "button-open", Action::Open),
            false => Self::new(language, "button-play", Action::Play),
        }
    }

    pub(super) fn invite(language: Language) -> Self {
        Self::new(language, "button-invite", Action::Invite)
    }

    /// The same, for someone who has found no seat at a friend's.
    pub(super) fn own_table(language: Language) -> Self {
        Self::new(language, "button-own-table", Action::Invite)
    }

    pub(super) fn add_to_group(language: Language, bot_name: &str) -> Self {
        Self::link(language, "button-add", Link::AddToGroup, bot_name)
    }
}
