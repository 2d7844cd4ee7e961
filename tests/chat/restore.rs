//! `alenkin restore`, a copy that is put in place by hand, and a database that goes missing.

use std::{fs, time::Duration};

use alenkin::testing::TOKEN;

use crate::{
    books::Books,
    cues::code,
    machine::{Machine, Port},
    matches::replayed,
    stage::*,
};

/// Backs the stage's database up as `copy.db` in a new machine's folder.
async fn backed_up(stage: &Stage) -> Machine {
    let machine = Machine::new().await;
    machine.save(format!("DATABASE_URL={}", stage.database_file().display()));
    assert!(machine.run(&["backup", "copy.db"]).await.0);
    machine
}

async fn put_back(stage: &mut Stage, machine: &Machine) {
    stage.shut_down().await;
    fs::copy(machine.folder.path().join("copy.db"), stage.database_file()).unwrap();
    stage.restart().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn restore_refuses_a_running_bot_and_a_bad_copy_and_keeps_the_old_files() {
    let mut machine = Machine::new().await;
    let file = |machine: &Machine, name: &str| machine.folder.path().join(name);
    machine.start_bot();
    machine.greeted("Ada").await;
    assert!(machine.run(&["backup", "copy.db"]).await.0);
    machine.greeted("Ben").await;
    let (is_done, report) = machine.run(&["restore", "copy.db"]).await;
    assert!(!is_done && report.contains("stop it first"), "{report}");
    machine.kill();

    let copy = fs::read(file(&machine, "copy.db")).unwrap();
    let mut torn = copy.clone();
    torn[copy.len() / 2..][..4096].fill(0xff);
    for (name, bytes) in [
        ("torn.db", &torn[..]),
        ("cut.db", &copy[..8192]),
        ("empty.db", &[]),
        ("text.db", b"hello"),
    ] {
        fs::write(file(&machine, name), bytes).unwrap();
    }
    let before = fs::read(machine.database_file()).unwrap();
    for name in ["torn.db", "cut.db", "empty.db", "text.db", "missing.db", "alenkin.db"] {
        let (is_done, report) = machine.run(&["restore", name]).await;
        assert!(!is_done && report.contains(name), "{report}");
    }
    assert_eq!(fs::read(machine.database_file()).unwrap(), before);

    let (is_done, report) = machine.run(&["restore", "copy.db"]).await;
    assert!(is_done && report.contains("alenkin.db.old-1-wal"), "{report}");
    assert_eq!(fs::read(file(&machine, "copy.db")).unwrap(), copy);
    let people = |name| Books::open(&file(&machine, name)).people();
    assert_eq!((people("alenkin.db"), people("alenkin.db.old-1")), (1, 2));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_log_that_is_left_beside_a_copy_is_not_applied_and_a_crashs_own_log_is() {
    for way in ["backup", "cp", "no copy"] {
        let mut machine = Machine::new().await;
        let (database, copy) = (machine.database_file(), machine.folder.path().join("copy.db"));
        machine.start_bot();
        let ada = machine.greeted("Ada").await;
        machine.kill();
        if way == "backup" {
            assert!(machine.run(&["backup", "copy.db"]).await.0);
        } else {
            Books::open(&database).close();
            fs::copy(&database, &copy).unwrap();
        }
        for name in ["Ben", "Cy"] {
            // Each run leaves a log of its own, which does not go on from the copy.
            Books::open(&database).close();
            machine.start_bot();
            machine.greeted(name).await;
            machine.kill();
        }
        if way != "no copy" {
            fs::copy(&copy, &database).unwrap();
        }
        machine.save(format!("TELOXIDE_TOKEN={TOKEN}"));
        let (_, report) = machine.run(&["check"]).await;
        assert_eq!(report.contains("another database's"), way != "no copy", "{report}");
        machine.sandbox.act(|world| world.forget_updates());
        machine.start_bot();
        machine.says(ada, ada, "/rules");
        machine.until_shown(ada, "Black sixes").await;
        let mut books = Books::open(&database);
        assert!(books.is_sound());
        assert_eq!(books.people(), if way == "no copy" { 3 } else { 1 }, "{way}");
    }
}

#[tokio::test]
async fn a_backup_that_is_restored_twice_reuses_no_table_id() {
    let mut stage = Stage::new().await;
    let anya = stage.regular("Аня", "ru").await;
    let (machine, mut ids) = (backed_up(&stage).await, Vec::new());
    for _ in 0..2 {
        put_back(&mut stage, &machine).await;
        stage.says(anya, anya, "/new").await;
        ids.push(stage.count("SELECT max(id) FROM tables"));
    }
    assert!(ids[0].abs_diff(ids[1]) > 1, "{ids:?}");
}

#[tokio::test]
async fn a_restored_match_is_told_and_its_later_rounds_are_dealt_afresh_under_a_new_code() {
    for (moves, kept, is_a_backup) in [(4, 2, true), (3, 1, true), (4, 2, false)] {
        let mut stage = Stage::new().await;
        let (group, people @ [anya, ..]) = stage.friends_playing("/new 3").await;
        let old_code = code(&stage.hand(anya));
        for _ in 0..moves {
            stage.one_moves(&people).await;
        }
        let machine = backed_up(&stage).await;
        if !is_a_backup {
            stage.shut_down().await;
            fs::copy(stage.database_file(), machine.folder.path().join("copy.db")).unwrap();
            stage.restart().await;
        }
        let deals =
            |stage: &Stage| Books::open(&stage.database_file()).stored_match(1).unwrap().deals;
        let seen = deals(&stage);
        stage.play_out(&people).await;
        put_back(&mut stage, &machine).await;
        stage.forget_moves();

        let same: Vec<_> = seen.iter().zip(deals(&stage)).map(|(old, new)| *old == new).collect();
        assert_eq!(same, Vec::from_iter((0..6).map(|round| round < kept)));
        let notice = stage.newest(group, |message| message.text.contains("резервной копии"));
        let new_code = code(&notice);
        assert!(new_code != old_code && stage.table(group).id > notice.id);
        assert!(people.iter().all(|&person| code(&stage.last(person)) == new_code));

        stage.restart().await;
        stage.play_out(&people).await;
        let export = stage.asks(anya, group, "/export").await;
        assert!(replayed(&export).1.is_complete() && export.file.unwrap().1.contains(&new_code));
    }
}

#[tokio::test]
async fn a_bid_on_the_cards_from_before_a_restore_is_not_made_on_the_new_ones() {
    let mut stage = Stage::new().await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    let (machine, old) = (backed_up(&stage).await, stage.hand(anya));
    stage.act(|world| world.flood(anya, Duration::from_secs(10))).await;
    put_back(&mut stage, &machine).await;
    let toast = stage.sends(anya, &old, &data(&old, "1")).await.text.unwrap();
    assert!(toast.starts_with("Ваши карты могли измениться"), "{toast}");
    assert_eq!(stage.moves(), 0);
    stage.idle(15.0, 5.0).await;
    assert!(stage.one_moves(&[anya]).await);
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_database_that_is_deleted_under_the_bot_is_unhealthy_and_takes_no_move() {
    for name in ["alenkin.db", "alenkin.db-wal"] {
        let (mut machine, port) = (Machine::new().await, Port::new());
        machine.start_with(&format!("ALENKIN_MONITOR_LISTEN={}", port.address));
        let ada = machine.greeted("Ada").await;
        machine.says(ada, ada, "/new");
        machine.until(|world| prompt(world, &[ada], &Moved::new()).is_some()).await;
        assert_eq!(port.until("healthz", "updates: ok").await, 200);
        fs::remove_file(machine.folder.path().join(name)).unwrap();
        let (status, report) = port.get("healthz").await;
        assert!(status == 503 && report.contains("deleted or replaced"), "{report}");
        assert!(!is_acknowledgement(&machine.toast(ada, "0").await));
    }
}
