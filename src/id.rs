//! The project's own ids. Telegram's ids stay at the edges, in `people` and `api`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub i64);

/// Names a table, and the one match that it hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PostId(pub i64);

/// Telegram's id of a message within its chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Chat {
    Group(GroupId),
    Private(PersonId),
}

impl Chat {
    pub fn group(self) -> Option<GroupId> {
        match self {
            Self::Group(group) => Some(group),
            Self::Private(_) => None,
        }
    }

    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Group(_) => None,
            Self::Private(person) => Some(person),
        }
    }
}

/// A chat, and the forum topic within it if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub chat: Chat,
    pub topic: Option<i32>,
}

impl Place {
    pub fn private(person: PersonId) -> Self {
        Self { chat: Chat::Private(person), topic: None }
    }

    pub fn is_group(self) -> bool {
        self.chat.group().is_some()
    }
}

/// One of the messages that a table keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Lobby,
    Round(u8),
    Hand(PersonId),
    /// The notice in the group of a pause, a free seat or someone out of reach.
    Notice,
    Vote,
    /// Whichever of the table's messages the bot has pinned.
    Pin,
}
