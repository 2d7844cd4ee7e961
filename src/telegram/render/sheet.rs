//! The score sheet, round by round, in columns.

use super::names;
use crate::{
    game::{Seat, Sheet},
    i18n::{escape, html, plain},
    service::Identity,
    table::Language,
};

/// Holds "11/11 330" and a space. Three such columns and the round's fit a phone.
const PHONE_COLUMN: usize = 10;
const TERMINAL_COLUMN: usize = 16;

/// The sheet and its key, for a message. `labels` are of [`names::WIDTH`].
pub(super) fn lines(language: Language, labels: &[String], sheet: &Sheet) -> [String; 2] {
    let grid = columns(language, labels, sheet, PHONE_COLUMN);
    [format!("<pre>{}</pre>", escape(&grid)), html!(language, "sheet-key")]
}

/// The sheet as plain text, with room for longer names.
pub fn for_a_terminal(language: Language, players: &[Identity], sheet: &Sheet) -> String {
    let labels = names::labels(language, players, TERMINAL_COLUMN - 1);
    columns(language, &labels, sheet, TERMINAL_COLUMN)
}

/// For a fixed-width font, with `column` characters for each player.
fn columns(language: Language, labels: &[String], sheet: &Sheet, column: usize) -> String {
    let line = |label: &str, cells: [String; 3]| {
        let cells =
            cells.map(|cell| " ".repeat(column.saturating_sub(names::width(&cell))) + &cell);
        // A label of more than three letters takes its room from the first column.
        let extra = label.chars().count().saturating_sub(3);
        let first = cells[0].strip_prefix(&" ".repeat(extra)).unwrap_or(&cells[0]);
        format!("{label:<3}{first}{}{}", cells[1], cells[2])
    };
    let mut lines =
        vec![line(&plain!(language, "sheet-round"), [0, 1, 2].map(|n| labels[n].clone()))];
    for (number, score) in (1..).zip(&sheet.rounds) {
        if number == sheet.rules.top() + 1 {
            lines.push(format!("{:─^width$}", " ×3 ", width = 3 + 3 * column));
        }
        let cell =
            |seat| format!("{}/{} {:>3}", score.taken[seat], score.bids[seat], score.points[seat]);
        lines.push(line(&format!("{number:>3}"), Seat::ALL.map(cell)));
    }
    lines.push(line(
        &plain!(language, "sheet-total"),
        sheet.totals().0.map(|total| total.to_string()),
    ));
    lines.join("\n")
}
