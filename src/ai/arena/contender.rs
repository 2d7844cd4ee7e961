//! Who can play in the arena: the three levels, and the yardsticks.

use std::fmt;

use rand::seq::IndexedRandom;

use crate::{
    ai::{self, Dice, Effort, Level},
    game::{Move, SeatView},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    Level(Level),
    /// The expert as it plays when the machine has no time at all for a search.
    Hurried,
    Textbook,
    Thumb,
    Random,
}

impl Contender {
    pub const ALL: [Self; 7] = [
        Self::Level(Level::Easy),
        Self::Level(Level::Normal),
        Self::Level(Level::Expert),
        Self::Hurried,
        Self::Textbook,
        Self::Thumb,
        Self::Random,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Level(level) => level.word(),
            Self::Hurried => "hurried",
            Self::Textbook => "ismcts",
            Self::Thumb => "thumb",
            Self::Random => "random",
        }
    }

    pub(super) fn choose(self, view: &SeatView, iterations: u32, dice: &mut Dice) -> Option<Move> {
        match self {
            Self::Level(level) => ai::choose_move(view, level, dice),
            Self::Hurried => ai::choose_within(view, Level::Expert, Effort::of(0), dice),
            Self::Textbook => ai::textbook_move(view, iterations, dice),
            Self::Thumb => ai::thumb::rule_based_move(view),
            Self::Random => view.legal_moves().choose(dice).copied(),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
