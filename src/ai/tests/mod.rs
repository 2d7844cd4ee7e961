//! The computer players' tests, and the positions that they share.

mod advice;
mod endings;
mod inference;
mod levels;
mod open_play;
mod reasons;
mod rules;
mod stakes;

use rand::{SeedableRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    FastRng,
    search::{Bits, Observation, board::each},
};
use crate::game::{Cards, Match, Move, Position, Rules, SeatView, Sixes, draw::Draw};

/// A debug build searches slowly.
const WORK: u32 = 4_000;

/// How many times longer the sweeps are than usual.
fn scale() -> u32 {
    std::env::var("SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn seeded(seed: u64) -> FastRng {
    FastRng::seed_from_u64(seed)
}

fn bits(cards: &str) -> Bits {
    cards.parse::<Cards>().unwrap().bits()
}

fn named(choice: &str) -> Move {
    choice.parse().unwrap()
}

/// The view of whoever is on turn and holds `hand` after these moves. Seat 0 has bid first.
fn view_by(rules: &Value, round: u8, hand: &str, moves: &str) -> SeatView {
    let moves: Vec<_> = moves.split_whitespace().collect();
    let bids = [0, 1, 2].map(|seat| moves.get(seat).map(|bid| bid.parse::<u8>().unwrap()));
    let (hand, plays) = (Vec::from_iter(hand.split_whitespace()), moves.get(3..).unwrap_or(&[]));
    let views = [0, 1, 2].map(|seat| {
        let position = json!({"rules": rules, "round": round, "seat": seat, "dealer": 2,
                              "hand": hand, "bids": bids, "plays": plays});
        serde_json::from_value::<Position>(position).unwrap().view()
    });
    views.iter().flatten().next().unwrap_or_else(|| panic!("{views:?}")).clone()
}

fn view(round: u8, hand: &str, moves: &str) -> SeatView {
    view_by(&json!({}), round, hand, moves)
}

/// The same position with these totals, or with none, and without its earlier rounds.
fn with_totals(view: &SeatView, totals: Value) -> SeatView {
    let mut position = serde_json::to_value(Position::of(view)).unwrap();
    (position["totals"], position["history"]) = (totals, Value::Null);
    serde_json::from_value::<Position>(position).unwrap().view().unwrap()
}

/// Every pair of hands that the rivals can hold, unless there are more than `most`.
fn every_deal(seen: &Observation, most: usize) -> Option<Vec<[Bits; 3]>> {
    fn hands(pool: Bits, size: usize) -> Vec<Bits> {
        let with = |top: u8| {
            hands(pool & ((1_u64 << top) - 1), size - 1).into_iter().map(move |it| it | 1 << top)
        };
        if size == 0 { vec![0] } else { each(pool).flat_map(with).collect() }
    }
    let [me, next, last] = [0, 1, 2].map(|places| (seen.board.turn() + places) % 3);
    let held = |seat, pool: Bits| hands(pool & !seen.board.lacks(seat), seen.board.holds(seat));
    let mut deals = Vec::new();
    for first in held(next, seen.unseen()) {
        for second in held(last, seen.unseen() & !first) {
            let mut deal = [0; 3];
            (deal[me], deal[next], deal[last]) = (seen.hand, first, second);
            deals.push(deal);
        }
        if deals.len() > most {
            return None;
        }
    }
    Some(deals)
}

/// Each choice of sixes and must-trump.
fn house_rules() -> [Rules; 4] {
    [0, 1, 2, 3].map(|choice| {
        let mut rules = Rules::default();
        rules.sixes = [Sixes::Free, Sixes::Wild][choice % 2];
        rules.must_trump = choice >= 2;
        rules
    })
}

/// Plays a seeded match to its end.
fn play(
    rules: Rules,
    seed: u64,
    mut choose: impl FnMut(&Match, &SeatView, &mut FastRng) -> Move,
) -> Match {
    let rng = &mut seeded(seed);
    let draw = Draw::random(rules, rng);
    let mut game = Match::new(rules, draw.first_dealer, draw.deals).unwrap();
    while let Some(seat) = game.public_view().turn() {
        let choice = choose(&game, &game.seat_view(seat), rng);
        game.apply(seat, choice).unwrap();
    }
    game
}

fn any_move(view: &SeatView, rng: &mut FastRng) -> Move {
    *view.legal_moves().choose(rng).unwrap()
}
