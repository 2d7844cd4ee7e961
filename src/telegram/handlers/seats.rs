//! Seats: sitting down, waiting in line, and getting up.

use std::sync::Arc;

use super::{
    allowance::MOST_TABLES,
    visit::{Answer, Handled, Visit},
};
use crate::{
    service::{HostError, Person},
    stats::Ended,
    table::{Arrival, Command, Input, Lobby, Place, Refusal, Right, Table, TableId},
    telegram::{action::Link, render::Notice},
};

/// In one group or topic. They share its twenty calls a minute.
pub const MOST_TABLES_HERE: usize = 4;

pub fn arrival(person: Person) -> Arrival {
    Arrival { person: person.id, reachable: person.reachable }
}

pub fn has_room(table: &Table) -> bool {
    table.lobby().is_some_and(Lobby::has_room)
}

impl Visit<'_> {
    /// Fails if the sender sits at too many tables to take a seat at this one, or at a new one.
    pub async fn check_table_limit(&self, wanted: Option<TableId>) -> Handled<()> {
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

    /// Someone who sits in a lobby beside this table moves over. In a match, only with `any_computer`
    /// will a seat do that no person has held.
    pub async fn sit(&self, table: &Table, any_computer: bool) -> Handled {
        let (person, store) = (self.person()?, &self.services.store);
        table.check(self.requester(), Right::Join)?;
        let was_erased = table.sitting().is_some()
            && !self.sits_at(table)
            && store.sat_before_erasure(table.id, person.telegram_id).await?;
        let command = Command::Sit { reachable: person.reachable, any_computer, was_erased };
        self.check_table_limit(Some(table.id)).await?;
        let others = self.neighbours(table).await?;
        let may_open = others.len() + 1 < MOST_TABLES_HERE;
        match self.command(table.id, command).await {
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
                    if self.command(lobby.id, Command::Leave).await?.players().is_empty() {
                        host.apply(lobby.id, Input::MakeWay).await?;
                    }
                }
                Ok(self.seated(table))
            }
        }
    }

    pub fn seated(&self, table: &Table) -> Answer {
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
        table.check(self.requester(), Right::Wait)?;
        let others = self.neighbours(table).await?;
        if let Some(own) = others.iter().find(|other| self.sits_at(other)) {
            return Err(Notice::OwnLobbyOpen(own.id).into());
        }
        if let Some(lobby) = others.iter().map(Arc::as_ref).chain([table]).find(|t| has_room(t)) {
            return self.sit(lobby, false).await;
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
            let ended = Ended::of(&*self.command(table.id, Command::Leave).await?);
            ended.map_or(Notice::Left, |ended| Notice::LeftMatch {
                is_loss: ended.loses_by_leaving(person),
            })
        };
        // A command has no toast, and only the group's own screens show a seat that is freed.
        if !self.is_tap && (was_in_line || !self.in_group()) {
            self.reply(done.reply(self.language, self.in_group()));
        }
        Ok(Answer::Toast(done))
    }

    pub async fn begin(&self, id: TableId) -> Handled {
        let person = self.person()?;
        let table = self.command(id, Command::Begin).await?;
        match table.lobby().and_then(Lobby::hold_up).map(Notice::Refused) {
            _ if !person.reachable && self.in_group() => Ok(Answer::Follow(Link::Table(id))),
            None => Ok(Answer::Toast(Notice::Begun)),
            Some(waiting) if self.in_group() => Ok(Answer::Toast(waiting)),
            // In private there is no lobby to show why nothing happens yet.
            Some(waiting) => Err(waiting.into()),
        }
    }
}
