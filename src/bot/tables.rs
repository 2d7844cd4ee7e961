//! What can be done with a table, by command and by button alike.

use std::sync::Arc;

use super::{
    allowance::{MOST_POSTS_OWED, MOST_TABLES},
    visit::{Answer, Handled, Visit},
};
use crate::{
    action::Verb,
    api::Document,
    delivery::Body,
    game::{Record, Rules},
    host::HostError,
    id::{Chat, TableId},
    people::Person,
    screen::{self, Notice, questions},
    table::{Arrival, Input, Lobby, Opening, Previous, Refusal, Table},
};

fn arrival(person: Person) -> Arrival {
    Arrival { person: person.id, reachable: person.reachable }
}

impl Visit<'_> {
    /// Opens a table here, unless one is open already.
    pub async fn open(&self, rules: Rules, previous: Option<Previous>) -> Handled {
        let host = &self.services.host;
        let tables = host.tables_at(self.place).await?;
        if let Some(table) = tables.iter().find(|table| table.place == self.place) {
            match table.sitting() {
                Some(_) if self.in_group() => return Err(Notice::MatchOn(table.id).into()),
                Some(solo) => {
                    let view = solo.game.public_view();
                    return Ok(self.reply(questions::restart(
                        self.language,
                        table.id,
                        view,
                        rules.top(),
                    )));
                }
                None if table.players().is_empty() => {
                    drop(host.apply(table.id, Input::MakeWay).await?)
                }
                // Friends tap the same Rematch one after another, and mean the same table.
                None if self.is_tap => return self.sit(table.id).await,
                None if self.sits_at(table) => {
                    return Err(Notice::OwnLobbyOpen(table.id).into());
                }
                None => return Err(Notice::LobbyOpen(table.id).into()),
            }
        }
        self.check_table_limit(None).await?;
        if self.services.allowances.is_some()
            && self.services.store.posts_on_the_way(self.place.chat).await? >= MOST_POSTS_OWED
        {
            return Err(Notice::TooFast.into());
        }
        if let Chat::Group(group) = self.place.chat {
            // A result that is still owed belongs above the new table.
            host.try_group_again(group, |old| old.place == self.place && !old.is_open()).await?;
        }
        let opener = self.sender.person().map(arrival);
        let table = host.open(Opening { place: self.place, rules, opener, previous }).await?;
        Ok(if self.in_group() { self.seated(table.id) } else { Answer::Nothing })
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

    pub async fn at(&self, id: TableId, verb: Verb) -> Handled {
        let (host, language) = (&self.services.host, self.language);
        if verb == Verb::Score
            && let Some(answer) = self.score(id).await?
        {
            return Ok(answer);
        }
        let table = self.own_table(id).await?;
        match verb {
            Verb::Export => self.export(&table).await,
            Verb::Rematch => {
                let previous = table.as_previous().filter(|_| table.place.chat == self.place.chat);
                self.open(table.rules, Some(previous.ok_or(Notice::UnknownButton)?)).await
            }
            _ if !table.is_open() => Err(Notice::Refused(Refusal::TableGone).into()),
            Verb::Sit => self.sit(id).await,
            Verb::Leave => {
                host.apply(id, Input::Leave(self.person()?.id)).await?;
                Ok(Answer::Toast(Notice::Left))
            }
            Verb::Begin => self.begin(id).await,
            Verb::Show => self.show(&table).await,
            Verb::Score => Err(Notice::Refused(Refusal::NotStarted).into()),
            Verb::Menu if self.in_group() => Err(Notice::UnknownButton.into()),
            Verb::Menu => Ok(self.reply(questions::menu(language, id))),
            Verb::AskStop => self.ask_to_stop(&table).await,
            Verb::Stop | Verb::Close => self.stop(&table, verb == Verb::Close).await,
            Verb::PlayOn if self.in_group() => {
                self.right_to_stop(&table).await.map(|_| Answer::Nothing)
            }
            Verb::PlayOn => self.show(&table).await,
        }
    }

    /// A button's data can name any table, but a group may touch only its own, and a person theirs.
    async fn own_table(&self, id: TableId) -> Handled<Arc<Table>> {
        let table = self.services.host.table(id).await?;
        match self.place.chat {
            Chat::Group(_) if table.place.chat == self.place.chat => Ok(table),
            Chat::Group(_) => Err(Notice::UnknownButton.into()),
            Chat::Private(person) if table.seats(person) => Ok(table),
            Chat::Private(_) => Err(Notice::Refused(Refusal::NotSeated).into()),
        }
    }

    async fn sit(&self, id: TableId) -> Handled {
        let person = self.person()?;
        self.check_table_limit(Some(id)).await?;
        let sat = self.services.host.apply(id, Input::Sit(arrival(person))).await;
        match sat {
            // Someone who is still waiting has lost their way to the private chat.
            Err(HostError::Refused(Refusal::AlreadySeated)) if self.is_tap && !person.reachable => {
            }
            other => drop(other?),
        }
        Ok(self.seated(id))
    }

    fn seated(&self, id: TableId) -> Answer {
        match self.person() {
            Ok(person) if !person.reachable => Answer::ToPrivate(id),
            _ => Answer::Toast(Notice::Sat),
        }
    }

    async fn begin(&self, id: TableId) -> Handled {
        let person = self.person()?;
        let table = self.services.host.apply(id, Input::Begin(person.id)).await?;
        let waiting = Notice::Refused(Refusal::WaitingForGuests);
        if !person.reachable && self.in_group() {
            Ok(Answer::ToPrivate(id))
        } else if !table.lobby().is_some_and(Lobby::has_waiting_guest) {
            Ok(Answer::Toast(Notice::Begun))
        } else if self.in_group() {
            Ok(Answer::Toast(waiting))
        } else {
            // In private there is no lobby to show why nothing happens yet.
            Err(waiting.into())
        }
    }

    async fn show(&self, table: &Table) -> Handled {
        if !self.in_group() && table.lobby().is_some() {
            return Err(Notice::Refused(Refusal::NotStarted).into());
        }
        self.services.host.bring_down(table.id, self.place).await?;
        Ok(Answer::Nothing)
    }

    /// Sends the sheet, or returns `None` if this chat has no such match.
    async fn score(&self, id: TableId) -> Handled<Option<Answer>> {
        let Some(summary) = self.services.history.summary(self.place.chat, id).await? else {
            return Ok(None);
        };
        let sheet = screen::history::score(&self.reader(), &summary);
        if self.in_group() || summary.ended_at.is_some() {
            return Ok(Some(self.reply_aside(sheet).await?));
        }
        // The sheet pushes the hand off the screen, where its edits would go unseen.
        let answer = self.reply(sheet);
        self.services.host.bring_down(id, self.place).await?;
        Ok(Some(answer))
    }

    /// A record shows every hand, so only a match that was played out has one.
    async fn export(&self, table: &Table) -> Handled {
        let sitting =
            table.sitting().filter(|s| s.is_played_out()).ok_or(Notice::NothingToExport)?;
        let players = self.services.people.identities(&table.players()).await?;
        let names = screen::full_names(self.language, &players);
        let record = Record::new(&sitting.game, [0, 1, 2].map(|seat| names[seat].clone()));
        Ok(self.reply_with(Body::Document(Document {
            name: format!("alenkin-{}.json", table.id.0),
            text: record.to_json() + "\n",
            caption: screen::history::export_caption(self.language),
        })))
    }
}
