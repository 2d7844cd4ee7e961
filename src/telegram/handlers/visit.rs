//! One command or tap: who it came from, where, and how it can be answered.

use std::sync::Arc;

use tokio::sync::OnceCell;

use super::{
    Services, Turn,
    admins::{self, AdminList},
    late::Age,
};
use crate::{
    service::{HostError, Person},
    store::StoreError,
    table::{
        Chat, Command, Input, Language, MessageId, PersonId, Place, Refusal, Requester, Right,
        Settings, Table, TableId,
    },
    telegram::{
        action::Link,
        outbound::{Asker, Body, Reply},
        render::{Content, Notice, Scene, questions},
    },
};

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
    /// The channel post among whose comments it was made.
    pub comments_on: Option<MessageId>,
    /// The chat that it came from, which an upgrade may since have left behind.
    pub telegram_chat: i64,
    pub language: Language,
    /// The chat's own.
    pub settings: Settings,
    pub sender: Sender,
    pub account: i64,
    pub is_tap: bool,
    pub age: Age,
    pub(super) turn: Turn,
    /// Held from when it is first needed, so that two quick requests of an admin take effect in order.
    pub(super) admins: OnceCell<AdminList>,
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

impl From<Refusal> for Setback {
    fn from(refusal: Refusal) -> Self {
        Self(Notice::Refused(refusal))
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
            HostError::Refused(refusal) => refusal.into(),
            HostError::NoSuchTable => Self(Notice::UnknownButton),
            HostError::Damaged => Self(Notice::Damaged),
            HostError::Panicked | HostError::Erased => Self(Notice::Failed),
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
        let user = match self.sender {
            Sender::Anonymous { admin } => return Ok(admin),
            Sender::Person(person) => person.telegram_id,
        };
        let address = self.services.people.address(group).await?;
        let Some(group) = group.group().and(address) else { return Ok(false) };
        let list = || admins::list(self.services, group.telegram_id, &self.turn);
        Ok(self.admins.get_or_init(list).await.has(user).ok_or(Notice::Failed)?)
    }

    /// The sender, as far as they are known without asking Telegram.
    pub fn requester(&self) -> Requester {
        let admin = self.sender.is_anonymous_admin();
        Requester { person: self.person_id(), chat: self.place.chat, admin }
    }

    /// Asks Telegram whether the sender is an admin, if this right hangs on that.
    pub async fn requester_for(&self, table: &Table, right: Right) -> Handled<Requester> {
        let by = self.requester();
        let matters =
            !table.allows(by, right) && table.allows(Requester { admin: true, ..by }, right);
        Ok(Requester {
            admin: by.admin || (matters && self.is_admin(table.place.chat).await?),
            ..by
        })
    }

    pub async fn own_table(&self, id: TableId) -> Handled<Arc<Table>> {
        Ok(self.services.host.table_for(id, self.requester()).await?)
    }

    /// Gives a table a command for which being an admin makes no difference.
    pub async fn command(&self, id: TableId, command: Command) -> Result<Arc<Table>, HostError> {
        self.services.host.apply(id, Input::Command(self.requester(), command)).await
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
        self.services.delivery.reply(Reply::new(self.place, Body::Edit(message, content)));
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
        Ok(Scene::new(self.language, &self.services.api.name(), table, title, &cast))
    }

    pub fn send(&self, body: Body, once_a_minute: bool) {
        self.services.delivery.reply(Reply { once_a_minute, ..self.addressed(body, false) });
    }

    /// Says why a `command` did nothing. A group hears that once a minute, and so does someone who floods.
    pub fn refuse(&self, command: String, notice: &Notice) {
        let body = Body::Message(notice.reply(self.language, self.in_group()));
        let is_flooding = matches!(notice, Notice::TooFast);
        self.services.delivery.reply(Reply {
            once_a_minute: self.in_group() || is_flooding,
            refuses: (!is_flooding && self.age != Age::Late).then_some(command),
            ..self.addressed(body, is_flooding)
        });
    }

    fn addressed(&self, body: Body, is_flooding: bool) -> Reply {
        Reply {
            comments_on: self.comments_on,
            asker: Some(Asker { account: self.account, is_flooding }),
            is_backlog: self.age != Age::Fresh,
            ..Reply::new(self.place, body)
        }
    }

    /// Fails if the sender has had their share of a group's new messages.
    pub fn spend_group_message(&self) -> Handled<()> {
        let limits =
            self.services.allowances.as_ref().filter(|_| self.in_group() && self.age != Age::Late);
        let now = self.services.clock.uptime();
        let has_share =
            limits.is_none_or(|limits| limits.group_message(self.account, self.telegram_chat, now));
        if has_share { Ok(()) } else { Err(Notice::TooFast.into()) }
    }
}
