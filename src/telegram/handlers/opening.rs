//! Opening a table, or answering with the one that is in its way.

use std::sync::Arc;

use super::{
    allowance::MOST_POSTS_OWED,
    seats::{MOST_TABLES_HERE, arrival, has_room},
    visit::{Answer, Handled, Visit},
};
use crate::{
    table::{Chat, GroupId, Input, Opening, Previous, Setup, Table},
    telegram::render::{Notice, questions},
};

impl Visit<'_> {
    /// The setup that this chat last chose.
    pub fn usual_setup(&self) -> Setup {
        Setup { language: self.in_group().then_some(self.language), ..self.settings.setup }
    }

    pub async fn open_as_usual(&self) -> Handled {
        self.open(self.usual_setup(), None).await
    }

    /// Opens a table here, unless the sender has one or there is a free seat.
    pub async fn open(&self, setup: Setup, previous: Option<Previous>) -> Handled {
        let host = &self.services.host;
        let mut tables = host.tables_at(self.place).await?;
        tables.retain(|table| table.place == self.place);
        let lessons: Vec<_> = tables.extract_if(.., |table| table.is_lesson).collect();
        let instead = match self.place.chat {
            Chat::Group(_) => self.table_in_the_way(&tables).await?,
            Chat::Private(_) => self.game_in_the_way(tables.first(), setup.rules.top()).await?,
        };
        if let Some(answer) = instead {
            return Ok(answer);
        }
        self.check_room_for_a_table().await?;
        for lesson in lessons {
            host.apply(lesson.id, Input::MakeWay).await?;
        }
        let mut number = None;
        if let Chat::Group(group) = self.place.chat {
            // A result that is still owed belongs above the new table.
            host.try_group_again(group, |old| old.place == self.place && !old.is_open()).await?;
            number = self.next_number(group).await?;
        }
        let opener = self.sender.person().map(arrival);
        let (place, comments_on) = (self.place, self.comments_on);
        let table = host
            .open(Opening { place, comments_on, number, setup, opener, previous, is_lesson: false })
            .await?;
        Ok(if self.in_group() { self.seated(&table) } else { Answer::Nothing })
    }

    pub async fn check_room_for_a_table(&self) -> Handled<()> {
        self.check_table_limit(None).await?;
        let is_behind = self.services.allowances.is_some()
            && self.services.store.posts_on_the_way(self.place.chat).await? >= MOST_POSTS_OWED;
        if is_behind { Err(Notice::TooFast.into()) } else { Ok(()) }
    }

    /// Answers in place of a new table, or clears the way for one.
    async fn table_in_the_way(&self, tables: &[Arc<Table>]) -> Handled<Option<Answer>> {
        let own = tables.iter().find(|table| self.sits_at(table));
        let Some(table) = own.or(tables.iter().find(|table| has_room(table))) else {
            return match tables.last().filter(|_| tables.len() >= MOST_TABLES_HERE) {
                Some(oldest) => Err(Notice::NoRoom(oldest.id, MOST_TABLES_HERE).into()),
                None => Ok(None),
            };
        };
        if table.sitting().is_some() {
            Err(Notice::MatchOn(table.id).into())
        } else if table.players().is_empty() {
            self.services.host.apply(table.id, Input::MakeWay).await?;
            Ok(None)
        } else if self.is_tap {
            // Friends tap the same Rematch one after another, and mean the same table.
            self.sit(table, false).await.map(Some)
        } else if own.is_some() {
            Err(Notice::OwnLobbyOpen(table.id).into())
        } else {
            Err(Notice::LobbyOpen(table.id).into())
        }
    }

    async fn game_in_the_way(&self, game: Option<&Arc<Table>>, top: u8) -> Handled<Option<Answer>> {
        let Some(table) = game else { return Ok(None) };
        // They have seen only the first deal, and come back from its settings.
        if self.is_tap && table.is_untouched_solo_game() {
            return self.show(table).await.map(Some);
        }
        Ok(questions::restart(&self.scene(table).await?, table, top).map(|ask| self.reply(ask)))
    }

    /// Numbers the tables that a group has, and returns the next one's, unless it will be alone.
    async fn next_number(&self, group: GroupId) -> Handled<Option<u8>> {
        let tables = self.services.host.tables_of(group).await?;
        let is_free = |number: &u8| tables.iter().all(|table| table.number != Some(*number));
        let mut free = (1..=u8::MAX).filter(is_free);
        for (table, number) in tables.iter().filter(|table| table.number.is_none()).zip(&mut free) {
            self.services.host.apply(table.id, Input::Number(number)).await?;
        }
        Ok(free.next().filter(|_| !tables.is_empty()))
    }
}
