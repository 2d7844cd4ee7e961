//! Everything that a person can ask for, whichever face they ask through.
//!
//! A request is checked, stepped, committed and only then announced, all under its table's lock. So
//! nothing depends on the order in which a face calls, and a request that returns `Ok` is on disk. The
//! service also runs the clocks and the computer seats. It knows nothing of Telegram's API or of screens.

mod admission;
mod advice;
mod alerts;
mod attention;
mod change;
mod clearing;
mod clocks;
mod commit;
mod computer;
mod daily;
mod finding;
pub mod history;
mod invitations;
mod opening;
mod owner;
mod people;
mod presence;
mod problems;
mod reach;
mod rematch;
mod requests;
mod search;
mod seating;
mod timers;
mod upkeep;
mod viewers;

use std::{
    collections::{BTreeSet, HashMap, HashSet, VecDeque},
    sync::{
        Arc, Weak,
        atomic::{AtomicI64, AtomicU64, Ordering},
    },
    time::Duration,
};

use jiff::tz::TimeZone;
use parking_lot::{Mutex, RwLock};
use rand::{SeedableRng, rngs::StdRng};
use tokio::sync::{Mutex as AsyncMutex, Notify};

pub use crate::store::{
    Bookmark, Cursor, Member, PostId, Posted, Problem, ProblemKind, Receipt, Slot, StoreError,
    Usage,
};
pub use change::{Cause, Change, Snapshot};
pub use computer::ChooseMove;
pub use daily::DailyStatus;
pub use owner::{Account, AccountName, Owner, UsageReport};
pub use people::{Address, Identity, Names, People, Person, Venue};
pub use search::SearchBudget;
pub use seating::{MOST_TABLES_EACH, MOST_TABLES_HERE};

use crate::{
    runtime::{Clock, RateLimit, Tasks},
    store::{ChatStore, Store},
    table::{Day, DrawSource, Language, PersonId, Rejection, Table, TableId},
};
use attention::Attention;
use history::History;
use problems::Problems;
use search::Searcher;
use timers::Timers;
use viewers::Viewers;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the request was refused")]
    Rejected(Rejection),
    /// The request names a table, a rematch or a setting that its actor does not have.
    #[error("there is no such thing")]
    NotFound,
    #[error("the stored table is damaged")]
    Damaged,
    #[error("the request caused a panic")]
    Panicked,
    #[error("the request raced with an erasure")]
    Erasing,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl Error {
    /// Whether the same request may work later, as when the disk has room again.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Store(error) if !error.is_damage())
    }
}

type Result<T> = std::result::Result<T, Error>;
type Listener = Box<dyn Fn(&Change) + Send + Sync>;

/// Time, chance and the computers' moves, which tests replace.
#[derive(Clone)]
pub struct Sources {
    pub clock: Clock,
    pub draws: Arc<DrawSource>,
    /// `None` for the bot's own computer players.
    pub choose_move: Option<Arc<ChooseMove>>,
    pub search_budget: SearchBudget,
    /// The seed of the computers' searches, and of the delays of forced cards.
    pub seed: u64,
}

/// What the bot's owner has set.
pub struct Policy {
    pub default_language: Language,
    pub zone: TimeZone,
    /// Whether one person's tables and reviews are limited.
    pub has_limits: bool,
    /// Telegram's ids of the only chats to serve, with their players.
    pub allowed_chats: Option<Vec<i64>>,
    /// Telegram's ids of the owners.
    pub owners: Vec<i64>,
    /// How many daily backups are kept, and so hold an erased name.
    pub backups_kept: usize,
    /// Whether the graphic table is served.
    pub has_app: bool,
}

#[derive(Default)]
struct Entry {
    /// The table's lock. It is fair, so inputs apply in the order that they came. It holds `None` until
    /// the table is loaded.
    lock: Arc<AsyncMutex<Option<Arc<Table>>>>,
    changed: Arc<Notify>,
    used: Duration,
}

struct Memory {
    tables: HashMap<TableId, Entry>,
    /// The tables that a database failure has interrupted. The next tick reloads them.
    stalled: BTreeSet<TableId>,
    /// The tables that the last run left with unfinished work, until this run reloads them.
    unresumed: VecDeque<TableId>,
    /// The reviews that are being made.
    reviews: HashSet<(PersonId, TableId)>,
    /// The last day on which erased people's earlier tries were deleted.
    tidied_on: Option<Day>,
    /// The uptime at which an owner last warned of a restart.
    warned_at: Option<Duration>,
    timers: Timers,
    viewers: Viewers,
    attention: Attention,
    rng: StdRng,
}

pub struct Service {
    pub people: People,
    pub history: History,
    pub chat_store: ChatStore,
    pub policy: Policy,
    /// A handle to itself, for the tasks that it starts.
    this: Weak<Self>,
    store: Store,
    sources: Sources,
    searcher: Searcher,
    tasks: Tasks,
    listeners: RwLock<Vec<Listener>>,
    started_at: Duration,
    last_id: AtomicI64,
    next_seed: AtomicU64,
    review_limit: RateLimit<PersonId>,
    /// How often a person may open a rematch of one match.
    ask_limit: RateLimit<(PersonId, TableId)>,
    talk_limit: RateLimit<PersonId>,
    memory: Mutex<Memory>,
    /// Telegram's ids of the people and groups that are blocked.
    blocked: RwLock<BTreeSet<i64>>,
    problems: Mutex<Problems>,
    /// Held during [`Service::report_delivery`], whose several writes must not interleave. It is taken
    /// before any table's lock.
    reports: AsyncMutex<()>,
    /// Held to open a table, take a seat or erase a person, since their checks span several tables.
    /// It is taken before any table's lock.
    seating: AsyncMutex<()>,
    /// Held while a day's cards are found or drawn, so that they are drawn once.
    drawing: AsyncMutex<()>,
}

impl Service {
    /// Call [`Service::subscribe`] and then [`Service::resume`] before any request.
    pub async fn new(
        store: Store,
        sources: Sources,
        policy: Policy,
        tasks: Tasks,
    ) -> Result<Arc<Self>> {
        let people = People::new(store.clone(), policy.default_language);
        let last_id = store.last_table_id().await?.0.into();
        let (blocked, problems) = (store.blocked().await?, store.problems().await?);
        Ok(Arc::new_cyclic(|this| Self {
            blocked: RwLock::new(blocked.into_iter().collect()),
            problems: Mutex::new(Problems::new(problems)),
            this: this.clone(),
            history: History::new(store.clone(), people.clone()),
            chat_store: ChatStore::new(store.clone()),
            searcher: Searcher::new(sources.clock.clone(), sources.search_budget),
            listeners: RwLock::default(),
            started_at: sources.clock.uptime(),
            last_id,
            next_seed: sources.seed.into(),
            // A review keeps a core busy for a second or two.
            review_limit: RateLimit::new(Duration::from_secs(10), 3),
            ask_limit: RateLimit::new(Duration::from_mins(30), 2),
            talk_limit: RateLimit::new(Duration::from_secs(15), 2),
            memory: Mutex::new(Memory {
                tables: HashMap::new(),
                stalled: BTreeSet::new(),
                unresumed: VecDeque::new(),
                reviews: HashSet::new(),
                tidied_on: None,
                warned_at: None,
                timers: Timers::default(),
                viewers: Viewers::default(),
                attention: Attention::default(),
                rng: StdRng::seed_from_u64(sources.seed),
            }),
            reports: AsyncMutex::default(),
            seating: AsyncMutex::default(),
            drawing: AsyncMutex::default(),
            people,
            policy,
            store,
            sources,
            tasks,
        }))
    }

    /// The listener hears each table's changes in order, after their commit. It must not block.
    pub fn subscribe(&self, listener: impl Fn(&Change) + Send + Sync + 'static) {
        self.listeners.write().push(Box::new(listener));
    }

    pub fn clock(&self) -> &Clock {
        &self.sources.clock
    }

    pub fn has_tables(&self) -> bool {
        self.last_id.load(Ordering::Relaxed) > 0
    }

    fn shared(&self) -> Arc<Self> {
        self.this.upgrade().expect("a service that is being called is alive")
    }
}
