//! What can be done with a table, by command and by button alike.

use super::visit::{Answer, Handled, Visit};
use crate::{
    service::history::Summary,
    table::{Command, Place, Player, Refusal, Right, Table, TableId},
    telegram::{
        action::{Response, Verb},
        render::{self, Notice, questions},
    },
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
            Notice::Refused(Refusal::Stranger)
                if !self.in_group() && matches!(verb, Verb::Sit | Verb::Leave | Verb::Begin) =>
            {
                Notice::SeatGone.into()
            }
            _ => setback,
        })?;
        match verb {
            Verb::Review | Verb::Export => {
                unreachable!("they need no seat, and were answered above")
            }
            Verb::Rematch => self.rematch(&table).await,
            _ if let Err(refusal) = table.check(self.requester(), Right::Look) => {
                Err(refusal.into())
            }
            // A lesson has nothing to lose, and its hand shows the score.
            Verb::Leave | Verb::AskStop if table.is_lesson => {
                self.stop(&table, false).await.map(|_| Answer::Nothing)
            }
            // Nobody would be left to play on.
            Verb::Leave if table.is_solo_game() => self.ask_to_stop(&table).await,
            Verb::Score if table.is_lesson => self.show(&table).await,
            Verb::Score => Err(Notice::Refused(Refusal::NotStarted).into()),
            Verb::Sit | Verb::TakeOver => self.sit(&table, verb == Verb::TakeOver).await,
            Verb::Wait => self.wait(&table).await,
            Verb::Leave => self.leave(&table).await,
            Verb::Unfold | Verb::Fold => self.unfold(&table, verb == Verb::Unfold).await,
            Verb::Hint | Verb::TakeHint => self.hint(&table, verb == Verb::TakeHint).await,
            Verb::Cards => self.peek(&table),
            Verb::Back => self.ask(id, Command::Back, Notice::Back).await,
            Verb::Pause => self.ask(id, Command::Pause, Notice::Paused).await,
            Verb::Resume => self.ask(id, Command::Resume, Notice::Resumed).await,
            Verb::Begin => self.begin(id).await,
            Verb::Menu | Verb::Dismiss if self.in_group() => Err(Notice::UnknownButton.into()),
            Verb::Show | Verb::Dismiss => self.show(&table).await,
            Verb::Menu => Ok(self.reply(questions::menu(self.language, &table))),
            Verb::AskStop => self.ask_to_stop(&table).await,
            Verb::Stop | Verb::Close => self.stop(&table, verb == Verb::Close).await,
            Verb::PlayOn => self.play_on(&table).await,
        }
    }

    async fn rematch(&self, table: &Table) -> Handled {
        let previous =
            table.as_previous().filter(|_| table.allows(self.requester(), Right::Rematch));
        let setup = match self.in_group() {
            true => table.setup,
            false => self.settings.solo_rematch(table.id, table.setup.rules),
        };
        self.open(setup, Some(previous.ok_or(Notice::UnknownButton)?)).await
    }

    /// Gives a table the sender's command, which a tap sees confirmed by `done`.
    async fn ask(&self, id: TableId, command: Command, done: Notice) -> Handled {
        self.person()?;
        self.command(id, command).await?;
        // A command has no toast, and has pushed up the hand that shows its effect.
        if !self.is_tap && !self.in_group() {
            self.services.host.bring_down(id, self.place).await?;
        }
        Ok(Answer::Toast(done))
    }

    pub async fn respond(&self, id: TableId, beat: u32, response: Response) -> Handled {
        let (command, done) = match response {
            Response::MoreTime => (Command::MoreTime { beat }, Notice::MoreTime),
            Response::HandOver => (Command::HandOver { beat }, Notice::HandedOver),
            Response::Aye => (Command::Ballot { beat, agrees: true }, Notice::Voted),
            Response::No => (Command::Ballot { beat, agrees: false }, Notice::Voted),
        };
        self.ask(id, command, done).await
    }

    fn peek(&self, table: &Table) -> Handled {
        let person = self.person()?;
        table.check(self.requester(), Right::Play)?;
        let sitting = table.sitting().ok_or(Notice::Refused(Refusal::NotStarted))?;
        let seat = sitting.seat_of(Player::Person(person.id));
        let view = sitting.game.seat_view(seat.ok_or(Notice::Refused(Refusal::NotSeated))?);
        let is_awaited = table.awaited_person() == Some(person.id);
        Ok(Answer::Alert(render::peek(person.language, &view, is_awaited)))
    }

    pub async fn show(&self, table: &Table) -> Handled {
        if !self.in_group() && table.lobby().is_some() {
            return Err(Notice::Refused(Refusal::NotStarted).into());
        }
        if let Some(post) = self.comments_on {
            self.command(table.id, Command::MoveToComments(post)).await?;
        }
        self.services.host.bring_down(table.id, self.place).await?;
        // They may have deleted their hand on their own side, which the bot cannot see.
        let awaited = table.awaited_person().filter(|&person| Some(person) == self.person_id());
        if let Some(person) = awaited.filter(|_| self.in_group()) {
            self.services.host.bring_down(table.id, Place::private(person)).await?;
        }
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
