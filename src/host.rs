//! Runs the tables: step, commit, then announce the change.
//!
//! Each table takes its inputs one at a time, in order of arrival, whichever chat, timer or computer
//! they come from. An input that returns `Ok` is on disk. This module knows nothing of Telegram or
//! of screens.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use tokio::sync::{Mutex as Queue, OwnedMutexGuard};
use tokio_util::task::TaskTracker;

use crate::{
    ai,
    clock::Clock,
    id::{Chat, PersonId, Place, PostId, TableId},
    store::{self, Store, StoreError},
    table::{Chance, Event, Input, Opening, Player, Post, Refusal, Step, Table},
};

/// How long a table that nobody uses stays in memory.
const KEPT_IDLE: Duration = Duration::from_secs(300);
/// How long deadlines wait after a start, so that what people sent in time is read first.
const CATCHING_UP: Duration = Duration::from_secs(30);
/// How long a computer waits to repeat a move that could not be stored.
const COMPUTER_RETRY: Duration = Duration::from_secs(2);

/// A table as it now stands in the database, and what that calls for.
pub struct Change {
    pub table: Arc<Table>,
    pub posts: Vec<(PostId, Post)>,
    /// Whether the lobby may look different.
    pub seats_changed: bool,
    /// Whether someone has asked to see the table again, at the end of this place.
    pub bring_down: Option<Place>,
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("the input was refused")]
    Refused(Refusal),
    #[error("there is no such table")]
    NoSuchTable,
    #[error(transparent)]
    Store(#[from] StoreError),
}

type Cached = Option<Arc<Table>>;

struct Entry {
    /// A fair lock is the table's queue.
    queue: Arc<Queue<Cached>>,
    used: Duration,
}

pub struct Host {
    store: Store,
    clock: Clock,
    chance: Arc<Chance>,
    announce: Box<dyn Fn(Change) + Send + Sync>,
    work: TaskTracker,
    caught_up_at: Duration,
    last_id: AtomicI64,
    tables: Mutex<HashMap<TableId, Entry>>,
}

impl Host {
    /// `announce` hears each table's changes in order, and must not block.
    pub async fn new(
        store: Store,
        clock: Clock,
        chance: Arc<Chance>,
        work: TaskTracker,
        announce: impl Fn(Change) + Send + Sync + 'static,
    ) -> store::Result<Arc<Self>> {
        let last_id = AtomicI64::new(store.last_table_id().await?.0);
        let (announce, tables) = (Box::new(announce), Mutex::default());
        let caught_up_at = clock.uptime() + CATCHING_UP;
        Ok(Arc::new(Self { store, clock, chance, announce, work, caught_up_at, last_id, tables }))
    }

    /// Takes up whatever the last run left undone. Call it once, before any input.
    pub async fn resume(self: &Arc<Self>) -> store::Result<()> {
        for id in self.store.unsettled_tables().await? {
            let resumed = async {
                let (_turn, table) = self.hold(id).await?;
                let posts = self.store.posts(id).await?;
                self.follow_up(Change { table, posts, seats_changed: true, bring_down: None });
                Ok::<_, HostError>(())
            };
            if let Err(error) = resumed.await {
                log::error!("cannot resume table {}: {error}", id.0);
            }
        }
        Ok(())
    }

    pub async fn open(self: &Arc<Self>, opening: Opening) -> store::Result<Arc<Table>> {
        let id = TableId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1);
        let mut cached = self.queue(id).lock_owned().await;
        self.commit(&mut cached, Table::open(id, opening, self.clock.now(), &*self.chance)).await
    }

    /// Gives a table an input, and returns the table as it then stands.
    pub async fn apply(
        self: &Arc<Self>,
        id: TableId,
        input: Input,
    ) -> Result<Arc<Table>, HostError> {
        let (mut cached, table) = self.hold(id).await?;
        match table.step(input, self.clock.now(), &*self.chance).map_err(HostError::Refused)? {
            Some(step) => Ok(self.commit(&mut cached, step).await?),
            None => Ok(table),
        }
    }

    pub async fn table(&self, id: TableId) -> Result<Arc<Table>, HostError> {
        Ok(self.hold(id).await?.1)
    }

    /// Announces a table afresh, to be shown at the end of `place`.
    pub async fn bring_down(&self, id: TableId, place: Place) -> Result<(), HostError> {
        let (_turn, table) = self.hold(id).await?;
        let seats_changed = table.lobby().is_some();
        (self.announce)(Change {
            table,
            posts: Vec::new(),
            seats_changed,
            bring_down: Some(place),
        });
        Ok(())
    }

    /// The open tables that a command can mean: a topic's table, or in private the person's own.
    pub async fn tables_at(&self, place: Place) -> Result<Vec<Arc<Table>>, HostError> {
        let ids = match place.chat {
            Chat::Group(group) => {
                Vec::from_iter(self.store.open_table_in(group, place.topic).await?)
            }
            Chat::Private(person) => self.store.open_tables_of(person).await?,
        };
        let mut tables = Vec::new();
        for id in ids {
            tables.push(self.table(id).await?);
        }
        tables.retain(|table| table.is_open());
        Ok(tables)
    }

    /// Tells each of a person's tables that direct messages no longer reach them.
    pub async fn note_unreachable(self: &Arc<Self>, person: PersonId) -> Result<(), HostError> {
        for id in self.store.open_tables_of(person).await? {
            self.apply(id, Input::Reach { person, reached: false }).await?;
        }
        Ok(())
    }

    /// Wakes the tables whose time has come, and forgets those that nobody is using.
    pub async fn tick(self: &Arc<Self>) {
        let _busy = self.work.token();
        let now = self.clock.uptime();
        if now < self.caught_up_at {
            return;
        }
        match self.store.tables_due(self.clock.now()).await {
            Ok(due) => {
                for id in due {
                    if let Err(error) = self.apply(id, Input::Tick).await {
                        log::error!("cannot wake table {}: {error}", id.0);
                    }
                }
            }
            Err(error) => log::error!("cannot look for tables to wake: {error}"),
        }
        self.entries()
            .retain(|_, entry| Arc::strong_count(&entry.queue) > 1 || now < entry.used + KEPT_IDLE);
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<TableId, Entry>> {
        self.tables.lock().expect("nothing panics while it holds the list of tables")
    }

    fn queue(&self, id: TableId) -> Arc<Queue<Cached>> {
        let used = self.clock.uptime();
        let mut entries = self.entries();
        let entry = entries.entry(id).or_insert_with(|| Entry { queue: Arc::default(), used });
        entry.used = used;
        entry.queue.clone()
    }

    /// Waits for the table's turn, and loads it if it is not in memory.
    async fn hold(&self, id: TableId) -> Result<(OwnedMutexGuard<Cached>, Arc<Table>), HostError> {
        if !(1..=self.last_id.load(Ordering::Relaxed)).contains(&id.0) {
            return Err(HostError::NoSuchTable);
        }
        let mut cached = self.queue(id).lock_owned().await;
        if cached.is_none() {
            *cached = self.store.table(id).await?.map(Arc::new);
        }
        let table = cached.clone().ok_or(HostError::NoSuchTable)?;
        Ok((cached, table))
    }

    async fn commit(
        self: &Arc<Self>,
        cached: &mut Cached,
        step: Step,
    ) -> store::Result<Arc<Table>> {
        // If saving fails or is cut short, only the database knows how the table stands.
        *cached = None;
        let posts = self.store.save(&step, self.clock.now()).await?;
        let seats_changed = step.events.contains(&Event::SeatsChanged);
        let table = cached.insert(Arc::new(step.table)).clone();
        self.follow_up(Change { table: table.clone(), posts, seats_changed, bring_down: None });
        Ok(table)
    }

    fn follow_up(self: &Arc<Self>, change: Change) {
        let table = change.table.clone();
        (self.announce)(change);
        self.play_for_computer(table);
    }

    fn play_for_computer(self: &Arc<Self>, table: Arc<Table>) {
        let Some((seat, by @ Player::Computer(_))) = table.turn() else { return };
        let Some(view) = table.sitting().map(|sitting| sitting.game.seat_view(seat)) else {
            return;
        };
        let host = self.clone();
        self.work.spawn(async move {
            let turn = view.public().moves_by(seat);
            let Ok(Some(choice)) =
                tokio::task::spawn_blocking(move || ai::rule_based_move(&view)).await
            else {
                return log::error!("the computer at table {} found no move", table.id.0);
            };
            // A refusal means that the table has moved on, as when it is stopped meanwhile.
            while let Err(HostError::Store(error)) =
                host.apply(table.id, Input::Move { by, turn, choice }).await
            {
                log::error!("cannot store a computer's move at table {}: {error}", table.id.0);
                host.clock.sleep(COMPUTER_RETRY).await;
            }
        });
    }
}
