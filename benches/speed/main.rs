//! The release binary as its own process, against the sandbox, with people in every seat. Linux only.
//!
//! `docs/performance.md` gives the method. Name parts to run only those: `-- saturation memory`.
//! `BINARY` names another build to measure.

mod club;
#[path = "../copying.rs"]
mod copying;
mod process;
mod stock;
mod venue;

use std::{
    fs,
    io::Write,
    process::ExitCode,
    time::{Duration, Instant},
};

use club::{Club, Pace};
use venue::Waits;

const PARTS: [&str; 5] = ["saturation", "latency", "growth", "memory", "limits"];
const TABLES: usize = 50;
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
    async fn add(&mut self, club: &mut Club, pace: Pace, span: Duration) {
        let (cpu, time, moves, writes) = (club.bot().cpu(), club.now(), club.moves, club.writes);
        club.play_for(pace, span).await;
        self.cpu += club.bot().cpu() - cpu;
        self.time += club.now() - time;
        self.moves += club.moves - moves;
        self.writes += club.writes - writes;
    }

    fn cpu_ms(self) -> f64 {
        self.cpu.as_secs_f64() * 1e3 / self.moves as f64
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (moves, cpu) = (self.moves as f64, self.cpu_ms());
        let (rate, writes) = (moves / self.time.as_secs_f64(), self.writes as f64 / moves);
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

async fn seated(mut club: Club, tables: usize) -> Club {
    club.start(false).await;
    club.seat(tables).await;
    club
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
    let (mut club, mut cost) = (seated(Club::new().await, TABLES).await, Cost::default());
    club.waits.window = club.now()..Duration::MAX;
    cost.add(&mut club, Pace::Flat, seconds(20)).await;
    println!("{TABLES} tables flat out: {cost}; at most {:.1} MiB", club.bot().peak_mib());
    print_waits(&mut club.waits);
}

async fn latency() {
    let (mut club, mut cost) = (seated(Club::new().await, TABLES).await, Cost::default());
    club.hear_out(seconds(1)).await;
    club.waits.window = club.now()..Duration::MAX;
    cost.add(&mut club, STEADY, seconds(30)).await;
    club.advance(|_| 0).await;
    println!("{TABLES} tables at a steady pace: {cost}");
    print_waits(&mut club.waits);
}

/// The clubs play by turns, so that all meet the same machine.
async fn growth() {
    let mut clubs = Vec::new();
    for (stored, tables) in [(100_000, TABLES), (10_000, TABLES), (10_000, 10 * TABLES)] {
        let mut club = stock::finished(stored).await;
        club.start(false).await;
        let size = fs::metadata(club.database()).expect("a database").len() / 1_000_000;
        let start_up = club.bot().start_up.as_millis();
        club.seat(tables).await;
        club.kill();
        let name = format!(
            "{stored} finished matches ({size} MB, start-up {start_up} ms), {tables} tables"
        );
        clubs.push((name, club, Cost::default()));
    }
    for _ in 0..3 {
        for (_, club, cost) in &mut clubs {
            club.start(false).await;
            club.hear_out(seconds(1)).await;
            club.play_for(STEADY, seconds(2)).await;
            cost.add(club, STEADY, seconds(10)).await;
            club.advance(|_| 0).await;
            club.hear_out(seconds(1)).await;
            club.kill();
        }
    }
    for (name, _, cost) in clubs {
        println!("{name}: {cost}");
    }
}

async fn memory() {
    let mut club = Club::new().await;
    club.start(false).await;
    club.hear_out(seconds(5)).await;
    println!("Idle: {:.1} MiB", club.bot().peak_mib());
    club.kill();

    for (state, is_in_play, span) in [("at rest", false, 5), ("all in play at a crash", true, 150)]
    {
        let mut club = stock::unfinished(10_000, is_in_play).await;
        // Under the limits nearly all that is owed waits in memory, which is the worse case.
        club.start(true).await;
        tokio::time::sleep(seconds(span)).await;
        let bot = club.bot();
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
async fn backlogs(club: &mut Club, pace: Pace, cost: &mut Cost) -> Vec<f64> {
    let mut backlogs = Vec::new();
    for _ in 0..9 {
        cost.add(club, pace, seconds(20)).await;
        backlogs.push(club.bot().metric("alenkin_delivery_backlog").await);
    }
    backlogs
}

async fn limits() {
    let pace = Pace::Steady(22.0);
    let mut club = seated(Club::new().await, 100).await;
    club.hear_out(seconds(1)).await;
    club.start(true).await;
    // The restart has every screen redrawn, with the few calls that play leaves over.
    let at_first = backlogs(&mut club, pace, &mut Cost::default()).await;
    club.waits.window = club.now()..Duration::MAX;
    let mut cost = Cost::default();
    let later = backlogs(&mut club, pace, &mut cost).await;
    let end = club.now();
    club.waits.window.end = end;
    club.play(pace, |club| club.venues.iter().all(|venue| !venue.lags_behind(end))).await;
    let refused = club.sandbox.look(|world| world.calls_past_the_limits().len());
    println!("100 groups under Telegram's limits: {cost}");
    println!("  {refused} calls drew a 429");
    println!("  the backlog, every 20 s: after the restart {at_first:?}, and then {later:?}");
    print_waits(&mut club.waits);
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
    for part in
        PARTS.into_iter().filter(|part| named.is_empty() || named.iter().any(|name| name == part))
    {
        match part {
            "saturation" => saturation().await,
            "latency" => latency().await,
            "growth" => growth().await,
            "memory" => memory().await,
            _ => limits().await,
        }
    }
    ExitCode::SUCCESS
}
