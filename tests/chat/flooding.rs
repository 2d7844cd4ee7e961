//! One person who asks too much is refused, and slows nobody else.

use std::time::Duration;

use alenkin::testing::WriteOptions;

use crate::harness::*;

#[tokio::test(start_paused = true)]
async fn a_flood_of_taps_gets_toasts_and_the_table_plays_on() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people) = env.friends_playing("/new").await;
    let gleb = env.stranger("Глеб", "ru");
    env.wait(15.0).await;
    env.fail(
        |_, given| given["text"].to_string().shows(ru!("refused-too-fast")),
        CallFault::Slow(Duration::from_secs(1)),
    );
    let (table, before) = (env.last(group), env.messages(group).len());
    let score = data(&table, ru!("button-score"));
    let taps: Vec<_> = env
        .sandbox
        .act(|world| (0..500).map(|_| world.tap(gleb, group, table.id, &score)).collect());
    assert!(env.make_move(&people).await);
    env.wait(10.0).await;
    let toasts: Vec<_> = env.sandbox.look(|world| {
        taps.iter().map(|&tap| world.answer(tap).unwrap().text.clone().unwrap()).collect()
    });
    let count = |start| toasts.iter().filter(|toast| toast.shows_first(start)).count();
    assert_eq!((count(ru!("notice-double-tap")), count(ru!("refused-too-fast"))), (29, 470));
    env.wait(30.0).await;
    assert_eq!(env.messages(group).len(), before + 1);
    assert_eq!(env.toast(gleb, group, ru!("button-score")).await, ru!("notice-below"));
}

#[tokio::test(start_paused = true)]
async fn a_steady_flood_of_commands_leaves_the_group_its_budget() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people) = env.friends_playing("/new 4").await;
    let gleb = env.stranger("Глеб", "ru");
    for command in ["/rules", "/table", "/score", "/help"].into_iter().cycle().take(600) {
        env.says(gleb, group, command).await;
        env.make_move(&people).await;
    }
    assert_eq!(env.finished_rounds(group), Vec::from_iter(1..=8));
    let refusals = env.transcript(group).times_shown(ru!("refused-too-fast"));
    assert!((1..=2).contains(&refusals) && env.messages(group).len() <= 11 + 10 + refusals);
}

#[tokio::test(start_paused = true)]
async fn a_flood_in_private_gets_a_few_answers_and_one_refusal() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let ada = env.person("Ada", "en").await;
    let commands = ["/rules", "/help", "/history", "/table"].into_iter().cycle().take(1_000);
    env.act(|world| commands.for_each(|text| world.write(ada, ada, text, WriteOptions::default())))
        .await;
    env.wait(60.0).await;
    assert_eq!(env.transcript(ada).times_shown(en!("refused-too-fast")), 1);
    assert!(env.messages(ada).len() <= 14, "{}", env.messages(ada).len());
}

#[tokio::test(start_paused = true)]
async fn a_person_sits_at_twenty_tables_at_most() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (last, [anya, borya, _]) = env.friends().await;
    let mut group = last;
    for _ in 0..20 {
        group = env.group("Клуб", anya).await;
        env.says(anya, group, "/new").await;
    }
    env.wait(5.0).await;
    assert_shows(&env.asks(anya, last, "/new").await, ru!("refused-too-many-tables", most = 20));
    env.says(borya, last, "/new").await;
    env.wait(5.0).await;
    assert!(
        env.toast(anya, last, ru!("button-sit"))
            .await
            .shows(ru!("refused-too-many-tables", most = 20))
    );
    env.says(anya, group, "/leave").await;
    assert!(env.toast(anya, last, ru!("button-sit")).await.shows_first(ru!("notice-sat")));
}

#[tokio::test(start_paused = true)]
async fn a_chat_that_is_owed_fifty_posts_gets_no_new_table() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let ada = env.person("Ada", "en").await;
    let welcome = env.last(ada);
    env.act(|world| world.flood(ada, Duration::from_secs(90))).await;
    for table in 1..=50 {
        assert_eq!(env.sends(ada, &welcome, "open").await.text, None);
        env.sends(ada, &welcome, &format!("stop:{table}")).await;
    }
    assert!(
        env.sends(ada, &welcome, "open").await.text.unwrap().shows_first(en!("refused-too-fast"))
    );
    env.wait(120.0).await;
    assert_eq!(env.sends(ada, &welcome, "open").await.text, None);
}

#[tokio::test(start_paused = true)]
async fn a_players_command_does_not_wait_behind_a_strangers_burst() {
    for burst in [8, 100] {
        let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
        let (group, [anya, ..]) = env.friends_playing("/new").await;
        let gleb = env.stranger("Глеб", "ru");
        env.wait(15.0).await;
        let commands = ["/rules", "/help", "/score", "/history", "/export", "/start"];
        let commands = commands.into_iter().cycle().take(burst);
        env.act(|world| {
            commands.for_each(|text| world.write(gleb, group, text, WriteOptions::default()))
        })
        .await;
        env.says(anya, group, "/stop").await;
        env.wait(6.1).await;
        assert_shows(&env.last(group), ru!("ask-stop"));
        assert_eq!(env.transcript(group).shows(ru!("refused-too-fast")), burst > 10);
    }
}
