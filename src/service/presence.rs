//! Players at the graphic table. While they look at it their private chat is left alone, and an alert
//! stays owed. When they stop looking, their hand there catches up once.

use std::sync::Arc;

use super::{Cause, Receipt, Result, Service, viewers::Departure};
use crate::table::{Actor, Input, PersonId, Post, Table, TableId, TableView};

/// A request that waits for a table to change. Its page counts as open until it is dropped.
pub(super) struct Waiting<'a> {
    service: &'a Service,
    table: TableId,
    person: PersonId,
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let Self { service, table, person } = *self;
        service.memory.lock().viewers.end_wait(table, person, service.clock().uptime());
    }
}

/// The actor, if they are at the graphic table and hold a seat there.
fn player_in_app(actor: Actor, table: &Table) -> Option<PersonId> {
    actor.person.filter(|&person| actor.in_app && table.is_open() && table.seats(person))
}

impl Service {
    /// The view for someone who has just opened the graphic table, or come back to it.
    pub async fn attend(&self, actor: Actor, id: TableId) -> Result<TableView> {
        let table = self.visible_table(actor, id).await?;
        self.note_active(actor, &table).await;
        Ok(self.show(table, actor).await)
    }

    /// Notes that a person has closed the graphic table, or hidden it.
    pub async fn note_closed(&self, person: PersonId, id: TableId) {
        let departure = self.memory.lock().viewers.close(id, person);
        self.catch_up(departure).await;
    }

    /// Notes that a person has turned to their private chat, though the graphic table may still be open.
    pub async fn note_in_chat(&self, person: PersonId, id: TableId) {
        let departure = self.memory.lock().viewers.look_away(id, person);
        self.catch_up(departure).await;
    }

    /// The players who are looking at the graphic table.
    pub fn viewers(&self, id: TableId) -> Vec<PersonId> {
        self.memory.lock().viewers.attentive(id)
    }

    pub(super) async fn note_active(&self, actor: Actor, table: &Table) {
        let Some(person) = player_in_app(actor, table) else { return };
        if self.memory.lock().viewers.note_active(table.id, person, self.clock().uptime()) {
            self.drop_alert(table.id, person).await;
        }
    }

    pub(super) fn begin_wait(&self, actor: Actor, table: &Table) -> Option<Waiting<'_>> {
        let person = player_in_app(actor, table)?;
        self.memory.lock().viewers.begin_wait(table.id, person, self.clock().uptime());
        Some(Waiting { service: self, table: table.id, person })
    }

    /// The view with which a request is answered. At the graphic table it does all that a delivered hand
    /// does: it proves its player reachable, and starts their clock.
    pub(super) async fn show(&self, mut table: Arc<Table>, actor: Actor) -> TableView {
        let id = table.id;
        // A failure here is not the request's, and the next view tries again.
        if let Some(person) = player_in_app(actor, &table) {
            if table.needs_to_reach(person) {
                table =
                    self.apply(id, Input::Reach { person, reached: true }).await.unwrap_or(table);
            }
            if self.viewers(id).contains(&person) {
                let _ = self.seen(person, id, table.version).await;
                if table.is_just_redealt() {
                    self.drop_alert(id, person).await;
                }
            }
        }
        self.view_of(&table, actor).await
    }

    /// If this fails, the alert is sent later, which does no harm.
    async fn drop_alert(&self, id: TableId, person: PersonId) {
        let owed = self.store.posts(id).await.unwrap_or_default().into_iter();
        let alerts = owed.filter(|(_, post)| *post == Post::Hand { person });
        let done: Vec<_> = alerts.map(|(id, _)| Receipt::PostDone(id)).collect();
        if !done.is_empty() {
            let _ = self.chat_store.save_receipts(&done).await;
        }
    }

    /// Someone who has played at the graphic table needs no short rules in their chat.
    pub(super) async fn skip_primer(&self, person: PersonId) {
        if self.store.person(person).await.is_ok_and(|row| !row.briefed) {
            let _ = self.chat_store.save_receipts(&[Receipt::PrimerSent(person)]).await;
        }
    }

    /// Holds back a change's alerts from those who are looking, and adds the held ones of those who no
    /// longer are.
    pub(super) fn update_viewers(&self, table: &Table, posts: &mut Vec<Post>) {
        let viewers = &mut self.memory.lock().viewers;
        for person in viewers.attentive(table.id) {
            // Only this change redraws the hand of someone who has lost their seat.
            if !table.seats(person) {
                viewers.look_away(table.id, person);
                continue;
            }
            let alert = Post::Hand { person };
            if posts.contains(&alert) {
                viewers.hold_alert(table.id, person, self.clock().uptime());
            }
            if !table.is_open() || table.is_unanswered_by(person) {
                let is_held = viewers.look_away(table.id, person).is_some_and(|d| d.has_held_alert);
                posts.extend((is_held && !posts.contains(&alert)).then_some(alert));
            }
        }
    }

    pub(super) async fn expire_viewers(&self) {
        let departures = self.memory.lock().viewers.expire(self.clock().uptime());
        self.catch_up(departures).await;
    }

    async fn catch_up(&self, departures: impl IntoIterator<Item = Departure>) {
        for Departure { table: id, person, has_held_alert } in departures {
            let locked = self.lock(id).await;
            self.retry_if_stalled(id, &locked);
            if let Ok((_guard, table)) = locked {
                let alert = has_held_alert.then_some(Post::Hand { person });
                self.announce(&table, Vec::new(), Vec::from_iter(alert), Cause::Input);
            }
        }
    }
}
