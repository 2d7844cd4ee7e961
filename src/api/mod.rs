//! The Bot API calls that the bot makes. It knows nothing of tables.

mod failure;

use std::time::Duration;

use teloxide::{
    Bot,
    payloads::setters::*,
    requests::Requester,
    types::{
        self, BotCommand, BotCommandScope, CallbackQueryId, ChatId, InlineKeyboardButton,
        InlineKeyboardMarkup, InputFile, LinkPreviewOptions, ParseMode, ThreadId,
    },
};
use url::{Host, Url};

pub use failure::Failure;

use crate::{
    id::MessageId,
    screen::{Button, Content, Target},
};

type Result<T> = std::result::Result<T, Failure>;

/// How long to wait before asking again when Telegram cannot be reached at start.
pub const RECONNECT_AFTER: Duration = Duration::from_secs(5);

/// A name that looks like an address must not bring a preview with it.
const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

/// Not `Debug`: teloxide's `Bot` prints its token.
#[derive(Clone)]
pub struct Api {
    bot: Bot,
}

/// Telegram's ids of a chat and of a topic in it.
#[derive(Clone, Copy, Debug)]
pub struct Recipient {
    pub chat: i64,
    pub topic: Option<i32>,
}

#[derive(Clone, Debug, Hash)]
pub struct Document {
    pub name: String,
    pub text: String,
    /// Plain text.
    pub caption: String,
}

/// What happens on the screen of someone who has tapped a button.
pub enum TapAnswer {
    Nothing,
    Toast(String),
    Open(String),
}

impl Api {
    pub fn new(token: &str, url: Url, proxy: Option<&Url>) -> reqwest::Result<Self> {
        let is_local = match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        let settings = teloxide::net::default_reqwest_settings();
        let client = match proxy {
            Some(proxy) => settings.proxy(reqwest::Proxy::all(proxy.clone())?),
            // The system's proxy would not find a server on this machine.
            None if is_local => settings.no_proxy(),
            None => settings,
        };
        Ok(Self { bot: Bot::with_client(token, client.build()?).set_api_url(url) })
    }

    /// For the dispatcher, which polls by itself.
    pub fn bot(&self) -> Bot {
        self.bot.clone()
    }

    /// The bot's username.
    pub async fn bot_name(&self) -> Result<String> {
        Ok(self.bot.get_me().await?.user.username.unwrap_or_default())
    }

    pub async fn send(&self, to: Recipient, content: &Content, silent: bool) -> Result<MessageId> {
        let mut request = self
            .bot
            .send_message(ChatId(to.chat), &content.html)
            .parse_mode(ParseMode::Html)
            .link_preview_options(NO_PREVIEW);
        request.message_thread_id = thread(to);
        request.disable_notification = silent.then_some(true);
        request.reply_markup = keyboard(content).map(Into::into);
        Ok(MessageId(request.await?.id.0))
    }

    /// An edit that changes nothing has succeeded.
    pub async fn edit(&self, chat: i64, message: MessageId, content: &Content) -> Result<()> {
        let mut request = self
            .bot
            .edit_message_text(ChatId(chat), types::MessageId(message.0), &content.html)
            .parse_mode(ParseMode::Html)
            .link_preview_options(NO_PREVIEW);
        request.reply_markup = keyboard(content);
        match request.await.map_err(Failure::from) {
            Ok(_) | Err(Failure::Unchanged) => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    /// Tidies a message away. One that stays does no harm, so a failure is only logged.
    pub async fn delete(&self, chat: i64, message: MessageId) {
        if let Err(error) = self.bot.delete_message(ChatId(chat), types::MessageId(message.0)).await
        {
            log::debug!("a message could not be deleted: {}", Failure::from(error));
        }
    }

    pub async fn send_document(&self, to: Recipient, document: &Document) -> Result<()> {
        let file = InputFile::memory(document.text.clone()).file_name(document.name.clone());
        let mut request = self.bot.send_document(ChatId(to.chat), file).caption(&document.caption);
        request.message_thread_id = thread(to);
        request.await?;
        Ok(())
    }

    pub async fn answer_tap(&self, tap: CallbackQueryId, answer: TapAnswer) -> Result<()> {
        let mut request = self.bot.answer_callback_query(tap);
        match answer {
            TapAnswer::Nothing => {}
            TapAnswer::Toast(text) => request.text = Some(text),
            TapAnswer::Open(link) => request.url = Some(link_url(&link)),
        }
        request.await?;
        Ok(())
    }

    /// Asks for the whole list: `getChatMember` is dependable only for a bot that is an admin itself.
    pub async fn is_admin(&self, chat: i64, user: i64) -> Result<bool> {
        let admins = self.bot.get_chat_administrators(ChatId(chat)).await?;
        Ok(admins.iter().any(|admin| ChatId::from(admin.user.id) == ChatId(user)))
    }

    /// With no language code, sets the menu for all who have none of their own.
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
        let mut request = self.bot.set_my_commands(commands).scope(scope);
        request.language_code = language_code.map(Into::into);
        request.await?;
        Ok(())
    }

    pub async fn set_profile(
        &self,
        language_code: Option<&str>,
        long: String,
        short: String,
    ) -> Result<()> {
        let mut request = self.bot.set_my_description().description(long);
        request.language_code = language_code.map(Into::into);
        request.await?;
        let mut request = self.bot.set_my_short_description().short_description(short);
        request.language_code = language_code.map(Into::into);
        request.await?;
        Ok(())
    }
}

fn thread(to: Recipient) -> Option<ThreadId> {
    to.topic.map(|topic| ThreadId(types::MessageId(topic)))
}

fn link_url(link: &str) -> Url {
    link.parse().expect("a link to the bot is a URL")
}

fn keyboard(content: &Content) -> Option<InlineKeyboardMarkup> {
    let button = |Button { label, target }: &Button| match target {
        Target::Data(data) => InlineKeyboardButton::callback(label, data),
        Target::Url(link) => InlineKeyboardButton::url(label, link_url(link)),
    };
    let rows = content.buttons.iter().map(|row| row.iter().map(button));
    (!content.buttons.is_empty()).then(|| InlineKeyboardMarkup::new(rows))
}
