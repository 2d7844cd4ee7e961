//! Opening a table, or answering with the one that is in its way.

use super::{Answer, Handled, Request};
use crate::{
    service::Error,
    table::{Rejection, Setup, TableId, TableView},
    telegram::render::{Notice, lesson, questions},
};

impl Request<'_> {
    /// The setup that this chat last chose.
    pub fn usual_setup(&self) -> Setup {
        Setup { language: self.in_group().then_some(self.language), ..self.settings.setup }
    }

    pub async fn open(&self, setup: Setup) -> Handled {
        let opened =
            self.bot.service.open(self.actor(), self.place.into(), setup, self.comments_on);
        self.answer_opening(opened.await, setup.rules.top()).await
    }

    pub async fn play_solo(&self) -> Handled {
        let person = self.place.chat.person().ok_or(Notice::PrivateOnly)?;
        self.open(self.bot.service.offered_setup(person).await?).await
    }

    pub async fn rematch(&self, table: &TableView) -> Handled {
        let opened =
            self.bot.service.rematch(self.actor(), table.id, self.place.into(), self.comments_on);
        let top = self.settings.solo_rematch(table.id, table.setup.rules).rules.top();
        self.answer_opening(opened.await, top).await
    }

    pub async fn restart(&self, id: TableId, top: u8) -> Handled {
        let setup = self
            .usual_setup()
            .with_top(top)
            .filter(|_| !self.in_group())
            .ok_or(Notice::UnknownButton)?;
        self.bot.service.abandon(self.actor(), id).await?;
        self.open(setup).await
    }

    pub async fn learn(&self) -> Handled {
        if self.in_group() {
            return Ok(self.reply(lesson::elsewhere(self.language, &self.bot.api.name())));
        }
        match self.bot.service.open_lesson(self.actor()).await {
            Err(Error::Rejected(Rejection::MatchOn(begun))) => self.resend(begun).await,
            opened => Ok(opened.map(|_| Answer::Nothing)?),
        }
    }

    /// `top` is the largest hand to offer, if a solo game must be given up first.
    async fn answer_opening(&self, opened: Result<TableView, Error>, top: u8) -> Handled {
        match opened.map_err(Notice::from) {
            Ok(table) if table.home.is_solo() => Ok(Answer::Nothing),
            Ok(table) => self.seated_or_waiting(&table).await,
            // Friends tap the same button one after another, and mean the same table.
            Err(Notice::Rejected(Rejection::LobbyOpen(id) | Rejection::OwnLobbyOpen(id)))
                if self.is_tap =>
            {
                self.sit(&self.view(id).await?, false).await
            }
            Err(Notice::Rejected(Rejection::MatchOn(id))) if !self.in_group() => {
                let game = self.view(id).await?;
                // Only a solo game can be given up for another, and one that has not begun need not be.
                if !game.home.is_solo() || (self.is_tap && game.is_untouched_solo_game()) {
                    return self.resend(id).await;
                }
                Ok(self.reply(
                    questions::restart(&self.context(&game).await?, top).ok_or(Notice::Failed)?,
                ))
            }
            Err(notice) => Err(notice),
        }
    }
}
