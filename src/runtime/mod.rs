//! The clock, tasks, worker threads, the HTTP server and metrics. It knows nothing of the game.

mod clock;
mod health;
mod metrics;
mod pool;
mod rate_limit;
pub mod server;
mod tasks;

pub use clock::Clock;
pub use health::UpdateHealth;
pub use metrics::Metrics;
pub use pool::Pool;
pub use rate_limit::RateLimit;
pub use tasks::{TaskGuard, Tasks};
