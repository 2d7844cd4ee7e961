//! The easy and normal levels, which search little or not at all.

use super::heuristic;
use crate::{
    ai::{
        FastRng,
        search::{
            Action, Bits, Board, Candidate, Evaluation, Features, Kind, NETS, Observation,
            RivalStyles,
            board::{TRUMP, action_of, each, suit_cards},
            endings,
        },
    },
    game::SeatView,
};

/// Normal plays the heuristic's move if the policy scores it at most this many points below its own best.
const NORMAL_TOLERANCE: f32 = 3.2;
/// Easy follows its habit if that costs at most this many points, before any tripling.
const EASY_TOLERANCE: f32 = 20.0;

/// Plays the heuristic's move, unless the policy clearly prefers another move.
pub fn normal(view: &SeatView, seen: &Observation) -> Action {
    let (board, hand) = (&seen.board, seen.hand);
    let scores = NETS.policy.scores(board, hand, [Kind::Sound; 3]);
    let by_rule = heuristic::rule_based_move(view).map(action_of);
    let by_rule = by_rule.map(|action| Features::new(board, hand).choice_for(action));
    let is_good =
        |&choice: &Action| scores.of(scores.best()) - scores.of(choice) <= NORMAL_TOLERANCE;
    let choice = by_rule.filter(is_good).unwrap_or(scores.best());
    let least = if board.is_bidding() { seen.sure_tricks() } else { 0 };
    endings::improve(seen, choice.max(least))
}

/// Follows a beginner's habit, unless a short search shows that it would cost too much.
pub fn easy(view: &SeatView, seen: &Observation, rng: &mut FastRng) -> Action {
    let (board, hand) = (&seen.board, seen.hand);
    let habit =
        if board.is_bidding() { beginner_bid(board, hand) } else { beginner_play(board, hand) };
    let (habit, normal) = (Features::new(board, hand).choice_for(habit), normal(view, seen));
    if habit == normal {
        return habit;
    }
    let candidates = [habit, normal].map(|action| Candidate::new(action, 0.0)).into();
    let Some(mut evaluation) = Evaluation::new(seen, &RivalStyles::prior(seen), candidates, 0, rng)
    else {
        return normal;
    };
    evaluation.play_batch(rng);
    let [by_habit, by_normal] = [&evaluation.candidates[0], &evaluation.candidates[1]];
    let cost = by_normal.margin(board.turn()) - by_habit.margin(board.turn())
        + by_normal.standard_error(by_habit);
    if cost <= EASY_TOLERANCE { habit } else { normal }
}

/// A trick for each trump, ace, king and wild six, whatever the others have bid.
fn beginner_bid(board: &Board, hand: Bits) -> Action {
    let honours: Bits = (0..4).map(|suit| 3 << (suit_cards(suit).ilog2() - 1)).sum();
    (hand & (honours | suit_cards(TRUMP) | board.wild_cards())).count_ones() as Action
}

/// The strongest card while tricks are wanted and it can win, and otherwise the weakest. So it
/// spends its winners early, and keeps high cards when it should be rid of them.
fn beginner_play(board: &Board, hand: Bits) -> Action {
    let legal = board.legal(hand);
    // Even a beginner avoids leading a suit that somebody lacks.
    let lacked = board.lacks((board.turn() + 1) % 3) | board.lacks((board.turn() + 2) % 3);
    let safe_leads = Some(legal & !lacked).filter(|&rest| rest != 0 && board.on_table == 0);
    let plays = || each(safe_leads.unwrap_or(legal));
    let is_trump = |play| board.suit_of(play) == TRUMP;
    let strength = |&play: &Action| (board.power_of(play), is_trump(play), play % 9);
    let wants_tricks = board.taken[board.turn()] != board.bids[board.turn()];
    let winners = plays().filter(|&play| wants_tricks && board.power_of(play) >= board.best.max(1));
    winners.max_by_key(strength).or(plays().min_by_key(strength)).expect("a legal play")
}
