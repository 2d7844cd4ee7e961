//! A coach's review of a player's match: the costliest decisions, why they were wrong, and a verdict.
//!
//! A decision is judged only by what the player could see. The expert makes it too, and where it
//! differs the two moves are compared on fresh samples, so that the expert's own luck does not count.

mod reason;
mod verdict;

pub use reason::Reason;
pub use verdict::{Habit, Split, Verdict};

use super::{
    Effort, FastRng,
    hint::percent,
    players::expert,
    search::{Action, Candidate, Evaluation, Features, Observation, RivalStyles, board::action_of},
};
use crate::game::{Move, PublicView, SeatView};

const SHOWN: usize = 3;
/// These share the work that a comparison is allowed.
const FIRST_SAMPLERS: u32 = 4;
/// A suspected mistake is measured again, and for longer.
pub(super) const SECOND_SAMPLERS: u32 = 10;
/// Each starts from this many times the usual deals, so as to miss fewer ways that the cards may lie.
const WIDE_START: u32 = 4;
/// A mistake costs at least a point, and this many standard errors.
const CERTAINTY: f32 = 3.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The view before the move.
    pub view: SeatView,
    pub made: Move,
    pub better: Move,
    /// In expected points, one's own less the rivals' mean.
    pub cost: f32,
    /// The chance of making one's bid, in percent: after the move made, then after the better one.
    pub chances: [u8; 2],
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    pub verdict: Verdict,
}

/// One decision that had a choice.
struct Judged<'a> {
    view: &'a SeatView,
    cost: f32,
    /// Only if the cost is certain, and can be explained.
    mistake: Option<Mistake>,
}

/// `moves` are one player's in the match that ended as `end`, each with the view from which it was made.
pub fn review(
    moves: &[(SeatView, Move)],
    end: &PublicView,
    work: u32,
    rng: &mut FastRng,
) -> Review {
    let decisions = moves.iter().filter(|(view, _)| view.legal_moves().len() > 1);
    let judged: Vec<_> = decisions
        .map(|(view, made)| {
            let (cost, mistake) = judge(view, *made, work, rng).unwrap_or_default();
            Judged { view, cost, mistake }
        })
        .collect();
    let verdict = Verdict::of(&judged, end, work, rng);
    let mut mistakes: Vec<_> = judged.into_iter().filter_map(|one| one.mistake).collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(SHOWN);
    Review { mistakes, verdict }
}

/// A move's cost. `None` if the expert makes the same move, or an equal one.
pub(super) fn judge(
    view: &SeatView,
    made: Move,
    work: u32,
    rng: &mut FastRng,
) -> Option<(f32, Option<Mistake>)> {
    let seen = Observation::of(view)?;
    let (rivals, me) = (RivalStyles::infer(&seen), seen.board.turn());
    // The expert plays for the match, so a gamble that the score called for is no mistake.
    let better = expert::choose(&seen, &rivals, Effort::of(work), rng);
    if Features::new(&seen.board, seen.hand).choice_for(action_of(made)) == better {
        return None;
    }
    let seen = seen.for_the_round();
    // The two moves' results, the cost, and its reason if the cost is certain.
    let mut measure = |samplers| {
        let pair = compare(&seen, &rivals, [action_of(made), better], samplers, work, rng)?;
        let [own, best] = [&pair[0], &pair[1]];
        let cost = (best.margin(me) - own.margin(me)) * seen.stakes.multiplier;
        let noise = best.standard_error(own) * seen.stakes.multiplier;
        let is_certain = cost >= (CERTAINTY * noise).max(1.0);
        let reason = is_certain.then(|| Reason::find(&seen, own, best)).flatten();
        Some(([own, best].map(|one| percent(one.made(me))), cost.max(0.0), reason))
    };
    let (_, cost, suspected) = measure(FIRST_SAMPLERS)?;
    if suspected.is_none() {
        return Some((cost, None));
    }
    // Among a match's many decisions, one may look wrong by chance. It will hardly do so twice.
    let (chances, cost, reason) = measure(SECOND_SAMPLERS)?;
    let better = seen.board.move_of(better);
    let mistake =
        reason.map(|reason| Mistake { view: view.clone(), made, better, cost, chances, reason });
    Some((cost, mistake))
}

/// Plays two moves out with several samplers in turn, since one can get stuck on one way that the cards may lie.
pub(super) fn compare(
    seen: &Observation,
    rivals: &RivalStyles,
    pair: [Action; 2],
    samplers: u32,
    work: u32,
    rng: &mut FastRng,
) -> Option<Vec<Candidate>> {
    let candidates = pair.map(|action| Candidate::new(action, 0.0)).into();
    (0..samplers).try_fold(candidates, |candidates, _| {
        let mut evaluation = Evaluation::new(seen, rivals, candidates, WIDE_START * work, rng)?;
        let enough = evaluation.work() + work / FIRST_SAMPLERS;
        while evaluation.work() <= enough {
            evaluation.play_batch(rng);
        }
        Some(evaluation.candidates)
    })
}
