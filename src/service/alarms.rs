//! Running the tables' short waits: what starts them, what holds them, and their alarms.

use std::{sync::Arc, time::Duration};

use rand::RngExt;

use super::{Host, HostError};
use crate::table::{PersonId, Table, TableId};

/// The most that is added to a forced card's wait, so that it looks like a card that was chosen.
const LONGEST_FORCED_DELAY: Duration = Duration::from_secs(5);

impl Host {
    /// Notes that a person's hand has arrived, drawn from `table`.
    pub fn note_shown(&self, table: &Table, person: PersonId, plays_forced_cards: bool) {
        let mut memory = self.memory();
        let forced_delay = plays_forced_cards.then(|| {
            let share = if table.place.is_group() { memory.luck.random() } else { 0.0 };
            LONGEST_FORCED_DELAY.mul_f64(share)
        });
        memory.timers.note_shown(table, person, forced_delay, self.clock.uptime());
    }

    /// Holds every clock from this uptime on, since people's taps are not getting through.
    pub fn note_deaf(&self, since: Duration) {
        self.memory().timers.note_deaf(since);
    }

    pub fn note_hearing(&self) {
        self.memory().timers.note_hearing(self.clock.uptime());
    }

    /// Whether a restart must take this table up, to run its clock again.
    pub fn is_timing(&self, table: TableId) -> bool {
        self.memory().timers.is_timing(table)
    }

    /// The uptime of the next alarm.
    pub fn next_alarm(&self) -> Option<Duration> {
        self.memory().timers.next_after(self.clock.uptime())
    }

    pub(super) async fn ring_alarms(self: &Arc<Self>) {
        let alarms = self.memory().timers.alarms(self.clock.uptime());
        for (id, alarm) in alarms {
            if let Err(HostError::Refused(_)) = self.apply(id, alarm).await {
                let due = self.memory().timers.alarms(self.clock.uptime());
                // If it is still due, a save that seemed to fail was made, and nobody has been told.
                if due.iter().any(|(other, _)| *other == id) {
                    self.take_up(id).await;
                }
            }
        }
    }
}
