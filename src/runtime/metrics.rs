//! The counts that Prometheus reads. `docs/operating.md` lists them.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

const TAP_SECONDS: [f64; 11] = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 15.0];

type Label = [(&'static str, &'static str); 1];

#[derive(Clone, Default)]
pub struct Metrics(Arc<Counts>);

struct Counts {
    moves: Counter,
    taps: Histogram,
    backlog: Gauge,
    longest_wait: Gauge,
    calls: Family<Label, Counter>,
    errors: Family<Label, Counter>,
    backup_time: Gauge,
    backup_failing: Gauge,
    free_space: Gauge,
}

impl Default for Counts {
    fn default() -> Self {
        let errors = Family::<Label, Counter>::default();
        // Start each counter at zero, or Prometheus's `rate` would miss its first increase.
        for kind in ["flood", "network", "timeout", "conflict", "unreachable", "refused", "token"] {
            drop(errors.get_or_create(&[("kind", kind)]));
        }
        Self {
            moves: Counter::default(),
            taps: Histogram::new(TAP_SECONDS),
            backlog: Gauge::default(),
            longest_wait: Gauge::default(),
            calls: Family::default(),
            errors,
            backup_time: Gauge::default(),
            backup_failing: Gauge::default(),
            free_space: Gauge::default(),
        }
    }
}

impl Metrics {
    pub fn count_moves(&self, moves: usize) {
        self.0.moves.inc_by(moves as u64);
    }

    pub fn time_tap(&self, taken: Duration) {
        self.0.taps.observe(taken.as_secs_f64());
    }

    pub fn count_call(&self, method: &'static str, error: Option<&'static str>) {
        self.0.calls.get_or_create(&[("method", method)]).inc();
        if let Some(kind) = error {
            self.0.errors.get_or_create(&[("kind", kind)]).inc();
        }
    }

    /// `waits` are those of all the messages that are due.
    pub fn note_backlog(&self, waits: impl Iterator<Item = Duration>) {
        let (count, longest) =
            waits.fold((0, 0), |(count, longest), wait| (count + 1, wait.as_secs().max(longest)));
        self.0.backlog.set(count);
        self.0.longest_wait.set(longest as i64);
    }

    pub fn note_backups(&self, newest: Option<Timestamp>, is_failing: bool) {
        self.0.backup_time.set(newest.map_or(0, Timestamp::as_second));
        self.0.backup_failing.set(is_failing.into());
    }

    pub fn note_free_space(&self, bytes: u64) {
        self.0.free_space.set(bytes.try_into().unwrap_or(i64::MAX));
    }

    /// `open_tables` are the lobbies and the matches, unless the database has failed.
    pub fn report(&self, open_tables: Option<(i64, i64)>, is_receiving: bool) -> String {
        let (tables, receiving) = (Family::<Label, Gauge>::default(), <Gauge>::default());
        if let Some((lobbies, matches)) = open_tables {
            tables.get_or_create(&[("phase", "lobby")]).set(lobbies);
            tables.get_or_create(&[("phase", "playing")]).set(matches);
        }
        receiving.set(is_receiving.into());
        let Counts { moves, taps, backlog, longest_wait, calls, errors, .. } = &*self.0;
        let mut all = Registry::with_prefix("alenkin");
        all.register("tables", "Open tables", tables);
        all.register("moves", "Moves stored", moves.clone());
        all.register("tap_seconds", "From receiving a tap to the end of its answer", taps.clone());
        all.register("delivery_backlog", "Messages that are due and not yet sent", backlog.clone());
        all.register("delivery_wait_seconds", "The longest wait among them", longest_wait.clone());
        all.register("api_calls", "Calls to the Bot API", calls.clone());
        all.register("api_errors", "Calls that have failed", errors.clone());
        all.register("receiving_updates", "Whether updates reach the bot", receiving);
        let Counts { backup_time, backup_failing, free_space, .. } = &*self.0;
        all.register("backup_timestamp_seconds", "When the newest was taken", backup_time.clone());
        all.register("backup_failing", "Whether the last backup failed", backup_failing.clone());
        all.register("disk_free_bytes", "Free space on the database's disk", free_space.clone());
        let mut text = String::new();
        encode(&mut text, &all).expect("a string takes any text");
        text
    }
}
