//! Everything that the bot says, in order and within Telegram's limits.
//!
//! A *screen* is the latest state of a message: its pending edits merge, and an unchanged one is not
//! sent. A *post* is stored with the move that caused it, and survives a restart. A *reply* answers a
//! command. This module knows nothing of the rules.

mod budget;
mod cards;
mod chat_queue;
mod drawing;
mod job;
mod pictures;
mod pins;
mod queue;
mod receipts;
mod redraw;
mod resend;
mod scheduler;
mod screens;
mod sender;
mod unpaced;

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

pub use budget::Limits;
pub use chat_queue::ONLOOKERS_GAP;
pub use job::{Asker, Body, Reply};
pub use queue::Queue;
pub use scheduler::schedule;
pub use unpaced::Unpaced;

use crate::{
    runtime::{TaskGuard, Tasks},
    service::Service,
    table::Chat,
};
use job::Job;
use redraw::Redraw;

enum Signal {
    Redraw(Redraw),
    Job(Job),
    Finished(Chat, chat_queue::Outcome),
    /// Nothing has happened but that time has passed.
    Time,
    Stop(oneshot::Sender<()>),
}

/// The scheduler's end of the channel. Each signal's guard keeps the bot from counting as idle until
/// the signal has been handled.
pub struct Inbox(mpsc::UnboundedReceiver<(Signal, TaskGuard)>);

/// Hands work to the scheduler, and never waits for it.
#[derive(Clone)]
pub struct Outbound {
    signals: mpsc::UnboundedSender<(Signal, TaskGuard)>,
    service: Arc<Service>,
    tasks: Tasks,
}

impl Outbound {
    /// From now on, each of the service's changes reaches the inbox.
    pub fn new(service: Arc<Service>, tasks: Tasks) -> (Self, Inbox) {
        let (signals, inbox) = mpsc::unbounded_channel();
        let outbound = Self { signals: signals.clone(), service, tasks: tasks.clone() };
        outbound.service.subscribe(move |change| {
            drop(signals.send((Signal::Redraw(change.into()), tasks.guard())))
        });
        (outbound, Inbox(inbox))
    }

    fn signal(&self, signal: Signal) {
        // Once the scheduler has stopped, what is owed waits in the database for the next run.
        let _ = self.signals.send((signal, self.tasks.guard()));
    }

    pub fn reply(&self, reply: Reply) {
        self.signal(Signal::Job(Job::Reply(reply.into())));
    }

    /// Has the scheduler look at the clock.
    pub fn wake(&self) {
        self.signal(Signal::Time);
    }

    /// Starts no more calls, and returns when those in flight have ended and been noted.
    pub async fn stop(&self) {
        let (done, stopped) = oneshot::channel();
        self.signal(Signal::Stop(done));
        let _ = stopped.await;
    }
}
