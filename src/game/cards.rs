//! A set of cards, one bit each.

use std::{
    fmt,
    ops::{BitAnd, BitOr, Sub},
    str::FromStr,
};

use super::card::{Card, NotationError, RANKS, Suit};

/// A set of cards. It iterates by suit, then by rank, and is written `6S 10H AD`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// All 34 cards.
    pub const DECK: Self = Self(((1 << (4 * RANKS)) - 1) & !(1 << (2 * RANKS) | 1 << (3 * RANKS)));
    pub(crate) const SIXES: Self = Self(1 | 1 << RANKS);

    pub(crate) fn of_suit(suit: Suit) -> Self {
        Self(((1 << RANKS) - 1) << (suit as u8 * RANKS)) & Self::DECK
    }

    /// The higher cards of this card's suit.
    pub(crate) fn above(card: Card) -> Self {
        Self(u64::MAX << (card.0 + 1)) & Self::of_suit(card.suit())
    }

    /// Nine bits a suit, from the six of spades up.
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits) & Self::DECK
    }

    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

impl BitOr for Cards {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cards {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cards {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::default(), |all, card| all | card.into())
    }
}

pub struct Iter(u64);

impl Iterator for Iter {
    type Item = Card;
    fn next(&mut self) -> Option<Card> {
        let lowest = Card(self.0.trailing_zeros() as u8);
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }
}

impl IntoIterator for Cards {
    type Item = Card;
    type IntoIter = Iter;
    fn into_iter(self) -> Iter {
        Iter(self.0)
    }
}

impl FromStr for Cards {
    type Err = NotationError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_whitespace().map(str::parse::<Card>).collect()
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards: Vec<_> = self.into_iter().map(|card| card.to_string()).collect();
        f.write_str(&cards.join(" "))
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
