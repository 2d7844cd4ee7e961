//! From an update to its handler, and from a message to its visit: turns away floods and late commands.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use teloxide::types::{self, ChatId, Message, Update, UpdateKind};

use super::{
    Services, Turn,
    command::Command,
    gate, incoming,
    late::Age,
    membership,
    origin::{Origin, first_language, is_group, meet, topic},
    privacy::{is_unknown, tell_unknown},
    recent,
    tap_updates::on_tap,
    typing::TypedMove,
    visit::{Handled, Sender, Setback},
};
use crate::{
    table::{MessageId, Place},
    telegram::{
        outbound::Reply,
        render::{Notice, privacy},
        typed::Typed,
    },
};

/// How often a command for another name makes the bot ask whether it has been renamed.
const NAME_ASKED_EVERY: Duration = Duration::from_secs(5);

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
pub async fn note_handled(services: &Services, update: &Update) {
    if let Err(error) = services.store.note_handled(&incoming::mark(update), recent::KEPT).await {
        log::debug!("cannot note update {}: {error}", update.id.0);
    }
}

/// Returns whether the message has had an effect that must not be repeated.
async fn on_message(services: &Services, message: &Message, turn: Turn) -> Handled<bool> {
    if membership::on_service_message(services, message, &turn).await? {
        return Ok(true);
    }
    let command = read_command(services, message).await;
    let is_for_us = match command {
        Some(Command::Foreign) => false,
        None | Some(Command::Unknown { addressed: false, .. }) => {
            message.chat.is_private() && matches!(message.kind, types::MessageKind::Common(_))
        }
        Some(_) => true,
    };
    let account = message.sender_chat.as_ref().map(|chat| chat.id);
    let account = account.or(message.from.as_ref().map(|user| user.id.into()));
    let Some(ChatId(account)) = account.filter(|_| is_for_us) else { return Ok(false) };
    let age = Age::of(services, message);
    let _queued = match age {
        Age::Late => Some(services.late.wait(&turn).await.ok_or(Notice::Late)?),
        Age::Fresh | Age::Old => None,
    };
    // Late messages come all at once, however slowly they were sent.
    let limits = services.allowances.as_ref().filter(|_| age != Age::Late);
    let now = services.clock.uptime();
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
        tell_unknown(services, account, topic(message), content);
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
        let (chat, message) = (Some(&message.chat), Some(message));
        Origin { chat, message, sender, account, is_tap: false, age, turn }.visit(services).await
    };
    let visit = match visiting.await {
        Ok(visit) => visit,
        Err(Setback(notice)) => {
            refuse_unmet(services, message, &notice).await?;
            return Ok(false);
        }
    };
    let asked = format!("{command:?}");
    let handled = match command {
        _ if is_flood => Err(Notice::TooFast.into()),
        Some(command) if age == Age::Late && command.changes_something() => {
            Err(Notice::Late.into())
        }
        command => unless_panic(visit.message(command)).await,
    };
    if let Err(Setback(notice)) = &handled {
        visit.refuse(asked, notice);
    }
    Ok(is_final(&handled))
}

async fn read_command(services: &Services, message: &Message) -> Option<Command> {
    let (api, text) =
        (&services.api, message.text().filter(|_| message.forward_origin().is_none())?);
    match Command::parse(text, &api.name()) {
        Some(Command::Foreign) => {
            api.refresh_name(NAME_ASKED_EVERY).await;
            Command::parse(text, &api.name())
        }
        None if message.chat.is_private() => Some(Command::Move(TypedMove {
            typed: Typed::read(text)?,
            message: MessageId(message.id.0),
            sent_at: api.local_time(message.date.timestamp())?,
        })),
        command => command,
    }
}

/// Answers a sender or a chat that the bot does not serve, or that the database has failed to take.
async fn refuse_unmet(services: &Services, message: &Message, notice: &Notice) -> Handled<()> {
    let (telegram_id, in_group) = (message.chat.id.0, is_group(&message.chat));
    let topic = topic(message);
    let content = notice.reply(first_language(services, message.from.as_ref()), in_group);
    let now = services.clock.uptime();
    if let Some(chat) = services.people.find_chat(telegram_id).await? {
        services.delivery.reply(Reply::notice(Place::of(chat, topic), content));
    } else if services.allowances.as_ref().is_none_or(|limits| limits.warning(telegram_id, now)) {
        services.delivery.reply(Reply::to_stranger(telegram_id, topic, content));
    }
    Ok(())
}

pub async fn unless_panic(handling: impl Future<Output = Handled>) -> Handled {
    AssertUnwindSafe(handling).catch_unwind().await.unwrap_or(Err(Notice::Failed.into()))
}

/// An input that the bot itself has failed, or has not let in, may be taken when it comes again.
pub fn is_final(handled: &Handled) -> bool {
    !matches!(
        handled,
        Err(Setback(Notice::Failed | Notice::NotSaved | Notice::TooFast | Notice::NotServed(_)))
    )
}
