//! Points, the score sheet and places.

use super::{BySeat, Rules, Seat};

/// A seat's points for a round of the first half.
pub(crate) fn points(bid: u8, taken: u8) -> u16 {
    match (bid == taken, u16::from(taken)) {
        (true, 0) => 5,
        (true, tricks) => 10 * tricks,
        (false, tricks) => tricks,
    }
}

/// One finished round's line on the score sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundScore {
    pub bids: BySeat<u8>,
    pub taken: BySeat<u8>,
    pub points: BySeat<u16>,
}

/// The scores of a match's finished rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    pub rules: Rules,
    pub rounds: Vec<RoundScore>,
}

impl Sheet {
    pub fn totals(&self) -> BySeat<u16> {
        BySeat::from_fn(|seat| self.rounds.iter().map(|round| round.points[seat]).sum())
    }

    pub(crate) fn exact_bids(&self, seat: Seat) -> u8 {
        self.rounds.iter().filter(|round| round.bids[seat] == round.taken[seat]).count() as u8
    }

    /// Whether every round of the match has been played.
    pub fn is_complete(&self) -> bool {
        self.rounds.len() == usize::from(self.rules.rounds())
    }

    /// Each seat's place by its total, from 1. Equal totals share the higher place.
    pub fn places(&self) -> BySeat<u8> {
        let totals = self.totals();
        BySeat::from_fn(|seat| {
            1 + totals.0.iter().filter(|&&other| other > totals[seat]).count() as u8
        })
    }

    /// The seats from first place to last. Those who share a place stay in seat order.
    pub(crate) fn ranking(&self) -> [Seat; 3] {
        let (places, mut seats) = (self.places(), Seat::ALL);
        seats.sort_by_key(|&seat| places[seat]);
        seats
    }

    /// The seats in first place, in ascending order. Empty until the match is complete.
    pub fn winners(&self) -> Vec<Seat> {
        let places = self.places();
        Seat::ALL.into_iter().filter(|&seat| self.is_complete() && places[seat] == 1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_those_of_the_worked_examples() {
        let rules = Rules::default();
        for (bid, taken, first_half, second_half) in
            [(3, 3, 30, 90), (3, 2, 2, 6), (3, 4, 4, 12), (0, 0, 5, 15), (0, 2, 2, 6), (2, 0, 0, 0)]
        {
            for round in 1..=22 {
                let expected = if round <= 11 { first_half } else { second_half };
                assert_eq!(points(bid, taken) * rules.multiplier(round), expected);
            }
        }
    }

    #[test]
    fn equal_totals_share_the_place() {
        let round = |points| RoundScore { points: BySeat(points), ..RoundScore::default() };
        let mut sheet =
            Sheet { rules: Rules::default().with_top(1).unwrap(), rounds: vec![round([5, 1, 5])] };
        assert_eq!(sheet.winners(), []);
        sheet.rounds.push(round([15, 3, 15]));
        assert_eq!(sheet.places().0, [1, 3, 1]);
        assert_eq!(sheet.winners(), [Seat::ALL[0], Seat::ALL[2]]);
    }
}
