//! Erasing a person, who must first get up from every table.

use std::sync::Arc;

use tokio::sync::RwLockReadGuard;

use super::{Host, HostError, Result};
use crate::table::{Input, PersonId, Place};

impl Host {
    /// Holds erasures off while this person takes a seat. Fails if one has just come first.
    pub(super) async fn keep_unerased(&self, person: PersonId) -> Result<RwLockReadGuard<'_, ()>> {
        let guard = self.erasures.read().await;
        self.store.person(person).await?.telegram_id.map(|_| guard).ok_or(HostError::Erased)
    }

    /// Returns `false`, and erases nothing, if they have sat down again meanwhile.
    pub async fn erase(self: &Arc<Self>, person: PersonId) -> Result<bool> {
        let _alone = self.erasures.write().await;
        for table in self.tables_at(Place::private(person)).await? {
            let left = self.apply(table.id, Input::Erasing(person)).await;
            if let Some(error) = left.err().filter(HostError::is_transient) {
                return Err(error);
            }
        }
        let Some(deleted) = self.store.erase(person).await? else { return Ok(false) };
        let mut memory = self.memory();
        for id in deleted {
            memory.tables.remove(&id);
        }
        Ok(true)
    }
}
