//! [`TestEnv`]: the bot in this process, with its sandbox, its database and its clock.

use std::{collections::HashMap, path::PathBuf, sync::Arc, time::Duration};

use alenkin::testing::{App, Clock, Dependencies, Sandbox, Telegram, World};
use futures_executor::block_on;
use sqlx::{Connection, SqlSafeStr, SqliteConnection, query_scalar, raw_sql};
use tempfile::TempDir;

use super::*;

/// Turns a hang into a failure. A test that passes never waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// In seconds, as [`TestEnv::wait`] takes them.
pub const HOUR: f64 = 3_600.0;

/// The detail of a 400 that the bot knows nothing about.
pub const UNKNOWN_ERROR: &str = "SOMETHING_NEW";
/// With the limits on, the bot takes a quicker second tap for a double one.
pub const BETWEEN_TAPS: Duration = Duration::from_millis(500);

/// The errors that the sandbox may return to a correct bot. Any other fails the test.
const EXPECTED_REFUSALS: &[&str] = &[
    "deactivated",
    "was kicked",
    "not enough rights",
    "TOPIC_CLOSED",
    "thread not found",
    "was upgraded",
    "can't be edited",
    "query is too old",
    "can't initiate",
    "was blocked",
    "Too Many Requests",
    "not modified",
    "to edit not found",
    "to delete not found",
    "to unpin not found",
    "can't be deleted",
    "member not found",
    UNKNOWN_ERROR,
];

type Settings = Vec<(&'static str, String)>;

/// How the bot reaches the sandbox, and how time passes.
enum Mode {
    /// Direct calls, and a clock that moves only when the test waits.
    Direct,
    /// The same clock, and calls over HTTP.
    Http(Sandbox),
    /// Direct calls, and tokio's paused clock.
    Simulated,
}

pub struct TestEnv {
    pub sandbox: Telegram,
    mode: Mode,
    /// What the bot gets at its next start.
    pub dependencies: Dependencies,
    pub disk: Arc<FaultyDisk>,
    app: Option<App>,
    settings: Settings,
    folder: TempDir,
    pub(super) moved: Moved,
    checked_calls: usize,
    /// When each person last tapped, if the limits are on.
    pub(super) tapped_at: Option<HashMap<i64, Duration>>,
}

impl TestEnv {
    pub async fn new() -> Self {
        Self::with(seeded(), &[]).await
    }

    /// With these deals and settings. Time passes only in [`Self::wait`].
    pub async fn with(draws: DrawSource, settings: &[(&'static str, &'static str)]) -> Self {
        let clock = Clock::manual(START_TIME.parse().unwrap());
        let telegram = Telegram::new(clock.clone());
        let mut dependencies = manual_dependencies(clock, draws);
        dependencies.transport = Some(Arc::new(DirectTransport(telegram.clone())));
        Self::start(telegram, Mode::Direct, dependencies, FaultyDisk::new(0), settings).await
    }

    /// As [`Self::new`], but through the bot's HTTP client. Only this sandbox posts to a webhook.
    pub async fn over_http() -> Self {
        let clock = Clock::manual(START_TIME.parse().unwrap());
        let server = Sandbox::start(clock.clone()).await.unwrap();
        let dependencies = manual_dependencies(clock, seeded());
        Self::start(server.clone(), Mode::Http(server), dependencies, FaultyDisk::new(0), &[]).await
    }

    /// For slow calls and retries, in a test with `start_paused`. Each action takes a tenth of a second.
    pub async fn simulated(settings: &[(&'static str, &'static str)]) -> Self {
        let (clock, disk) = (Clock::simulated(START_TIME.parse().unwrap()), FaultyDisk::new(0));
        let telegram = Telegram::new(clock.clone());
        let dependencies = simulated_dependencies(&clock, seeded(), &telegram, &disk);
        Self::start(telegram, Mode::Simulated, dependencies, disk, settings).await
    }

    async fn start(
        sandbox: Telegram,
        mode: Mode,
        dependencies: Dependencies,
        disk: Arc<FaultyDisk>,
        settings: &[(&'static str, &'static str)],
    ) -> Self {
        if settings.contains(&LIMITS_ON) {
            sandbox.act(World::enforce_limits);
        }
        let mut env = Self {
            sandbox,
            mode,
            dependencies,
            disk,
            app: None,
            settings: [("ALENKIN_RATE_LIMITS", "off")]
                .iter()
                .chain(settings)
                .map(|&(name, value)| (name, value.into()))
                .collect(),
            folder: folder_in_memory(),
            moved: Moved::new(),
            checked_calls: 0,
            tapped_at: settings.contains(&LIMITS_ON).then(HashMap::new),
        };
        env.restart().await;
        env
    }

    /// Ends the bot at once, with no clean shutdown.
    pub async fn crash(&mut self) {
        self.app.take().unwrap().halt().await;
    }

    pub async fn shut_down(&mut self) {
        if let Some(app) = self.app.take() {
            app.stop().await;
        }
    }

    pub async fn restart(&mut self) {
        self.shut_down().await;
        let url = if let Mode::Http(server) = &self.mode { server.url() } else { UNUSED_URL };
        let settings: Vec<_> =
            self.settings.iter().map(|(name, value)| (*name, &**value)).collect();
        let config = config(url, &self.database_file(), &settings);
        self.app = Some(App::start(config, self.dependencies.clone()).await.unwrap());
        self.settle().await;
    }

    pub async fn restart_with(&mut self, settings: &[(&'static str, &str)]) {
        self.settings.extend(settings.iter().map(|&(name, value)| (name, value.into())));
        self.restart().await;
    }

    fn is_simulated(&self) -> bool {
        matches!(self.mode, Mode::Simulated)
    }

    pub fn database_file(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    /// A connection of the test's own to the bot's database, to hold a lock with.
    pub async fn database(&self) -> SqliteConnection {
        assert!(!self.is_simulated(), "simulated time skips ahead while SQLite works: use `sql`");
        connect(&self.database_file()).await.unwrap()
    }

    /// Runs a query on the bot's database. It blocks, so that no simulated time passes meanwhile.
    #[track_caller]
    pub fn sql<T>(&self, query: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>) -> T {
        let answer = block_on(async {
            let mut db = connect(&self.database_file()).await?;
            let answer = query(&mut db).await?;
            db.close().await.map(|()| answer)
        });
        answer.unwrap()
    }

    #[track_caller]
    pub fn execute(&self, script: impl SqlSafeStr) {
        self.sql(async |db| raw_sql(script).execute(db).await);
    }

    #[track_caller]
    pub fn count(&self, query: impl SqlSafeStr) -> i64 {
        self.sql(async |db| query_scalar(query).fetch_one(db).await)
    }

    /// Waits until the bot has nothing left to do, and checks that it made no bad call.
    pub async fn settle(&mut self) {
        if self.is_simulated() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        } else if let Some(app) = &self.app {
            let settled = async {
                self.sandbox.wait_until(World::is_confirmed).await;
                app.settle().await;
            };
            tokio::time::timeout(TIMEOUT, settled).await.expect("the bot finishes its work");
        }
        self.checked_calls = self.sandbox.look(|world| {
            for call in &world.calls()[self.checked_calls..] {
                let is_expected =
                    |refusal: &String| EXPECTED_REFUSALS.iter().any(|ok| refusal.contains(ok));
                assert!(call.refusal.as_ref().is_none_or(is_expected), "{call:?}");
            }
            assert_eq!(world.calls_past_the_limits(), []);
            world.calls().len()
        });
    }

    /// Changes the sandbox, and waits for the bot to react.
    pub async fn act<T>(&mut self, act: impl FnOnce(&mut World) -> T) -> T {
        let result = self.sandbox.act(act);
        self.settle().await;
        result
    }

    pub async fn wait(&mut self, seconds: f64) {
        let span = Duration::from_secs_f64(seconds);
        if self.is_simulated() {
            tokio::time::sleep(span).await;
        } else {
            self.dependencies.clock.advance(span);
        }
        self.settle().await;
    }

    /// Lets time pass in steps, so that one wait can follow another.
    pub async fn idle(&mut self, seconds: f64, step: f64) {
        for _ in 0..(seconds / step).round() as u32 {
            self.wait(step).await;
        }
    }
}
