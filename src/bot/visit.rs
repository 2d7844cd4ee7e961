//! One command or tap: who it came from, where, and how it can be answered.

use std::time::Duration;

use super::{Services, Turn};
use crate::{
    action::Link,
    api::persist_for,
    delivery::{Asker, Body, Reply},
    host::HostError,
    id::{Chat, MessageId, PersonId, Place},
    language::Language,
    people::Person,
    screen::{Content, Notice, Scene, questions},
    settings::Settings,
    store::StoreError,
    table::Table,
};

/// Leaves time to answer a tap.
const ADMINS_WITHIN: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Sender {
    Person(Person),
    /// Someone who writes in the name of the group, which only an admin can, or of a channel.
    Anonymous {
        admin: bool,
    },
}

impl Sender {
    pub fn is_anonymous_admin(self) -> bool {
        matches!(self, Self::Anonymous { admin: true })
    }

    pub fn person(self) -> Option<Person> {
        match self {
            Self::Person(person) => Some(person),
            Self::Anonymous { .. } => None,
        }
    }
}

pub struct Visit<'a> {
    pub services: &'a Services,
    pub place: Place,
    /// The chat that it came from, which an upgrade may since have left behind.
    pub telegram_chat: i64,
    pub language: Language,
    /// The chat's own.
    pub settings: Settings,
    pub sender: Sender,
    pub account: i64,
    pub is_tap: bool,
    pub(super) turn: Turn,
}

/// How a tap that worked is answered. A command that worked needs nothing more.
pub enum Answer {
    Nothing,
    Toast(Notice),
    /// Plain text that only the tapper sees.
    Alert(String),
    /// Take the person to the private chat.
    Follow(Link),
}

/// Why a command or a tap did nothing.
pub struct Setback(pub Notice);

pub type Handled<T = Answer> = Result<T, Setback>;

impl From<Notice> for Setback {
    fn from(notice: Notice) -> Self {
        Self(notice)
    }
}

impl From<StoreError> for Setback {
    fn from(error: StoreError) -> Self {
        log::error!("the database failed: {error}");
        Self(if error.is_damage() { Notice::Damaged } else { Notice::NotSaved })
    }
}

impl From<HostError> for Setback {
    fn from(error: HostError) -> Self {
        match error {
            HostError::Refused(refusal) => Self(Notice::Refused(refusal)),
            HostError::NoSuchTable => Self(Notice::UnknownButton),
            HostError::Damaged => Self(Notice::Damaged),
            HostError::Panicked => Self(Notice::Failed),
            HostError::Store(error) => error.into(),
        }
    }
}

impl Visit<'_> {
    pub fn in_group(&self) -> bool {
        self.place.is_group()
    }

    pub fn person(&self) -> Handled<Person> {
        Ok(self.sender.person().ok_or(Notice::Anonymous)?)
    }

    pub fn person_id(&self) -> Option<PersonId> {
        self.sender.person().map(|person| person.id)
    }

    pub fn sits_at(&self, table: &Table) -> bool {
        self.person_id().is_some_and(|person| table.seats(person))
    }

    pub async fn is_admin(&self, group: Chat) -> Handled<bool> {
        let (api, clock) = (&self.services.api, &self.services.clock);
        let user = match self.sender {
            Sender::Anonymous { admin } => return Ok(admin),
            Sender::Person(person) => person.telegram_id,
        };
        let Some(group) = self.services.people.address(group).await? else { return Ok(false) };
        self.turn.give_way();
        let asked = persist_for(clock, ADMINS_WITHIN, || api.admins(group.telegram_id)).await;
        asked.map(|admins| admins.contains(&user)).map_err(|failure| {
            log::warn!("cannot get a group's admins: {failure}");
            Notice::Failed.into()
        })
    }

    /// Anyone can tap a group's button any number of times, so there it speaks once a minute.
    pub fn reply_with(&self, body: Body) -> Answer {
        let group_tap = self.is_tap && self.in_group();
        self.send(body, group_tap && self.services.allowances.is_some());
        if group_tap { Answer::Toast(Notice::Below) } else { Answer::Nothing }
    }

    pub fn reply(&self, content: Content) -> Answer {
        self.reply_with(Body::Message(content))
    }

    /// After an upgrade, a message's id would name some other message in the supergroup.
    pub async fn editable(&self, message: Option<MessageId>) -> Handled<Option<MessageId>> {
        let address = self.services.people.address(self.place.chat).await?;
        Ok(message.filter(|_| address.is_some_and(|to| to.telegram_id == self.telegram_chat)))
    }

    pub fn edit(&self, message: MessageId, content: Content) {
        let (place, body) = (self.place, Body::Edit(message, content));
        self.services.delivery.reply(Reply { place, body, once_a_minute: false, asker: None });
    }

    /// A long reply that has nothing to do with the match in play, if there is one.
    pub async fn reply_aside(&self, content: Content) -> Handled {
        Ok(self.reply(questions::with_way_back(self.language, content, self.has_hand().await?)))
    }

    pub async fn has_hand(&self) -> Handled<bool> {
        if self.in_group() {
            return Ok(false);
        }
        let tables = self.services.host.tables_at(self.place).await?;
        Ok(tables.iter().any(|table| table.sitting().is_some()))
    }

    pub async fn scene(&self, table: &Table) -> Handled<Scene> {
        let people = &self.services.people;
        let title = people.title(table.place.chat.group()).await?;
        let cast = people.identities(&table.cast()).await?;
        Ok(Scene::new(self.language, &self.services.bot_name, table, title, &cast))
    }

    pub fn send(&self, body: Body, once_a_minute: bool) {
        self.send_as(body, once_a_minute, false);
    }

    /// Says why a command did nothing. A group, or someone who floods, hears it once a minute.
    pub fn refuse(&self, notice: &Notice) {
        let body = Body::Message(notice.reply(self.language, self.in_group()));
        let is_flooding = matches!(notice, Notice::TooFast);
        self.send_as(body, self.in_group() || is_flooding, is_flooding);
    }

    fn send_as(&self, body: Body, once_a_minute: bool, is_flooding: bool) {
        let asker = Some(Asker { account: self.account, is_flooding });
        self.services.delivery.reply(Reply { place: self.place, body, once_a_minute, asker });
    }

    /// Fails if the sender has had their share of a group's new messages.
    pub fn spend_group_message(&self) -> Handled<()> {
        let limits = self.services.allowances.as_ref().filter(|_| self.in_group());
        let now = self.services.clock.uptime();
        let has_share =
            limits.is_none_or(|limits| limits.group_message(self.account, self.telegram_chat, now));
        if has_share { Ok(()) } else { Err(Notice::TooFast.into()) }
    }
}
