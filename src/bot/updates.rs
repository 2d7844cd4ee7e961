//! From Telegram's updates to visits: works out who is speaking and where, and answers every tap.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use teloxide::types::{
    self, CallbackQuery, ChatId, ChatMemberUpdated, InlineKeyboardButtonKind, Message, Update,
    UpdateKind, User,
};

use super::{
    Services,
    command::Command,
    taps::Tap,
    visit::{Answer, Handled, Sender, Setback, Visit},
};
use crate::{
    action::{Action, Link},
    api::TapAnswer,
    id::{Chat, MessageId, Place},
    language::Language,
    people::Person,
    screen::{Notice, guide},
    store,
};

pub async fn handle(services: &Services, update: Update) {
    // A setback here has been logged, and leaves nobody to tell.
    let _: Handled<()> = match &update.kind {
        UpdateKind::Message(message) => on_message(services, message).await,
        UpdateKind::MyChatMember(change) => on_membership(services, change).await,
        UpdateKind::CallbackQuery(query) => return on_tap(services, query).await,
        _ => return,
    };
}

async fn meet(services: &Services, user: &User) -> store::Result<Person> {
    let telegram_id = ChatId::from(user.id).0;
    services.people.meet_person(telegram_id, &user.first_name, user.language_code.as_deref()).await
}

/// An ordinary reply has a thread id too, but only a forum's topic can be written to.
fn topic(message: &Message) -> Option<i32> {
    message.thread_id.filter(|_| message.is_topic_message).map(|thread| thread.0.0)
}

fn is_group(chat: &types::Chat) -> bool {
    chat.is_group() || chat.is_supergroup()
}

/// Where an update comes from.
struct Origin<'a> {
    chat: Option<&'a types::Chat>,
    topic: Option<i32>,
    sender: Sender,
    brings_bot: bool,
}

impl Origin<'_> {
    async fn visit<'s>(&self, services: &'s Services, is_tap: bool) -> Handled<Visit<'s>> {
        let sender = self.sender;
        let person = sender.person();
        let (place, telegram_chat, language) = match self.chat.filter(|chat| is_group(chat)) {
            Some(chat) => {
                let title = chat.title().unwrap_or_default();
                let group =
                    services.people.meet_group(chat.id.0, title, person, self.brings_bot).await?;
                (
                    Place { chat: Chat::Group(group.id), topic: self.topic },
                    chat.id.0,
                    group.language,
                )
            }
            None => {
                let person = person.ok_or(Notice::Anonymous)?;
                (Place::private(person.id), person.telegram_id, person.language)
            }
        };
        Ok(Visit { services, place, telegram_chat, language, sender, is_tap })
    }
}

async fn on_message(services: &Services, message: &Message) -> Handled<()> {
    let own_text = message.text().filter(|_| message.forward_origin().is_none());
    let command = own_text.and_then(|text| Command::parse(text, &services.bot_name));
    let is_for_us = match command {
        Some(Command::Foreign) => false,
        None | Some(Command::Unknown { addressed: false }) => {
            message.chat.is_private() && matches!(message.kind, types::MessageKind::Common(_))
        }
        Some(_) => true,
    };
    if !is_for_us {
        return Ok(());
    }
    let sender = match (&message.sender_chat, &message.from) {
        (None, Some(user)) => Sender::Person(meet(services, user).await?),
        (chat, _) => {
            Sender::Anonymous { admin: chat.as_ref().is_some_and(|c| c.id == message.chat.id) }
        }
    };
    let origin =
        Origin { chat: Some(&message.chat), topic: topic(message), sender, brings_bot: false };
    let visit = origin.visit(services, false).await?;
    if let Err(Setback(notice)) = visit.message(command).await {
        visit.reply_once(notice.reply(visit.language, visit.in_group()));
    }
    Ok(())
}

async fn on_membership(services: &Services, change: &ChatMemberUpdated) -> Handled<()> {
    let is_present = change.new_chat_member.is_present();
    if change.chat.is_private() {
        let person = meet(services, &change.from).await?;
        services.people.set_reachable(person.id, is_present).await?;
        if !is_present {
            services.host.note_unreachable(person.id).await?;
        }
    } else if is_group(&change.chat) && is_present && !change.old_chat_member.is_present() {
        // An anonymous admin appears as one of Telegram's own bots.
        let sender = if change.from.is_bot {
            Sender::Anonymous { admin: true }
        } else {
            Sender::Person(meet(services, &change.from).await?)
        };
        let origin = Origin { chat: Some(&change.chat), topic: None, sender, brings_bot: true };
        let visit = origin.visit(services, false).await?;
        visit.reply_once(guide::welcome(visit.language, true, &services.bot_name));
    }
    Ok(())
}

async fn on_tap(services: &Services, query: &CallbackQuery) {
    let chat = query.message.as_ref().map(|message| message.chat());
    // Until the chat's language is known, the tapper's will do.
    let tag = query.from.language_code.as_deref();
    let mut language =
        tag.and_then(Language::for_telegram).unwrap_or(services.people.default_language());
    let handling = async {
        let sender = Sender::Person(meet(services, &query.from).await?);
        let topic = query.regular_message().and_then(topic);
        let visit = Origin { chat, topic, sender, brings_bot: false }.visit(services, true).await?;
        language = visit.language;
        visit.tap(read_tap(query).ok_or(Notice::UnknownButton)?).await
    };
    let handled = AssertUnwindSafe(handling).catch_unwind().await;
    let answer = match handled.unwrap_or(Err(Notice::Failed.into())) {
        Ok(Answer::Nothing) => TapAnswer::Nothing,
        Ok(Answer::ToPrivate(table)) => TapAnswer::Open(Link::Table(table).url(&services.bot_name)),
        Ok(Answer::Toast(notice)) | Err(Setback(notice)) => {
            TapAnswer::Toast(notice.toast(language, chat.is_some_and(is_group)))
        }
    };
    let (api, id) = (services.api.clone(), query.id.clone());
    services.work.spawn(async move {
        if let Err(failure) = api.answer_tap(id, answer).await {
            log::debug!("a tap could not be answered: {failure}");
        }
    });
}

fn read_tap(query: &CallbackQuery) -> Option<Tap> {
    let data = query.data.as_deref()?;
    let has_button = |message: &&Message| {
        let mut buttons =
            message.reply_markup().into_iter().flat_map(|m| m.inline_keyboard.iter().flatten());
        buttons
            .any(|b| matches!(&b.kind, InlineKeyboardButtonKind::CallbackData(own) if own == data))
    };
    let message = query.regular_message().filter(has_button).map(|message| MessageId(message.id.0));
    Some(Tap { action: Action::parse(data)?, message })
}
