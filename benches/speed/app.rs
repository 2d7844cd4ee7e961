//! People at the graphic table: each waits for views as the page does, and moves when it is their turn.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use alenkin::testing::World;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use regex::Regex;
use serde_json::{Value, json};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    load::Load,
    percentile,
    players::{Room, round_ends},
    seconds,
};

const TABLES: usize = 1_500;
const MOVES_A_SECOND: f64 = 300.0;

#[derive(Clone)]
struct Page {
    client: reqwest::Client,
    api: String,
    authorization: String,
    person: i64,
}

impl Page {
    fn all(load: &Load, client: &reqwest::Client, people: [i64; 3]) -> [Self; 3] {
        people.map(|person| Self {
            client: client.clone(),
            api: format!("{}api/tables", load.bot().app_url()),
            authorization: format!("tma {}", load.sandbox.look(|w| w.init_data(person, None))),
            person,
        })
    }

    async fn call(&self, path: &str, body: Option<&Value>) -> Result<Value, String> {
        let url = format!("{}{path}", self.api);
        let request = match body {
            Some(body) => self.client.post(url).json(body),
            None => self.client.get(url),
        };
        let answer = request.header("authorization", &self.authorization).send().await;
        let answer = answer.map_err(|error| error.to_string())?;
        match answer.status() {
            status if status.is_success() => answer.json().await.map_err(|error| error.to_string()),
            status => Err(format!("{status}: {}", answer.text().await.unwrap_or_default())),
        }
    }

    async fn command(&self, view: &Value, command: &Value) -> Result<Value, String> {
        self.call(&format!("/{}/commands", view["id"]), Some(command)).await
    }

    /// The view of their table, once its cards have been dealt.
    async fn dealt_table(&self) -> Value {
        loop {
            let table = self.call("", None).await.expect("a list")["tables"][0].clone();
            if table["round"].is_number() {
                return self.call(&format!("/{}", table["id"]), None).await.expect("a view");
            }
            sleep(Duration::from_millis(100)).await;
        }
    }
}

fn offered(view: &Value, kind: &str) -> Vec<Value> {
    let commands = view["commands"].as_array().into_iter().flatten();
    commands.filter(|command| command["kind"] == kind).cloned().collect()
}

/// A table's id and one of its versions.
fn version(view: &Value) -> (u64, u64) {
    [&view["id"], &view["version"]].map(|number| number.as_u64().expect("a number")).into()
}

#[derive(Default)]
struct Log {
    /// Those who are on turn, with the view that says so.
    asked: Vec<(Page, Value)>,
    /// For each move: who made it, when it was sent, and the table and version that it led to.
    moves: Vec<(i64, Instant, (u64, u64))>,
    /// For each table: who has received which version, and when.
    received: HashMap<u64, Vec<(i64, u64, Instant)>>,
    results: usize,
    errors: Vec<String>,
}

type Shared = Arc<Mutex<Log>>;

/// Follows a table, and then its rematches if `plays_on`.
async fn follow(page: Page, log: Shared, plays_on: bool) -> Result<(), String> {
    let mut view = page.dealt_table().await;
    let mut last_turn = None;
    loop {
        let (id, number) = version(&view);
        log.lock().received.entry(id).or_default().push((page.person, number, Instant::now()));
        let turn = offered(&view, "move").first().map(|first| (id, first["turn"].clone()));
        if turn.is_some() && turn != last_turn {
            let asked = json!({ "id": id, "commands": offered(&view, "move") });
            log.lock().asked.push((page.clone(), asked));
            last_turn = turn;
        }
        view = match offered(&view, "resume").first() {
            Some(resume) if view["seat"] == 0 => page.command(&view, resume).await?,
            _ if view["phase"] != "over" => {
                page.call(&format!("/{id}?after={number}"), None).await?
            }
            _ => {
                log.lock().results += 1;
                if !plays_on {
                    return Ok(());
                }
                page.call(&format!("/{id}/rematch"), Some(&Value::Null)).await?
            }
        };
    }
}

struct Crowd {
    log: Shared,
    tasks: JoinSet<()>,
    rng: StdRng,
}

impl Crowd {
    fn new() -> Self {
        Self { log: Shared::default(), tasks: JoinSet::new(), rng: StdRng::seed_from_u64(1) }
    }

    fn spawn(&mut self, task: impl Future<Output = Result<(), String>> + Send + 'static) {
        let log = self.log.clone();
        self.tasks.spawn(async move {
            let outcome = task.await;
            log.lock().errors.extend(outcome.err());
        });
    }

    /// So many moves a second, at random moments, each by anyone who is on turn.
    async fn play(&mut self, rate: f64, is_over: impl Fn(&Log) -> bool) {
        let mut due = tokio::time::Instant::now();
        while !is_over(&self.log.lock()) {
            due += Duration::from_secs_f64(-(1.0 - self.rng.random::<f64>()).ln() / rate);
            tokio::time::sleep_until(due).await;
            let (log, waiting) = (self.log.clone(), self.log.lock().asked.len());
            if waiting == 0 {
                continue;
            }
            let (page, view) = log.lock().asked.swap_remove(self.rng.random_range(..waiting));
            let command = offered(&view, "move").choose(&mut self.rng).expect("a move").clone();
            self.spawn(async move {
                let sent = Instant::now();
                let after = page.command(&view, &command).await?;
                log.lock().moves.push((page.person, sent, version(&after)));
                Ok(())
            });
            while self.tasks.try_join_next().is_some() {}
        }
    }

    /// For each move in the window, the milliseconds until both the others had it.
    fn delays(&self, from: Instant, to: Instant) -> Vec<f64> {
        let log = self.log.lock();
        let delay = |&(mover, sent, (id, version)): &(i64, Instant, (u64, u64))| {
            let mut first = HashMap::new();
            for &(person, _, at) in log.received[&id].iter().filter(|own| own.1 >= version) {
                first.entry(person).or_insert(at);
            }
            first.remove(&mover);
            let last = first.values().max().filter(|_| first.len() == 2);
            last.map_or(f64::INFINITY, |last| (*last - sent).as_secs_f64() * 1e3)
        };
        log.moves.iter().filter(|(_, sent, _)| (from..to).contains(sent)).map(delay).collect()
    }
}

fn client() -> reqwest::Client {
    let builder = reqwest::Client::builder().no_proxy().pool_idle_timeout(seconds(5));
    builder.timeout(seconds(35)).build().expect("a client")
}

/// A new group plays so many moves, and pauses, so that its clock does not run while the others do.
async fn prepare(load: &Load, client: &reqwest::Client, moves: usize) -> [i64; 3] {
    let mut room = load.sandbox.act(Room::new);
    load.sandbox.act(|world| room.sit_down(world));
    let mut pages = Page::all(load, client, room.people);
    let mut seats = HashMap::new();
    let mut view = Value::Null;
    for page in &pages {
        view = page.dealt_table().await;
        seats.insert(page.person, view["seat"].as_u64());
    }
    pages.sort_by_key(|page| seats[&page.person]);
    let mut rng = StdRng::seed_from_u64(moves as u64);
    for _ in 0..moves {
        let page = &pages[view["game"]["turn"].as_u64().expect("a turn") as usize];
        view = page.call(&format!("/{}", view["id"]), None).await.expect("a view");
        let command = offered(&view, "move").choose(&mut rng).expect("a move").clone();
        view = page.command(&view, &command).await.expect("a legal move");
    }
    pages[0].command(&view, &json!({ "kind": "pause" })).await.expect("a pause");
    load.sandbox.act(World::take_calls);
    room.people
}

pub async fn crowd() {
    let (mut load, client) = (Load::with_app().await, client());
    load.start(false).await;
    let length = round_ends().last().unwrap_or_default();
    let preparing = (0..TABLES).map(|index| prepare(&load, &client, index * length / TABLES));
    let groups: Vec<_> = stream::iter(preparing).buffer_unordered(50).collect().await;
    load.wait_for_silence(seconds(12)).await;
    load.start(true).await;

    let mut crowd = Crowd::new();
    for people in groups {
        for page in Page::all(&load, &client, people) {
            crowd.spawn(follow(page, crowd.log.clone(), true));
        }
        sleep(Duration::from_millis(5)).await;
    }
    let from = Instant::now() + seconds(20);
    crowd.play(MOVES_A_SECOND, |_| Instant::now() >= from).await;
    let backlog_before = load.bot().metric("alenkin_delivery_backlog").await;
    let (cpu, to) = (load.bot().cpu(), from + seconds(90));
    crowd.play(MOVES_A_SECOND, |_| Instant::now() >= to).await;
    let cpu = load.bot().cpu() - cpu;
    sleep(seconds(2)).await;

    let (mut delays, bot) = (crowd.delays(from, to), load.bot());
    let (moves, backlog) = (delays.len() as f64, bot.metric("alenkin_delivery_backlog").await);
    let refused = load.sandbox.look(|world| world.calls_past_the_limits().len());
    let log = crowd.log.lock();
    println!(
        "{TABLES} tables in the app under Telegram's limits: {:.0} moves a second, {} results; \
         {:.2} ms of CPU a move; at most {:.1} MiB",
        moves / (to - from).as_secs_f64(),
        log.results / 3,
        cpu.as_secs_f64() * 1e3 / moves,
        bot.peak_mib()
    );
    println!(
        "  {} requests failed {:?}; {refused} calls drew a 429; a backlog of {backlog_before}, then {backlog}",
        log.errors.len(),
        Vec::from_iter(log.errors.iter().take(3))
    );
    let [p50, p95, p99, most] = [0.5, 0.95, 0.99, 1.0].map(|share| percentile(&mut delays, share));
    println!("  move to both others, ms: p50 {p50:.1}, p95 {p95:.1}, p99 {p99:.1}, most {most:.1}");
}

/// Three people sit down in their group, and play a whole match in the app.
pub async fn quiet_chats() {
    let (mut load, client, mut crowd) = (Load::with_app().await, client(), Crowd::new());
    load.start(true).await;
    let mut room = load.sandbox.act(Room::new);
    load.wait_for_silence(seconds(3)).await;
    load.sandbox.act(|world| room.sit_down(world));
    for page in Page::all(&load, &client, room.people) {
        crowd.spawn(follow(page, crowd.log.clone(), false));
    }
    crowd.play(10.0, |log| log.results == 3 || !log.errors.is_empty()).await;
    sleep(seconds(15)).await;
    let calls = load.sandbox.act(World::take_calls);
    let is_private = |chat: &Value| room.people.iter().any(|&person| *chat == person);
    let private = calls.iter().filter(|call| is_private(&call.parameters["chat_id"])).count();
    let log = std::mem::take(&mut *crowd.log.lock());
    assert_eq!(log.errors, [""; 0]);
    println!("A match of {} moves in the app: {private} calls to private chats", log.moves.len());
    first_load(&client, &load.bot().app_url()).await;
}

async fn first_load(client: &reqwest::Client, url: &str) {
    let get = async |path: &str, header: (&str, &str)| {
        let request = client.get(format!("{url}{path}")).header(header.0, header.1);
        request.send().await.and_then(|answer| answer.error_for_status()).expect("a file")
    };
    let page = get("", ("accept", "text/html")).await;
    let [tag, build] =
        ["etag", "x-build"].map(|name| page.headers()[name].to_str().unwrap().to_owned());
    let (html, link) =
        (page.text().await.expect("a page"), Regex::new(r#"href="(v/[^"]+)""#).unwrap());
    let mut paths: Vec<_> = link.captures_iter(&html).map(|found| found[1].to_owned()).collect();
    paths.extend([String::new(), format!("v/{build}/ru.json")]);
    let (mut bytes, mut kept) = (0, 0);
    for path in &paths {
        let file = get(path, ("accept-encoding", "gzip")).await;
        kept +=
            usize::from(file.headers()["cache-control"].to_str().unwrap().contains("immutable"));
        bytes += file.bytes().await.expect("a body").len();
    }
    let again = get("", ("if-none-match", &tag)).await.status();
    println!(
        "The first load: {} files, {:.1} KB compressed; {kept} are kept for good, and the page then answers {again}",
        paths.len(),
        bytes as f64 / 1e3
    );
}
