//! Whatever is typed means only legal moves, at every turn of a match with wild sixes.

#![no_main]

use std::sync::LazyLock;

use alenkin::{
    game::{Match, Rules, SeatView, Sixes},
    testing::{Draw, parsers::Typed},
};

static TURNS: LazyLock<Vec<SeatView>> = LazyLock::new(|| {
    let mut rules = Rules::default();
    rules.sixes = Sixes::Wild;
    let Draw { first_dealer, deals, .. } = Draw::series(1)(rules);
    let (mut game, mut turns) = (Match::new(rules, first_dealer, deals).unwrap(), Vec::new());
    while let Some(seat) = game.public_view().turn() {
        turns.push(game.seat_view(seat));
        game.apply(seat, game.seat_view(seat).legal_moves()[0]).unwrap();
    }
    turns
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(typed) = Typed::read(text) else { return };
    for view in TURNS.iter() {
        if let Ok(meaning) = typed.meaning(view) {
            assert!(meaning.moves.len() == 1 || (meaning.moves.len() > 1 && !meaning.is_sure));
            assert!(meaning.moves.iter().all(|choice| view.legal_moves().contains(choice)));
        }
    }
});
