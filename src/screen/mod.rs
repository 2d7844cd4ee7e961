//! Views to text, buttons, files and pictures, in Russian and English.
//!
//! Everything here is pure, and knows nothing of teloxide or SQL. Group screens are drawn from a
//! `PublicView` and hands from a `SeatView`, so neither can show a card that its reader may not see.

mod cards;
pub mod files;
pub mod games;
pub mod guide;
mod hand;
pub mod hint;
pub mod history;
mod keyboard;
pub mod lesson;
mod lobby;
mod names;
mod notice;
mod outcome;
pub mod past_round;
pub mod picture;
pub mod privacy;
pub mod questions;
pub mod review;
mod round;
pub mod settings;
pub mod sheet;
mod slots;
pub mod stats;
mod status;
pub mod top;
mod trouble;
mod words;

pub use files::Document;
pub use hand::peek;
pub use names::{full_names, own_table};
pub use notice::Notice;
pub use slots::{Drawn, draw_post, draw_slot};

use crate::{
    action::{Action, Link, Verb},
    ai::Level,
    game::{Commitment, Seat},
    id::TableId,
    language::Language,
    people::Identity,
    table::{Player, Table, shown_level},
};
use words::{html, plain};

/// One message: Telegram's HTML, and rows of buttons.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Content {
    pub html: String,
    pub buttons: Vec<Vec<Button>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Button {
    pub label: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Data(String),
    Url(String),
}

impl Content {
    /// Lines in paragraphs. An empty paragraph is left out.
    fn of(paragraphs: impl IntoIterator<Item = Vec<String>>) -> Self {
        let paragraphs = paragraphs.into_iter().filter(|lines| !lines.is_empty());
        Self::text(paragraphs.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n"))
    }

    fn text(html: String) -> Self {
        Self { html, buttons: Vec::new() }
    }

    /// Adds a row of buttons, unless it is empty.
    fn row(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(Some(Vec::from_iter(buttons)).filter(|row| !row.is_empty()));
        self
    }

    /// Adds buttons in even rows of at most `across`.
    fn grid(mut self, buttons: Vec<Button>, across: usize) -> Self {
        let rows = buttons.len().div_ceil(across).max(1);
        self.buttons.extend(buttons.chunks(buttons.len().div_ceil(rows).max(1)).map(<[_]>::to_vec));
        self
    }
}

impl Button {
    fn labelled(label: String, action: Action) -> Self {
        Self { label, target: Target::Data(action.to_string()) }
    }

    fn new(language: Language, key: &str, action: Action) -> Self {
        Self::labelled(plain!(language, key), action)
    }

    /// One of several choices, with a tick if it is the one that holds.
    fn ticked(holds: bool, label: String, action: Action) -> Self {
        Self::labelled(if holds { format!("✓ {label}") } else { label }, action)
    }

    fn link(language: Language, key: &str, link: Link, bot_name: &str) -> Self {
        Self { label: plain!(language, key), target: Target::Url(link.url(bot_name)) }
    }

    /// Opens a table in a group, or starts a solo game.
    fn new_game(language: Language, in_group: bool) -> Self {
        Self::new(language, if in_group { "button-open" } else { "button-play" }, Action::Open)
    }

    fn add_to_group(language: Language, bot_name: &str) -> Self {
        Self::link(language, "button-add", Link::AddToGroup, bot_name)
    }
}

const MEDALS: [&str; 3] = ["🥇", "🥈", "🥉"];

/// The commitment to a match's deals, where it has one.
fn seal(language: Language, commitment: Option<Commitment>, is_open: bool) -> Vec<String> {
    let key = if is_open { "commitment" } else { "commitment-past" };
    Vec::from_iter(commitment.map(|hash| html!(language, key, hash = hash.shown())))
}

/// What a table's screens need besides the cards.
pub struct Scene {
    language: Language,
    bot_name: String,
    table: TableId,
    /// The group's title, or `None` for a solo game.
    title: Option<String>,
    number: Option<u8>,
    /// The players in seat order, of whom a lobby may have fewer than three, and then former ones.
    cast: Vec<Player>,
    names: Vec<String>,
    /// That of its computer seats, if it has any.
    level: Option<Level>,
    is_hinted: bool,
    is_lesson: bool,
    /// A link to the table in its group.
    way_back: Option<String>,
    /// Whether the reader has their only legal card played for them.
    plays_forced: bool,
}

impl Scene {
    /// `cast` is who the table's own [`Table::cast`] are.
    pub fn new(
        language: Language,
        bot_name: &str,
        table: &Table,
        title: Option<String>,
        cast: &[Identity],
    ) -> Self {
        Self {
            language,
            bot_name: bot_name.into(),
            table: table.id,
            title,
            number: table.number,
            cast: table.cast(),
            names: names::labels(language, cast, names::WIDTH),
            level: table
                .sitting()
                .filter(|_| !table.is_lesson)
                .and_then(|sitting| shown_level(&sitting.tenures, table.setup.level)),
            is_hinted: table.sitting().is_some_and(|sitting| sitting.is_hinted),
            is_lesson: table.is_lesson,
            way_back: None,
            plays_forced: false,
        }
    }

    pub fn in_private(self, way_back: Option<String>, plays_forced: bool) -> Self {
        Self { way_back, plays_forced, ..self }
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[usize::from(seat.number())]
    }

    fn name_of(&self, player: Player) -> &str {
        self.cast.iter().position(|&own| own == player).map_or("?", |index| &self.names[index])
    }

    /// A list of the seats that fit, or `None` if none does.
    fn names_of(&self, fits: impl Fn(Seat) -> bool) -> Option<String> {
        let names: Vec<_> =
            Seat::ALL.into_iter().filter(|&s| fits(s)).map(|s| self.name(s)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    fn opposition(&self) -> Option<String> {
        settings::opposition(self.language, self.level, self.is_hinted)
    }

    fn button(&self, key: &str, verb: Verb) -> Button {
        Button::new(self.language, key, Action::At(self.table, verb))
    }

    fn link_to_private(&self, key: &str) -> Button {
        Button::link(self.language, key, Link::Table(self.table), &self.bot_name)
    }
}
