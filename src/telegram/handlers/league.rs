//! `/top`: a group's league, or in private a person's places and their own league.

use super::{Handled, Request};
use crate::{
    stats::{Board, Month},
    table::PersonId,
    telegram::render::{Content, Notice, stats, top},
};

impl Request<'_> {
    pub async fn top(&self) -> Handled {
        let month = Board::Month(Month::of(self.bot.service.today()));
        let page = if self.in_group() { self.board(month).await } else { self.places().await };
        self.reply_long(page?).await
    }

    pub async fn board(&self, board: Board) -> Handled<Content> {
        let (service, today) = (&self.bot.service, self.bot.service.today());
        let found = service.history.top(self.place.chat, board, today).await?;
        Ok(top::page(self.language, &found, today, self.in_group()))
    }

    pub async fn places(&self) -> Handled<Content> {
        let (service, today) = (&self.bot.service, self.bot.service.today());
        let person = self.place.chat.person().ok_or(Notice::PrivateOnly)?;
        let places = service.history.own_places(person, today).await?;
        Ok(top::own_places(self.language, &places, today, &self.bot.api.name()))
    }

    pub async fn honours(&self) -> Handled<Content> {
        let (service, today) = (&self.bot.service, self.bot.service.today());
        let honours = service.history.honours(self.place.chat, today).await?;
        Ok(top::honours(self.language, &honours, today, self.in_group()))
    }

    pub async fn player(&self, person: PersonId) -> Handled<Content> {
        let (service, today) = (&self.bot.service, self.bot.service.today());
        let found = service.history.league_stats(self.place.chat, person).await?;
        let found = found.ok_or(Notice::UnknownButton)?;
        Ok(stats::in_league(self.language, &found, today, self.in_group()))
    }
}
