//! Who is speaking and where, from Telegram's ids to our own.

use std::time::Duration;

use teloxide::types::{self, ChatId, ChatKind, ChatPublic, Message, PublicChatKind, User};

use super::{Age, Ticket};
use crate::{
    service::{Person, StoreError},
    table::{Chat, GroupId, InviteCode, Language, MessageId, Place, Rejection},
    telegram::{
        Bot,
        client::ChatInfo,
        handlers::{Handled, Request, Sender, membership},
        render::Notice,
    },
};

/// Short, since other updates wait meanwhile.
const ASK_WITHIN: Duration = Duration::from_secs(1);

/// The language to use until the chat's own is known.
pub fn fallback_language(bot: &Bot, user: Option<&User>) -> Language {
    let tag = user.and_then(|user| user.language_code.as_deref());
    tag.and_then(Language::for_telegram).unwrap_or(bot.service.policy.default_language)
}

pub async fn upsert_person(bot: &Bot, user: &User) -> Result<Person, StoreError> {
    let telegram_id = ChatId::from(user.id).0;
    bot.service
        .people
        .upsert_person(telegram_id, &user.first_name, user.language_code.as_deref())
        .await
}

/// Whether this is the private chat of someone of whom nothing is stored.
pub async fn is_unknown(bot: &Bot, chat: &types::Chat) -> bool {
    chat.is_private() && matches!(bot.service.people.find_chat(chat.id.0).await, Ok(None))
}

/// Fails unless the bot answers in this chat. A card in inline mode has no chat, and counts as private.
/// `code` is that of the invitation which the update names.
pub async fn admit(
    bot: &Bot,
    chat: Option<&types::Chat>,
    account: i64,
    code: Option<InviteCode>,
) -> Handled<()> {
    let service = &bot.service;
    let Some(group) = chat.filter(|chat| is_group(chat)) else {
        return service
            .admits_person(account, code)
            .await?
            .then_some(())
            .ok_or(Notice::NotServed(account));
    };
    // A listed group may have become this supergroup.
    membership::look_for_upgrade(bot, group).await?;
    admit_group(bot, group.id.0).await?;
    Ok(service.check_not_blocked(account)?)
}

pub async fn admit_group(Bot { service, .. }: &Bot, group: i64) -> Handled<()> {
    if service.serves_group(group).await? {
        Ok(())
    } else if service.is_blocked_group(group).await? {
        Err(Rejection::GroupBlocked.into())
    } else {
        Err(Notice::NotServed(group))
    }
}

/// The forum topic of a message. An ordinary reply has a thread id too, but only a topic can be written to.
pub fn topic(message: &Message) -> Option<i32> {
    message.thread_id.filter(|_| message.is_topic_message).map(|thread| thread.0.0)
}

pub fn is_group(chat: &types::Chat) -> bool {
    chat.is_group() || chat.is_supergroup()
}

fn is_forum(chat: &types::Chat) -> bool {
    matches!(&chat.kind,
        ChatKind::Public(ChatPublic { kind: PublicChatKind::Supergroup(group), .. }) if group.is_forum)
}

/// Whether the group has topics. If they have been switched off, which Telegram sends no update about, it moves
/// the group's tables out of them. `topic` is that of the update's message, which keeps its topic even then.
async fn has_topics(
    bot: &Bot,
    chat: &types::Chat,
    group: GroupId,
    topic: Option<i32>,
) -> Handled<bool> {
    if is_forum(chat)
        || (topic.is_none() && !bot.service.chat_store.has_tables_in_topics(group).await?)
    {
        return Ok(is_forum(chat));
    }
    // Ask Telegram first: the update may predate topics being switched on, and the move cannot be undone.
    let are_off = ask_about(bot, chat).await.is_some_and(|now| !now.is_forum);
    if are_off {
        bot.outbound.leave_topics(group).await?;
    }
    Ok(!are_off)
}

async fn ask_about(bot: &Bot, chat: &types::Chat) -> Option<ChatInfo> {
    bot.clock.within(ASK_WITHIN, bot.api.chat(chat.id.0)).await?.ok()
}

/// The group's copy of the channel post among whose comments this message stands.
async fn commented_post(bot: &Bot, message: &Message) -> Option<MessageId> {
    let first = message
        .thread_id
        .filter(|_| {
            !message.is_topic_message && !is_forum(&message.chat) && is_group(&message.chat)
        })?
        .0;
    let is_a_post = match message.reply_to_message().filter(|parent| parent.id == first) {
        Some(parent) => parent.is_automatic_forward(),
        // A reply to another comment does not show the post, so ask whether the group has a channel.
        None => ask_about(bot, &message.chat).await?.linked_chat_id.is_some(),
    };
    is_a_post.then_some(MessageId(first.0))
}

/// Where an update comes from.
pub struct Origin<'a> {
    pub chat: Option<&'a types::Chat>,
    /// The command's message, or the button's.
    pub message: Option<&'a Message>,
    pub sender: Sender,
    /// The Telegram id under which the sender's inputs are counted.
    pub account: i64,
    pub is_tap: bool,
    pub age: Age,
    pub ticket: Ticket,
}

impl Origin<'_> {
    /// Builds the request. Call [`admit`] first, which also finds out about an upgrade.
    pub async fn request(self, bot: &Bot) -> Handled<Request<'_>> {
        let Self { chat, message, mut sender, account, is_tap, age, ticket } = self;
        let (mut topic, mut comments_on) = (message.and_then(topic), None);
        let (chat, telegram_chat, language, settings) = match (chat, &mut sender) {
            (Some(chat), sender) if is_group(chat) => {
                let (title, person) = (chat.title().unwrap_or_default(), sender.person());
                let group =
                    bot.service.people.upsert_group(chat.id.0, title, person, false).await?;
                if let Some(person) = person {
                    bot.service.note_group_member(group.id, person.id).await;
                }
                if !has_topics(bot, chat, group.id, topic).await? {
                    topic = None;
                }
                if let Some(message) = message {
                    comments_on = commented_post(bot, message).await;
                }
                (Chat::Group(group.id), chat.id.0, group.language, group.settings)
            }
            (_, Sender::Person(person)) => {
                if message.is_some() && person.topic != topic {
                    bot.service.chat_store.set_topic(person.id, topic).await?;
                    person.topic = topic;
                }
                (Chat::Private(person.id), person.telegram_id, person.language, person.settings)
            }
            (_, Sender::Anonymous { .. }) => return Err(Rejection::Anonymous.into()),
        };
        Ok(Request {
            bot,
            place: Place::of(chat, topic),
            comments_on,
            telegram_chat,
            language,
            settings,
            sender,
            account,
            is_tap,
            age,
            ticket,
            admins: Default::default(),
        })
    }
}
