//! Runs the tables' countdowns: starts them, suspends them, and fires their alarms.

use std::time::Duration;

use rand::RngExt;

use super::{Error, Result, Service};
use crate::table::{PersonId, TableId};

/// The longest random delay of a forced card. The delay makes it look like a card that was chosen.
const LONGEST_FORCED_DELAY: Duration = Duration::from_secs(5);

impl Service {
    /// Notes that a face has shown a person this version of a table, which starts their turn's clock.
    pub async fn seen(&self, person: PersonId, id: TableId, version: u32) -> Result<()> {
        let mut forced_delay = None;
        let has_forced_card = self.memory.lock().timers.has_forced_card(id, person);
        if has_forced_card && self.people.settings(person).await?.forced_cards {
            let is_solo = self.table(id).await?.home.is_solo();
            let share = if is_solo { 0.0 } else { self.memory.lock().rng.random() };
            forced_delay = Some(LONGEST_FORCED_DELAY.mul_f64(share));
        }
        self.memory.lock().timers.note_seen(
            id,
            version,
            person,
            forced_delay,
            self.clock().uptime(),
        );
        Ok(())
    }

    /// Stops every clock from this uptime on, since people's requests are not getting through.
    pub fn suspend_clocks(&self, since: Duration) {
        self.memory.lock().timers.suspend(since);
    }

    pub fn resume_clocks(&self) {
        self.memory.lock().timers.resume(self.clock().uptime());
    }

    /// Whether one of this table's countdowns is running. A restart must then reload the table.
    pub fn is_timing(&self, table: TableId) -> bool {
        self.memory.lock().timers.is_timing(table)
    }

    /// The uptime of the next alarm.
    pub(super) fn next_alarm(&self) -> Option<Duration> {
        self.memory.lock().timers.next_after(self.clock().uptime())
    }

    pub(super) async fn fire_alarms(&self) {
        let due = || self.memory.lock().timers.alarms(self.clock().uptime());
        for (id, alarm) in due() {
            // An alarm that is refused but still due means that a save reported failure and yet was
            // committed. Reload the table, so that the change is announced.
            if let Err(Error::Rejected(_)) = self.apply(id, alarm).await
                && due().iter().any(|(other, _)| *other == id)
            {
                self.reload(id, false).await;
            }
        }
    }
}
