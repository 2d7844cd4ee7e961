//! Rules out plain blunders in a round's last tricks, by going through every deal and every line of play.
//!
//! A choice *beats* another if it does at least as well on every deal, both when the rivals hinder it
//! and when they help it, and better on some. Sampling can miss that. The margin has the last word.

use super::{
    Action, Bits, Board, Features, Hands, Observation,
    board::{DECK, SIXES, each, suit_cards},
};

const MOST_TRICKS: u8 = 3;
/// Enough for every ending of two tricks, and for those of three in which few cards are unseen.
const MOST_DEALS: usize = 2_000;
/// A choice that lowers the chance of winning the match by more than this, on any deal, beats no other.
const MATCH_TOLERANCE: f32 = 0.02;
/// Giving up points of one's own to gain no more than this on the rivals looks like a blunder too.
const MARGIN_TOLERANCE: f32 = 1.0;

/// The choice itself, or if others beat it, one of those that nothing beats.
pub fn improve(seen: &Observation, mut choice: Action) -> Action {
    let Some(deals) = distinct_deals(&seen.board, seen.hand) else { return choice };
    let choices = Features::new(&seen.board, seen.hand).choices();
    for figure in [Board::points, Board::margin] {
        while let Some(better) =
            each(choices).find(|&it| it != choice && beats(seen, &deals, figure, [it, choice]))
        {
            choice = better;
        }
    }
    choice
}

fn beats(
    seen: &Observation,
    deals: &[Hands],
    figure: fn(&Board, usize) -> f32,
    [one, other]: [Action; 2],
) -> bool {
    let (board, me) = (seen.board, seen.board.turn());
    // The largest gain, or `None` as soon as there is a loss.
    let gain = |value: &dyn Fn(&Board) -> f32, tolerance: f32| {
        deals.iter().try_fold(0.0, |most: f32, &hands| {
            let [one, other] = [one, other].map(|it| outcomes(board, hands, it, me, value));
            let (worst, best) = (one.0 - other.0, one.1 - other.1);
            (worst.min(best) >= -tolerance).then_some(most.max(worst).max(best))
        })
    };
    let win_chance = |end: &Board| seen.stakes.win_chance(end, me).unwrap_or_default();
    gain(&|end| figure(end, me), 0.0) > Some(0.0)
        && gain(&|end| end.margin(me), MARGIN_TOLERANCE).is_some()
        && gain(&win_chance, MATCH_TOLERANCE).is_some()
}

/// What `me` can get after this action on this deal: if the rivals hinder, and if they help.
fn outcomes(
    mut board: Board,
    mut hands: Hands,
    action: Action,
    me: usize,
    value: &dyn Fn(&Board) -> f32,
) -> (f32, f32) {
    board.apply(action, &mut hands[board.turn()]);
    if board.is_over() {
        let value = value(&board);
        return (value, value);
    }
    let hindered = if board.turn() == me { f32::max } else { f32::min };
    each(board.legal(hands[board.turn()]))
        .map(|next| outcomes(board, hands, next, me, value))
        .reduce(|a, b| (hindered(a.0, b.0), a.1.max(b.1)))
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
    deal(board, DECK & !hand & !board.played, hands, &mut deals)?;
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
