//! The expert's search: a race between the choices, played out on guessed deals.
//!
//! A choice drops out once it is unlikely to beat the leader by anything that matters, so plain
//! decisions are quick and the work goes to close ones.

use super::{
    Dice,
    board::Action,
    rivals::Rivals,
    sight::Sight,
    style::Nets,
    trial::{Candidate, Trial},
};

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The most positions to score.
    pub work: u32,
    /// Asked between batches.
    pub is_out_of_time: &'a dyn Fn() -> bool,
}

impl Effort<'_> {
    pub const FULL: Self = Self { work: 25_000, is_out_of_time: &|| false };

    pub fn of(work: u32) -> Self {
        Self { work, ..Self::FULL }
    }
}

/// With less work than this, the policy's own choice is as good.
pub const LEAST_WORK: u32 = 2_000;
const MOST_BIDS: usize = 4;
/// The policy has met too few hands that are worth this much, and bids them too low.
pub const RARE_BID: Action = 7;
/// A point of the policy's score counts as this many points in one deal, so it decides only while
/// the deals say little.
const TRUST: f32 = 3.0;
/// A gain of fewer points than this is not worth looking for.
const TRIFLE: f32 = 0.45;

/// The choices that are worth a trial, the policy's favourite first.
pub fn shortlist(nets: &Nets, sight: &Sight, rivals: &Rivals) -> Vec<Candidate> {
    let scores = rivals.likeliest(nets).scores(&sight.board, sight.hand);
    let mut all: Vec<_> =
        scores.iter().map(|(action, score)| Candidate::new(action, score)).collect();
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    if sight.board.is_bidding() {
        let likeliest = all[0].action.max(sight.sure_tricks());
        if likeliest >= RARE_BID {
            let lower = likeliest - 1;
            let bids = (likeliest..=sight.board.size).chain([lower]);
            return bids.map(|bid| Candidate::new(bid, 0.0)).collect();
        }
        all.retain(|bid| bid.action >= sight.sure_tricks());
        all.truncate(MOST_BIDS);
    }
    all
}

pub fn choose(nets: &Nets, sight: &Sight, effort: Effort, dice: &mut Dice) -> Action {
    choose_against(nets, sight, &Rivals::read(nets, sight), effort, dice)
}

/// As [`choose`], for a caller that has read the rivals already.
pub fn choose_against(
    nets: &Nets,
    sight: &Sight,
    rivals: &Rivals,
    effort: Effort,
    dice: &mut Dice,
) -> Action {
    let candidates = shortlist(nets, sight, rivals);
    let favourite = candidates[0].action;
    if candidates.len() == 1 || effort.work < LEAST_WORK {
        return favourite;
    }
    race(nets, sight, rivals, candidates, 1, effort, dice).map_or(favourite, |best| best[0].action)
}

/// The `finishers` best candidates or more, best first. All have been played on the same deals.
pub fn race(
    nets: &Nets,
    sight: &Sight,
    rivals: &Rivals,
    candidates: Vec<Candidate>,
    finishers: usize,
    effort: Effort,
    dice: &mut Dice,
) -> Option<Vec<Candidate>> {
    let mut trial = Trial::new(nets, sight, rivals, candidates, effort.work, dice)?;
    let trifle = TRIFLE / sight.multiplier;
    let merit = |one: &Candidate| one.worth() + TRUST * one.score / one.deals();
    loop {
        trial.play_a_batch(dice);
        let runners = &mut trial.candidates;
        runners.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        for place in (finishers..runners.len()).rev() {
            let (leader, runner) = (&runners[0], &runners[place]);
            if merit(runner) - merit(leader) + 2.0 * leader.noise(runner) < trifle {
                runners.remove(place);
            }
        }
        if runners.len() == 1 || trial.work() >= effort.work || (effort.is_out_of_time)() {
            return Some(trial.candidates);
        }
    }
}
