//! What the end of a round is worth to a seat, given how the match stands.
//!
//! Early in a match a point is a point. Late in it the chance of finishing first hangs on few
//! outcomes, so a trailing player gambles, a leader plays safe, and both spoil the rival who matters.

use super::Board;
use crate::game::SeatView;

/// A sure win is worth this many points of margin. Early on, the chance of it rises by about one
/// five-hundredth a point, so with [`MARGIN_SHARE`] a point is then worth about one.
const WIN: f32 = 250.0;
/// The margin still counts, so that a match that is won or lost is played out properly.
const MARGIN_SHARE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Stakes {
    /// What this round's points are multiplied by.
    pub multiplier: f32,
    /// `None` to play for the round alone.
    totals: Option<[f32; 3]>,
    /// With the later rounds to come, a lead of this many points makes a win e times as likely as a rival's.
    spread: f32,
}

impl Stakes {
    pub fn of(view: &SeatView) -> Self {
        let (rules, number) = (view.public().rules(), view.public().round().number());
        // The standard deviation of a good player's points in a round, fitted to self-play.
        let deviation = |round| {
            f32::from(rules.multiplier(round)) * (2.0 + 1.6 * f32::from(rules.hand_size(round)))
        };
        let variance: f32 = (number + 1..=rules.rounds()).map(|it| deviation(it).powi(2)).sum();
        Self {
            multiplier: rules.multiplier(number).into(),
            totals: view.totals().map(|totals| totals.0.map(|total| total as f32)),
            spread: (0.95 * variance.sqrt()).max(0.1),
        }
    }

    pub fn for_the_round(self) -> Self {
        Self { totals: None, ..self }
    }

    /// The seat's chance of finishing first, once the round has ended like this.
    pub fn win_chance(&self, end: &Board, seat: usize) -> Option<f32> {
        let totals = self.totals?;
        let total = |seat: usize| totals[seat] + self.multiplier * end.points(seat);
        let odds = |places| ((total((seat + places) % 3) - total(seat)) / self.spread).exp();
        Some((1.0 + odds(1) + odds(2)).recip())
    }

    /// On the scale of the round's points, before any tripling.
    pub fn worth(&self, end: &Board, seat: usize) -> f32 {
        match self.win_chance(end, seat) {
            Some(chance) => MARGIN_SHARE * end.margin(seat) + WIN * chance / self.multiplier,
            None => end.margin(seat),
        }
    }
}
