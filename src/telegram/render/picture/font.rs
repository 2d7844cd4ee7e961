//! The embedded DejaVu Sans: what it can draw, how wide that is, and its way into resvg.

use deunicode::deunicode_char;
use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use crate::telegram::render::names;

/// Regular, and bold.
static FACES: [&[u8]; 2] = [
    include_bytes!("../../../../assets/fonts/DejaVuSans.ttf"),
    include_bytes!("../../../../assets/fonts/DejaVuSans-Bold.ttf"),
];
/// A letter and two accents. A tower of them would reach into the next line.
const TALLEST_GRAPHEME: usize = 3;

fn face(is_bold: bool) -> FontRef<'static> {
    FontRef::new(FACES[usize::from(is_bold)]).expect("the embedded font is sound")
}

/// The text in what the font has, since the rest would show as boxes. Ornamental letters become plain ones,
/// letters of other scripts are spelt in Latin ones, and other signs are left out.
pub fn drawable(text: &str) -> String {
    let maps = [false, true].map(|is_bold| face(is_bold).charmap());
    let is_drawn = |&character: &char| maps.iter().all(|map| map.map(character).is_some());
    let plain: String = names::visible(text).nfkc().collect();
    let shown = |grapheme: &str| -> String {
        let mut characters = grapheme.chars();
        let Some(base) = characters.next().filter(is_drawn) else {
            let letters = grapheme.chars().filter(|sign| sign.is_alphanumeric());
            return letters.take(TALLEST_GRAPHEME).filter_map(deunicode_char).collect();
        };
        let marks = characters.filter(|&mark| is_combining_mark(mark) && is_drawn(&mark));
        [base].into_iter().chain(marks).take(TALLEST_GRAPHEME).collect()
    };
    names::visible(&String::from_iter(plain.graphemes(true).map(shown)))
}

/// A text's width at font size 1. Kerning and ligatures only make it narrower than this.
pub fn width(text: &str, is_bold: bool) -> f32 {
    let face = face(is_bold);
    let (map, metrics) =
        (face.charmap(), face.glyph_metrics(Size::new(1000.0), LocationRef::default()));
    text.chars().filter_map(|character| metrics.advance_width(map.map(character)?)).sum::<f32>()
        / 1000.0
}

/// Resolves only the embedded font, so that a picture is the same on every machine.
pub struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 500).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(*FACES.get(key.0 as usize)?, 0))
    }
}
