//! Runs the tables: step, commit, then announce the change.
//!
//! Each table takes its inputs one at a time, in order of arrival, whichever chat, timer or computer
//! they come from. An input that returns `Ok` is on disk. This module knows nothing of Telegram or
//! of screens.

mod alarms;
mod computer;
mod erasing;
mod finding;
pub mod history;
mod people;
mod reach;
mod search;
mod timers;
mod upkeep;

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use rand::{SeedableRng, rngs::StdRng};
use tokio::sync::{Mutex as Queue, OwnedMutexGuard, RwLock};

pub use computer::ChooseMove;
pub use people::{Address, Identity, People, Person};
pub use search::{SearchBudget, Thinkers};

use crate::{
    runtime::{Clock, Tasks},
    store::{self, Store, StoreError},
    table::{
        Chat, Command, DrawSource, Event, Input, Lobby, Opening, Place, Post, Refusal, Requester,
        Step, Table, TableId,
    },
};
use timers::Timers;

/// A table as it now stands in the database, and what that calls for.
pub struct Change {
    pub table: Arc<Table>,
    pub posts: Vec<Post>,
    /// How many moves have just been stored.
    pub moves: usize,
    /// Whether the table's own chat may lack more than the round in play: the lobby, or older posts.
    pub whole: bool,
    /// Whether the group's notice or vote may look different.
    pub notices: bool,
    /// Whether the group may want another message pinned, though none is new.
    pub pin: bool,
    /// Whether someone has asked to see the table again, at the end of this place.
    pub bring_down: Option<Place>,
    /// Whether an earlier run may have left an edit on its way.
    pub resumed: bool,
    /// Whether nobody has just asked for it, so that it can wait behind all that somebody has.
    pub is_backlog: bool,
}

impl Change {
    fn of(table: Arc<Table>) -> Self {
        Self {
            table,
            posts: Vec::new(),
            moves: 0,
            whole: false,
            notices: false,
            pin: false,
            bring_down: None,
            resumed: false,
            is_backlog: false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("the input was refused")]
    Refused(Refusal),
    #[error("there is no such table")]
    NoSuchTable,
    #[error("the stored table is damaged")]
    Damaged,
    #[error("the input caused a panic")]
    Panicked,
    #[error("the person has been erased meanwhile")]
    Erased,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl HostError {
    /// Whether the same request may work later, as when the disk has room again.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Store(error) if !error.is_damage())
    }
}

type Result<T> = std::result::Result<T, HostError>;
type Cached = Option<Arc<Table>>;

struct Entry {
    /// A fair lock is the table's queue.
    queue: Arc<Queue<Cached>>,
    used: Duration,
}

struct Memory {
    tables: HashMap<TableId, Entry>,
    /// The tables that a failure of the database has kept from going on.
    stalled: BTreeSet<TableId>,
    /// Those that the last run left with something undone, until this one takes them up.
    unresumed: VecDeque<TableId>,
    timers: Timers,
    luck: StdRng,
}

/// What decides the things that no person does.
pub struct Fates {
    pub draws: Arc<DrawSource>,
    pub choose_move: Arc<ChooseMove>,
    /// Of the delays of forced cards.
    pub seed: u64,
}

pub struct Host {
    store: Store,
    clock: Clock,
    fates: Fates,
    announce: Box<dyn Fn(Change) + Send + Sync>,
    work: Tasks,
    started_at: Duration,
    last_id: AtomicI64,
    memory: Mutex<Memory>,
    /// Reports on reach take several writes each, and must not interleave.
    reports: Queue<()>,
    /// Written during an erasure, and read while someone sits down.
    erasures: RwLock<()>,
}

impl Host {
    /// `announce` hears each table's changes in order, and must not block.
    pub async fn new(
        store: Store,
        clock: Clock,
        fates: Fates,
        work: Tasks,
        announce: impl Fn(Change) + Send + Sync + 'static,
    ) -> store::Result<Arc<Self>> {
        let last_id = AtomicI64::new(store.last_table_id().await?.0);
        let memory = Mutex::new(Memory {
            tables: HashMap::new(),
            stalled: BTreeSet::new(),
            unresumed: VecDeque::new(),
            timers: Timers::default(),
            luck: StdRng::seed_from_u64(fates.seed),
        });
        let (announce, started_at) = (Box::new(announce), clock.uptime());
        let reports = Queue::default();
        Ok(Arc::new(Self {
            store,
            clock,
            fates,
            announce,
            work,
            started_at,
            last_id,
            memory,
            reports,
            erasures: RwLock::default(),
        }))
    }

    pub fn has_tables(&self) -> bool {
        self.last_id.load(Ordering::Relaxed) > 0
    }

    pub async fn open(self: &Arc<Self>, opening: Opening) -> Result<Arc<Table>> {
        let _unerased = match opening.opener {
            Some(opener) => Some(self.keep_unerased(opener.person).await?),
            None => None,
        };
        let id = TableId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1);
        let mut cached = self.queue(id).lock_owned().await;
        let step = Table::open(id, opening, self.clock.now(), &*self.fates.draws);
        Ok(self.commit(&mut cached, step, false).await?)
    }

    /// Gives a table an input, and returns the table as it then stands.
    pub async fn apply(self: &Arc<Self>, id: TableId, input: Input) -> Result<Arc<Table>> {
        if let Input::Command(by, _) = input {
            self.turn_away_stranger(id, by).await?;
        }
        let _unerased = match input {
            Input::Command(Requester { person: Some(person), .. }, Command::Sit { .. }) => {
                Some(self.keep_unerased(person).await?)
            }
            _ => None,
        };
        self.resume_now(id).await;
        let applied = self.step(id, input).await;
        if applied.as_ref().is_err_and(HostError::is_transient) {
            self.memory().timers.note_failure(id, self.clock.uptime());
        }
        applied
    }

    async fn step(self: &Arc<Self>, id: TableId, input: Input) -> Result<Arc<Table>> {
        let (mut cached, table) = self.hold(id).await?;
        if let Input::Command(Requester { person: Some(person), .. }, Command::Move { .. }) = input
            && table.is_just_redealt()
            && self.store.posts(id).await?.iter().any(|(_, post)| *post == Post::Hand { person })
        {
            return Err(HostError::Refused(Refusal::Redealt));
        }
        let step = || table.step(input, self.clock.now(), &*self.fates.draws);
        let step = match catch_unwind(AssertUnwindSafe(step)) {
            Ok(Ok(Some(step))) => step,
            Ok(Ok(None)) => return Ok(table),
            Ok(Err(refusal)) => return Err(HostError::Refused(refusal)),
            // A person can try something else, but the table would wait for ever on any other input.
            Err(_) if input.is_a_persons() => return Err(HostError::Panicked),
            Err(_) => return Err(self.write_off(id, &mut cached, "a panic").await),
        };
        let is_backlog = matches!(input, Input::Tick | Input::Recover);
        match self.commit(&mut cached, step, is_backlog).await {
            // The same step would fail in the same way at every try.
            Err(error) if error.is_damage() => {
                Err(self.write_off(id, &mut cached, &error.to_string()).await)
            }
            saved => Ok(saved?),
        }
    }

    pub async fn table(&self, id: TableId) -> Result<Arc<Table>> {
        Ok(self.hold(id).await?.1)
    }

    /// Announces a table afresh, to be shown at the end of `place`.
    pub async fn bring_down(&self, id: TableId, place: Place) -> Result<()> {
        let (_turn, table) = self.hold(id).await?;
        let whole = table.lobby().is_some() || (table.cut_off.is_some() && place.is_group());
        (self.announce)(Change { whole, bring_down: Some(place), ..Change::of(table) });
        Ok(())
    }

    /// Announces a chat's open tables afresh, after a change of its settings.
    pub async fn redraw(&self, chat: Chat) -> Result<()> {
        let tables = match chat {
            Chat::Group(group) => self.tables_of(group).await?,
            Chat::Private(person) => self.tables_at(Place::private(person)).await?,
        };
        for table in tables {
            let (_turn, table) = self.hold(table.id).await?;
            (self.announce)(Change { pin: chat.group().is_some(), ..Change::of(table) });
        }
        Ok(())
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("nothing panics while it holds the list of tables")
    }

    fn queue(&self, id: TableId) -> Arc<Queue<Cached>> {
        let used = self.clock.uptime();
        let mut memory = self.memory();
        let entry =
            memory.tables.entry(id).or_insert_with(|| Entry { queue: Arc::default(), used });
        entry.used = used;
        entry.queue.clone()
    }

    /// Waits for the table's turn, and loads it if it is not in memory.
    async fn hold(&self, id: TableId) -> Result<(OwnedMutexGuard<Cached>, Arc<Table>)> {
        if !(1..=self.last_id.load(Ordering::Relaxed)).contains(&id.0) {
            return Err(HostError::NoSuchTable);
        }
        let mut cached = self.queue(id).lock_owned().await;
        if cached.is_none() {
            match self.store.table(id).await {
                Err(error) if error.is_damage() => {
                    return Err(self.write_off(id, &mut cached, &error.to_string()).await);
                }
                table => *cached = table?.map(Arc::new),
            }
            if let Some(table) = &*cached {
                self.memory().timers.follow(table, false, self.clock.uptime());
            }
        }
        let table = cached.clone().ok_or(HostError::NoSuchTable)?;
        Ok((cached, table))
    }

    /// Stores a step, and then offers a lobby's free seats to the line.
    async fn commit(
        self: &Arc<Self>,
        cached: &mut Cached,
        step: Step,
        is_backlog: bool,
    ) -> store::Result<Arc<Table>> {
        let mut table = self.save(cached, step, is_backlog).await?;
        // After a failure here, the lobby's next change tries again.
        while let Ok(Some(step)) = self.invitation(&table).await
            && let Ok(invited) = self.save(cached, step, is_backlog).await
        {
            table = invited;
        }
        Ok(table)
    }

    async fn invitation(&self, table: &Table) -> store::Result<Option<Step>> {
        if !table.lobby().is_some_and(Lobby::has_room) {
            return Ok(None);
        }
        let now = self.clock.now();
        let invite = |&person| table.step(Input::Invite(person), now, &*self.fates.draws).ok()?;
        Ok(self.store.line(table.place, now).await?.first().and_then(invite))
    }

    async fn save(
        self: &Arc<Self>,
        cached: &mut Cached,
        step: Step,
        is_backlog: bool,
    ) -> store::Result<Arc<Table>> {
        // If saving fails or is cut short, only the database knows how the table stands.
        *cached = None;
        let step = self.store.save(step).await?;
        let any = |fits: fn(&Event) -> bool| step.events.iter().any(fits);
        let is_restored = any(|event| *event == Event::Restored);
        let whole =
            is_restored || any(|event| matches!(event, Event::SeatsChanged | Event::Reconnected));
        let notices = any(|event| {
            matches!(event, Event::ReachChanged | Event::NoticesChanged | Event::MatchEnded { .. })
        });
        let moves = step.events.iter().filter(|event| matches!(event, Event::Moved { .. })).count();
        let table = cached.insert(Arc::new(step.table)).clone();
        self.memory().timers.follow(&table, false, self.clock.uptime());
        (self.announce)(Change {
            posts: step.posts,
            moves,
            whole,
            notices,
            // Its message lies above those of the play that was lost.
            bring_down: is_restored.then_some(table.place),
            is_backlog,
            ..Change::of(table.clone())
        });
        self.play_for_computer(&table);
        Ok(table)
    }
}
