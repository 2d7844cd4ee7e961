//! How a call reaches the Bot API, and its answer comes back.
//!
//! teloxide's own requests are not used: they sleep for ten seconds on a 5xx, and drop the error's code.

use std::error::Error;

use futures_util::future::BoxFuture;
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use parking_lot::Mutex;
use reqwest::{
    header::DATE,
    multipart::{Form, Part},
};
use serde_json::Value;
use teloxide::{Bot, adaptors::CacheMe};
use url::Url;

pub struct Request {
    pub method: &'static str,
    pub parameters: Value,
    pub upload: Option<Upload>,
}

pub struct Upload {
    /// The parameter that takes it.
    pub field: &'static str,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Why no answer came. The call may have been carried out all the same.
pub enum TransportError {
    Timeout,
    Broken(String),
}

pub trait Transport: Send + Sync {
    /// The body of the answer, whatever its status.
    fn exchange(&self, request: Request) -> BoxFuture<'_, Result<Vec<u8>, TransportError>>;

    /// The server's time as of its latest answer. Each is given once.
    fn take_date(&self) -> Option<Timestamp> {
        None
    }

    /// For teloxide's dispatcher, which asks it for nothing but `getMe`.
    fn bot(&self) -> CacheMe<Bot>;
}

/// Not `Debug`: teloxide's `Bot` prints its token.
pub struct Http {
    bot: Bot,
    date: Mutex<Option<Timestamp>>,
}

impl Http {
    pub fn new(token: &str, url: Url, proxy: Option<reqwest::Proxy>) -> reqwest::Result<Self> {
        // These allow 5 s to connect and 17 s for the whole call.
        let settings = teloxide::net::default_reqwest_settings();
        let client = match proxy {
            Some(proxy) => settings.proxy(proxy),
            None => settings.no_proxy(),
        };
        let bot = Bot::with_client(token, client.build()?).set_api_url(url);
        Ok(Self { bot, date: Mutex::default() })
    }

    async fn post(&self, request: Request) -> reqwest::Result<Vec<u8>> {
        let mut url = self.bot.api_url();
        url.path_segments_mut()
            .expect("an HTTP address has a path")
            .extend([&format!("bot{}", self.bot.token()), request.method]);
        let post = self.bot.client().post(url);
        let post = match request.upload {
            None => post.json(&request.parameters),
            Some(Upload { field, name, bytes }) => post.multipart(
                form(&request.parameters).part(field, Part::bytes(bytes).file_name(name)),
            ),
        };
        let answer = post.send().await?;
        let date =
            answer.headers().get(DATE).map(|date| DateTimeParser::new().parse_timestamp(date));
        *self.date.lock() = date.and_then(Result::ok);
        Ok(answer.bytes().await?.into())
    }
}

impl Transport for Http {
    fn exchange(&self, request: Request) -> BoxFuture<'_, Result<Vec<u8>, TransportError>> {
        Box::pin(async move {
            self.post(request).await.map_err(|error| {
                if error.is_timeout() {
                    TransportError::Timeout
                } else {
                    // The address holds the token.
                    TransportError::Broken(root_cause(&error.without_url()))
                }
            })
        })
    }

    fn take_date(&self) -> Option<Timestamp> {
        self.date.lock().take()
    }

    fn bot(&self) -> CacheMe<Bot> {
        CacheMe::new(self.bot.clone())
    }
}

fn form(parameters: &Value) -> Form {
    let fields = parameters.as_object().into_iter().flatten();
    fields.filter(|(_, value)| !value.is_null()).fold(Form::new(), |form, (name, value)| {
        form.text(name.clone(), value.as_str().map_or_else(|| value.to_string(), Into::into))
    })
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
