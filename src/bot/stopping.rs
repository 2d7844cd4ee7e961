//! Stopping a table: who may, and the question that comes first.

use super::visit::{Answer, Handled, Visit};
use crate::{
    action::Response,
    screen::{Notice, questions},
    table::{Input, Motion, Refusal, Requester, Table},
};

impl Visit<'_> {
    pub async fn ask_to_stop(&self, table: &Table) -> Handled {
        let by = self.right_to_stop(table).await?;
        let needs_vote = !by.admin && !table.may_stop_alone(by.person);
        let elsewhere = table.place.chat.group().filter(|_| !self.in_group());
        let title = self.services.people.title(elsewhere).await?;
        let is_anonymous = self.sender.is_anonymous_admin();
        Ok(self.reply(questions::stop(
            self.language,
            table,
            title.as_deref(),
            is_anonymous,
            needs_vote,
        )))
    }

    pub async fn stop(&self, table: &Table, lobby_only: bool) -> Handled {
        let by = self.right_to_stop(table).await?;
        let table = self.services.host.apply(table.id, Input::Stop { by, lobby_only }).await?;
        Ok(Answer::Toast(if table.is_open() { Notice::Voted } else { Notice::Stopped }))
    }

    /// A no to the question. If a vote on it is open, that is the sender's ballot.
    pub async fn play_on(&self, table: &Table) -> Handled {
        match table.vote().filter(|vote| vote.motion == Motion::Stop && self.sits_at(table)) {
            Some(vote) => self.respond(table.id, vote.beat, Response::No).await,
            None if self.in_group() => self.right_to_stop(table).await.map(|_| Answer::Nothing),
            None => self.show(table).await,
        }
    }

    /// Fails unless the sender may stop this table, or put that to a vote.
    async fn right_to_stop(&self, table: &Table) -> Handled<Requester> {
        let person = self.person_id();
        if table.may_stop_alone(person) {
            return Ok(Requester { person, admin: false });
        }
        match self.is_admin(table.place.chat).await {
            Ok(true) => Ok(Requester { person, admin: true }),
            // A player can still ask the others when Telegram will not say.
            _ if self.sits_at(table) => Ok(Requester { person, admin: false }),
            Ok(false) => Err(Notice::Refused(Refusal::MayNotStop).into()),
            Err(setback) => Err(setback),
        }
    }
}
