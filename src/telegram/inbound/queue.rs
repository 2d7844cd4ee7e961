//! Hands each update to teloxide's dispatcher once, and tells when it has been dealt with.

use std::{collections::HashMap, convert::Infallible, panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, Stream, StreamExt, stream};
use parking_lot::Mutex;
use serde_json::Value;
use teloxide::{
    dispatching::Dispatcher,
    dptree,
    error_handlers::IgnoringErrorHandlerSafe,
    requests::{Request, Requester},
    stop::mk_stop_token,
    types::Update,
    update_listeners::StatefulListener,
};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::{messages, parse, recent::Recent};
use crate::telegram::{
    Bot,
    client::{TapAnswer, backoff},
};

/// An update's place in its chat's order. A handler releases it before it waits for Telegram or for a
/// search, so that the next updates can go ahead.
#[derive(Clone, Default)]
pub struct Ticket(CancellationToken);

impl Ticket {
    pub fn release(&self) {
        self.0.cancel();
    }
}

/// The tickets of the updates that are being handled, by their keys.
type Tickets = Arc<Mutex<HashMap<String, Ticket>>>;

pub struct UpdateQueue {
    bot: Arc<Bot>,
    updates: mpsc::UnboundedSender<Update>,
    recent: Mutex<Recent>,
    tickets: Tickets,
}

impl UpdateQueue {
    /// Queues an update at once. The future gives `true` when the update has been handled, or `false`
    /// if the bot stops first.
    pub fn push(&self, raw: &Value) -> impl Future<Output = bool> + use<> {
        let ticket = match parse::read(raw) {
            _ if parse::is_in_direct_messages(raw) => None,
            Some(update) => self.queue(update),
            None => {
                self.skip(raw);
                None
            }
        };
        let tasks = self.bot.tasks.clone();
        async move {
            let released = async {
                if let Some(Ticket(released)) = ticket {
                    released.cancelled().await;
                }
            };
            tasks.unless_aborted(released).await.is_some()
        }
    }

    /// An update that comes again shares its first copy's ticket, if that is still held.
    fn queue(&self, update: Update) -> Option<Ticket> {
        let (key, mut tickets) = (parse::key(&update), self.tickets.lock());
        if self.recent.lock().insert(key.clone()) {
            tickets.insert(key.clone(), Ticket::default());
            // With no dispatcher the bot is ending, which ends the wait too.
            let _ = self.updates.send(update);
        }
        tickets.get(&key).cloned()
    }

    fn skip(&self, raw: &Value) {
        // Log only the id: the text may hold a hand.
        log::warn!("update {} cannot be read, and is skipped", raw["update_id"]);
        if let Some(tap) = raw["callback_query"]["id"].as_str() {
            let Bot { unpaced, clock, .. } = &*self.bot;
            unpaced.answer_tap(tap.to_owned().into(), TapAnswer::Nothing, clock.uptime());
        }
    }
}

/// The dispatcher's task, which runs until its queue is dropped. `handled` are an earlier run's keys.
pub fn dispatcher(bot: Arc<Bot>, handled: Vec<String>) -> (impl Future<Output = ()>, UpdateQueue) {
    let (updates, inbox) = mpsc::unbounded_channel();
    let tickets = Tickets::default();
    let (client, clock) = (bot.api.bot(), bot.clock.clone());
    let mut dispatcher = Dispatcher::builder(client.clone(), dptree::endpoint(receive))
        .dependencies(dptree::deps![bot.clone(), tickets.clone()])
        .build();
    let task = async move {
        // The dispatcher calls `getMe` as it starts. Retry that here first, so that `client` has the
        // answer cached.
        for failures in 1.. {
            let until = clock.uptime() + backoff(failures);
            if let Some(Ok(_)) = clock.within(2 * backoff(failures), client.get_me().send()).await {
                break;
            }
            log::warn!("cannot reach Telegram; trying again");
            clock.sleep_until(until).await;
        }
        let listener = StatefulListener::new(inbox, updates_in, |_: &mut _| mk_stop_token().0);
        dispatcher.dispatch_with_listener(listener, IgnoringErrorHandlerSafe::new()).await;
    };
    (task, UpdateQueue { bot, updates, recent: Mutex::new(Recent::new(handled)), tickets })
}

fn updates_in(
    inbox: &mut mpsc::UnboundedReceiver<Update>,
) -> impl Stream<Item = Result<Update, Infallible>> {
    stream::poll_fn(|context| inbox.poll_recv(context)).map(Ok)
}

async fn receive(bot: Arc<Bot>, tickets: Tickets, update: Update) -> Result<(), Infallible> {
    let key = parse::key(&update);
    let ticket = tickets.lock().get(&key).cloned().unwrap_or_default();
    let (released, release_on_drop) = (ticket.0.clone(), ticket.0.clone().drop_guard());
    bot.tasks.clone().spawn(async move {
        let (_release_on_drop, id) = (release_on_drop, update.id.0);
        if AssertUnwindSafe(messages::handle(&bot, update, ticket)).catch_unwind().await.is_err() {
            log::error!("update {id} was dropped after a panic");
        }
    });
    released.cancelled().await;
    tickets.lock().remove(&key);
    Ok(())
}
