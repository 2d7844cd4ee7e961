//! What can be done with a table, by command and by button alike.

use super::{Answer, Handled, Request};
use crate::{
    service::history::Summary,
    table::{Command, Place, Rejection, Right, TableId, TableView},
    telegram::{
        action::{Link, Response, TableAction},
        render::{self, Notice, questions},
    },
};

impl Request<'_> {
    pub async fn at_table(&self, id: TableId, action: TableAction) -> Handled {
        use TableAction::*;
        // A match's results, record and review need no seat at its table.
        let table = match action {
            Review => return self.review(id).await,
            Export => return self.record(id).await,
            Fair => return self.fair_deal(id).await,
            Score
                if let Some(summary) =
                    self.bot.service.history.summary(self.place.chat, id).await? =>
            {
                return self.score(&summary).await;
            }
            Sit | Leave | Begin if !self.in_group() => match self.view(id).await {
                Err(Notice::Rejected(Rejection::Stranger)) => return Err(Notice::SeatGone),
                table => table?,
            },
            _ => self.view(id).await?,
        };
        match action {
            Review | Export | Fair => unreachable!("they were answered above"),
            Rematch => self.rematch(&table).await,
            App => Ok(Answer::Follow(Link::App(id))),
            // A place on the waitlist outlives its table.
            Leave if !table.is_open() => self.leave(&table).await,
            _ if !table.is_open() => Err(Rejection::TableGone.into()),
            // A lesson has nothing to lose, and its hand shows the score.
            Leave | AskStop if table.is_lesson => {
                self.stop(&table, false).await.map(|_| Answer::Nothing)
            }
            // Nobody would be left to play on.
            Leave if table.home.is_solo() => self.ask_to_stop(&table).await,
            Score if table.is_lesson => self.show(&table).await,
            Score => Err(Rejection::NotStarted.into()),
            Sit | TakeOver => self.sit(&table, action == TakeOver).await,
            Wait => self.wait(id).await,
            Leave => self.leave(&table).await,
            Unfold | Fold => self.unfold(&table, action == Unfold).await,
            Hint | TakeHint => self.hint(&table, action == TakeHint).await,
            Cards => self.peek(&table),
            Back => self.act_and_confirm(id, Command::Back, Notice::Back).await,
            Pause => self.act_and_confirm(id, Command::Pause, Notice::Paused).await,
            Resume => self.act_and_confirm(id, Command::Resume, Notice::Resumed).await,
            Begin => self.begin(id).await,
            Menu | Dismiss if self.in_group() => Err(Notice::UnknownButton),
            Show | Dismiss => self.show(&table).await,
            Menu => Ok(self.reply(questions::menu(self.language, &table, &self.bot.api.name()))),
            AskStop => self.ask_to_stop(&table).await,
            Stop | Close => self.stop(&table, action == Close).await,
            PlayOn => self.play_on(&table).await,
        }
    }

    /// Gives a table the sender's command, and confirms a tap with the toast `done`.
    async fn act_and_confirm(&self, id: TableId, command: Command, done: Notice) -> Handled {
        self.person()?;
        self.act(id, command).await?;
        // A command gets no toast, and has scrolled the hand that shows its effect out of sight.
        if !self.is_tap && !self.in_group() {
            self.resend(id).await?;
        }
        Ok(Answer::Toast(done))
    }

    pub async fn respond(&self, id: TableId, since_version: u32, response: Response) -> Handled {
        let (command, done) = match response {
            Response::MoreTime => (Command::MoreTime { since_version }, Notice::MoreTime),
            Response::HandOver => (Command::HandOver { since_version }, Notice::HandedOver),
            Response::Aye => (Command::Ballot { since_version, agrees: true }, Notice::Voted),
            Response::No => (Command::Ballot { since_version, agrees: false }, Notice::Voted),
        };
        self.act_and_confirm(id, command, done).await
    }

    fn peek(&self, table: &TableView) -> Handled {
        table.access.check(Right::Play)?;
        let cards = &table.own().ok_or(Rejection::NotSeated)?.cards;
        Ok(Answer::Alert(render::peek(self.person()?.language, cards, table.awaits_viewer())))
    }

    pub async fn show(&self, table: &TableView) -> Handled {
        let has_private_lobby = table.private_lobby().is_some() && table.is_seated();
        if !self.in_group() && table.lobby().is_some() && !has_private_lobby {
            return Err(Rejection::NotStarted.into());
        }
        if let Some(post) = self.comments_on {
            self.act(table.id, Command::MoveToComments(post)).await?;
        }
        self.resend(table.id).await?;
        // They may have deleted their hand on their own side, which the bot cannot see.
        if self.in_group() && table.awaits_viewer() {
            self.bot.outbound.resend(table.id, Place::private(self.person()?.id)).await?;
        }
        Ok(Answer::Nothing)
    }

    async fn score(&self, summary: &Summary) -> Handled {
        let sheet = self.sheet(summary).await?;
        if self.in_group() || summary.ended_at.is_some() {
            return self.reply_long(sheet).await;
        }
        // The sheet pushes the hand off the screen, where its edits would go unseen.
        self.reply(sheet);
        self.resend(summary.table).await
    }
}
