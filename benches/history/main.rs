//! Whether history, stats and leaderboards answer as fast after 100,000 matches as after 10,000.
//!
//! Two whole bots run against sandboxes over HTTP, and are asked by turns, so that both run under
//! the same conditions. `MATCHES=20000` sets the larger database; the smaller has a tenth of it.

#[path = "../copying.rs"]
mod copying;
mod fixture;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../../tests/harness/text/mod.rs"]
mod text;

use std::time::{Duration, Instant};

use alenkin::testing::{Call, World};

use fixture::{Fixture, says};

const REPEATS: usize = 61;

/// A command, or a button's data. `{}` stands for another of the chat's matches each time, so that none is
/// in memory.
const QUESTIONS: [&str; 11] = [
    "/rules",
    "/history",
    "page:before:{time}:{}",
    "page:oldest",
    "page:sheet:{}",
    "page:round:{}:5",
    "export:{}",
    "/export csv",
    "/stats",
    "/top",
    "page:top:rating",
];

/// From the update to the arrival of its answer.
async fn time(fixture: &Fixture, reader: usize, question: &str, repeat: usize) -> Duration {
    let (reader, sandbox) = (&fixture.readers[reader], &fixture.sandbox);
    let index = 2 * repeat + usize::from(question.starts_with("export"));
    let (id, ended_at) = reader.matches[index * reader.matches.len() / (2 * REPEATS)];
    let text = question.replace("{time}", &ended_at.to_string()).replace("{}", &id.to_string());
    let (before, started) = (sandbox.look(|world| world.calls().len()), Instant::now());
    if text.starts_with('/') {
        says(sandbox, reader.person, reader.chat, &text);
    } else {
        sandbox.act(|world| world.tap(reader.person, reader.chat, 0, &text));
    }
    let is_answer = |call: &Call| call.message.is_some();
    sandbox.wait_until(|world| world.calls()[before..].iter().any(is_answer)).await;
    let taken = started.elapsed();
    sandbox.wait_until(World::is_confirmed).await;
    fixture.app.settle().await;
    taken
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

#[tokio::main]
async fn main() {
    let most = std::env::var("MATCHES").map_or(100_000, |text| text.parse().expect("a number"));
    let fixtures = [Fixture::build(most / 10).await, Fixture::build(most).await];
    println!("\nMedian ms of {REPEATS}, with {} → {most} stored matches", most / 10);
    print!("{:24}", "");
    for (small, large) in fixtures[0].readers.iter().zip(&fixtures[1].readers) {
        print!(
            "{:>32}",
            format!("{}: {} → {}", small.name, small.matches.len(), large.matches.len())
        );
    }
    for question in QUESTIONS {
        print!("\n{question:24}");
        for reader in 0..fixtures[0].readers.len() {
            let mut times = [Vec::new(), Vec::new()];
            for repeat in 0..REPEATS {
                for (fixture, times) in fixtures.iter().zip(&mut times) {
                    times.push(time(fixture, reader, question, repeat).await);
                }
            }
            let [small, large] = times.map(median);
            print!("{:>32}", format!("{small:.2} → {large:.2}"));
        }
    }
    println!();
    for fixture in fixtures {
        fixture.app.stop().await;
    }
}
