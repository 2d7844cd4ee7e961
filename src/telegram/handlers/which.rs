//! Which table a command means.

use std::sync::Arc;

use super::{
    seats::has_room,
    visit::{Handled, Visit},
};
use crate::{
    table::Table,
    telegram::{
        action::Verb,
        render::{
            self, Notice,
            games::{self, Entry},
        },
    },
};

impl Visit<'_> {
    /// In a group, the sender's table in that topic, else the newest there. In private, the person's own.
    pub async fn at_own_table(&self, verb: Verb) -> Handled {
        let mut tables = self.services.host.tables_at(self.place).await?;
        let is_shared = |table: &Arc<Table>| table.place.is_group();
        match verb {
            // Someone has tapped Rematch, and the others still want the last match's sheet.
            Verb::Score if tables.iter().all(|table| table.lobby().is_some()) => {
                if let Some(last) = self.services.history.latest(self.place.chat).await? {
                    return self.at(last, verb).await;
                }
            }
            Verb::Score => tables.retain(|table| table.sitting().is_some()),
            _ if self.in_group() => {}
            Verb::Begin => tables.retain(|table| table.lobby().is_some()),
            Verb::Leave if tables.iter().any(|table| table.is_lesson) => {
                tables.retain(|table| table.is_lesson || is_shared(table))
            }
            Verb::Pause | Verb::Resume if tables.iter().any(is_shared) => tables.retain(is_shared),
            Verb::Sit => tables = self.tables_left().await?,
            Verb::Show if tables.is_empty() => tables = self.tables_left().await?,
            _ => {}
        }
        if self.in_group() {
            tables.sort_by_key(|table| self.distance(table, verb));
            // An admin must not stop the wrong table.
            let must_choose = verb == Verb::AskStop
                && tables.len() > 1
                && !self.sits_at(&tables[0])
                && self.is_admin(self.place.chat).await?;
            if !must_choose {
                tables.truncate(1);
            }
        }
        match &tables[..] {
            [] if verb == Verb::Begin && !self.in_group() => self.open_as_usual().await,
            [] if verb == Verb::Sit && !self.in_group() => Err(Notice::GroupOnly.into()),
            [] => Err(Notice::NoTable.into()),
            [table] => self.at(table.id, verb).await,
            several => self.offer(several, verb).await,
        }
    }

    /// The lower, the likelier it is that the sender means this table.
    fn distance(&self, table: &Table, verb: Verb) -> u8 {
        let known =
            table.sitting().zip(self.person_id()).and_then(|(s, person)| s.known_seat(person));
        let freed: Vec<_> = table.sitting().iter().flat_map(|s| s.freed_seats()).collect();
        let nearness = [
            self.sits_at(table),
            verb == Verb::Sit && freed.iter().any(|(seat, _)| Some(*seat) == known),
            verb == Verb::Sit && has_room(table),
            verb == Verb::Sit && !freed.is_empty() && known.is_none(),
        ];
        nearness.into_iter().take_while(|is_near| !is_near).count() as u8
    }

    /// `/stop now`, with a table's number if there are several.
    pub async fn stop_now(&self, number: Option<u8>) -> Handled {
        let mut tables = self.services.host.tables_at(self.place).await?;
        tables.retain(|table| number.is_none() || table.number == number);
        match &tables[..] {
            [table] if self.sender.is_anonymous_admin() => self.at(table.id, Verb::Stop).await,
            _ => self.at_own_table(Verb::AskStop).await,
        }
    }

    pub async fn games(&self) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly.into());
        }
        let own = self.services.host.tables_at(self.place).await?;
        self.offer(&[own, self.tables_left().await?].concat(), Verb::Show).await
    }

    async fn tables_left(&self) -> Handled<Vec<Arc<Table>>> {
        Ok(self.services.host.tables_left_by(self.person()?.id).await?)
    }

    pub async fn name_of(&self, table: &Table) -> Handled<String> {
        let title = self.services.people.title(table.place.chat.group()).await?;
        Ok(render::own_table_name(self.language, table, title.as_deref()))
    }

    async fn offer(&self, tables: &[Arc<Table>], verb: Verb) -> Handled {
        let mut entries = Vec::new();
        for table in tables {
            entries.push(Entry::new(table, self.name_of(table).await?, self.person_id()));
        }
        Ok(self.reply(games::list(self.language, entries, verb, self.in_group())))
    }
}
