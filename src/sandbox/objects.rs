//! People, chats and messages in the Bot API's JSON.

use serde_json::{Value, json};

use super::{
    admin::LOWEST_GROUP_ID,
    uploads::Photo,
    world::{BOT_ID, BotStatus, Button, Message, World},
};

/// The shared sender of every anonymous admin's messages.
pub fn anonymous_admin() -> Value {
    json!({ "id": 1_087_968_824, "is_bot": true, "first_name": "Group", "username": "GroupAnonymousBot" })
}

/// The shared sender of every message that is written in a channel's name.
pub fn channel_sender() -> Value {
    json!({ "id": 136_817_688, "is_bot": true, "first_name": "Channel", "username": "Channel_Bot" })
}

pub fn channel() -> Value {
    json!({ "id": -1_002_000_000_000_i64, "type": "channel", "title": "News" })
}

/// Adds the fields of `more` to an object. Telegram leaves out a field that has no value.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more.into_iter().filter(|(_, value)| !value.is_null()));
    }
    object
}

impl World {
    pub(super) fn membership_json(&self, status: BotStatus) -> Value {
        let details = match status {
            BotStatus::Outside => json!({ "status": "left" }),
            BotStatus::Member => json!({ "status": "member" }),
            BotStatus::Kicked => json!({ "status": "kicked", "until_date": 0 }),
            BotStatus::Muted => {
                let rights = "send_messages send_audios send_documents send_photos send_videos \
                send_video_notes send_voice_notes send_polls send_other_messages \
                add_web_page_previews change_info invite_users pin_messages manage_topics";
                let rights = rights.split(' ').map(|right| (format!("can_{right}"), false));
                merged(
                    json!({ "status": "restricted", "is_member": true, "until_date": 0 }),
                    rights.collect(),
                )
            }
        };
        merged(json!({ "user": self.bot_json() }), details)
    }

    pub(super) fn bot_json(&self) -> Value {
        json!({ "id": BOT_ID, "is_bot": true, "first_name": "Аленкин", "username": self.bot_name })
    }

    pub(super) fn user_json(&self, id: i64) -> Value {
        let user = &self.users[&id];
        let known = json!({ "id": id, "is_bot": false, "first_name": user.name });
        merged(known, json!({ "language_code": user.language }))
    }

    pub(super) fn chat_json(&self, id: i64) -> Value {
        let chat = &self.chats[&id];
        match &chat.title {
            Some(title) if id > LOWEST_GROUP_ID => {
                json!({ "id": id, "type": "group", "title": title })
            }
            Some(title) => merged(
                json!({ "id": id, "type": "supergroup", "title": title }),
                json!({
                    "is_forum": chat.is_forum.then_some(true),
                    "is_direct_messages": chat.is_direct_messages.then_some(true),
                }),
            ),
            None => json!({ "id": id, "type": "private", "first_name": self.users[&id].name }),
        }
    }

    pub(super) fn message_json(&self, message: &Message) -> Value {
        let replied = message.reply_to.and_then(|id| self.chats[&message.chat].messages.get(&id));
        let replied = replied.map(|replied| self.message_json_without_reply(replied));
        merged(self.message_json_without_reply(message), json!({ "reply_to_message": replied }))
    }

    fn message_json_without_reply(&self, message: &Message) -> Value {
        let button = |Button { label, data, url, web_app }: &Button| {
            let web_app = web_app.as_ref().map(|url| json!({ "url": url }));
            merged(
                json!({ "text": label }),
                json!({ "callback_data": data, "url": url, "web_app": web_app }),
            )
        };
        let rows: Vec<Vec<_>> =
            message.buttons.iter().map(|row| row.iter().map(button).collect()).collect();
        let file = |more| {
            let ids = json!({
                "file_id": format!("file-{}", message.id),
                "file_unique_id": format!("unique-{}", message.id),
            });
            merged(ids, more)
        };
        let content = match (&message.file, &message.photo) {
            (Some((name, contents)), _) => json!({
                "caption": message.text,
                "document": file(json!({ "file_name": name, "file_size": contents.len() })),
            }),
            (_, Some(Photo { width, height, png })) => json!({
                "caption": message.text,
                "photo": [file(json!({ "width": width, "height": height, "file_size": png.len() }))],
            }),
            (None, None) => json!({ "text": message.text }),
        };
        let envelope = json!({
            "message_id": message.id,
            "date": message.date,
            "chat": self.chat_json(message.chat),
            "from": message.from.map_or_else(|| self.bot_json(), |user| self.user_json(user)),
            // An ordinary reply has a thread too, though it is no topic.
            "message_thread_id": message.topic.or(message.thread),
            "sender_chat": message.is_post.then(channel),
            "is_automatic_forward": message.is_post.then_some(true),
            "is_topic_message": message.topic.map(|_| true),
            "reply_markup": (!rows.is_empty()).then(|| json!({ "inline_keyboard": rows })),
        });
        merged(content, envelope)
    }
}
