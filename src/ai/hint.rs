//! The expert's move for a person, with the reason that its search gives.

use super::{
    Effort, FastRng,
    players::expert,
    search::{Action, Candidate, Observation, RivalStyles, endings},
};
use crate::game::{Move, Seat, SeatView, points};

/// The smallest difference in chances, in percent, that is given as a reason.
const NOTABLE: u8 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub choice: Move,
    pub reason: Reason,
}

impl Hint {
    /// Whether there was nothing to choose.
    pub fn tells_nothing(&self) -> bool {
        matches!(self.reason, Reason::OnlyMove | Reason::AllAlike)
    }
}

/// A bid with the chance of making it, in percent, and its mean points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub bid: u8,
    pub chance: u8,
    pub points: f32,
}

/// Why a bid is better than one that scores more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    /// It costs the rivals more than the player.
    Hinders,
    /// It does more to win the match.
    Match,
}

/// `other` is the next best move. Chances are in percent: after the hinted move, then after `other`.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    OnlyMove,
    /// The legal cards are equivalent: no unplayed card lies between them.
    AllAlike,
    /// Neighbouring bids, in order of size, and why this one is chosen if another scores more.
    Bids {
        prospects: Vec<Prospect>,
        motive: Option<Motive>,
    },
    /// The search cannot tell the two apart, but this one does as well on every deal, and better on some.
    Safer {
        other: Move,
    },
    /// `other` gains more in this round, but this move does more to win the match.
    Match {
        other: Move,
    },
    /// The search cannot tell the two apart. The chance is of making one's bid.
    Close {
        other: Move,
        chance: u8,
    },
    /// The chance of this seat's bid: higher if it is one's own, and lower if it is a rival's.
    Bid {
        seat: Seat,
        other: Move,
        chances: [u8; 2],
    },
    /// No bid depends on it. The gain is in one's points less the rivals' mean.
    Points {
        other: Move,
        gain: f32,
    },
}

/// Rounds to 100 or 0 only if the share is exactly 1 or 0.
pub(super) fn percent(share: f32) -> u8 {
    let rounded = (100.0 * share).round() as u8;
    rounded.clamp(u8::from(share > 0.0), 99 + u8::from(share >= 1.0))
}

/// `None` unless the seat is on turn.
pub fn hint(view: &SeatView, effort: Effort, rng: &mut FastRng) -> Option<Hint> {
    let seen = Observation::of(view)?;
    let (board, rivals) = (&seen.board, RivalStyles::infer(&seen));
    let candidates = expert::shortlist(&seen, &rivals);
    if let ([only], false) = (&candidates[..], board.is_bidding()) {
        let reason =
            if view.legal_moves().len() == 1 { Reason::OnlyMove } else { Reason::AllAlike };
        return Some(Hint { choice: board.move_of(only.action), reason });
    }
    // Plays these out on the same deals, and ranks them.
    let compare = |actions: Vec<Action>, rng: &mut FastRng| {
        let all: Vec<_> = actions.iter().map(|&action| Candidate::new(action, 0.0)).collect();
        expert::race(&seen, &rivals, all, actions.len(), effort, rng)
    };
    let (best, reason) = if board.is_bidding() {
        let bid = expert::choose(&seen, &rivals, effort, rng);
        // A player wants to see what one more or one fewer would do.
        let mut ranked = compare((bid.saturating_sub(1)..=board.size.min(bid + 1)).collect(), rng)?;
        // If a plain blunder came first by luck, the expert's own bid stands.
        if endings::improve(&seen, ranked[0].action) != ranked[0].action {
            ranked.sort_by_key(|one| one.action != bid);
        }
        (ranked[0].action, why_bid(&seen, &ranked))
    } else {
        let mut ranked = expert::race(&seen, &rivals, candidates, 2, effort, rng)?;
        let best = endings::improve(&seen, ranked[0].action);
        if best != ranked[0].action {
            ranked = compare(vec![best, ranked[0].action], rng)?;
            ranked.sort_by_key(|one| one.action != best);
        }
        (best, why_play(&seen, &ranked[0], &ranked[1]))
    };
    Some(Hint { choice: board.move_of(best), reason })
}

fn why_bid(seen: &Observation, best: &[Candidate]) -> Reason {
    let me = seen.board.turn();
    let points = |one: &Candidate| one.mean(|end| end.points(me));
    let prospect = |one: &Candidate| Prospect {
        bid: one.action,
        chance: percent(one.made(me)),
        points: points(one) * seen.stakes.multiplier,
    };
    let mut prospects: Vec<_> = best.iter().map(prospect).collect();
    prospects.sort_by_key(|prospect| prospect.bid);
    let richer = best.iter().filter(|other| points(other) > points(&best[0]));
    let motive = |other: &Candidate| match other.margin(me) < best[0].margin(me) {
        true => Some(Motive::Hinders),
        false => is_for_the_match(seen, &best[0], other).then_some(Motive::Match),
    };
    Reason::Bids { prospects, motive: richer.filter_map(motive).next() }
}

fn is_for_the_match(seen: &Observation, best: &Candidate, other: &Candidate) -> bool {
    let me = seen.board.turn();
    let wins = |one: &Candidate| one.mean(|end| seen.stakes.win_chance(end, me).unwrap_or(0.0));
    best.margin(me) <= other.margin(me) && wins(best) > wins(other)
}

fn why_play(seen: &Observation, best: &Candidate, next: &Candidate) -> Reason {
    let (board, me) = (&seen.board, seen.board.turn());
    let (other, gain) = (board.move_of(next.action), best.margin(me) - next.margin(me));
    if best.worth() - next.worth() < 2.0 * best.standard_error(next) {
        return match endings::beats(seen, best.action, next.action) {
            true => Reason::Safer { other },
            false => Reason::Close { other, chance: percent(best.made(me)) },
        };
    } else if is_for_the_match(seen, best, next) {
        return Reason::Match { other };
    }
    // How much of the gain comes from each seat's bid.
    let shares = Seat::ALL.into_iter().enumerate().map(|(index, seat)| {
        let chances = [best, next].map(|one| percent(one.made(index)));
        let stake = f32::from(points(board.bids[index], board.bids[index]));
        let change = f32::from(chances[0]) - f32::from(chances[1]);
        (seat, chances, stake * change * if index == me { 1.0 } else { -0.5 })
    });
    let notable = shares.filter(|&(_, [a, b], share)| share > 0.0 && a.abs_diff(b) >= NOTABLE);
    match notable.max_by(|a, b| a.2.total_cmp(&b.2)) {
        Some((seat, chances, _)) => Reason::Bid { seat, other, chances },
        None => Reason::Points { other, gain: gain * seen.stakes.multiplier },
    }
}
