//! Erasing a person, who must first get up from every table.

use std::sync::Arc;

use super::{Host, HostError, Result};
use crate::{
    id::{PersonId, Place},
    table::Input,
};

impl Host {
    /// Returns `false`, and erases nothing, if they have sat down again meanwhile.
    pub async fn erase(self: &Arc<Self>, person: PersonId) -> Result<bool> {
        for table in self.tables_at(Place::private(person)).await? {
            let left = self.apply(table.id, Input::Erasing(person)).await;
            if let Some(error) = left.err().filter(HostError::may_pass) {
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
