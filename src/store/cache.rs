//! Keeps in memory the few rows that every screen needs, since a trip to SQLite's thread costs more
//! than drawing one. The bot is its database's only writer, so it knows of every change.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard},
};

use sqlx::SqliteConnection;

use super::{GroupRow, PersonRow, Result};

/// Far more than can be playing at once under Telegram's limits. A full cache starts afresh.
const MOST_ROWS: usize = 8192;

/// All by the ids of their rows.
#[derive(Default)]
pub struct Caches {
    pub people: Cache<i64, PersonRow>,
    /// From a Telegram id. It may be outdated, so the row must be checked.
    pub person_ids: Cache<i64, i64>,
    pub groups: Cache<i64, GroupRow>,
    /// The tables that owe no post.
    pub postless: Cache<i64, ()>,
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
        self.postless.end_changes();
    }
}

pub struct Cache<Key, Row>(Mutex<State<Key, Row>>);

struct State<Key, Row> {
    rows: HashMap<Key, Row>,
    /// Counts the starts and ends of changes, and so is odd while one is under way.
    era: u64,
}

impl<Key, Row> Default for Cache<Key, Row> {
    fn default() -> Self {
        Self(Mutex::new(State { rows: HashMap::new(), era: 0 }))
    }
}

impl<Key: Hash + Eq, Row: Clone> Cache<Key, Row> {
    pub fn get(&self, key: &Key) -> Option<Row> {
        self.state().rows.get(key).cloned()
    }

    /// Reads, and keeps what `pick` takes of the answer, unless a change may have overtaken it.
    pub async fn fill<T>(
        &self,
        read: impl Future<Output = Result<T>>,
        pick: impl FnOnce(&T) -> Option<(Key, Row)>,
    ) -> Result<T> {
        let era = self.state().era;
        let answer = read.await?;
        let mut state = self.state();
        if let Some((key, row)) =
            pick(&answer).filter(|_| state.era == era && era.is_multiple_of(2))
        {
            if state.rows.len() >= MOST_ROWS {
                state.rows.clear();
            }
            state.rows.insert(key, row);
        }
        Ok(answer)
    }

    /// Call it within the transaction.
    pub fn begin_change(&self, key: Key) {
        let mut state = self.state();
        state.rows.remove(&key);
        state.era |= 1;
    }

    fn end_changes(&self) {
        let mut state = self.state();
        state.era = state.era.next_multiple_of(2);
    }

    fn state(&self) -> MutexGuard<'_, State<Key, Row>> {
        self.0.lock().expect("nothing panics while it holds a cache")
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
