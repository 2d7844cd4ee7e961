//! The picture that ends a match: the places, a chart of the totals, and the sheet.
//!
//! It is written as SVG and drawn by resvg. Nothing in it depends on colour alone: each player has a
//! shape and a kind of line too, and an exact bid is light on dark.

mod canvas;
mod chart;
mod font;
mod grid;
#[cfg(test)]
mod tests;

use jiff::civil::Date;

use super::{
    Content, RenderContext, names,
    outcome::{self, Ending},
    settings,
};
use crate::{
    game::{BySeat, Sheet},
    i18n::plain,
    service::Identity,
    table::Language,
};
use canvas::{Canvas, FAINT, INK, MARGIN, Pen, WIDTH};

const BANNER: f32 = 118.0;
const TITLE_ROOM: f32 = 380.0;
const PLACE_ROW: f32 = 62.0;
const FELT: &str = "#14402f";
const GOLD: &str = "#fbe7a8";
const LONGEST_NAME: usize = 24;

pub struct Picture {
    language: Language,
    sheet: Sheet,
    players: Vec<Identity>,
    winners: BySeat<bool>,
    /// The group's title. A solo game has none.
    title: Option<String>,
    /// How the match was played.
    about: Vec<String>,
    day: Option<Date>,
}

impl Picture {
    /// The picture of a table's match, and its caption.
    pub fn of(ctx: &RenderContext, day: Option<Date>) -> Option<(Self, Content)> {
        let (language, players) = (ctx.language, ctx.players.clone());
        let ending = Ending::of(ctx, ctx.table.match_view()?);
        let caption = outcome::caption(ctx, &ending);
        let Ending { sheet, winners, .. } = ending;
        let about = [
            Some(plain!(language, "rounds", count = sheet.rules.rounds())),
            settings::house_rules(language, sheet.rules),
            ctx.opposition(),
        ];
        let (title, about) =
            (ctx.group_title().map(String::from), about.into_iter().flatten().collect());
        Some((Self { language, sheet, players, winners, title, about, day }, caption))
    }

    /// A PNG. It keeps a core busy for some tens of milliseconds.
    pub fn paint(&self) -> Option<Vec<u8>> {
        self.canvas().png()
    }

    /// The players' labels. A name with no character that the font can draw is shown as missing.
    fn names(&self) -> BySeat<String> {
        let drawable = |player: &Identity| match player {
            Identity::Person(id, name) => Identity::Person(*id, font::drawable(name)),
            other => other.clone(),
        };
        let players: Vec<_> = self.players.iter().map(drawable).collect();
        let names = names::distinct(self.language, &players, LONGEST_NAME);
        BySeat::from_fn(|seat| names[usize::from(seat.number())].clone())
    }

    fn canvas(&self) -> Canvas {
        let (mut canvas, names) = (Canvas::default(), self.names());
        self.banner(&mut canvas);
        self.places(&mut canvas, &names);
        chart::draw(&mut canvas, self.language, &self.sheet, &names);
        grid::draw(&mut canvas, self.language, &self.sheet, &names);
        canvas
    }

    fn banner(&self, canvas: &mut Canvas) {
        canvas.advance(BANNER);
        canvas.rectangle([0.0, 0.0, WIDTH, BANNER], 0.0, FELT);
        let pen = Pen::new(28.0, "#dcebe2");
        canvas.text(
            MARGIN,
            38.0,
            Pen::new(44.0, "#fff").bold(),
            &plain!(self.language, "picture-title"),
        );
        if let Some(day) = self.day {
            let format = plain!(self.language, "date-long");
            canvas.text(
                WIDTH - MARGIN,
                40.0,
                pen.right_aligned(),
                &day.strftime(&format).to_string(),
            );
        }
        // The title is a text of its own, so that right-to-left letters cannot turn the words beside it.
        let title = self.title.as_deref().map(font::drawable).unwrap_or_default();
        let title_room = (28.0 * font::width(&title, false)).min(TITLE_ROOM);
        if !title.is_empty() {
            canvas.text(WIDTH - MARGIN, 90.0, pen.right_aligned().within(TITLE_ROOM), &title);
        }
        let about = font::drawable(&self.about.join(" · "));
        canvas.text(MARGIN, 90.0, pen.within(WIDTH - 3.0 * MARGIN - title_room), &about);
    }

    fn places(&self, canvas: &mut Canvas, names: &BySeat<String>) {
        let (places, totals) = (self.sheet.places(), self.sheet.totals());
        canvas.advance(14.0);
        for seat in self.sheet.ranking() {
            let top = canvas.advance(PLACE_ROW);
            let (y, pen) = (top + PLACE_ROW / 2.0, Pen::new(42.0, INK));
            if self.winners[seat] {
                canvas.rectangle(
                    [MARGIN - 12.0, top + 2.0, WIDTH - 2.0 * MARGIN + 24.0, PLACE_ROW - 4.0],
                    12.0,
                    GOLD,
                );
            }
            canvas.text(MARGIN + 4.0, y, pen.bold(), &places[seat].to_string());
            canvas.marker(seat, MARGIN + 72.0, y, 15.0);
            let name_pen = if self.winners[seat] { pen.bold() } else { pen };
            canvas.text(MARGIN + 106.0, y, name_pen.within(440.0), &names[seat]);
            let (exact, rounds) = (self.sheet.exact_bids(seat), self.sheet.rounds.len());
            let exact = plain!(self.language, "picture-exact", exact = exact, rounds = rounds);
            canvas.text(WIDTH - MARGIN - 150.0, y, Pen::new(28.0, FAINT).right_aligned(), &exact);
            canvas.text(
                WIDTH - MARGIN - 4.0,
                y,
                pen.bold().right_aligned(),
                &totals[seat].to_string(),
            );
        }
    }
}
