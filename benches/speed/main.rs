//! The release binary as its own process, against the sandbox, with people in every seat. Linux only.
//!
//! `docs/performance.md` gives the method. Name parts to run only those: `-- saturation memory`.
//! `BINARY` names another build to measure, and `BASELINE` one to compare it with.

mod app;
mod baseline;
#[path = "../copying.rs"]
mod copying;
mod crowd;
mod fixtures;
mod load;
mod page;
mod players;
mod process;
mod soak;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../../tests/harness/text/mod.rs"]
mod text;

use std::{
    fs,
    io::Write,
    process::ExitCode,
    time::{Duration, Instant},
};

use load::{Load, Pace};
use players::Waits;

const PARTS: [&str; 9] =
    ["baseline", "saturation", "latency", "growth", "memory", "limits", "app", "quiet", "soak"];
const TABLES: usize = 50;
/// Longer than any screen waits.
const SILENCE: Duration = seconds(3);
const STEADY: Pace = Pace::Steady(250.0);

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// What a span of play has taken.
#[derive(Clone, Copy, Default)]
struct Cost {
    cpu: Duration,
    time: Duration,
    moves: usize,
    writes: usize,
}

impl Cost {
    async fn add(&mut self, load: &mut Load, pace: Pace, span: Duration) {
        let (cpu, time, moves, writes) = (load.bot().cpu(), load.now(), load.moves, load.writes);
        load.play_for(pace, span).await;
        self.cpu += load.bot().cpu() - cpu;
        self.time += load.now() - time;
        self.moves += load.moves - moves;
        self.writes += load.writes - writes;
    }

    fn rate(self) -> f64 {
        self.moves as f64 / self.time.as_secs_f64()
    }

    fn cpu_ms(self) -> f64 {
        self.cpu.as_secs_f64() * 1e3 / self.moves as f64
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (rate, cpu) = (self.rate(), self.cpu_ms());
        let writes = self.writes as f64 / self.moves as f64;
        write!(
            f,
            "{rate:.0} moves a second; {cpu:.2} ms of CPU and {writes:.1} sends or edits a move"
        )
    }
}

fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).ceil() as usize]
}

fn print_waits(Waits { answers, prompts, posts, group_tables, .. }: &mut Waits) {
    for (name, waits) in
        [("answer", answers), ("prompt", prompts), ("post", posts), ("group table", group_tables)]
    {
        let [p50, p95, p99, most] =
            [0.5, 0.95, 0.99, 1.0].map(|share| 1e3 * percentile(waits, share));
        println!(
            "  tap to {name}, ms: p50 {p50:.1}, p95 {p95:.1}, p99 {p99:.1}, most {most:.1}, of {}",
            waits.len()
        );
    }
}

async fn seated(mut load: Load, tables: usize) -> Load {
    load.start(false).await;
    load.seat(tables).await;
    load
}

fn time_sync() {
    let mut file = tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR")).expect("a file");
    let mut times = [(); 201].map(|()| {
        let started = Instant::now();
        file.write_all(&[1; 8192]).and_then(|()| file.sync_all()).expect("a write");
        started.elapsed().as_secs_f64() * 1e3
    });
    println!("This disk syncs in {:.2} ms.", percentile(&mut times, 0.5));
}

async fn saturation() {
    let (mut load, mut cost) = (seated(Load::new().await, TABLES).await, Cost::default());
    load.waits.window = load.now()..Duration::MAX;
    cost.add(&mut load, Pace::Flat, seconds(20)).await;
    println!("{TABLES} tables flat out: {cost}; at most {:.1} MiB", load.bot().peak_mib());
    print_waits(&mut load.waits);
}

async fn latency() {
    let (mut load, mut cost) = (seated(Load::new().await, TABLES).await, Cost::default());
    load.wait_for_silence(SILENCE).await;
    load.waits.window = load.now()..Duration::MAX;
    cost.add(&mut load, STEADY, seconds(30)).await;
    load.advance(|_| 0).await;
    println!("{TABLES} tables at a steady pace: {cost}");
    print_waits(&mut load.waits);
}

/// The three loads run by turns, so that all run under the same conditions.
async fn growth() {
    let mut loads = Vec::new();
    for (stored, tables) in [(100_000, TABLES), (10_000, TABLES), (10_000, 10 * TABLES)] {
        let mut load = fixtures::finished(stored).await;
        load.start(false).await;
        let size = fs::metadata(load.database()).expect("a database").len() / 1_000_000;
        let start_up = load.bot().start_up.as_millis();
        load.seat(tables).await;
        load.kill();
        let name = format!(
            "{stored} finished matches ({size} MB, start-up {start_up} ms), {tables} tables"
        );
        loads.push((name, load, Cost::default()));
    }
    for _ in 0..3 {
        for (_, load, cost) in &mut loads {
            load.start(false).await;
            load.wait_for_silence(SILENCE).await;
            load.play_for(STEADY, seconds(2)).await;
            cost.add(load, STEADY, seconds(10)).await;
            load.advance(|_| 0).await;
            load.wait_for_silence(SILENCE).await;
            load.kill();
        }
    }
    for (name, _, cost) in loads {
        println!("{name}: {cost}");
    }
}

async fn idle_mib(mut load: Load) -> f64 {
    process::drop_from_cache(&load.options.binary);
    load.start(false).await;
    load.wait_for_silence(seconds(5)).await;
    load.bot().peak_mib()
}

async fn memory() {
    println!("Idle, with the app on: {:.1} MiB", idle_mib(Load::with_app().await).await);

    for (state, is_in_play, span) in [("at rest", false, 5), ("all in play at a crash", true, 150)]
    {
        let mut load = fixtures::unfinished(10_000, is_in_play).await;
        // Under the limits nearly all that is owed waits in memory, which is the worse case.
        load.start(true).await;
        tokio::time::sleep(seconds(span)).await;
        let bot = load.bot();
        println!(
            "{} unfinished matches, {state}: start-up {} ms, a backlog of {}, at most {:.1} MiB",
            bot.metric("alenkin_tables{phase=\"playing\"}").await,
            bot.start_up.as_millis(),
            bot.metric("alenkin_delivery_backlog").await,
            bot.peak_mib()
        );
    }
}

/// Plays for three minutes, and returns the backlog after each 20 s.
async fn backlogs(load: &mut Load, pace: Pace, cost: &mut Cost) -> Vec<f64> {
    let mut backlogs = Vec::new();
    for _ in 0..9 {
        cost.add(load, pace, seconds(20)).await;
        backlogs.push(load.bot().metric("alenkin_delivery_backlog").await);
    }
    backlogs
}

async fn limits() {
    let pace = Pace::Steady(22.0);
    let mut load = seated(Load::new().await, 100).await;
    load.wait_for_silence(SILENCE).await;
    load.start(true).await;
    // The restart has every screen redrawn, with the few calls that play leaves over.
    let at_first = backlogs(&mut load, pace, &mut Cost::default()).await;
    load.waits.window = load.now()..Duration::MAX;
    let mut cost = Cost::default();
    let later = backlogs(&mut load, pace, &mut cost).await;
    let end = load.now();
    load.waits.window.end = end;
    load.play(pace, |load| load.rooms.iter().all(|room| !room.lags_behind(end))).await;
    let refused = load.sandbox.look(|world| world.calls_past_the_limits().len());
    println!("100 groups under Telegram's limits: {cost}");
    println!("  {refused} calls drew a 429");
    println!("  the backlog, every 20 s: after the restart {at_first:?}, and then {later:?}");
    print_waits(&mut load.waits);
}

/// On one thread, which leaves the bot the rest of the machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(unknown) = named.iter().find(|name| !PARTS.contains(&name.as_str())) {
        eprintln!("{unknown} is none of {}", PARTS.join(", "));
        return ExitCode::FAILURE;
    }
    time_sync();
    // The soak takes an hour, so it runs only by name.
    let is_wanted = |part: &&str| match named.is_empty() {
        true => *part != "soak",
        false => named.iter().any(|name| name == part),
    };
    for part in PARTS.into_iter().filter(is_wanted) {
        match part {
            "baseline" => baseline::compare().await,
            "saturation" => {
                saturation().await;
                app::saturation().await;
            }
            "soak" => soak::run().await,
            "latency" => latency().await,
            "growth" => growth().await,
            "memory" => memory().await,
            "limits" => limits().await,
            "app" => app::crowd().await,
            _ => app::quiet_chats().await,
        }
    }
    ExitCode::SUCCESS
}
