//! Stores what came of each call. While the database fails, the notes wait here in order, so that
//! nothing is sent twice for want of one.

use std::{collections::VecDeque, sync::Arc};

use tokio::sync::Mutex;

use crate::{
    host::{Host, HostError},
    id::{PersonId, Place, PostId, Slot, TableId},
    store::{self, Posted, Store},
    table::Post,
};

#[derive(Clone)]
pub enum Note {
    Message {
        table: TableId,
        slot: Slot,
        posted: Option<Posted>,
    },
    Reach {
        place: Place,
        table: Option<TableId>,
        reached: bool,
    },
    PostDone(PostId),
    /// This person has been sent the short rules.
    Briefed(PersonId),
    /// These tables owe nothing up to their versions, so a restart leaves them alone.
    Settled(Vec<(TableId, u32)>),
}

impl Note {
    /// Keeps the backlog as short as the number of screens and chats.
    fn outdates(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Message { table: a, slot: x, .. }, Self::Message { table: b, slot: y, .. }) => {
                (a, x) == (b, y)
            }
            (Self::Reach { place: a, table: x, .. }, Self::Reach { place: b, table: y, .. }) => {
                (a, x) == (b, y)
            }
            _ => false,
        }
    }
}

pub struct Ledger {
    store: Store,
    host: Arc<Host>,
    backlog: Mutex<VecDeque<Note>>,
}

impl Ledger {
    pub fn new(store: Store, host: Arc<Host>) -> Self {
        Self { store, host, backlog: Mutex::default() }
    }

    /// Stores the backlog and then these notes, for as long as the database takes them.
    pub async fn note(&self, notes: impl IntoIterator<Item = Note>) {
        let mut backlog = self.backlog.lock().await;
        let was_clear = backlog.is_empty();
        for note in notes {
            backlog.retain(|older| !note.outdates(older));
            backlog.push_back(note);
        }
        while let Some(note) = backlog.front().cloned() {
            match self.keep(note).await {
                Err(error) if error.may_pass() => {
                    if was_clear {
                        log::error!("cannot note a delivery, and will try again: {error}");
                    }
                    return;
                }
                _ => backlog.pop_front(),
            };
        }
    }

    async fn keep(&self, note: Note) -> Result<(), HostError> {
        match note {
            Note::Message { table, slot, posted } => {
                self.store.set_message(table, slot, posted).await?
            }
            Note::Reach { place, table, reached } => {
                self.host.note_delivery(place, table, reached).await?
            }
            Note::PostDone(post) => self.store.remove_post(post).await?,
            Note::Briefed(person) => self.store.set_briefed(person).await?,
            Note::Settled(tables) => self.store.settle(tables).await?,
        }
        Ok(())
    }

    pub fn is_clear(&self) -> bool {
        self.backlog.try_lock().is_ok_and(|backlog| backlog.is_empty())
    }

    /// As [`Ledger::is_clear`], but waits for the notes that are being stored.
    pub async fn is_stored(&self) -> bool {
        self.backlog.lock().await.is_empty()
    }

    /// Whether this person has had the short rules, even if that is not stored yet.
    pub async fn has_briefed(&self, person: PersonId) -> bool {
        let backlog = self.backlog.lock().await;
        backlog.iter().any(|note| matches!(note, Note::Briefed(other) if *other == person))
    }

    /// The posts that a table still owes, oldest first.
    pub async fn owed(&self, table: TableId) -> store::Result<Vec<(PostId, Post)>> {
        let backlog = self.backlog.lock().await;
        let mut posts = self.store.posts(table).await?;
        posts.retain(|(id, _)| {
            !backlog.iter().any(|note| matches!(note, Note::PostDone(done) if done == id))
        });
        Ok(posts)
    }
}
