//! Carries out one job: draws it, calls Telegram, and notes what came of it.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use super::{
    job::{Body, Job},
    queue::Outcome,
};
use crate::{
    api::{Api, Failure, Recipient},
    host::{Host, HostError},
    id::{MessageId, Slot, TableId},
    language::Language,
    people::People,
    screen::{self, Drawn, Scene},
    store::{Store, StoreError},
    table::{Input, Post, Table},
};

/// What a slot's message is known to show.
#[derive(Clone, Copy)]
struct Shown {
    message: Option<MessageId>,
    digest: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
enum Mishap {
    #[error(transparent)]
    Telegram(#[from] Failure),
    #[error(transparent)]
    Table(#[from] HostError),
}

impl From<StoreError> for Mishap {
    fn from(error: StoreError) -> Self {
        Self::Table(error.into())
    }
}

pub struct Courier {
    api: Api,
    store: Store,
    people: People,
    host: Arc<Host>,
    bot_name: String,
    hasher: RandomState,
    shown: Mutex<HashMap<TableId, HashMap<Slot, Shown>>>,
}

impl Courier {
    pub fn new(api: Api, store: Store, people: People, host: Arc<Host>, bot_name: String) -> Self {
        Self {
            api,
            store,
            people,
            host,
            bot_name,
            hasher: RandomState::new(),
            shown: Mutex::default(),
        }
    }

    pub async fn carry(&self, job: &Job) -> Outcome {
        let chat = job.place().chat;
        // A lobby waits to hear whether a seat's confirmation has arrived.
        let is_seat = matches!(job, Job::Post { post: Post::Seated { .. }, .. });
        let (outcome, reached) = match self.attempt(job).await {
            Ok(Outcome::Done) if is_seat => (Outcome::Done, Some(true)),
            Ok(outcome) => (outcome, None),
            Err(Mishap::Telegram(Failure::Flood(wait))) => {
                log::warn!("{chat:?} must wait {} s for Telegram's flood limit", wait.as_secs());
                return Outcome::RetryAfter(wait);
            }
            Err(Mishap::Telegram(Failure::MessageGone)) => {
                return Outcome::RetryAfter(Duration::ZERO);
            }
            Err(
                mishap @ (Mishap::Telegram(Failure::Transient(_) | Failure::BadToken)
                | Mishap::Table(HostError::Store(StoreError::Database(_)))),
            ) => {
                log::warn!("a message to {chat:?} will be tried again: {mishap}");
                return Outcome::Backoff;
            }
            Err(Mishap::Telegram(Failure::Unreachable(reason))) => {
                log::debug!("{chat:?} cannot be reached: {reason}");
                (Outcome::Done, Some(false))
            }
            Err(mishap) => {
                log::error!("a message to {chat:?} is dropped: {mishap}");
                (Outcome::Done, is_seat.then_some(false))
            }
        };
        match self.conclude(job, reached).await {
            Ok(()) => outcome,
            Err(error) => {
                log::error!("cannot note a delivery to {chat:?}: {error}");
                let may_pass = matches!(error, HostError::Store(StoreError::Database(_)));
                if is_seat && may_pass { Outcome::Backoff } else { outcome }
            }
        }
    }

    /// Notes that these tables owe nothing up to their versions, so that a restart leaves them alone.
    pub async fn settle(&self, tables: &[(TableId, u32)]) {
        if let Err(error) = self.store.settle(tables).await {
            log::warn!("cannot note which tables are up to date: {error}");
        }
    }

    pub fn forget(&self, table: TableId) {
        self.memory().remove(&table);
    }

    async fn attempt(&self, job: &Job) -> Result<Outcome, Mishap> {
        let place = job.place();
        let Some(address) = self.people.address(place.chat).await? else {
            return Ok(Outcome::NoCall);
        };
        let to = Recipient { chat: address.telegram_id, topic: place.topic };
        match job {
            Job::Reply(reply) => match &reply.body {
                Body::Message(content) => drop(self.api.send(to, content, false).await?),
                Body::Document(document) => self.api.send_document(to, document).await?,
            },
            Job::Screen { table, slot, anew } => {
                let scene = self.scene(table, address.language).await?;
                let Some(drawn) = screen::draw_slot(&scene, table, *slot) else {
                    return Ok(Outcome::NoCall);
                };
                return self.show(to, table.id, *slot, drawn, *anew).await;
            }
            Job::Post { table, post, .. } => {
                // A seat is confirmed only while it is still held.
                let table = match post {
                    Post::Seated { .. } => &self.host.table(table.id).await?,
                    _ => table,
                };
                let scene = self.scene(table, address.language).await?;
                let Some(content) = screen::draw_post(&scene, table, *post) else {
                    return Ok(Outcome::NoCall);
                };
                if let Post::Round { round } = *post {
                    let drawn = Drawn { content, edit_only: false };
                    return self.show(to, table.id, Slot::Round(round), drawn, false).await;
                }
                self.api.send(to, &content, false).await?;
            }
        }
        Ok(Outcome::Done)
    }

    /// Reports on reach before the post is struck off, so that a crash between them loses neither.
    async fn conclude(&self, job: &Job, reached: Option<bool>) -> Result<(), HostError> {
        if let (Some(reached), Some(person)) = (reached, job.place().chat.person()) {
            self.people.set_reachable(person, reached).await?;
            match job.table().filter(|_| reached) {
                Some(table) => {
                    drop(self.host.apply(table.id, Input::Reach { person, reached }).await?)
                }
                None => self.host.note_unreachable(person).await?,
            }
        }
        if let Job::Post { id, .. } = job {
            self.store.remove_post(*id).await?;
        }
        Ok(())
    }

    async fn scene(&self, table: &Table, language: Language) -> Result<Scene<'_>, StoreError> {
        let title = self.people.title(table.place.chat.group()).await?;
        let players = self.people.identities(&table.players()).await?;
        Ok(Scene::new(language, &self.bot_name, table.id, title, &players))
    }

    /// Brings a slot's message up to date, by an edit if it can.
    async fn show(
        &self,
        to: Recipient,
        table: TableId,
        slot: Slot,
        Drawn { content, edit_only }: Drawn,
        anew: bool,
    ) -> Result<Outcome, Mishap> {
        let remembered = self.memory().get(&table).and_then(|slots| slots.get(&slot).copied());
        let before = match remembered {
            Some(shown) => shown,
            None => Shown { message: self.store.message(table, slot).await?, digest: None },
        };
        let digest = Some(self.hasher.hash_one(&content));
        let remember = |message, digest| {
            self.memory().entry(table).or_default().insert(slot, Shown { message, digest });
        };
        match before.message.filter(|_| edit_only || !anew) {
            Some(_) if before.digest == digest => return Ok(Outcome::NoCall),
            Some(message) => {
                let edited = self.api.edit(to.chat, message, &content).await;
                let is_gone = edited == Err(Failure::MessageGone);
                // A failed edit may have been made all the same, so what is shown is then unknown.
                remember(Some(message).filter(|_| !is_gone), digest.filter(|_| edited.is_ok()));
                edited?;
            }
            None if edit_only => return Ok(Outcome::NoCall),
            None => {
                let message = self.api.send(to, &content, matches!(slot, Slot::Round(_))).await?;
                remember(Some(message), digest);
                if let Err(error) = self.store.set_message(table, slot, message).await {
                    log::error!("cannot store a message's id for table {}: {error}", table.0);
                }
                if let Some(replaced) = before.message {
                    self.api.delete(to.chat, replaced).await;
                }
            }
        }
        Ok(Outcome::Done)
    }

    fn memory(&self) -> MutexGuard<'_, HashMap<TableId, HashMap<Slot, Shown>>> {
        self.shown.lock().expect("nothing panics while it holds the shown screens")
    }
}
