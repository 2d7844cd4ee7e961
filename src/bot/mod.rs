//! The way in: teloxide's dispatcher turns commands and taps into table inputs and queries.
//!
//! Updates of one chat are handled in order, and chats in parallel. A handler waits for its input to
//! be stored, never for a message to be sent. This module knows nothing of the rules.

mod command;
mod commands;
mod profile;
mod recent;
mod stopping;
mod tables;
mod taps;
mod updates;
mod visit;

use std::{convert::Infallible, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use jiff::tz::TimeZone;
use teloxide::{
    RequestError,
    dispatching::{Dispatcher, ShutdownToken, UpdateFilterExt},
    dptree,
    types::Update,
    update_listeners::Polling,
};
use tokio::sync::watch;
use tokio_util::task::TaskTracker;

pub use profile::register_profile;
pub use recent::Recent;

use crate::{
    api::{Api, Failure, RECONNECT_AFTER},
    clock::Clock,
    delivery::Delivery,
    history::History,
    host::Host,
    people::People,
    store::Store,
};

const LONG_POLL: Duration = Duration::from_secs(10);

/// What the handlers work with.
pub struct Services {
    pub api: Api,
    pub bot_name: String,
    pub host: Arc<Host>,
    pub store: Store,
    pub people: People,
    pub history: History,
    pub delivery: Delivery,
    pub zone: TimeZone,
    pub limits_input: bool,
    pub work: TaskTracker,
    pub recent: watch::Sender<Recent>,
}

/// The dispatcher's task, which polls until the token stops it.
pub fn dispatcher(
    services: Arc<Services>,
    clock: Clock,
) -> (impl Future<Output = ()>, ShutdownToken) {
    let bot = services.api.bot();
    // The branches tell Telegram which kinds of update to send.
    let handler = dptree::entry()
        .branch(Update::filter_message().endpoint(receive))
        .branch(Update::filter_callback_query().endpoint(receive))
        .branch(Update::filter_my_chat_member().endpoint(receive));
    let mut dispatcher = Dispatcher::builder(bot.clone(), handler)
        .dependencies(dptree::deps![services])
        // The default would log the whole update, and a tap carries its hand.
        .default_handler(|_| async {})
        .build();
    let token = dispatcher.shutdown_token();
    let on_error = Arc::new(|error: RequestError| async move {
        log::warn!("cannot get updates: {}", Failure::from(error));
    });
    let task = async move {
        loop {
            let updates =
                Polling::builder(bot.clone()).timeout(LONG_POLL).delete_webhook().await.build();
            match dispatcher.try_dispatch_with_listener(updates, on_error.clone()).await {
                Ok(()) => return,
                Err(error) => on_error(error).await,
            }
            clock.sleep(RECONNECT_AFTER).await;
        }
    };
    (task, token)
}

async fn receive(services: Arc<Services>, update: Update) -> Result<(), Infallible> {
    let _in_hand = services.work.token();
    let id = update.id.0;
    if services.recent.send_if_modified(|recent| recent.insert(id)) {
        // A panic would end this chat's worker, and with the chat's next update the dispatcher.
        if AssertUnwindSafe(updates::handle(&services, update)).catch_unwind().await.is_err() {
            log::error!("update {id} was dropped after a panic");
        }
    }
    Ok(())
}
