//! What each button does.

use super::{Answer, Handled, Request};
use crate::{
    game::{Illegal, Move},
    service::Slot,
    table::{Command, MessageId, Rejection, Setting, TableId, TableView},
    telegram::{
        action::{Action, Link, TableAction},
        render::{Notice, guide},
    },
};

pub struct Tap {
    pub action: Action,
    /// The tapped message, if it has this button, or had it before its page was turned. `None` for
    /// made-up data.
    pub message: Option<MessageId>,
    /// Whether that message has only move buttons or only one table's settings, so that it is a
    /// question and not a hand or a lobby.
    pub is_bare: bool,
    /// Telegram's id of the tapped message, if inline mode has posted it.
    pub card: Option<String>,
}

impl Request<'_> {
    pub async fn tap(&self, Tap { action, message, is_bare, card }: Tap) -> Handled {
        if action.brings_a_message() {
            self.spend_group_message()?;
        }
        // A tap does not prove that they have unblocked the bot. Try sending their hands: a delivery
        // does prove it.
        if let Some(person) = self.sender.person().filter(|p| !p.reachable && !self.in_group()) {
            self.bot.outbound.try_person_again(person.id).await?;
        }
        let handled = match action {
            Action::Move { table, turn, choice } => self.play(table, turn, choice, message).await,
            Action::Blank => Err(Notice::Blank),
            Action::Open => self.open(self.usual_setup()).await,
            Action::Play => self.play_solo().await,
            Action::Invite => self.invite(None).await,
            Action::Join(code) => {
                self.join(code, Command::Sit { any_computer: false }, card.as_deref()).await
            }
            Action::Queue(code) => self.join(code, Command::Wait, card.as_deref()).await,
            Action::Remove(table, guest) => {
                self.act(table, Command::Remove(guest)).await.map(|_| Answer::Nothing)
            }
            Action::Say(table, remark) => self
                .act(table, Command::Say(remark))
                .await
                .map(|_| Answer::Toast(Notice::Said(remark))),
            Action::Restart { table, top } => self.restart(table, top).await,
            Action::Rules => self.reply_long(guide::rules(self.language, self.in_group())).await,
            Action::Table => self.at_own_table(TableAction::Show).await,
            Action::History => self.history().await,
            Action::Stats => self.stats().await,
            Action::Top => self.top().await,
            Action::Daily => self.daily().await,
            Action::Remind(is_on) => self.remind(is_on).await,
            Action::Csv(before) => self.spreadsheet(before).await,
            Action::Page(page) => self.show_page(page, message).await,
            // A tap, unlike a link button, lets a private bot record that this person belongs to the group.
            Action::Learn if self.in_group() => Ok(Answer::Follow(Link::Learn)),
            Action::Learn => self.learn().await,
            Action::Privacy => self.privacy().await,
            Action::AskForget => self.ask_to_forget().await,
            Action::Forget(person) => self.forget(person).await,
            Action::Keep => Ok(Answer::Toast(Notice::Kept)),
            Action::Games => self.games().await,
            Action::Settings => self.settings("").await,
            Action::SoloSetup if self.in_group() => Err(Notice::PrivateOnly),
            Action::SoloSetup => self.solo_setup().await,
            Action::Choose(setting) => self.choose(setting, message).await,
            Action::Set(table, setting) => self.set(table, setting).await,
            Action::Respond { table, since_version, response } => {
                self.respond(table, since_version, response).await
            }
            Action::Reply(_, _, asked) if self.actor().person != Some(asked) => {
                Err(Notice::NotYourQuestion)
            }
            // This question names nobody and may have been put to someone else, so ask the tapper again.
            Action::At(table, TableAction::Stop | TableAction::Close)
                if self.in_group() && message.is_some() =>
            {
                self.spend_group_message()?;
                self.at_table(table, TableAction::AskStop).await
            }
            Action::At(table, action) | Action::Reply(table, action, _) => {
                self.at_table(table, action).await
            }
        };
        let closes_it = matches!(
            handled,
            Ok(_)
                | Err(Notice::Rejected(Rejection::TableGone | Rejection::AlreadyStarted)
                    | Notice::SeatGone)
        );
        if let Some(question) =
            message.filter(|_| closes_it && self.answers_a_question(action, is_bare))
            && !self.is_own_screen(action, question).await
        {
            self.bot.unpaced.delete(self.telegram_chat, question);
        }
        handled
    }

    /// Whether the tapped message is the sender's hand or private lobby, which must stay.
    async fn is_own_screen(&self, action: Action, tapped: MessageId) -> bool {
        let (Action::At(table, _) | Action::Set(table, _), Some(person)) =
            (action, self.place.chat.person())
        else {
            return false;
        };
        let screen = self.bot.service.chat_store.message(table, Slot::Hand(person)).await;
        screen.ok().is_none_or(|screen| screen.is_some_and(|screen| screen.message == tapped))
    }

    /// Whether a button answers a question or a menu, whose message can then be deleted.
    fn answers_a_question(&self, action: Action, is_bare: bool) -> bool {
        match action {
            Action::Restart { .. }
            | Action::Forget(_)
            | Action::Keep
            | Action::Join(_)
            | Action::Queue(_)
            | Action::Reply(..)
            | Action::At(
                _,
                TableAction::Stop
                | TableAction::Close
                | TableAction::PlayOn
                | TableAction::Dismiss
                | TableAction::TakeHint,
            ) => true,
            Action::Move { .. } => is_bare,
            // Only the pace has a question of its own. A table's other settings are on its lobby or on a hand.
            Action::Set(_, Setting::Pace(_)) => is_bare || !self.in_group(),
            Action::At(_, TableAction::Sit | TableAction::Leave | TableAction::Pause) => {
                !self.in_group()
            }
            _ => false,
        }
    }

    /// The notice for a rejection. For a move out of turn, it names the player whose turn it is.
    pub async fn explain(&self, table: &TableView, rejection: Rejection) -> Handled<Notice> {
        let Rejection::Illegal(Illegal::OutOfTurn { turn }) = rejection else {
            return Ok(Notice::Rejected(rejection));
        };
        let players = self.bot.service.people.names(table).await?.players;
        let bidding = table.match_view().is_some_and(|s| s.public.round().is_bidding());
        Ok(Notice::OutOfTurn { players, turn, bidding })
    }

    async fn play(
        &self,
        id: TableId,
        turn: u16,
        choice: Move,
        message: Option<MessageId>,
    ) -> Handled {
        match self.act(id, Command::Move { turn, choice, typed: None }).await {
            Err(Notice::Rejected(illegal @ Rejection::Illegal(_))) => {
                Err(self.explain(&self.view(id).await?, illegal).await?)
            }
            Err(stale @ Notice::Rejected(Rejection::StaleButton)) => {
                // The current hand is kept up to date. A tap on an older copy has it resent.
                if let (Some(tapped), Some(person)) = (message, self.place.chat.person()) {
                    let hand = self.bot.service.chat_store.message(id, Slot::Hand(person)).await?;
                    if hand.is_none_or(|hand| hand.message != tapped) {
                        self.resend(id).await?;
                    }
                }
                Err(stale)
            }
            moved => moved.map(|_| Answer::Toast(Notice::Moved(choice))),
        }
    }
}
