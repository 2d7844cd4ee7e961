//! The calls of inline mode.

use serde::de::IgnoredAny;
use serde_json::json;
use teloxide::{
    payloads,
    requests::Payload,
    types::{InlineQueryId, ParseMode},
};

use super::{Api, ApiError, NO_PREVIEW, Request, Result, keyboard};
use crate::telegram::{
    action::Link,
    render::{Content, invitation::InlineOffer},
};

impl Api {
    pub async fn answer_query(&self, query: InlineQueryId, offer: InlineOffer) -> Result<()> {
        // By default Telegram would give the same answer, with its code, to everyone for five minutes.
        let mut parameters = json!({ "inline_query_id": query, "results": [], "is_personal": true, "cache_time": 0 });
        match offer {
            InlineOffer::Start { label } => {
                let link = Link::Invite.payload();
                parameters["button"] = json!({ "text": label, "start_parameter": link });
            }
            InlineOffer::Card { title, description, content } => {
                parameters["results"] = json!([{
                    "type": "article",
                    "id": "invitation",
                    "title": title,
                    "description": description,
                    "input_message_content": {
                        "message_text": content.html,
                        "parse_mode": ParseMode::Html,
                        "link_preview_options": NO_PREVIEW,
                    },
                    "reply_markup": keyboard(&content),
                }]);
            }
        }
        let method = payloads::AnswerInlineQuery::NAME;
        self.exchange(Request { method, parameters, upload: None }).await.map(|IgnoredAny| ())
    }

    /// An edit that changes nothing has succeeded.
    pub async fn edit_inline(&self, message: &str, content: &Content) -> Result<()> {
        let parameters = json!({
            "inline_message_id": message,
            "text": content.html,
            "parse_mode": ParseMode::Html,
            "link_preview_options": NO_PREVIEW,
            "reply_markup": keyboard(content),
        });
        let request = Request { method: payloads::EditMessageText::NAME, parameters, upload: None };
        match self.exchange(request).await.map(|IgnoredAny| ()) {
            Err(ApiError::Unchanged) => Ok(()),
            other => other,
        }
    }
}
