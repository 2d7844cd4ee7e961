//! Stopping a table: who may, and the question that comes first.

use std::time::Duration;

use super::visit::{Answer, Handled, Sender, Visit};
use crate::{
    api::persist_for,
    screen::{Notice, questions},
    table::{Input, Refusal, Table},
};

/// Leaves time to answer a tap.
const ADMINS_WITHIN: Duration = Duration::from_secs(10);

impl Visit<'_> {
    pub async fn ask_to_stop(&self, table: &Table) -> Handled {
        self.right_to_stop(table).await?;
        let elsewhere = table.place.chat.group().filter(|_| !self.in_group());
        let title = self.services.people.title(elsewhere).await?;
        let is_anonymous = self.sender.is_anonymous_admin();
        Ok(self.reply(questions::stop(self.language, table, title.as_deref(), is_anonymous)))
    }

    pub async fn stop(&self, table: &Table, lobby_only: bool) -> Handled {
        let admin = self.right_to_stop(table).await?;
        self.services
            .host
            .apply(table.id, Input::Stop { by: self.person_id(), admin, lobby_only })
            .await?;
        Ok(Answer::Toast(Notice::Stopped))
    }

    /// Fails unless the sender may stop this table. Returns whether that is by an admin's right.
    pub async fn right_to_stop(&self, table: &Table) -> Handled<bool> {
        if table.may_stop(self.person_id()) {
            return Ok(false);
        }
        let admin = match self.sender {
            Sender::Anonymous { admin } => admin,
            Sender::Person(person) => self.is_admin(person.telegram_id).await?,
        };
        if admin { Ok(true) } else { Err(Notice::Refused(Refusal::MayNotStop).into()) }
    }

    async fn is_admin(&self, user: i64) -> Handled<bool> {
        let (api, clock) = (&self.services.api, &self.services.clock);
        let Some(group) = self.services.people.address(self.place.chat).await? else {
            return Ok(false);
        };
        self.turn.give_way();
        let asked =
            persist_for(clock, ADMINS_WITHIN, || api.is_admin(group.telegram_id, user)).await;
        asked.map_err(|failure| {
            log::warn!("cannot get a group's admins: {failure}");
            Notice::Failed.into()
        })
    }
}
