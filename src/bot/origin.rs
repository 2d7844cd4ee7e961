//! Who is speaking and where, from Telegram's ids to our own.

use teloxide::types::{self, ChatId, Message, User};

use super::{
    Services, Turn, gate, membership,
    visit::{Handled, Sender, Visit},
};
use crate::{
    id::{Chat, Place},
    language::Language,
    people::Person,
    screen::Notice,
    store,
};

/// The language to use until the chat's own is known.
pub fn first_language(services: &Services, user: Option<&User>) -> Language {
    let tag = user.and_then(|user| user.language_code.as_deref());
    tag.and_then(Language::for_telegram).unwrap_or(services.people.default_language())
}

pub async fn meet(services: &Services, user: &User) -> store::Result<Person> {
    let telegram_id = ChatId::from(user.id).0;
    services.people.meet_person(telegram_id, &user.first_name, user.language_code.as_deref()).await
}

/// An ordinary reply has a thread id too, but only a forum's topic can be written to.
pub fn topic(message: &Message) -> Option<i32> {
    message.thread_id.filter(|_| message.is_topic_message).map(|thread| thread.0.0)
}

pub fn is_group(chat: &types::Chat) -> bool {
    chat.is_group() || chat.is_supergroup()
}

/// Where an update comes from.
pub struct Origin<'a> {
    pub chat: Option<&'a types::Chat>,
    pub topic: Option<i32>,
    pub sender: Sender,
    /// The Telegram id under which the sender's inputs are counted.
    pub account: i64,
    pub turn: Turn,
}

impl Origin<'_> {
    pub async fn visit<'s>(self, services: &'s Services, is_tap: bool) -> Handled<Visit<'s>> {
        let sender = self.sender;
        let person = sender.person();
        let (place, telegram_chat, language, settings) = match self
            .chat
            .filter(|chat| is_group(chat))
        {
            Some(chat) => {
                membership::look_for_upgrade(services, chat).await?;
                let title = chat.title().unwrap_or_default();
                let group = services.people.meet_group(chat.id.0, title, person, false).await?;
                gate::note_visitor(services, group.id, person).await;
                (
                    Place { chat: Chat::Group(group.id), topic: self.topic },
                    chat.id.0,
                    group.language,
                    group.settings,
                )
            }
            None => {
                let person = person.ok_or(Notice::Anonymous)?;
                (Place::private(person.id), person.telegram_id, person.language, person.settings)
            }
        };
        let Self { account, turn, .. } = self;
        Ok(Visit {
            services,
            place,
            telegram_chat,
            language,
            settings,
            sender,
            account,
            is_tap,
            turn,
        })
    }
}
