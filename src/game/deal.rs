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

    /// Reads three hands of this size as a record writes them, or says what is wrong.
    pub(super) fn read(written: &[Vec<String>], size: u8) -> Result<Self, String> {
        if written.len() != 3 {
            return Err(format!("a deal has 3 hands, not {}", written.len()));
        }
        let mut hands = [Cards::default(); 3];
        for (seat, (hand, written)) in hands.iter_mut().zip(written).enumerate() {
            if written.len() != usize::from(size) {
                let found = written.len();
                return Err(format!("the hand size is {size}, and seat {seat} is dealt {found}"));
            }
            for text in written {
                let card = text.parse::<Card>().map_err(|error| format!("seat {seat}: {error}"))?;
                if hand.contains(card) {
                    return Err(DealError::Repeated(card).to_string());
                }
                *hand = *hand | card.into();
            }
        }
        Self::new(hands).map_err(|error| error.to_string())
    }

    pub(super) fn to_strings(self) -> Vec<Vec<String>> {
        self.0.0.map(|hand| hand.into_iter().map(|card| card.to_string()).collect()).into()
    }

    /// `9H AD|7S 8S|6C KH`, as it is stored and hashed.
    pub(crate) fn line(&self) -> String {
        self.0.0.map(|hand| hand.to_string()).join("|")
    }

    pub(crate) fn from_line(line: &str) -> Option<Self> {
        let hands: Option<Vec<_>> = line.split('|').map(|hand| hand.parse().ok()).collect();
        Self::new(hands?.try_into().ok()?).ok()
    }

    pub(super) fn hand_size(&self) -> usize {
        self.0.0[0].len()
    }
}
