//! Plays choices out on the same sampled deals, and sums up the results of each.

use super::{
    Action, Board, Hands, Kind, Observation, RivalStyles, SharedRandoms,
    open_play::{OPEN_TRICKS, OpenPlay},
    playout::play_out,
    sampler::{CHAINS, DealSampler, Sample},
};
use crate::ai::FastRng;

/// The sampler starts by weighing one uniform deal for each this much work allowed.
const WORK_PER_TRY: usize = 120;
/// One deal in this many ends in [`OpenPlay`], unless a rival is naive. It does not divide [`CHAINS`], so the chains take turns.
const OPEN_EVERY: usize = 3;
/// In a smaller round too few cards are dealt for anyone to work them out.
const OPEN_SIZE: u8 = 7;
/// With more tricks left, the ending is too far off to be worth the time.
const OPEN_LEFT: u8 = 6;

/// One choice, and its results so far. Points are before any tripling.
#[derive(Clone)]
pub struct Candidate {
    pub action: Action,
    /// The policy's score, with no search.
    pub score: f32,
    /// How the round ended, deal by deal.
    ends: Vec<Board>,
    /// The sum of its worth over each of the sampler's chains.
    worths: [f32; CHAINS],
}

impl Candidate {
    pub fn new(action: Action, score: f32) -> Self {
        Self { action, score, ends: Vec::new(), worths: [0.0; CHAINS] }
    }

    pub fn deals(&self) -> f32 {
        self.ends.len() as f32
    }

    /// What the choice is judged by: the worth that the stakes give, less a bid's penalty.
    pub fn worth(&self) -> f32 {
        self.worths.iter().sum::<f32>() / self.deals()
    }

    pub fn mean(&self, figure: impl Fn(&Board) -> f32) -> f32 {
        self.ends.iter().map(figure).sum::<f32>() / self.deals()
    }

    /// The share of the deals that ended so.
    pub fn share(&self, holds: impl Fn(&Board) -> bool) -> f32 {
        self.mean(|end| holds(end).into())
    }

    /// How often this seat made its bid.
    pub fn made(&self, seat: usize) -> f32 {
        self.share(|end| end.taken[seat] == end.bids[seat])
    }

    pub fn margin(&self, seat: usize) -> f32 {
        self.mean(|end| end.margin(seat))
    }

    /// The standard error of the difference between two candidates' worths.
    ///
    /// A chain's deals are alike, so it is the chains that are independent.
    pub fn standard_error(&self, other: &Self) -> f32 {
        let mean = (self.worth() - other.worth()) * self.deals() / CHAINS as f32;
        let pairs = self.worths.iter().zip(&other.worths);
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

    /// Plays every candidate out on a deal from each chain.
    pub fn play_batch(&mut self, rng: &mut FastRng) {
        for chain in 0..CHAINS {
            let sample = self.sampler.draw(rng);
            self.play_deal(chain, sample, &SharedRandoms::new(rng));
        }
    }

    fn play_deal(&mut self, chain: usize, sample: Sample, randoms: &SharedRandoms) {
        let (board, me) = (self.seen.board, self.seen.board.turn());
        let (bidders, players) = (sample.models, sample.models.spoiling());
        let ends_open = board.size >= OPEN_SIZE
            && board.left <= OPEN_LEFT
            && !players.kinds().contains(&Kind::Naive)
            && self.candidates[0].ends.len().is_multiple_of(OPEN_EVERY);
        let mut open = OpenPlay::default();
        let mut choose = |board: &Board, hands: Hands| {
            if ends_open && board.left <= OPEN_TRICKS {
                return open.choose(board, hands);
            }
            let models = if board.is_bidding() { &bidders } else { &players };
            models.choose(board, hands[board.turn()], randoms.at(board))
        };
        for candidate in &mut self.candidates {
            let end = play_out(board, sample.hands, candidate.action, &mut choose);
            let penalty = if board.is_bidding() { end.overbid_penalty(me) } else { 0.0 };
            candidate.worths[chain] += self.seen.stakes.worth(&end, me) - penalty;
            candidate.ends.push(end);
            self.playing_work += 2 * u32::from(board.left);
        }
        // The sampler's steps take time even when they score nothing.
        self.playing_work += open.work() + u32::from(board.size) / 2 + 1;
    }
}
