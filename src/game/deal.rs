//! The three hands of one round, as dealt.

use super::{BySeat, Card, Cards, Seat};

/// Three hands of one size with no card in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal(BySeat<Cards>);

/// Why cards cannot be a round's deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    #[error("{0} is dealt twice")]
    Repeated(Card),
    #[error("the three hands must be of one size")]
    Uneven,
    #[error("the deals must match the hand sizes of the match's rounds")]
    WrongSizes,
}

impl Deal {
    /// Fails if the hands differ in size or share a card.
    pub fn new(hands: [Cards; 3]) -> Result<Self, DealError> {
        let [a, b, c] = hands;
        if let Some(card) = (a & b | a & c | b & c).into_iter().next() {
            return Err(DealError::Repeated(card));
        }
        if a.len() != b.len() || a.len() != c.len() {
            return Err(DealError::Uneven);
        }
        Ok(Self(BySeat(hands)))
    }

    pub fn hand(&self, seat: Seat) -> Cards {
        self.0[seat]
    }

    pub(super) fn hand_size(&self) -> usize {
        self.0.0[0].len()
    }
}
