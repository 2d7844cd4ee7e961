//! One run: periods of faults, each followed by an idle period, and then play without faults until
//! every match is over.

use std::{
    cell::RefCell,
    collections::HashSet,
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    path::Path,
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use alenkin::testing::{Clock, Draw, Telegram, World};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{sync::mpsc, time::sleep};

use super::{
    Outcome, Tally,
    faults::Faults,
    page::{Network, Server},
    players::Taps,
    population::Population,
    supervisor::{Restart, supervise},
    views::Views,
};
use crate::harness::*;

const STEP: Duration = Duration::from_millis(100);
/// Long enough for two tables' whole backlog to pass through one group's budget, and for every recheck.
const IDLE_STEP: Duration = Duration::from_secs(300);
/// Without faults, a table that stands still for this long is stuck. A lobby holds a seat for five minutes.
const STUCK_AFTER: Duration = Duration::from_secs(420);

pub struct Simulation {
    pub rng: StdRng,
    pub clock: Clock,
    pub telegram: Telegram,
    pub disk: Arc<FaultyDisk>,
    pub db: Database,
    pub population: Population,
    pub taps: Taps,
    pub network: Network,
    pub views: Views,
    pub faults: Faults,
    pub restarts: mpsc::UnboundedSender<Restart>,
    /// When each process of the bot ended, and whether by a crash.
    pub endings: Rc<RefCell<Vec<(Duration, bool)>>>,
    /// When writes to the disk were failing.
    pub disk_faults: Vec<Range<Duration>>,
    /// The chats and ids of the messages that were deleted or frozen.
    pub tampered: HashSet<(i64, i32)>,
    pub tally: Tally,
}

pub async fn play(seed: u64) -> Outcome {
    let mut rng = StdRng::seed_from_u64(!seed);
    let (clock, disk) =
        (Clock::simulated(START_TIME.parse().unwrap()), FaultyDisk::new(rng.random()));
    let telegram = Telegram::new(clock.clone());
    telegram.act(World::enforce_limits);
    let dependencies = simulated_dependencies(&clock, Draw::series(rng.random()), &telegram, &disk);
    let folder = folder_in_memory();
    let database = folder.path().join("simulation.db");

    let (restarts, orders) = mpsc::unbounded_channel();
    let endings = Rc::new(RefCell::new(Vec::new()));
    let ended = |is_crash| endings.borrow_mut().push((clock.uptime(), is_crash));
    let server = Server::default();
    let script = async {
        // The bot creates its database first.
        sleep(STEP).await;
        let mut simulation = Simulation {
            db: Database::open(&database),
            population: telegram.act(|world| Population::generate(seed, world)),
            faults: Faults::new(&mut rng, &telegram, &disk),
            clock: clock.clone(),
            telegram: telegram.clone(),
            endings: endings.clone(),
            taps: Taps::default(),
            network: Network {
                server: server.clone(),
                clock: clock.clone(),
                exchanges: Arc::default(),
            },
            views: Views::default(),
            disk_faults: Vec::new(),
            tampered: HashSet::new(),
            tally: Tally::new(),
            rng,
            disk,
            restarts,
        };
        simulation.play().await;
        Outcome { digest: simulation.digest(), tally: std::mem::take(&mut simulation.tally) }
    };
    tokio::join!(biased; supervise(&database, dependencies, orders, server.clone(), ended), script)
        .1
}

impl Simulation {
    async fn play(&mut self) {
        self.says_in_private(self.population.stranger, "/start");
        let people = self.population.rooms.iter().flat_map(|room| &room.people);
        let early = people.filter(|person| person.plays_forced || person.is_spectator);
        for (person, plays_forced) in early.map(|p| (p.id, p.plays_forced)).collect::<Vec<_>>() {
            self.says_in_private(person, "/start");
            if plays_forced {
                self.presses(person, person, "choose:forced_cards:on");
            }
        }
        for _ in 0..self.rng.random_range(1..=3) {
            let until = self.now() + Duration::from_secs(self.rng.random_range(60..300));
            while self.now() < until {
                self.inject_faults();
                self.step().await;
            }
            self.idle().await;
        }
        let faults_ended_at = self.now();
        let (mut progress, mut moved_at) = (0, self.now());
        while !self.is_over() {
            self.flood_a_group();
            self.step().await;
            let now_made = self.taps.acknowledged()
                + self.population.rooms.iter().map(|v| v.tables.len()).sum::<usize>();
            if now_made > progress {
                (progress, moved_at) = (now_made, self.now());
            }
            if self.now() > moved_at + STUCK_AFTER {
                let tables = self.population.rooms.iter().flat_map(|room| &room.tables);
                let open: Vec<_> = tables.filter(|table| table.is_open()).collect();
                panic!("promise 3: nothing moves, and these are still open: {open:?}");
            }
        }
        self.idle().await;
        self.check_history(faults_ended_at);
    }

    async fn step(&mut self) {
        sleep(STEP).await;
        self.read_toasts();
        self.read_exchanges();
        self.people_act();
    }

    /// Ends the faults and waits, with nobody tapping, until no table changes any more. Turns time out
    /// and matches pause. Then every page must match the database, and so must every screen once the
    /// pages are closed.
    async fn idle(&mut self) {
        self.end_faults().await;
        self.wait_for_rest().await;
        self.check_pages();
        self.close_pages();
        self.wait_for_rest().await;
        self.read_toasts();
        self.read_exchanges();
        self.check_limits();
        self.check_screens();
    }

    async fn wait_for_rest(&mut self) {
        let (since, mut changes) = (self.now(), None);
        while changes.replace(self.db.changes()) != changes {
            assert!(
                self.now() < since + 10 * IDLE_STEP,
                "promise 3: a table plays on with nobody there"
            );
            sleep(IDLE_STEP).await;
        }
    }

    pub fn now(&self) -> Duration {
        self.clock.uptime()
    }

    pub fn count(&mut self, what: &str, times: usize) {
        *self.tally.entry(what.into()).or_default() += times as u64;
    }

    fn digest(&mut self) -> u64 {
        let mut hasher = DefaultHasher::new();
        // No seed decides an invitation's code.
        let codes = Vec::from_iter(self.db.tables().into_iter().flat_map(|t| t.invite_code));
        let masked = |text: String| codes.iter().fold(text, |text, code| text.replace(code, ""));
        self.telegram.look(|world| {
            for call in world.calls() {
                (call.at, &call.method, masked(call.parameters.to_string()), &call.refusal)
                    .hash(&mut hasher);
            }
        });
        hasher.finish()
    }
}

impl Drop for Simulation {
    /// Saves the chats of the run if `TRANSCRIPTS` is set, even after a failure.
    fn drop(&mut self) {
        let Some(folder) = env::var_os("TRANSCRIPTS") else { return };
        fs::create_dir_all(&folder).unwrap();
        let save =
            |name: &str, text: String| fs::write(Path::new(&folder).join(name), text).unwrap();
        let people = self.population.rooms.iter().flat_map(|room| &room.people);
        let chats = people.map(|person| (&person.name, person.id));
        self.telegram.look(|world| {
            for (name, chat) in
                chats.chain(self.population.groups.iter().map(|g| (&g.title, g.chat)))
            {
                save(&format!("{name}.txt"), world.transcript(chat));
            }
            let calls = world.calls().iter().map(|call| {
                format!(
                    "{:?} {} {:?} {:?} {}\n",
                    call.at, call.method, call.refusal, call.network, call.parameters
                )
            });
            save("calls.txt", calls.collect());
        });
        save(
            "faults.txt",
            format!("{}\nends: {:?}\n", self.faults.log.join("\n"), self.endings.borrow()),
        );
    }
}
