//! Hints and reviews.

use super::{Answer, Handled, Request};
use crate::{
    i18n::hint,
    service::Error,
    table::{Rejection, TableId, TableView},
    telegram::{
        action::Link,
        outbound::{Body, Reply},
        render::{self, Content, Notice, questions},
    },
};

impl Request<'_> {
    /// `/hint`, which can mean only the solo game.
    pub async fn hint_at_solo_game(&self) -> Handled {
        let tables = self.tables().await?;
        let game = tables.iter().find(|table| table.is_solo_game());
        // With both in play, they are looking at the hand that was sent last.
        if let Some(daily) = tables.iter().find(|table| table.daily.is_some())
            && (game.is_none() || self.newest_hand(&tables).await? == Some(daily.id))
        {
            return Err(Rejection::NoHintsToday.into());
        }
        match game {
            // During the lesson, a hint would be recorded against a solo game that they are not looking at.
            _ if tables.iter().any(|table| table.is_lesson) => Err(Notice::HintInLesson),
            Some(game) => self.hint(game, false).await,
            None if tables.is_empty() && !self.in_group() => Err(Notice::NoGameToHint),
            None => Err(Rejection::SoloOnly.into()),
        }
    }

    pub async fn hint(&self, table: &TableView, agreed: bool) -> Handled {
        let cards = &table.own().ok_or(Rejection::SoloOnly)?.cards;
        let turn = cards.public().moves_by(cards.seat());
        self.ticket.release();
        let hint = match self.bot.service.hint(self.actor(), table.id, turn, agreed).await {
            Ok(Some(hint)) => hint,
            Ok(None) => return Ok(self.reply(questions::hint(self.language, table.id))),
            Err(Error::Rejected(rejection)) => return Err(self.explain(table, rejection).await?),
            Err(error) => return Err(error.into()),
        };
        let text = hint::text(self.context(table).await?.wording(), cards, &hint);
        if self.is_tap {
            return Ok(Answer::Alert(text));
        }
        self.reply(Content::plain(&text));
        self.resend(table.id).await
    }

    /// `/review`: of the last match that has ended.
    pub async fn review_latest(&self) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly);
        }
        let last = self.bot.service.history.latest(self.place.chat).await?;
        self.review(last.ok_or(Notice::NothingToReview)?).await
    }

    /// Sends a review. It shows a player's cards, so a tap in a group leads to their private chat.
    pub async fn review(&self, id: TableId) -> Handled {
        let table = match self.bot.service.reviewable(self.actor(), id).await {
            Err(Error::Rejected(Rejection::Stranger)) if !self.in_group() => {
                Err(Rejection::NotYoursToReview)?
            }
            Ok(_) if self.in_group() => return Ok(Answer::Follow(Link::Review(id))),
            table => table?,
        };
        let (ctx, has_hand) = (self.context(&table).await?, self.has_hand().await?);
        let about = render::history::about(&self.reader(), &self.own_match(id).await?);
        let (outbound, language, place) = (self.bot.outbound.clone(), self.language, self.place);
        // The tap is answered at once. A second tap is answered by the review that the first has asked for.
        if let Some(review) = self.bot.service.review(self.actor(), id).await? {
            self.bot.tasks.spawn(async move {
                let content = match review.await {
                    Ok(review) => render::review::review(&ctx, about, &review),
                    Err(_) => Notice::Failed.reply(language, false),
                };
                let body = Body::Message(questions::with_hand_button(language, content, has_hand));
                outbound.reply(Reply::new(place, body));
            });
        }
        Ok(Answer::Toast(Notice::Reviewing))
    }
}
