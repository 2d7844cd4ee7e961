//! From an update to its visit: turns away floods and late commands, and answers every tap.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use jiff::{SignedDuration, Timestamp};
use teloxide::types::{
    self, CallbackQuery, ChatId, InlineKeyboardButtonKind, Message, Update, UpdateKind,
};

use super::{
    Services, Turn,
    command::Command,
    gate, incoming, membership,
    origin::{Origin, first_language, is_group, meet, topic},
    privacy::{is_unknown, tell_unknown},
    recent,
    taps::Tap,
    typing::TypedMove,
    visit::{Answer, Handled, Sender, Setback},
};
use crate::{
    action::Action,
    api::{Recipient, TapAnswer},
    delivery::Reply,
    id::{MessageId, Place},
    screen::{Notice, privacy},
    typed::Typed,
};

/// The age at which a command no longer changes a table: its sender has moved on. Telegram keeps a
/// message for a day, so a date that is far older means only that a clock is wrong.
const LATE: std::ops::Range<SignedDuration> =
    SignedDuration::from_hours(12)..SignedDuration::from_hours(7 * 24);

pub async fn handle(services: &Services, update: Update, turn: Turn) {
    // A setback here has been logged, and leaves nobody to tell.
    let is_done = match &update.kind {
        UpdateKind::Message(message) => on_message(services, message, turn).await.unwrap_or(false),
        UpdateKind::MyChatMember(change) => {
            membership::on_change(services, change, &turn).await.is_ok()
        }
        UpdateKind::CallbackQuery(query) => return on_tap(services, &update, query, turn).await,
        _ => false,
    };
    if is_done {
        note_handled(services, &update).await;
    }
}

/// If this fails and the bot then crashes, the update is handled twice, as if it had been sent twice.
async fn note_handled(services: &Services, update: &Update) {
    if let Err(error) = services.store.note_handled(&incoming::mark(update), recent::KEPT).await {
        log::debug!("cannot note update {}: {error}", update.id.0);
    }
}

/// Returns whether the message has had an effect that must not be repeated.
async fn on_message(services: &Services, message: &Message, turn: Turn) -> Handled<bool> {
    if membership::on_service_message(services, message, &turn).await? {
        return Ok(true);
    }
    let own_text = message.text().filter(|_| message.forward_origin().is_none());
    let command = own_text.and_then(|text| Command::parse(text, &services.bot_name));
    let command = command.or_else(|| typed_move(message, own_text?).map(Command::Move));
    let is_for_us = match command {
        Some(Command::Foreign) => false,
        None | Some(Command::Unknown { addressed: false }) => {
            message.chat.is_private() && matches!(message.kind, types::MessageKind::Common(_))
        }
        Some(_) => true,
    };
    let account = message.sender_chat.as_ref().map(|chat| chat.id);
    let account = account.or(message.from.as_ref().map(|user| user.id.into()));
    let Some(ChatId(account)) = account.filter(|_| is_for_us) else { return Ok(false) };
    let (limits, now) = (services.allowances.as_ref(), services.clock.uptime());
    let is_flood = limits.is_some_and(|limits| !limits.input(account, now));
    if is_flood && limits.is_some_and(|limits| !limits.warning(account, now)) {
        return Ok(false);
    }
    if matches!(command, Some(Command::Privacy | Command::Forget))
        && is_unknown(services, &message.chat).await
    {
        let language = first_language(services, message.from.as_ref());
        let content = match command {
            Some(Command::Privacy) => privacy::statement(language, false),
            _ => Notice::NothingStored.reply(language, false),
        };
        tell_unknown(services, account, content);
        return Ok(false);
    }
    let visiting = async {
        // Whoever is stored may read of it and erase it, though the bot no longer serves them.
        let is_about_data = matches!(command, Some(Command::Privacy | Command::Forget));
        if !(is_about_data && message.chat.is_private()) {
            gate::admit(services, &message.chat).await?;
        }
        let sender = match (&message.sender_chat, &message.from) {
            (None, Some(user)) => Sender::Person(meet(services, user).await?),
            (chat, _) => {
                Sender::Anonymous { admin: chat.as_ref().is_some_and(|c| c.id == message.chat.id) }
            }
        };
        let origin =
            Origin { chat: Some(&message.chat), topic: topic(message), sender, account, turn };
        origin.visit(services, false).await
    };
    let visit = match visiting.await {
        Ok(visit) => visit,
        Err(Setback(notice)) => {
            refuse_unmet(services, message, &notice).await?;
            return Ok(false);
        }
    };
    let age = services.clock.now().as_second().saturating_sub(message.date.timestamp());
    let is_late = LATE.contains(&SignedDuration::from_secs(age));
    let handled = match command {
        _ if is_flood => Err(Notice::TooFast.into()),
        Some(command) if is_late && command.changes_a_table() => Err(Notice::Late.into()),
        command => unless_panic(visit.message(command)).await,
    };
    if let Err(Setback(notice)) = &handled {
        visit.refuse(notice);
    }
    Ok(is_final(&handled))
}

fn typed_move(message: &Message, text: &str) -> Option<TypedMove> {
    let typed = Typed::read(Some(text).filter(|_| message.chat.is_private())?)?;
    let sent_at = Timestamp::from_second(message.date.timestamp()).ok()?;
    Some(TypedMove { typed, message: MessageId(message.id.0), sent_at })
}

/// Answers a sender or a chat that the bot does not serve, or that the database has failed to take.
async fn refuse_unmet(services: &Services, message: &Message, notice: &Notice) -> Handled<()> {
    let (telegram_id, in_group) = (message.chat.id.0, is_group(&message.chat));
    let topic = topic(message).filter(|_| in_group);
    let content = notice.reply(first_language(services, message.from.as_ref()), in_group);
    let now = services.clock.uptime();
    if let Some(chat) = services.people.find_chat(telegram_id).await? {
        services.delivery.reply(Reply::notice(Place { chat, topic }, content));
    } else if services.allowances.as_ref().is_none_or(|limits| limits.warning(telegram_id, now)) {
        services
            .delivery
            .reply(Reply::to_stranger(Recipient { chat: telegram_id, topic }, content));
    }
    Ok(())
}

async fn unless_panic(handling: impl Future<Output = Handled>) -> Handled {
    AssertUnwindSafe(handling).catch_unwind().await.unwrap_or(Err(Notice::Failed.into()))
}

/// An input that the bot itself has failed, or has not let in, may be taken when it comes again.
fn is_final(handled: &Handled) -> bool {
    !matches!(
        handled,
        Err(Setback(Notice::Failed | Notice::NotSaved | Notice::TooFast | Notice::NotServed(_)))
    )
}

async fn on_tap(services: &Services, update: &Update, query: &CallbackQuery, turn: Turn) {
    let received_at = services.clock.uptime();
    let chat = query.message.as_ref().map(|message| message.chat());
    let mut language = first_language(services, Some(&query.from));
    let handling = async {
        let account = ChatId::from(query.from.id).0;
        if services.allowances.as_ref().is_some_and(|limits| !limits.input(account, received_at)) {
            return Err(Notice::TooFast.into());
        }
        let tap = read_tap(query);
        let is_erasing = tap.as_ref().is_some_and(|tap| {
            matches!(tap.action, Action::AskForget | Action::Forget(_) | Action::Keep)
        });
        // A second tap on "erase" must not store its person again.
        if let Some(chat) = chat.filter(|_| is_erasing)
            && is_unknown(services, chat).await
        {
            return Err(Notice::NothingStored.into());
        }
        if !(is_erasing && chat.is_some_and(types::Chat::is_private)) {
            match chat {
                Some(chat) => gate::admit(services, chat).await?,
                None => gate::admit_person(services, account).await?,
            }
        }
        let sender = Sender::Person(meet(services, &query.from).await?);
        let topic = query.regular_message().and_then(topic);
        let visit = Origin { chat, topic, sender, account, turn }.visit(services, true).await?;
        language = visit.language;
        visit.tap(tap.ok_or(Notice::UnknownButton)?).await
    };
    let handled = unless_panic(handling).await;
    // A move needs no note: its turn number has been used. A card that was refused as too early does.
    if is_final(&handled) && !matches!(handled, Ok(Answer::Toast(Notice::Moved(_)))) {
        note_handled(services, update).await;
    }
    let is_flood = matches!(handled, Err(Setback(Notice::TooFast)));
    let answer = match handled {
        Ok(Answer::Nothing) => TapAnswer::Nothing,
        Ok(Answer::Alert(text)) => TapAnswer::Alert(text),
        Ok(Answer::Follow(link)) => TapAnswer::Open(link.url(&services.bot_name)),
        Ok(Answer::Toast(notice)) | Err(Setback(notice)) => {
            TapAnswer::Toast(notice.toast(language, chat.is_some_and(is_group)))
        }
    };
    let unpaced = if is_flood { &services.unpaced.for_floods() } else { &services.unpaced };
    unpaced.answer_tap(query.id.clone(), answer, received_at);
}

fn read_tap(query: &CallbackQuery) -> Option<Tap> {
    let data = query.data.as_deref()?;
    let message = query.regular_message();
    let rows = message.and_then(Message::reply_markup).into_iter().flat_map(|m| &m.inline_keyboard);
    let offered: Vec<_> = rows
        .flatten()
        .filter_map(|button| match &button.kind {
            InlineKeyboardButtonKind::CallbackData(own) => Action::parse(own),
            _ => None,
        })
        .collect();
    let action = Action::parse(data)?;
    let is_page = |action: &Action| matches!(action, Action::Page(_));
    let is_there = offered.contains(&action) || (is_page(&action) && offered.iter().any(is_page));
    let message = message.filter(|_| is_there).map(|m| MessageId(m.id.0));
    let is_bare =
        offered.iter().all(|other| matches!(other, Action::Move { .. } | Action::Set(..)));
    Some(Tap { action, message, is_bare })
}
