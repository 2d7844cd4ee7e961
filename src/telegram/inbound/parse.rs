//! Reading an update that may come from a newer Bot API than teloxide knows.

use serde_json::{Map, Value};
use teloxide::types::{Message, MessageKind, Update, UpdateKind};

use crate::telegram::client::UPDATE_KINDS;

/// All that the bot needs of a message with text.
const PLAIN_FIELDS: [&str; 9] = [
    "message_id",
    "date",
    "chat",
    "from",
    "sender_chat",
    "message_thread_id",
    "is_topic_message",
    "forward_origin",
    "text",
];

/// `None` for an update that is of another kind than was asked for, or makes no sense.
pub fn read(raw: &Value) -> Option<Update> {
    let kind = UPDATE_KINDS.into_iter().find(|kind| raw[kind].is_object())?;
    let parse = |content: &Value| {
        let text = format!(r#"{{"update_id":{},"{kind}":{content}}}"#, raw["update_id"]);
        serde_json::from_str::<Update>(&text)
            .ok()
            .filter(|u| !matches!(u.kind, UpdateKind::Error(_)))
    };
    // teloxide drops the text of a message with an entity or a button that it does not know.
    let has_lost_text = |update: &Update| {
        matches!(update.kind, UpdateKind::Message(Message { kind: MessageKind::Empty {}, .. }))
    };
    parse(&raw[kind]).filter(|update| !has_lost_text(update)).or_else(|| {
        let mut content = raw[kind].clone();
        let message = if kind == "message" { &mut content } else { content.get_mut("message")? };
        let fields: &mut Map<_, _> = message.as_object_mut()?;
        fields.retain(|name, _| PLAIN_FIELDS.contains(&name.as_str()));
        parse(&content)
    })
}

/// Whether an update is from a channel's direct messages. They look like a supergroup, but each topic
/// is one reader's private talk with the channel's admins.
pub fn is_in_direct_messages(raw: &Value) -> bool {
    let chats = [&raw["message"], &raw["my_chat_member"], &raw["callback_query"]["message"]];
    chats.iter().any(|part| part["chat"]["is_direct_messages"] == true)
}

/// A key that identifies an update, even if Telegram reuses its id after a quiet week. The photos of an
/// album come one by one, and share a key so that they get one answer.
pub fn key(update: &Update) -> String {
    let detail = match &update.kind {
        UpdateKind::Message(message) if let Some(album) = message.media_group_id() => {
            return format!("album {}", album.0);
        }
        UpdateKind::Message(message) => format!("{} {}", message.id, message.date.timestamp()),
        UpdateKind::CallbackQuery(query) => {
            let message = query.message.as_ref().map_or(0, |message| message.id().0);
            format!("{} {message} {}", query.id, query.data.as_deref().unwrap_or_default())
        }
        UpdateKind::MyChatMember(change) => change.date.timestamp().to_string(),
        _ => String::new(),
    };
    format!("{} {detail}", update.id.0)
}
