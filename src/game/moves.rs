//! Bids and plays, their notation, and the reasons for refusing one.

use std::{fmt, str::FromStr};

use super::{Card, NotationError, Seat, Suit};

/// What a wild six is played as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
pub enum Call {
    /// Beats everything but a later take.
    #[strum(to_string = "take", serialize = "беру")]
    Take,
    /// Cannot win.
    #[strum(to_string = "blank", serialize = "пустая")]
    Blank,
}

/// A card as played: `10H`, or `6S:take` for a wild six.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub card: Card,
    /// Present for a wild six, and for no other card.
    pub call: Option<Call>,
}

/// One move: a bid, written as its number, or a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Bid(u8),
    Play(Play),
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    #[error("the match is over")]
    MatchOver,
    #[error("it is seat {}'s turn", .turn.number())]
    OutOfTurn { turn: Seat },
    #[error("no card is played until all three have bid")]
    BidExpected,
    #[error("the bidding is over")]
    CardExpected,
    #[error("a bid is from 0 to the hand size, {most}")]
    BidOutOfRange { most: u8 },
    #[error("the player does not hold that card")]
    NotHeld,
    #[error("the player holds {} and must follow suit", .led.name())]
    MustFollow { led: Suit },
    #[error("the player cannot follow suit and must play a trump")]
    MustTrump,
    #[error("a wild six needs its call, take or blank")]
    CallMissing,
    #[error("only a wild six has a call")]
    CallUnexpected,
}

impl From<Card> for Play {
    fn from(card: Card) -> Self {
        Self { card, call: None }
    }
}

impl FromStr for Play {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((card, call)) = text.split_once(':') else {
            return text.parse::<Card>().map(Self::from);
        };
        let unknown = |_| NotationError::UnknownCall(call.to_owned());
        let call = call.trim().to_lowercase().parse().map_err(unknown)?;
        Ok(Self { card: card.parse()?, call: Some(call) })
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.call {
            Some(call) => write!(f, "{}:{call}", self.card),
            None => write!(f, "{}", self.card),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse() {
            Ok(bid) => Ok(Self::Bid(bid)),
            Err(_) => text.parse().map(Self::Play),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bid(bid) => bid.fmt(f),
            Self::Play(play) => play.fmt(f),
        }
    }
}
