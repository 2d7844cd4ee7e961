//! Several tables in one group, and the line for the next.

use alenkin::testing::{Sender, WriteOptions};

use crate::{cues::HOUR, stage::*};

const WAIT: &str = "⏳ Жду следующую партию";

async fn crowd(stage: &mut Stage, names: &str) -> Vec<i64> {
    let mut people = Vec::new();
    for name in names.split(' ') {
        people.push(stage.person(name, "ru").await);
    }
    people
}

#[tokio::test]
async fn seven_friends_play_at_two_tables_and_the_seventh_is_first_for_the_next() {
    let mut stage = Stage::new().await;
    let (group, first @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    let others = crowd(&mut stage, "Глеб Дина Егор Жанна").await;
    let (second, zhanna) = (&others[..3], others[3]);
    stage.sit(group, second, "/new 3").await;
    assert_shows(&stage.asks(zhanna, group, "/join").await, "Все три места заняты");
    for _ in 0..2 {
        assert!(stage.toast(zhanna, group, WAIT).await.starts_with("Вы в очереди под номером 1."));
    }
    assert_shows(&stage.asks(borya, group, "/table").await, "Стол 1\nКон 1 из 4");
    assert_shows(&stage.asks(zhanna, group, "/table").await, "Стол 2\nКон 1 из 6");
    assert_shows(&stage.asks(borya, group, "/new").await, "Вы уже играете здесь");
    while stage.one_moves(&first).await {
        assert!(stage.one_moves(second).await);
    }
    for message in stage.messages(group) {
        for (name, table) in [("Аня", "Стол 1\n"), ("Глеб", "Стол 2\n")] {
            assert!(!message.text.contains(name) || message.text.starts_with(table), "{message:?}");
        }
    }

    stage.restart().await;
    stage.taps(anya, group, "🔁 Реванш").await;
    assert_shows(&stage.last(zhanna), "Подошла ваша очередь");
    assert_eq!(stage.toast(second[0], group, "Сесть").await, "Вы уже играете здесь за столом.");
    stage.taps(borya, group, "Сесть").await;
    assert_eq!(stage.toast(vera, group, "Сесть").await, "Все три места заняты.");
    stage.taps(zhanna, zhanna, "Сесть").await;
    assert_shows(&stage.last(zhanna), "«Пятница», стол 1\nКон 1 из 4");
    stage.play_out(&[anya, borya, zhanna]).await;
    stage.play_out(second).await;
    assert_eq!(stage.count("SELECT count(*) FROM matches WHERE status = 'finished'"), 3);
}

#[tokio::test]
async fn a_seat_that_is_declined_or_not_taken_goes_down_the_line() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    let line = crowd(&mut stage, "Глеб Дина Егор Жанна Зина").await;
    for &person in &line {
        stage.taps(person, group, WAIT).await;
    }
    assert_shows(&stage.asks(line[2], group, "/leave").await, "Вы вышли из очереди");
    stage.play_out(&people).await;
    assert_shows(&stage.asks(anya, group, "/new").await, "2. Глеб ⏳ из очереди\n3. Дина ⏳");
    stage.taps(line[0], line[0], "Не буду").await;
    assert_shows(&stage.last(group), "2. Дина ⏳ из очереди\n3. Жанна ⏳");
    stage.wait(120.0).await;
    assert_shows(&stage.last(group), "2. Зина ⏳ из очереди\n3. свободно");
}

#[tokio::test]
async fn a_place_in_line_needs_the_bots_chat_and_lapses_a_day_after_the_match() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    let gleb = stage.stranger("Глеб", "ru");
    let link = stage.taps(gleb, group, WAIT).await.url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    assert_shows(&stage.asks(gleb, gleb, &start).await, "Вы в очереди под номером 1");
    stage.play_out(&people).await;
    stage.wait(25.0 * HOUR).await;
    assert_shows(&stage.asks(anya, group, "/new").await, "2. свободно");
}

#[tokio::test]
async fn a_place_has_four_tables_at_most_and_an_admin_says_which_to_stop() {
    let mut stage = Stage::new().await;
    let (group, [admin, ..]) = stage.friends().await;
    let people = crowd(&mut stage, "Глеб Дина Егор Жанна Зина").await;
    for &person in &people[..4] {
        stage.says(person, group, "/new").await;
        stage.says(person, group, "/begin").await;
    }
    let refusal = stage.asks(people[4], group, "/new").await;
    assert_eq!(
        (refusal.text.as_str(), labels(&refusal)),
        ("Здесь уже 4 стола, больше нельзя.", vec![WAIT.into()])
    );
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    stage.act(|world| world.write(people[0], group, "/new", topic)).await;
    assert_shows(&stage.last(group), "Стол 5\n🃏 Аленкин: стол открыт");

    assert_eq!(
        labels(&stage.asks(admin, group, "/stop").await),
        ["Стол 1", "Стол 2", "Стол 3", "Стол 4"]
    );
    stage.taps(admin, group, "Стол 2").await;
    stage.taps(admin, group, "Да, остановить").await;
    assert_shows(&stage.last(group), "Стол 2\n⏹ Администратор");
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    for text in ["/stop now", "/stop now 2", "/stop now 3"] {
        stage.act(|world| world.write(admin, group, text, unnamed)).await;
    }
    assert_eq!(stage.count("SELECT sum(number) FROM tables WHERE phase = 'playing'"), 1 + 4);
    assert_shows(&stage.asks(people[4], group, "/new").await, "Стол 2\n🃏");
}

#[tokio::test]
async fn a_match_stays_in_its_topic_through_timeouts_a_pause_and_a_restart() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends().await;
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new", "/join", "/join"]) {
        stage.act(|world| world.write(person, group, text, topic)).await;
    }
    stage.idle(400.0, 15.0).await;
    stage.restart().await;
    stage.idle(600.0, 15.0).await;
    stage.wait(24.0 * HOUR).await;
    let sent = stage.sent(group);
    assert!(
        sent.len() == 6 && sent[1..].iter().all(|message| message.topic == Some(7)),
        "{sent:?}"
    );
}

#[tokio::test]
async fn joining_friends_from_another_lobby_moves_one_over() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 1").await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.taps(gleb, group, WAIT).await;
    stage.play_out(&people).await;
    for person in [anya, borya, vera] {
        stage.taps(person, group, "🔁 Реванш").await;
    }
    stage.taps(gleb, gleb, "Не буду").await;
    let friends = stage.newest(group, |message| message.text.starts_with("Стол 1\n🃏"));
    stage.sends(vera, &friends, &data(&friends, "Сесть")).await;
    assert!(stage.transcript(group).contains("Стол 2\n🃏 Аленкин: стол закрыт"));
    assert_eq!(stage.play_out(&people).await, 6);
}
