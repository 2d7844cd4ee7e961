//! A list of tables to choose from: «Мои партии», or the question of which one a command means.

use super::{Button, Content, names};
use crate::{
    i18n::{self, escape, html},
    table::{Language, Status, TableView},
    telegram::action::{Action, TableAction},
};

/// Each table comes with what it is called in private, and has a button that does `action` there.
pub fn list(
    language: Language,
    mut entries: Vec<(TableView, String)>,
    action: TableAction,
    in_group: bool,
) -> Content {
    if entries.is_empty() {
        return Content::text(html!(language, "notice-no-game"))
            .row([Button::new_game(language, false)]);
    }
    entries.sort_by_key(|(table, _)| (table.status(), table.id));
    let heading = match action {
        TableAction::Show => "games-title",
        TableAction::AskStop => "ask-table-to-stop",
        _ => "ask-table",
    };
    let (mut paragraphs, mut buttons) = (vec![vec![html!(language, heading)]], Vec::new());
    for (table, name) in entries {
        let (status, rounds) = (table.status(), table.setup.rules.rounds());
        let name = match table.number {
            Some(number) if in_group => names::table_name(language, number),
            _ => name,
        };
        let icon = if status.awaits_viewer() { "🔔 " } else { "" };
        let round = table
            .round_number()
            .map(|n| html!(language, "games-round", number = n, rounds = rounds));
        let about: Vec<_> = [i18n::status(language, status)].into_iter().chain(round).collect();
        paragraphs.push(vec![format!("{icon}<b>{}</b>", escape(&name)), about.join(" · ")]);
        let action = if status == Status::Answer && action == TableAction::Show {
            TableAction::Sit
        } else {
            action
        };
        buttons.push(Button::labelled(format!("{icon}{name}"), Action::At(table.id, action)));
    }
    Content::of(paragraphs).grid(buttons, 1)
}
