//! A player's costliest decisions, judged only by what they could see at the time.
//!
//! Of a hundred decisions some look bad by chance alone. So a suspect is measured again on fresh
//! samples, in several independent runs, and only that measurement is reported.

use super::{
    Effort, FastRng,
    hint::percent,
    players::expert,
    search::{Action, Candidate, Evaluation, Features, Observation, RivalStyles, board::action_of},
};
use crate::game::{Move, SeatView};

const SHOWN: usize = 3;
/// How many of the worst-looking decisions are measured again.
const SUSPECTS: usize = 8;
const RUNS: usize = 12;
/// A cost counts if it is this many standard errors, and at least a point.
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The moves in which there was a choice.
    pub decisions: usize,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

struct Suspect<'a> {
    view: &'a SeatView,
    made: Move,
    seen: Observation,
    rivals: RivalStyles,
    better: Action,
}

/// `moves` are one player's, each with the view from which it was made.
pub fn review(moves: &[(SeatView, Move)], work: u32, rng: &mut FastRng) -> Review {
    let decisions = moves.iter().filter(|(view, _)| view.legal_moves().len() > 1);
    let mut suspects: Vec<_> = decisions
        .clone()
        .filter_map(|(view, made)| {
            let suspect = Suspect::of(view, *made, work, rng)?;
            Some((suspect.run(work / 8, rng)?.cost, suspect))
        })
        .collect();
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
    let confirmed = suspects.iter().take(SUSPECTS).filter_map(|(_, one)| one.confirm(work, rng));
    let mut mistakes: Vec<_> = confirmed.collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(SHOWN);
    Review { decisions: decisions.count(), mistakes }
}

/// One measurement of a suspect.
struct Run {
    cost: f32,
    made: [f32; 2],
}

impl<'a> Suspect<'a> {
    /// `None` if the expert makes the same move, or an equal one.
    fn of(view: &'a SeatView, made: Move, work: u32, rng: &mut FastRng) -> Option<Self> {
        let seen = Observation::of(view)?;
        let rivals = RivalStyles::infer(&seen);
        let better = expert::choose(&seen, &rivals, Effort::of(work), rng);
        let is_other = Features::new(&seen.board, seen.hand).choice_for(action_of(made)) != better;
        is_other.then_some(Self { view, made, seen, rivals, better })
    }

    fn run(&self, work: u32, rng: &mut FastRng) -> Option<Run> {
        let pair = [action_of(self.made), self.better].map(|action| Candidate::new(action, 0.0));
        let mut evaluation = Evaluation::new(&self.seen, &self.rivals, pair.into(), 4 * work, rng)?;
        let enough = evaluation.work() + work;
        while evaluation.work() <= enough {
            evaluation.play_batch(rng);
        }
        let pair = [&evaluation.candidates[0], &evaluation.candidates[1]];
        Some(Run {
            cost: (pair[1].margin() - pair[0].margin()) * self.seen.multiplier,
            made: pair.map(|one| one.made(self.seen.board.turn())),
        })
    }

    fn confirm(&self, work: u32, rng: &mut FastRng) -> Option<Mistake> {
        let runs = (0..RUNS).map(|_| self.run(work / 4, rng)).collect::<Option<Vec<_>>>()?;
        let mean =
            |figure: &dyn Fn(&Run) -> f32| runs.iter().map(figure).sum::<f32>() / RUNS as f32;
        let cost = mean(&|run| run.cost);
        let noise = (mean(&|run| (run.cost - cost).powi(2)) / (RUNS - 1) as f32).sqrt();
        (cost >= (CERTAINTY * noise).max(1.0)).then(|| Mistake {
            view: self.view.clone(),
            made: self.made,
            better: self.seen.board.move_of(self.better),
            cost,
            chances: [0, 1].map(|which| percent(mean(&|run| run.made[which]))),
        })
    }
}
