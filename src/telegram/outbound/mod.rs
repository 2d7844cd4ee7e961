//! Everything that the bot says, in order and within Telegram's limits.
//!
//! A *screen* is the latest state of a message: its pending edits merge, and an unchanged one is not
//! sent. A *post* is stored with the move that caused it, and survives a restart. A *reply* answers a
//! command. This module knows nothing of the rules.

mod budget;
mod courier;
mod drawing;
mod job;
mod lane;
mod ledger;
mod pins;
mod queue;
mod results;
mod scheduler;
mod screens;
mod unpaced;

use tokio::sync::{mpsc, oneshot};

pub use budget::Limits;
pub use courier::{Courier, Crew};
pub use job::{Asker, Body, Reply};
pub use queue::Queue;
pub use scheduler::Scheduler;
pub use unpaced::Unpaced;

use crate::{
    runtime::{TaskGuard, Tasks},
    service::Change,
    table::Chat,
};
use job::Job;

enum News {
    Change(Change),
    Job(Job),
    Finished(Chat, lane::Outcome),
    /// Nothing but that time has passed.
    Time,
    Stop(oneshot::Sender<()>),
}

/// News counts as work in hand until the scheduler has acted on it. The scheduler waits for nothing
/// else, so the channel stays short.
pub struct Inbox(mpsc::UnboundedReceiver<(News, TaskGuard)>);

/// Hands work to the [`Scheduler`], and never waits for it.
#[derive(Clone)]
pub struct Delivery {
    news: mpsc::UnboundedSender<(News, TaskGuard)>,
    work: Tasks,
}

impl Delivery {
    pub fn new(work: Tasks) -> (Self, Inbox) {
        let (news, inbox) = mpsc::unbounded_channel();
        (Self { news, work }, Inbox(inbox))
    }

    fn tell(&self, news: News) {
        // Once the scheduler has stopped, what is owed waits in the database for the next run.
        let _ = self.news.send((news, self.work.guard()));
    }

    pub fn announce(&self, change: Change) {
        self.tell(News::Change(change));
    }

    pub fn reply(&self, reply: Reply) {
        self.tell(News::Job(Job::Reply(reply.into())));
    }

    /// Has the scheduler look at the clock.
    pub fn wake(&self) {
        self.tell(News::Time);
    }

    /// Starts no more calls, and returns when those in flight have ended and been noted.
    pub async fn stop(&self) {
        let (done, stopped) = oneshot::channel();
        self.tell(News::Stop(done));
        let _ = stopped.await;
    }
}
