//! One evening: storms with a lull after each, and then calm until every match is over.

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
    cast::Cast,
    players::Taps,
    storm::Storm,
    supervisor::{Restart, supervise},
};
use crate::{
    books::Books,
    rig::{self, Drive},
    stage::EVENING,
};

const STEP: Duration = Duration::from_millis(100);
/// Long enough for two tables' whole backlog to pass through one group's budget, and for every recheck.
const LULL: Duration = Duration::from_secs(300);
/// In calm, a table that stands still for this long is stuck. A lobby holds a seat for five minutes.
const STUCK_AFTER: Duration = Duration::from_secs(420);

pub struct Evening {
    pub rng: StdRng,
    pub clock: Clock,
    pub telegram: Telegram,
    pub drive: Arc<Drive>,
    pub books: Books,
    pub cast: Cast,
    pub taps: Taps,
    pub storm: Storm,
    pub restarts: mpsc::UnboundedSender<Restart>,
    /// When each run of the bot ended, and whether by a crash.
    pub endings: Rc<RefCell<Vec<(Duration, bool)>>>,
    /// When writes to the disk were failing.
    pub disk_trouble: Vec<Range<Duration>>,
    /// The chats and ids of the messages that were deleted or frozen.
    pub tampered: HashSet<(i64, i32)>,
    pub tally: Tally,
}

pub async fn play(seed: u64) -> Outcome {
    let mut rng = StdRng::seed_from_u64(!seed);
    let (clock, drive) = (Clock::simulated(EVENING.parse().unwrap()), Drive::new(rng.random()));
    let telegram = Telegram::new(clock.clone());
    telegram.act(World::enforce_limits);
    let dependencies = rig::dependencies(&clock, Draw::series(rng.random()), &telegram, &drive);
    // Simulated time does not pass while SQLite syncs, so a folder in memory only saves real time.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let database = folder.path().join("evening.db");

    let (restarts, orders) = mpsc::unbounded_channel();
    let endings = Rc::new(RefCell::new(Vec::new()));
    let ended = |is_crash| endings.borrow_mut().push((clock.uptime(), is_crash));
    let direct = async {
        // The bot creates its database first.
        sleep(STEP).await;
        let mut evening = Evening {
            books: Books::open(&database),
            cast: telegram.act(|world| Cast::gather(seed, world)),
            storm: Storm::brew(&mut rng, &telegram, &drive),
            clock: clock.clone(),
            telegram: telegram.clone(),
            endings: endings.clone(),
            taps: Taps::default(),
            disk_trouble: Vec::new(),
            tampered: HashSet::new(),
            tally: Tally::new(),
            rng,
            drive,
            restarts,
        };
        evening.unfold().await;
        Outcome { digest: evening.digest(), tally: std::mem::take(&mut evening.tally) }
    };
    tokio::join!(biased; supervise(&database, dependencies, orders, ended), direct).1
}

impl Evening {
    async fn unfold(&mut self) {
        let people = self.cast.venues.iter().flat_map(|venue| &venue.people);
        let keen = people.filter(|person| person.plays_forced || person.is_spectator);
        for (person, plays_forced) in keen.map(|p| (p.id, p.plays_forced)).collect::<Vec<_>>() {
            self.whispers(person, "/start");
            if plays_forced {
                self.presses(person, person, "choose:forced_cards:on");
            }
        }
        for _ in 0..self.rng.random_range(1..=3) {
            let until = self.now() + Duration::from_secs(self.rng.random_range(60..300));
            while self.now() < until {
                self.blow();
                self.step().await;
            }
            self.lull().await;
        }
        let calm_since = self.now();
        let (mut progress, mut moved_at) = (0, self.now());
        while !self.is_over() {
            self.crowd_a_group();
            self.step().await;
            let now_made = self.taps.acknowledged()
                + self.cast.venues.iter().map(|v| v.tables.len()).sum::<usize>();
            if now_made > progress {
                (progress, moved_at) = (now_made, self.now());
            }
            if self.now() > moved_at + STUCK_AFTER {
                let tables = self.cast.venues.iter().flat_map(|venue| &venue.tables);
                let open: Vec<_> = tables.filter(|table| table.is_open()).collect();
                panic!("promise 3: nothing moves, and these are still open: {open:?}");
            }
        }
        self.lull().await;
        self.check_history(calm_since);
    }

    async fn step(&mut self) {
        sleep(STEP).await;
        self.read_toasts();
        self.people_act();
    }

    /// The faults stop and people put their phones down, so clocks run out, matches pause, and every
    /// screen must come to be right.
    async fn lull(&mut self) {
        self.abate().await;
        let (since, mut changes) = (self.now(), None);
        while changes.replace(self.books.changes()) != changes {
            assert!(
                self.now() < since + 10 * LULL,
                "promise 3: a table plays on with nobody there"
            );
            sleep(LULL).await;
        }
        self.read_toasts();
        self.check_limits();
        self.check_screens();
    }

    pub fn now(&self) -> Duration {
        self.clock.uptime()
    }

    pub fn count(&mut self, what: &str, times: usize) {
        *self.tally.entry(what.into()).or_default() += times as u64;
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.telegram.look(|world| {
            for call in world.calls() {
                (call.at, &call.method, call.parameters.to_string(), &call.refusal)
                    .hash(&mut hasher);
            }
        });
        hasher.finish()
    }
}

impl Drop for Evening {
    /// Saves the chats of a failed evening too.
    fn drop(&mut self) {
        let Some(folder) = env::var_os("TRANSCRIPTS") else { return };
        fs::create_dir_all(&folder).unwrap();
        let save =
            |name: &str, text: String| fs::write(Path::new(&folder).join(name), text).unwrap();
        let people = self.cast.venues.iter().flat_map(|venue| &venue.people);
        let chats = people.map(|person| (&person.name, person.id));
        self.telegram.look(|world| {
            for (name, chat) in chats.chain(self.cast.groups.iter().map(|g| (&g.title, g.chat))) {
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
            format!("{}\nends: {:?}\n", self.storm.log.join("\n"), self.endings.borrow()),
        );
    }
}
