//! Showing tables that have not changed: on request, and when a chat can be written to again.

use super::{Outbound, Signal, job::Job, redraw::Redraw};
use crate::{
    service::{Error, Snapshot},
    table::{Actor, GroupId, PersonId, Place, TableId},
};

type Result<T = ()> = std::result::Result<T, Error>;

impl Outbound {
    /// Shows a table in new messages, at the end of `place`.
    pub async fn resend(&self, id: TableId, place: Place) -> Result {
        if let Some(person) = place.chat.person() {
            self.service.note_in_chat(person, id).await;
        }
        let table = self.service.snapshot(id).await?;
        self.signal(Signal::Redraw(Redraw { resend_to: Some(place), ..Redraw::requested(table) }));
        Ok(())
    }

    /// Redraws the open tables of the actor's chat, after a change of its settings.
    pub async fn redraw(&self, actor: Actor) -> Result {
        let mut tables = Vec::new();
        match actor.chat.group() {
            Some(group) => tables = self.service.snapshots_of(group).await?,
            None => {
                for table in self.service.tables(actor, None).await? {
                    tables.push(self.service.snapshot(table.id).await?);
                }
            }
        }
        for table in tables.into_iter().filter(Snapshot::is_open) {
            self.signal(Signal::Redraw(Redraw {
                pin: actor.chat.group().is_some(),
                ..Redraw::requested(table)
            }));
        }
        Ok(())
    }

    pub async fn redraw_cards(&self, id: TableId) -> Result {
        self.signal(Signal::Job(Job::Cards { table: self.service.snapshot(id).await? }));
        Ok(())
    }

    /// Resends a person's hand in each match that they are playing.
    pub async fn resend_hands(&self, person: PersonId, with_solo: bool) -> Result {
        for table in self.service.tables(Actor::private(person), None).await? {
            if table.match_view().is_some() && (with_solo || !table.home.is_solo()) {
                self.resend(table.id, Place::private(person)).await?;
            }
        }
        Ok(())
    }

    /// Tries the hands of someone who was unreachable. The first that arrives gives them all their seats back.
    pub async fn try_person_again(&self, person: PersonId) -> Result {
        for table in self.service.tables_where_unreachable(person).await? {
            self.resend(table.id(), Place::private(person)).await?;
        }
        Ok(())
    }

    /// Marks the group's tables that `fit` as reachable, and resends the open ones.
    pub async fn try_group_again(&self, group: GroupId, fit: impl Fn(&Snapshot) -> bool) -> Result {
        for table in self.service.snapshots_of(group).await?.into_iter().filter(|table| fit(table))
        {
            if let Some(place) = table.home().place().filter(|_| table.is_open()) {
                self.resend(table.id(), place).await?;
            }
            self.service.report_group_reach(vec![table.id()], true).await?;
        }
        Ok(())
    }

    /// Moves a group's tables out of their topics, now that it has none. Returns whether any was in one.
    pub async fn leave_topics(&self, group: GroupId) -> Result<bool> {
        let moved = self.service.leave_topics(group).await?;
        if !moved.is_empty() {
            self.try_group_again(group, |table| moved.contains(&table.id())).await?;
        }
        Ok(!moved.is_empty())
    }
}
