//! From an update to its handler, and from a message to its request: turns away floods and late commands.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use teloxide::types::{self, ChatId, Message, Update, UpdateKind};

use super::{
    Age, ChatCommand, Ticket, TypedMove, inline,
    origin::{self, Origin, fallback_language, is_group, is_unknown, topic, upsert_person},
    parse, recent,
    taps::on_tap,
};
use crate::{
    table::{MessageId, Place, Rejection},
    telegram::{
        Bot,
        action::Link,
        handlers::{Handled, Sender, membership},
        outbound::Reply,
        render::{Notice, privacy},
        typed::Typed,
    },
};

/// How often a command for another name makes the bot ask whether it has been renamed.
const NAME_ASKED_EVERY: Duration = Duration::from_secs(5);

pub async fn handle(bot: &Bot, update: Update, ticket: Ticket) {
    // A failure here has been logged already, and there is nobody to reply to.
    let is_done = match &update.kind {
        UpdateKind::Message(message) => on_message(bot, message, ticket).await.unwrap_or(false),
        UpdateKind::MyChatMember(change) => {
            membership::on_change(bot, change, &ticket).await.is_ok()
        }
        UpdateKind::CallbackQuery(query) => return on_tap(bot, &update, query, ticket).await,
        UpdateKind::InlineQuery(query) => return drop(inline::on_query(bot, query).await),
        _ => false,
    };
    if is_done {
        note_handled(bot, &update).await;
    }
}

/// Records that an update has been handled. If this fails and the bot then crashes, the update is
/// handled twice.
pub async fn note_handled(bot: &Bot, update: &Update) {
    if let Err(error) = bot.service.chat_store.note_handled(&parse::key(update), recent::KEPT).await
    {
        log::debug!("cannot note update {}: {error}", update.id.0);
    }
}

/// Returns whether the message has had an effect that must not be repeated.
async fn on_message(bot: &Bot, message: &Message, ticket: Ticket) -> Handled<bool> {
    if membership::on_service_message(bot, message, &ticket).await? {
        return Ok(true);
    }
    if let Some(user) = message.from.as_ref().filter(|_| is_group(&message.chat)) {
        bot.service.note_in_group(ChatId::from(user.id).0);
    }
    let command = read_command(bot, message).await;
    let is_for_us = match command {
        Some(ChatCommand::Foreign) => false,
        None | Some(ChatCommand::Unknown { addressed: false, .. }) => {
            message.chat.is_private() && matches!(message.kind, types::MessageKind::Common(_))
        }
        Some(_) => true,
    };
    let account = message.sender_chat.as_ref().map(|chat| chat.id);
    let account = account.or(message.from.as_ref().map(|user| user.id.into()));
    let Some(ChatId(account)) = account.filter(|_| is_for_us) else { return Ok(false) };
    let age = Age::of(bot, message);
    let _queued = match age {
        Age::Late => Some(bot.late.wait(&ticket).await.ok_or(Notice::Late)?),
        Age::Fresh | Age::Old => None,
    };
    // Late messages are not rate-limited: they arrive all at once, however slowly they were sent.
    let limits = bot.limits.as_ref().filter(|_| age != Age::Late);
    let now = bot.clock.uptime();
    let is_flood = limits.is_some_and(|limits| !limits.inputs.take(account, now));
    if is_flood && limits.is_some_and(|limits| !limits.warnings.take(account, now)) {
        return Ok(false);
    }
    let is_about_data = matches!(command, Some(ChatCommand::Privacy | ChatCommand::Forget));
    if is_about_data && is_unknown(bot, &message.chat).await {
        let language = fallback_language(bot, message.from.as_ref());
        let content = match command {
            Some(ChatCommand::Privacy) => {
                privacy::statement(language, bot.service.policy.backups_kept, false)
            }
            _ => Notice::NothingStored.reply(language, false),
        };
        let reply = Reply::to_stranger(account, topic(message), content);
        bot.outbound.reply(Reply { once_a_minute: bot.limits.is_some(), ..reply });
        return Ok(false);
    }
    let request = async {
        // Someone whom the bot no longer serves may still read about their data and erase it.
        if !(is_about_data && message.chat.is_private()) {
            let code = match command {
                Some(ChatCommand::Start(Some(Link::Join(code)))) => Some(code),
                _ => None,
            };
            origin::admit(bot, Some(&message.chat), account, code).await?;
        }
        let sender = match (&message.sender_chat, &message.from) {
            (None, Some(user)) => Sender::Person(upsert_person(bot, user).await?),
            (chat, _) => {
                Sender::Anonymous { admin: chat.as_ref().is_some_and(|c| c.id == message.chat.id) }
            }
        };
        let (chat, message) = (Some(&message.chat), Some(message));
        Origin { chat, message, sender, account, is_tap: false, age, ticket }.request(bot).await
    };
    let request = match request.await {
        Ok(request) => request,
        Err(notice) => {
            refuse_unknown(bot, message, &notice).await?;
            return Ok(false);
        }
    };
    let asked = format!("{command:?}");
    let handled = match command {
        _ if is_flood => Err(Rejection::TooFast.into()),
        Some(command) if age == Age::Late && command.changes_something() => Err(Notice::Late),
        command => catch_panic(request.command(command)).await,
    };
    if let Err(notice) = &handled {
        request.refuse(asked, notice);
    }
    Ok(is_final(&handled))
}

async fn read_command(bot: &Bot, message: &Message) -> Option<ChatCommand> {
    let (api, text) = (&bot.api, message.text().filter(|_| message.forward_origin().is_none())?);
    let in_owners_chat = bot.service.owner(message.chat.id.0).is_some();
    let parse = || ChatCommand::parse(text, &api.name(), in_owners_chat);
    match parse() {
        Some(ChatCommand::Foreign) => {
            api.refresh_name(NAME_ASKED_EVERY).await;
            parse()
        }
        None if message.chat.is_private() => Some(ChatCommand::Move(TypedMove {
            typed: Typed::read(text)?,
            message: MessageId(message.id.0),
            sent_at: api.local_time(message.date.timestamp())?,
        })),
        command => command,
    }
}

/// Answers a sender or a chat that the bot does not serve, or could not store.
async fn refuse_unknown(bot: &Bot, message: &Message, notice: &Notice) -> Handled<()> {
    let (telegram_id, in_group) = (message.chat.id.0, is_group(&message.chat));
    let topic = topic(message);
    let content = notice.reply(fallback_language(bot, message.from.as_ref()), in_group);
    let now = bot.clock.uptime();
    if let Some(chat) = bot.service.people.find_chat(telegram_id).await? {
        bot.outbound.reply(Reply::notice(Place::of(chat, topic), content));
    } else if bot.limits.as_ref().is_none_or(|limits| limits.warnings.take(telegram_id, now)) {
        bot.outbound.reply(Reply::to_stranger(telegram_id, topic, content));
    }
    Ok(())
}

// As an `async fn` it would hold `handling` twice, and so double the size of every update's task.
pub fn catch_panic(handling: impl Future<Output = Handled>) -> impl Future<Output = Handled> {
    AssertUnwindSafe(handling).catch_unwind().map(|handled| handled.unwrap_or(Err(Notice::Failed)))
}

/// Whether an input counts as handled. One that failed, was rate-limited or was not served may be
/// handled if it comes again.
pub fn is_final(handled: &Handled) -> bool {
    !matches!(
        handled,
        Err(Notice::Failed
            | Notice::NotSaved
            | Notice::Rejected(Rejection::TooFast | Rejection::Blocked | Rejection::GroupBlocked)
            | Notice::NotServed(_))
    )
}
