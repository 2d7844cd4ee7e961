//! Wires the parts into a running bot, and takes them down again.

use std::{sync::Arc, time::Duration};

use teloxide::dispatching::ShutdownToken;
use tokio::{sync::watch, task::JoinSet, time::timeout};
use tokio_util::task::TaskTracker;

use crate::{
    api::{Api, Failure, RECONNECT_AFTER},
    bot::{self, Services},
    clock::Clock,
    config::Config,
    delivery::{Courier, Delivery, Scheduler},
    history::History,
    host::Host,
    people::People,
    store::{Store, StoreError},
    table::Chance,
};

const TICK: Duration = Duration::from_secs(1);
/// How long each of the three stages of a shutdown may take.
const GRACE: Duration = Duration::from_millis(1_500);

/// One line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "cannot use the database {url} ({cause}): set DATABASE_URL to a file that the bot may write, in a folder that exists"
    )]
    Database { url: String, cause: String },
    #[error("cannot set up the connection to Telegram: check TELOXIDE_PROXY")]
    Client,
    #[error("Telegram refuses the token: copy TELOXIDE_TOKEN from @BotFather again")]
    Token,
    #[error("the Bot API server refuses getMe ({0}): check TELOXIDE_TOKEN and TELOXIDE_API_URL")]
    Server(Failure),
}

pub struct App {
    services: Arc<Services>,
    polling: ShutdownToken,
    /// Aborted when the app is dropped.
    tasks: JoinSet<()>,
}

impl App {
    /// Opens the database, waits until Telegram answers, and takes up the tables where they were.
    pub async fn start(
        config: Config,
        clock: Clock,
        chance: Arc<Chance>,
    ) -> Result<Self, StartError> {
        let unusable = |error: StoreError| StartError::Database {
            url: config.database_url.clone(),
            cause: error.to_string(),
        };
        let store = Store::open(&config.database_url).await.map_err(unusable)?;
        let api = Api::new(&config.token, config.api_url, config.proxy.as_ref())
            .map_err(|_| StartError::Client)?;
        let bot_name = introduce(&api, &clock).await?;

        // A closed tracker still takes work, and can be waited on whenever it runs empty.
        let work = TaskTracker::new();
        work.close();
        let people = People::new(store.clone(), config.language);
        let (delivery, inbox) = Delivery::new(work.clone());
        let listener = delivery.clone();
        let announce = move |change| listener.announce(change);
        let host = Host::new(store.clone(), clock.clone(), chance, work.clone(), announce);
        let host = host.await.map_err(unusable)?;
        host.resume().await.map_err(unusable)?;
        let courier = Courier::new(
            api.clone(),
            store.clone(),
            people.clone(),
            host.clone(),
            bot_name.clone(),
        );
        let scheduler = Scheduler::new(courier, delivery.clone(), clock.clone(), config.limits);

        log::info!("@{bot_name} is running");
        work.spawn(bot::register_profile(api.clone()));
        let services = Arc::new(Services {
            api,
            bot_name,
            host: host.clone(),
            history: History::new(store.clone(), people.clone()),
            store,
            people,
            delivery,
            zone: config.zone,
            limits_input: config.limits.is_some(),
            work,
            recent: watch::Sender::default(),
        });
        let (dispatcher, polling) = bot::dispatcher(services.clone(), clock.clone());
        let mut tasks = JoinSet::new();
        tasks.spawn(scheduler.run(inbox));
        tasks.spawn(dispatcher);
        tasks.spawn(async move {
            loop {
                clock.sleep(TICK).await;
                host.tick().await;
            }
        });
        Ok(Self { services, polling, tasks })
    }

    /// Waits until the bot has taken in these updates and done all that can be done at the clock's
    /// present time.
    pub async fn settle(&self, updates: &[u32]) {
        let mut recent = self.services.recent.subscribe();
        // The sender is ours, so the channel cannot close.
        let _ = recent.wait_for(|recent| updates.iter().all(|&id| recent.contains(id))).await;
        self.services.host.tick().await;
        self.services.delivery.wake();
        self.services.work.wait().await;
    }

    /// Returns if one of the bot's own tasks ends, which none should while it runs.
    pub async fn broken(&mut self) {
        self.tasks.join_next().await;
    }

    /// Finishes the work in hand. Whatever is still owed after that goes out in the next run.
    pub async fn stop(mut self) {
        if let Ok(stopped) = self.polling.shutdown() {
            let _ = timeout(GRACE, stopped).await;
        }
        let _ = timeout(GRACE, self.services.work.wait()).await;
        let closing = async {
            self.services.delivery.stop().await;
            self.tasks.shutdown().await;
            self.services.store.close().await;
        };
        let _ = timeout(GRACE, closing).await;
    }
}

/// The bot's username, as soon as Telegram can be reached.
async fn introduce(api: &Api, clock: &Clock) -> Result<String, StartError> {
    loop {
        let wait = match api.bot_name().await {
            Ok(name) => return Ok(name),
            Err(Failure::BadToken) => return Err(StartError::Token),
            Err(Failure::Flood(wait)) => wait,
            Err(Failure::Transient(cause)) => {
                log::warn!("cannot reach Telegram ({cause}); trying again");
                RECONNECT_AFTER
            }
            Err(other) => return Err(StartError::Server(other)),
        };
        clock.sleep(wait).await;
    }
}
