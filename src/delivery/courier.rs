//! Carries out one job: draws it, calls Telegram, and decides what follows from the answer.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;

use super::{
    Delivery, News, Reply, Unpaced,
    job::{Body, Job},
    lane::{Outcome, Then},
    ledger::{Ledger, Note},
    screens::{Screens, Showing},
};
use crate::{
    api::{Api, Failure, Recipient},
    host::{Host, HostError},
    id::{Place, PostId, Slot},
    language::Language,
    people::{Address, People},
    screen::{self, Drawn, Notice, Scene},
    store::{Store, StoreError},
    table::{Post, Table},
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
    Telegram(#[from] Failure),
    #[error("the message cannot be edited")]
    NotEditable,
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
struct Errand {
    address: Option<Address>,
    /// Whether a table is waiting to hear that the call has arrived. It is read before the call, so
    /// that an old success cannot undo a newer block.
    proves_reach: bool,
    /// The post in hand, with any that would say the same.
    posts: Vec<PostId>,
    more_posts: bool,
    /// Whether the posts stay owed if their chat cannot be reached.
    posts_wait: bool,
}

pub struct Courier {
    api: Api,
    people: People,
    host: Arc<Host>,
    delivery: Delivery,
    bot_name: String,
    pub(super) ledger: Arc<Ledger>,
    pub(super) screens: Screens,
}

impl Courier {
    pub fn new(
        api: Api,
        unpaced: Unpaced,
        store: Store,
        people: People,
        host: Arc<Host>,
        delivery: Delivery,
        bot_name: String,
    ) -> Self {
        let ledger = Arc::new(Ledger::new(store.clone(), host.clone()));
        let screens = Screens::new(api.clone(), store, ledger.clone(), unpaced);
        Self { api, people, host, delivery, bot_name, ledger, screens }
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
            Err(Mishap::Telegram(Failure::Unreachable(reason))) => {
                log::debug!("{:?} cannot be reached: {reason}", place.chat);
                if errand.posts_wait {
                    (errand.posts, errand.more_posts) = (Vec::new(), false);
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
        // The report goes before the post is struck off, so that a crash between them loses neither.
        let table = job.table().map(|table| table.id);
        let report = reached.map(|reached| Note::Reach { place, table, reached });
        let notes: Vec<_> =
            report.into_iter().chain(errand.posts.into_iter().map(Note::PostDone)).collect();
        if !notes.is_empty() {
            self.ledger.note(notes).await;
        }
        Outcome { called, then: if errand.more_posts { Then::GoOn } else { Then::Done } }
    }

    /// When to try again, or `None` if that cannot help.
    async fn retry(&self, job: &Job, errand: &Errand, mishap: &Mishap) -> Option<Then> {
        let chat = job.place().chat;
        match *mishap {
            Mishap::Telegram(Failure::Flood(wait)) => {
                log::warn!("{chat:?} must wait {} s for Telegram's flood limit", wait.as_secs());
                return Some(Then::RetryAfter(wait));
            }
            Mishap::NotEditable => return Some(Then::RetryAfter(Duration::ZERO)),
            Mishap::Telegram(Failure::Upgraded { to }) => {
                let old =
                    errand.address.map(|address| address.telegram_id).filter(|&old| old != to)?;
                if self.host.upgrade_group(old, to).await.is_ok() {
                    return Some(Then::RetryAfter(Duration::ZERO));
                }
            }
            Mishap::EditInDoubt(slot) => {
                self.delivery.tell(News::Job(Job::doubt(job.table()?, slot)))
            }
            Mishap::Telegram(Failure::Transient(_) | Failure::Timeout | Failure::BadToken) => {}
            Mishap::Table(ref error) if error.may_pass() => {}
            _ => return None,
        }
        log::warn!("a message to {chat:?} will be tried again: {mishap}");
        Some(Then::Backoff)
    }

    /// Whoever is waiting for a table's message must not be left to wonder.
    fn give_up(&self, job: &Job, errand: &Errand, mishap: &Mishap) {
        let place = job.place();
        log::error!("a message to {:?} is dropped: {mishap}", place.chat);
        let is_told = matches!(mishap, Mishap::Table(HostError::Damaged));
        if let (Some(_), Some(address), false) = (job.table(), errand.address, is_told) {
            let body = Body::Message(Notice::NotShown.reply(address.language, place.is_group()));
            self.delivery.reply(Reply { place, body, once_a_minute: true, asker: None });
        }
    }

    async fn attempt(&self, job: &Job, errand: &mut Errand) -> Result<Call, Mishap> {
        let place = job.place();
        errand.address = self.people.address(place.chat).await?;
        let Some(Address { telegram_id, language }) = errand.address else { return Ok(Call::None) };
        let to = Recipient { chat: telegram_id, topic: place.topic };
        let (table, slot, showing) = match job {
            Job::Reply(reply) => return self.reply(to, &reply.body).await,
            Job::Posts { table, .. } => return self.post(to, language, table, place, errand).await,
            Job::Screen { table, slot, anew: true } => (table, *slot, Showing::Anew),
            Job::Screen { table, slot, .. } => (table, *slot, Showing::IfChanged),
            Job::Recheck { table, slot, .. } => (table, *slot, Showing::EvenUnchanged),
        };
        let current = self.host.table(table.id).await?;
        errand.proves_reach = current.cannot_reach(place.chat);
        // A chat that is known to be closed is tried only when someone asks, or sits down.
        let is_closed = errand.proves_reach && showing != Showing::Anew && slot != Slot::Lobby;
        if is_closed || current.place != table.place {
            return Ok(Call::None);
        }
        // A round's message must not get ahead of the posts that a closed group has kept waiting.
        if let Slot::Round(_) = slot {
            let posted = self.post(to, language, table, place, errand).await;
            if !errand.posts.is_empty() || posted.is_err() {
                errand.more_posts = true;
                return posted;
            }
        }
        let table = if showing == Showing::EvenUnchanged { &current } else { table };
        let scene = self.scene(table, language).await?;
        let drawn = match (screen::draw_slot(&scene, table, slot), slot, showing) {
            (None, Slot::Round(round), Showing::EvenUnchanged) => {
                let record = screen::draw_post(&scene, table, Post::Round { round });
                record.map(|content| Drawn { content, edit_only: true })
            }
            (drawn, ..) => drawn,
        };
        let Some(drawn) = drawn else { return Ok(Call::None) };
        self.screens.show(to, table.id, slot, drawn, showing).await
    }

    async fn reply(&self, to: Recipient, body: &Body) -> Result<Call, Mishap> {
        match body {
            Body::Message(content) => drop(self.api.send(to, content, false).await?),
            Body::Document(document) => {
                self.api.send_document(to, document).await.map_err(|failure| match failure {
                    // A group may forbid files and still take text.
                    Failure::Unreachable(reason) => Failure::Rejected(reason),
                    other => other,
                })?
            }
        }
        Ok(Call::Send)
    }

    /// Sends the oldest post, if any, that the table owes this place.
    /// It is drawn from the table as it now stands.
    async fn post(
        &self,
        to: Recipient,
        language: Language,
        announced: &Table,
        place: Place,
        errand: &mut Errand,
    ) -> Result<Call, Mishap> {
        let mut owed = self.ledger.owed(announced.id).await?;
        let table = self.host.table(announced.id).await?;
        owed.retain(|(_, post)| post.place(table.place) == place);
        let Some(&(_, post)) = owed.first() else { return Ok(Call::None) };
        errand.posts =
            owed.iter().filter(|(_, other)| other.says_the_same(post)).map(|(id, _)| *id).collect();
        errand.more_posts = owed.len() > errand.posts.len();
        errand.posts_wait = place == table.place && (place.is_group() || table.sitting().is_some());
        errand.proves_reach = matches!(post, Post::Seated { .. }) || table.cannot_reach(place.chat);

        let scene = self.scene(&table, language).await?;
        let Some(content) = screen::draw_post(&scene, &table, post) else { return Ok(Call::None) };
        let (slot, showing) = match post {
            Post::Round { round } => (Slot::Round(round), Showing::IfChanged),
            Post::Away { .. } => (Slot::Absences, Showing::Anew),
            _ => return Ok(self.api.send(to, &content, false).await.map(|_| Call::Send)?),
        };
        self.screens.show(to, table.id, slot, Drawn { content, edit_only: false }, showing).await
    }

    async fn scene(&self, table: &Table, language: Language) -> Result<Scene<'_>, StoreError> {
        let title = self.people.title(table.place.chat.group()).await?;
        let players = self.people.identities(&table.players()).await?;
        Ok(Scene::new(language, &self.bot_name, table.id, title, &players))
    }
}
