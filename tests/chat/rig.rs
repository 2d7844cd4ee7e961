//! Surroundings for a bot in a paused tokio runtime, where time skips ahead whenever all tasks wait.
//!
//! Nothing here waits on a socket or on another thread, so a run depends on nothing but its seed.

use std::{
    io,
    pin::Pin,
    sync::{Arc, LazyLock, Mutex},
    time::Duration,
};

use alenkin::testing::{
    Access, ChooseMove, Clock, Dependencies, Disk, Request, Sandbox, SearchBudget, TOKEN, Telegram,
    Transport, TransportError, Upload, rule_based_move, uploaded,
};
use futures_util::future::BoxFuture;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use teloxide::{Bot, adaptors::CacheMe, requests::Requester};
use tokio::time::{Instant, sleep, timeout};

use crate::stage::DrawSource;

/// As the bot's HTTP client has it.
const CALL_TIMEOUT: Duration = Duration::from_secs(17);

pub fn dependencies(
    clock: &Clock,
    draws: DrawSource,
    telegram: &Telegram,
    disk: &Arc<Drive>,
) -> Dependencies {
    Dependencies {
        choose_move: Some(by_rules_of_thumb()),
        search_budget: SearchBudget { threads: 0, work: 0 },
        seed: 0,
        transport: Some(Arc::new(Direct(telegram.clone()))),
        disk: Some(disk.clone()),
        ..Dependencies::new(clock.clone(), draws)
    }
}

/// Computers that need no thread, and whose moves no new weights change.
pub fn by_rules_of_thumb() -> Arc<ChooseMove> {
    Arc::new(|view, _| {
        Box::pin(async move {
            sleep(Duration::from_millis(1)).await;
            rule_based_move(&view)
        })
    })
}

/// Calls the sandbox without HTTP.
struct Direct(Telegram);

/// teloxide's dispatcher starts with a `getMe` of its own, over HTTP. This bot has the answer already.
static INTRODUCED: LazyLock<CacheMe<Bot>> = LazyLock::new(|| {
    let introduce = async {
        let sandbox = Sandbox::start(Clock::system()).await.unwrap();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let bot = Bot::with_client(TOKEN, client).set_api_url(sandbox.url().parse().unwrap());
        let bot = CacheMe::new(bot);
        bot.get_me().await.unwrap();
        bot
    };
    std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(introduce))
        .join()
        .unwrap()
});

impl Transport for Direct {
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
        INTRODUCED.clone()
    }
}

/// A wire that panics on a message with this text, as a fault in drawing it would.
pub fn panicking_on(telegram: &Telegram, text: &'static str) -> Arc<dyn Transport> {
    struct Panicking(Direct, &'static str);
    impl Transport for Panicking {
        fn exchange(&self, request: Request) -> BoxFuture<'_, Result<Vec<u8>, TransportError>> {
            assert!(!request.parameters.to_string().contains(self.1), "the test's own panic");
            self.0.exchange(request)
        }

        fn bot(&self) -> CacheMe<Bot> {
            self.0.bot()
        }
    }
    Arc::new(Panicking(Direct(telegram.clone()), text))
}

#[derive(Clone, Copy, Default)]
pub struct Health {
    /// The most that a write takes before its commit, and again after it.
    pub slowest: Duration,
    /// The shares of accesses that fail.
    pub failing_writes: f64,
    pub failing_reads: f64,
}

/// The real SQLite file, with delays and failures in front of it.
pub struct Drive {
    luck: Mutex<(Health, StdRng)>,
    /// The time of the last access, and how many have come at that very time.
    streak: Mutex<(Instant, u32)>,
}

impl Drive {
    /// More accesses than this with no time passing are a loop that would never end.
    const LONGEST_STREAK: u32 = 20_000;

    pub fn new(seed: u64) -> Arc<Self> {
        let luck = Mutex::new((Health::default(), StdRng::seed_from_u64(seed)));
        Arc::new(Self { luck, streak: Mutex::new((Instant::now(), 0)) })
    }

    pub fn has_spun(&self) -> bool {
        self.streak.lock().unwrap().1 > Self::LONGEST_STREAK
    }

    pub fn set(&self, change: impl FnOnce(&mut Health)) {
        change(&mut self.luck.lock().unwrap().0);
    }

    async fn delay(&self, access: Access) {
        let span = {
            let (health, rng) = &mut *self.luck.lock().unwrap();
            health.slowest.mul_f64(rng.random())
        };
        if access == Access::Write && !span.is_zero() {
            sleep(span).await;
        }
    }
}

impl Disk for Drive {
    fn before(&self, access: Access) -> BoxFuture<'_, sqlx::Result<()>> {
        Box::pin(async move {
            if self.has_spun() {
                // Time can then go on, and the test can fail.
                std::future::pending::<()>().await;
            }
            let (now, (last, streak)) = (Instant::now(), *self.streak.lock().unwrap());
            *self.streak.lock().unwrap() = (now, if now == last { streak + 1 } else { 0 });
            self.delay(access).await;
            let (health, rng) = &mut *self.luck.lock().unwrap();
            let fails = rng.random_bool(match access {
                Access::Read => health.failing_reads,
                Access::Write => health.failing_writes,
                Access::Upkeep => 0.0,
            });
            if fails { Err(io::Error::from(io::ErrorKind::StorageFull).into()) } else { Ok(()) }
        })
    }

    fn run(&self, work: Pin<&mut dyn Future<Output = ()>>) {
        futures_executor::block_on(work);
    }

    fn after(&self, access: Access) -> BoxFuture<'_, ()> {
        Box::pin(self.delay(access))
    }
}
