//! The short waits of all tables. They live in memory, and start afresh after a restart.
//!
//! Pure: time is an argument.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    id::{PersonId, TableId},
    table::{Countdown, Input, Table, Timer},
};

/// The least that is left of a wait after the database has failed its table, and perhaps a move.
const AFTER_A_FAILURE: Duration = Duration::from_secs(30);

struct Wait {
    /// Its watchers are those whose hands do not show it yet.
    countdown: Countdown,
    due: Option<Duration>,
}

impl Wait {
    fn start_if_shown(&mut self, now: Duration) {
        if self.countdown.watchers.is_empty() && self.due.is_none() {
            self.due = Some(now + self.countdown.wait);
        }
    }
}

#[derive(Default)]
pub struct Timers {
    waits: BTreeMap<TableId, Vec<Wait>>,
    /// Since when no update can reach the bot. No wait runs meanwhile.
    deaf_since: Option<Duration>,
}

impl Timers {
    /// Takes over what a table now waits for. A wait that it had already keeps its time, unless it is
    /// to start `afresh`.
    pub fn follow(&mut self, table: &Table, afresh: bool, now: Duration) {
        let now = self.deaf_since.unwrap_or(now);
        let old = self.waits.remove(&table.id).filter(|_| !afresh).unwrap_or_default();
        let renew = |mut countdown: Countdown| {
            let name = |countdown: &Countdown| (countdown.timer, countdown.beat);
            let same = old.iter().find(|old| name(&old.countdown) == name(&countdown));
            if let Some(same) = same {
                countdown.watchers.retain(|person| same.countdown.watchers.contains(person));
                countdown.wait = same.countdown.wait;
            } else if afresh {
                countdown.wait += countdown.spent;
            }
            let mut wait = Wait { countdown, due: same.and_then(|same| same.due) };
            wait.start_if_shown(now);
            wait
        };
        let mut waits: Vec<_> = table.countdowns().into_iter().map(renew).collect();
        waits.shrink_to_fit();
        if !waits.is_empty() {
            self.waits.insert(table.id, waits);
        }
    }

    /// Notes that a person's hand shows this version of a table. `forced_delay` is `None` unless they
    /// want their only legal card played for them.
    pub fn note_shown(
        &mut self,
        table: &Table,
        person: PersonId,
        forced_delay: Option<Duration>,
        now: Duration,
    ) {
        let now = self.deaf_since.unwrap_or(now);
        self.retain(table.id, |wait| {
            let Countdown { timer, beat, watchers, .. } = &mut wait.countdown;
            if *beat > table.version || !watchers.contains(&person) {
                return true;
            }
            watchers.retain(|&watcher| watcher != person);
            if *timer == Timer::ForcedCard {
                let Some(delay) = forced_delay else { return false };
                wait.countdown.wait += delay;
            }
            wait.start_if_shown(now);
            true
        });
    }

    /// The alarms that are due. Each stays due until its table has moved on.
    pub fn alarms(&self, now: Duration) -> Vec<(TableId, Input)> {
        let waits = self.waits.iter().flat_map(|(&id, waits)| waits.iter().map(move |w| (id, w)));
        waits
            .filter(|(_, wait)| self.deaf_since.is_none() && wait.due.is_some_and(|due| due <= now))
            .map(|(id, Wait { countdown: Countdown { timer, beat, .. }, .. })| {
                (id, Input::Alarm { timer: *timer, beat: *beat })
            })
            .collect()
    }

    pub fn next_after(&self, now: Duration) -> Option<Duration> {
        self.waits.values().flatten().filter_map(|wait| wait.due).filter(|&due| due > now).min()
    }

    pub fn is_timing(&self, table: TableId) -> bool {
        self.waits.contains_key(&table)
    }

    pub fn forget(&mut self, table: TableId) {
        self.waits.remove(&table);
    }

    pub fn note_failure(&mut self, table: TableId, now: Duration) {
        self.retain(table, |wait| {
            wait.due = wait.due.map(|due| due.max(now + AFTER_A_FAILURE));
            true
        });
    }

    pub fn note_deaf(&mut self, since: Duration) {
        self.deaf_since.get_or_insert(since);
    }

    pub fn note_hearing(&mut self, now: Duration) {
        let Some(since) = self.deaf_since.take() else { return };
        for due in self.waits.values_mut().flatten().filter_map(|wait| wait.due.as_mut()) {
            *due += now - since;
        }
    }

    fn retain(&mut self, table: TableId, keep: impl FnMut(&mut Wait) -> bool) {
        let mut waits = self.waits.remove(&table).unwrap_or_default();
        waits.retain_mut(keep);
        if !waits.is_empty() {
            self.waits.insert(table, waits);
        }
    }
}
