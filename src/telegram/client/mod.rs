//! The Bot API calls that the bot makes. It knows nothing of tables.

mod error;
mod identity;
mod inline;
mod skew;
mod transport;
mod updates;

use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, json};
use teloxide::{
    Bot,
    adaptors::CacheMe,
    payloads::{self, setters::*},
    requests::Payload,
    types::{
        self, BotCommand, BotCommandScope, CallbackQueryId, ChatId, InlineKeyboardButton,
        InlineKeyboardMarkup, LinkPreviewOptions, MenuButton, ParseMode, ReplyParameters, ThreadId,
        WebAppInfo,
    },
};
use tokio_util::sync::CancellationToken;
use url::Url;

pub use error::{ApiError, backoff, retry, retry_for};
pub use transport::{Http, Request, Transport, TransportError, Upload};
pub use updates::{UPDATE_KINDS, WebhookInfo};

use crate::{
    runtime::{Clock, Metrics},
    table::MessageId,
    telegram::render::{Button, Content, Document, Target},
};
use identity::Me;
use skew::Skew;

type Result<T> = std::result::Result<T, ApiError>;

/// Turns link previews off, since a player's name may look like a URL.
const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

#[derive(Clone)]
pub struct Api {
    transport: Arc<dyn Transport>,
    clock: Clock,
    token_refused: CancellationToken,
    metrics: Metrics,
    server_info: Arc<Mutex<ServerInfo>>,
}

/// What Telegram's answers have shown.
#[derive(Default)]
struct ServerInfo {
    me: Me,
    skew: Skew,
}

/// What the bot needs to know of a supergroup.
#[derive(Deserialize)]
pub struct ChatInfo {
    #[serde(default)]
    pub is_forum: bool,
    /// The channel whose comments it holds.
    pub linked_chat_id: Option<i64>,
}

/// Telegram's ids of a chat and of a topic in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipient {
    pub chat: i64,
    pub topic: Option<i32>,
    /// The channel post to comment on. A message shows among its comments only as a reply to the
    /// group's copy of it.
    pub comments_on: Option<MessageId>,
}

impl Recipient {
    fn reply_parameters(self) -> Option<ReplyParameters> {
        let post = types::MessageId(self.comments_on?.0);
        Some(ReplyParameters::new(post).allow_sending_without_reply())
    }
}

/// What happens on the screen of someone who has tapped a button.
#[derive(Clone)]
pub enum TapAnswer {
    Nothing,
    Toast(String),
    /// Stays on the screen until it is dismissed.
    Alert(String),
    Open(String),
}

impl Api {
    pub fn new(transport: Arc<dyn Transport>, clock: Clock, metrics: Metrics) -> Self {
        Self {
            transport,
            clock,
            token_refused: CancellationToken::new(),
            metrics,
            server_info: Arc::default(),
        }
    }

    /// A date of Telegram's, as this machine's clock would have given it.
    pub fn local_time(&self, date: i64) -> Option<Timestamp> {
        Timestamp::from_second(date).ok()?.checked_sub(self.server_info.lock().skew.amount()).ok()
    }

    pub fn clock_complaint(&self) -> Option<String> {
        self.server_info.lock().skew.complaint()
    }

    /// Updates the clock skew from a date of Telegram's, and logs it when the clock first proves wrong.
    fn note_date(&self, date: Option<Timestamp>, note: fn(&mut Skew, Timestamp, Timestamp)) {
        let (Some(date), skew) = (date, &mut self.server_info.lock().skew) else { return };
        let was_right = skew.amount().is_zero();
        note(skew, date, self.clock.now());
        if let Some(complaint) = skew.complaint().filter(|_| was_right) {
            log::warn!("{complaint}");
        }
    }

    pub fn bot(&self) -> CacheMe<Bot> {
        self.transport.bot()
    }

    /// Returns once any call has been refused for its token.
    pub async fn token_refused(&self) {
        self.token_refused.cancelled().await;
    }

    /// Makes a call. Each caller's `T` holds only the fields that it needs, so that a newer Bot API
    /// cannot break the parsing.
    async fn exchange<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        let method = request.method;
        let body = self.transport.exchange(request).await.map_err(ApiError::from);
        self.note_date(self.transport.take_date(), Skew::note_answer);
        let answer = body.and_then(|body| error::read_answer(&body));
        self.metrics.count_call(method, answer.as_ref().err().and_then(ApiError::kind));
        if let Err(ApiError::BadToken) = answer {
            self.token_refused.cancel();
        }
        answer
    }

    async fn call<T: DeserializeOwned, P: Payload + Serialize>(&self, payload: P) -> Result<T> {
        let parameters = serde_json::to_value(payload).expect("a payload is plain data");
        self.exchange(Request { method: P::NAME, parameters, upload: None }).await
    }

    async fn execute(&self, payload: impl Payload + Serialize) -> Result<()> {
        self.call(payload).await.map(|IgnoredAny| ())
    }

    pub async fn send(&self, to: Recipient, content: &Content, silent: bool) -> Result<MessageId> {
        #[derive(Deserialize)]
        struct Sent {
            message_id: i32,
            date: Option<i64>,
        }
        let mut request = payloads::SendMessage::new(ChatId(to.chat), &content.html)
            .parse_mode(ParseMode::Html)
            .link_preview_options(NO_PREVIEW);
        request.message_thread_id = to.topic.map(|topic| ThreadId(types::MessageId(topic)));
        request.reply_parameters = to.reply_parameters();
        request.disable_notification = silent.then_some(true);
        request.reply_markup = keyboard(content).map(Into::into);
        let Sent { message_id, date } = self.call(request).await?;
        self.note_date(date.and_then(|date| Timestamp::from_second(date).ok()), Skew::note_message);
        Ok(MessageId(message_id))
    }

    /// An edit that changes nothing has succeeded.
    pub async fn edit(&self, chat: i64, message: MessageId, content: &Content) -> Result<()> {
        let mut request = payloads::EditMessageText::new(
            ChatId(chat),
            types::MessageId(message.0),
            &content.html,
        )
        .parse_mode(ParseMode::Html)
        .link_preview_options(NO_PREVIEW);
        request.reply_markup = keyboard(content);
        match self.execute(request).await {
            Err(ApiError::Unchanged) => Ok(()),
            other => other,
        }
    }

    pub async fn delete(&self, chat: i64, message: MessageId) -> Result<()> {
        self.execute(payloads::DeleteMessage::new(ChatId(chat), types::MessageId(message.0))).await
    }

    pub async fn pin(&self, chat: i64, message: MessageId) -> Result<()> {
        let request = payloads::PinChatMessage::new(ChatId(chat), types::MessageId(message.0));
        self.execute(request.disable_notification(true)).await
    }

    pub async fn unpin(&self, chat: i64, message: MessageId) -> Result<()> {
        let request = payloads::UnpinChatMessage::new(ChatId(chat));
        self.execute(request.message_id(types::MessageId(message.0))).await
    }

    /// The supergroup that a group has become, if any. Deleting a message that cannot exist asks
    /// without showing anything in the chat.
    pub async fn upgrade_of(&self, group: i64) -> Option<i64> {
        match self.delete(group, MessageId(i32::MAX)).await {
            Err(ApiError::Upgraded { to }) => Some(to),
            _ => None,
        }
    }

    pub async fn send_document(&self, to: Recipient, document: &Document) -> Result<()> {
        let Document { name, text, caption } = document.clone();
        let upload = Upload { field: "document", name, bytes: text.into_bytes() };
        self.upload(payloads::SendDocument::NAME, to, upload, &caption).await
    }

    pub async fn send_photo(&self, to: Recipient, png: Vec<u8>, caption: &Content) -> Result<()> {
        let upload = Upload { field: "photo", name: "alenkin.png".into(), bytes: png };
        self.upload(payloads::SendPhoto::NAME, to, upload, caption).await
    }

    async fn upload(
        &self,
        method: &'static str,
        to: Recipient,
        upload: Upload,
        caption: &Content,
    ) -> Result<()> {
        let parameters = json!({
            "chat_id": to.chat,
            "message_thread_id": to.topic,
            "reply_parameters": to.reply_parameters(),
            "caption": caption.html,
            "parse_mode": ParseMode::Html,
            "reply_markup": keyboard(caption),
        });
        self.exchange(Request { method, parameters, upload: Some(upload) })
            .await
            .map(|IgnoredAny| ())
    }

    pub async fn answer_tap(&self, tap: CallbackQueryId, answer: TapAnswer) -> Result<()> {
        let mut request = payloads::AnswerCallbackQuery::new(tap);
        match answer {
            TapAnswer::Nothing => {}
            TapAnswer::Toast(text) => request.text = Some(text),
            TapAnswer::Alert(text) => (request.text, request.show_alert) = (Some(text), Some(true)),
            TapAnswer::Open(link) => request.url = Some(link_url(&link)),
        }
        self.execute(request).await
    }

    /// The Telegram ids of a group's admins. `getChatMember` is dependable only for a bot that is one itself.
    pub async fn admins(&self, chat: i64) -> Result<Vec<i64>> {
        let admins: Vec<Value> =
            self.call(payloads::GetChatAdministrators::new(ChatId(chat))).await?;
        Ok(admins.iter().filter_map(|admin| admin["user"]["id"].as_i64()).collect())
    }

    pub async fn chat(&self, chat: i64) -> Result<ChatInfo> {
        self.call(payloads::GetChat::new(ChatId(chat))).await
    }

    /// Sets a menu of commands. With no language code, it is the default for all languages that have none.
    pub async fn set_menu(
        &self,
        for_groups: bool,
        language_code: Option<&str>,
        commands: Vec<(&str, String)>,
    ) -> Result<()> {
        let scope = if for_groups {
            BotCommandScope::AllGroupChats
        } else {
            BotCommandScope::AllPrivateChats
        };
        let commands = commands.into_iter().map(|(name, about)| BotCommand::new(name, about));
        let mut request = payloads::SetMyCommands::new(commands).scope(scope);
        request.language_code = language_code.map(Into::into);
        self.execute(request).await
    }

    /// Sets the button beside the message box of private chats: a Mini App's label and address, or with
    /// `None` the list of commands.
    pub async fn set_menu_button(&self, app: Option<(String, Url)>) -> Result<()> {
        let button = match app {
            Some((text, url)) => MenuButton::WebApp { text, web_app: WebAppInfo { url } },
            None => MenuButton::Default,
        };
        self.execute(payloads::SetChatMenuButton::new().menu_button(button)).await
    }

    /// The label of that button, if it opens a Mini App.
    pub async fn menu_button_label(&self) -> Result<Option<String>> {
        let button: Value = self.call(payloads::GetChatMenuButton::new()).await?;
        Ok(button["text"].as_str().map(Into::into))
    }

    pub async fn set_profile(
        &self,
        language_code: Option<&str>,
        long: String,
        short: String,
    ) -> Result<()> {
        let mut request = payloads::SetMyDescription::new().description(long);
        request.language_code = language_code.map(Into::into);
        self.execute(request).await?;
        let mut request = payloads::SetMyShortDescription::new().short_description(short);
        request.language_code = language_code.map(Into::into);
        self.execute(request).await
    }
}

fn link_url(link: &str) -> Url {
    link.parse().expect("a link to the bot is a URL")
}

fn keyboard(content: &Content) -> Option<InlineKeyboardMarkup> {
    let button = |Button { label, target }: &Button| match target {
        Target::Data(data) => InlineKeyboardButton::callback(label, data),
        Target::Url(link) => InlineKeyboardButton::url(label, link_url(link)),
        Target::App(link) => {
            InlineKeyboardButton::web_app(label, WebAppInfo { url: link_url(link) })
        }
    };
    let rows = content.buttons.iter().map(|row| row.iter().map(button));
    (!content.buttons.is_empty()).then(|| InlineKeyboardMarkup::new(rows))
}
