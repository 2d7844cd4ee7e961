//! Plays choices out on the same sampled deals, and sums up the results of each.

use super::{
    Action, Observation, RivalStyles, SharedRandoms,
    sampler::{CHAINS, DealSampler},
};
use crate::ai::FastRng;

/// The sampler starts by weighing one uniform deal for each this much work allowed.
const WORK_PER_TRY: usize = 35;

/// One choice, and its results so far. Points are before any tripling.
#[derive(Clone, Default)]
pub struct Candidate {
    pub action: Action,
    /// The policy's score, with no search.
    pub score: f32,
    /// Own points less the rivals' mean, deal by deal.
    margins: Vec<f32>,
    /// This and the rest are sums over the deals.
    margin: f32,
    /// What the choice is judged by: the margin, or for a bid the penalized margin.
    worth: f32,
    points: f32,
    made: [u32; 3],
}

impl Candidate {
    pub fn new(action: Action, score: f32) -> Self {
        Self { action, score, ..Self::default() }
    }

    pub fn deals(&self) -> f32 {
        self.margins.len() as f32
    }

    pub fn margin(&self) -> f32 {
        self.margin / self.deals()
    }

    pub fn worth(&self) -> f32 {
        self.worth / self.deals()
    }

    pub fn points(&self) -> f32 {
        self.points / self.deals()
    }

    /// How often this seat made its bid.
    pub fn made(&self, seat: usize) -> f32 {
        self.made[seat] as f32 / self.deals()
    }

    /// The standard error of the difference between two candidates' margins.
    pub fn standard_error(&self, other: &Self) -> f32 {
        let mean = self.margin() - other.margin();
        let pairs = self.margins.iter().zip(&other.margins);
        let squares: f32 = pairs.map(|(own, other)| (own - other - mean).powi(2)).sum();
        // Adds one difference of 10 points, since a few deals may show none by chance.
        (squares + 100.0).sqrt() / self.deals()
    }
}

pub struct Evaluation<'a> {
    seen: &'a Observation,
    sampler: DealSampler<'a>,
    pub candidates: Vec<Candidate>,
    playing_work: u32,
}

impl<'a> Evaluation<'a> {
    /// Spends a part of `work` on starting the sampler. `None` if no deal fits the voids shown.
    pub fn new(
        seen: &'a Observation,
        rivals: &RivalStyles,
        candidates: Vec<Candidate>,
        work: u32,
        rng: &mut FastRng,
    ) -> Option<Self> {
        let tries = (work as usize / WORK_PER_TRY).max(CHAINS);
        let sampler = DealSampler::new(seen, rivals, tries, rng)?;
        Some(Self { seen, sampler, candidates, playing_work: 0 })
    }

    /// About how many positions the networks have scored.
    pub fn work(&self) -> u32 {
        self.sampler.work + self.playing_work
    }

    /// Plays every candidate out on a batch of deals.
    pub fn play_batch(&mut self, rng: &mut FastRng) {
        let (board, me) = (self.seen.board, self.seen.board.turn());
        for _ in 0..CHAINS {
            let (sample, randoms) = (self.sampler.draw(rng), SharedRandoms::new(rng));
            for candidate in &mut self.candidates {
                let end = sample.models.play_out(board, sample.hands, candidate.action, &randoms);
                candidate.margins.push(end.margin(me));
                candidate.margin += end.margin(me);
                candidate.worth +=
                    if board.is_bidding() { end.penalized_margin(me) } else { end.margin(me) };
                candidate.points += end.points(me);
                for (seat, made) in candidate.made.iter_mut().enumerate() {
                    *made += u32::from(end.taken[seat] == end.bids[seat]);
                }
                self.playing_work += 2 * u32::from(board.left);
            }
            self.playing_work += 2;
        }
    }
}
