//! `alenkin backup`, and playing on from what it has written.

use std::fs;

use alenkin::testing::World;

use crate::harness::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_copy_taken_during_play_is_restored_and_the_match_goes_on() {
    let (mut process, mut moved) = (BotProcess::new().await, Moved::new());
    process.start_bot();
    let (group, people) = process.friends_playing("/new 4").await;
    process.play(&people, 10, &mut moved).await;
    let ((is_done, report), ()) = tokio::join!(
        process.run(&["backup", "it's a copy?.db"]),
        process.play(&people, 20, &mut moved)
    );
    assert!(is_done, "{report}");
    process.play(&people, 10, &mut moved).await;
    process.until(|world| world.is_confirmed() && prompt(world, &people, &moved).is_some()).await;
    process.until(|world| prompts(world, &people).count() == 1).await;

    process.kill();
    assert!(process.run(&["restore", "it's a copy?.db"]).await.0);
    let mut db = Database::open(&process.database_file());
    let kept = db.stored_match(1).unwrap().moves.iter().filter(|m| m.author == "person").count();
    assert!(db.is_sound() && (10..=30).contains(&kept), "{kept}");
    process.start_bot();
    let is_redrawn = |world: &World| {
        let mut asked = prompts(world, &people).map(|(hand, data)| (hand.chat, data));
        asked.next().is_some_and(|turn| moved.contains(&turn)) && asked.next().is_none()
    };
    process.until(is_redrawn).await;
    // A bid is taken once the bot has noted that the new hand has arrived.
    process.until_written(|| db.owed_posts() == 0).await;
    process.play(&people, 60 - kept, &mut Moved::new()).await;
    process.until_shown(group, en!("match-over")).await;
    process.says(people[0], group, "/export");
    let export = |world: &World| world.messages(group).find(|m| m.file.is_some()).cloned();
    process.until(|world| export(world).is_some()).await;
    assert!(replayed(&process.sandbox.look(export).unwrap()).1.is_complete());
}

#[tokio::test]
async fn a_table_that_was_at_rest_in_the_copy_is_drawn_again_as_it_stood() {
    let (mut env, process) = (TestEnv::new().await, BotProcess::new().await);
    let anya = env.briefed_person("Аня", "ru").await;
    env.says(anya, anya, "/new 3").await;
    env.idle(40.0, 10.0).await;
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE settled = version"), 1);
    let before = env.hand(anya);
    process.save(format!("DATABASE_URL={}", env.database_file().display()));
    assert!(process.run(&["backup", "copy.db"]).await.0);
    env.make_move(&[anya]).await;
    assert_ne!(env.hand(anya), before);

    env.shut_down().await;
    fs::copy(process.folder.path().join("copy.db"), env.database_file()).unwrap();
    env.restart().await;
    assert_eq!(env.hand(anya).buttons, before.buttons);
}

#[tokio::test]
async fn the_buttons_of_a_table_that_a_restore_has_lost_do_not_work_at_a_new_one() {
    let (mut env, process) = (TestEnv::new().await, BotProcess::new().await);
    let anya = env.briefed_person("Аня", "ru").await;
    process.save(format!("DATABASE_URL={}", env.database_file().display()));
    assert!(process.run(&["backup", "copy.db"]).await.0);
    env.says(anya, anya, "/new 3").await;
    let lost = env.hand(anya);

    env.shut_down().await;
    fs::copy(process.folder.path().join("copy.db"), env.database_file()).unwrap();
    env.restart().await;
    env.says(anya, anya, "/new 3").await;
    let toast = env.sends(anya, &lost, &data(&lost, "1")).await.text.unwrap();
    assert!(!is_acknowledgement(&toast), "{toast}");
    assert_eq!(env.moves_by("person"), 0);
    assert!(env.make_move(&[anya]).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_replaces_no_file_and_leaves_none_when_it_fails() {
    let mut process = BotProcess::new().await;
    process.save("");
    let (is_done, report) = process.run(&["backup", "copy.db"]).await;
    assert!(!is_done && report.contains("there is no database at sqlite://alenkin.db"), "{report}");
    assert_eq!(fs::read_dir(&process.folder).unwrap().count(), 1);

    process.start_bot();
    process.person("Ada").await;
    for (file, advice) in [("alenkin.db", "exists already"), ("no/copy.db", "a folder that exists")]
    {
        let (is_done, report) = process.run(&["backup", file]).await;
        assert!(!is_done && report.contains(advice), "{report}");
    }
    // What a crash has left in the log alone belongs in the copy too.
    process.kill();
    assert!(process.run(&["backup", "copy.db"]).await.0);
    let copy = process.folder.path().join("copy.db");
    assert!(fs::read(&copy).unwrap().windows(3).any(|bytes| bytes == b"Ada"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o077, 0);
}
