//! The way in: teloxide's dispatcher turns commands and taps into table inputs and queries.
//!
//! Updates of one chat are handled in order, and chats in parallel. A handler waits for its input to
//! be stored, never for a message to be sent. This module knows nothing of the rules.

mod allowance;
mod choices;
mod command;
mod commands;
mod exports;
mod hints;
mod incoming;
mod lessons;
mod membership;
mod origin;
mod pages;
mod polling;
mod privacy;
mod profile;
mod recent;
mod reviews;
mod seats;
mod stopping;
mod tables;
mod taps;
mod typing;
mod updates;
mod visit;
mod which;

use std::{convert::Infallible, panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, Stream, StreamExt, stream};
use jiff::tz::TimeZone;
use teloxide::{
    dispatching::Dispatcher,
    dptree,
    error_handlers::IgnoringErrorHandlerSafe,
    requests::{Request, Requester},
    stop::mk_stop_token,
    types::Update,
    update_listeners::StatefulListener,
};
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

pub use allowance::Allowances;
pub use polling::Poller;
pub use profile::register_profile;
pub use recent::Recent;
pub use reviews::Reviews;

use crate::{
    api::{Api, backoff},
    clock::Clock,
    delivery::{Delivery, Unpaced},
    history::History,
    host::Host,
    people::People,
    store::Store,
    thinking::Thinkers,
    work::Work,
};

/// What the handlers work with.
pub struct Services {
    pub api: Api,
    pub bot_name: String,
    pub host: Arc<Host>,
    pub thinkers: Arc<Thinkers>,
    pub reviews: Reviews,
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
    let (bot, clock) = (services.api.bot(), services.clock.clone());
    let mut dispatcher = Dispatcher::builder(bot.clone(), dptree::endpoint(receive))
        .dependencies(dptree::deps![services, handled.clone()])
        .build();
    let task = async move {
        // The dispatcher starts with teloxide's own `getMe`, whose answer `bot` keeps from here.
        for failures in 1.. {
            let until = clock.uptime() + backoff(failures);
            if let Some(Ok(_)) = clock.within(2 * backoff(failures), bot.get_me().send()).await {
                break;
            }
            log::warn!("cannot reach Telegram; trying again");
            clock.sleep_until(until).await;
        }
        let listener = StatefulListener::new(inbox, updates_in, |_: &mut _| mk_stop_token().0);
        dispatcher.dispatch_with_listener(listener, IgnoringErrorHandlerSafe::new()).await;
    };
    (task, Intake { updates, handled })
}

fn updates_in(
    inbox: &mut mpsc::UnboundedReceiver<Update>,
) -> impl Stream<Item = Result<Update, Infallible>> {
    stream::poll_fn(|context| inbox.poll_recv(context)).map(Ok)
}

/// Lets the next updates go ahead of a handler that is about to wait for Telegram, or for a search.
#[derive(Clone, Default)]
pub struct Turn(CancellationToken);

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
