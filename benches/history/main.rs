//! Whether history, stats, leagues and the deal of the day answer as fast after 100,000 matches as after 10,000.
//!
//! Two whole bots run against sandboxes over HTTP, and are asked by turns, so that both run under
//! the same conditions. `MATCHES=20000` sets the larger database; the smaller has a tenth of it.

#[path = "../copying.rs"]
mod copying;
mod fixture;
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../../tests/harness/text/mod.rs"]
mod text;

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use alenkin::testing::{Call, World};
use reqwest::{Client, Response};

use fixture::{Fixture, says};

const REPEATS: usize = 61;

/// A command, or a button's data. `{}` stands for another of the chat's matches each time, so that none is
/// in memory.
const QUESTIONS: [&str; 14] = [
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
    "page:top:day:{today}",
    "page:honours",
    "/daily",
];
const IN_GROUPS: [&str; 1] = ["page:player:{person}"];
/// Those that begin with `app` are the graphic table's pages.
const IN_PRIVATE: [&str; 7] = [
    "page:daily:{today}:rounds",
    "app/api/daily",
    "app/api/history?before={time}:{}",
    "app/api/history/{}",
    "app/api/stats",
    "app/api/league",
    "app/api/player?league=1&person=2",
];

async fn time_in_app(fixture: &Fixture, person: i64, path: &str) -> Duration {
    static CLIENT: LazyLock<Client> =
        LazyLock::new(|| Client::builder().no_proxy().build().expect("a client"));
    let signed = fixture.sandbox.look(|world| world.init_data(person, None));
    let request = CLIENT.get(format!("http://{}/{path}", fixture.address));
    let started = Instant::now();
    let answer = request.header("authorization", format!("tma {signed}")).send().await;
    let answer = answer.and_then(Response::error_for_status).expect("a page");
    assert_ne!(answer.text().await.expect("a body"), "null");
    started.elapsed()
}

/// From the update to the arrival of its answer.
async fn time(fixture: &Fixture, reader: usize, question: &str, repeat: usize) -> Duration {
    let (reader, sandbox) = (&fixture.readers[reader], &fixture.sandbox);
    // Sheets, exports and the app each get matches of their own, so none finds one in memory.
    let index = 3 * repeat
        + usize::from(question.starts_with("export"))
        + 2 * usize::from(question.starts_with("app"));
    let (id, ended_at) = reader.matches[index * reader.matches.len() / (3 * REPEATS)];
    let text = question.replace("{time}", &ended_at.to_string()).replace("{}", &id.to_string());
    let today = jiff::Timestamp::now().strftime("%Y%m%d").to_string();
    let text = text.replace("{today}", &today).replace("{person}", &reader.row.to_string());
    if text.starts_with("app") {
        return time_in_app(fixture, reader.person, &text).await;
    }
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
    print!("{:34}", "");
    for (small, large) in fixtures[0].readers.iter().zip(&fixtures[1].readers) {
        print!(
            "{:>32}",
            format!("{}: {} → {}", small.name, small.matches.len(), large.matches.len())
        );
    }
    for question in QUESTIONS.into_iter().chain(IN_GROUPS).chain(IN_PRIVATE) {
        print!("\n{question:34}");
        for (reader, asker) in fixtures[0].readers.iter().enumerate() {
            let elsewhere = if asker.chat == asker.person { &IN_GROUPS[..] } else { &IN_PRIVATE };
            if elsewhere.contains(&question) {
                print!("{:32}", "");
                continue;
            }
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
