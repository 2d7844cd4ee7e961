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
    /// To someone from the waitlist or from the last match, in private: a seat is kept for them.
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
    /// To a former guest of a private lobby: they have no seat any more.
    Unseated {
        person: PersonId,
    },
    /// To the player who makes room in a rematch, in private.
    SitsOut {
        person: PersonId,
    },
    /// One player's copy of the match's last post, at a table that has no chat.
    Ended {
        person: PersonId,
        how: Ending,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    PlayedOut,
    StoppedBy(Option<PersonId>),
    StoppedByVote,
}

impl Post {
    /// One person's copy of this post, if it ends a match.
    pub(super) fn ending_for(self, person: PersonId) -> Option<Self> {
        let how = match self {
            Self::Result => Ending::PlayedOut,
            Self::Stopped { by } => Ending::StoppedBy(by),
            Self::StoppedByVote => Ending::StoppedByVote,
            _ => return None,
        };
        Some(Self::Ended { person, how })
    }

    /// The post of which this is one person's copy, or else itself.
    pub fn original(self) -> Self {
        match self {
            Self::Ended { how: Ending::PlayedOut, .. } => Self::Result,
            Self::Ended { how: Ending::StoppedBy(by), .. } => Self::Stopped { by },
            Self::Ended { how: Ending::StoppedByVote, .. } => Self::StoppedByVote,
            other => other,
        }
    }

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
            | Self::Unseated { person }
            | Self::SitsOut { person }
            | Self::Ended { person, .. }
            | Self::Damaged { person: Some(person) } => Some(Place::private(person)),
            _ => home.place(),
        }
    }
}
