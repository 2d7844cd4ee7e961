//! Stores the outcome of each call. Reports that wait together share a transaction. While the database fails
//! they wait here in order, so that nothing is sent twice.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;

use crate::{
    service::{Error, PostId, Receipt, Service, StoreError},
    table::{PersonId, Place, Post, TableId},
};

#[derive(Clone, Copy)]
pub enum Report {
    Reach { place: Place, table: Option<TableId>, reached: bool },
    Receipt(Receipt),
}

impl From<Receipt> for Report {
    fn from(receipt: Receipt) -> Self {
        Self::Receipt(receipt)
    }
}

impl Report {
    /// Whether this report replaces an older one. That bounds the backlog by the number of screens and chats.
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
    /// The reports, keyed by sequence number. Each stays until it is stored.
    reports: BTreeMap<u64, Report>,
    last_number: u64,
}

pub struct ReceiptLog {
    service: Arc<Service>,
    backlog: Mutex<Backlog>,
    /// Held by whoever is storing the backlog. It says whether the last try failed.
    has_failed: tokio::sync::Mutex<bool>,
}

impl ReceiptLog {
    pub fn new(service: Arc<Service>) -> Self {
        Self { service, backlog: Mutex::default(), has_failed: Default::default() }
    }

    /// Stores the backlog with these reports, if the database takes them.
    pub async fn record(&self, reports: impl IntoIterator<Item = impl Into<Report>>) {
        for report in reports.into_iter().map(Into::into) {
            let Backlog { reports, last_number } = &mut *self.backlog.lock();
            // Thousands of tables can settle at once, and none of those reports outdates another.
            if !matches!(report, Report::Receipt(Receipt::Settled { .. })) {
                reports.retain(|_, older| !report.outdates(older));
            }
            *last_number += 1;
            reports.insert(*last_number, report);
        }
        self.flush().await;
    }

    /// Returns whether all that has been recorded so far is now stored.
    pub async fn flush(&self) -> bool {
        let latest = self.backlog.lock().last_number;
        let mut has_failed = self.has_failed.lock().await;
        if self.backlog.lock().reports.range(..=latest).next().is_none() {
            return true;
        }
        let outcome = self.store_backlog().await;
        if let Some(error) = outcome.as_ref().err().filter(|_| !*has_failed) {
            log::error!("cannot note a delivery, and will try again: {error}");
        }
        *has_failed = outcome.is_err();
        outcome.is_ok()
    }

    /// Reach is stored before the posts are marked as sent, so that a crash between them loses neither.
    async fn store_backlog(&self) -> Result<(), Error> {
        let reports = self.backlog.lock().reports.clone();
        let mut receipts = Vec::new();
        for (number, report) in &reports {
            match *report {
                Report::Receipt(receipt) => receipts.push(receipt),
                Report::Reach { place, table, reached } => {
                    match self.service.report_delivery(place, table, reached).await {
                        Err(error) if error.is_transient() => return Err(error),
                        _ => self.backlog.lock().reports.remove(number),
                    };
                }
            }
        }
        if !receipts.is_empty() {
            match self.service.chat_store.save_receipts(&receipts).await {
                // They would fail at every try, and hold up all later reports.
                Err(error) if error.is_damage() => log::error!("notes are dropped: {error}"),
                saved => saved?,
            }
        }
        self.backlog.lock().reports.retain(|number, _| !reports.contains_key(number));
        Ok(())
    }

    pub fn is_clear(&self) -> bool {
        self.backlog.lock().reports.is_empty()
    }

    /// Whether this person has had the short rules, though that is not stored yet.
    pub fn has_sent_primer(&self, person: PersonId) -> bool {
        let is_it = |report: &Report| matches!(report, Report::Receipt(Receipt::PrimerSent(own)) if *own == person);
        self.backlog.lock().reports.values().any(is_it)
    }

    /// The posts that a table still owes, oldest first.
    pub async fn owed(&self, table: TableId) -> Result<Vec<(PostId, Post)>, StoreError> {
        // Read the backlog before the database: a sent post is then either in the backlog, or already deleted.
        let done = |report: &Report| match report {
            Report::Receipt(Receipt::PostDone(post)) => Some(*post),
            _ => None,
        };
        let done: Vec<_> = self.backlog.lock().reports.values().filter_map(done).collect();
        let mut posts = self.service.chat_store.posts(table).await?;
        posts.retain(|(id, _)| !done.contains(id));
        Ok(posts)
    }
}
