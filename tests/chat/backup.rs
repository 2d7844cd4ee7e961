//! `alenkin backup`, and playing on from what it has written.

use std::fs;

use alenkin::testing::World;

use crate::{books::Books, machine::Machine, matches::replayed, stage::*};

#[tokio::test(flavor = "multi_thread")]
async fn a_copy_taken_during_play_is_restored_and_the_match_goes_on() {
    let (mut machine, mut moved) = (Machine::new().await, Moved::new());
    machine.start_bot();
    let (group, people) = machine.friends_playing("/new 4").await;
    machine.play(&people, 10, &mut moved).await;
    let ((is_done, report), ()) = tokio::join!(
        machine.run(&["backup", "it's a copy?.db"]),
        machine.play(&people, 20, &mut moved)
    );
    assert!(is_done, "{report}");
    machine.play(&people, 10, &mut moved).await;
    machine.until(|world| world.is_confirmed() && prompt(world, &people, &moved).is_some()).await;
    machine.until(|world| prompts(world, &people).count() == 1).await;

    machine.kill();
    assert!(machine.run(&["restore", "it's a copy?.db"]).await.0);
    let mut books = Books::open(&machine.database_file());
    let kept = books.stored_match(1).unwrap().moves.iter().filter(|m| m.author == "person").count();
    assert!(books.is_sound() && (10..=30).contains(&kept), "{kept}");
    machine.start_bot();
    let is_redrawn = |world: &World| {
        let mut asked = prompts(world, &people).map(|(hand, data)| (hand.chat, data));
        asked.next().is_some_and(|turn| moved.contains(&turn)) && asked.next().is_none()
    };
    machine.until(is_redrawn).await;
    // A bid is taken once the bot has noted that the new hand has arrived.
    machine.until_written(|| books.owed_posts() == 0).await;
    machine.play(&people, 60 - kept, &mut Moved::new()).await;
    machine.until_shown(group, "The match is over").await;
    machine.says(people[0], group, "/export");
    let export = |world: &World| world.messages(group).find(|m| m.file.is_some()).cloned();
    machine.until(|world| export(world).is_some()).await;
    assert!(replayed(&machine.sandbox.look(export).unwrap()).1.is_complete());
}

#[tokio::test]
async fn a_table_that_was_at_rest_in_the_copy_is_drawn_again_as_it_stood() {
    let (mut stage, machine) = (Stage::new().await, Machine::new().await);
    let anya = stage.regular("Аня", "ru").await;
    stage.says(anya, anya, "/new 3").await;
    stage.idle(40.0, 10.0).await;
    assert_eq!(stage.count("SELECT count(*) FROM tables WHERE settled = version"), 1);
    let before = stage.hand(anya);
    machine.save(format!("DATABASE_URL={}", stage.database_file().display()));
    assert!(machine.run(&["backup", "copy.db"]).await.0);
    stage.one_moves(&[anya]).await;
    assert_ne!(stage.hand(anya), before);

    stage.shut_down().await;
    fs::copy(machine.folder.path().join("copy.db"), stage.database_file()).unwrap();
    stage.restart().await;
    assert_eq!(stage.hand(anya).buttons, before.buttons);
}

#[tokio::test]
async fn the_buttons_of_a_table_that_a_restore_has_lost_do_not_work_at_a_new_one() {
    let (mut stage, machine) = (Stage::new().await, Machine::new().await);
    let anya = stage.regular("Аня", "ru").await;
    machine.save(format!("DATABASE_URL={}", stage.database_file().display()));
    assert!(machine.run(&["backup", "copy.db"]).await.0);
    stage.says(anya, anya, "/new 3").await;
    let lost = stage.hand(anya);

    stage.shut_down().await;
    fs::copy(machine.folder.path().join("copy.db"), stage.database_file()).unwrap();
    stage.restart().await;
    stage.says(anya, anya, "/new 3").await;
    let toast = stage.sends(anya, &lost, &data(&lost, "1")).await.text.unwrap();
    assert!(!is_acknowledgement(&toast), "{toast}");
    assert_eq!(stage.moves_by("person"), 0);
    assert!(stage.one_moves(&[anya]).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_replaces_no_file_and_leaves_none_when_it_fails() {
    let mut machine = Machine::new().await;
    machine.save("");
    let (is_done, report) = machine.run(&["backup", "copy.db"]).await;
    assert!(!is_done && report.contains("there is no database at sqlite://alenkin.db"), "{report}");
    assert_eq!(fs::read_dir(&machine.folder).unwrap().count(), 1);

    machine.start_bot();
    machine.greeted("Ada").await;
    for (file, advice) in [("alenkin.db", "exists already"), ("no/copy.db", "a folder that exists")]
    {
        let (is_done, report) = machine.run(&["backup", file]).await;
        assert!(!is_done && report.contains(advice), "{report}");
    }
    // What a crash has left in the log alone belongs in the copy too.
    machine.kill();
    assert!(machine.run(&["backup", "copy.db"]).await.0);
    let copy = machine.folder.path().join("copy.db");
    assert!(fs::read(&copy).unwrap().windows(3).any(|bytes| bytes == b"Ada"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o077, 0);
}
