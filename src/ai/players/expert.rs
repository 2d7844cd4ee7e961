//! The expert's search: a race between the choices, played out on sampled deals.
//!
//! A choice drops out once it is unlikely to beat the leader by a useful amount, so easy
//! decisions are quick and the work goes to close ones.

use crate::ai::{
    FastRng,
    search::{Action, Candidate, Evaluation, Observation, RivalStyles, endings},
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
    pub const FULL: Self = Self { work: 150_000, is_out_of_time: &|| false };

    pub fn of(work: u32) -> Self {
        Self { work, ..Self::FULL }
    }
}

/// With less work than this, the policy's own choice is as good.
const MIN_WORK: u32 = 2_000;
const MAX_BIDS: usize = 4;
/// The policy's score counts as this many extra deals, which steadies the first batches.
const POLICY_WEIGHT: f32 = 15.0;
/// A long playout strays from real play, so the policy's score also has a fixed share of a choice's
/// value: this much for each trick left beyond three, up to a half.
const POLICY_SHARE_PER_TRICK: f32 = 0.125;
/// A gain of fewer points than this is not worth looking for.
const MIN_GAIN: f32 = 0.2;
/// How many standard errors of luck a choice is allowed before it drops out.
const DOUBT: f32 = 2.5;

/// The choices that are worth evaluating, the policy's best first.
pub fn shortlist(seen: &Observation, rivals: &RivalStyles) -> Vec<Candidate> {
    let scores = rivals.likeliest().scores(&seen.board, seen.hand);
    let mut all: Vec<_> =
        scores.iter().map(|(action, score)| Candidate::new(action, score)).collect();
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    if seen.board.is_bidding() {
        all.retain(|bid| bid.action >= seen.sure_tricks());
        all.truncate(MAX_BIDS);
    }
    all
}

pub fn choose(
    seen: &Observation,
    rivals: &RivalStyles,
    effort: Effort,
    rng: &mut FastRng,
) -> Action {
    let candidates = shortlist(seen, rivals);
    let favourite = candidates[0].action;
    let is_open = candidates.len() > 1 && effort.work >= MIN_WORK;
    let ranked = is_open.then(|| race(seen, rivals, candidates, 1, effort, rng)).flatten();
    endings::improve(seen, ranked.map_or(favourite, |ranked| ranked[0].action))
}

/// At least the `keep` best candidates, best first. All have been played on the same deals.
pub fn race(
    seen: &Observation,
    rivals: &RivalStyles,
    candidates: Vec<Candidate>,
    keep: usize,
    effort: Effort,
    rng: &mut FastRng,
) -> Option<Vec<Candidate>> {
    let mut evaluation = Evaluation::new(seen, rivals, candidates, effort.work, rng)?;
    let min_gain = MIN_GAIN / seen.stakes.multiplier;
    let share = (POLICY_SHARE_PER_TRICK * f32::from(seen.board.left.saturating_sub(3))).min(0.5);
    let value = |one: &Candidate| {
        (1.0 - share) * one.worth() + (share + POLICY_WEIGHT / one.deals()) * one.score
    };
    loop {
        evaluation.play_batch(rng);
        let ranked = &mut evaluation.candidates;
        ranked.sort_by(|a, b| value(b).total_cmp(&value(a)));
        for place in (keep..ranked.len()).rev() {
            let (leader, other) = (&ranked[0], &ranked[place]);
            let luck = DOUBT * (1.0 - share) * leader.standard_error(other);
            if value(other) - value(leader) + luck < min_gain {
                ranked.remove(place);
            }
        }
        if ranked.len() == 1 || evaluation.work() >= effort.work || (effort.is_out_of_time)() {
            return Some(evaluation.candidates);
        }
    }
}
