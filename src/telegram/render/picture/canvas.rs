//! An SVG that grows downwards, and its rendering.

use resvg::{
    tiny_skia::{Color, Pixmap, Transform},
    usvg::{Options, Resolvers, Tree},
};
use unicode_segmentation::UnicodeSegmentation;

use super::font;
use crate::{game::Seat, i18n::escape};

/// Telegram scales a photo down to 1,280 pixels a side, and the tallest picture is within that.
pub const WIDTH: f32 = 1024.0;
pub const MARGIN: f32 = 28.0;
pub const INK: &str = "#1c1c1a";
pub const FAINT: &str = "#5b5a54";
pub const GRID_LINE: &str = "#d5d1c5";
pub const SHADE: &str = "#efebdf";
/// Blue, vermilion and black stay apart under every kind of colour blindness.
const COLOURS: [&str; 3] = ["#0072b2", "#d55e00", INK];
const DASHES: [&str; 3] = ["none", "18 9", "5 7"];
/// How far a text shrinks to fit, before it is cut.
const LEAST_SCALE: f32 = 0.75;

#[derive(Clone, Copy)]
pub struct Pen {
    size: f32,
    colour: &'static str,
    is_bold: bool,
    anchor: &'static str,
    room: f32,
}

impl Pen {
    pub fn new(size: f32, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false, anchor: "start", room: f32::INFINITY }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }

    /// The size at which a text fits its room, and as much of the text as then does.
    fn fit(self, text: &str) -> (f32, String) {
        let width = |text: &str| font::width(text, self.is_bold);
        let (size, least) = (self.size.min(self.room / width(text)), self.size * LEAST_SCALE);
        if size >= least {
            return (size, text.into());
        }
        let mut cuts = text
            .grapheme_indices(true)
            .rev()
            .map(|(end, _)| format!("{}…", text[..end].trim_end()));
        (least, cuts.find(|cut| width(cut) * least <= self.room).unwrap_or_default())
    }
}

#[derive(Default)]
pub struct Canvas {
    elements: String,
    height: f32,
}

impl Canvas {
    /// Adds a strip at the bottom, and returns where it begins.
    pub fn advance(&mut self, height: f32) -> f32 {
        self.height += height;
        self.height - height
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [f32; 4], radius: f32, colour: &str) {
        self.elements += &format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#
        );
    }

    /// `y` is the middle of the capitals.
    pub fn text(&mut self, x: f32, y: f32, pen: Pen, text: &str) {
        let ((size, text), Pen { colour, anchor, .. }) = (pen.fit(text), pen);
        let (baseline, weight) = (y + 0.365 * size, if pen.is_bold { 700 } else { 400 });
        self.elements += &format!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" font-weight="{weight}" fill="{colour}" text-anchor="{anchor}">{}</text>"#,
            escape(&text)
        );
    }

    /// The seat's own shape: a circle, a square or a triangle.
    pub fn marker(&mut self, seat: Seat, x: f32, y: f32, radius: f32) {
        let colour = COLOURS[usize::from(seat.number())];
        self.elements += &match seat.number() {
            0 => format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#),
            1 => {
                let half = 0.9 * radius;
                return self.rectangle([x - half, y - half, 2.0 * half, 2.0 * half], 0.0, colour);
            }
            _ => {
                let corners = [(0.0, -1.15), (1.15, 0.9), (-1.15, 0.9)];
                let points = points(corners.map(|(dx, dy)| (x + dx * radius, y + dy * radius)));
                format!(r#"<polygon points="{points}" fill="{colour}"/>"#)
            }
        };
    }

    /// A line of the seat's own kind.
    pub fn polyline(&mut self, seat: Seat, through: impl IntoIterator<Item = (f32, f32)>) {
        let (points, index) = (points(through), usize::from(seat.number()));
        let (colour, dashes) = (COLOURS[index], DASHES[index]);
        self.elements += &format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="5" stroke-dasharray="{dashes}" stroke-linejoin="round"/>"#
        );
    }

    pub fn tree(&self) -> Option<Tree> {
        let Self { elements, height } = self;
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">{elements}</svg>"#
        );
        let resolvers = Resolvers { font: &font::Embedded, ..Resolvers::default() };
        Tree::from_str(&svg, &Options::default(), &resolvers).ok()
    }

    pub fn png(&self) -> Option<Vec<u8>> {
        let mut pixmap = Pixmap::new(WIDTH as u32, self.height as u32)?;
        pixmap.fill(Color::from_rgba8(0xfc, 0xfa, 0xf4, 0xff));
        resvg::render(&self.tree()?, Transform::identity(), &mut pixmap.as_mut());
        // The usual compression takes longer than all the drawing, and Telegram recodes a photo anyway.
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        // Every pixel is opaque, so it makes no difference that they are premultiplied.
        encoder.write_header().ok()?.write_image_data(pixmap.data()).ok()?;
        Some(file)
    }
}

fn points(points: impl IntoIterator<Item = (f32, f32)>) -> String {
    points.into_iter().map(|(x, y)| format!("{x},{y} ")).collect()
}
