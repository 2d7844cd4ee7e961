//! What each command does, and any other message in private.

use super::{
    Services,
    command::Command,
    late::Age,
    visit::{Answer, Handled, Visit},
};
use crate::{
    table::{self, Player, Presence, Refusal, TableId},
    telegram::{
        action::{Link, Verb},
        outbound::Body,
        render::{Notice, guide},
    },
};

impl Visit<'_> {
    /// Handles a command, or with `None` some other message in private.
    pub async fn message(&self, command: Option<Command>) -> Handled {
        if !matches!(command, Some(Command::At(verb)) if !verb.brings_a_message()) {
            self.spend_group_message()?;
        }
        let linked = match command {
            Some(Command::Start(Some(Link::Table(table)))) if !self.in_group() => Some(table),
            _ => None,
        };
        let is_greeting = matches!(command, Some(Command::Start(_)) | None);
        let confirmed = !self.in_group() && self.confirm_seats(linked, is_greeting).await?;
        let (language, in_group, bot_name) =
            (self.language, self.in_group(), &self.services.api.name());
        match command {
            Some(Command::Start(Some(Link::Review(table)))) if !in_group => {
                self.at(table, Verb::Review).await
            }
            Some(Command::Start(Some(Link::Learn))) if !in_group => self.learn().await,
            Some(Command::Start(_)) | None if confirmed => Ok(Answer::Nothing),
            Some(Command::Start(link)) => self.start(link).await,
            Some(Command::Help) => {
                self.reply_aside(guide::help(language, in_group, bot_name)).await
            }
            Some(Command::New(top)) if top.is_empty() => self.open_as_usual().await,
            Some(Command::New(top)) => {
                let setup = top.parse().ok().and_then(|top| self.usual_setup().with_top(top));
                self.open(setup.ok_or(Notice::BadTop)?, None).await
            }
            Some(Command::At(verb)) => self.at_own_table(verb).await,
            Some(Command::StopNow(number)) => self.stop_now(number).await,
            Some(Command::Settings(argument)) => self.settings(&argument).await,
            Some(Command::Games) => self.games().await,
            Some(Command::Move(typed)) => self.typed(typed).await,
            Some(Command::Rules) => self.reply_aside(guide::rules(language, in_group)).await,
            Some(Command::History) => self.history().await,
            Some(Command::Stats) => self.stats().await,
            Some(Command::Top) => self.top().await,
            Some(Command::Export(argument)) => self.export(&argument).await,
            Some(Command::Learn) => self.learn().await,
            Some(Command::Privacy) => self.privacy().await,
            Some(Command::Forget) => self.ask_to_forget().await,
            Some(Command::Hint) => self.hint_at_solo_game().await,
            Some(Command::Review) => self.review_latest().await,
            Some(Command::Unknown { .. } | Command::Foreign) => Err(Notice::UnknownCommand.into()),
            None => self.hear_talk().await,
        }
    }

    /// Someone who writes in private can be written to: takes their cards back from any stand-in, and
    /// confirms the seats that were waiting and the one that their link names. A greeting also answers
    /// "still there?". Returns whether there was any seat to confirm.
    async fn confirm_seats(&self, linked: Option<TableId>, is_greeting: bool) -> Handled<bool> {
        let person = self.person()?;
        if !person.reachable {
            self.services.host.note_delivery(self.place, None, true).await?;
            self.services.host.bring_down_hands(person.id, true).await?;
        }
        // They may have gone since.
        if self.age == Age::Late {
            return Ok(false);
        }
        let mut confirmed = false;
        for table in self.services.host.tables_at(self.place).await? {
            let Some(Ok(guest)) = table.lobby().map(|lobby| lobby.guest(person.id)) else {
                continue;
            };
            let is_answer = is_greeting && matches!(guest.presence, Presence::Asked { .. });
            if guest.presence.is_waiting() || is_answer || linked == Some(table.id) {
                self.command(table.id, table::Command::Confirm).await?;
                confirmed = true;
            }
        }
        Ok(confirmed)
    }

    /// Whatever someone says to their stand-in means "I'm back".
    async fn hear_talk(&self) -> Handled {
        let player = Player::Person(self.person()?.id);
        let mut tables = self.services.host.tables_at(self.place).await?;
        tables.retain(|table| {
            table.sitting().is_some_and(|s| s.seat_of(player).is_some_and(|seat| s.is_idle(seat)))
        });
        if self.age == Age::Late && !tables.is_empty() {
            return Err(Notice::Late.into());
        }
        for table in &tables {
            self.at(table.id, Verb::Back).await?;
        }
        if tables.is_empty() { Err(Notice::NotACommand.into()) } else { Ok(Answer::Nothing) }
    }

    async fn start(&self, link: Option<Link>) -> Handled {
        let host = &self.services.host;
        let welcome = guide::welcome(self.language, self.in_group(), &self.services.api.name());
        match link {
            // Being added has just brought the same welcome.
            Some(_) if self.in_group() => self.send(Body::Message(welcome), true),
            _ if self.in_group() => drop(self.reply(welcome)),
            Some(Link::Table(table)) => self.follow_link(table).await?,
            _ => {
                self.reply(welcome);
                // The welcome pushes up the hands for which others are waiting.
                host.bring_down_hands(self.person()?.id, false).await?;
            }
        }
        Ok(Answer::Nothing)
    }

    /// Anyone can follow a link, so it seats nobody and tells a stranger nothing of the group.
    async fn follow_link(&self, id: TableId) -> Handled<()> {
        let Services { store, host, .. } = self.services;
        let table = store.table_head(id).await?.ok_or(Notice::NotYourMatch)?;
        if let Some(place) = self.place_in_line(table.place).await? {
            Err(Notice::InLine(place).into())
        } else if !table.is_open {
            Err(Notice::Refused(Refusal::TableGone).into())
        } else if !store.open_tables_of(self.person()?.id).await?.contains(&id) {
            Err(if table.is_lobby { Notice::NoSeat } else { Notice::NotYourMatch }.into())
        } else if table.is_lobby {
            // A link that was followed in time has confirmed the seat, and never gets here.
            Err(Notice::Late.into())
        } else {
            Ok(host.bring_down(id, self.place).await?)
        }
    }
}
