//! Carries the bot's calls to the sandbox without HTTP.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use alenkin::testing::{
    Clock, Request, Sandbox, TOKEN, Telegram, Transport, TransportError, Upload, uploaded,
};
use futures_util::future::BoxFuture;
use teloxide::{Bot, adaptors::CacheMe, requests::Requester};
use tokio::time::timeout;

use super::*;

/// The same as the timeout of the bot's HTTP client.
const CALL_TIMEOUT: Duration = Duration::from_secs(17);

pub struct DirectTransport(pub Telegram);

/// teloxide's dispatcher calls `getMe` over HTTP as it starts. With the answer cached, it makes no call.
static BOT_WITH_CACHED_ME: LazyLock<CacheMe<Bot>> = LazyLock::new(|| {
    let ask_name = async {
        let sandbox = Sandbox::start(Clock::system()).await.unwrap();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let bot = Bot::with_client(TOKEN, client).set_api_url(sandbox.url().parse().unwrap());
        let bot = CacheMe::new(bot);
        bot.get_me().await.unwrap();
        bot
    };
    std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(ask_name))
        .join()
        .unwrap()
});

impl Transport for DirectTransport {
    fn exchange(&self, mut request: Request) -> BoxFuture<'_, Result<Vec<u8>, TransportError>> {
        if let Some(Upload { field, name, bytes }) = request.upload {
            request.parameters[field] = uploaded(&name, &bytes);
        }
        Box::pin(async move {
            match timeout(CALL_TIMEOUT, self.0.call(request.method, request.parameters)).await {
                Ok(Some(answer)) => Ok(answer.body.into()),
                Ok(None) => Err(TransportError::Broken("connection reset".into())),
                Err(_) => Err(TransportError::Timeout),
            }
        })
    }

    fn bot(&self) -> CacheMe<Bot> {
        BOT_WITH_CACHED_ME.clone()
    }
}

/// A transport that panics on a message with this text, as a bug in drawing the message would.
pub fn panicking_on(telegram: &Telegram, text: &'static str) -> Arc<dyn Transport> {
    struct Panicking(DirectTransport, &'static str);
    impl Transport for Panicking {
        fn exchange(&self, request: Request) -> BoxFuture<'_, Result<Vec<u8>, TransportError>> {
            assert!(!request.parameters.to_string().shows(self.1), "the test's own panic");
            self.0.exchange(request)
        }

        fn bot(&self) -> CacheMe<Bot> {
            self.0.bot()
        }
    }
    Arc::new(Panicking(DirectTransport(telegram.clone()), text))
}
