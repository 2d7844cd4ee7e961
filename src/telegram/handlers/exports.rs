//! Sending a match's record, or a chat's results as a spreadsheet.

use super::visit::{Handled, Visit};
use crate::{
    service::history,
    table::{Bookmark, TableId},
    telegram::{
        action::Stretch,
        outbound::Body,
        render::{Notice, files},
    },
};

impl Visit<'_> {
    /// `/export`, with whatever follows the command.
    pub async fn export(&self, argument: &str) -> Handled {
        match argument.trim_start_matches('.') {
            "" | "json" => {
                let last = self.services.history.latest_to_export(self.place.chat).await?;
                self.record(last.ok_or(Notice::NothingToExport)?).await
            }
            "csv" | "excel" => self.spreadsheet(None).await,
            _ => Err(Notice::BadExport.into()),
        }
    }

    /// A record shows every hand, so only a match that is over has one.
    pub async fn record(&self, id: TableId) -> Handled {
        let summary = self.own_match(id).await?;
        let table = self.services.host.table(id).await?;
        let sitting = table.sitting().ok_or(Notice::Damaged)?;
        if table.is_open() {
            return Err(Notice::NotOverYet.into());
        }
        Ok(self.reply_with(Body::Document(files::record(&self.reader(), &summary, sitting))))
    }

    pub async fn spreadsheet(&self, before: Option<Bookmark>) -> Handled {
        let (chat, stretch) = (self.place.chat, before.map_or(Stretch::Newest, Stretch::Before));
        let listing = self.services.history.listing(chat, stretch, history::SPREADSHEET).await?;
        let document = files::spreadsheet(&self.reader(), &listing).ok_or(Notice::NoResults)?;
        Ok(self.reply_with(Body::Document(document)))
    }
}
