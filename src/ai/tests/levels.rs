//! How each level plays.

use std::collections::BTreeSet;

use super::*;
use crate::ai::{Effort, Level, choose_within};

/// Every move that a level makes in this position, over some seeds.
fn moves(level: Level, view: &SeatView) -> String {
    let seeds = 0..if level == Level::Expert { 4 } else { 30 };
    let choose = |seed| choose_within(view, level, Effort::of(WORK), &mut seeded(seed)).unwrap();
    let made: BTreeSet<_> = seeds.map(|seed| choose(seed).to_string()).collect();
    Vec::from_iter(made).join(" ")
}

#[test]
fn every_level_plays_whole_matches_under_every_house_rule() {
    for (seed, rules) in (0..).zip(house_rules()) {
        play(rules, seed, |_, view, rng| {
            let level = Level::ALL[usize::from(view.seat().number())];
            // The match refuses an illegal move. Most of the expert's are made in a hurry.
            let is_searched = view.public().moves_by(view.seat()) % 16 == 0;
            choose_within(view, level, Effort::of(WORK * u32::from(is_searched)), rng).unwrap()
        });
    }
}

#[test]
fn no_level_makes_an_absurd_move() {
    let wild = json!({"sixes": "wild"});
    for level in Level::ALL {
        assert_eq!(moves(level, &view(3, "QD KD AD", "")), "3", "{level}");
        assert_eq!(moves(level, &view(3, "6S 7C 7H", "1 1")), "0", "{level}");
        // It needs every trick that is left.
        assert_eq!(moves(level, &view(2, "AD 7D", "0 0 2 KD 8D")), "AD", "{level}");
        // It has bid none, and a six would let it off.
        assert_eq!(moves(level, &view(2, "AH 6S", "1 1 0 7H 8H")), "6S", "{level}");
        assert_eq!(moves(level, &view_by(&wild, 1, "6S", "0 0 1 AD KD")), "6S:take", "{level}");
        assert_eq!(moves(level, &view_by(&wild, 1, "6S", "0 0 0 AD KD")), "6S:blank", "{level}");
    }
}

#[test]
fn every_level_bids_the_rarest_hands_in_full() {
    let trumps = "7D 8D 9D 10D JD QD KD AD";
    for level in Level::ALL {
        assert_eq!(moves(level, &view(8, trumps, "")), "8", "{level}");
        assert_eq!(moves(level, &view(11, &format!("{trumps} AS AC AH"), "")), "11", "{level}");
        assert_eq!(moves(level, &view(11, &format!("{trumps} 7S 7C 7H"), "")), "8", "{level}");
        let wild = view_by(&json!({"sixes": "wild"}), 9, "6S 6C 10D JD QD KD AD AS AH", "");
        assert_eq!(moves(level, &wild), "9", "{level}");
    }
}

#[test]
fn no_level_bluffs_with_a_worthless_hand() {
    let (junk, rng) = (bits("7S 8S 9S 10S JS 7C 8C 9C 10C JC 7H 8H 9H 10H JH"), &mut seeded(0));
    let junk: Vec<_> = Cards::from_bits(junk).into_iter().map(|card| card.to_string()).collect();
    for size in (4..=9).cycle().take(18) {
        let hand = junk.sample(rng, size.into()).cloned().collect::<Vec<_>>().join(" ");
        for level in Level::ALL {
            let bid = choose_within(&view(size, &hand, ""), level, Effort::of(WORK), rng);
            assert!(matches!(bid, Some(Move::Bid(0..=2))), "{level} bids {bid:?} on {hand}");
        }
    }
}

#[test]
fn every_level_remembers_voids() {
    // It has made its bid, and must lose the lead. Nobody else holds a club, so that card would win.
    let [no_clubs, no_hearts] = [
        view(4, "7C 8H", "2 0 0 AC 9S 10S KC JS QS"),
        view(4, "8C 7H", "2 0 0 AH 9S 10S KH JS QS"),
    ];
    for level in Level::ALL {
        assert_eq!([moves(level, &no_clubs), moves(level, &no_hearts)], ["8H", "8C"], "{level}");
    }
}

#[test]
fn easy_has_a_beginners_habits() {
    // It ducks with its lowest card, where the others are rid of the one that would win later.
    let ducking = view(3, "7H KH", "2 1 0 AS KS 7S AH 8H");
    assert!(moves(Level::Easy, &ducking).contains("7H"));
    assert_eq!([Level::Normal, Level::Expert].map(|level| moves(level, &ducking)), ["KH", "KH"]);
}

#[test]
fn a_search_that_is_out_of_time_stops_after_its_first_batch() {
    let asked = std::cell::Cell::new(0);
    let is_out_of_time = &|| asked.replace(asked.get() + 1) == 0;
    let view = view(7, "7S JS 9C KC 8H AH 9D", "2 2 3");
    let choice = choose_within(
        &view,
        Level::Expert,
        Effort { is_out_of_time, ..Effort::FULL },
        &mut seeded(0),
    );
    assert!(view.legal_moves().contains(&choice.unwrap()) && asked.get() == 1);
}
