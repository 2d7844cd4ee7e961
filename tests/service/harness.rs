//! A service on a fresh database, with five people and their group.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::{
    game::SeatView,
    testing::{Clock, Draw, SearchBudget, service::*},
};
use jiff::tz::TimeZone;
use tempfile::TempDir;
use tokio_util::sync::DropGuard;

pub const SIT: Command = Command::Sit { any_computer: false };

pub struct Harness {
    pub service: Arc<Service>,
    pub clock: Clock,
    pub group: GroupId,
    pub people: [PersonId; 5],
    /// Every change that the service has announced.
    pub changes: Arc<Mutex<Vec<Change>>>,
    store: Store,
    tasks: Tasks,
    _keep: (DropGuard, TempDir),
}

pub fn setup(top: u8) -> Setup {
    Setup::default().with_top(top).unwrap()
}

pub fn moves(view: &TableView) -> Vec<Command> {
    view.commands
        .iter()
        .copied()
        .filter(|command| matches!(command, Command::Move { .. }))
        .collect()
}

async fn service(store: &Store, clock: &Clock, tasks: &Tasks, seed: u64) -> Arc<Service> {
    let sources = Sources {
        clock: clock.clone(),
        draws: Draw::series(seed),
        choose_move: Some(Arc::new(|view: SeatView, _| {
            Box::pin(async move { view.legal_moves().pop() })
        })),
        search_budget: SearchBudget { threads: 0, work: 0 },
        seed,
    };
    let policy = Policy {
        owners: Vec::new(),
        backups_kept: 0,
        default_language: Language::English,
        zone: TimeZone::UTC,
        has_limits: true,
        allowed_chats: None,
        has_app: true,
    };
    Service::new(store.clone(), sources, policy, tasks.clone()).await.unwrap()
}

impl Harness {
    pub async fn new(seed: u64) -> Self {
        let (folder, (tasks, abort)) = (tempfile::tempdir().unwrap(), Tasks::new());
        let url = format!("sqlite://{}", folder.path().join("test.db").display());
        let store = Store::open(&url, TimeZone::UTC, None, None).await.unwrap();
        let clock = Clock::manual("2026-03-06T19:30:00Z".parse().unwrap());
        let service = service(&store, &clock, &tasks, seed).await;
        let changes = Arc::<Mutex<Vec<Change>>>::default();
        let heard = changes.clone();
        service.subscribe(move |change| heard.lock().unwrap().push(change.clone()));
        let mut people = [PersonId(0); 5];
        for (account, person) in (1..).zip(&mut people) {
            *person = service.people.upsert_person(account, "Ada", None).await.unwrap().id;
        }
        let group = service.people.upsert_group(-1, "Friday", None, false).await.unwrap().id;
        Self { service, clock, group, people, changes, store, tasks, _keep: (abort, folder) }
    }

    /// A second service on the same database, which knows only what is stored.
    pub async fn reloaded(&self) -> Arc<Service> {
        service(&self.store, &self.clock, &self.tasks, 0).await
    }

    pub fn home(&self) -> Home {
        Home::Group { group: self.group, topic: None }
    }

    pub fn members(&self) -> [Actor; 5] {
        self.people.map(|person| Actor::member(person, self.group))
    }

    /// Waits until the computers have moved, and every request has run to its end.
    pub async fn idle(&self) {
        self.tasks.idle().await;
    }

    pub async fn wait(&self, seconds: u64) {
        self.clock.advance(Duration::from_secs(seconds));
        self.service.tick().await;
        self.idle().await;
    }

    pub async fn view(&self, actor: Actor, id: TableId) -> TableView {
        self.service.view(actor, id).await.unwrap()
    }

    /// Gives a command, which the actor's view must offer.
    pub async fn act(&self, actor: Actor, id: TableId, command: Command) -> TableView {
        assert!(self.view(actor, id).await.offers(command), "{command:?} is not offered");
        let view = self.service.act(actor, id, command).await.unwrap();
        self.idle().await;
        view
    }

    /// Reports, as a face would, that the actor can be shown their cards at this table.
    pub async fn reach(&self, actor: Actor, id: TableId) {
        let place = Place::private(actor.person.unwrap());
        self.service.report_delivery(place, Some(id), true).await.unwrap();
        self.idle().await;
    }

    /// A match of three in the group.
    pub async fn dealt(&self, top: u8) -> (TableId, [Actor; 3]) {
        let [ada, ben, cy, ..] = self.members();
        let id = self.service.open(ada, self.home(), setup(top), None).await.unwrap().id;
        for actor in [ben, cy] {
            self.act(actor, id, SIT).await;
        }
        for actor in [ada, ben, cy] {
            self.reach(actor, id).await;
        }
        (id, [ada, ben, cy])
    }

    /// Makes a move for whichever of these actors is awaited. Returns whether any was.
    pub async fn one_moves(&self, actors: &[Actor], id: TableId) -> bool {
        for &actor in actors {
            if let Some(&choice) = moves(&self.view(actor, id).await).first() {
                self.act(actor, id, choice).await;
                return true;
            }
        }
        false
    }

    pub fn events(&self) -> Vec<Event> {
        self.changes.lock().unwrap().iter().flat_map(|change| change.events.clone()).collect()
    }
}
