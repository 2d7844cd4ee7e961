//! Seats: sitting down, joining the waitlist, and leaving.

use super::{Answer, Handled, Request};
use crate::{
    service::MOST_TABLES_HERE,
    stats::EndedMatch,
    table::{Command, Lobby, Rejection, TableId, TableView},
    telegram::{action::Link, render::Notice},
};

impl Request<'_> {
    pub async fn sit(&self, table: &TableView, any_computer: bool) -> Handled {
        let person = self.person()?;
        match self.act(table.id, Command::Sit { any_computer }).await {
            // They have yet to open the private chat, so the tap leads there again.
            Err(Notice::Rejected(Rejection::AlreadySeated)) if self.is_tap && !person.reachable => {
                Ok(self.seated(table))
            }
            Err(Notice::Rejected(Rejection::TableFull)) => Err(Notice::Full {
                table: table.id,
                has_computer: table.match_view().is_some_and(|s| s.seats.computer_seat().is_some()),
                may_open: self.tables().await?.len() < MOST_TABLES_HERE,
            }),
            sat => sat.map(|_| self.seated(table)),
        }
    }

    pub fn seated(&self, table: &TableView) -> Answer {
        match self.person() {
            Ok(person) if !person.reachable => Answer::Follow(Link::Table(table.id)),
            _ if table.match_view().is_some() => Answer::Toast(Notice::TookSeat),
            _ => Answer::Toast(Notice::Sat),
        }
    }

    pub async fn wait(&self, id: TableId) -> Handled {
        self.seated_or_waiting(&self.act(id, Command::Wait).await?).await
    }

    pub async fn seated_or_waiting(&self, table: &TableView) -> Handled {
        let may_wait = !table.is_seated() && self.sender.person().is_some_and(|own| own.reachable);
        match self.bot.service.place_on_waitlist(self.actor(), table.id).await? {
            // The bot can tell them of their seat only once they have opened its chat.
            Some(place) if may_wait => Ok(Answer::Toast(Notice::OnWaitlist(place))),
            _ => Ok(self.seated(table)),
        }
    }

    pub async fn leave(&self, table: &TableView) -> Handled {
        let person = self.person()?.id;
        let done = match EndedMatch::of(&self.act(table.id, Command::Leave).await?) {
            _ if !table.is_seated() => Notice::LeftWaitlist,
            Some(ended) => Notice::LeftMatch { is_loss: ended.loses_by_leaving(person) },
            None => Notice::Left,
        };
        // A command has no toast, and only the group's own screens and a private lobby show a seat that is freed.
        let is_shown = table.is_seated() && (self.in_group() || table.private_lobby().is_some());
        if !self.is_tap && !is_shown {
            self.reply(done.reply(self.language, self.in_group()));
        }
        Ok(Answer::Toast(done))
    }

    pub async fn begin(&self, id: TableId) -> Handled {
        let (person, table) = (self.person()?, self.act(id, Command::Begin).await?);
        match table.lobby().and_then(Lobby::obstacle).map(Notice::Rejected) {
            _ if !person.reachable && self.in_group() => Ok(Answer::Follow(Link::Table(id))),
            None => Ok(Answer::Toast(Notice::Begun)),
            Some(waiting) if self.in_group() => Ok(Answer::Toast(waiting)),
            // A command in private would otherwise not show why nothing happens yet.
            Some(waiting) => Err(waiting),
        }
    }
}
