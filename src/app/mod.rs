//! Wires the parts into a running bot, and takes them down again.

pub mod cli;
pub mod config;
mod fatal;
mod monitor;

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use tokio::{net::TcpListener, task::JoinSet};
use tokio_util::sync::{CancellationToken, DropGuard};

pub use fatal::FatalError;

use crate::{
    runtime::{Clock, Metrics, Pool, Tasks, UpdateHealth},
    service::{Change, ChooseMove, Fates, Host, People, SearchBudget, Thinkers, history::History},
    store::{Disk, Store},
    table::DrawSource,
    telegram::{
        client::{Api, ApiError, Http, Transport},
        handlers::{self, Allowances, Poller, Reception, Services, Webhook},
        outbound::{Courier, Crew, Delivery, Queue, Reply, Scheduler, Unpaced},
    },
};
use config::Config;
use monitor::Monitor;

const TICK: Duration = Duration::from_secs(1);
/// How long after its start each stage of a shutdown must end: taking in the updates in hand, sending
/// what may go at once, the calls in flight, and closing the database.
const STAGES_END: [Duration; 4] = [ms(1_000), ms(2_000), ms(3_500), ms(4_200)];

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// All that comes from outside the program, so that a simulation can supply it.
#[derive(Clone)]
pub struct Dependencies {
    pub clock: Clock,
    pub draws: Arc<DrawSource>,
    /// `None` for the bot's own computer players.
    pub choose_move: Option<Arc<ChooseMove>>,
    pub search_budget: SearchBudget,
    /// Of the computers' luck, and the delays of forced cards.
    pub seed: u64,
    /// `None` for HTTP, as the settings say.
    pub transport: Option<Arc<dyn Transport>>,
    pub disk: Option<Arc<dyn Disk>>,
}

impl Dependencies {
    pub fn new(clock: Clock, draws: Arc<DrawSource>) -> Self {
        Self {
            clock,
            draws,
            choose_move: None,
            search_budget: SearchBudget::default(),
            seed: rand::random(),
            transport: None,
            disk: None,
        }
    }
}

/// Dropping it ends every task where it stands.
pub struct App {
    services: Arc<Services>,
    stop_receiving: CancellationToken,
    receiving: JoinSet<()>,
    tasks: JoinSet<()>,
    cut: DropGuard,
}

impl App {
    /// Opens the database, waits until Telegram answers, and takes up the tables where they were.
    pub async fn start(config: Config, dependencies: Dependencies) -> Result<Self, FatalError> {
        let Dependencies { clock, draws, choose_move, search_budget, seed, transport, disk } =
            dependencies;
        let url = &config.database_url;
        let unusable = |cause: String| FatalError::Database { url: url.clone(), cause };
        let store = Store::open(url, config.zone.clone(), disk).await;
        let store = store.map_err(|error| FatalError::of_database(url, error))?;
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
        introduce(&api, &clock).await?;

        let (work, cut) = Tasks::new();
        let (delivery, inbox) = Delivery::new(work.clone());
        let (hearer, counter) = (delivery.clone(), metrics.clone());
        let announce = move |change: Change| {
            counter.count_moves(change.moves);
            hearer.announce(change);
        };
        let thinkers = Arc::new(Thinkers::new(clock.clone(), search_budget));
        let choose_move = choose_move.unwrap_or_else(|| computer_players(thinkers.clone(), seed));
        let loading = async {
            store.count_old_matches().await?;
            let fates = Fates { draws, choose_move, seed };
            let host =
                Host::new(store.clone(), clock.clone(), fates, work.clone(), announce).await?;
            for reply in store.take_replies().await? {
                delivery.reply(Reply { is_backlog: true, ..reply });
            }
            host.resume().await?;
            store.handled_updates().await.map(|handled| (host, handled))
        };
        let (host, handled) = loading.await.map_err(|error| unusable(error.to_string()))?;
        let restarted_at = (!handled.is_empty() || host.has_tables()).then(|| clock.uptime());

        let people = People::new(store.clone(), config.language);
        let services = Arc::new(Services {
            unpaced: Unpaced::new(api.clone(), clock.clone(), work.clone(), metrics.clone()),
            history: History::new(store.clone(), people.clone()),
            allowances: config.limits.map(|_| Allowances::default()),
            allowed_chats: config.allowed_chats,
            zone: config.zone,
            repeats: config.ignores_double_taps.then(handlers::Repeats::default),
            admins: handlers::Admins::default(),
            late: handlers::LateMessages::default(),
            api,
            host,
            thinkers,
            reviews: handlers::Reviews::default(),
            store,
            people,
            delivery,
            clock,
            work,
        });
        let painters = Pool::new("paint", search_budget.threads.min(1));
        let queue = Queue::new(config.limits, restarted_at);
        let scheduler = scheduler(&services, painters, queue, metrics);
        let (dispatcher, intake) = handlers::dispatcher(services.clone(), handled);
        let reception = Reception::new(&services, intake, health);
        let stop_receiving = CancellationToken::new();
        if let Some(settings) = config.webhook {
            let listener = listen(config::WEBHOOK_LISTEN, settings.listen).await?;
            let webhook =
                Webhook::register(reception, settings).await.map_err(FatalError::Webhook)?;
            receiving.spawn(webhook.run(listener, stop_receiving.clone()));
        } else {
            receiving.spawn(Poller::new(reception).run(stop_receiving.clone()));
        }
        log::info!("@{} is running", services.api.name());
        tasks.spawn(scheduler.run(inbox));
        tasks.spawn(dispatcher);
        tasks.spawn(keep_ticking(services.clone()));
        tasks.spawn(handlers::follow_name(services.api.clone(), services.clock.clone()));
        services
            .work
            .spawn(handlers::register_profile(services.api.clone(), services.clock.clone()));
        Ok(Self { services, stop_receiving, receiving, tasks, cut })
    }

    /// Waits until the bot has done all that can be done at the clock's present time.
    pub async fn settle(&self) {
        self.services.host.tick().await;
        self.services.delivery.wake();
        self.services.work.idle().await;
    }

    /// Returns if the bot cannot go on.
    pub async fn failed(&mut self) -> FatalError {
        tokio::select! {
            biased;
            () = self.services.api.token_refused() => FatalError::Token,
            _ = self.receiving.join_next() => FatalError::Broken,
            _ = self.tasks.join_next() => FatalError::Broken,
        }
    }

    /// Finishes the work in hand. Whatever is still owed after that goes out in the next run.
    pub async fn stop(mut self) {
        let started = tokio::time::Instant::now();
        let [intake, sending, flights, closing] = STAGES_END.map(|end| started + end);
        self.stop_receiving.cancel();
        let _ = tokio::time::timeout_at(intake, self.receiving.join_next()).await;
        let _ = tokio::time::timeout_at(sending, self.services.work.idle()).await;
        let _ = tokio::time::timeout_at(flights, self.services.delivery.stop()).await;
        let _ = tokio::time::timeout_at(closing, self.halt()).await;
    }

    /// Ends every task where it stands, as a crash does, and lets go of the database.
    pub async fn halt(self) {
        let Self { services, mut receiving, mut tasks, cut, .. } = self;
        drop(cut);
        receiving.abort_all();
        tasks.shutdown().await;
        services.store.close().await;
    }
}

pub fn connect(config: &Config) -> Result<Arc<dyn Transport>, FatalError> {
    let http = Http::new(&config.token, config.api_url.clone(), config.proxy.clone());
    Ok(Arc::new(http.map_err(|_| FatalError::Client)?))
}

pub async fn listen(setting: &'static str, address: SocketAddr) -> Result<TcpListener, FatalError> {
    let failed = |cause| FatalError::Listener { setting, address, cause };
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    log::info!("listening on {} ({setting})", listener.local_addr().map_err(failed)?);
    Ok(listener)
}

fn computer_players(thinkers: Arc<Thinkers>, seed: u64) -> Arc<ChooseMove> {
    let next_seed = AtomicU64::new(seed);
    Arc::new(move |view, level| {
        let (thinkers, seed) = (thinkers.clone(), next_seed.fetch_add(1, Ordering::Relaxed));
        Box::pin(async move { thinkers.choose(view, level, seed).await })
    })
}

fn scheduler(services: &Services, painters: Pool, queue: Queue, metrics: Metrics) -> Scheduler {
    let courier = Courier::new(Crew {
        api: services.api.clone(),
        unpaced: services.unpaced.clone(),
        store: services.store.clone(),
        people: services.people.clone(),
        host: services.host.clone(),
        delivery: services.delivery.clone(),
        painters,
    });
    Scheduler::new(courier, services.delivery.clone(), services.clock.clone(), queue, metrics)
}

async fn keep_ticking(services: Arc<Services>) {
    loop {
        let tick = services.clock.uptime() + TICK;
        // A forced card that fell on a whole second would not look chosen.
        let wake_at = services.host.next_alarm().map_or(tick, |alarm| alarm.min(tick));
        services.clock.sleep_until(wake_at).await;
        services.host.tick().await;
    }
}

/// Learns the bot's username, as soon as Telegram can be reached.
async fn introduce(api: &Api, clock: &Clock) -> Result<(), FatalError> {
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
