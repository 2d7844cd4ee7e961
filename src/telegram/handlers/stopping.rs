//! Stopping a table: who may, and the question that comes first.

use super::visit::{Answer, Handled, Visit};
use crate::{
    table::{Command, Input, Motion, Requester, Right, Table},
    telegram::{
        action::Response,
        outbound::Body,
        render::{Notice, questions},
    },
};

impl Visit<'_> {
    pub async fn ask_to_stop(&self, table: &Table) -> Handled {
        let by = self.right_to_stop(table).await?;
        let question = questions::stop(&self.scene(table).await?, table, by);
        // It is this person's own, and they may have just answered one like it.
        self.send(Body::Message(question), false);
        Ok(if self.is_tap && self.in_group() {
            Answer::Toast(Notice::Below)
        } else {
            Answer::Nothing
        })
    }

    pub async fn stop(&self, table: &Table, lobby_only: bool) -> Handled {
        let input = Input::Command(self.right_to_stop(table).await?, Command::Stop { lobby_only });
        let table = self.services.host.apply(table.id, input).await?;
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
        let by = match self.requester_for(table, Right::StopWithNoVote).await {
            // A player can still ask the others when Telegram will not say who is an admin.
            Err(_) if table.allows(self.requester(), Right::Stop) => self.requester(),
            by => by?,
        };
        table.check(by, Right::Stop)?;
        Ok(by)
    }
}
