//! Threads for long computations, away from those that answer taps.

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

pub struct Pool(Option<ThreadPool>);

impl Pool {
    /// With no threads, a job runs in the task that asks for it, as simulated time needs.
    pub fn new(name: &'static str, threads: usize) -> Self {
        // A panic drops the job's sender, so `run` returns `None`.
        let builder =
            ThreadPoolBuilder::new().thread_name(move |_| name.into()).panic_handler(drop);
        Self(
            (threads > 0)
                .then(|| builder.num_threads(threads).build().expect("a few more threads")),
        )
    }

    /// The job's result, or `None` if it has panicked.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let Some(pool) = &self.0 else { return Some(job()) };
        let (done, result) = oneshot::channel();
        pool.spawn_fifo(move || drop(done.send(job())));
        result.await.ok()
    }
}
