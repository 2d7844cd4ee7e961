//! What can be done with a table, by command and by button alike.

use std::sync::Arc;

use super::visit::{Answer, Handled, Visit};
use crate::{
    action::{Response, Verb},
    history::Summary,
    id::{Chat, PersonId, TableId},
    screen::{self, Notice, questions},
    table::{Input, Phase, Player, Refusal, Table},
};

impl Visit<'_> {
    pub async fn at(&self, id: TableId, verb: Verb) -> Handled {
        // Someone who has been removed from the group may still look at the match that they played.
        match verb {
            Verb::Review => return self.review(id).await,
            Verb::Export => return self.record(id).await,
            Verb::Score => {
                if let Some(summary) = self.services.history.summary(self.place.chat, id).await? {
                    return self.score(&summary).await;
                }
            }
            _ => {}
        }
        let table = self.own_table(id).await.map_err(|setback| match setback.0 {
            Notice::Refused(Refusal::NotSeated) if verb == Verb::Sit => Notice::SeatGone.into(),
            _ => setback,
        })?;
        match verb {
            Verb::Review | Verb::Export => {
                unreachable!("they need no seat, and were answered above")
            }
            Verb::Rematch => {
                let previous = table.as_previous().filter(|_| table.place.chat == self.place.chat);
                self.open(table.setup, Some(previous.ok_or(Notice::UnknownButton)?)).await
            }
            _ if !table.is_open() => Err(Notice::Refused(Refusal::TableGone).into()),
            // A lesson has nothing to lose, and its hand shows the score.
            Verb::Leave | Verb::AskStop if table.is_lesson => {
                self.stop(&table, false).await.map(|_| Answer::Nothing)
            }
            Verb::Score if table.is_lesson => self.show(&table).await,
            Verb::Score => Err(Notice::Refused(Refusal::NotStarted).into()),
            Verb::Sit => self.sit(&table, Input::Sit).await,
            Verb::TakeOver => self.sit(&table, Input::TakeOver).await,
            Verb::Wait => self.wait(&table).await,
            Verb::Leave => self.leave(&table).await,
            Verb::Unfold | Verb::Fold => self.unfold(&table, verb == Verb::Unfold).await,
            Verb::Hint => self.hint(&table).await,
            Verb::Cards => self.peek(&table),
            Verb::Back => self.ask(id, Input::Back, Notice::Back).await,
            Verb::Pause => self.ask(id, Input::Pause, Notice::Paused).await,
            Verb::Resume => self.ask(id, Input::Resume, Notice::Resumed).await,
            Verb::Begin => self.begin(id).await,
            Verb::Menu | Verb::Dismiss if self.in_group() => Err(Notice::UnknownButton.into()),
            Verb::Show | Verb::Dismiss => self.show(&table).await,
            Verb::Menu => Ok(self.reply(questions::menu(self.language, &table))),
            Verb::AskStop => self.ask_to_stop(&table).await,
            Verb::Stop | Verb::Close => self.stop(&table, verb == Verb::Close).await,
            Verb::PlayOn => self.play_on(&table).await,
        }
    }

    /// Gives a table the sender's input, which a tap sees confirmed by `done`.
    async fn ask(
        &self,
        id: TableId,
        input: impl FnOnce(PersonId) -> Input,
        done: Notice,
    ) -> Handled {
        self.services.host.apply(id, input(self.person()?.id)).await?;
        // A command has no toast, and has pushed up the hand that shows its effect.
        if !self.is_tap && !self.in_group() {
            self.services.host.bring_down(id, self.place).await?;
        }
        Ok(Answer::Toast(done))
    }

    pub async fn respond(&self, id: TableId, beat: u32, response: Response) -> Handled {
        match response {
            Response::MoreTime => {
                self.ask(id, |by| Input::MoreTime { by, beat }, Notice::MoreTime).await
            }
            Response::HandOver => {
                self.ask(id, |by| Input::HandOver { by, beat }, Notice::HandedOver).await
            }
            Response::Aye | Response::No => {
                let agrees = response == Response::Aye;
                self.ask(id, |by| Input::Ballot { by, beat, agrees }, Notice::Voted).await
            }
        }
    }

    /// A button's data can name any table, but a group may touch only its own, and a person only one at
    /// which they have sat.
    pub async fn own_table(&self, id: TableId) -> Handled<Arc<Table>> {
        let table = self.services.host.table(id).await?;
        match self.place.chat {
            Chat::Group(_) if table.place.chat == self.place.chat => Ok(table),
            Chat::Group(_) => Err(Notice::UnknownButton.into()),
            Chat::Private(person) if table.is_open_to(person) => Ok(table),
            Chat::Private(_) if matches!(table.phase, Phase::Closed { .. }) => {
                Err(Notice::Refused(Refusal::TableGone).into())
            }
            Chat::Private(_) => Err(Notice::Refused(Refusal::NotSeated).into()),
        }
    }

    fn peek(&self, table: &Table) -> Handled {
        let person = self.person()?;
        let sitting = table.sitting().ok_or(Notice::Refused(Refusal::NotStarted))?;
        let seat = sitting.seat_of(Player::Person(person.id));
        let view = sitting.game.seat_view(seat.ok_or(Notice::Refused(Refusal::NotSeated))?);
        let is_awaited = table.awaited_person() == Some(person.id);
        Ok(Answer::Alert(screen::peek(person.language, &view, is_awaited)))
    }

    pub async fn show(&self, table: &Table) -> Handled {
        if !self.in_group() && table.lobby().is_some() {
            return Err(Notice::Refused(Refusal::NotStarted).into());
        }
        self.services.host.bring_down(table.id, self.place).await?;
        Ok(Answer::Nothing)
    }

    async fn score(&self, summary: &Summary) -> Handled {
        let sheet = self.sheet(summary).await?;
        if self.in_group() || summary.ended_at.is_some() {
            return self.reply_aside(sheet).await;
        }
        // The sheet pushes the hand off the screen, where its edits would go unseen.
        let answer = self.reply(sheet);
        self.services.host.bring_down(summary.table, self.place).await?;
        Ok(answer)
    }
}
