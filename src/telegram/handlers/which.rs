//! Which table a command means.

use super::{Handled, Request};
use crate::{
    table::TableView,
    telegram::{
        action::TableAction,
        render::{Notice, games},
    },
};

impl Request<'_> {
    /// Does an action at the table that a command means. In a group that is the sender's table in the
    /// topic, or else the newest there. In private it is one of the person's own.
    pub async fn at_own_table(&self, action: TableAction) -> Handled {
        let mut tables = self.tables().await?;
        let is_shared = |table: &TableView| !table.home.is_solo();
        match action {
            // Someone has tapped Rematch, and the others still want the last match's sheet.
            TableAction::Score if tables.iter().all(|table| table.lobby().is_some()) => {
                if let Some(last) = self.bot.service.history.latest(self.place.chat).await? {
                    return self.at_table(last, action).await;
                }
            }
            TableAction::Score => tables.retain(|table| table.match_view().is_some()),
            _ if self.in_group() => {}
            TableAction::Begin => tables.retain(|table| table.lobby().is_some()),
            TableAction::Leave if tables.iter().any(|table| table.is_lesson) => {
                tables.retain(|table| table.is_lesson || is_shared(table))
            }
            TableAction::Pause | TableAction::Resume if tables.iter().any(is_shared) => {
                tables.retain(is_shared)
            }
            TableAction::Sit => tables = self.tables_left().await?,
            TableAction::Show if tables.is_empty() => tables = self.tables_left().await?,
            _ => {}
        }
        if self.in_group() {
            tables.sort_by_key(|table| distance(table, action));
            // An admin must not stop the wrong table.
            let must_choose = action == TableAction::AskStop
                && tables.len() > 1
                && !tables[0].is_seated()
                && self.is_admin(self.place.chat).await?;
            if !must_choose {
                tables.truncate(1);
            }
        }
        match &tables[..] {
            [] if action == TableAction::Begin && !self.in_group() => {
                self.open(self.usual_setup()).await
            }
            [] if action == TableAction::Sit && !self.in_group() => Err(Notice::GroupOnly),
            [] => Err(Notice::NoTable),
            [table] => self.at_table(table.id, action).await,
            several => self.offer(several, action).await,
        }
    }

    /// `/stop now`, with a table's number if there are several.
    pub async fn stop_now(&self, number: Option<u8>) -> Handled {
        let mut tables = self.tables().await?;
        tables.retain(|table| number.is_none() || table.number == number);
        match &tables[..] {
            [table] if self.sender.is_anonymous_admin() => {
                self.at_table(table.id, TableAction::Stop).await
            }
            _ => self.at_own_table(TableAction::AskStop).await,
        }
    }

    pub async fn games(&self) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly);
        }
        let own = self.tables().await?;
        self.offer(&[own, self.tables_left().await?].concat(), TableAction::Show).await
    }

    async fn tables_left(&self) -> Handled<Vec<TableView>> {
        Ok(self.bot.service.tables_left(self.actor()).await?)
    }

    pub async fn name_of(&self, table: &TableView) -> Handled<String> {
        Ok(self.context(table).await?.own_table_name())
    }

    async fn offer(&self, tables: &[TableView], action: TableAction) -> Handled {
        let mut entries = Vec::new();
        for table in tables {
            entries.push((table.clone(), self.name_of(table).await?));
        }
        Ok(self.reply(games::list(self.language, entries, action, self.in_group())))
    }
}

/// The lower, the likelier it is that the sender means this table.
fn distance(table: &TableView, action: TableAction) -> u8 {
    let known = table.known_seat();
    let freed: Vec<_> = table.match_view().iter().flat_map(|s| s.seats.freed()).collect();
    let nearness = [
        table.is_seated(),
        action == TableAction::Sit && freed.iter().any(|(seat, _)| Some(*seat) == known),
        action == TableAction::Sit && table.phase.has_free_seat(),
        action == TableAction::Sit && !freed.is_empty() && known.is_none(),
    ];
    nearness.into_iter().take_while(|is_near| !is_near).count() as u8
}
