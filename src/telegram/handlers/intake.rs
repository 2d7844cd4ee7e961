//! Hands each update to teloxide's dispatcher once, and tells when it has been dealt with.

use std::{
    collections::HashMap,
    convert::Infallible,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard},
};

use futures_util::{FutureExt, Stream, StreamExt, stream};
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

use super::{Services, incoming, recent::Recent, updates};
use crate::telegram::client::{TapAnswer, backoff};

/// Lets the next updates go ahead of a handler that is about to wait for Telegram, or for a search.
#[derive(Clone, Default)]
pub struct Turn(CancellationToken);

impl Turn {
    pub fn give_way(&self) {
        self.0.cancel();
    }
}

/// The turns of the updates in hand, by their marks.
#[derive(Clone, Default)]
struct Turns(Arc<Mutex<HashMap<String, Turn>>>);

impl Turns {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Turn>> {
        self.0.lock().expect("nothing panics while it holds the turns")
    }
}

pub struct Intake {
    services: Arc<Services>,
    updates: mpsc::UnboundedSender<Update>,
    recent: Mutex<Recent>,
    turns: Turns,
}

impl Intake {
    /// Queues an update at once. The future tells whether it has been dealt with, as it is unless the bot
    /// ends first.
    pub fn take(&self, raw: &Value) -> impl Future<Output = bool> + use<> {
        let turn = match incoming::read(raw) {
            _ if incoming::is_in_direct_messages(raw) => None,
            Some(update) => self.queue(update),
            None => {
                self.skip(raw);
                None
            }
        };
        let work = self.services.work.clone();
        async move {
            let over = async {
                if let Some(Turn(over)) = turn {
                    over.cancelled().await;
                }
            };
            work.unless_aborted(over).await.is_some()
        }
    }

    /// An update that comes again shares its first copy's turn, if that is not over.
    fn queue(&self, update: Update) -> Option<Turn> {
        let (mark, mut turns) = (incoming::mark(&update), self.turns.lock());
        if self.recent.lock().expect("nothing panics while it holds the marks").insert(mark.clone())
        {
            turns.insert(mark.clone(), Turn::default());
            // With no dispatcher the bot is ending, which ends the wait too.
            let _ = self.updates.send(update);
        }
        turns.get(&mark).cloned()
    }

    fn skip(&self, raw: &Value) {
        // Its text may hold a hand.
        log::warn!("update {} cannot be read, and is skipped", raw["update_id"]);
        if let Some(tap) = raw["callback_query"]["id"].as_str() {
            let Services { unpaced, clock, .. } = &*self.services;
            unpaced.answer_tap(tap.to_owned().into(), TapAnswer::Nothing, clock.uptime());
        }
    }
}

/// The dispatcher's task, which runs until its intake is dropped. `handled` are an earlier run's marks.
pub fn dispatcher(
    services: Arc<Services>,
    handled: Vec<String>,
) -> (impl Future<Output = ()>, Intake) {
    let (updates, inbox) = mpsc::unbounded_channel();
    let turns = Turns::default();
    let (bot, clock) = (services.api.bot(), services.clock.clone());
    let mut dispatcher = Dispatcher::builder(bot.clone(), dptree::endpoint(receive))
        .dependencies(dptree::deps![services.clone(), turns.clone()])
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
    (task, Intake { services, updates, recent: Mutex::new(Recent::new(handled)), turns })
}

fn updates_in(
    inbox: &mut mpsc::UnboundedReceiver<Update>,
) -> impl Stream<Item = Result<Update, Infallible>> {
    stream::poll_fn(|context| inbox.poll_recv(context)).map(Ok)
}

async fn receive(services: Arc<Services>, turns: Turns, update: Update) -> Result<(), Infallible> {
    let mark = incoming::mark(&update);
    let turn = turns.lock().get(&mark).cloned().unwrap_or_default();
    let (over, ends_turn) = (turn.0.clone(), turn.0.clone().drop_guard());
    services.work.clone().spawn(async move {
        let (_ends_turn, id) = (ends_turn, update.id.0);
        if AssertUnwindSafe(updates::handle(&services, update, turn)).catch_unwind().await.is_err()
        {
            log::error!("update {id} was dropped after a panic");
        }
    });
    over.cancelled().await;
    turns.lock().remove(&mark);
    Ok(())
}
