//! The three totals over the rounds.

use super::canvas::{Canvas, FAINT, GRID_LINE, INK, MARGIN, Pen, SHADE, WIDTH};
use crate::{
    game::{BySeat, Seat, Sheet},
    i18n::plain,
    table::Language,
};

const HEIGHT: f32 = 310.0;
const LEFT: f32 = MARGIN + 72.0;
/// The names stand to the right of it, at the ends of their lines.
const RIGHT: f32 = WIDTH - MARGIN - 190.0;
const NAME_GAP: f32 = 36.0;

/// A round number of points between the grid's lines, of which there are then five at most.
fn grid_step(most: u16) -> u16 {
    [5, 10, 20, 50, 100, 200, 250].into_iter().find(|step| most / step < 5).unwrap_or(1_000)
}

pub fn draw(canvas: &mut Canvas, language: Language, sheet: &Sheet, names: &BySeat<String>) {
    canvas.advance(26.0);
    let (top, totals) = (canvas.advance(HEIGHT), sheet.totals());
    let (rounds, half) = (sheet.rules.rounds(), sheet.rules.top());
    let most = totals.0.into_iter().fold(1, u16::max);
    let x = |round: u8| LEFT + (RIGHT - LEFT) * f32::from(round) / f32::from(rounds);
    let y = |points: u16| top + HEIGHT - (HEIGHT - 16.0) * f32::from(points) / f32::from(most);

    let scale = Pen::new(26.0, FAINT);
    canvas.rectangle([x(half), top, RIGHT - x(half), HEIGHT], 0.0, SHADE);
    for points in (0..=most).step_by(grid_step(most).into()) {
        canvas.rectangle([LEFT, y(points) - 1.0, RIGHT - LEFT, 2.0], 0.0, GRID_LINE);
        canvas.text(LEFT - 12.0, y(points), scale.right_aligned(), &points.to_string());
    }
    canvas.text(x(half) + 12.0, top + 22.0, scale.bold(), "×3");
    let axis = canvas.advance(48.0) + 24.0;
    canvas.text(LEFT - 12.0, axis + 4.0, scale.right_aligned(), &plain!(language, "sheet-round"));
    for round in (1..=rounds).filter(|round| rounds <= 14 || round % 2 == 0) {
        canvas.text(x(round), axis + 4.0, scale.centred(), &round.to_string());
    }

    for seat in Seat::ALL {
        let running = sheet.rounds.iter().scan(0, |total, score| {
            *total += score.points[seat];
            Some(*total)
        });
        let points: Vec<_> =
            (1..).zip(running).map(|(round, total)| (x(round), y(total))).collect();
        canvas.polyline(seat, [(x(0), y(0))].into_iter().chain(points.iter().copied()));
        points.into_iter().for_each(|(x, y)| canvas.marker(seat, x, y, 7.0));
    }

    // From the lowest up and then from the top down, so that close totals push their names apart.
    let mut labels = sheet.ranking().map(|seat| (seat, y(totals[seat])));
    labels.iter_mut().rev().fold(top + HEIGHT, |floor, (_, y)| {
        *y = y.min(floor);
        *y - NAME_GAP
    });
    labels.iter_mut().fold(top + 16.0, |ceiling, (_, y)| {
        *y = y.max(ceiling);
        *y + NAME_GAP
    });
    for (seat, y) in labels {
        canvas.marker(seat, RIGHT + 32.0, y, 10.0);
        canvas.text(
            RIGHT + 52.0,
            y,
            Pen::new(28.0, INK).within(WIDTH - RIGHT - 64.0),
            &names[seat],
        );
    }
}
