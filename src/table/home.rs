//! Where a table is played. Whether several people play and whether it has a group are separate questions.

use super::{Chat, GroupId, PersonId, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// One person against computers, in that person's private chat.
    Solo(PersonId),
    Group {
        group: GroupId,
        topic: Option<i32>,
    },
    /// Several people who share no chat.
    Invitation,
}

impl Home {
    pub fn is_solo(self) -> bool {
        matches!(self, Self::Solo(_))
    }

    pub fn group(self) -> Option<GroupId> {
        self.chat()?.group()
    }

    pub fn chat(self) -> Option<Chat> {
        Some(self.place()?.chat)
    }

    /// Where the messages for the whole table go, if anywhere.
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Solo(person) => Some(Place::private(person)),
            Self::Group { group, topic } => Some(Place { chat: Chat::Group(group), topic }),
            Self::Invitation => None,
        }
    }
}

impl From<Place> for Home {
    fn from(Place { chat, topic }: Place) -> Self {
        match chat {
            Chat::Private(person) => Self::Solo(person),
            Chat::Group(group) => Self::Group { group, topic },
        }
    }
}
