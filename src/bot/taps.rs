//! What each button does.

use super::visit::{Answer, Handled, Setback, Visit};
use crate::{
    action::{Action, Verb},
    game::{Illegal, Move, Rules},
    host::HostError,
    id::{MessageId, Slot, TableId},
    screen::{Notice, guide},
    table::{Input, Refusal},
};

pub struct Tap {
    pub action: Action,
    /// The message that really bears this button. Made-up data has none.
    pub message: Option<MessageId>,
}

impl Visit<'_> {
    pub async fn tap(&self, Tap { action, message }: Tap) -> Handled {
        match action {
            Action::Open | Action::Rules | Action::Table | Action::History => {
                self.spend_group_message()?
            }
            Action::At(_, verb) if verb.brings_a_message() => self.spend_group_message()?,
            _ => {}
        }
        // A tap does not show that the bot is no longer blocked, but a hand that arrives does.
        if let Some(person) = self.sender.person().filter(|p| !p.reachable && !self.in_group()) {
            self.services.host.try_person_again(person.id).await?;
        }
        let handled = match action {
            Action::Move { table, turn, choice } => self.play(table, turn, choice, message).await,
            Action::Blank => Err(Notice::Blank.into()),
            Action::Open => self.open(Rules::default(), None).await,
            Action::Restart { table, top } => self.restart(table, top).await,
            Action::Rules => self.reply_aside(guide::rules(self.language, self.in_group())).await,
            Action::Table => self.at_own_table(Verb::Show).await,
            Action::History => self.history().await,
            Action::At(table, verb) => self.at(table, verb).await,
        };
        let answers_a_question = matches!(
            action,
            Action::Restart { .. } | Action::At(_, Verb::Stop | Verb::Close | Verb::PlayOn)
        );
        let closes_it = matches!(
            handled,
            Ok(_) | Err(Setback(Notice::Refused(Refusal::TableGone | Refusal::AlreadyStarted)))
        );
        if let Some(question) = message.filter(|_| answers_a_question && closes_it) {
            self.services.unpaced.delete(self.telegram_chat, question);
        }
        handled
    }

    async fn play(
        &self,
        id: TableId,
        turn: u16,
        choice: Move,
        message: Option<MessageId>,
    ) -> Handled {
        let host = &self.services.host;
        let by = self.person()?.id;
        match host.apply(id, Input::Move { by, turn, choice }).await {
            Ok(_) => Ok(Answer::Toast(Notice::Moved(choice))),
            Err(HostError::Refused(Refusal::Illegal(Illegal::OutOfTurn { turn }))) => {
                let table = host.table(id).await?;
                let players = self.services.people.identities(&table.players()).await?;
                let bidding =
                    table.sitting().is_some_and(|s| s.game.public_view().round().is_bidding());
                Err(Notice::OutOfTurn { players, turn, bidding }.into())
            }
            Err(stale @ HostError::Refused(Refusal::StaleButton)) => {
                // The current hand keeps itself fresh. From an outdated copy, it must be fetched.
                if let (Some(tapped), Some(person)) = (message, self.place.chat.person())
                    && self
                        .services
                        .store
                        .message(id, Slot::Hand(person))
                        .await?
                        .is_none_or(|hand| hand.message != tapped)
                {
                    host.bring_down(id, self.place).await?;
                }
                Err(stale.into())
            }
            Err(other) => Err(other.into()),
        }
    }

    async fn restart(&self, id: TableId, top: u8) -> Handled {
        let rules = Rules::default().with_top(top).ok_or(Notice::UnknownButton)?;
        if self.in_group() || self.services.host.table(id).await?.place != self.place {
            return Err(Notice::UnknownButton.into());
        }
        self.services.host.apply(id, Input::MakeWay).await?;
        self.open(rules, None).await
    }
}
