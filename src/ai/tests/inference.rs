//! What the players conclude about the cards and the people that they cannot see.

use std::collections::HashMap;

use super::*;
use crate::{
    ai::{
        Effort, Level,
        board::{DECK, each},
        choose_move, choose_within,
        guesses::Guesses,
        rivals::{Rivals, likelihood},
        sight::Sight,
        style::NETS,
        textbook_move,
        unseen::Unseen,
    },
    game::Seat,
};

/// Every pair of hands that the rivals can hold, with one or two cards each.
fn every_deal(Sight { board, hand, .. }: &Sight) -> Vec<[Bits; 3]> {
    let hands = |seat: usize| {
        let pool = DECK & !hand & !board.played & !board.lacks(seat);
        let pairs =
            each(pool).flat_map(|a| each(pool).map(move |b| (a, b))).filter(|(a, b)| a <= b);
        let sets = pairs.map(|(a, b)| 1_u64 << a | 1 << b);
        sets.filter(|set| set.count_ones() as usize == board.holds(seat)).collect::<Vec<_>>()
    };
    let [me, next, last] = [0, 1, 2].map(|places| (board.turn() + places) % 3);
    let mut deals = Vec::new();
    for first in hands(next) {
        for second in hands(last).into_iter().filter(|second| first & second == 0) {
            let mut deal = [0; 3];
            (deal[me], deal[next], deal[last]) = (*hand, first, second);
            deals.push(deal);
        }
    }
    deals
}

/// A position late in a large round, in which the two rivals lack different suits.
fn late_position() -> Sight {
    let mut found = None;
    for seed in 0.. {
        play(Rules::default(), seed, |_, view, dice| {
            let sight = Sight::of(view).unwrap();
            let [a, b] = [1, 2].map(|n| sight.board.lacks((sight.board.turn() + n) % 3));
            let unseen = DECK & !sight.hand & !sight.board.played;
            let is_late = (sight.board.size, sight.board.left, sight.board.on_table) == (10, 2, 0);
            if is_late && unseen & a & !b != 0 && unseen & b & !a != 0 {
                found = Some(sight).filter(|sight| every_deal(sight).len() >= 30).or(found.take());
            }
            choose_move(view, Level::Normal, dice).unwrap()
        });
        if let Some(sight) = found {
            return sight;
        }
    }
    unreachable!()
}

#[test]
fn the_baselines_deals_are_uniform_among_those_that_fit_the_voids() {
    let (sight, dice) = (late_position(), &mut dice(0));
    let mut counts: HashMap<_, f32> = every_deal(&sight).into_iter().map(|it| (it, 0.0)).collect();
    let mut unseen = Unseen::new(&sight.board, sight.hand).unwrap();
    for _ in 0..1_000 * counts.len() {
        *counts.get_mut(&unseen.deal(dice)).expect("a deal that fits") += 1.0;
    }
    // Four standard deviations.
    assert!(counts.values().all(|count| (count - 1_000.0).abs() < 127.0), "{counts:?}");
}

#[test]
fn guesses_come_as_often_as_bayes_rule_says() {
    let (sight, dice) = (late_position(), &mut dice(0));
    let rivals = Rivals::sure_of(&sight, 2);
    let company = rivals.likeliest(&NETS);
    let weight = |deal: &[Bits; 3]| {
        let likelihoods = sight.deeds.iter().map(|deed| {
            let (seat, board) = (deed.board.turn(), &deed.board);
            let (hand, style) = (deal[seat] | deed.shown, company.styles[seat]);
            likelihood(deed, hand, company.scores(board, hand), style.sharpness)
        });
        likelihoods.product::<f32>()
    };
    let mut due: HashMap<_, _> = every_deal(&sight).iter().map(|it| (*it, weight(it))).collect();
    let (sum, count) = (due.values().sum::<f32>(), due.len() as f32);
    due.values_mut().for_each(|chance| *chance /= sum);
    let from_uniform: f32 = due.values().map(|chance| (chance - 1.0 / count).abs() / 2.0).sum();
    let mut guesses = Guesses::new(&NETS, &sight, &rivals, 100, dice).unwrap();
    for _ in 0..40_000 {
        *due.get_mut(&guesses.draw(dice).hands).expect("a deal that fits") -= 1.0 / 40_000.0;
    }
    let from_guesses: f32 = due.values().map(|error| error.abs() / 2.0).sum();
    assert!(from_guesses < 0.05 && from_uniform > 0.25, "{from_guesses}, {from_uniform}");
}

#[test]
fn a_bid_of_one_on_one_card_is_taken_for_a_trump() {
    let trump_share = |moves| {
        let (sight, dice) = (Sight::of(&view(1, "7S", moves)).unwrap(), &mut dice(0));
        let mut guesses = Guesses::new(&NETS, &sight, &Rivals::unread(&sight), 100, dice).unwrap();
        let trumps = bits("7D 8D 9D 10D JD QD KD AD");
        (0..500).filter(|_| guesses.draw(dice).hands[1] & trumps != 0).count() / 5
    };
    let [after_one, after_none] = ["0 1", "0 0"].map(trump_share);
    assert!(after_one > 70 && after_none < 10, "{after_one}%, {after_none}%");
}

#[test]
fn a_few_rounds_tell_a_naive_rival_from_a_sound_one_and_from_a_random_one() {
    let [me, naive, other] = Seat::ALL;
    for is_sound in [true, false] {
        let mut last = None;
        play(Rules::default().with_top(6).unwrap(), 1, |_, view, dice| match view.seat() {
            seat if seat == naive => textbook_move(view, 500, dice).unwrap(),
            seat if seat == other && !is_sound => any_move(view, dice),
            seat => {
                last = Sight::of(view).filter(|_| seat == me).or(last.take());
                choose_within(view, Level::Expert, Effort::of(0), dice).unwrap()
            }
        });
        let [_, first, second] = Rivals::read(&NETS, &last.unwrap()).likeliest(&NETS).styles;
        assert!(first.is_naive && first.sharpness > 0.0, "{first:?}");
        assert!(if is_sound { !second.is_naive } else { second.sharpness == 0.0 }, "{second:?}");
    }
}
