//! An hour of every kind of use at once, to see whether anything but the database grows.

use std::{fs, time::Duration};

use alenkin::testing::{Telegram, WriteOptions};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{
    app,
    load::Pace,
    page::{Page, client},
    seconds,
};

const SPAN: Duration = Duration::from_mins(5);
const SPANS: u32 = 12;
const CHAT_TABLES: usize = 25;
const SOLO_LEVELS: [&str; 3] = ["easy", "normal", "expert"];
const NEWCOMER_EVERY: Duration = seconds(3);
/// What newcomers send, by turns. They leave lobbies, lessons and games behind.
const VISITS: [&[&str]; 5] = [
    &["/start", "/invite"],
    &["/start", "/learn", "/rules"],
    &["/start", "/new", "/stop now", "/history"],
    &["/start", "/daily", "/stats", "/top"],
    &["/start", "/privacy", "hello"],
];

pub async fn run() {
    let ((mut load, mut crowd), client) = (app::seated().await, client());
    for level in SOLO_LEVELS {
        let page =
            Page::new(&load, &client, load.sandbox.act(|w| w.add_person("Гоша", Some("ru"))));
        let setting = json!({ "setting": format!("level:{level}") });
        page.post::<Value>("settings", setting).await.expect("a level");
        page.post::<Value>("tables", json!({})).await.expect("a solo game");
        crowd.follow(page, true);
    }
    load.seat(CHAT_TABLES).await;
    let visitors = tokio::spawn(visit((*load.sandbox).clone()));
    println!("minute  chat moves  app moves  MiB  files  log MB  database MB");
    for span in 1..=SPANS {
        tokio::join!(
            load.play_for(Pace::Steady(20.0), SPAN),
            crowd.play_for(Pace::Steady(40.0), SPAN)
        );
        let megabytes = |suffix: &str| {
            let file = format!("{}{suffix}", load.database().display());
            fs::metadata(file).expect("a database").len() as f64 / 1e6
        };
        println!(
            "{:6}  {:10}  {:9} {:4.1}  {:5}  {:6.1}  {:11.1}",
            (SPAN * span).as_secs() / 60,
            load.moves,
            crowd.log.lock().moves,
            load.bot().resident_mib(),
            load.bot().open_files(),
            megabytes("-wal"),
            megabytes("")
        );
    }
    visitors.abort();
    assert_eq!(crowd.log.lock().errors, [""; 0]);
}

async fn visit(telegram: Telegram) {
    for commands in VISITS.iter().cycle() {
        telegram.act(|world| {
            let person = world.add_person("Guest", Some("en"));
            for command in *commands {
                world.write(person, person, command, WriteOptions::default());
            }
        });
        sleep(NEWCOMER_EVERY).await;
    }
}
