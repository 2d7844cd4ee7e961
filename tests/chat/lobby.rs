//! Opening a table and sitting down.

use std::time::Duration;

use alenkin::testing::{BOT_NAME, Sender, WriteOptions};

use crate::stage::*;

/// What the client sends when a link to the bot is followed.
fn start_command(link: &str) -> String {
    let payload = link.strip_prefix(&format!("https://t.me/{BOT_NAME}?start=")).unwrap();
    format!("/start {payload}")
}

#[tokio::test]
async fn three_people_who_never_opened_the_bot_get_to_the_deal() {
    let mut stage = Stage::new().await;
    let [anya, borya, vera] = ["Аня", "Боря", "Вера"].map(|name| stage.stranger(name, "ru"));
    let group = stage.group("Пятница", anya).await;
    assert_shows(&stage.last(group), "карточная игра на троих");

    let lobby = stage.asks(anya, group, "/new").await;
    assert_shows(&lobby, "22 кона · около часа\n1. Аня ⏳ ждём\n2. свободно");
    let link = button(&lobby, "✉ Открыть чат с ботом").unwrap().url.unwrap();
    assert_eq!(stage.taps(borya, group, "Сесть").await.url.as_ref(), Some(&link));
    assert_eq!(stage.taps(borya, group, "Сесть").await.url.as_ref(), Some(&link));
    stage.says(vera, group, "/join").await;
    assert_shows(&stage.last(group), "⏳ Аня, Боря, Вера, откройте чат с ботом");

    for person in [anya, borya] {
        let note = stage.asks(person, person, &start_command(&link)).await;
        assert_shows(&note, "Вы за столом в группе «Пятница»");
    }
    assert_shows(&stage.last(group), "1. Аня\n2. Боря\n3. Вера ⏳ ждём");
    assert_eq!(stage.messages(group).len(), 2);

    // She finds the bot by its name instead.
    stage.says(vera, vera, "/start").await;
    assert_shows(&stage.last(group), "Кон 1 из 22");
    for person in [anya, borya, vera] {
        assert_shows(&stage.last(person), "Ваши карты");
    }
}

#[tokio::test]
async fn a_seat_waits_five_minutes_and_whoever_comes_later_is_told() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let gleb = stage.stranger("Глеб", "ru");
    stage.says(anya, group, "/new").await;
    let link = stage.taps(gleb, group, "Сесть").await.url.unwrap();
    stage.restart().await;
    stage.wait(299.0).await;
    assert_shows(&stage.last(group), "2. Глеб ⏳");
    stage.wait(1.0).await;
    assert_shows(&stage.last(group), "2. свободно");

    let told = stage.asks(gleb, gleb, &start_command(&link)).await;
    assert_shows(&told, "нет вашего места");
    assert!(!told.text.contains("Пятница"));
    assert_shows(&stage.last(group), "2. свободно");
    assert_eq!(stage.toast(gleb, group, "Сесть").await, "Вы за столом. Карты придут в личный чат.");
}

#[tokio::test]
async fn starting_with_computers_waits_for_a_person_who_cannot_be_reached() {
    let mut stage = Stage::new().await;
    let ada = stage.stranger("Ada", "en");
    let group = stage.group("Friday", ada).await;
    stage.taps(ada, group, "🃏 Open a table").await;
    let link = stage.taps(ada, group, "▶ Start with bots").await.url.unwrap();
    assert_shows(&stage.last(group), "1. Ada ⏳ waiting\n2. a bot\n3. a bot");
    stage.says(ada, ada, &start_command(&link)).await;
    assert_shows(&stage.last(ada), "Bot Zoe: … · 0 · dealer");
}

#[tokio::test]
async fn nobody_is_dealt_in_after_blocking_the_bot() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new").await;
    stage.act(|world| world.block_bot(borya, true)).await;
    stage.says(vera, group, "/join").await;
    assert_shows(&stage.last(group), "2. Боря ⏳ ждём\n3. Вера");
    stage.act(|world| world.block_bot(borya, false)).await;
    stage.says(borya, borya, "/start").await;
    assert_shows(&stage.last(group), "Кон 1 из 22");
}

#[tokio::test]
async fn five_people_tap_join_at_once_for_two_seats() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let mut crowd = Vec::new();
    for name in ["А", "Б", "В", "Г", "Д"] {
        crowd.push(stage.person(name, "ru").await);
    }
    let lobby = stage.asks(anya, group, "/new").await;
    let sit = data(&lobby, "Сесть");
    let taps: Vec<_> = stage
        .act(|world| crowd.iter().map(|&person| world.tap(person, group, lobby.id, &sit)).collect())
        .await;
    let toast =
        |&tap: &usize| stage.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap());
    let full = taps.iter().map(toast).filter(|toast| toast == "Все три места заняты.");
    assert_eq!(full.count(), 3);
    let dealt_in = crowd.iter().filter(|&&person| stage.last(person).text.contains("Кон 1"));
    assert_eq!((dealt_in.count(), stage.messages(group).len()), (2, 3));
}

#[tokio::test]
async fn sitting_and_leaving_only_edit_the_lobby() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new").await;
    let writes = stage.writes(group).len();
    for _ in 0..20 {
        assert_eq!(stage.toast(borya, group, "Сесть").await, "Вы уже за столом.");
    }
    for label in ["Встать", "▶ Начать с ботами"] {
        assert_eq!(stage.toast(vera, group, label).await, "Вы не сидите за этим столом.");
    }
    assert_eq!(stage.writes(group).len(), writes);
    stage.says(anya, group, "/leave").await;
    assert_shows(&stage.last(group), "1. Боря\n2. свободно");
    assert_eq!(stage.messages(group).len(), 2);
}

#[tokio::test]
async fn new_points_to_the_open_table_but_replaces_an_empty_one() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.says(anya, group, "/new").await;
    assert_shows(&stage.asks(borya, group, "/new").await, "Стол уже открыт");
    assert_shows(&stage.asks(anya, group, "/new 2").await, "закройте этот: /stop");
    stage.says(anya, group, "/leave").await;
    assert_shows(&stage.asks(borya, group, "/new 2").await, "4 кона");
    assert_shows(&stage.messages(group)[1], "стол закрыт");

    stage.sit(group, &[anya, vera], "/join").await;
    assert_shows(&stage.asks(vera, group, "/new").await, "Вы уже играете здесь");
}

#[tokio::test]
async fn a_match_stays_in_its_topic_and_a_reply_is_no_topic() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, _]) = stage.friends().await;
    let in_topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new 1", "/join", "/join"]) {
        stage.act(|world| world.write(person, group, text, in_topic)).await;
    }
    stage.restart().await;
    stage.play_out(&people).await;
    stage.taps(anya, group, "🔁 Реванш").await;
    let topics: Vec<_> = stage.messages(group).iter().map(|message| message.topic).collect();
    assert_eq!(topics, [None, Some(7), Some(7), Some(7), Some(7), Some(7)]);

    let as_reply =
        WriteOptions { reply_to: Some(stage.messages(group)[0].id), ..WriteOptions::default() };
    stage.act(|world| world.write(borya, group, "/new", as_reply)).await;
    assert_eq!(stage.last(group).topic, None);
    assert_shows(&stage.last(group), "1. Боря");
}

#[tokio::test]
async fn an_anonymous_admin_opens_a_table_but_gets_no_seat() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let anonymously = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    stage.act(|world| world.write(anya, group, "/new", anonymously)).await;
    stage.act(|world| world.write(anya, group, "/join", anonymously)).await;
    assert_shows(&stage.last(group), "Анонимно играть нельзя");
    assert_shows(&stage.messages(group)[1], "1. свободно");
    stage.taps(anya, group, "Сесть").await;
    assert_shows(&stage.messages(group)[1], "1. Аня");
}

#[tokio::test]
async fn names_and_titles_stay_text() {
    let mut stage = Stage::new().await;
    let mut people = Vec::new();
    for name in ["<b>_x", "\u{3164}", "&lt;{$a}"] {
        people.push(stage.person(name, "en").await);
    }
    let group = stage.group("</b><i> & '; --", people[0]).await;
    stage.sit(group, &people, "/new 2").await;
    assert_shows(&stage.messages(group)[1], "1. <b>_x\n2. Player\n3. &lt;{$a}");
    assert_shows(&stage.last(people[1]), "“</b><i> & '; --”");
    assert_eq!(stage.toast(people[1], people[1], "0").await, "Not your turn: <b>_x is bidding.");
    stage.play_out(&people).await;
    for chat in [group, people[0]] {
        for command in ["/score", "/history"] {
            let reply = stage.asks(people[0], chat, command).await;
            assert_shows(&reply, "<b>_x");
            assert_shows(&reply, "&lt;{$a}");
        }
    }
}

#[tokio::test]
async fn a_confirmation_that_was_never_sent_proves_nothing() {
    let mut stage = Stage::with(seeded(), &[("ALENKIN_RATE_LIMITS", "on")]).await;
    let (group, [anya, ..]) = stage.friends().await;
    let gleb = stage.stranger("Глеб", "ru");
    stage.says(anya, group, "/new").await;
    stage.wait(5.0).await;
    // The fourth confirmation waits for his chat's budget, and by then he has left.
    for label in ["Сесть", "Встать"].repeat(4) {
        stage.taps(gleb, group, label).await;
    }
    stage.wait(5.0).await;
    assert!(stage.taps(gleb, group, "Сесть").await.url.is_some());
}

#[tokio::test]
async fn a_seat_outlasts_the_bots_downtime_and_a_slow_confirmation() {
    let mut stage = Stage::new().await;
    let ada = stage.stranger("Ada", "en");
    let group = stage.group("Friday", ada).await;
    stage.says(ada, group, "/new").await;
    stage.shut_down().await;
    stage.dependencies.clock.advance(Duration::from_secs(3600));
    stage.restart().await;
    stage.act(|world| world.flood(ada, Duration::from_secs(60))).await;
    stage.says(ada, ada, "/start").await;
    stage.wait(59.0).await;
    stage.wait(1.0).await;
    assert_shows(&stage.last(ada), "You have a seat");
    assert_shows(&stage.last(group), "1. Ada\n2. free");
}

#[tokio::test]
async fn begin_works_in_private_and_outlasts_a_guest_who_never_comes() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let gleb = stage.stranger("Глеб", "ru");
    stage.sit(group, &[anya, gleb], "/new").await;
    assert_shows(&stage.asks(anya, anya, "/begin").await, "Сдадим, как только");
    stage.restart().await;
    stage.wait(300.0).await;
    assert_shows(&stage.last(anya), "«Пятница»\nКон 1 из 22");
    assert_shows(&stage.last(group), "Бот Зоя");
}
