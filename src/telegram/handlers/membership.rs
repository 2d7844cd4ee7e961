//! Updates about the chats themselves: the bot is added, muted, kicked or blocked, a topic is reopened,
//! a member leaves, or a group becomes a supergroup.

use std::time::Duration;

use futures_util::future::join_all;
use jiff::SignedDuration;
use teloxide::types::{
    self, ChatId, ChatMember, ChatMemberKind, ChatMemberUpdated, Message, MessageKind,
};

use super::Handled;
use crate::{
    table::{Chat, Home, Place},
    telegram::{
        Bot,
        action::LOWEST_GROUP_ID,
        inbound::{
            Ticket,
            origin::{admit_group, fallback_language, is_group, is_unknown, topic, upsert_person},
        },
        outbound::Reply,
        render::{Notice, guide},
    },
};

/// Short, since other updates wait meanwhile and a failed send would reveal the upgrade too.
const ASK_WITHIN: Duration = Duration::from_secs(1);
/// Within this long of an upgrade, the bot's "joining" the supergroup is part of it.
const UPGRADE_LASTS: SignedDuration = SignedDuration::from_mins(10);
const RETRY_EVERY: Duration = Duration::from_secs(2);
/// Enough for ten minutes.
const RETRIES: u32 = 300;

fn may_write(member: &ChatMember) -> bool {
    match &member.kind {
        ChatMemberKind::Restricted(rights) => rights.is_member && rights.can_send_messages,
        other => other.is_present(),
    }
}

/// Retries `note` while the database fails, since Telegram does not send such an update again. Do not
/// use it to record that a chat is closed: by then that may be outdated, and nothing would correct it.
async fn retry_until_stored<T, Try>(
    bot: &Bot,
    ticket: &Ticket,
    note: impl Fn() -> Try,
) -> Handled<T>
where
    Try: Future<Output = Handled<T>>,
{
    for _ in 0..RETRIES {
        match note().await {
            Err(Notice::NotSaved) => ticket.release(),
            other => return other,
        }
        bot.clock.sleep(RETRY_EVERY).await;
    }
    note().await
}

pub async fn on_change(bot: &Bot, change: &ChatMemberUpdated, ticket: &Ticket) -> Handled<()> {
    let note = || note_change(bot, change);
    if may_write(&change.new_chat_member) {
        retry_until_stored(bot, ticket, note).await
    } else {
        note().await
    }
}

async fn note_change(bot: &Bot, change: &ChatMemberUpdated) -> Handled<()> {
    if is_group(&change.chat) {
        return on_group_change(bot, change).await;
    }
    // Someone who has erased themselves is likely to block the bot next, and must stay unknown.
    if change.chat.is_private() && !is_unknown(bot, &change.chat).await {
        let (service, person) = (&bot.service, upsert_person(bot, &change.from).await?.id);
        let reached = change.new_chat_member.is_present();
        service.report_delivery(Place::private(person), None, reached).await?;
        if reached {
            bot.outbound.resend_hands(person, true).await?;
        }
    }
    Ok(())
}

async fn on_group_change(bot: &Bot, change: &ChatMemberUpdated) -> Handled<()> {
    let ChatMemberUpdated { chat, from, old_chat_member: old, new_chat_member: new, .. } = change;
    look_for_upgrade(bot, chat).await?;
    let mut group = bot.service.people.find_group(chat.id.0).await?;
    if group.is_some_and(|group| group.telegram_id != chat.id.0) {
        return Ok(());
    }
    let upgraded_at = group.and_then(|group| group.upgraded_at);
    let is_upgrade = upgraded_at.is_some_and(|at| bot.clock.now() < at + UPGRADE_LASTS);
    if new.is_present() && !old.is_present() && !is_upgrade {
        match admit_group(bot, chat.id.0).await {
            Err(notice @ (Notice::NotServed(_) | Notice::Rejected(_))) => {
                let refusal = notice.reply(fallback_language(bot, Some(from)), true);
                bot.outbound.reply(Reply::to_stranger(chat.id.0, None, refusal));
                return Ok(());
            }
            admitted => admitted?,
        }
        // An anonymous admin appears as one of Telegram's own bots.
        let by = if from.is_bot { None } else { Some(upsert_person(bot, from).await?) };
        let title = chat.title().unwrap_or_default();
        let group =
            group.insert(bot.service.people.upsert_group(chat.id.0, title, by, true).await?);
        let place = Place { chat: Chat::Group(group.id), topic: None };
        let welcome = guide::welcome(group.language, true, &bot.api.name(), None);
        bot.outbound.reply(Reply::notice(place, welcome));
    }
    let Some(group) = group else { return Ok(()) };
    if !may_write(new) {
        return Ok(bot.service.report_group_lost(group.id).await?);
    }
    let is_back = !may_write(old) && !is_upgrade;
    Ok(bot
        .outbound
        .try_group_again(group.id, |table| is_back || table.cannot_reach(Chat::Group(group.id)))
        .await?)
}

/// Handles an upgrade, a member's leaving or a reopened topic. Returns whether the message was one of those.
pub async fn on_service_message(bot: &Bot, message: &Message, ticket: &Ticket) -> Handled<bool> {
    retry_until_stored(bot, ticket, || note_service_message(bot, message)).await
}

async fn note_service_message(bot: &Bot, message: &Message) -> Handled<bool> {
    let (service, chat) = (&bot.service, message.chat.id.0);
    if let Some(new) = message.migrate_to_chat_id() {
        service.upgrade_group(chat, new.0).await?;
    } else if let Some(old) = message.migrate_from_chat_id() {
        service.upgrade_group(old.0, chat).await?;
    } else if let Some(user) = message.left_chat_member()
        && let Some(group) = bot.service.people.find_group(chat).await?
        && let Some(Chat::Private(person)) =
            bot.service.people.find_chat(ChatId::from(user.id).0).await?
    {
        let is_removed = message.from.as_ref().is_some_and(|by| by.id != user.id);
        service.report_left_group(group.id, person, is_removed).await?;
    } else if let MessageKind::ForumTopicReopened(_) | MessageKind::GeneralForumTopicUnhidden(_) =
        message.kind
        && let Some(group) = bot.service.people.find_group(chat).await?
    {
        let home = Home::Group { group: group.id, topic: topic(message) };
        bot.outbound.try_group_again(group.id, |table| table.home() == home).await?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Telegram keeps the notices of an upgrade for only a day. So when the bot meets a supergroup for the
/// first time, it asks whether a group of the same title has become it.
pub async fn look_for_upgrade(bot: &Bot, chat: &types::Chat) -> Handled<()> {
    let id = chat.id.0;
    if id > LOWEST_GROUP_ID || bot.service.people.find_group(id).await?.is_some() {
        return Ok(());
    }
    let title = chat.title().unwrap_or_default();
    let namesakes = bot.service.chat_store.groups_titled(title, LOWEST_GROUP_ID).await?;
    let ask = |&old: &i64| bot.clock.within(ASK_WITHIN, bot.api.upgrade_of(old));
    let answers = join_all(namesakes.iter().map(ask)).await;
    for (old, answer) in namesakes.into_iter().zip(answers) {
        if let Some(new) = answer.flatten() {
            bot.service.upgrade_group(old, new).await?;
        }
    }
    Ok(())
}
