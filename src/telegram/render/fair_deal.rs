//! The commitment to a match's deals, which players know as its fair deal code.

use super::{Button, Content};
use crate::{
    game::Commitment,
    i18n::html,
    table::{Language, TableId},
    telegram::action::{Action, TableAction},
};

/// The code, for the one message that shows it before play.
pub fn code_line(language: Language, commitment: Option<Commitment>) -> Vec<String> {
    Vec::from_iter(commitment.map(|hash| html!(language, "commitment", hash = hash.shown())))
}

pub fn button(language: Language, table: TableId) -> Button {
    Button::new(language, "button-fair-deal", Action::At(table, TableAction::Fair))
}

pub fn explained(
    language: Language,
    table: TableId,
    code: Commitment,
    has_record: bool,
) -> Content {
    let record = Button::new(language, "button-export", Action::At(table, TableAction::Export));
    Content::of([code_line(language, Some(code)), vec![html!(language, "fair-deal")]])
        .row(has_record.then_some(record))
}
