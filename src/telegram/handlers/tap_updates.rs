//! From a tap's update to its visit: turns away floods and double taps, and answers every one.

use teloxide::types::{self, CallbackQuery, ChatId, InlineKeyboardButtonKind, Message, Update};

use super::{
    Services, Turn, gate,
    late::Age,
    origin::{Origin, first_language, is_group, meet},
    privacy::is_unknown,
    repeats::Gesture,
    taps::Tap,
    updates::{is_final, note_handled, unless_panic},
    visit::{Answer, Sender, Setback},
};
use crate::{
    table::MessageId,
    telegram::{action::Action, client::TapAnswer, render::Notice},
};

pub async fn on_tap(services: &Services, update: &Update, query: &CallbackQuery, turn: Turn) {
    let received_at = services.clock.uptime();
    let chat = query.message.as_ref().map(|message| message.chat());
    let mut language = first_language(services, Some(&query.from));
    let handling = async {
        let account = ChatId::from(query.from.id).0;
        if services.allowances.as_ref().is_some_and(|limits| !limits.input(account, received_at)) {
            return Err(Notice::TooFast.into());
        }
        let offered = offered(query);
        let tap = read_tap(query, &offered);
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
        let (message, age) = (query.regular_message(), Age::Fresh);
        let origin = Origin { chat, message, sender, account, is_tap: true, age, turn };
        let visit = origin.visit(services).await?;
        language = visit.language;
        let tap = tap.ok_or(Notice::UnknownButton)?;
        let gesture = Gesture::Tap { action: tap.action, offered };
        visit
            .unless_repeat(gesture, received_at, visit.tap(tap))
            .await
            .unwrap_or(Err(Notice::DoubleTap.into()))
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
        Ok(Answer::Follow(link)) => TapAnswer::Open(link.url(&services.api.name())),
        Ok(Answer::Toast(notice)) | Err(Setback(notice)) => {
            TapAnswer::Toast(notice.toast(language, chat.is_some_and(is_group)))
        }
    };
    let unpaced = if is_flood { &services.unpaced.for_floods() } else { &services.unpaced };
    unpaced.answer_tap(query.id.clone(), answer, received_at);
}

/// The buttons of the message that was tapped.
fn offered(query: &CallbackQuery) -> Vec<Action> {
    let keyboard = query.regular_message().and_then(Message::reply_markup);
    let buttons = keyboard.into_iter().flat_map(|keyboard| &keyboard.inline_keyboard).flatten();
    buttons
        .filter_map(|button| match &button.kind {
            InlineKeyboardButtonKind::CallbackData(own) => Action::parse(own),
            _ => None,
        })
        .collect()
}

fn read_tap(query: &CallbackQuery, offered: &[Action]) -> Option<Tap> {
    let action = Action::parse(query.data.as_deref()?)?;
    let is_page = |action: &Action| matches!(action, Action::Page(_));
    let is_there = offered.contains(&action) || (is_page(&action) && offered.iter().any(is_page));
    let message = query.regular_message().filter(|_| is_there).map(|m| MessageId(m.id.0));
    let is_bare =
        offered.iter().all(|other| matches!(other, Action::Move { .. } | Action::Set(..)));
    Some(Tap { action, message, is_bare })
}
