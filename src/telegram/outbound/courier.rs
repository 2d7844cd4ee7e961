//! Carries out one job: draws it, calls Telegram, and decides what follows from the answer.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;

use super::{
    Delivery, News, Reply, Unpaced,
    drawing::Destination,
    job::{Body, Job},
    lane::{Outcome, Then},
    ledger::{Ledger, Note},
    results::Easel,
    screens::{Screens, Showing},
};
use crate::{
    runtime::Pool,
    service::{Address, Host, HostError, People},
    store::{Receipt, Store, StoreError},
    table::{Chat, Place, PostId, Slot, TableId},
    telegram::{
        client::{Api, ApiError, Recipient},
        render::Notice,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    None,
    Edit,
    Send,
}

#[derive(Debug, thiserror::Error)]
pub enum Mishap {
    #[error(transparent)]
    Telegram(#[from] ApiError),
    /// The job goes another way when it is tried again: as a new message, or as text.
    #[error("the message cannot go this way")]
    Detour,
    #[error("an edit got no answer in time")]
    EditInDoubt(Slot),
    #[error(transparent)]
    Table(#[from] HostError),
}

impl From<StoreError> for Mishap {
    fn from(error: StoreError) -> Self {
        Self::Table(error.into())
    }
}

/// What an attempt had found out before it made its call.
#[derive(Default)]
pub struct Errand {
    address: Option<Address>,
    /// Whether a table is waiting to hear that the call has arrived. It is read before the call, so
    /// that an old success cannot undo a newer block.
    pub proves_reach: bool,
    /// The post in hand, with any that would say the same.
    pub posts: Vec<PostId>,
    /// Whether the job has more to do after this call.
    pub goes_on: bool,
    /// Whether the posts stay owed if their chat cannot be reached.
    pub posts_wait: bool,
}

pub struct Courier {
    pub(super) api: Api,
    pub(super) store: Store,
    pub(super) people: People,
    pub(super) host: Arc<Host>,
    pub(super) delivery: Delivery,
    pub(super) ledger: Arc<Ledger>,
    pub(super) screens: Screens,
    pub(super) easel: Easel,
}

/// What a courier works with.
pub struct Crew {
    pub api: Api,
    pub unpaced: Unpaced,
    pub store: Store,
    pub people: People,
    pub host: Arc<Host>,
    pub delivery: Delivery,
    pub painters: Pool,
}

impl Courier {
    pub fn new(Crew { api, unpaced, store, people, host, delivery, painters }: Crew) -> Self {
        let ledger = Arc::new(Ledger::new(store.clone(), host.clone()));
        let screens = Screens::new(api.clone(), store.clone(), ledger.clone(), unpaced);
        let easel = Easel::new(painters);
        Self { api, store, people, host, delivery, ledger, screens, easel }
    }

    /// Drops all that is remembered of a table that owes nothing.
    pub(super) fn forget(&self, table: TableId) {
        self.screens.forget(table);
        self.easel.forget(table);
    }

    pub(super) async fn carry(&self, job: &Job) -> Outcome {
        let mut errand = Errand::default();
        let attempt = AssertUnwindSafe(self.attempt(job, &mut errand)).catch_unwind().await;
        let attempt = attempt.unwrap_or(Err(HostError::Panicked.into()));
        let (place, called) = (job.place(), !matches!(attempt, Ok(Call::None)));
        let reached = match attempt {
            Ok(call) => {
                // A send shows that a group is open to its other tables too.
                let proves = errand.proves_reach || (call == Call::Send && place.is_group());
                (proves && called).then_some(true)
            }
            Err(Mishap::Telegram(ref failure))
                if failure.is_lost_topic() && self.leave_topic(place, &errand).await =>
            {
                // A group's tables have been announced afresh, for their new place.
                let then = if place.is_group() { Then::Done } else { Then::GoOn };
                return Outcome { called, then };
            }
            Err(Mishap::Telegram(ApiError::Unreachable(reason))) => {
                log::debug!("{:?} cannot be reached: {reason}", place.chat);
                if errand.posts_wait {
                    (errand.posts, errand.goes_on) = (Vec::new(), false);
                }
                Some(false)
            }
            Err(mishap) => match self.retry(job, &errand, &mishap).await {
                Some(then) => return Outcome { called, then },
                None => {
                    self.give_up(job, &errand, &mishap);
                    errand.proves_reach.then_some(false)
                }
            },
        };
        // A table that is in no doubt has nothing to learn from a success.
        let table = job.table().filter(|_| errand.proves_reach || reached == Some(false));
        let table = table.map(|table| table.id);
        let report = reached.map(|reached| Note::Reach { place, table, reached });
        let notes: Vec<_> = report
            .into_iter()
            .chain(errand.posts.into_iter().map(|post| Receipt::PostDone(post).into()))
            .collect();
        if !notes.is_empty() {
            self.ledger.note(notes).await;
        }
        Outcome { called, then: if errand.goes_on { Then::GoOn } else { Then::Done } }
    }

    /// Goes on outside a topic that is gone, in a private chat or in a group that has no topics any more.
    /// Returns whether it does.
    async fn leave_topic(&self, place: Place, errand: &Errand) -> bool {
        let Some(address) = errand.address else { return false };
        match place.chat {
            Chat::Private(person) => {
                address.topic.is_some() && self.store.set_topic(person, None).await.is_ok()
            }
            Chat::Group(group) => {
                self.api.chat(address.telegram_id).await.is_ok_and(|chat| !chat.is_forum)
                    && self.host.note_no_topics(group).await.unwrap_or(false)
            }
        }
    }

    /// When to try again, or `None` if that cannot help.
    async fn retry(&self, job: &Job, errand: &Errand, mishap: &Mishap) -> Option<Then> {
        let chat = job.place().chat;
        match *mishap {
            Mishap::Telegram(ApiError::Flood(wait)) => {
                log::warn!("{chat:?} must wait {} s for Telegram's flood limit", wait.as_secs());
                return Some(Then::RetryAfter(wait));
            }
            Mishap::Detour => return Some(Then::RetryAfter(Duration::ZERO)),
            Mishap::Telegram(ApiError::Upgraded { to }) => {
                let old =
                    errand.address.map(|address| address.telegram_id).filter(|&old| old != to)?;
                if self.host.upgrade_group(old, to).await.is_ok() {
                    return Some(Then::RetryAfter(Duration::ZERO));
                }
            }
            Mishap::EditInDoubt(slot) => {
                self.delivery.tell(News::Job(Job::doubt(job.table()?, slot)))
            }
            Mishap::Telegram(ApiError::Transient(_) | ApiError::Timeout | ApiError::BadToken) => {}
            Mishap::Table(ref error) if error.is_transient() => {}
            _ => return None,
        }
        log::warn!("a message to {chat:?} will be tried again: {mishap}");
        Some(Then::Backoff)
    }

    /// Whoever is waiting for a table's message or a file must not be left to wonder.
    fn give_up(&self, job: &Job, errand: &Errand, mishap: &Mishap) {
        let place = job.place();
        // Its player has erased it meanwhile.
        if matches!(mishap, Mishap::Table(HostError::NoSuchTable)) {
            return;
        }
        log::error!("a message to {:?} is dropped: {mishap}", place.chat);
        let notice = match job {
            _ if matches!(mishap, Mishap::Table(HostError::Damaged)) => None,
            Job::Reply(reply) if matches!(reply.body, Body::Document(_)) => Some(Notice::NoFiles),
            _ => job.table().map(|_| Notice::NotShown),
        };
        if let (Some(notice), Some(address)) = (notice, errand.address) {
            let content = notice.reply(address.language, place.is_group());
            let comments_on = job.comments_on();
            self.delivery.reply(Reply { comments_on, ..Reply::notice(place, content) });
        }
    }

    async fn attempt(&self, job: &Job, errand: &mut Errand) -> Result<Call, Mishap> {
        let place = job.place();
        if let Some(Reply { body: body @ Body::ToStranger(to, content), .. }) = job.as_reply() {
            let Some(chat) = self.people.find_chat(to.chat).await? else {
                return self.reply(*to, body).await;
            };
            // It has been stored meanwhile, and has a budget of its own.
            self.delivery.reply(Reply::notice(Place::of(chat, to.topic), content.clone()));
            return Ok(Call::None);
        }
        errand.address = self.people.address(place.chat).await?;
        let Some(address) = errand.address else { return self.to_nobody(job, errand).await };
        let to = Destination { place, address, comments_on: job.comments_on() };
        let (table, slot, showing) = match job {
            Job::Reply(reply) => {
                // The report of an earlier failure may have come after the person's own return.
                errand.proves_reach = address.is_unreachable;
                return self.reply(to.recipient(), &reply.body).await;
            }
            Job::Posts { table, .. } => return self.post(to, table, errand).await,
            Job::Screen { table, slot: Slot::Hand(person), anew, alert: true } => {
                return self.alert(to, table, *person, *anew, errand).await;
            }
            // Whoever has asked for their hand is looking at it.
            Job::Screen { table, slot: slot @ Slot::Hand(_), anew: true, .. } => {
                (table, *slot, Showing::AnewQuietly)
            }
            Job::Screen { table, slot, anew: true, .. } => (table, *slot, Showing::Anew),
            Job::Screen { table, slot, .. } => (table, *slot, Showing::IfChanged),
            Job::Recheck { table, slot, .. } => (table, *slot, Showing::EvenUnchanged),
        };
        self.screen(to, table, slot, showing, errand).await
    }

    /// An erased person is owed nothing. If they have sat down at that very moment, the table goes on as
    /// if they had blocked the bot.
    async fn to_nobody(&self, job: &Job, errand: &mut Errand) -> Result<Call, Mishap> {
        let (Some(table), place) = (job.table(), job.place()) else { return Ok(Call::None) };
        let owed = self.ledger.owed(table.id).await?.into_iter();
        errand.posts =
            owed.filter(|(_, post)| post.place(table.place) == place).map(|(id, _)| id).collect();
        if table.is_open() && place.chat.person().is_some_and(|person| table.seats(person)) {
            return Err(ApiError::Unreachable("the person is erased".into()).into());
        }
        Ok(Call::None)
    }

    async fn reply(&self, to: Recipient, body: &Body) -> Result<Call, Mishap> {
        match body {
            Body::Message(content) | Body::ToStranger(_, content) => {
                self.api.send(to, content, false).await?;
            }
            Body::Edit(message, content) => {
                return match self.api.edit(to.chat, *message, content).await {
                    // Whoever has deleted it does not want it back.
                    Ok(()) | Err(ApiError::MessageGone) => Ok(Call::Edit),
                    Err(failure) => Err(failure.into()),
                };
            }
            Body::Document(document) => self.api.send_document(to, document).await?,
        }
        Ok(Call::Send)
    }
}
