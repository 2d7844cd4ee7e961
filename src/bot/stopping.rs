//! Stopping a table: who may, and the question that comes first.

use super::visit::{Answer, Handled, Sender, Visit};
use crate::{
    screen::{Notice, questions},
    table::{Input, Refusal, Table},
};

impl Visit<'_> {
    pub async fn ask_to_stop(&self, table: &Table) -> Handled {
        self.right_to_stop(table).await?;
        let elsewhere = table.place.chat.group().filter(|_| !self.in_group());
        let title = self.services.people.title(elsewhere).await?;
        Ok(self.reply(questions::stop(self.language, table, title.as_deref())))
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
            Sender::Person(person) => {
                let asked =
                    self.services.api.is_admin(self.telegram_chat, person.telegram_id).await;
                asked.map_err(|failure| {
                    log::warn!("cannot get a group's admins: {failure}");
                    Notice::Failed
                })?
            }
        };
        if admin { Ok(true) } else { Err(Notice::Refused(Refusal::MayNotStop).into()) }
    }
}
