//! Clears away what nobody can see again. `store::clearing` says what that is.

use jiff::SignedDuration;

use super::{Result, Service};
use crate::table::TableId;

/// Longer than anything that an ended table still serves: its waitlist, its guests and its unsent posts.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);
/// The tables of one transaction. Moves wait for it, so it is short.
const AT_ONCE: usize = 100;

impl Service {
    pub async fn clear_away(&self) -> Result<()> {
        let before = self.clock().now() - KEPT_FOR;
        for ids in self.store.unseen_tables(before).await?.chunks(AT_ONCE) {
            self.store.delete_tables(ids).await?;
            self.unload(ids);
        }
        for ids in self.store.tables_with_old_messages(before).await?.chunks(AT_ONCE) {
            self.store.forget_messages(ids).await?;
            self.unload(ids);
        }
        Ok(self.store.delete_reserved_codes(before).await?)
    }

    /// Forgets ended tables whose rows have changed behind their locks.
    pub(super) fn unload(&self, ids: &[TableId]) {
        let tables = &mut self.memory.lock().tables;
        ids.iter().for_each(|id| drop(tables.remove(id)));
    }
}
