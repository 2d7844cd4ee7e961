//! Plays choices out on the same guessed deals, and keeps count of how each one fares.

use super::{
    Dice,
    board::Action,
    guesses::{Guesses, WALKERS},
    rivals::Rivals,
    sight::Sight,
    style::{Luck, Nets},
};

/// One uniform deal is weighed, for the guesses to start from, for each so much work allowed.
const WORK_A_TRY: usize = 35;

/// One choice, and its results so far. Points are before any tripling.
#[derive(Clone)]
pub struct Candidate {
    pub action: Action,
    /// What the policy thinks of it without a search.
    pub score: f32,
    /// Own points less the rivals' mean, deal by deal.
    margins: Vec<f32>,
    /// This and the rest are sums over the deals.
    margin: f32,
    /// What the choice is judged by: the margin, or for a bid the honest margin.
    worth: f32,
    points: f32,
    made: [u32; 3],
}

impl Candidate {
    pub fn new(action: Action, score: f32) -> Self {
        Self {
            action,
            score,
            margins: Vec::new(),
            margin: 0.0,
            worth: 0.0,
            points: 0.0,
            made: [0; 3],
        }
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
    pub fn noise(&self, other: &Self) -> f32 {
        let mean = self.margin() - other.margin();
        let pairs = self.margins.iter().zip(&other.margins);
        let squares: f32 = pairs.map(|(own, other)| (own - other - mean).powi(2)).sum();
        // One large surprise is assumed, since a few deals may not have shown any.
        (squares + 100.0).sqrt() / self.deals()
    }
}

pub struct Trial<'a> {
    sight: &'a Sight,
    guesses: Guesses<'a>,
    pub candidates: Vec<Candidate>,
    playing_work: u32,
}

impl<'a> Trial<'a> {
    /// Spends a part of `work` on its first guesses. `None` if no deal fits the voids shown.
    pub fn new(
        nets: &'a Nets,
        sight: &'a Sight,
        rivals: &Rivals,
        candidates: Vec<Candidate>,
        work: u32,
        dice: &mut Dice,
    ) -> Option<Self> {
        let tries = (work as usize / WORK_A_TRY).max(WALKERS);
        let guesses = Guesses::new(nets, sight, rivals, tries, dice)?;
        Some(Self { sight, guesses, candidates, playing_work: 0 })
    }

    /// About how many positions the networks have scored.
    pub fn work(&self) -> u32 {
        self.guesses.work + self.playing_work
    }

    /// Plays every candidate out on a batch of deals.
    pub fn play_a_batch(&mut self, dice: &mut Dice) {
        let (board, me) = (self.sight.board, self.sight.board.turn());
        for _ in 0..WALKERS {
            let (guess, luck) = (self.guesses.draw(dice), Luck::new(dice));
            for candidate in &mut self.candidates {
                let end = guess.company.play_out(board, guess.hands, candidate.action, &luck);
                candidate.margins.push(end.margin(me));
                candidate.margin += end.margin(me);
                candidate.worth +=
                    if board.is_bidding() { end.honest_margin(me) } else { end.margin(me) };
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
