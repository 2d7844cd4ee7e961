//! What the service tells its listeners.

use std::sync::Arc;

use crate::table::{Chat, Event, Home, MessageId, PersonId, Post, Table, TableId, TableView};

/// A table as it now stands in the database, and how it came to that.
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
    /// A stored deadline or a restore, for which nobody is waiting just now.
    Upkeep,
    /// The table was read again, so listeners may have missed events. `posts` are all that it owes.
    Reload {
        /// Whether the last run may have been cut off while it was showing the table.
        after_restart: bool,
        /// Whether only a start has called for it.
        is_backlog: bool,
    },
}

/// One version of a table. It shows its cards only through a view.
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
