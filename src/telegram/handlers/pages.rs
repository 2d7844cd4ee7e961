//! Looking back: history, a match's sheet and rounds, figures and leaderboards.

use super::visit::{Answer, Handled, Visit};
use crate::{
    service::{
        HostError,
        history::{self, Summary},
    },
    stats::Month,
    table::{Chat, MessageId, Opposition, PersonId, TableId},
    telegram::{
        action::{Board, Page, Stretch},
        render::{self, Content, Notice, history::Reader, questions},
    },
};

impl Visit<'_> {
    pub fn reader(&self) -> Reader<'_> {
        Reader { language: self.language, place: self.place, zone: &self.services.zone }
    }

    pub async fn history(&self) -> Handled {
        self.reply_aside(self.list(Stretch::Newest).await?).await
    }

    pub async fn stats(&self) -> Handled {
        let person = self.person_id().ok_or(Notice::AnonymousStats)?;
        let page = self.figures(person, None).await?;
        self.reply_aside(
            page.unwrap_or_else(|| render::stats::empty(self.language, self.in_group())),
        )
        .await
    }

    pub async fn top(&self) -> Handled {
        self.reply_aside(self.leaders(Board::Month(self.this_month())).await?).await
    }

    /// Shows a page in the place of the one in `message`, or failing that in a new message.
    pub async fn turn_to(&self, page: Page, message: Option<MessageId>) -> Handled {
        let content = match page {
            Page::History(stretch) => self.list(stretch).await?,
            Page::Sheet(id) => self.sheet(&self.own_match(id).await?).await?,
            Page::Round(id, number) => self.past_round(id, number).await?,
            Page::Stats(person, opposition) => {
                self.figures(person, Some(opposition)).await?.ok_or(Notice::UnknownButton)?
            }
            Page::Top(board) => self.leaders(board).await?,
        };
        let content = questions::with_way_back(self.language, content, self.has_hand().await?);
        let Some(message) = self.editable(message).await? else {
            self.spend_group_message()?;
            return Ok(self.reply(content));
        };
        self.edit(message, content);
        Ok(if self.in_group() { Answer::Toast(Notice::Turning) } else { Answer::Nothing })
    }

    /// A button's data can name any match, and another chat's is refused like one that does not exist.
    pub async fn own_match(&self, id: TableId) -> Handled<Summary> {
        let summary = self.services.history.summary(self.place.chat, id).await?;
        Ok(summary.ok_or(Notice::UnknownButton)?)
    }

    pub async fn sheet(&self, summary: &Summary) -> Handled<Content> {
        let commitment = self.services.history.commitment(summary).await?;
        let mut counting = Vec::new();
        // A match with no round played may never have been counted.
        if summary.ended_at.is_some() && !summary.sheet.rounds.is_empty() {
            match self.services.host.table(summary.table).await {
                Err(HostError::Damaged) => {}
                table => {
                    let table = table?;
                    counting = render::counting::as_ended(&self.scene(&table).await?, &table);
                }
            }
        }
        Ok(render::history::score(&self.reader(), summary, counting, commitment))
    }

    async fn list(&self, stretch: Stretch) -> Handled<Content> {
        let listing =
            self.services.history.listing(self.place.chat, stretch, history::PAGE).await?;
        Ok(render::history::list(&self.reader(), &listing))
    }

    async fn past_round(&self, id: TableId, number: u8) -> Handled<Content> {
        let summary = self.own_match(id).await?;
        summary.ended_at.ok_or(Notice::NotOverYet)?;
        let table = self.services.host.table(id).await?;
        let (scene, about) =
            (self.scene(&table).await?, render::history::about(&self.reader(), &summary));
        Ok(render::past_round::page(&scene, about, &table, number).ok_or(Notice::UnknownButton)?)
    }

    async fn figures(
        &self,
        person: PersonId,
        wanted: Option<Opposition>,
    ) -> Handled<Option<Content>> {
        let stats = self.services.history.stats(self.place.chat, person, wanted).await?;
        Ok(stats.map(|stats| render::stats::page(self.language, &stats, self.in_group())))
    }

    async fn leaders(&self, board: Board) -> Handled<Content> {
        let (history, now) = (&self.services.history, self.this_month());
        Ok(match self.place.chat {
            Chat::Group(group) => {
                render::top::page(self.language, &history.top(group, board, now).await?)
            }
            Chat::Private(person) => {
                let places = history.own_places(person, now).await?;
                render::top::own_places(self.language, &places, now, &self.services.api.name())
            }
        })
    }

    fn this_month(&self) -> Month {
        Month::of(self.services.clock.now(), &self.services.zone)
    }
}
