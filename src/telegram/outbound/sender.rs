//! Carries out one job: draws it, calls Telegram, and decides what follows from the answer.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use parking_lot::Mutex;
use url::Url;

use super::{
    Outbound, Reply, Signal, Unpaced,
    budget::Strangers,
    chat_queue::{Next, Outcome},
    drawing::Destination,
    job::{Body, Job},
    pictures::PictureRenderer,
    receipts::{ReceiptLog, Report},
    screens::{Screens, ShowMode},
};
use crate::{
    runtime::Pool,
    service::{Address, Error, PostId, Receipt, Service, Slot, StoreError},
    table::{Chat, Place, TableId},
    telegram::{
        Bot,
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
pub enum SendError {
    #[error(transparent)]
    Telegram(#[from] ApiError),
    /// The next try must use the fallback: a new message for an edit, or text for a picture.
    #[error("the message cannot go this way")]
    Fallback,
    #[error("its chat must wait")]
    TooSoon(Duration),
    #[error("an edit got no answer in time")]
    EditTimedOut(Slot),
    #[error(transparent)]
    Table(#[from] Error),
}

impl From<StoreError> for SendError {
    fn from(error: StoreError) -> Self {
        Self::Table(error.into())
    }
}

/// What an attempt had found out before it made its call.
#[derive(Default)]
pub struct Attempt {
    address: Option<Address>,
    /// Whether a table is waiting to hear that the call has arrived. It is read before the call, so
    /// that an old success cannot undo a newer block.
    pub proves_reach: bool,
    /// The post being sent, with any that would say the same.
    pub posts: Vec<PostId>,
    /// Whether the job has more to do after this call.
    pub has_more: bool,
    /// Whether the posts stay owed if their chat cannot be reached.
    pub posts_wait: bool,
}

pub struct Sender {
    pub(super) api: Api,
    pub(super) app_url: Option<Url>,
    pub(super) service: Arc<Service>,
    pub(super) outbound: Outbound,
    pub(super) unpaced: Unpaced,
    pub(super) receipts: ReceiptLog,
    pub(super) screens: Screens,
    pub(super) pictures: PictureRenderer,
    strangers: Mutex<Strangers>,
}

impl Sender {
    pub fn new(
        Bot { api, app_url, service, outbound, unpaced, .. }: &Bot,
        picture_pool: Pool,
    ) -> Self {
        Self {
            screens: Screens::default(),
            strangers: Mutex::default(),
            pictures: PictureRenderer::new(picture_pool),
            api: api.clone(),
            app_url: app_url.clone(),
            service: service.clone(),
            outbound: outbound.clone(),
            unpaced: unpaced.clone(),
            receipts: ReceiptLog::new(service.clone()),
        }
    }

    /// Drops all that is remembered of a table that owes nothing.
    pub(super) fn forget(&self, table: TableId) {
        self.screens.forget(table);
        self.pictures.forget(table);
    }

    pub(super) async fn run(&self, job: &Job) -> Outcome {
        let mut attempt = Attempt::default();
        let result = AssertUnwindSafe(self.try_once(job, &mut attempt)).catch_unwind().await;
        let result = result.unwrap_or(Err(Error::Panicked.into()));
        let (place, called) =
            (job.place(), !matches!(result, Ok(Call::None) | Err(SendError::TooSoon(_))));
        let reached = match result {
            Ok(call) => {
                // A send shows that a group is open to its other tables too.
                let proves = attempt.proves_reach || (call == Call::Send && place.is_group());
                (proves && called).then_some(true)
            }
            Err(SendError::Telegram(ref failure))
                if failure.is_lost_topic() && self.leave_topic(place, &attempt).await =>
            {
                // A group's tables have been queued again for their new place, so this job is done.
                let next = if place.is_group() { Next::Done } else { Next::Continue };
                return Outcome { called, next };
            }
            Err(SendError::Telegram(ApiError::Unreachable(reason))) => {
                log::debug!("{:?} cannot be reached: {reason}", place.chat);
                if attempt.posts_wait {
                    (attempt.posts, attempt.has_more) = (Vec::new(), false);
                }
                Some(false)
            }
            Err(error) => match self.retry(job, &attempt, &error).await {
                Some(next) => return Outcome { called, next },
                None => {
                    self.give_up(job, &attempt, &error);
                    attempt.proves_reach.then_some(false)
                }
            },
        };
        // A success is reported to a table only if it is waiting for one.
        let table = job.table().filter(|_| attempt.proves_reach || reached == Some(false));
        let table = table.map(|table| table.id());
        let report = reached.map(|reached| Report::Reach { place, table, reached });
        let reports: Vec<_> = report
            .into_iter()
            .chain(attempt.posts.into_iter().map(|post| Receipt::PostDone(post).into()))
            .collect();
        if !reports.is_empty() {
            self.receipts.record(reports).await;
        }
        Outcome { called, next: if attempt.has_more { Next::Continue } else { Next::Done } }
    }

    /// Stops using a topic that is gone, in a private chat or in a group that has no topics any more.
    /// Returns whether it did.
    async fn leave_topic(&self, place: Place, attempt: &Attempt) -> bool {
        let Some(address) = attempt.address else { return false };
        match place.chat {
            Chat::Private(person) => {
                address.topic.is_some()
                    && self.service.chat_store.set_topic(person, None).await.is_ok()
            }
            Chat::Group(group) => {
                self.api.chat(address.telegram_id).await.is_ok_and(|chat| !chat.is_forum)
                    && self.outbound.leave_topics(group).await.unwrap_or(false)
            }
        }
    }

    /// When to try again, or `None` if that cannot help.
    async fn retry(&self, job: &Job, attempt: &Attempt, error: &SendError) -> Option<Next> {
        let chat = job.place().chat;
        match *error {
            SendError::Telegram(ApiError::Flood(wait)) => {
                log::warn!("{chat:?} must wait {} s for Telegram's flood limit", wait.as_secs());
                return Some(Next::RetryAfter(wait));
            }
            SendError::TooSoon(wait) => return Some(Next::RetryAfter(wait)),
            SendError::Fallback => return Some(Next::RetryAfter(Duration::ZERO)),
            SendError::Telegram(ApiError::Upgraded { to }) => {
                let old =
                    attempt.address.map(|address| address.telegram_id).filter(|&old| old != to)?;
                if self.service.upgrade_group(old, to).await.is_ok() {
                    return Some(Next::RetryAfter(Duration::ZERO));
                }
            }
            SendError::EditTimedOut(slot) => {
                self.outbound.signal(Signal::Job(Job::recheck_later(job.table()?, slot)))
            }
            SendError::Telegram(
                ApiError::Transient(_) | ApiError::Timeout | ApiError::BadToken,
            ) => {}
            SendError::Table(ref error) if error.is_transient() => {}
            _ => return None,
        }
        log::warn!("a message to {chat:?} will be tried again: {error}");
        Some(Next::Backoff)
    }

    /// Tells the chat that a table's message or a file could not be sent.
    fn give_up(&self, job: &Job, attempt: &Attempt, error: &SendError) {
        let place = job.place();
        // An erasure has deleted the solo game meanwhile.
        if matches!(error, SendError::Table(Error::NotFound)) {
            return;
        }
        log::error!("a message to {:?} is dropped: {error}", place.chat);
        let notice = match job {
            _ if matches!(error, SendError::Table(Error::Damaged)) => None,
            Job::Reply(reply) if matches!(reply.body, Body::Document(_)) => Some(Notice::NoFiles),
            _ => job.table().map(|_| Notice::NotShown),
        };
        if let (Some(notice), Some(address)) = (notice, attempt.address) {
            let content = notice.reply(address.language, place.is_group());
            let comments_on = job.comments_on();
            self.outbound.reply(Reply { comments_on, ..Reply::notice(place, content) });
        }
    }

    async fn try_once(&self, job: &Job, attempt: &mut Attempt) -> Result<Call, SendError> {
        let place = job.place();
        if let Some(Reply { body: body @ Body::ToStranger(to, content), .. }) = job.as_reply() {
            let note = || self.strangers.lock().note(to.chat, self.service.clock().uptime());
            note();
            let Some(chat) = self.service.people.find_chat(to.chat).await? else {
                return self.reply(*to, body).await.inspect(|_| note());
            };
            // The chat has been stored meanwhile, so the reply moves to its own queue.
            self.outbound.reply(Reply::notice(Place::of(chat, to.topic), content.clone()));
            return Ok(Call::None);
        }
        if let Job::Cards { table } = job {
            return self.cards(table).await;
        }
        attempt.address = self.service.people.address(place.chat).await?;
        let Some(address) = attempt.address else {
            return self.drop_for_erased(job, attempt).await;
        };
        let wait =
            self.strangers.lock().wait_for(address.telegram_id, self.service.clock().uptime());
        if let Some(wait) = wait.filter(|_| self.service.policy.has_limits) {
            return Err(SendError::TooSoon(wait));
        }
        let to = Destination { place, address, comments_on: job.comments_on() };
        let (table, slot, mode) = match job {
            Job::Reply(reply) => {
                // A late report of a failure may have marked them unreachable, and this reply can undo that.
                attempt.proves_reach = address.is_unreachable;
                return self.reply(to.recipient(), &reply.body).await;
            }
            Job::Cards { .. } => unreachable!("they were sent above"),
            Job::Posts { table, .. } => return self.post(to, table, attempt).await,
            Job::Screen { table, slot: Slot::Hand(person), resend, alert: true, .. } => {
                return self.alert(to, table, *person, *resend, attempt).await;
            }
            // No sound is needed: they have just asked for their hand.
            Job::Screen { table, slot: slot @ Slot::Hand(_), resend: true, .. } => {
                (table, *slot, ShowMode::ResendSilently)
            }
            Job::Screen { table, slot, resend: true, .. } => (table, *slot, ShowMode::Resend),
            Job::Screen { table, slot, .. } => (table, *slot, ShowMode::IfChanged),
            Job::Recheck { table, slot, .. } => (table, *slot, ShowMode::EvenUnchanged),
        };
        self.screen(to, table, slot, mode, attempt).await
    }

    /// Drops a job for an erased person. If they sat down just as they were erased, the table goes on
    /// as if they had blocked the bot.
    async fn drop_for_erased(&self, job: &Job, attempt: &mut Attempt) -> Result<Call, SendError> {
        let (Some(table), place) = (job.table(), job.place()) else { return Ok(Call::None) };
        let owed = self.receipts.owed(table.id()).await?.into_iter();
        attempt.posts = owed
            .filter(|(_, post)| post.place(table.home()) == Some(place))
            .map(|(id, _)| id)
            .collect();
        let is_seated = |person| self.service.view_to_send(table, person).is_seated();
        if table.is_open() && place.chat.person().is_some_and(is_seated) {
            return Err(ApiError::Unreachable("the person is erased".into()).into());
        }
        Ok(Call::None)
    }

    async fn reply(&self, to: Recipient, body: &Body) -> Result<Call, SendError> {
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
