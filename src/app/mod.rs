//! Wires the parts into a running bot, and shuts them down.

pub mod cli;
pub mod config;
mod fatal;
mod listeners;
mod maintenance;
mod monitor;

use std::{sync::Arc, time::Duration};

use axum::Router;
use futures_util::FutureExt;
use tokio::task::JoinSet;
use tokio_util::sync::{CancellationToken, DropGuard};

pub use fatal::FatalError;

use crate::{
    runtime::{Clock, Metrics, Pool, Tasks, UpdateHealth, server},
    service::{self, ChooseMove, Policy, SearchBudget, Service, Sources},
    store::{Disk, FreeSpace, Store, database_folder},
    table::DrawSource,
    telegram::{
        Bot,
        action::Link,
        client::{Api, ApiError, Http, Transport},
        inbound::{self, Poller, Receiver, Webhook},
        outbound::{self, Queue, Reply},
        profile, reminders,
    },
    web::{AskMembership, BotLink, Web},
};
use config::Config;
use listeners::{Listeners, listen};
use maintenance::Maintenance;
use monitor::Monitor;

/// The deadline of each stage of a shutdown, from its start: handling the updates received, sending
/// what may go at once, finishing the calls in flight, and closing the database.
const STAGES_END: [Duration; 4] = [ms(1_000), ms(2_000), ms(3_500), ms(4_200)];

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// All that comes from outside the program, so that a test can supply it.
#[derive(Clone)]
pub struct Dependencies {
    pub clock: Clock,
    pub draws: Arc<DrawSource>,
    /// `None` for the bot's own computer players.
    pub choose_move: Option<Arc<ChooseMove>>,
    pub search_budget: SearchBudget,
    /// The seed of the computers' searches, and of the delays of forced cards.
    pub seed: u64,
    /// `None` for HTTP, as the settings say.
    pub transport: Option<Arc<dyn Transport>>,
    pub disk: Option<Arc<dyn Disk>>,
    pub free_space: Arc<FreeSpace>,
    /// The least time between two calls to a chat, if the second only shows somebody else's move.
    pub onlookers_gap: Duration,
}

impl Dependencies {
    pub fn new(clock: Clock, draws: Arc<DrawSource>) -> Self {
        let (search_budget, seed) = (SearchBudget::default(), rand::random());
        Self {
            clock,
            draws,
            choose_move: None,
            search_budget,
            seed,
            transport: None,
            disk: None,
            free_space: real_free_space(),
            onlookers_gap: outbound::ONLOOKERS_GAP,
        }
    }
}

/// The running bot. Dropping it aborts every task.
pub struct App {
    bot: Arc<Bot>,
    store: Store,
    maintenance: Arc<Maintenance>,
    routes: Router,
    stop_receiving: CancellationToken,
    receiving: JoinSet<()>,
    tasks: JoinSet<()>,
    abort: DropGuard,
}

impl App {
    /// Opens the database, waits until Telegram answers, and resumes the tables.
    pub async fn start(config: Config, dependencies: Dependencies) -> Result<Self, FatalError> {
        let Dependencies {
            clock,
            draws,
            choose_move,
            search_budget,
            seed,
            transport,
            disk,
            free_space,
            onlookers_gap,
        } = dependencies;
        let url = &config.database_url;
        let unusable = |error: service::Error| FatalError::Database {
            url: url.clone(),
            cause: error.to_string(),
        };
        let unopened = |error| FatalError::of_database(url, error);
        let backups = config.backups(free_space.clone()).map_err(unopened)?;
        let safeguard = backups.as_ref().map(|folder| (folder, clock.now()));
        let store =
            Store::open(url, config.zone.clone(), disk, safeguard).await.map_err(unopened)?;
        let database_folder = database_folder(url).map_err(unopened)?;
        let (metrics, health) = (Metrics::default(), UpdateHealth::new(clock.clone()));
        let (mut receiving, mut tasks) = (JoinSet::new(), JoinSet::new());
        if let Some(address) = config.monitor {
            let listener = listen(config::MONITOR_LISTEN, address).await?;
            let monitor =
                Monitor { store: store.clone(), metrics: metrics.clone(), health: health.clone() };
            tasks.spawn(monitor.serve(listener));
        }
        let api = Api::new(
            transport.map_or_else(|| connect(&config), Ok)?,
            clock.clone(),
            metrics.clone(),
        );
        wait_for_telegram(&api, &clock).await?;
        let mut listeners = Listeners::bind(&config).await?;

        let (bot_tasks, abort) = Tasks::new();
        let sources = Sources { clock: clock.clone(), draws, choose_move, search_budget, seed };
        let policy = Policy {
            default_language: config.language,
            zone: config.zone,
            has_limits: config.limits.is_some(),
            allowed_chats: config.allowed_chats,
            owners: config.owners,
            backups_kept: config.backups_kept,
            has_app: config.app.is_some(),
        };
        let service = Service::new(store.clone(), sources, policy, bot_tasks.clone())
            .await
            .map_err(unusable)?;
        let counter = metrics.clone();
        service.subscribe(move |change| {
            counter.count_moves(change.events.iter().filter(|event| event.is_move()).count())
        });
        let app_url = config.app.map(|app| app.url);
        let (bot, inbox) = Bot::new(
            api,
            service.clone(),
            bot_tasks,
            metrics.clone(),
            config.ignores_double_taps,
            app_url,
        );
        let loading = async {
            for reply in service.chat_store.take_replies().await? {
                bot.outbound.reply(Reply { is_backlog: true, ..reply });
            }
            service.resume().await?;
            Ok(service.chat_store.handled_updates().await?)
        };
        let handled: Vec<_> = loading.await.map_err(unusable)?;
        let restarted_at = (!handled.is_empty() || service.has_tables()).then(|| clock.uptime());
        let (dispatcher, updates) = inbound::dispatcher(bot.clone(), handled);
        let receiver = Receiver::new(bot.clone(), updates, health);
        let stop_receiving = CancellationToken::new();
        let (stop, most_connections) = (&stop_receiving, server::most_connections());
        let mut routes = Router::new();
        if bot.app_url.is_some() {
            let ask = ask_membership(bot.api.clone());
            let api = bot.api.clone();
            let link = Box::new(move |link| match link {
                BotLink::Join(code) => Link::Join(code).url(&api.name()),
                BotLink::Daily => Link::Daily.url(&api.name()),
            });
            routes =
                Web::new(service.clone(), &config.token, ask, link, most_connections, stop.clone())
                    .router();
            listeners.add(config::APP_LISTEN, routes.clone());
        }
        if let Some(settings) = config.webhook {
            let webhook = Webhook::register(receiver, settings).await;
            let webhook = Arc::new(webhook.map_err(FatalError::Webhook)?);
            listeners.add(config::WEBHOOK_LISTEN, webhook.clone().router());
            receiving.spawn(stop.clone().run_until_cancelled_owned(webhook.watch()).map(drop));
        } else {
            receiving.spawn(Poller::new(receiver).run(stop.clone()));
        }
        for (listener, router) in listeners.into_servers() {
            receiving.spawn(server::serve(listener, router, most_connections, stop.clone()));
        }
        log::info!("@{} is running", bot.api.name());
        let picture_pool = Pool::new("paint", search_budget.threads.min(1));
        tasks.spawn(outbound::schedule(
            &bot,
            inbox,
            Queue::new(config.limits, restarted_at, onlookers_gap),
            picture_pool,
        ));
        tasks.spawn(dispatcher);
        tasks.spawn(service.keep_ticking());
        tasks.spawn(reminders::keep_reminding(bot.clone()));
        tasks.spawn(profile::follow_name(bot.api.clone(), clock.clone()));
        bot.tasks.spawn(profile::register_profile(bot.clone()));
        let maintenance = Arc::new(Maintenance {
            bot: bot.clone(),
            store: store.clone(),
            metrics,
            backups,
            database_folder,
            free_space,
            schedule: Default::default(),
        });
        tasks.spawn(maintenance.clone().keep_running());
        Ok(Self { bot, store, maintenance, routes, stop_receiving, receiving, tasks, abort })
    }

    /// The graphic table's routes, for a caller that serves them itself.
    pub fn routes(&self) -> Router {
        self.routes.clone()
    }

    /// Waits until the bot has done all that can be done at the clock's present time.
    pub async fn settle(&self) {
        self.bot.service.tick().await;
        reminders::remind_some(&self.bot).await;
        self.maintenance.do_what_is_due().await;
        self.bot.outbound.wake();
        self.bot.tasks.idle().await;
    }

    /// Returns if the bot cannot go on.
    pub async fn failed(&mut self) -> FatalError {
        tokio::select! {
            biased;
            () = self.bot.api.token_refused() => FatalError::Token,
            _ = self.receiving.join_next() => FatalError::Broken,
            _ = self.tasks.join_next() => FatalError::Broken,
        }
    }

    /// Finishes the work that has begun. Whatever is still owed after that goes out in the next run.
    pub async fn stop(mut self) {
        let started = tokio::time::Instant::now();
        let [receiving_ends, sending_ends, calls_end, closing_ends] =
            STAGES_END.map(|end| started + end);
        self.stop_receiving.cancel();
        let received = async { while self.receiving.join_next().await.is_some() {} };
        let _ = tokio::time::timeout_at(receiving_ends, received).await;
        let _ = tokio::time::timeout_at(sending_ends, self.bot.tasks.idle()).await;
        let _ = tokio::time::timeout_at(calls_end, self.bot.outbound.stop()).await;
        let _ = tokio::time::timeout_at(closing_ends, self.halt()).await;
    }

    /// Aborts every task, as a crash would, and closes the database.
    pub async fn halt(self) {
        let Self { store, mut receiving, mut tasks, abort, .. } = self;
        drop(abort);
        receiving.shutdown().await;
        tasks.shutdown().await;
        store.close().await;
    }
}

fn real_free_space() -> Arc<FreeSpace> {
    Arc::new(|folder| fs4::available_space(folder))
}

pub fn connect(config: &Config) -> Result<Arc<dyn Transport>, FatalError> {
    let http = Http::new(&config.token, config.api_url.clone(), config.proxy.clone());
    Ok(Arc::new(http.map_err(|_| FatalError::Client)?))
}

/// The one question that the graphic face has for Telegram.
fn ask_membership(api: Api) -> Box<AskMembership> {
    Box::new(move |group, user| {
        let api = api.clone();
        Box::pin(async move { api.has_member(group, user).await.ok() })
    })
}

/// Learns the bot's username, as soon as Telegram can be reached.
async fn wait_for_telegram(api: &Api, clock: &Clock) -> Result<(), FatalError> {
    let mut failures = 0;
    loop {
        let wait = match api.ask_name().await {
            Ok(_) => return Ok(()),
            Err(ApiError::BadToken) => return Err(FatalError::Token),
            Err(ApiError::Flood(wait)) => wait,
            Err(failure @ (ApiError::Transient(_) | ApiError::Timeout)) => {
                // About once a minute.
                if failures % 15 == 0 {
                    log::warn!("cannot reach Telegram ({failure}); waiting, and trying again");
                }
                failures += 1;
                failure.pause_to_reconnect(failures)
            }
            Err(other) => return Err(FatalError::Server(other)),
        };
        clock.sleep(wait).await;
    }
}
