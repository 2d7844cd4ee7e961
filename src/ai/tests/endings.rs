//! Normal and the expert make no move that another beats on every deal.

use super::*;
use crate::ai::{
    Effort, Level, choose_within,
    players::heuristic::rule_based_move,
    search::{
        Action, Board, Observation,
        board::{action_of, each},
        endings::{distinct_deals, improve},
    },
};

/// The margins that the seat `me` can reach from here, if the rivals hinder it and if they help.
fn range(mut board: Board, mut hands: [Bits; 3], action: Action, me: usize) -> [f32; 2] {
    board.apply(action, &mut hands[board.turn()]);
    if board.is_over() {
        return [board.margin(me); 2];
    }
    let lines: Vec<_> =
        each(board.legal(hands[board.turn()])).map(|it| range(board, hands, it, me)).collect();
    let [hindered, helped] = [0, 1].map(|end| lines.iter().map(move |line| line[end]));
    let hindered = hindered.reduce(if board.turn() == me { f32::max } else { f32::min });
    [hindered.unwrap(), helped.reduce(f32::max).unwrap()]
}

/// The legal moves that another does as well as on every one of these deals, and better on some.
fn blunders(Observation { board, hand, .. }: &Observation, deals: &[[Bits; 3]]) -> Vec<Action> {
    let results = |action| -> Vec<f32> {
        deals.iter().flat_map(|&deal| range(*board, deal, action, board.turn())).collect()
    };
    let all: Vec<_> = each(board.legal(*hand)).map(|action| (action, results(action))).collect();
    let beats = |one: &Vec<f32>, other| one != other && one.iter().zip(other).all(|(a, b)| a >= b);
    let beaten = all.iter().filter(|(_, own)| all.iter().any(|(_, other)| beats(other, own)));
    beaten.map(|(action, _)| *action).collect()
}

/// `SCALE=20 cargo test --release --lib endings -- --nocapture` goes through more and larger ones.
#[test]
fn no_move_is_beaten_on_every_deal_in_thousands_of_endings() {
    let (mut endings, mut with_a_blunder) = (0, 0);
    for (seed, rules) in (0..180 * scale()).zip(house_rules().into_iter().cycle()) {
        play(rules, seed.into(), |_, view, rng| {
            if view.public().round().hand_size() > 1 && view.public().round().is_bidding() {
                return rule_based_move(view).unwrap();
            }
            let is_ending = view.hand().len() <= 3 && view.legal_moves().len() > 1;
            let blind = is_ending.then(|| with_totals(view, Value::Null));
            let seen = blind.as_ref().map(|blind| Observation::of(blind).unwrap());
            let most = if view.hand().len() == 3 { 20 } else { 200 } * scale() as usize;
            let deals = seen.as_ref().and_then(|seen| every_deal(seen, most));
            if let (Some(blind), Some(seen), Some(deals)) = (blind, seen, deals) {
                let blunders = blunders(&seen, &deals);
                let work = if scale() > 1 || endings % 100 == 0 { WORK } else { 0 };
                for level in [Level::Normal, Level::Expert] {
                    let choice = choose_within(&blind, level, Effort::of(work), rng).unwrap();
                    assert!(!blunders.contains(&action_of(choice)), "{level}, {choice}: {blind:?}");
                }
                // Whatever a search or a rule of thumb comes up with is mended.
                for &blunder in &blunders {
                    assert!(!blunders.contains(&improve(&seen, blunder)), "{blunder}: {blind:?}");
                }
                endings += 1;
                with_a_blunder += u32::from(!blunders.is_empty());
            }
            any_move(view, rng)
        });
    }
    println!("{endings} endings, of which {with_a_blunder} allow a blunder");
    assert!(endings >= 2_000 && with_a_blunder >= 500, "{endings}, {with_a_blunder}");
}

#[test]
fn no_ace_is_wasted_on_a_ruff() {
    for (hand, moves, due) in [("AD QD", "0 0 2 9H 10H", "QD"), ("AD AS", "1 0 1 9H 10H", "AS")] {
        for totals in [Value::Null, json!([0, 5, 10]), json!([10, 5, 0])] {
            let view = with_totals(&view(2, hand, moves), totals);
            for (seed, level) in (0..20).zip([Level::Normal, Level::Expert].into_iter().cycle()) {
                let choice = choose_within(&view, level, Effort::of(WORK), &mut seeded(seed));
                assert_eq!(choice, Some(named(due)), "{level}");
            }
        }
    }
}

#[test]
fn even_the_widest_ending_of_two_tricks_is_gone_through() {
    // On lead in round 2, any of 32 cards may be out.
    for (hand, moves) in [("9S QD", "1 1 1"), ("10H 10C", "0 0 0"), ("9D QD", "2 0 0")] {
        let seen = Observation::of(&view(2, hand, moves)).unwrap();
        assert!(distinct_deals(&seen.board, seen.hand).is_some());
    }
}
