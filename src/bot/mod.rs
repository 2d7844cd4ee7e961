//! The way in: teloxide's dispatcher turns commands and taps into table inputs and queries.
//!
//! Updates of one chat are handled in order, and chats in parallel. A handler waits for its input to
//! be stored, never for a message to be sent. This module knows nothing of the rules.

mod allowance;
mod command;
mod commands;
mod incoming;
mod membership;
mod polling;
mod profile;
mod recent;
mod stopping;
mod tables;
mod taps;
mod updates;
mod visit;

use std::{convert::Infallible, panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, StreamExt, stream};
use jiff::tz::TimeZone;
use teloxide::{
    dispatching::Dispatcher, dptree, error_handlers::IgnoringErrorHandlerSafe, stop::mk_stop_token,
    types::Update, update_listeners::StatefulListener,
};
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

pub use allowance::Allowances;
pub use polling::Poller;
pub use profile::register_profile;
pub use recent::Recent;

use crate::{
    api::{Api, backoff},
    clock::Clock,
    delivery::{Delivery, Unpaced},
    history::History,
    host::Host,
    people::People,
    store::Store,
    work::Work,
};

/// What the handlers work with.
pub struct Services {
    pub api: Api,
    pub bot_name: String,
    pub host: Arc<Host>,
    pub store: Store,
    pub people: People,
    pub history: History,
    pub delivery: Delivery,
    pub unpaced: Unpaced,
    pub clock: Clock,
    pub zone: TimeZone,
    /// `None` lifts the limits on a person's inputs.
    pub allowances: Option<Allowances>,
    pub work: Work,
}

/// Hands updates to the dispatcher, and tells when it has dealt with them.
pub struct Intake {
    updates: mpsc::UnboundedSender<Update>,
    handled: Arc<Semaphore>,
}

impl Intake {
    async fn take(&self, batch: Vec<Update>) {
        let sent = batch.into_iter().filter_map(|update| self.updates.send(update).ok()).count();
        if let Ok(handled) = self.handled.acquire_many(sent as u32).await {
            handled.forget();
        }
    }
}

/// The dispatcher's task, which runs until its intake is dropped.
pub fn dispatcher(services: Arc<Services>) -> (impl Future<Output = ()>, Intake) {
    let (updates, inbox) = mpsc::unbounded_channel();
    let handled = Arc::new(Semaphore::new(0));
    let clock = services.clock.clone();
    let mut dispatcher = Dispatcher::builder(services.api.bot(), dptree::endpoint(receive))
        .dependencies(dptree::deps![services, handled.clone()])
        .build();
    let inbox = Arc::new(std::sync::Mutex::new(inbox));
    let task = async move {
        // It starts by asking teloxide's own client for `getMe`, which may fail.
        for failures in 1.. {
            let inbox = inbox.clone();
            let updates = move |(): &mut ()| {
                let inbox = inbox.clone();
                let next = move |context: &mut std::task::Context| {
                    inbox.lock().expect("only the dispatcher reads its inbox").poll_recv(context)
                };
                stream::poll_fn(next).map(Ok::<_, Infallible>)
            };
            let listener = StatefulListener::new((), updates, |(): &mut ()| mk_stop_token().0);
            let errors = IgnoringErrorHandlerSafe::new();
            if dispatcher.try_dispatch_with_listener(listener, errors).await.is_ok() {
                return;
            }
            clock.sleep(backoff(failures)).await;
        }
    };
    (task, Intake { updates, handled })
}

/// Lets the next updates go ahead of a handler that is about to wait for Telegram.
#[derive(Clone, Default)]
struct Turn(CancellationToken);

impl Turn {
    fn give_way(&self) {
        self.0.cancel();
    }
}

async fn receive(
    services: Arc<Services>,
    handled: Arc<Semaphore>,
    update: Update,
) -> Result<(), Infallible> {
    let turn = Turn::default();
    let (over, ends_turn) = (turn.0.clone(), turn.0.clone().drop_guard());
    services.work.clone().spawn(async move {
        let (_ends_turn, id) = (ends_turn, update.id.0);
        if AssertUnwindSafe(updates::handle(&services, update, turn)).catch_unwind().await.is_err()
        {
            log::error!("update {id} was dropped after a panic");
        }
    });
    over.cancelled().await;
    handled.add_permits(1);
    Ok(())
}
