//! The search's fast copy of the rules agrees with the real ones.

use std::collections::HashSet;

use super::*;
use crate::{
    ai::search::{
        Features, Observation,
        board::{action_of, each, pick, suit_cards},
    },
    game::{Seat, points},
};

#[test]
fn the_board_agrees_with_the_rules_on_every_move_void_and_score() {
    for (seed, rules) in (0..24).zip(house_rules().into_iter().cycle()) {
        play(rules, seed, |game, view, rng| {
            let Observation { mut board, mut hand, .. } = Observation::of(view).unwrap();
            let legal: HashSet<_> = each(board.legal(hand)).map(|it| board.move_of(it)).collect();
            assert_eq!(legal, view.legal_moves().into_iter().collect(), "seed {seed}");
            for (index, seat) in Seat::ALL.into_iter().enumerate() {
                let held = game.seat_view(seat).hand();
                assert_eq!((board.holds(index), board.lacks(index) & held.bits()), (held.len(), 0));
            }
            let (choice, mut after) = (any_move(view, rng), game.clone());
            board.apply(action_of(choice), &mut hand);
            after.apply(view.seat(), choice).unwrap();
            let number = usize::from(view.public().round().number());
            match after.public_view().sheet().rounds.get(number - 1) {
                None => assert_eq!(after.public_view().turn(), Some(Seat::ALL[board.turn()])),
                Some(score) => {
                    let due = Seat::ALL.map(|s| f32::from(points(score.bids[s], score.taken[s])));
                    assert!(board.is_over() && [0, 1, 2].map(|seat| board.points(seat)) == due);
                }
            }
            choice
        });
    }
}

#[test]
fn a_card_off_suit_shows_a_void_unless_it_is_a_six() {
    let lacks =
        |rules, moves| Observation::of(&view_by(&rules, 2, "AH AC", moves)).unwrap().board.lacks(1);
    let [spades, _, _, trumps] = [0, 1, 2, 3].map(suit_cards);
    assert_eq!(lacks(json!({}), "0 0 0 KS 7H"), spades);
    assert_eq!(lacks(json!({}), "0 0 0 KS 6C"), 0);
    assert_eq!(lacks(json!({"must_trump": true}), "0 0 0 KS 7H"), spades | trumps);
    assert_eq!(lacks(json!({"must_trump": true}), "0 0 0 KS 7D"), spades);
    assert_eq!(lacks(json!({"must_trump": true}), "0 0 0 KS 6C"), 0);
    assert_eq!(lacks(json!({"sixes": "wild"}), "0 0 0 KS 7H"), spades & !bits("6S"));
    assert_eq!(lacks(json!({"sixes": "wild"}), "0 0 0 KS 6C:take"), 0);
    assert_eq!(lacks(json!({"sixes": "wild"}), "0 0 0 6C:blank 7H"), 0);
}

#[test]
fn cards_are_one_choice_when_nothing_live_lies_between_them() {
    let choices = |view: SeatView| {
        let Observation { board, hand, .. } = Observation::of(&view).unwrap();
        let features = Features::new(&board, hand);
        let names = |choice| each(features.equals(choice)).map(|it| board.move_of(it).to_string());
        let runs = each(features.choices()).map(|it| names(it).collect::<Vec<_>>().join("="));
        runs.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(choices(view(6, "6S 7S 8S AS 6C 7C", "0 0 0")), "6S 7S=8S AS 6C 7C");
    assert_eq!(choices(view(4, "9H QH AH", "0 0 0 JH 10H 7H")), "9H=QH AH");
    assert_eq!(choices(view(3, "9H JH AD", "0 0 0 10H")), "9H JH");
    assert_eq!(choices(view(3, "9H JH AD", "0 0 0 10H KH")), "9H=JH");
    assert_eq!(
        choices(view_by(&json!({"sixes": "wild"}), 3, "6S 6C 7C", "0 0 0")),
        "6S:blank=6C:blank 7C 6S:take=6C:take"
    );
}

#[test]
fn a_random_number_picks_each_member_of_a_set_in_turn() {
    for set in [1, 1 << 45, 0x2013_8000_ff01, (1 << 46) - 1_u64] {
        let count = u64::from(set.count_ones());
        let randoms = (0..count).map(|place| (((2 * place + 1) << 31) / count) as u32);
        assert!(randoms.map(|random| pick(set, random)).eq(each(set)), "{set:x}");
    }
}
