//! The project's own ids. The service's `People` maps Telegram's ids to them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GroupId(pub i64);

/// The id of a table, and of its one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableId(pub i64);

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
