//! The settings and the dependencies with which tests start the bot.

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use alenkin::testing::{
    ChooseMove, Clock, Config, Dependencies, FreeSpace, SearchBudget, TOKEN, Telegram,
    rule_based_move,
};
use tokio::time::sleep;

use super::*;

/// With this setting, the sandbox enforces its limits too.
pub const LIMITS_ON: (&str, &str) = ("ALENKIN_RATE_LIMITS", "on");
/// The date and time at which a test's clock starts.
pub const START_TIME: &str = "2026-03-06T19:30:00Z";

pub const APP_URL: &str = "https://bot.example/app/";
pub const AMPLE_SPACE: u64 = 1 << 40;

/// An address for a bot that makes no HTTP call.
pub const UNUSED_URL: &str = "http://127.0.0.1:0";

/// The settings for a bot with this server and this database. The last value of a name counts.
pub fn config(url: &str, database: &Path, settings: &[(&str, &str)]) -> Config {
    let database = format!("sqlite://{}", database.display());
    let usual = [("TELOXIDE_TOKEN", TOKEN), ("TELOXIDE_API_URL", url), ("DATABASE_URL", &database)];
    let all: HashMap<_, _> = usual.iter().chain(settings).copied().collect();
    Config::read(|name| all.get(name).map(|value| value.to_string())).unwrap()
}

/// Dependencies for a clock that the test advances.
pub fn manual_dependencies(clock: Clock, draws: DrawSource) -> Dependencies {
    Dependencies {
        choose_move: Some(heuristic_computers()),
        // Small, because a debug build searches slowly.
        search_budget: SearchBudget { threads: 1, work: 4_000 },
        seed: 0,
        // Time stands still, so a screen that waited would never go.
        onlookers_gap: Duration::ZERO,
        free_space: free_space(AMPLE_SPACE),
        ..Dependencies::new(clock, draws)
    }
}

/// Dependencies for a paused tokio runtime. None waits on a socket or on another thread, so a run
/// depends only on its seed.
pub fn simulated_dependencies(
    clock: &Clock,
    draws: DrawSource,
    telegram: &Telegram,
    disk: &Arc<FaultyDisk>,
) -> Dependencies {
    Dependencies {
        choose_move: Some(heuristic_computers()),
        search_budget: SearchBudget { threads: 0, work: 0 },
        seed: 0,
        transport: Some(Arc::new(DirectTransport(telegram.clone()))),
        disk: Some(disk.clone()),
        free_space: free_space(AMPLE_SPACE),
        ..Dependencies::new(clock.clone(), draws)
    }
}

/// A disk that always has this many bytes free.
pub fn free_space(bytes: u64) -> Arc<FreeSpace> {
    Arc::new(move |_| Ok(bytes))
}

/// Computer players that use no thread and no trained weights, so retraining changes no test.
pub fn heuristic_computers() -> Arc<ChooseMove> {
    Arc::new(|view, _| {
        Box::pin(async move {
            sleep(Duration::from_millis(1)).await;
            rule_based_move(&view)
        })
    })
}
