//! A disk that delays and fails the bot's database accesses on request.
//!
//! It runs each access to its end on the calling thread, so simulated time stands while SQLite works.

use std::{
    io,
    pin::Pin,
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::{Access, Disk};
use futures_util::future::BoxFuture;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tempfile::TempDir;
use tokio::time::{Instant, sleep};

/// A temporary folder, in memory where the system has one, so that SQLite's syncs cost nothing.
pub fn folder_in_memory() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

#[derive(Clone, Copy, Default)]
pub struct DiskFaults {
    /// The most that a write takes before its commit, and again after it.
    pub slowest: Duration,
    /// The shares of accesses that fail.
    pub failing_writes: f64,
    pub failing_reads: f64,
}

/// The real SQLite file, with delays and failures in front of it.
pub struct FaultyDisk {
    faults_and_rng: Mutex<(DiskFaults, StdRng)>,
    /// The time of the last access, and how many have come at that very time.
    streak: Mutex<(Instant, u32)>,
}

impl FaultyDisk {
    /// More accesses than this with no time passing are a loop that would never end.
    const LONGEST_STREAK: u32 = 20_000;

    pub fn new(seed: u64) -> Arc<Self> {
        let faults_and_rng = Mutex::new((DiskFaults::default(), StdRng::seed_from_u64(seed)));
        Arc::new(Self { faults_and_rng, streak: Mutex::new((Instant::now(), 0)) })
    }

    pub fn is_busy_looping(&self) -> bool {
        self.streak.lock().unwrap().1 > Self::LONGEST_STREAK
    }

    pub fn set(&self, change: impl FnOnce(&mut DiskFaults)) {
        change(&mut self.faults_and_rng.lock().unwrap().0);
    }

    async fn delay(&self, access: Access) {
        let span = {
            let (faults, rng) = &mut *self.faults_and_rng.lock().unwrap();
            faults.slowest.mul_f64(rng.random())
        };
        if access == Access::Write && !span.is_zero() {
            sleep(span).await;
        }
    }
}

impl Disk for FaultyDisk {
    fn before(&self, access: Access) -> BoxFuture<'_, sqlx::Result<()>> {
        Box::pin(async move {
            if self.is_busy_looping() {
                // Block the looping task, so that simulated time advances and the test reports it.
                std::future::pending::<()>().await;
            }
            let (now, (last, streak)) = (Instant::now(), *self.streak.lock().unwrap());
            *self.streak.lock().unwrap() = (now, if now == last { streak + 1 } else { 0 });
            self.delay(access).await;
            let (faults, rng) = &mut *self.faults_and_rng.lock().unwrap();
            let fails = rng.random_bool(match access {
                Access::Read => faults.failing_reads,
                Access::Write => faults.failing_writes,
                Access::Upkeep => 0.0,
            });
            if fails { Err(io::Error::from(io::ErrorKind::StorageFull).into()) } else { Ok(()) }
        })
    }

    fn run(&self, work: Pin<&mut dyn Future<Output = ()>>) {
        futures_executor::block_on(work);
    }

    fn after(&self, access: Access) -> BoxFuture<'_, ()> {
        Box::pin(self.delay(access))
    }
}
