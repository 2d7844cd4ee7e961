//! The allowlist of a private bot: only the listed chats and their players are served. It uses
//! Telegram's ids, since nothing is stored about anyone else.

use super::{Result, Service};
use crate::table::{GroupId, InviteCode, PersonId};

impl Service {
    pub async fn serves_person(&self, telegram_id: i64) -> Result<bool> {
        let Some(listed) = self.allowlist_to_check(telegram_id) else { return Ok(true) };
        Ok(self.store.is_of_listed_group(telegram_id, listed).await?)
    }

    /// Whether the bot answers someone: it serves them, they are a guest at a table by invitation, or
    /// they bring the `code` of one. A guest can open no table.
    pub async fn admits_person(&self, telegram_id: i64, code: Option<InviteCode>) -> Result<bool> {
        let is_known = self.serves_person(telegram_id).await?
            || self.store.is_guest(telegram_id, self.clock().now()).await?;
        match code.filter(|_| !is_known) {
            Some(code) => self.is_live_code(code).await,
            None => Ok(is_known),
        }
    }

    pub async fn serves_group(&self, telegram_id: i64) -> Result<bool> {
        let Some(listed) = self.allowlist_to_check(telegram_id) else { return Ok(true) };
        Ok(self.store.is_listed_group(telegram_id, listed).await?)
    }

    /// Lets someone who has used the bot in a served group use it in private too, and watch that group's
    /// tables in the app.
    pub async fn note_group_member(&self, group: GroupId, person: PersonId) {
        if (self.policy.allowed_chats.is_some() || self.policy.has_app)
            && let Err(error) = self.store.note_group_member(group, person).await
        {
            log::debug!("cannot note a group's visitor: {error}");
        }
    }

    /// Whether a person has used the bot in a group, and has not been seen to leave it.
    pub async fn is_noted_member(&self, group: GroupId, person: PersonId) -> Result<bool> {
        Ok(self.store.is_group_member(group, person).await?)
    }

    /// The allowlist, or `None` if this id needs no further check: there is no list, or the id is on it.
    fn allowlist_to_check(&self, telegram_id: i64) -> Option<&[i64]> {
        self.policy.allowed_chats.as_deref().filter(|listed| !listed.contains(&telegram_id))
    }
}
