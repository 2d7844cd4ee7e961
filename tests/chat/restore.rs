//! `alenkin restore`, a copy that is put in place by hand, and a database that goes missing.

use std::{fs, time::Duration};

use alenkin::testing::TOKEN;

use crate::harness::*;

/// Backs the bot's database up with the real binary, as `copy.db` in that binary's folder.
async fn backed_up(env: &TestEnv) -> BotProcess {
    let process = BotProcess::new().await;
    process.save(format!("DATABASE_URL={}", env.database_file().display()));
    assert!(process.run(&["backup", "copy.db"]).await.0);
    process
}

async fn put_back(env: &mut TestEnv, process: &BotProcess) {
    env.shut_down().await;
    fs::copy(process.folder.path().join("copy.db"), env.database_file()).unwrap();
    env.restart().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn restore_refuses_a_running_bot_and_a_bad_copy_and_keeps_the_old_files() {
    let mut process = BotProcess::new().await;
    let file = |process: &BotProcess, name: &str| process.folder.path().join(name);
    process.start_bot();
    process.person("Ada").await;
    assert!(process.run(&["backup", "copy.db"]).await.0);
    process.person("Ben").await;
    let (is_done, report) = process.run(&["restore", "copy.db"]).await;
    assert!(!is_done && report.contains("stop it first"), "{report}");
    process.kill();

    let copy = fs::read(file(&process, "copy.db")).unwrap();
    let mut torn = copy.clone();
    torn[copy.len() / 2..][..4096].fill(0xff);
    for (name, bytes) in [
        ("torn.db", &torn[..]),
        ("cut.db", &copy[..8192]),
        ("empty.db", &[]),
        ("text.db", b"hello"),
    ] {
        fs::write(file(&process, name), bytes).unwrap();
    }
    let before = fs::read(process.database_file()).unwrap();
    for name in ["torn.db", "cut.db", "empty.db", "text.db", "missing.db", "alenkin.db"] {
        let (is_done, report) = process.run(&["restore", name]).await;
        assert!(!is_done && report.contains(name), "{report}");
    }
    assert_eq!(fs::read(process.database_file()).unwrap(), before);

    let (is_done, report) = process.run(&["restore", "copy.db"]).await;
    assert!(is_done && report.contains("alenkin.db.old-1-wal"), "{report}");
    assert_eq!(fs::read(file(&process, "copy.db")).unwrap(), copy);
    let people = |name| Database::open(&file(&process, name)).people();
    assert_eq!((people("alenkin.db"), people("alenkin.db.old-1")), (1, 2));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_log_that_is_left_beside_a_copy_is_not_applied_and_a_crashs_own_log_is() {
    for way in ["backup", "cp", "no copy"] {
        let mut process = BotProcess::new().await;
        let (database, copy) = (process.database_file(), process.folder.path().join("copy.db"));
        process.start_bot();
        let ada = process.person("Ada").await;
        process.kill();
        if way == "backup" {
            assert!(process.run(&["backup", "copy.db"]).await.0);
        } else {
            Database::open(&database).close();
            fs::copy(&database, &copy).unwrap();
        }
        for name in ["Ben", "Cy"] {
            // Each run leaves a log of its own, which does not go on from the copy.
            Database::open(&database).close();
            process.start_bot();
            process.person(name).await;
            process.kill();
        }
        if way != "no copy" {
            fs::copy(&copy, &database).unwrap();
        }
        process.save(format!("TELOXIDE_TOKEN={TOKEN}"));
        let (_, report) = process.run(&["check"]).await;
        assert_eq!(report.contains("another database's"), way != "no copy", "{report}");
        process.sandbox.act(|world| world.forget_updates());
        process.start_bot();
        process.says(ada, ada, "/rules");
        process.until_shown(ada, en!("rules")).await;
        let mut db = Database::open(&database);
        assert!(db.is_sound());
        assert_eq!(db.people(), if way == "no copy" { 3 } else { 1 }, "{way}");
    }
}

#[tokio::test]
async fn a_backup_that_is_restored_twice_reuses_no_table_id() {
    let mut env = TestEnv::new().await;
    let anya = env.briefed_person("Аня", "ru").await;
    let (process, mut ids) = (backed_up(&env).await, Vec::new());
    for _ in 0..2 {
        put_back(&mut env, &process).await;
        env.says(anya, anya, "/new").await;
        ids.push(env.count("SELECT max(id) FROM tables"));
    }
    assert!(ids[0].abs_diff(ids[1]) > 1, "{ids:?}");
}

#[tokio::test]
async fn a_restored_match_is_told_and_its_later_rounds_are_dealt_afresh_under_a_new_code() {
    for (moves, kept, is_a_backup) in [(4, 2, true), (3, 1, true), (4, 2, false)] {
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, ..]) = env.friends_playing("/new 3").await;
        let old_code = code(&env.newest(group, |message| message.shows(ru!("lobby-started"))));
        for _ in 0..moves {
            env.make_move(&people).await;
        }
        let process = backed_up(&env).await;
        if !is_a_backup {
            env.shut_down().await;
            fs::copy(env.database_file(), process.folder.path().join("copy.db")).unwrap();
            env.restart().await;
        }
        let deals =
            |env: &TestEnv| Database::open(&env.database_file()).stored_match(1).unwrap().deals;
        let seen = deals(&env);
        env.play_out(&people).await;
        put_back(&mut env, &process).await;
        env.forget_moves();

        let same: Vec<_> = seen.iter().zip(deals(&env)).map(|(old, new)| *old == new).collect();
        assert_eq!(same, Vec::from_iter((0..6).map(|round| round < kept)));
        let notice = env.newest(group, |message| message.shows(ru!("restored")));
        let new_code = code(&notice);
        assert!(new_code != old_code && env.table(group).id > notice.id);
        assert!(people.iter().all(|&person| code(&env.last(person)) == new_code));

        env.restart().await;
        env.play_out(&people).await;
        let export = env.asks(anya, group, "/export").await;
        assert!(replayed(&export).1.is_complete() && export.file.unwrap().1.contains(&new_code));
    }
}

#[tokio::test]
async fn a_bid_on_the_cards_from_before_a_restore_is_not_made_on_the_new_ones() {
    let mut env = TestEnv::new().await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    let (process, old) = (backed_up(&env).await, env.hand(anya));
    env.act(|world| world.flood(anya, Duration::from_secs(10))).await;
    put_back(&mut env, &process).await;
    let toast = env.sends(anya, &old, &data(&old, "1")).await.text.unwrap();
    assert!(toast.shows_first(ru!("refused-redealt")), "{toast}");
    assert_eq!(env.moves(), 0);
    env.idle(15.0, 5.0).await;
    assert!(env.make_move(&[anya]).await);
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_database_that_is_deleted_under_the_bot_is_unhealthy_and_takes_no_move() {
    for name in ["alenkin.db", "alenkin.db-wal"] {
        let (mut process, port) = (BotProcess::new().await, Port::new());
        process.start_with(&format!("ALENKIN_MONITOR_LISTEN={}", port.address));
        let ada = process.person("Ada").await;
        process.says(ada, ada, "/new");
        process.until(|world| prompt(world, &[ada], &Moved::new()).is_some()).await;
        assert_eq!(port.until("healthz", "updates: ok").await, 200);
        fs::remove_file(process.folder.path().join(name)).unwrap();
        let (status, report) = port.get("healthz").await;
        assert!(status == 503 && report.contains("deleted or replaced"), "{report}");
        assert!(!is_acknowledgement(&process.toast(ada, "0").await));
    }
}
