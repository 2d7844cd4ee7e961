//! The messages that a table can owe.

use serde::{Deserialize, Serialize};

use crate::id::{PersonId, Place};

/// A message that is owed. It is stored in this form, so a spelling here is never changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Post {
    /// To a guest in private. Its arrival proves that their cards will arrive too.
    Seated {
        person: PersonId,
    },
    Round {
        round: u8,
    },
    Result,
    Stopped {
        by: Option<PersonId>,
    },
    /// A stand-in has taken up this person's cards.
    Away {
        person: PersonId,
    },
    /// To a guest in private: the lobby's group cannot be written to.
    CutOff {
        person: PersonId,
    },
    /// The table could not go on, and was closed. To a player in private, or to the table's own chat.
    Damaged {
        person: Option<PersonId>,
    },
}

impl Post {
    /// One notice names all who are away.
    pub fn says_the_same(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Away { .. }, Self::Away { .. }))
    }

    /// Where the post goes, for a table that stands at `home`.
    pub fn place(self, home: Place) -> Place {
        match self {
            Self::Seated { person }
            | Self::CutOff { person }
            | Self::Damaged { person: Some(person) } => Place::private(person),
            _ => home,
        }
    }
}
