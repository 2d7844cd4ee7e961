//! Keeps in memory the few rows that every screen needs, since a trip to SQLite's thread costs more
//! than drawing one. The bot is its database's only writer, so it knows of every change.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use sqlx::SqliteConnection;

use super::{GroupRow, PersonRow, Result};

/// Far more than can be playing at once under Telegram's limits. A full cache starts afresh.
const MOST_ROWS: usize = 8192;

/// The caches, keyed by row id.
#[derive(Default)]
pub struct Caches {
    pub people: Cache<PersonRow>,
    /// A person's row id by their Telegram id. It may be outdated, so the row must be checked.
    pub person_ids: Cache<i64>,
    pub groups: Cache<GroupRow>,
}

impl Caches {
    /// Has SQLite report each change to a person or a group, so that no statement can forget to.
    pub async fn watch(writer: &mut SqliteConnection) -> sqlx::Result<Arc<Self>> {
        let caches = Arc::new(Self::default());
        let watched = caches.clone();
        writer.lock_handle().await?.set_update_hook(move |change| match change.table {
            "people" => watched.people.begin_change(change.rowid),
            "chats" => watched.groups.begin_change(change.rowid),
            _ => {}
        });
        Ok(caches)
    }

    /// Call it when a transaction has ended, either way.
    pub fn end_changes(&self) {
        self.people.end_changes();
        self.groups.end_changes();
    }
}

pub struct Cache<Row>(Mutex<State<Row>>);

struct State<Row> {
    rows: HashMap<i64, Row>,
    /// Counts the starts and ends of changes, and so is odd while one is under way.
    generation: u64,
}

impl<Row> Default for Cache<Row> {
    fn default() -> Self {
        Self(Mutex::new(State { rows: HashMap::new(), generation: 0 }))
    }
}

impl<Row: Clone> Cache<Row> {
    pub fn get(&self, key: &i64) -> Option<Row> {
        self.0.lock().rows.get(key).cloned()
    }

    /// Reads, and keeps what `pick` takes of the answer, unless a change overlapped the read.
    pub async fn fill<T>(
        &self,
        read: impl Future<Output = Result<T>>,
        pick: impl FnOnce(&T) -> Option<(i64, Row)>,
    ) -> Result<T> {
        let generation = self.0.lock().generation;
        let answer = read.await?;
        let mut state = self.0.lock();
        if let Some((key, row)) =
            pick(&answer).filter(|_| state.generation == generation && generation.is_multiple_of(2))
        {
            if state.rows.len() >= MOST_ROWS {
                state.rows.clear();
            }
            state.rows.insert(key, row);
        }
        Ok(answer)
    }

    fn begin_change(&self, key: i64) {
        let mut state = self.0.lock();
        state.rows.remove(&key);
        state.generation |= 1;
    }

    fn end_changes(&self) {
        let mut state = self.0.lock();
        state.generation = state.generation.next_multiple_of(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_row_is_kept_only_if_no_change_overlapped_its_read() {
        let cache = Cache::default();
        let is_kept = async |meanwhile: &dyn Fn()| {
            let read = async {
                meanwhile();
                Ok("row")
            };
            cache.fill(read, |&row| Some((1, row))).await.unwrap();
            cache.get(&1).is_some()
        };
        assert!(is_kept(&|| {}).await);
        assert!(!is_kept(&|| cache.begin_change(1)).await);
        assert!(!is_kept(&|| {}).await);
        assert!(!is_kept(&|| cache.end_changes()).await);
        let whole_change = || {
            cache.begin_change(1);
            cache.end_changes();
        };
        assert!(!is_kept(&whole_change).await);
        assert!(is_kept(&|| cache.end_changes()).await);
    }
}
