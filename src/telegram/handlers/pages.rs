//! Looking back: history, a match's sheet and rounds, stats and exports. It also turns every page.

use super::{Answer, Handled, Request};
use crate::{
    service::{
        Bookmark, Cursor, Error,
        history::{self, Replay, Summary},
    },
    stats::Opposition,
    table::{MessageId, PersonId, TableId},
    telegram::{
        action::Page,
        outbound::Body,
        render::{self, Content, Notice, files, history::Reader, questions},
    },
};

impl Request<'_> {
    pub fn reader(&self) -> Reader<'_> {
        Reader { language: self.language, place: self.place, zone: &self.bot.service.policy.zone }
    }

    pub async fn history(&self) -> Handled {
        self.reply_long(self.list(Cursor::Newest).await?).await
    }

    pub async fn stats(&self) -> Handled {
        let person = self.actor().person.ok_or(Notice::AnonymousStats)?;
        let page = self.stats_page(person, None).await?;
        self.reply_long(
            page.unwrap_or_else(|| render::stats::empty(self.language, self.in_group())),
        )
        .await
    }

    /// Shows a page in the place of the one in `message`, or failing that in a new message.
    pub async fn show_page(&self, page: Page, message: Option<MessageId>) -> Handled {
        let content = match page {
            Page::History(cursor) => self.list(cursor).await?,
            Page::Sheet(id) => self.sheet(&self.own_match(id).await?).await?,
            Page::Round(id, number) => self.past_round(id, number).await?,
            Page::Stats(person, opposition) => {
                self.stats_page(person, Some(opposition)).await?.ok_or(Notice::UnknownButton)?
            }
            Page::Top(board) => self.board(board).await?,
            Page::Player(person) => self.player(person).await?,
            Page::Honours => self.honours().await?,
            Page::Places => self.places().await?,
            Page::Daily(day) => self.daily_page(day).await?,
            Page::DailyRounds(day) => {
                render::daily::rounds(self.language, &self.daily_result(day).await?)
            }
        };
        let content = questions::with_hand_button(self.language, content, self.has_hand().await?);
        let Some(message) = self.editable(message).await? else {
            self.spend_group_message()?;
            return Ok(self.reply(content));
        };
        self.edit(message, content);
        Ok(if self.in_group() { Answer::Toast(Notice::Turning) } else { Answer::Nothing })
    }

    /// The summary of one of this chat's matches. A button's data can name any match, so another chat's
    /// is refused like one that does not exist.
    pub async fn own_match(&self, id: TableId) -> Handled<Summary> {
        let summary = self.bot.service.history.summary(self.place.chat, id).await?;
        summary.ok_or(Notice::UnknownButton)
    }

    pub async fn sheet(&self, summary: &Summary) -> Handled<Content> {
        let has_code = self.bot.service.history.commitment(summary).await?.is_some();
        let mut counting = Vec::new();
        // A match with no round played may never have been counted.
        if summary.has_replay() && !summary.sheet.rounds.is_empty() {
            match self.bot.service.replay(summary).await {
                Err(Error::Damaged) => {}
                replay => {
                    counting = render::counting::as_ended(&self.context(&replay?.table).await?)
                }
            }
        }
        Ok(render::history::score(&self.reader(), summary, counting, has_code))
    }

    pub async fn fair_deal(&self, id: TableId) -> Handled {
        let summary = self.own_match(id).await?;
        let code = self.bot.service.history.commitment(&summary).await?;
        let (code, has_record) = (code.ok_or(Notice::UnknownButton)?, summary.has_replay());
        self.reply_long(render::fair_deal::explained(self.language, id, code, has_record)).await
    }

    async fn list(&self, cursor: Cursor) -> Handled<Content> {
        let listing =
            self.bot.service.history.listing(self.place.chat, cursor, history::PAGE).await?;
        Ok(render::history::list(&self.reader(), &listing))
    }

    async fn past_round(&self, id: TableId, number: u8) -> Handled<Content> {
        let summary = self.own_match(id).await?;
        let Replay { table, game, .. } = self.bot.service.replay(&summary).await?;
        let about = render::history::about(&self.reader(), &summary);
        render::past_round::page(&self.context(&table).await?, about, &game, number)
            .ok_or(Notice::UnknownButton)
    }

    /// `/export`, with whatever follows the command.
    pub async fn export(&self, argument: &str) -> Handled {
        match argument.trim_start_matches('.') {
            "" | "json" => {
                let last = self.bot.service.history.latest_to_export(self.place.chat).await?;
                self.record(last.ok_or(Notice::NothingToExport)?).await
            }
            "csv" | "excel" => self.spreadsheet(None).await,
            _ => Err(Notice::BadExport),
        }
    }

    pub async fn record(&self, id: TableId) -> Handled {
        let summary = self.own_match(id).await?;
        let replay = self.bot.service.replay(&summary).await?;
        Ok(self.reply_with(Body::Document(files::record(&self.reader(), &summary, &replay))))
    }

    pub async fn spreadsheet(&self, before: Option<Bookmark>) -> Handled {
        let (chat, cursor) = (self.place.chat, before.map_or(Cursor::Newest, Cursor::Before));
        let listing = self.bot.service.history.listing(chat, cursor, history::SPREADSHEET).await?;
        let document = files::spreadsheet(&self.reader(), &listing).ok_or(Notice::NoResults)?;
        Ok(self.reply_with(Body::Document(document)))
    }

    async fn stats_page(
        &self,
        person: PersonId,
        wanted: Option<Opposition>,
    ) -> Handled<Option<Content>> {
        let stats = self.bot.service.history.stats(self.place.chat, person, wanted).await?;
        Ok(stats.map(|stats| render::stats::page(self.language, &stats, self.in_group())))
    }
}
