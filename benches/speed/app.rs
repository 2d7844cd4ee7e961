//! The parts that measure the graphic table.

use std::time::{Duration, Instant};

use alenkin::testing::World;
use regex::Regex;
use serde_json::Value;
use tokio::time::sleep;

use crate::{
    Cost, SILENCE, TABLES,
    crowd::{self, Crowd},
    load::{Load, Pace},
    page::{Page, client},
    percentile,
    players::Room,
    seconds,
};

const CROWDS_TABLES: usize = 1_500;
const CROWDS_PACE: Pace = Pace::Steady(300.0);

/// A bot with the limits off, and people who wait at the graphic table.
pub async fn seated() -> (Load, Crowd) {
    let (mut load, client, mut crowd) = (Load::with_app().await, client(), Crowd::new());
    load.start(false).await;
    for person in crowd::seat(&load, &client, TABLES).await {
        crowd.follow(Page::new(&load, &client, person), true);
    }
    (load, crowd)
}

impl Cost {
    pub async fn add_in_app(
        &mut self,
        load: &mut Load,
        crowd: &mut Crowd,
        pace: Pace,
        span: Duration,
    ) {
        let (cpu, time, moves, writes) =
            (load.bot().cpu(), load.now(), crowd.log.lock().moves, load.writes);
        crowd.play_for(pace, span).await;
        self.cpu += load.bot().cpu() - cpu;
        self.time += load.now() - time;
        self.moves += crowd.log.lock().moves - moves;
        load.wait_for_silence(SILENCE).await;
        self.writes += load.writes - writes;
        assert_eq!(crowd.log.lock().errors, [""; 0]);
    }
}

pub async fn saturation() {
    let ((mut load, mut crowd), mut cost) = (seated().await, Cost::default());
    cost.add_in_app(&mut load, &mut crowd, Pace::Flat, seconds(20)).await;
    println!(
        "{TABLES} tables in the app flat out: {cost}; at most {:.1} MiB",
        load.bot().peak_mib()
    );
}

pub async fn crowd() {
    let (mut load, client, mut crowd) = (Load::with_app().await, client(), Crowd::new());
    load.start(false).await;
    let people = crowd::seat(&load, &client, CROWDS_TABLES).await;
    load.wait_for_silence(seconds(12)).await;
    load.start(true).await;

    crowd.log.lock().is_timed = true;
    for table in people.chunks(3) {
        table.iter().for_each(|&person| crowd.follow(Page::new(&load, &client, person), true));
        sleep(Duration::from_millis(5)).await;
    }
    crowd.play_for(CROWDS_PACE, seconds(20)).await;
    let backlog_before = load.bot().metric("alenkin_delivery_backlog").await;
    let (cpu, from) = (load.bot().cpu(), Instant::now());
    crowd.play_for(CROWDS_PACE, seconds(90)).await;
    let (cpu, to) = (load.bot().cpu() - cpu, Instant::now());
    sleep(seconds(2)).await;

    let (mut delays, bot) = (crowd.delays(from, to), load.bot());
    let (moves, backlog) = (delays.len() as f64, bot.metric("alenkin_delivery_backlog").await);
    let refused = load.sandbox.look(|world| world.calls_past_the_limits().len());
    let log = crowd.log.lock();
    println!(
        "{CROWDS_TABLES} tables in the app under Telegram's limits: {:.0} moves a second, {} results; \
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
    for person in room.people {
        crowd.follow(Page::new(&load, &client, person), false);
    }
    crowd.play(Pace::Steady(10.0), |log| log.results == 3 || !log.errors.is_empty()).await;
    sleep(seconds(15)).await;
    let calls = load.sandbox.act(World::take_calls);
    let is_private = |chat: &Value| room.people.iter().any(|&person| *chat == person);
    let private = calls.iter().filter(|call| is_private(&call.parameters["chat_id"])).count();
    let log = std::mem::take(&mut *crowd.log.lock());
    assert_eq!(log.errors, [""; 0]);
    println!("A match of {} moves in the app: {private} calls to private chats", log.moves);
    first_load(&load.bot().app_url()).await;
}

async fn first_load(url: &str) {
    let client = reqwest::Client::builder().no_proxy().build().expect("a client");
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
