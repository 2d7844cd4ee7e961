//! The kinds of job that the bot queues for a chat, and their ranks.

use std::{hash::Hash, mem, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    service::{Slot, Snapshot},
    table::{MessageId, PersonId, Place},
    telegram::{
        client::Recipient,
        render::{Content, Document},
    },
};

/// How long a screen waits for computer seats, so that one edit shows all their moves.
const WAIT_FOR_COMPUTERS: Duration = Duration::from_millis(500);
/// An edit that has timed out can still take effect for this long.
const LATE_EDIT_WITHIN: Duration = Duration::from_secs(45);

#[derive(Clone)]
pub enum Job {
    /// The latest state of a message. With `resend`, a new message at the end of the chat replaces the old one.
    Screen {
        table: Snapshot,
        slot: Slot,
        resend: bool,
        /// Whether it is a hand for which a [`Post::Hand`] is owed.
        alert: bool,
        /// Whether it only shows somebody else's move to a reader who has nothing to do.
        is_for_onlooker: bool,
    },
    /// An edit that is made even if it should change nothing. Only an edit finds a deleted message or
    /// account, or undoes an older edit that has taken effect late.
    Recheck { table: Snapshot, slot: Slot, after: Duration },
    /// The stored posts that a table owes one chat. They go one by one, in order.
    Posts { table: Snapshot, place: Place },
    /// The cards that show a table's invitation in other chats.
    Cards { table: Snapshot },
    /// Boxed, since it is several times the size of the others, of which there are far more.
    Reply(Box<Reply>),
}

/// The answer to a command or a tap. It is stored only if the bot is stopped while it waits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
    pub place: Place,
    /// The channel post among whose comments it was asked for.
    pub comments_on: Option<MessageId>,
    pub body: Body,
    /// Whether it is dropped if the same one went there within a minute.
    #[serde(skip)]
    pub once_a_minute: bool,
    /// The command that it refuses. The same text in answer to another command is not a repeat.
    #[serde(skip)]
    pub refuses: Option<String>,
    #[serde(skip)]
    pub asker: Option<Asker>,
    /// Whether it was asked for long ago, and so waits behind the people who are here now.
    #[serde(skip)]
    pub is_backlog: bool,
    /// Whether it would be wrong after a restart, and so is not stored at a stop.
    #[serde(skip)]
    pub is_for_this_run: bool,
}

impl Reply {
    pub fn new(place: Place, body: Body) -> Self {
        Self {
            place,
            comments_on: None,
            body,
            once_a_minute: false,
            refuses: None,
            asker: None,
            is_backlog: false,
            is_for_this_run: false,
        }
    }

    /// A message that nobody in particular has asked for, and that is not repeated within a minute.
    pub fn notice(place: Place, content: Content) -> Self {
        Self { once_a_minute: true, ..Self::new(place, Body::Message(content)) }
    }

    /// A reply to a chat that is not stored. All of these share the queue of a dummy person, and so
    /// keep to the overall limit.
    pub fn to_stranger(chat: i64, topic: Option<i32>, content: Content) -> Self {
        let body = Body::ToStranger(Recipient { chat, topic, comments_on: None }, content);
        Self { once_a_minute: true, ..Self::new(Place::private(PersonId(0)), body) }
    }

    /// Equal for two replies of which one is enough.
    pub fn key(&self) -> impl Hash + Eq {
        (self.place, self.comments_on, &self.body, &self.refuses, self.is_backlog)
    }

    pub fn edited(&self) -> Option<MessageId> {
        match self.body {
            Body::Edit(message, _) => Some(message),
            Body::Message(_) | Body::Document(_) | Body::ToStranger(..) => None,
        }
    }
}

/// Whom a reply is for, so that one sender cannot fill a chat's queue.
#[derive(Clone, Copy, Debug)]
pub struct Asker {
    pub account: i64,
    /// Whether this reply tells them to slow down. It takes the place of their other replies.
    pub is_flooding: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Body {
    Message(Content),
    /// A new state of an earlier reply.
    Edit(MessageId, Content),
    Document(Document),
    /// For a chat that is not stored, and so has no place of its own.
    #[serde(skip)]
    ToStranger(Recipient, Content),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Prompt,
    Post,
    Background,
}

impl Job {
    /// The retries of an ended table's posts to an unreachable group, each with its delay. No later
    /// change of the table would cause one.
    pub fn follow_ups(table: &Snapshot) -> Vec<(Duration, Self)> {
        let place = table
            .home()
            .place()
            .filter(|place| place.is_group() && table.cannot_reach(place.chat) && !table.is_open());
        let posts = |after| {
            Some((Duration::from_mins(after), Self::Posts { table: table.clone(), place: place? }))
        };
        [1, 10, 60].into_iter().filter_map(posts).collect()
    }

    pub fn screen(table: &Snapshot, slot: Slot) -> Self {
        Self::Screen {
            table: table.clone(),
            slot,
            resend: false,
            alert: false,
            is_for_onlooker: false,
        }
    }

    /// Corrects a screen once an edit that has timed out can no longer overwrite it.
    pub fn recheck_later(table: &Snapshot, slot: Slot) -> Self {
        Self::Recheck { table: table.clone(), slot, after: LATE_EDIT_WITHIN }
    }

    /// An edit of this hand where it stands, if its person is on turn.
    pub fn prompt_in_place(&self) -> Option<Self> {
        let Self::Screen { table, slot: slot @ Slot::Hand(person), .. } = self else { return None };
        let edit = || Self::Recheck { table: table.clone(), slot: *slot, after: Duration::ZERO };
        (table.awaited_person() == Some(*person)).then(edit)
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Screen { table, slot, .. } | Self::Recheck { table, slot, .. } => {
                place_of(table, *slot)
            }
            Self::Posts { place, .. } => *place,
            // Their chats are unknown, so they have the queue of a dummy person.
            Self::Cards { table } => Place::private(PersonId(-table.id().0)),
            Self::Reply(reply) => reply.place,
        }
    }

    pub fn comments_on(&self) -> Option<MessageId> {
        match self {
            Self::Reply(reply) => reply.comments_on,
            _ => self.table()?.comments_on().filter(|_| self.place().is_group()),
        }
    }

    pub fn table(&self) -> Option<&Snapshot> {
        match self {
            Self::Screen { table, .. }
            | Self::Recheck { table, .. }
            | Self::Cards { table }
            | Self::Posts { table, .. } => Some(table),
            Self::Reply(_) => None,
        }
    }

    pub fn rank(&self) -> Rank {
        match self {
            // Paging through history must not keep a group's tables from being redrawn.
            Self::Reply(reply) if reply.edited().is_some() && reply.place.is_group() => {
                Rank::Background
            }
            // A screen that is asked for must land after the replies that came before it.
            Self::Screen { resend: true, .. } | Self::Posts { .. } | Self::Reply(_) => Rank::Post,
            Self::Screen { table, slot: Slot::Hand(person), .. }
                if table.awaited_person() == Some(*person) || table.home().is_solo() =>
            {
                Rank::Prompt
            }
            Self::Recheck { after: Duration::ZERO, .. } => Rank::Prompt,
            Self::Screen { alert: true, .. } => Rank::Post,
            Self::Screen { .. } | Self::Recheck { .. } | Self::Cards { .. } => Rank::Background,
        }
    }

    pub fn delay(&self) -> Duration {
        match self {
            Self::Screen { table, .. } if table.awaits_computer() => WAIT_FOR_COMPUTERS,
            Self::Recheck { after, .. } => *after,
            _ => Duration::ZERO,
        }
    }

    /// Whether one of these two jobs for a chat makes the other needless. All of a table's rounds count
    /// as one screen.
    pub fn merges_with(&self, other: &Self) -> bool {
        let same_table =
            self.table().map(|table| table.id()) == other.table().map(|table| table.id());
        match (self, other) {
            (Self::Screen { slot: a, .. }, Self::Screen { slot: b, .. }) => {
                same_table && mem::discriminant(a) == mem::discriminant(b)
            }
            (Self::Recheck { slot: a, after: x, .. }, Self::Recheck { slot: b, after: y, .. }) => {
                same_table && (a, x) == (b, y)
            }
            (Self::Posts { .. }, Self::Posts { .. }) | (Self::Cards { .. }, Self::Cards { .. }) => {
                same_table
            }
            (Self::Reply(a), Self::Reply(b)) => a.edited().is_some() && a.edited() == b.edited(),
            _ => false,
        }
    }

    /// Whether it is the hand of one of these people, and they have not asked for it.
    pub fn is_unasked_hand_of(&self, people: &[PersonId]) -> bool {
        matches!(self,
            Self::Screen { slot: Slot::Hand(person), resend: false, .. }
            | Self::Recheck { slot: Slot::Hand(person), .. } if people.contains(person))
    }

    pub fn is_resend(&self) -> bool {
        matches!(self, Self::Screen { resend: true, .. })
    }

    pub fn as_reply(&self) -> Option<&Reply> {
        match self {
            Self::Reply(reply) => Some(reply),
            _ => None,
        }
    }

    pub fn asker(&self) -> Option<Asker> {
        self.as_reply()?.asker
    }

    /// Switches to a later version of its table, so that a long queue holds only one version of each in memory.
    pub fn update_table(&mut self, later: &Snapshot) {
        if let Self::Screen { table, .. } | Self::Recheck { table, .. } | Self::Posts { table, .. } =
            self
            && (table.id(), table.home()) == (later.id(), later.home())
            && table.version() < later.version()
        {
            *table = later.clone();
        }
    }

    /// Takes over the resend and the alert of the older job that this one replaces.
    pub fn inherit(&mut self, older: &Self) {
        if let Self::Screen { resend, alert, .. } = self {
            *resend |= older.is_resend();
            *alert |= matches!(older, Self::Screen { alert: true, .. });
        }
    }
}

pub fn place_of(table: &Snapshot, slot: Slot) -> Place {
    match slot {
        Slot::Hand(person) => Place::private(person),
        _ => table.home().place().expect("a table with no chat has no screens but its hands"),
    }
}
