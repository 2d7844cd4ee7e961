//! What the players conclude about the cards and the people that they cannot see.

use std::collections::HashMap;

use super::*;
use crate::{
    ai::{
        Effort, Level, choose_move, choose_within,
        players::ismcts,
        search::{
            Kind, Observation, RivalStyles, Unseen,
            rival_styles::{likelihood, scores_of},
            sampler::DealSampler,
        },
    },
    game::Seat,
};

fn deals_of(seen: &Observation) -> Vec<[Bits; 3]> {
    every_deal(seen, usize::MAX).unwrap()
}

/// A position late in a large round, in which the two rivals lack different suits.
fn late_position() -> Observation {
    let mut found = None;
    for seed in 0.. {
        play(Rules::default(), seed, |_, view, rng| {
            let seen = Observation::of(view).unwrap();
            let [a, b] = [1, 2].map(|n| seen.board.lacks((seen.board.turn() + n) % 3));
            let unseen = seen.unseen();
            let is_late = (seen.board.size, seen.board.left, seen.board.on_table) == (10, 2, 0);
            if is_late && unseen & a & !b != 0 && unseen & b & !a != 0 {
                found = Some(seen).filter(|seen| deals_of(seen).len() >= 30).or(found.take());
            }
            choose_move(view, Level::Normal, rng).unwrap()
        });
        if let Some(seen) = found {
            return seen;
        }
    }
    unreachable!()
}

#[test]
fn the_baselines_deals_are_uniform_among_those_that_fit_the_voids() {
    let (seen, rng) = (late_position(), &mut seeded(0));
    let mut counts: HashMap<_, f32> = deals_of(&seen).into_iter().map(|it| (it, 0.0)).collect();
    let mut unseen = Unseen::new(&seen.board, seen.hand).unwrap();
    for _ in 0..1_000 * counts.len() {
        *counts.get_mut(&unseen.deal(rng)).expect("a deal that fits") += 1.0;
    }
    // Four standard deviations.
    assert!(counts.values().all(|count| (count - 1_000.0).abs() < 127.0), "{counts:?}");
}

#[test]
fn samples_come_as_often_as_bayes_rule_says() {
    let (seen, rng) = (late_position(), &mut seeded(0));
    let rivals = RivalStyles::sure_of(&seen, 2);
    let models = rivals.likeliest();
    let weight = |deal: &[Bits; 3]| {
        let likelihoods = seen.moves.iter().map(|past| {
            let seat = past.board.turn();
            let (hand, style) = (deal[seat] | past.shown, models.styles[seat]);
            likelihood(past, hand, scores_of(style.kind, past, hand), style)
        });
        likelihoods.product::<f32>()
    };
    let mut due: HashMap<_, _> = deals_of(&seen).iter().map(|it| (*it, weight(it))).collect();
    let (sum, count) = (due.values().sum::<f32>(), due.len() as f32);
    due.values_mut().for_each(|chance| *chance /= sum);
    let from_uniform: f32 = due.values().map(|chance| (chance - 1.0 / count).abs() / 2.0).sum();
    let mut sampler = DealSampler::new(&seen, &rivals, 100, rng).unwrap();
    for _ in 0..40_000 {
        *due.get_mut(&sampler.draw(rng).hands).expect("a deal that fits") -= 1.0 / 40_000.0;
    }
    let from_samples: f32 = due.values().map(|error| error.abs() / 2.0).sum();
    assert!(from_samples < 0.05 && from_uniform > 0.25, "{from_samples}, {from_uniform}");
}

#[test]
fn a_bid_of_one_on_one_card_is_taken_for_a_trump() {
    let trump_share = |moves| {
        let (seen, rng) = (Observation::of(&view(1, "7S", moves)).unwrap(), &mut seeded(0));
        let mut sampler = DealSampler::new(&seen, &RivalStyles::prior(&seen), 100, rng).unwrap();
        let trumps = bits("7D 8D 9D 10D JD QD KD AD");
        (0..500).filter(|_| sampler.draw(rng).hands[1] & trumps != 0).count() / 5
    };
    let [after_one, after_none] = ["0 1", "0 0"].map(trump_share);
    assert!(after_one > 70 && after_none < 10, "{after_one}%, {after_none}%");
}

#[test]
fn a_few_rounds_tell_a_naive_rival_from_a_sound_one_and_from_a_random_one() {
    let [me, naive, other] = Seat::ALL;
    for is_sound in [true, false] {
        let mut last = None;
        play(Rules::default().with_top(6).unwrap(), 1, |_, view, rng| match view.seat() {
            seat if seat == naive => ismcts::choose_move(view, 500, rng).unwrap(),
            seat if seat == other && !is_sound => any_move(view, rng),
            seat => {
                last = Observation::of(view).filter(|_| seat == me).or(last.take());
                choose_within(view, Level::Expert, Effort::of(0), rng).unwrap()
            }
        });
        let [_, first, second] = RivalStyles::infer(&last.unwrap()).likeliest().styles;
        assert!(first.kind == Kind::Naive && first.sharpness > 0.0, "{first:?}");
        assert!(
            if is_sound { second.kind != Kind::Naive } else { second.sharpness == 0.0 },
            "{second:?}"
        );
    }
}
