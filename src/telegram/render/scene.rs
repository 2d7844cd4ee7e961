//! What frames every screen of a table: the language, and what the table and its players are called.

use super::{Button, Content, names, settings};
use crate::{
    ai::Level,
    game::Seat,
    service::Identity,
    table::{Language, Player, Table, TableId, shown_level},
    telegram::action::{Action, Link, Verb},
};

/// What a table's screens need besides the cards.
pub struct Scene {
    pub(super) language: Language,
    pub(super) bot_name: String,
    pub(super) table: TableId,
    /// The group's title, or `None` for a solo game.
    pub(super) title: Option<String>,
    pub(super) number: Option<u8>,
    /// The players in seat order, of whom a lobby may have fewer than three, and then former ones.
    cast: Vec<Player>,
    pub(super) names: Vec<String>,
    /// That of its computer seats, if it has any.
    pub(super) level: Option<Level>,
    pub(super) is_hinted: bool,
    pub(super) is_lesson: bool,
    /// A link to the table in its group.
    pub(super) way_back: Option<String>,
    /// Whether the reader has their only legal card played for them.
    pub(super) plays_forced: bool,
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

    /// A solo game and a lesson have none.
    pub(super) fn has_group(&self) -> bool {
        self.title.is_some()
    }

    /// Puts the table's name, if it has one, above a message to its group.
    pub(super) fn headed(&self, mut content: Content) -> Content {
        if let Some(number) = self.number {
            let name = names::table_name(self.language, number);
            content.html = format!("<b>{name}</b>\n{}", content.html);
        }
        content
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        &self.names[usize::from(seat.number())]
    }

    pub(super) fn name_of(&self, player: Player) -> &str {
        self.cast.iter().position(|&own| own == player).map_or("?", |index| &self.names[index])
    }

    /// A list of the seats that fit, or `None` if none does.
    pub(super) fn names_of(&self, fits: impl Fn(Seat) -> bool) -> Option<String> {
        let names: Vec<_> =
            Seat::ALL.into_iter().filter(|&s| fits(s)).map(|s| self.name(s)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub(super) fn opposition(&self) -> Option<String> {
        settings::opposition(self.language, self.level, self.is_hinted)
    }

    pub(super) fn button(&self, key: &str, verb: Verb) -> Button {
        Button::new(self.language, key, Action::At(self.table, verb))
    }

    pub(super) fn link_to_private(&self, key: &str) -> Button {
        Button::link(self.language, key, Link::Table(self.table), &self.bot_name)
    }
}
