//! The bot's tasks as a whole: it can wait until they are done, or abort them all.

use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};

/// Keeps [`Tasks::idle`] waiting until it is dropped.
pub type TaskGuard = TaskTrackerToken;

#[derive(Clone)]
pub struct Tasks {
    tracker: TaskTracker,
    abort: CancellationToken,
}

impl Tasks {
    /// Dropping the guard ends every task where it stands, as a crash would.
    pub fn new() -> (Self, DropGuard) {
        let (tracker, abort) = (TaskTracker::new(), CancellationToken::new());
        // A closed tracker still takes work, and can be waited on whenever it runs empty.
        tracker.close();
        (Self { tracker, abort: abort.clone() }, abort.drop_guard())
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        // Box the task, or each wrapping future would hold its own copy of it and grow by its size.
        let (tasks, task) = (self.clone(), Box::pin(task));
        self.tracker.spawn(async move { tasks.unless_aborted(task).await });
    }

    pub async fn unless_aborted<T>(&self, task: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.abort.cancelled() => None,
            output = task => Some(output),
        }
    }

    pub fn guard(&self) -> TaskGuard {
        self.tracker.token()
    }

    pub async fn idle(&self) {
        self.tracker.wait().await;
    }
}
