//! How well a computer plays.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

/// A computer player's strength. It is written `easy`, `normal` or `expert`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(Display, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Makes a beginner's mistakes, but none that is plainly ruinous.
    Easy,
    /// Plays like a competent club player.
    #[default]
    Normal,
    /// Searches, and draws conclusions from every bid and card.
    Expert,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Expert];
}
