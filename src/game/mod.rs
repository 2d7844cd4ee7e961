//! The rules of Аленкин, an exact-bid trick-taking game for three.
//!
//! The deck has 34 cards: the 36-card pack without 6♥ and 6♦. Diamonds are always trumps. A match
//! deals hands of 1, 2, … 11 cards and then 11, 10, … 1. In each round every player bids a number
//! of tricks, starting on the dealer's right, and the first bidder leads. Players follow suit if
//! they can, but a black six may be played at any time. The highest trump takes the trick, else the
//! highest card of the led suit. An exact bid scores 10 a trick (5 for a bid of none), a missed one
//! 1 a trick, and the second half of the match scores triple. Whoever takes a round's last trick
//! deals the next. [`Rules`] holds the house rules.
//!
//! This module is pure: it has no clock, no source of chance and no I/O. A [`Match`] knows every card.
//! What is shown to people or to computer players comes from a [`PublicView`] or a [`SeatView`], which
//! have no place for another seat's cards.
//!
//! ```
//! use alenkin::game::Record;
//!
//! let record = Record::from_json(
//!     r#"{"format":1,"players":["A","B","C"],"rounds":[
//!         {"dealer":2,"hands":[["AS"],["7D"],["6C"]],"bids":[1,0,0],"plays":["AS","7D","6C"]}]}"#,
//! )?;
//! assert_eq!(record.replay()?.totals().0, [0, 1, 5]);
//! # Ok::<(), alenkin::game::RecordError>(())
//! ```

mod card;
mod cards;
mod commitment;
mod deal;
pub(crate) mod draw;
mod matches;
mod moves;
mod position;
mod record;
mod round;
mod rules;
mod score;
mod seat;
mod trick;
mod view;

pub use card::{Card, NotationError, Rank, Suit};
pub use cards::Cards;
pub use deal::{Deal, DealError};
pub use matches::Match;
pub use moves::{Call, Illegal, Move, Play};
pub use record::{Record, RecordError};
pub use round::Round;
pub use rules::{Rules, Sixes};
pub use score::{RoundScore, Sheet};
pub use seat::{BySeat, Seat};
pub use trick::Trick;
pub use view::{PublicView, SeatView};

pub(crate) use commitment::{Commitment, Salt};
pub(crate) use position::Position;
pub(crate) use score::points;
