//! `PICTURES=folder cargo test --lib picture` also saves the pictures, to be looked at.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use resvg::usvg::{Node, Rect};

use super::*;
use crate::{
    game::{RoundScore, Rules, points},
    table::PersonId,
};

const NAMES: [[&str; 3]; 7] = [
    ["Аня", "Боря", "Вера"],
    ["Константин Константинопольский", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "Александр"],
    ["</text><rect/>", "&amp; \"'<!--", "]]>\u{0}\u{b}\u{ffff}"],
    ["🐱‍👤🔥", "李明", "\u{3164}"],
    ["𝓐𝓷𝓷𝓪 👩🏽‍🚀", "שרה כהן", "محمد علي"],
    [
        "Z\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}algo",
        "\u{fdfa}\u{fdfd}\u{fdfa}",
        "\u{202e}Қанат Ნინო",
    ],
    ["Саша", "Саша", "สมชาย"],
];

fn picture(
    language: Language,
    top: u8,
    names: [&str; 3],
    bid: impl FnMut(u8) -> (u8, u8),
) -> Picture {
    let (rules, mut bid) = (Rules::default().with_top(top).unwrap(), bid);
    let round = |(number, size)| {
        let made = BySeat::from_fn(|_| bid(size));
        RoundScore {
            bids: BySeat(made.0.map(|(bid, _)| bid)),
            taken: BySeat(made.0.map(|(_, taken)| taken)),
            points: BySeat(
                made.0.map(|(bid, taken)| points(bid, taken) * rules.multiplier(number)),
            ),
        }
    };
    let sheet = Sheet { rules, rounds: (1..).zip(rules.hand_sizes()).map(round).collect() };
    Picture {
        language,
        winners: BySeat::from_fn(|seat| sheet.places()[seat] == 1),
        sheet,
        players: (1..)
            .zip(names)
            .map(|(id, name)| Identity::Person(PersonId(id), name.into()))
            .collect(),
        title: Some(names[2].into()),
        about: names[..2].iter().copied().map(String::from).collect(),
        day: Some(jiff::civil::date(2026, 3, 6)),
    }
}

fn pictures() -> Vec<Picture> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut by_luck = |size: u8| {
        let bid = rng.random_range(0..=size.div_ceil(2));
        (bid, if rng.random() { bid } else { rng.random_range(0..=size.div_ceil(2)) })
    };
    let lengths = [11, 11, 7, 4, 1, 2, 11].into_iter().zip(Language::ALL.into_iter().cycle());
    let mut all: Vec<_> = NAMES
        .into_iter()
        .zip(lengths)
        .map(|(names, (top, language))| picture(language, top, names, &mut by_luck))
        .collect();
    // The widest numbers with three equal totals, and no points at all.
    all.push(picture(Language::Russian, 11, NAMES[1], |size| (size, size)));
    all.push(picture(Language::English, 3, NAMES[0], |_| (1, 0)));
    all
}

#[test]
fn no_text_leaves_the_picture_meets_another_or_shows_a_box() {
    for (number, picture) in pictures().iter().enumerate() {
        let tree = picture.canvas().tree().unwrap();
        assert!(tree.size().height() <= 1_280.0);
        let mut inked: Vec<(Rect, &str)> = Vec::new();
        for node in tree.root().children() {
            let Node::Text(text) = node else { continue };
            let (bounds, words) =
                (text.flattened().abs_bounding_box().unwrap(), text.chunks()[0].text());
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            assert!(glyphs.all(|glyph| glyph.id.0 != 0), "{number}: {words}");
            assert!(bounds.left() >= 0.0 && bounds.right() <= WIDTH, "{number}: {words}");
            let met = inked.iter().find(|(other, _)| other.intersect(&bounds).is_some());
            assert_eq!(met, None, "{number}: {words}");
            inked.push((bounds, words));
        }
        assert!(inked.len() > 7 * picture.sheet.rounds.len() + 20);
    }
}

#[test]
fn a_name_keeps_what_the_font_can_draw() {
    let shown = |names| picture(Language::English, 1, names, |_| (0, 0)).names().0;
    assert_eq!(shown(NAMES[2]), ["</text><rect/>", "&amp; \"'<!--", "]]>"]);
    assert_eq!(shown(["🔥", "李明", "\u{3164}"]), ["Player 1", "Li Ming", "Player 2"]);
    assert_eq!(shown(["王芳", "さくら", "민준"]), ["Wang Fang", "sakura", "minjun"]);
    assert_eq!(shown(NAMES[4]), ["Anna", "שרה כהן", "محمد علي"]);
    assert_eq!(
        shown(["Ёжик и\u{306}", "Ґанна Їжак", "Әсем Ўсманова"])[1..],
        ["Ґанна Їжак", "Әсем Ўсманова"]
    );
}

#[test]
fn a_right_to_left_title_shares_its_text_with_no_other_words() {
    let title = "نادي الورق";
    let picture = Picture {
        title: Some(title.into()),
        ..picture(Language::English, 1, NAMES[0], |_| (0, 0))
    };
    let tree = picture.canvas().tree().unwrap();
    let texts = tree.root().children().iter().filter_map(|node| match node {
        Node::Text(text) => Some(text.chunks()[0].text()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(texts.filter(|text| text.contains(title))), [title]);
}

#[test]
fn every_picture_is_a_png_of_a_modest_size() {
    for (number, picture) in pictures().iter().enumerate() {
        let png = picture.paint().unwrap();
        assert!(png.starts_with(b"\x89PNG") && (10_000..400_000).contains(&png.len()));
        if let Some(folder) = std::env::var_os("PICTURES") {
            std::fs::write(std::path::Path::new(&folder).join(format!("{number}.png")), png)
                .unwrap();
        }
    }
}
