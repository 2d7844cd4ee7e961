//! Whom the bot serves: nobody whom an owner has blocked, and on a private bot only the listed chats and
//! their players. It uses Telegram's ids, since nothing is stored about anyone else.

use super::{Result, Service};
use crate::{
    store::Member,
    table::{GroupId, InviteCode, PersonId, Rejection},
};

impl Service {
    /// Fails if an owner has blocked this account. An owner's own is never blocked.
    pub fn check_not_blocked(&self, telegram_id: i64) -> std::result::Result<(), Rejection> {
        let is_blocked = self.blocked.read().contains(&telegram_id);
        if is_blocked && self.owner(telegram_id).is_none() {
            Err(Rejection::Blocked)
        } else {
            Ok(())
        }
    }

    /// A block follows a group through its upgrade.
    pub async fn is_blocked_group(&self, telegram_id: i64) -> Result<bool> {
        let groups = Vec::from_iter(self.blocked.read().range(..0).copied());
        Ok(groups.contains(&telegram_id)
            || (!groups.is_empty() && self.store.is_listed_group(telegram_id, &groups).await?))
    }

    pub async fn serves_person(&self, telegram_id: i64) -> Result<bool> {
        Ok(match self.allowlist_to_check(telegram_id) {
            _ if self.check_not_blocked(telegram_id).is_err() => false,
            Some(listed) => self.store.is_of_listed_group(telegram_id, listed).await?,
            None => true,
        })
    }

    /// Whether the bot answers someone: it serves them, or they are a guest, who can open no table. A
    /// guest sits at a table by invitation, brings the `code` of one, or has left the listed groups with a
    /// match still in play. It fails for someone who is blocked.
    pub async fn admits_person(&self, telegram_id: i64, code: Option<InviteCode>) -> Result<bool> {
        self.check_not_blocked(telegram_id)?;
        let Some(listed) = self.allowlist_to_check(telegram_id) else { return Ok(true) };
        let is_known = self.store.is_of_listed_group(telegram_id, listed).await?
            || self.store.is_guest(telegram_id, self.clock().now()).await?
            || self.store.has_left_in_play(telegram_id, listed).await?;
        match code.filter(|_| !is_known) {
            Some(code) => self.is_live_code(code).await,
            None => Ok(is_known),
        }
    }

    pub async fn serves_group(&self, telegram_id: i64) -> Result<bool> {
        Ok(match self.allowlist_to_check(telegram_id) {
            _ if self.is_blocked_group(telegram_id).await? => false,
            Some(listed) => self.store.is_listed_group(telegram_id, listed).await?,
            None => true,
        })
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

    /// Everyone whom a private bot serves for being in a listed group, once for each such group.
    pub async fn listed_members(&self) -> Result<Vec<Member>> {
        let Some(listed) = &self.policy.allowed_chats else { return Ok(Vec::new()) };
        Ok(self.store.listed_members(listed).await?)
    }

    /// Notes that someone has turned out to be gone from a group. They keep their seats.
    pub async fn note_former_member(&self, group: GroupId, person: PersonId) -> Result<()> {
        Ok(self.store.note_left_group(group, person).await?)
    }

    /// The allowlist, or `None` if this id needs no further check: there is no list, the id is on it, or
    /// it is an owner's.
    fn allowlist_to_check(&self, telegram_id: i64) -> Option<&[i64]> {
        let listed = self.policy.allowed_chats.as_deref();
        listed.filter(|listed| !listed.contains(&telegram_id) && self.owner(telegram_id).is_none())
    }
}
