//! Whether a hundred solo games against experts slow down the taps at another table.
//!
//! The whole bot runs against the sandbox over HTTP. The crowd plays normal computers, which need no
//! search, and experts by turns, so that both run under the same conditions.

#[allow(dead_code, unused_imports, unused_macros, reason = "the tests use the rest")]
#[path = "../tests/harness/text/mod.rs"]
mod text;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use alenkin::testing::{
    App, BOT_NAME, Clock, Config, Dependencies, Draw, Sandbox, TOKEN, Telegram, World, WriteOptions,
};
use tokio::{task::JoinSet, time::sleep};

use text::{Shown, is_legal};

const CROWD: usize = 100;
const TURNS: usize = 3;
const TURN: Duration = Duration::from_secs(8);
/// A private chat takes about one edit a second.
const CROWDS_PAUSE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(10);

/// The newest hand's id and a legal move on it, if it asks this person for a move.
fn prompt(world: &World, person: i64) -> Option<(i32, String)> {
    let hand = world.messages(person).rfind(|message| message.from.is_none())?;
    let button = hand.buttons.iter().flatten().find(|button| is_legal(button))?;
    hand.asks_for_move().then_some((hand.id, button.data.clone()?))
}

async fn next_prompt(telegram: &Telegram, person: i64, made: &str) -> (i32, String) {
    loop {
        match telegram.look(|world| prompt(world, person)) {
            Some(fresh) if fresh.1 != made => return fresh,
            _ => sleep(POLL).await,
        }
    }
}

fn says(telegram: &Telegram, person: i64, chat: i64, text: &str) {
    telegram.act(|world| world.write(person, chat, text, WriteOptions::default()));
}

/// How long the tap took to be answered.
async fn taps(telegram: &Telegram, person: i64, (message, data): &(i32, String)) -> Duration {
    let started = Instant::now();
    let tap = telegram.act(|world| world.tap(person, person, *message, data));
    telegram.wait_until(|world| world.answer(tap).is_some()).await;
    started.elapsed()
}

/// A solo player some rounds into a game at this level.
async fn sit_down(telegram: Telegram, level: &str) -> i64 {
    let person = telegram.act(|world| world.add_person("Solo", Some("en")));
    says(&telegram, person, person, "/new");
    let mut asked = next_prompt(&telegram, person, "").await;
    let table = asked.1.split(':').nth(1).expect("a move's table");
    taps(&telegram, person, &(asked.0, format!("set:{table}:level:{level}"))).await;
    for _ in 0..15 + person % 15 {
        taps(&telegram, person, &asked).await;
        asked = next_prompt(&telegram, person, &asked.1).await;
    }
    person
}

/// The waits from each tap to the next prompt.
async fn play_solo(telegram: Telegram, person: i64, until: Instant) -> Vec<Duration> {
    let (mut waits, mut asked) = (Vec::new(), next_prompt(&telegram, person, "").await);
    sleep(CROWDS_PAUSE * (person as u32 % 100) / 100).await;
    while Instant::now() < until {
        let started = Instant::now();
        telegram.act(|world| world.tap(person, person, asked.0, &asked.1));
        asked = next_prompt(&telegram, person, &asked.1).await;
        waits.push(started.elapsed());
        sleep(CROWDS_PAUSE.saturating_sub(started.elapsed())).await;
    }
    waits
}

/// Three people play a new match in a group. Returns how long their taps took.
async fn play_in_a_group(telegram: &Telegram, until: Instant) -> Vec<Duration> {
    let people = ["A", "B", "C"].map(|name| telegram.act(|world| world.add_person(name, None)));
    let group = telegram.act(|world| world.add_group("Group", people[0]));
    telegram.act(|world| world.add_bot(group, people[0]));
    for (person, command) in people.into_iter().zip(["/new", "/join", "/join"]) {
        says(telegram, person, person, "/start");
        // In privacy mode a bare command arrives only after the bot has spoken.
        says(telegram, person, group, &format!("{command}@{BOT_NAME}"));
    }
    let (mut times, mut made) = (Vec::new(), [const { String::new() }; 3]);
    while Instant::now() < until {
        for (person, made) in people.into_iter().zip(&mut made) {
            if let Some(asked) = telegram.look(|it| prompt(it, person)).filter(|it| it.1 != *made) {
                times.push(taps(telegram, person, &asked).await);
                *made = asked.1;
            }
            sleep(POLL).await;
        }
    }
    times
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    format!("median {:5.1} ms, 95% {:5.1}, 99% {:5.1}, of {}", at(50), at(95), at(99), times.len())
}

#[tokio::main]
async fn main() {
    let sandbox = Sandbox::start(Clock::system()).await.expect("a free port");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let config = Config::read(|name| match name {
        "TELOXIDE_TOKEN" => Some(TOKEN.into()),
        "TELOXIDE_API_URL" => Some(sandbox.url().into()),
        "DATABASE_URL" => Some(format!("sqlite://{}", folder.path().join("bench.db").display())),
        "ALENKIN_RATE_LIMITS" => Some("off".into()),
        _ => None,
    });
    let dependencies = Dependencies::new(Clock::system(), Arc::new(Draw::fair));
    let app = App::start(config.expect("valid settings"), dependencies).await.expect("a start");

    let mut crowds = Vec::new();
    for level in ["normal", "expert"] {
        let sitting: JoinSet<_> = (0..CROWD).map(|_| sit_down(sandbox.clone(), level)).collect();
        crowds.push((level, sitting.join_all().await, Vec::new(), Vec::new()));
    }
    for _ in 0..TURNS {
        for (_, crowd, at_the_table, in_the_crowd) in &mut crowds {
            let until = Instant::now() + TURN;
            let playing: JoinSet<_> =
                crowd.iter().map(|&person| play_solo(sandbox.clone(), person, until)).collect();
            at_the_table.extend(play_in_a_group(&sandbox, until).await);
            in_the_crowd.extend(playing.join_all().await.concat());
        }
    }
    app.stop().await;
    for (level, _, at_the_table, in_the_crowd) in crowds {
        println!("{CROWD} solo games at {level} level, each with a tap a second");
        println!("  a tap at another table is answered: {}", summary(at_the_table));
        println!("  a solo player is asked again:       {}", summary(in_the_crowd));
    }
}
