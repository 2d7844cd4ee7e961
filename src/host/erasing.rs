//! Erasing a person, who must first get up from every table.

use std::sync::Arc;

use super::{Host, HostError, Result};
use crate::{
    id::{PersonId, Place},
    table::{Input, Refusal, Requester},
};

impl Host {
    /// Returns `false`, and erases nothing, if they have sat down again meanwhile.
    pub async fn erase(self: &Arc<Self>, person: PersonId) -> Result<bool> {
        for table in self.tables_at(Place::private(person)).await? {
            let input = if table.place.is_group() { Input::Leave(person) } else { Input::MakeWay };
            let mut left = self.apply(table.id, input).await;
            if let Err(HostError::Refused(Refusal::LastPerson)) = left {
                let by = Requester { person: Some(person), admin: false };
                left = self.apply(table.id, Input::Stop { by, lobby_only: false }).await;
            }
            if let Some(error) = left.err().filter(HostError::may_pass) {
                return Err(error);
            }
        }
        Ok(self.store.erase(person).await?)
    }
}
