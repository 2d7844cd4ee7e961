//! Tables by invitation: opening one, and finding the one that a code leads to.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{Error, Result, Service};
use crate::table::{
    Actor, Arrival, Home, InviteCode, Opening, PersonId, Place, Rejection, Setup, Table, TableId,
    TableView,
};

/// How long a card from inline mode can still open a table. It is as long as an idle lobby stands.
const RESERVED_FOR: SignedDuration = SignedDuration::from_hours(6);

/// From a generator that the operating system seeds, and never from a test's seed.
pub(super) fn new_code() -> InviteCode {
    InviteCode(rand::random())
}

impl Service {
    /// Opens a table by invitation. Someone who hosts a lobby already is given that one, in
    /// [`Rejection::OwnLobbyOpen`].
    pub async fn invite(&self, actor: Actor, setup: Setup) -> Result<TableView> {
        let opened = self.with_seating(async move |service| {
            if let Some(own) = service.hosted_lobby(actor.person()?).await? {
                return Err(Rejection::OwnLobbyOpen(own.id).into());
            }
            service.open_locked(actor, Opening::new(Home::Invitation, setup)).await
        });
        Ok(self.show(opened.await?, actor).await)
    }

    /// The code for a card that a person may post: that of the lobby that they host, or else one that
    /// opens a table when it is first used. Nobody is seated yet, since they may post nothing.
    pub async fn code_to_offer(&self, person: PersonId) -> Result<InviteCode> {
        if let Some(code) = self.hosted_lobby(person).await?.and_then(|table| table.invite_code) {
            return Ok(code);
        }
        let now = self.clock().now();
        Ok(self.store.reserve_code(person, new_code(), [now - RESERVED_FOR, now]).await?)
    }

    /// The table that has this code, open or not.
    pub async fn invited_table(&self, code: InviteCode) -> Result<Option<TableId>> {
        Ok(self.store.invited_table(code).await?)
    }

    /// Whether a code leads to an open table, or would open one.
    pub(super) async fn is_live_code(&self, code: InviteCode) -> Result<bool> {
        Ok(match self.invited_table(code).await? {
            Some(id) => self.table_head(id).await?.is_some_and(|table| table.is_open),
            None => self.reserver(code).await?.is_some(),
        })
    }

    /// As [`Service::invited_table`], but it opens the table of a reserved code for its owner.
    pub async fn redeem(&self, code: InviteCode) -> Result<Option<TableId>> {
        self.with_seating(async move |service| {
            let found = service.invited_table(code).await?;
            let (None, Some((person, at))) = (found, service.reserver(code).await?) else {
                return Ok(found);
            };
            let opening = Opening {
                invite_code: Some(code),
                opener: Some(Arrival { person, reachable: true, at }),
                ..Opening::new(Home::Invitation, service.offered_setup(person).await?)
            };
            match service.open_locked(Actor::private(person), opening).await {
                // The reason is about its owner, and no business of whoever holds the code.
                Err(Error::Rejected(_)) => Ok(None),
                opened => Ok(Some(opened?.id)),
            }
        })
        .await
    }

    async fn reserver(&self, code: InviteCode) -> Result<Option<(PersonId, Timestamp)>> {
        let found = self.store.reserver(code).await?;
        Ok(found.filter(|&(_, at)| self.clock().now() < at + RESERVED_FOR))
    }

    async fn hosted_lobby(&self, person: PersonId) -> Result<Option<Arc<Table>>> {
        let is_hosted = |table: &Arc<Table>| {
            let lobby = table.lobby().filter(|_| table.home == Home::Invitation);
            lobby.is_some_and(|lobby| lobby.host() == Some(person) && lobby.has_room())
        };
        Ok(self.tables_at(Place::private(person)).await?.into_iter().find(is_hosted))
    }
}
