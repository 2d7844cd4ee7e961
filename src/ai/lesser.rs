//! The two lower levels.

use super::{
    Dice,
    board::{Action, Bits, Board, TRUMP, action_of, each, suit_cards},
    expert::{self, Effort, LEAST_WORK, RARE_BID},
    features::Features,
    rivals::Rivals,
    sight::Sight,
    style::Nets,
    thumb,
    trial::{Candidate, Trial},
};
use crate::game::SeatView;

/// The most by which the policy may score a move below its best, and normal still make it.
const NORMAL_OVERLOOKS: f32 = 7.5;
/// The most that a habit may cost, in points before any tripling, and easy still follow it.
const EASY_OVERLOOKS: f32 = 20.0;

/// Plays by a club player's rules of thumb, unless the policy clearly prefers another move.
pub fn normal(nets: &Nets, view: &SeatView, sight: &Sight, dice: &mut Dice) -> Action {
    let (board, hand) = (&sight.board, sight.hand);
    let scores = nets.policy.scores(board, hand, [false; 3]);
    let by_rule = thumb::rule_based_move(view).map(action_of);
    let by_rule = by_rule.map(|action| Features::new(board, hand).choice_for(action));
    let is_sound =
        |&choice: &Action| scores.of(scores.best()) - scores.of(choice) <= NORMAL_OVERLOOKS;
    let choice = by_rule.filter(is_sound).unwrap_or(scores.best());
    match choice.max(sight.sure_tricks()) {
        _ if !board.is_bidding() => choice,
        RARE_BID.. => expert::choose(nets, sight, Effort::of(LEAST_WORK), dice),
        bid => bid,
    }
}

/// Follows a beginner's habit, unless a glance ahead shows that it would cost too much.
pub fn easy(nets: &Nets, view: &SeatView, sight: &Sight, dice: &mut Dice) -> Action {
    let (board, hand) = (&sight.board, sight.hand);
    let habit = if board.is_bidding() { hopeful_bid(board, hand) } else { hasty_play(board, hand) };
    let (habit, sound) =
        (Features::new(board, hand).choice_for(habit), normal(nets, view, sight, dice));
    if habit == sound {
        return habit;
    }
    let candidates = [habit, sound].map(|action| Candidate::new(action, 0.0)).into();
    let Some(mut trial) = Trial::new(nets, sight, &Rivals::unread(sight), candidates, 0, dice)
    else {
        return sound;
    };
    trial.play_a_batch(dice);
    let [by_habit, by_sense] = [&trial.candidates[0], &trial.candidates[1]];
    let cost = by_sense.margin() - by_habit.margin() + by_sense.noise(by_habit);
    if cost <= EASY_OVERLOOKS { habit } else { sound }
}

/// A trick for each trump, ace, king and wild six, whatever the others have bid.
fn hopeful_bid(board: &Board, hand: Bits) -> Action {
    let honours: Bits = (0..4).map(|suit| 3 << (suit_cards(suit).ilog2() - 1)).sum();
    (hand & (honours | suit_cards(TRUMP) | board.wild_cards())).count_ones() as Action
}

/// The strongest card while tricks are wanted and it can win, and otherwise the weakest. So it
/// spends its winners early, and keeps high cards when it should be rid of them.
fn hasty_play(board: &Board, hand: Bits) -> Action {
    let legal = board.legal(hand);
    // Even a beginner is wary of leading a suit that somebody lacks.
    let lacked = board.lacks((board.turn() + 1) % 3) | board.lacks((board.turn() + 2) % 3);
    let wary = Some(legal & !lacked).filter(|&rest| rest != 0 && board.on_table == 0);
    let plays = || each(wary.unwrap_or(legal));
    let is_trump = |play| board.suit_of(play) == TRUMP;
    let strength = |&play: &Action| (board.power_of(play), is_trump(play), play % 9);
    let wants_tricks = board.taken[board.turn()] != board.bids[board.turn()];
    let winners = plays().filter(|&play| wants_tricks && board.power_of(play) >= board.best.max(1));
    winners.max_by_key(strength).or(plays().min_by_key(strength)).expect("a legal play")
}
