//! How well a computer plays.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A computer player's strength. It is written `easy`, `normal` or `expert`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Makes a beginner's mistakes, but none that is plainly ruinous.
    Easy,
    /// A sound club player.
    #[default]
    Normal,
    /// Searches, and draws conclusions from every bid and card.
    Expert,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Expert];

    pub(crate) fn word(self) -> &'static str {
        ["easy", "normal", "expert"][self as usize]
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.word() == word)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
