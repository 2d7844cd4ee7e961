//! Stores what came of each call. Notes that wait together share a transaction. While the database fails
//! they wait here in order, so that nothing is sent twice for want of one.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use crate::{
    service::{Host, HostError},
    store::{self, Receipt, Store},
    table::{PersonId, Place, Post, PostId, TableId},
};

#[derive(Clone, Copy)]
pub enum Note {
    Reach { place: Place, table: Option<TableId>, reached: bool },
    Receipt(Receipt),
}

impl From<Receipt> for Note {
    fn from(receipt: Receipt) -> Self {
        Self::Receipt(receipt)
    }
}

impl Note {
    /// Keeps the backlog as short as the number of screens and chats.
    fn outdates(&self, older: &Self) -> bool {
        match (self, older) {
            (
                Self::Receipt(Receipt::Message { table: a, slot: x, .. }),
                Self::Receipt(Receipt::Message { table: b, slot: y, .. }),
            ) => (a, x) == (b, y),
            (Self::Reach { place: a, table: x, .. }, Self::Reach { place: b, table: y, .. }) => {
                (a, x) == (b, y)
            }
            _ => false,
        }
    }
}

#[derive(Default)]
struct Backlog {
    /// By their numbers. A note stays until it is stored.
    notes: BTreeMap<u64, Note>,
    last_number: u64,
}

pub struct Ledger {
    store: Store,
    host: Arc<Host>,
    backlog: Mutex<Backlog>,
    /// Held by whoever is storing the backlog. It says whether the last try failed.
    has_failed: tokio::sync::Mutex<bool>,
}

impl Ledger {
    pub fn new(store: Store, host: Arc<Host>) -> Self {
        Self { store, host, backlog: Mutex::default(), has_failed: Default::default() }
    }

    /// Stores the backlog with these notes, if the database takes them.
    pub async fn note(&self, notes: impl IntoIterator<Item = impl Into<Note>>) {
        for note in notes.into_iter().map(Into::into) {
            let Backlog { notes, last_number } = &mut *self.backlog();
            // Thousands of tables can settle at once, and none of those notes outdates another.
            if !matches!(note, Note::Receipt(Receipt::Settled { .. })) {
                notes.retain(|_, older| !note.outdates(older));
            }
            *last_number += 1;
            notes.insert(*last_number, note);
        }
        self.flush().await;
    }

    /// Returns whether all that has been noted so far is now stored.
    pub async fn flush(&self) -> bool {
        let latest = self.backlog().last_number;
        let mut has_failed = self.has_failed.lock().await;
        if self.backlog().notes.range(..=latest).next().is_none() {
            return true;
        }
        let outcome = self.store_backlog().await;
        if let Some(error) = outcome.as_ref().err().filter(|_| !*has_failed) {
            log::error!("cannot note a delivery, and will try again: {error}");
        }
        *has_failed = outcome.is_err();
        outcome.is_ok()
    }

    /// Reports go before their posts are struck off, so that a crash between them loses neither.
    async fn store_backlog(&self) -> Result<(), HostError> {
        let notes = self.backlog().notes.clone();
        let mut receipts = Vec::new();
        for (number, note) in &notes {
            match *note {
                Note::Receipt(receipt) => receipts.push(receipt),
                Note::Reach { place, table, reached } => {
                    match self.host.note_delivery(place, table, reached).await {
                        Err(error) if error.is_transient() => return Err(error),
                        _ => self.backlog().notes.remove(number),
                    };
                }
            }
        }
        if !receipts.is_empty() {
            match self.store.file(&receipts).await {
                // They would fail at every try, and hold up all later notes.
                Err(error) if error.is_damage() => log::error!("notes are dropped: {error}"),
                filed => filed?,
            }
        }
        self.backlog().notes.retain(|number, _| !notes.contains_key(number));
        Ok(())
    }

    pub fn is_clear(&self) -> bool {
        self.backlog().notes.is_empty()
    }

    /// Whether this person has had the short rules, though that is not stored yet.
    pub fn has_briefed(&self, person: PersonId) -> bool {
        let is_it =
            |note: &Note| matches!(note, Note::Receipt(Receipt::Briefed(own)) if *own == person);
        self.backlog().notes.values().any(is_it)
    }

    /// The posts that a table still owes, oldest first.
    pub async fn owed(&self, table: TableId) -> store::Result<Vec<(PostId, Post)>> {
        // In this order, a post that has gone is in the backlog or else is no longer stored.
        let done = |note: &Note| match note {
            Note::Receipt(Receipt::PostDone(post)) => Some(*post),
            _ => None,
        };
        let done: Vec<_> = self.backlog().notes.values().filter_map(done).collect();
        let mut posts = self.store.posts(table).await?;
        posts.retain(|(id, _)| !done.contains(id));
        Ok(posts)
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().expect("nothing panics while it holds the backlog")
    }
}
