//! What each button does.

use super::visit::{Answer, Handled, Setback, Visit};
use crate::{
    game::{Illegal, Move},
    service::HostError,
    table::{Command, Input, MessageId, Refusal, Setting, Slot, Table, TableId},
    telegram::{
        action::{Action, Link, Verb},
        render::{Notice, guide},
    },
};

pub struct Tap {
    pub action: Action,
    /// The message that really bears this button, or did until its page was turned. Made-up data has none.
    pub message: Option<MessageId>,
    /// Whether that message offers only moves or only one table's settings, as no hand or lobby does.
    pub is_bare: bool,
}

impl Visit<'_> {
    pub async fn tap(&self, Tap { action, message, is_bare }: Tap) -> Handled {
        if action.brings_a_message() {
            self.spend_group_message()?;
        }
        // A tap does not show that the bot is no longer blocked, but a hand that arrives does.
        if let Some(person) = self.sender.person().filter(|p| !p.reachable && !self.in_group()) {
            self.services.host.try_person_again(person.id).await?;
        }
        let handled = match action {
            Action::Move { table, turn, choice } => self.play(table, turn, choice, message).await,
            Action::Blank => Err(Notice::Blank.into()),
            Action::Open => self.open_as_usual().await,
            Action::Restart { table, top } => self.restart(table, top).await,
            Action::Rules => self.reply_aside(guide::rules(self.language, self.in_group())).await,
            Action::Table => self.at_own_table(Verb::Show).await,
            Action::History => self.history().await,
            Action::Stats => self.stats().await,
            Action::Top => self.top().await,
            Action::Csv(before) => self.spreadsheet(before).await,
            Action::Page(page) => self.turn_to(page, message).await,
            // A plain link would not tell a private bot that this person is of the group.
            Action::Learn if self.in_group() => Ok(Answer::Follow(Link::Learn)),
            Action::Learn => self.learn().await,
            Action::Privacy => self.privacy().await,
            Action::AskForget => self.ask_to_forget().await,
            Action::Forget(person) => self.forget(person).await,
            Action::Keep => Ok(Answer::Toast(Notice::Kept)),
            Action::Games => self.games().await,
            Action::Settings => self.settings("").await,
            Action::SoloSetup if self.in_group() => Err(Notice::PrivateOnly.into()),
            Action::SoloSetup => self.solo_setup().await,
            Action::Choose(setting) => self.choose(setting, message).await,
            Action::Set(table, setting) => self.set(table, setting).await,
            Action::Respond { table, beat, response } => self.respond(table, beat, response).await,
            Action::Reply(_, _, asked) if self.person_id() != Some(asked) => {
                Err(Notice::NotYourQuestion.into())
            }
            // A question that names nobody may be another person's, so the tapper gets their own.
            Action::At(table, Verb::Stop | Verb::Close) if self.in_group() && message.is_some() => {
                self.spend_group_message()?;
                self.at(table, Verb::AskStop).await
            }
            Action::At(table, verb) | Action::Reply(table, verb, _) => self.at(table, verb).await,
        };
        let closes_it = matches!(
            handled,
            Ok(_)
                | Err(Setback(
                    Notice::Refused(Refusal::TableGone | Refusal::AlreadyStarted)
                        | Notice::SeatGone
                ))
        );
        // The way back to a seat stands on the hand itself, which goes on.
        let closes_it = closes_it && !matches!(handled, Ok(Answer::Toast(Notice::TookSeat)));
        if let Some(question) = message.filter(|_| closes_it && self.is_answer(action, is_bare)) {
            self.services.unpaced.delete(self.telegram_chat, question);
        }
        handled
    }

    /// Whether a button stands under a question or a menu, which has then served its purpose.
    fn is_answer(&self, action: Action, is_bare: bool) -> bool {
        match action {
            Action::Restart { .. }
            | Action::Forget(_)
            | Action::Keep
            | Action::Reply(..)
            | Action::At(
                _,
                Verb::Stop | Verb::Close | Verb::PlayOn | Verb::Dismiss | Verb::TakeHint,
            ) => true,
            Action::Move { .. } => is_bare,
            // A table's other settings stand only on its lobby or on a hand.
            Action::Set(_, Setting::Pace(_)) => is_bare || !self.in_group(),
            Action::At(_, Verb::Sit | Verb::Leave | Verb::Pause) => !self.in_group(),
            _ => false,
        }
    }

    /// Words a refusal, with the name of whoever is on turn if that is its cause.
    pub async fn explain(&self, table: &Table, refusal: Refusal) -> Handled<Notice> {
        let Refusal::Illegal(Illegal::OutOfTurn { turn }) = refusal else {
            return Ok(Notice::Refused(refusal));
        };
        let players = self.services.people.identities(&table.cast()).await?;
        let bidding = table.sitting().is_some_and(|s| s.game.public_view().round().is_bidding());
        Ok(Notice::OutOfTurn { players, turn, bidding })
    }

    async fn play(
        &self,
        id: TableId,
        turn: u16,
        choice: Move,
        message: Option<MessageId>,
    ) -> Handled {
        let host = &self.services.host;
        match self.command(id, Command::Move { turn, choice, typed: None }).await {
            Ok(_) => Ok(Answer::Toast(Notice::Moved(choice))),
            Err(HostError::Refused(illegal @ Refusal::Illegal(_))) => {
                Err(self.explain(&*host.table(id).await?, illegal).await?.into())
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
        let setup = self.usual_setup().with_top(top).ok_or(Notice::UnknownButton)?;
        if self.in_group() || self.own_table(id).await?.place != self.place {
            return Err(Notice::UnknownButton.into());
        }
        self.services.host.apply(id, Input::MakeWay).await?;
        self.open(setup, None).await
    }
}
