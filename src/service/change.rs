//! What the service tells its listeners.

use std::sync::Arc;

use crate::table::{
    Chat, Event, Home, InviteCode, MessageId, PersonId, Post, Table, TableId, TableView,
};

/// A committed change: the table's new state, and the events and posts that came with it.
#[derive(Clone)]
pub struct Change {
    pub table: Snapshot,
    pub events: Vec<Event>,
    pub posts: Vec<Post>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A command, a computer's move, an alarm or a report.
    Input,
    /// A stored deadline has passed, or a restored table was redealt. Nobody is waiting for an answer.
    Upkeep,
    /// The table was read again, so listeners may have missed events. `posts` are all that it owes.
    Reload {
        /// Whether the bot has just restarted, so that an edit from the last run may still arrive.
        after_restart: bool,
        /// Whether it is part of the reloading after a start, which nobody is waiting for.
        is_backlog: bool,
    },
}

/// One version of a table. Its cards can be read only through a view.
#[derive(Clone)]
pub struct Snapshot(pub(super) Arc<Table>);

impl Snapshot {
    pub fn public_view(&self) -> TableView {
        self.0.public_view()
    }

    pub fn id(&self) -> TableId {
        self.0.id
    }

    pub fn version(&self) -> u32 {
        self.0.version
    }

    pub fn home(&self) -> Home {
        self.0.home
    }

    pub fn comments_on(&self) -> Option<MessageId> {
        self.0.comments_on
    }

    pub fn invite_code(&self) -> Option<InviteCode> {
        self.0.invite_code
    }

    pub fn is_open(&self) -> bool {
        self.0.is_open()
    }

    pub fn awaited_person(&self) -> Option<PersonId> {
        self.0.awaited_person()
    }

    pub fn awaits_computer(&self) -> bool {
        self.0.awaits_computer()
    }

    pub fn cannot_reach(&self, chat: Chat) -> bool {
        self.0.cannot_reach(chat)
    }
}
