//! The messages that must be sent even after a crash. They are stored with the step that causes them.

use serde::{Deserialize, Serialize};

use super::{Home, PersonId, Place};

/// A message that is owed: stored, and not yet sent. It is stored as JSON, so its spellings never change.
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
    StoppedByVote,
    /// The group's notice of a pause or of a free seat, as it then stands.
    Notice,
    /// The same notice, when the bot has lost this person.
    Away {
        person: PersonId,
    },
    Vote,
    /// This person's hand, in a new message that takes the place of the old one.
    Hand {
        person: PersonId,
    },
    /// To someone from the waitlist in private: a seat is kept for them.
    Invited {
        person: PersonId,
    },
    /// To a guest in private, before a deal that comes long after they sat down.
    StillThere {
        person: PersonId,
    },
    /// To a guest in private: the lobby's group cannot be written to.
    CutOff {
        person: PersonId,
    },
    /// The match has come from a backup, and has new deals.
    Restored,
    /// The table could not go on, and was closed. To a player in private, or to the table's own chat.
    Damaged {
        person: Option<PersonId>,
    },
}

impl Post {
    fn is_notice(self) -> bool {
        matches!(self, Self::Notice | Self::Away { .. })
    }

    pub fn says_the_same(self, other: Self) -> bool {
        self == other || (self.is_notice() && other.is_notice())
    }

    /// Where it is sent. `None` for a post to the whole table, if the table has no chat.
    pub fn place(self, home: Home) -> Option<Place> {
        match self {
            Self::Seated { person }
            | Self::Hand { person }
            | Self::Invited { person }
            | Self::StillThere { person }
            | Self::CutOff { person }
            | Self::Damaged { person: Some(person) } => Some(Place::private(person)),
            _ => home.place(),
        }
    }
}
