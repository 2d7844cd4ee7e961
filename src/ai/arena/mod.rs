//! Matches between computer players, to measure their strength.
//!
//! One contender plays two of another. Each set of deals is played three times with the seats
//! rotated, which cancels much of the luck. The result depends on the seed, not on the machine.

mod contender;
mod report;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rayon::prelude::*;

pub use contender::{BuiltIn, Contender, Player};
pub use report::Report;

use crate::{
    ai::FastRng,
    game::{Match, Rules, Seat, Sheet, draw::Draw},
};

/// Who plays whom, and how many matches.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub player: &'a dyn Player,
    pub rivals: &'a dyn Player,
    pub rules: Rules,
    /// Sets of deals. Each is played three times.
    pub sets: u32,
    pub seed: u32,
}

/// One match, with the seat that the player had.
struct Outcome {
    seat: Seat,
    sheet: Sheet,
    /// How long the decisions with a choice took: the player's, and the rivals'.
    times: [Times; 2],
}

#[derive(Clone, Copy, Default)]
struct Times {
    count: u64,
    sum: Duration,
    longest: Duration,
}

impl Times {
    fn of(span: Duration) -> Self {
        Self { count: 1, sum: span, longest: span }
    }

    fn and(self, other: Self) -> Self {
        let longest = self.longest.max(other.longest);
        Self { count: self.count + other.count, sum: self.sum + other.sum, longest }
    }
}

impl Matchup<'_> {
    /// Plays on all cores. Fails with the reason as soon as a player gives no legal move.
    pub fn play(self, after_each_match: impl Fn() + Sync) -> Result<Report, String> {
        let play_one = |number: u32| {
            let outcome = self.play_match(number / 3, Seat::ALL[number as usize % 3]);
            after_each_match();
            outcome
        };
        let outcomes: Result<Vec<_>, _> =
            (0..3 * self.sets).into_par_iter().with_max_len(1).map(play_one).collect();
        Ok(Report::new(self, &outcomes?))
    }

    fn play_match(self, set: u32, seat: Seat) -> Result<Outcome, String> {
        let mut rng = FastRng::seed_from_u64(u64::from(self.seed) << 32 | u64::from(set));
        let draw = Draw::random(self.rules, &mut rng);
        let mut game =
            Match::new(self.rules, draw.first_dealer, draw.deals).expect("a draw fits its rules");
        let mut times = [Times::default(); 2];
        while let Some(turn) = game.public_view().turn() {
            // Each move has its own generator, so the numbers that it uses do not affect later moves.
            let (view, move_rng) = (game.seat_view(turn), &mut FastRng::from_rng(&mut rng));
            let side = usize::from(turn != seat);
            let player = [self.player, self.rivals][side];
            let failed = |reason: String| format!("{}: {reason}", player.name());
            let choice = match view.legal_moves()[..] {
                [only] => only,
                _ => {
                    let started = Instant::now();
                    let choice = player.choose(&view, move_rng).map_err(failed)?;
                    times[side] = times[side].and(Times::of(started.elapsed()));
                    choice
                }
            };
            game.apply(turn, choice)
                .map_err(|rule| failed(format!("{choice} is illegal: {rule}")))?;
        }
        Ok(Outcome { seat, sheet: game.public_view().sheet(), times })
    }
}
