//! One person who asks too much is refused, and slows nobody else.

use std::time::Duration;

use alenkin::testing::WriteOptions;

use crate::{stage::*, trouble::Trouble};

#[tokio::test(start_paused = true)]
async fn a_flood_of_taps_gets_toasts_and_the_table_plays_on() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let (group, people) = stage.friends_playing("/new").await;
    let gleb = stage.stranger("Глеб", "ru");
    stage.wait(15.0).await;
    stage.fail(
        |_, given| given["text"].to_string().contains("Слишком"),
        Trouble::Slow(Duration::from_secs(1)),
    );
    let (table, before) = (stage.last(group), stage.messages(group).len());
    let score = data(&table, "Счёт");
    let taps: Vec<_> = stage
        .sandbox
        .act(|world| (0..500).map(|_| world.tap(gleb, group, table.id, &score)).collect());
    assert!(stage.one_moves(&people).await);
    stage.wait(10.0).await;
    let toasts: Vec<_> = stage.sandbox.look(|world| {
        taps.iter().map(|&tap| world.answer(tap).unwrap().text.clone().unwrap()).collect()
    });
    let count = |start| toasts.iter().filter(|toast| toast.starts_with(start)).count();
    assert_eq!((count("Двойное нажатие"), count("Слишком часто")), (29, 470));
    stage.wait(30.0).await;
    assert_eq!(stage.messages(group).len(), before + 1);
    assert_eq!(stage.toast(gleb, group, "Счёт").await, "Ответ — в чате.");
}

#[tokio::test(start_paused = true)]
async fn a_steady_flood_of_commands_leaves_the_group_its_budget() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let (group, people) = stage.friends_playing("/new 4").await;
    let gleb = stage.stranger("Глеб", "ru");
    for command in ["/rules", "/table", "/score", "/help"].into_iter().cycle().take(600) {
        stage.says(gleb, group, command).await;
        stage.one_moves(&people).await;
    }
    assert_eq!(stage.finished_rounds(group), Vec::from_iter(1..=8));
    let refusals = stage.transcript(group).matches("Слишком часто").count();
    assert!((1..=2).contains(&refusals) && stage.messages(group).len() <= 11 + 10 + refusals);
}

#[tokio::test(start_paused = true)]
async fn a_flood_in_private_gets_a_few_answers_and_one_refusal() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let ada = stage.person("Ada", "en").await;
    let commands = ["/rules", "/help", "/history", "/table"].into_iter().cycle().take(1_000);
    stage
        .act(|world| commands.for_each(|text| world.write(ada, ada, text, WriteOptions::default())))
        .await;
    stage.wait(60.0).await;
    assert_eq!(stage.transcript(ada).matches("Too fast").count(), 1);
    assert!(stage.messages(ada).len() <= 14, "{}", stage.messages(ada).len());
}

#[tokio::test(start_paused = true)]
async fn a_person_sits_at_twenty_tables_at_most() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let (last, [anya, borya, _]) = stage.friends().await;
    let mut group = last;
    for _ in 0..20 {
        group = stage.group("Клуб", anya).await;
        stage.says(anya, group, "/new").await;
    }
    stage.wait(5.0).await;
    assert_shows(&stage.asks(anya, last, "/new").await, "за 20 столами");
    stage.says(borya, last, "/new").await;
    stage.wait(5.0).await;
    assert!(stage.toast(anya, last, "Сесть").await.contains("за 20 столами"));
    stage.says(anya, group, "/leave").await;
    assert!(stage.toast(anya, last, "Сесть").await.starts_with("Вы за столом"));
}

#[tokio::test(start_paused = true)]
async fn a_chat_that_is_owed_fifty_posts_gets_no_new_table() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let ada = stage.person("Ada", "en").await;
    let welcome = stage.last(ada);
    stage.act(|world| world.flood(ada, Duration::from_secs(90))).await;
    for table in 1..=50 {
        assert_eq!(stage.sends(ada, &welcome, "open").await.text, None);
        stage.sends(ada, &welcome, &format!("stop:{table}")).await;
    }
    assert!(stage.sends(ada, &welcome, "open").await.text.unwrap().starts_with("Too fast"));
    stage.wait(120.0).await;
    assert_eq!(stage.sends(ada, &welcome, "open").await.text, None);
}

#[tokio::test(start_paused = true)]
async fn a_players_command_does_not_wait_behind_a_strangers_burst() {
    for burst in [8, 100] {
        let mut stage = Stage::simulated(&[LIMITS_ON]).await;
        let (group, [anya, ..]) = stage.friends_playing("/new").await;
        let gleb = stage.stranger("Глеб", "ru");
        stage.wait(15.0).await;
        let commands = ["/rules", "/help", "/score", "/history", "/export", "/start"];
        let commands = commands.into_iter().cycle().take(burst);
        stage
            .act(|world| {
                commands.for_each(|text| world.write(gleb, group, text, WriteOptions::default()))
            })
            .await;
        stage.says(anya, group, "/stop").await;
        stage.wait(6.1).await;
        assert_shows(&stage.last(group), "Остановить партию?");
        assert_eq!(stage.transcript(group).contains("Слишком часто"), burst > 10);
    }
}
