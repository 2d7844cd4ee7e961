//! Which players have the graphic table open, and whether they are looking at it.
//!
//! Pure: time is an argument.

use std::{collections::BTreeMap, time::Duration};

use crate::table::{PersonId, TableId};

/// An open page always has a request waiting. One that has had none for this long is closed or asleep.
const LAPSES_AFTER: Duration = Duration::from_secs(10);
/// How long an alert waits for its player to act at the graphic table.
const ALERT_HELD: Duration = Duration::from_secs(45);

struct Viewer {
    waiting_requests: u32,
    last_request: Duration,
    /// Whether they are taken to be looking, so that their private chat is left alone.
    is_attentive: bool,
    /// When the alert that is held back for them must go to their chat.
    alert_due: Option<Duration>,
}

/// Someone who has just stopped looking, and whose hand in the chat must catch up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    pub table: TableId,
    pub person: PersonId,
    pub has_held_alert: bool,
}

#[derive(Default)]
pub struct Viewers(BTreeMap<(TableId, PersonId), Viewer>);

impl Viewer {
    fn look_away(&mut self, (table, person): (TableId, PersonId)) -> Option<Departure> {
        let has_held_alert = self.alert_due.take().is_some();
        std::mem::take(&mut self.is_attentive).then_some(Departure {
            table,
            person,
            has_held_alert,
        })
    }
}

impl Viewers {
    fn touch(&mut self, table: TableId, person: PersonId, now: Duration) -> &mut Viewer {
        let new =
            Viewer { waiting_requests: 0, last_request: now, is_attentive: true, alert_due: None };
        let viewer = self.0.entry((table, person)).or_insert(new);
        viewer.last_request = now;
        viewer
    }

    /// Notes that they have opened the table, or acted there. Returns whether that answers a held alert.
    pub fn note_active(&mut self, table: TableId, person: PersonId, now: Duration) -> bool {
        let viewer = self.touch(table, person, now);
        viewer.is_attentive = true;
        viewer.alert_due.take().is_some()
    }

    /// A waiting request shows that the page is open. It does not bring back someone who has looked away.
    pub fn begin_wait(&mut self, table: TableId, person: PersonId, now: Duration) {
        self.touch(table, person, now).waiting_requests += 1;
    }

    pub fn end_wait(&mut self, table: TableId, person: PersonId, now: Duration) {
        if let Some(viewer) = self.0.get_mut(&(table, person)) {
            viewer.waiting_requests = viewer.waiting_requests.saturating_sub(1);
            viewer.last_request = now;
        }
    }

    pub fn hold_alert(&mut self, table: TableId, person: PersonId, now: Duration) {
        if let Some(viewer) = self.0.get_mut(&(table, person)).filter(|viewer| viewer.is_attentive)
        {
            viewer.alert_due.get_or_insert(now + ALERT_HELD);
        }
    }

    pub fn look_away(&mut self, table: TableId, person: PersonId) -> Option<Departure> {
        self.0.get_mut(&(table, person))?.look_away((table, person))
    }

    pub fn close(&mut self, table: TableId, person: PersonId) -> Option<Departure> {
        self.0.remove(&(table, person))?.look_away((table, person))
    }

    /// Drops the pages that have gone silent, and gives up on those who have left an alert unanswered.
    pub fn expire(&mut self, now: Duration) -> Vec<Departure> {
        let mut departures = Vec::new();
        self.0.retain(|&key, viewer| {
            let is_open = viewer.waiting_requests > 0 || now < viewer.last_request + LAPSES_AFTER;
            if !is_open || viewer.alert_due.is_some_and(|due| due <= now) {
                departures.extend(viewer.look_away(key));
            }
            is_open
        });
        departures
    }

    pub fn is_open(&self, table: TableId, person: PersonId) -> bool {
        self.0.contains_key(&(table, person))
    }

    pub fn attentive(&self, table: TableId) -> Vec<PersonId> {
        let own = self.0.range((table, PersonId(i64::MIN))..=(table, PersonId(i64::MAX)));
        own.filter(|(_, viewer)| viewer.is_attentive).map(|(&(_, person), _)| person).collect()
    }
}
