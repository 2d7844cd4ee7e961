//! The countdowns of all tables. They live in memory, and start again after a restart.
//!
//! Pure: time is an argument.

use std::{collections::BTreeMap, time::Duration};

use crate::table::{Countdown, Input, PersonId, Table, TableId, Timer};

/// After a database failure, which may have lost a move, each of the table's countdowns has at least
/// this long left.
const AFTER_A_FAILURE: Duration = Duration::from_secs(30);
/// A clock starts this long after the commit at the latest, even if its hand never arrives.
const SHOWN_WITHIN: Duration = Duration::from_secs(30);

struct Wait {
    /// Its `viewers` are only those who have not been shown it yet.
    countdown: Countdown,
    /// When it runs out. `None` for a forced card, until its player has been shown that it will be played.
    due: Option<Duration>,
}

impl Wait {
    /// `old` are the waits that its table had before.
    fn new(mut countdown: Countdown, old: &[Self], now: Duration) -> Self {
        let last = old.iter().find(|old| old.countdown.timer == countdown.timer);
        let mut wait = match last {
            Some(same) if same.countdown.since_version == countdown.since_version => {
                countdown.viewers.retain(|person| same.countdown.viewers.contains(person));
                Self {
                    countdown: Countdown { wait: same.countdown.wait, ..countdown },
                    due: same.due,
                }
            }
            _ if countdown.timer == Timer::ForcedCard => Self { countdown, due: None },
            _ => {
                // The last stage ran out without being shown, so this one starts at once.
                let is_unseen = last.is_some_and(|last| {
                    last.countdown.viewers == countdown.viewers && last.is_due(now)
                });
                let start = if is_unseen { now } else { now + SHOWN_WITHIN };
                Self { due: Some(start + countdown.wait), countdown }
            }
        };
        let was_shown = last.is_some_and(|last| {
            last.countdown.since_version == wait.countdown.since_version
                && last.countdown.viewers.is_empty()
        });
        if !was_shown {
            wait.start_if_shown(now);
        }
        wait
    }

    fn start_if_shown(&mut self, now: Duration) {
        if self.countdown.viewers.is_empty() {
            self.due = self.due.min(Some(now + self.countdown.wait));
        }
    }

    fn is_due(&self, now: Duration) -> bool {
        self.due.is_some_and(|due| due <= now)
    }
}

#[derive(Default)]
pub struct Timers {
    waits: BTreeMap<TableId, Vec<Wait>>,
    /// Set while updates cannot reach the bot. No countdown runs meanwhile.
    suspended_since: Option<Duration>,
}

impl Timers {
    /// Updates a table's waits from its countdowns. One that was running already keeps its time, unless
    /// `restart` is set.
    pub fn update(&mut self, table: &Table, restart: bool, now: Duration) {
        let now = self.suspended_since.unwrap_or(now);
        let old = self.waits.remove(&table.id).filter(|_| !restart).unwrap_or_default();
        let renew = |mut countdown: Countdown| {
            if restart {
                countdown.wait += countdown.spent;
            }
            Wait::new(countdown, &old, now)
        };
        let mut waits: Vec<_> = table.countdowns().into_iter().map(renew).collect();
        waits.shrink_to_fit();
        if !waits.is_empty() {
            self.waits.insert(table.id, waits);
        }
    }

    /// Notes that a person's hand shows this version of a table. `forced_delay` is `None` unless they
    /// want their only legal card played for them.
    pub fn note_seen(
        &mut self,
        table: TableId,
        version: u32,
        person: PersonId,
        forced_delay: Option<Duration>,
        now: Duration,
    ) {
        let now = self.suspended_since.unwrap_or(now);
        for wait in self.waits.get_mut(&table).into_iter().flatten() {
            let Countdown { timer, since_version, viewers, .. } = &mut wait.countdown;
            if *since_version > version || !viewers.contains(&person) {
                continue;
            }
            if *timer == Timer::ForcedCard {
                // They can change their mind within the turn, and each hand shows the latest choice.
                let due = |delay| wait.due.unwrap_or(now + wait.countdown.wait + delay);
                wait.due = forced_delay.map(due);
            } else {
                viewers.retain(|&watcher| watcher != person);
                wait.start_if_shown(now);
            }
        }
    }

    /// The alarms that are due. Each stays due until its table has moved on.
    pub fn alarms(&self, now: Duration) -> Vec<(TableId, Input)> {
        let waits = self.waits.iter().flat_map(|(&id, waits)| waits.iter().map(move |w| (id, w)));
        waits
            .filter(|(_, wait)| self.suspended_since.is_none() && wait.is_due(now))
            .map(|(id, Wait { countdown: Countdown { timer, since_version, .. }, .. })| {
                (id, Input::Alarm { timer: *timer, since_version: *since_version })
            })
            .collect()
    }

    pub fn next_after(&self, now: Duration) -> Option<Duration> {
        self.waits.values().flatten().filter_map(|wait| wait.due).filter(|&due| due > now).min()
    }

    /// How long the turn's clock still runs, with all its later stages.
    pub fn turn_left(&self, table: TableId, now: Duration) -> Option<Duration> {
        let Wait { countdown, due } = self.find(table, Timer::Turn)?;
        Some((*due)?.saturating_sub(self.suspended_since.unwrap_or(now)) + countdown.left)
    }

    pub fn has_forced_card(&self, table: TableId, person: PersonId) -> bool {
        self.find(table, Timer::ForcedCard)
            .is_some_and(|wait| wait.countdown.viewers.contains(&person))
    }

    fn find(&self, table: TableId, timer: Timer) -> Option<&Wait> {
        self.waits.get(&table)?.iter().find(|wait| wait.countdown.timer == timer)
    }

    pub fn is_timing(&self, table: TableId) -> bool {
        self.waits.get(&table).into_iter().flatten().any(|wait| wait.due.is_some())
    }

    pub fn forget(&mut self, table: TableId) {
        self.waits.remove(&table);
    }

    pub fn note_failure(&mut self, table: TableId, now: Duration) {
        for wait in self.waits.get_mut(&table).into_iter().flatten() {
            wait.due = wait.due.map(|due| due.max(now + AFTER_A_FAILURE));
        }
    }

    pub fn suspend(&mut self, since: Duration) {
        self.suspended_since.get_or_insert(since);
    }

    pub fn resume(&mut self, now: Duration) {
        let Some(since) = self.suspended_since.take() else { return };
        for due in self.waits.values_mut().flatten().filter_map(|wait| wait.due.as_mut()) {
            *due += now - since;
        }
    }
}
