//! Getting a seat: opening a table, sitting down, waiting in line, and getting up.

use std::sync::Arc;

use super::{
    allowance::{MOST_POSTS_OWED, MOST_TABLES},
    visit::{Answer, Handled, Visit},
};
use crate::{
    action::Link,
    game::Rules,
    host::HostError,
    id::{Chat, GroupId, Place, TableId},
    people::Person,
    screen::{Notice, questions},
    settings::Setup,
    table::{Arrival, Input, Lobby, Opening, Previous, Refusal, Table},
};

/// In one group or topic. They share its twenty calls a minute.
const MOST_TABLES_HERE: usize = 4;

fn arrival(person: Person) -> Arrival {
    Arrival { person: person.id, reachable: person.reachable }
}

pub fn has_room(table: &Table) -> bool {
    table.lobby().is_some_and(Lobby::has_room)
}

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
            Chat::Private(_) => self.game_in_the_way(tables.first(), setup.rules).await?,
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
        let table = host
            .open(Opening { place: self.place, number, setup, opener, previous, is_lesson: false })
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
            self.sit(table, Input::Sit).await.map(Some)
        } else if own.is_some() {
            Err(Notice::OwnLobbyOpen(table.id).into())
        } else {
            Err(Notice::LobbyOpen(table.id).into())
        }
    }

    async fn game_in_the_way(
        &self,
        game: Option<&Arc<Table>>,
        rules: Rules,
    ) -> Handled<Option<Answer>> {
        let Some((table, solo)) = game.and_then(|table| Some((table, table.sitting()?))) else {
            return Ok(None);
        };
        // They have seen only the first deal, and come back from the settings.
        if self.is_tap && !solo.has_a_person_moved() {
            if table.setup.rules == rules {
                return self.show(table).await.map(Some);
            }
            self.services.host.apply(table.id, Input::MakeWay).await?;
            return Ok(None);
        }
        let view = solo.game.public_view();
        Ok(Some(self.reply(questions::restart(self.language, table.id, view, rules.top()))))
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

    /// Fails if the sender sits at too many tables to take a seat at this one, or at a new one.
    async fn check_table_limit(&self, wanted: Option<TableId>) -> Handled<()> {
        let (Some(person), Some(_)) = (self.person_id(), &self.services.allowances) else {
            return Ok(());
        };
        let own = self.services.store.open_tables_of(person).await?;
        let others = own.into_iter().filter(|&table| Some(table) != wanted).count();
        if others < MOST_TABLES { Ok(()) } else { Err(Notice::TooManyTables(MOST_TABLES).into()) }
    }

    /// The tables beside this one. Fails if the sender is playing at one, since a command must mean one
    /// table.
    async fn neighbours(&self, table: &Table) -> Handled<Vec<Arc<Table>>> {
        let mut others = self.services.host.tables_at(table.place).await?;
        others.retain(|other| other.id != table.id && other.place == table.place);
        match others
            .iter()
            .find(|other| other.sitting().is_some() && self.sits_at(other) && !self.sits_at(table))
        {
            Some(own) => Err(Notice::MatchOn(own.id).into()),
            None => Ok(others),
        }
    }

    /// Someone who sits in a lobby beside this table moves over.
    pub async fn sit(&self, table: &Table, input: fn(Arrival) -> Input) -> Handled {
        let person = self.person()?;
        self.check_table_limit(Some(table.id)).await?;
        let others = self.neighbours(table).await?;
        let may_open = others.len() + 1 < MOST_TABLES_HERE;
        match self.services.host.apply(table.id, input(arrival(person))).await {
            // Someone who is still waiting has lost their way to the private chat.
            Err(HostError::Refused(Refusal::AlreadySeated)) if self.is_tap && !person.reachable => {
                Ok(self.seated(table))
            }
            Err(HostError::Refused(Refusal::TableFull)) => {
                let has_computer =
                    table.sitting().is_some_and(|s| s.computer_seats().next().is_some());
                Err(Notice::Full { table: table.id, has_computer, may_open }.into())
            }
            sat => {
                sat?;
                for lobby in
                    others.iter().filter(|other| other.lobby().is_some() && self.sits_at(other))
                {
                    let host = &self.services.host;
                    if host.apply(lobby.id, Input::Leave(person.id)).await?.players().is_empty() {
                        host.apply(lobby.id, Input::MakeWay).await?;
                    }
                }
                Ok(self.seated(table))
            }
        }
    }

    fn seated(&self, table: &Table) -> Answer {
        match self.person() {
            Ok(person) if !person.reachable => Answer::Follow(Link::Table(table.id)),
            _ if table.sitting().is_some() => Answer::Toast(Notice::TookSeat),
            _ => Answer::Toast(Notice::Sat),
        }
    }

    /// Puts the sender in line, unless there is a seat for them now.
    pub async fn wait(&self, table: &Table) -> Handled {
        let person = self.person()?;
        if self.sits_at(table) {
            return Err(Notice::Refused(Refusal::AlreadySeated).into());
        }
        let others = self.neighbours(table).await?;
        if let Some(own) = others.iter().find(|other| self.sits_at(other)) {
            return Err(Notice::OwnLobbyOpen(own.id).into());
        }
        if let Some(lobby) = others.iter().map(Arc::as_ref).chain([table]).find(|t| has_room(t)) {
            return self.sit(lobby, Input::Sit).await;
        }
        self.check_table_limit(None).await?;
        let (store, now) = (&self.services.store, self.services.clock.now());
        let line = store.line(table.place, now).await?;
        let ahead = line.iter().take_while(|&&other| other != person.id).count();
        if ahead == line.len() {
            store.join_line(table.id, person.id, now).await?;
        }
        // The bot can tell them of their seat only once they have opened its chat.
        Ok(if person.reachable {
            Answer::Toast(Notice::InLine(ahead + 1))
        } else {
            Answer::Follow(Link::Table(table.id))
        })
    }

    /// Counts from 1.
    pub async fn place_in_line(&self, place: Place) -> Handled<Option<usize>> {
        let line = self.services.store.line(place, self.services.clock.now()).await?;
        Ok(line.into_iter().position(|one| Some(one) == self.person_id()).map(|index| index + 1))
    }

    pub async fn leave(&self, table: &Table) -> Handled {
        let person = self.person()?.id;
        let was_in_line =
            !self.sits_at(table) && self.services.store.leave_line(table.place, person).await?;
        let done = if was_in_line {
            Notice::LeftLine
        } else {
            self.services.host.apply(table.id, Input::Leave(person)).await?;
            if table.sitting().is_some() { Notice::LeftMatch } else { Notice::Left }
        };
        // A command has no toast, and only the group's own screens show a seat that is freed.
        if !self.is_tap && (was_in_line || !self.in_group()) {
            self.reply(done.reply(self.language, self.in_group()));
        }
        Ok(Answer::Toast(done))
    }

    pub async fn begin(&self, id: TableId) -> Handled {
        let person = self.person()?;
        let table = self.services.host.apply(id, Input::Begin(person.id)).await?;
        match table.lobby().and_then(Lobby::hold_up).map(Notice::Refused) {
            _ if !person.reachable && self.in_group() => Ok(Answer::Follow(Link::Table(id))),
            None => Ok(Answer::Toast(Notice::Begun)),
            Some(waiting) if self.in_group() => Ok(Answer::Toast(waiting)),
            // In private there is no lobby to show why nothing happens yet.
            Some(waiting) => Err(waiting.into()),
        }
    }
}
