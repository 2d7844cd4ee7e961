//! Stopping a table, and the question that comes first.

use super::{Answer, Handled, Request};
use crate::{
    table::{Actor, Command, Motion, Right, TableView},
    telegram::{
        action::Response,
        outbound::Body,
        render::{Notice, questions},
    },
};

impl Request<'_> {
    pub async fn ask_to_stop(&self, table: &TableView) -> Handled {
        let actor = self.actor_to_stop(table).await?;
        let table = self.bot.service.view(actor, table.id).await?;
        table.access.check(Right::Stop)?;
        // Unlike other replies it may repeat within a minute, as they may have just answered one like it.
        self.send(Body::Message(questions::stop(&self.context(&table).await?, actor)), false);
        Ok(if self.is_tap && self.in_group() {
            Answer::Toast(Notice::Below)
        } else {
            Answer::Nothing
        })
    }

    pub async fn stop(&self, table: &TableView, lobby_only: bool) -> Handled {
        let actor = self.actor_to_stop(table).await?;
        let table = self.bot.service.act(actor, table.id, Command::Stop { lobby_only }).await?;
        Ok(Answer::Toast(if table.is_open() { Notice::Voted } else { Notice::Stopped }))
    }

    /// Declines to stop. If a vote on stopping is open, this is the sender's ballot.
    pub async fn play_on(&self, table: &TableView) -> Handled {
        let vote = table.match_view().and_then(|state| state.vote);
        match vote.filter(|vote| vote.motion == Motion::Stop && table.is_seated()) {
            Some(vote) => self.respond(table.id, vote.since_version, Response::No).await,
            None if self.in_group() => {
                let actor = self.actor_to_stop(table).await?;
                self.bot.service.view(actor, table.id).await?.access.check(Right::Stop)?;
                Ok(Answer::Nothing)
            }
            None => self.show(table).await,
        }
    }

    async fn actor_to_stop(&self, table: &TableView) -> Handled<Actor> {
        match self.actor_for(table, Right::StopWithNoVote).await {
            // A player can still ask the others when Telegram will not say who is an admin.
            Err(_) if table.access.allows(Right::Stop) => Ok(self.actor()),
            actor => actor,
        }
    }
}
