//! Rules out plain blunders in a round's last tricks, by going through every deal and every line of play.
//!
//! A choice *beats* another if it does at least as well on every deal, both when the rivals hinder it
//! and when they help it, and better on some. Sampling can miss that. The margin has the last word.

use std::{array::from_fn, iter::zip};

use rustc_hash::FxHashMap;

use super::{
    Action, Bits, Board, Features, Hands, Observation,
    board::{SIXES, each, suit_cards},
};

const MOST_TRICKS: u8 = 3;
/// Enough for every ending of two tricks, and for those of three in which few cards are unseen.
const MOST_DEALS: usize = 2_000;
/// A choice that lowers the chance of winning the match by more than this, on any deal, beats no other.
const MATCH_TOLERANCE: f32 = 0.02;
/// Giving up points of one's own to gain no more than this on the rivals looks like a blunder too.
const MARGIN_TOLERANCE: f32 = 1.0;

/// One's own points, the margin, and the chance of winning the match.
type Figures = [f32; 3];

/// A way to compare choices: the figure that must gain, and how much each figure may lose.
type Measure = (usize, Figures);
const BY_POINTS: Measure = (0, [0.0, MARGIN_TOLERANCE, MATCH_TOLERANCE]);
const BY_MARGIN: Measure = (1, [f32::INFINITY, 0.0, MATCH_TOLERANCE]);

/// The choice itself, or if others beat it, one of those that nothing beats.
pub fn improve(seen: &Observation, mut choice: Action) -> Action {
    let Some(mut ending) = Ending::of(seen) else { return choice };
    let choices = Features::new(&seen.board, seen.hand).choices();
    for measure in [BY_POINTS, BY_MARGIN] {
        while let Some(better) =
            each(choices).find(|&it| it != choice && ending.beats(it, choice, measure))
        {
            choice = better;
        }
    }
    choice
}

/// Whether one choice beats another in the margin. `false` if the ending is too large to tell.
pub fn beats(seen: &Observation, one: Action, other: Action) -> bool {
    Ending::of(seen).is_some_and(|mut ending| ending.beats(one, other, BY_MARGIN))
}

struct Ending<'a> {
    seen: &'a Observation,
    deals: Vec<Hands>,
    /// By choice and deal, once worked out. Most comparisons are over after a few deals.
    known: FxHashMap<(Action, usize), [Figures; 2]>,
}

impl<'a> Ending<'a> {
    fn of(seen: &'a Observation) -> Option<Self> {
        let deals = distinct_deals(&seen.board, seen.hand)?;
        Some(Self { seen, deals, known: FxHashMap::default() })
    }

    fn beats(&mut self, one: Action, other: Action, (figure, tolerances): Measure) -> bool {
        let mut is_better = false;
        for (number, &deal) in self.deals.iter().enumerate() {
            let [one, other] = [one, other].map(|choice| {
                let work_out = || outcomes(self.seen, self.seen.board, deal, choice);
                *self.known.entry((choice, number)).or_insert_with(work_out)
            });
            for (one, other) in zip(one, other) {
                if (0..3).any(|n| other[n] - one[n] > tolerances[n]) {
                    return false;
                }
                is_better |= one[figure] > other[figure];
            }
        }
        is_better
    }
}

/// What the seat can get after this action on this deal: if the rivals hinder, and if they help.
fn outcomes(
    seen: &Observation,
    mut board: Board,
    mut hands: Hands,
    action: Action,
) -> [Figures; 2] {
    let me = seen.board.turn();
    board.apply(action, &mut hands[board.turn()]);
    if board.is_over() {
        let chance = seen.stakes.win_chance(&board, me).unwrap_or_default();
        return [[board.points(me), board.margin(me), chance]; 2];
    }
    let hindered = if board.turn() == me { f32::max } else { f32::min };
    each(board.legal(hands[board.turn()]))
        .map(|next| outcomes(seen, board, hands, next))
        .reduce(|a, b| [from_fn(|n| hindered(a[0][n], b[0][n])), from_fn(|n| a[1][n].max(b[1][n]))])
        .expect("a legal move")
}

/// One deal for each way in which the rivals' cards can rank among those in sight. `None` if the
/// ending is too large to go through.
pub fn distinct_deals(board: &Board, hand: Bits) -> Option<Vec<Hands>> {
    if board.left > MOST_TRICKS {
        return None;
    }
    let mut hands = [0; 3];
    hands[board.turn()] = hand;
    let mut deals = Vec::new();
    deal(board, board.unseen(hand), hands, &mut deals)?;
    Some(deals)
}

/// Gives the lowest of the `undealt` cards to either rival, or to neither, and goes on with the rest.
fn deal(board: &Board, undealt: Bits, hands: Hands, deals: &mut Vec<Hands>) -> Option<()> {
    let rivals = [1, 2].map(|places| (board.turn() + places) % 3);
    let missing = |seat: usize| board.holds(seat) - hands[seat].count_ones() as usize;
    match missing(rivals[0]) + missing(rivals[1]) {
        0 => {
            deals.push(hands);
            return (deals.len() <= MOST_DEALS).then_some(());
        }
        cards if cards > undealt.count_ones() as usize => return Some(()),
        _ => {}
    }
    let card = undealt & undealt.wrapping_neg();
    for seat in rivals {
        if missing(seat) > 0 && board.lacks(seat) & card == 0 {
            let mut hands = hands;
            hands[seat] |= card;
            deal(board, undealt & !card, hands, deals)?;
        }
    }
    // Cards with none in sight between them play alike, so to skip one is to skip those above it too.
    let suit = suit_cards(card.trailing_zeros() as usize / 9);
    let in_sight = (hands[board.turn()] | board.best_card) & suit & card.wrapping_neg();
    let below_those = (in_sight & in_sight.wrapping_neg()).wrapping_sub(1);
    let alike = if card & SIXES != 0 { card } else { suit & below_those };
    deal(board, undealt & !alike, hands, deals)
}
