//! Everything that the bot says, in order and within Telegram's limits.
//!
//! A *screen* is the latest state of a message: its pending edits merge, and an unchanged one is not
//! sent. A *post* is stored with the move that caused it, and survives a restart. A *reply* answers a
//! command. This module knows nothing of the rules.

mod budget;
mod courier;
mod job;
mod queue;
mod scheduler;

use tokio::sync::{mpsc, oneshot};
use tokio_util::task::{TaskTracker, task_tracker::TaskTrackerToken};

pub use budget::Limits;
pub use courier::Courier;
pub use job::{Body, Reply};
pub use scheduler::Scheduler;

use crate::{host::Change, id::Chat};

enum News {
    Change(Change),
    Reply {
        reply: Reply,
        once_a_minute: bool,
    },
    Finished(Chat, queue::Outcome),
    /// Nothing but that time has passed.
    Time,
    Stop(oneshot::Sender<()>),
}

/// News counts as work in hand until the scheduler has acted on it.
pub struct Inbox(mpsc::UnboundedReceiver<(News, TaskTrackerToken)>);

/// Hands work to the [`Scheduler`], and never waits for it.
#[derive(Clone)]
pub struct Delivery {
    news: mpsc::UnboundedSender<(News, TaskTrackerToken)>,
    work: TaskTracker,
}

impl Delivery {
    pub fn new(work: TaskTracker) -> (Self, Inbox) {
        let (news, inbox) = mpsc::unbounded_channel();
        (Self { news, work }, Inbox(inbox))
    }

    fn tell(&self, news: News) {
        // Once the scheduler has stopped, what is owed waits in the database for the next run.
        let _ = self.news.send((news, self.work.token()));
    }

    pub fn announce(&self, change: Change) {
        self.tell(News::Change(change));
    }

    /// With `once_a_minute`, the reply is dropped if the same one went there within a minute.
    pub fn reply(&self, reply: Reply, once_a_minute: bool) {
        self.tell(News::Reply { reply, once_a_minute });
    }

    /// Has the scheduler look at the clock.
    pub fn wake(&self) {
        self.tell(News::Time);
    }

    pub async fn stop(&self) {
        let (done, stopped) = oneshot::channel();
        self.tell(News::Stop(done));
        let _ = stopped.await;
    }
}
