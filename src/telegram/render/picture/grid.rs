//! The sheet, with the two halves of the match side by side.

use super::canvas::{Canvas, FAINT, INK, Pen, SHADE, WIDTH};
use crate::{
    game::{BySeat, RoundScore, Seat, Sheet},
    i18n::plain,
    table::Language,
};

const EDGE: f32 = 12.0;
const ROUND_COLUMN: f32 = 46.0;
const COLUMN: f32 = 150.0;
const HALF: f32 = ROUND_COLUMN + 3.0 * COLUMN;
const HEADING: f32 = 50.0;
const ROW: f32 = 41.0;
const EXACT: &str = "#1d5c41";
const MISSED: &str = "#e2ddcd";

pub fn draw(canvas: &mut Canvas, language: Language, sheet: &Sheet, names: &BySeat<String>) {
    let rows = sheet.rules.top();
    canvas.advance(14.0);
    let height = HEADING + ROW * f32::from(rows) + 4.0;
    let (top, lefts) = (canvas.advance(height), [EDGE, WIDTH - EDGE - HALF]);
    let cell =
        |half: usize, seat: Seat| lefts[half] + ROUND_COLUMN + COLUMN * f32::from(seat.number());
    canvas.rectangle([lefts[1], top, HALF + 4.0, height], 10.0, SHADE);
    let (heading, numbers) = (top + HEADING / 2.0, Pen::new(24.0, FAINT).centred());
    for (half, multiplier) in ["×1", "×3"].into_iter().enumerate() {
        canvas.text(lefts[half] + ROUND_COLUMN / 2.0, heading, numbers.bold(), multiplier);
        for seat in Seat::ALL {
            canvas.marker(seat, cell(half, seat) + 17.0, heading, 9.0);
            let pen = Pen::new(26.0, INK).within(COLUMN - 34.0);
            canvas.text(cell(half, seat) + 33.0, heading, pen, &names[seat]);
        }
    }
    for (index, score) in (0..).zip(&sheet.rounds) {
        let (half, y) =
            (usize::from(index / rows), top + HEADING + ROW * (f32::from(index % rows) + 0.5));
        canvas.text(lefts[half] + ROUND_COLUMN / 2.0, y, numbers, &(index + 1).to_string());
        for seat in Seat::ALL {
            entry(canvas, cell(half, seat), y, score, seat);
        }
    }

    let key = canvas.advance(56.0) + 28.0;
    canvas.rectangle([EDGE + 16.0, key - 13.0, 44.0, 26.0], 7.0, EXACT);
    let pen = Pen::new(26.0, FAINT).within(WIDTH - 2.0 * EDGE - 88.0);
    canvas.text(EDGE + 72.0, key, pen, &plain!(language, "picture-key"));
}

fn entry(canvas: &mut Canvas, left: f32, y: f32, score: &RoundScore, seat: Seat) {
    let (taken, bid) = (score.taken[seat], score.bids[seat]);
    let (ground, tricks, points) = if taken == bid {
        (EXACT, Pen::new(27.0, "#fff"), Pen::new(28.0, "#fff").bold())
    } else {
        (MISSED, Pen::new(27.0, FAINT), Pen::new(28.0, INK))
    };
    canvas.rectangle([left + 3.0, y - ROW / 2.0 + 2.0, COLUMN - 6.0, ROW - 4.0], 8.0, ground);
    canvas.text(left + 10.0, y, tricks.within(66.0), &format!("{taken}/{bid}"));
    canvas.text(left + COLUMN - 10.0, y, points.right_aligned(), &score.points[seat].to_string());
}
