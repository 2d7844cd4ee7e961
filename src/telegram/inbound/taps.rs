//! From a tap's update to its request: turns away floods and double taps, and answers every one.

use teloxide::types::{self, CallbackQuery, ChatId, InlineKeyboardButtonKind, Message, Update};

use super::{
    Age, Ticket, UserInput,
    messages::{catch_panic, is_final, note_handled},
    origin::{self, Origin, fallback_language, is_group, is_unknown, upsert_person},
};
use crate::{
    table::{MessageId, Rejection},
    telegram::{
        Bot,
        action::Action,
        client::TapAnswer,
        handlers::{Answer, Sender, Tap},
        render::Notice,
    },
};

pub async fn on_tap(bot: &Bot, update: &Update, query: &CallbackQuery, ticket: Ticket) {
    let received_at = bot.clock.uptime();
    let chat = query.message.as_ref().map(|message| message.chat());
    let mut language = fallback_language(bot, Some(&query.from));
    let handling = async {
        let account = ChatId::from(query.from.id).0;
        if bot.limits.as_ref().is_some_and(|limits| !limits.inputs.take(account, received_at)) {
            return Err(Rejection::TooFast.into());
        }
        let offered = offered(query);
        let tap = read_tap(query, &offered);
        let is_erasing = tap.as_ref().is_some_and(|tap| {
            matches!(tap.action, Action::AskForget | Action::Forget(_) | Action::Keep)
        });
        // A second tap on "erase" must not store its person again.
        if let Some(chat) = chat.filter(|_| is_erasing)
            && is_unknown(bot, chat).await
        {
            return Err(Notice::NothingStored);
        }
        if !(is_erasing && chat.is_some_and(types::Chat::is_private)) {
            let code = tap.as_ref().and_then(|tap| match tap.action {
                Action::Join(code) | Action::Queue(code) => Some(code),
                _ => None,
            });
            origin::admit(bot, chat, account, code).await?;
        }
        if chat.is_some_and(is_group) {
            bot.service.note_in_group(account);
        }
        let sender = Sender::Person(upsert_person(bot, &query.from).await?);
        let (message, age) = (query.regular_message(), Age::Fresh);
        let origin = Origin { chat, message, sender, account, is_tap: true, age, ticket };
        let request = origin.request(bot).await?;
        language = request.language;
        let tap = tap.ok_or(Notice::UnknownButton)?;
        let input = UserInput::Tap { action: tap.action, offered };
        request
            .unless_repeat(input, received_at, || request.tap(tap))
            .await
            .unwrap_or(Err(Notice::DoubleTap))
    };
    let handled = catch_panic(handling).await;
    // A move that was made needs no record, since its turn number is used up. A refused one does, or a
    // repeat could count later.
    if is_final(&handled) && !matches!(handled, Ok(Answer::Toast(Notice::Moved(_)))) {
        note_handled(bot, update).await;
    }
    let is_flood = matches!(handled, Err(Notice::Rejected(Rejection::TooFast)));
    let answer = match handled {
        Ok(Answer::Nothing) => TapAnswer::Nothing,
        Ok(Answer::Alert(text)) => TapAnswer::Alert(text),
        Ok(Answer::Follow(link)) => TapAnswer::Open(link.url(&bot.api.name())),
        Ok(Answer::Toast(notice)) | Err(notice) => {
            TapAnswer::Toast(notice.toast(language, chat.is_some_and(is_group)))
        }
    };
    let unpaced = if is_flood { &bot.unpaced.for_floods() } else { &bot.unpaced };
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
    Some(Tap { action, message, is_bare, card: query.inline_message_id.clone() })
}
