//! The real binary: how it starts, how it refuses to, and how it ends.

use std::{fs, time::Duration};

use alenkin::testing::{NetworkConditions, TOKEN, World};
use serde_json::Value;
use sqlx::{Connection, Executor};

use crate::harness::*;

/// A seat's moves in a record, in the order that it made them.
fn moves_of(record: &Value, seat: usize) -> Vec<String> {
    let rounds = record["rounds"].as_array().unwrap().iter().flat_map(|round| {
        let hand = round["hands"][seat].as_array().unwrap();
        let cards = round["plays"].as_array().unwrap().iter().filter(|card| hand.contains(card));
        [round["bids"][seat].to_string()]
            .into_iter()
            .chain(cards.map(|card| card.as_str().unwrap().to_owned()))
    });
    rounds.collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_match_and_a_lobby_go_on_after_kill_9() {
    let mut process = BotProcess::new().await;
    process.start_bot();
    let people @ [ada, ben] = [process.person("Ada").await, process.person("Ben").await];
    let cy = process.person("Cy").await;
    let waiting_group = process.lobby(cy, "/new").await;
    let group = process.lobby(ada, "/new 5").await;
    process.says(ben, group, "/join");
    process.says(ben, group, "/begin");

    let mut acknowledged = Moved::new();
    for taps in 1..=60 {
        let fresh = |world: &World| prompt(world, &people, &acknowledged);
        process.until(|world| fresh(world).is_some()).await;
        let (hand, data) = process.sandbox.look(fresh).unwrap();
        // Some buttons are tapped while the bot is down.
        let is_down = taps % 20 == 10;
        if is_down {
            process.kill();
        }
        let tap = process.sandbox.act(|world| world.tap(hand.chat, hand.chat, hand.id, &data));
        if is_down {
            process.start_bot();
        }
        process.until(|world| world.answer(tap).is_some()).await;
        let toast = process.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap());
        assert!(is_acknowledgement(&toast), "{toast}");
        acknowledged.insert((hand.chat, data));
        // Right after the answer, screens are still owed and the computer may be on turn.
        if taps % 6 == 0 {
            process.kill();
            process.sandbox.act(|world| {
                world.flood(group, Duration::from_secs(if taps == 24 { 600 } else { 0 }))
            });
            process.start_bot();
        }
    }

    process.until_shown(group, en!("match-over")).await;
    process.says(ada, group, "/export");
    let export =
        |world: &World| world.messages(group).find(|message| message.file.is_some()).cloned();
    process.until(|world| export(world).is_some()).await;
    let export = process.sandbox.look(export).unwrap();
    assert!(replayed(&export).1.is_complete());
    let record = serde_json::from_str(&export.file.unwrap().1).unwrap();
    for (person, data) in &acknowledged {
        let [_, _, turn, choice] = data.split(':').collect::<Vec<_>>()[..] else {
            panic!("{data}")
        };
        assert_eq!(
            moves_of(&record, usize::from(*person == ben))[turn.parse::<usize>().unwrap()],
            choice
        );
    }
    for round in 1..=10 {
        let is_its_record =
            |text: &str| text.shows_first(EN.round(round, 10)) && text.contains(" · +");
        assert!(
            process.sandbox.look(|world| world.messages(group).any(|m| is_its_record(&m.text))),
            "{round}"
        );
    }

    process.sandbox.act(|world| {
        let lobby = world.messages(waiting_group).next_back().unwrap().clone();
        world.tap(cy, waiting_group, lobby.id, &data(&lobby, en!("button-begin")))
    });
    process.until_shown(cy, EN.round(1, 22)).await;

    let log = process.log();
    assert!(log.contains("is running"), "{log}");
    let secret = TOKEN.split_once(':').unwrap().1;
    for hidden in [secret, "♠", "♣", "♥", "♦", "move:", "Play("] {
        assert!(!log.contains(hidden), "{hidden} is in the log:\n{log}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_update_that_cannot_be_read_is_skipped_and_not_logged() {
    let mut process = BotProcess::new().await;
    process.start_bot();
    let ada = process.person("Ada").await;
    process
        .sandbox
        .act(|world| world.push_update("callback_query", serde_json::json!({ "data": "A♠" })));
    process.says(ada, ada, "/rules");
    process.until_shown(ada, en!("rules")).await;
    let log = process.log();
    assert!(log.contains("skipped") && !log.contains('♠'), "{log}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_that_fails_says_what_to_do_in_one_line() {
    let token = format!("TELOXIDE_TOKEN={TOKEN}\n");
    for (env_file, advice) in [
        (
            include_str!("../../.env.example").replace("TELOXIDE_API_URL", ""),
            "TELOXIDE_TOKEN is not set",
        ),
        ("TELOXIDE_TOKEN=1:revoked".into(), "Telegram refuses the token"),
        ("TELOXIDE_TOKEN=nonsense".into(), "Telegram refuses the token"),
        (format!("TELOXIDE_TOKEN {TOKEN}"), "write each line as NAME=value"),
        (format!("{token}ALENKIN_TIMEZONE=Moscow"), "ALENKIN_TIMEZONE is not valid"),
        (format!("{token}TELOXIDE_API_URL=nowhere"), "TELOXIDE_API_URL is not valid"),
        (format!("{token}DATABASE_URL=sqlite://no/such/folder.db"), "set DATABASE_URL"),
        (format!("{token}DATABASE_URL=sqlite://.env"), "set DATABASE_URL"),
        (format!("{token}DATABASE_URL=sqlite://alenkin.db?mode=ro"), "set DATABASE_URL"),
    ] {
        let mut process = BotProcess::new().await;
        if env_file.ends_with("mode=ro") {
            process.start_bot();
            process.person("Ada").await;
            process.kill();
            fs::remove_file(process.folder.path().join("log")).unwrap();
        }
        process.start(&env_file);
        let (code, log) = (process.exit_code().await, process.log());
        assert_eq!((code, log.lines().count()), (Some(1), 1), "{log}");
        assert!(log.contains(advice) && !log.contains(TOKEN), "{log}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_misspelt_setting_draws_a_warning_and_the_bot_runs() {
    let mut process = BotProcess::new().await;
    process.start_with("ALENKIN_LANGAUGE=en");
    process.person("Ada").await;
    let warning = "ALENKIN_LANGAUGE is no setting, and is ignored: did you mean ALENKIN_LANGUAGE?";
    assert!(process.log().contains(warning), "{}", process.log());
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_signal_stops_the_bot_cleanly_and_what_it_owed_follows_the_restart() {
    for signal in ["TERM", "INT"] {
        let mut process = BotProcess::new().await;
        process.start_bot();
        let ada = process.person("Ada").await;
        let group = process.lobby(ada, "/new 1").await;
        process.sandbox.act(|world| world.flood(group, Duration::from_secs(600)));
        process.says(ada, group, "/begin");
        for round in [EN.round(1, 2), EN.round(2, 2)] {
            let asks = |text: &str| text.shows(round) && text.asks_for_move();
            process.until(|world| world.messages(ada).any(|message| asks(&message.text))).await;
            assert_eq!(process.toast(ada, "0").await, en!("notice-bid", bid = 0));
        }
        process.until_shown(ada, en!("match-over")).await;
        let kill = format!("kill -{signal} {}", process.pid());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(process.exit_code().await, Some(0), "{}", process.log());

        process.sandbox.act(|world| world.flood(group, Duration::ZERO));
        process.start_bot();
        process.until_shown(group, en!("match-over")).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bot_waits_for_telegram_names_a_rival_and_exits_when_its_token_is_revoked() {
    let mut process = BotProcess::new().await;
    process.sandbox.act(|world| world.set_network_faults(|_, _| CallFault::Reset.into()));
    process.start_bot();
    process.until_logged("cannot reach Telegram").await;
    process.sandbox.act(|world| world.set_network_faults(|_, _| NetworkConditions::default()));
    process.person("Ada").await;

    process.until(World::is_confirmed).await;
    process.sandbox.act(World::rival_polls);
    process.until_logged("another program is getting updates with this token").await;
    let ben = process.person("Ben").await;

    process.sandbox.act(|world| world.token_revoked = true);
    process.says(ben, ben, "/rules");
    assert_eq!(process.exit_code().await, Some(1));
    let log = process.log();
    assert!(log.lines().last().unwrap().contains("Telegram refuses the token"), "{log}");
    assert!(!log.contains(TOKEN.split_once(':').unwrap().1), "{log}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_process_on_the_same_database_exits_and_the_first_goes_on() {
    let mut process = BotProcess::new().await;
    process.start_bot();
    process.person("Ada").await;
    let mut second = process.spawn(&format!("TELOXIDE_TOKEN={TOKEN}\nDATABASE_URL=./alenkin.db"));
    assert_eq!(second.wait().unwrap().code(), Some(1));
    assert!(process.log().contains("already in use by another alenkin process"));
    process.person("Ben").await;
    assert!(!process.has_logged_conflict(), "{}", process.log());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let mut process = BotProcess::new().await;
    process.start_bot();
    process.person("Ada").await;
    process.kill();
    let mut database = process.database().await;
    let newer = "INSERT INTO _sqlx_migrations VALUES (9999, 'newer', 0, 1, x'00', 0)";
    database.execute(newer).await.unwrap();
    // First with the change still in the write-ahead log, as after a crash.
    let mut still_open = Some(database);
    for _ in 0..2 {
        let files = ["alenkin.db", "alenkin.db-wal"].map(|name| process.folder.path().join(name));
        let read = || files.clone().map(|file| fs::read(file).ok());
        let before = read();
        process.start_bot();
        assert_eq!(process.exit_code().await, Some(1));
        assert!(process.log().lines().last().unwrap().contains("from a newer version"));
        assert!(read() == before);
        if let Some(database) = still_open.take() {
            database.close().await.unwrap();
        }
    }
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn a_full_disk_refuses_a_move_and_the_bot_recovers_by_itself() {
    let mut process = BotProcess::new().await;
    process.start_bot();
    let ada = process.person("Ada").await;
    process.says(ada, ada, "/new");
    process.until_shown(ada, en!("your-bid")).await;
    process.limit_files_to(Some(4096));
    for _ in 0..3 {
        assert!(process.toast(ada, "1").await.shows_first(en!("notice-not-saved")));
    }
    process.limit_files_to(None);
    assert_eq!(process.toast(ada, "0").await, en!("notice-bid", bid = 0));
    process.until_shown(ada, EN.round(2, 22)).await;
}
