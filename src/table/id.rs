//! The project's own ids. Telegram's ids stay at the edges, in `people` and `api`.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GroupId(pub i64);

/// Names a table, and the one match that it hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableId(pub i64);

/// An ended match's place in a history, in which older ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bookmark {
    /// In Unix milliseconds.
    pub ended_at: i64,
    pub table: TableId,
}

impl Bookmark {
    pub fn parse(time: &str, table: &str) -> Option<Self> {
        Some(Self { ended_at: time.parse().ok()?, table: TableId(table.parse().ok()?) })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.ended_at, self.table.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PostId(pub i64);

/// Telegram's id of a message within its chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageId(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub chat: Chat,
    pub topic: Option<i32>,
}

impl Place {
    pub fn private(person: PersonId) -> Self {
        Self { chat: Chat::Private(person), topic: None }
    }

    /// A private chat is one place, even if it has topics.
    pub fn of(chat: Chat, topic: Option<i32>) -> Self {
        Self { chat, topic: chat.group().and(topic) }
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
