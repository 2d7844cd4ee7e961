//! One command or tap: who it came from, where, and how it can be answered.

use tokio::sync::OnceCell;

use super::admins::{self, AdminList};
use crate::{
    service::{Error, Person, StoreError},
    table::{
        Actor, Chat, Command, Language, MessageId, Place, Rejection, Right, Settings, TableId,
        TableView,
    },
    telegram::{
        Bot,
        action::Link,
        inbound::{Age, Ticket},
        outbound::{Asker, Body, Reply},
        render::{Content, Notice, RenderContext, questions},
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

pub struct Request<'a> {
    pub bot: &'a Bot,
    pub place: Place,
    /// The channel post among whose comments it was made.
    pub comments_on: Option<MessageId>,
    /// Telegram's id of the chat that it came from. After an upgrade, the group may have a newer one.
    pub telegram_chat: i64,
    pub language: Language,
    /// The settings of this chat.
    pub settings: Settings,
    pub sender: Sender,
    pub account: i64,
    pub is_tap: bool,
    pub age: Age,
    pub ticket: Ticket,
    /// Held from when it is first needed, so that two quick requests of an admin take effect in order.
    pub admins: OnceCell<AdminList>,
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

/// A handler's result. The error is the notice to show the sender.
pub type Handled<T = Answer> = Result<T, Notice>;

impl From<Rejection> for Notice {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<StoreError> for Notice {
    fn from(error: StoreError) -> Self {
        log::error!("the database failed: {error}");
        if error.is_damage() { Self::Damaged } else { Self::NotSaved }
    }
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        match error {
            Error::Rejected(rejection) => rejection.into(),
            Error::NotFound => Self::UnknownButton,
            Error::Damaged => Self::Damaged,
            Error::Panicked | Error::Erasing => Self::Failed,
            Error::Store(error) => error.into(),
        }
    }
}

impl Request<'_> {
    pub fn in_group(&self) -> bool {
        self.place.is_group()
    }

    pub fn person(&self) -> Handled<Person> {
        Ok(self.sender.person().ok_or(Rejection::Anonymous)?)
    }

    pub async fn is_admin(&self, group: Chat) -> Handled<bool> {
        let user = match self.sender {
            Sender::Anonymous { admin } => return Ok(admin),
            Sender::Person(person) => person.telegram_id,
        };
        let address = self.bot.service.people.address(group).await?;
        let Some(group) = group.group().and(address) else { return Ok(false) };
        let list = || admins::list(self.bot, group.telegram_id, &self.ticket);
        self.admins.get_or_init(list).await.has(user).ok_or(Notice::Failed)
    }

    /// The sender, as far as they are known without asking Telegram.
    pub fn actor(&self) -> Actor {
        let person = self.sender.person();
        Actor {
            person: person.map(|person| person.id),
            chat: self.place.chat,
            admin: self.sender.is_anonymous_admin(),
            invited_to: None,
            reachable: person.is_some_and(|person| person.reachable),
            in_app: false,
        }
    }

    /// Asks Telegram whether the sender is an admin, if this right depends on that.
    pub async fn actor_for(&self, table: &TableView, right: Right) -> Handled<Actor> {
        match table.home.chat().filter(|_| table.access.needs_admin(right)) {
            Some(chat) => Ok(Actor { admin: self.is_admin(chat).await?, ..self.actor() }),
            None => Ok(self.actor()),
        }
    }

    pub async fn view(&self, id: TableId) -> Handled<TableView> {
        Ok(self.bot.service.view(self.actor(), id).await?)
    }

    /// The open tables that a command can mean: those of this topic, or in private the sender's own.
    pub async fn tables(&self) -> Handled<Vec<TableView>> {
        Ok(self.bot.service.tables(self.actor(), self.place.topic).await?)
    }

    /// Gives a table a command for which being an admin makes no difference.
    pub async fn act(&self, id: TableId, command: Command) -> Handled<TableView> {
        Ok(self.bot.service.act(self.actor(), id, command).await?)
    }

    /// Shows a table, or the sender's hand, in a new message at the end of this chat.
    pub async fn resend(&self, id: TableId) -> Handled {
        self.bot.outbound.resend(id, self.place).await?;
        Ok(Answer::Nothing)
    }

    /// Replies to the request. Anyone can tap a group's button any number of times, so the same reply
    /// to a tap goes there once a minute at most.
    pub fn reply_with(&self, body: Body) -> Answer {
        let group_tap = self.is_tap && self.in_group();
        self.send(body, group_tap && self.bot.limits.is_some());
        if group_tap { Answer::Toast(Notice::Below) } else { Answer::Nothing }
    }

    pub fn reply(&self, content: Content) -> Answer {
        self.reply_with(Body::Message(content))
    }

    /// The message, unless it is from before an upgrade: its id would then name another message in the
    /// supergroup.
    pub async fn editable(&self, message: Option<MessageId>) -> Handled<Option<MessageId>> {
        let address = self.bot.service.people.address(self.place.chat).await?;
        Ok(message.filter(|_| address.is_some_and(|to| to.telegram_id == self.telegram_chat)))
    }

    pub fn edit(&self, message: MessageId, content: Content) {
        self.bot.outbound.reply(Reply::new(self.place, Body::Edit(message, content)));
    }

    /// A long reply. If it pushes a hand out of sight, it gets a button that resends the hand.
    pub async fn reply_long(&self, content: Content) -> Handled {
        Ok(self.reply(questions::with_hand_button(self.language, content, self.has_hand().await?)))
    }

    pub async fn has_hand(&self) -> Handled<bool> {
        Ok(!self.in_group()
            && self.tables().await?.iter().any(|table| table.match_view().is_some()))
    }

    pub async fn context(&self, table: &TableView) -> Handled<RenderContext> {
        let names = self.bot.service.people.names(table).await?;
        Ok(RenderContext::new(self.language, self.bot.api.name(), table.clone(), names)
            .with_app(self.bot.app_url.clone(), self.bot.api.has_main_app()))
    }

    pub fn send(&self, body: Body, once_a_minute: bool) {
        self.bot.outbound.reply(Reply { once_a_minute, ..self.addressed(body, false) });
    }

    /// Says why a `command` did nothing. A group, or someone who floods, gets the same answer once a
    /// minute at most.
    pub fn refuse(&self, command: String, notice: &Notice) {
        let body = Body::Message(notice.reply(self.language, self.in_group()));
        let is_flooding = matches!(notice, Notice::Rejected(Rejection::TooFast));
        self.bot.outbound.reply(Reply {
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

    /// Counts a new group message against the sender's rate limit, and fails if they are over it.
    pub fn spend_group_message(&self) -> Handled<()> {
        let limits = self.bot.limits.as_ref().filter(|_| self.in_group() && self.age != Age::Late);
        let now = self.bot.clock.uptime();
        let has_share = limits.is_none_or(|limits| {
            limits.group_messages.take((self.account, self.telegram_chat), now)
        });
        if has_share { Ok(()) } else { Err(Rejection::TooFast.into()) }
    }
}
