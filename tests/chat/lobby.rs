//! Opening a table and sitting down.

use std::time::Duration;

use alenkin::testing::{Sender, WriteOptions};

use crate::harness::*;

#[tokio::test]
async fn three_people_who_never_opened_the_bot_get_to_the_deal() {
    let mut env = TestEnv::new().await;
    let [anya, borya, vera] = ["Аня", "Боря", "Вера"].map(|name| env.stranger(name, "ru"));
    let group = env.group("Пятница", anya).await;
    assert_shows(&env.last(group), ru!("welcome-group"));

    let lobby = env.asks(anya, group, "/new").await;
    assert_shows(
        &lobby,
        lines([
            RU.full_length(),
            seat(1, ru!("lobby-waiting", name = "Аня")),
            seat(2, ru!("lobby-free")),
        ]),
    );
    let link = button(&lobby, ru!("button-private")).unwrap().url.unwrap();
    assert_eq!(env.taps(borya, group, ru!("button-sit")).await.url.as_ref(), Some(&link));
    assert_eq!(env.taps(borya, group, ru!("button-sit")).await.url.as_ref(), Some(&link));
    env.says(vera, group, "/join").await;
    assert_shows(&env.last(group), ru!("lobby-how-to-come", names = "Аня, Боря, Вера", ..));

    for person in [anya, borya] {
        let note = env.asks(person, person, &start_command(&link)).await;
        assert_shows(&note, ru!("seated", title = RU.title("Пятница")));
    }
    assert_shows(&env.last(group), seats(["Аня", "Боря", ru!("lobby-waiting", name = "Вера")]));
    assert_eq!(env.messages(group).len(), 2);

    // She finds the bot by its name instead.
    env.says(vera, vera, "/start").await;
    assert_shows(&env.last(group), RU.round(1, 22));
    for person in [anya, borya, vera] {
        assert_shows(&env.last(person), ru!("your-cards"));
    }
}

#[tokio::test]
async fn a_seat_waits_five_minutes_and_whoever_comes_later_is_told() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let gleb = env.stranger("Глеб", "ru");
    env.says(anya, group, "/new").await;
    let link = env.taps(gleb, group, ru!("button-sit")).await.url.unwrap();
    env.restart().await;
    env.wait(299.0).await;
    assert_shows(&env.last(group), seat(2, ru!("lobby-waiting", name = "Глеб")));
    env.wait(1.0).await;
    assert_shows(&env.last(group), seat(2, ru!("lobby-free")));

    let told = env.asks(gleb, gleb, &start_command(&link)).await;
    assert_shows(&told, ru!("notice-no-seat", ..));
    assert!(!told.text.contains("Пятница"));
    assert_shows(&env.last(group), seat(2, ru!("lobby-free")));
    assert_eq!(env.toast(gleb, group, ru!("button-sit")).await, ru!("notice-sat"));
}

#[tokio::test]
async fn starting_with_computers_waits_for_a_person_who_cannot_be_reached() {
    let mut env = TestEnv::new().await;
    let ada = env.stranger("Ada", "en");
    let group = env.group("Friday", ada).await;
    env.taps(ada, group, en!("button-open")).await;
    let link = env.taps(ada, group, en!("button-begin")).await.url.unwrap();
    assert_shows(
        &env.last(group),
        seats([en!("lobby-waiting", name = "Ada"), en!("lobby-computer"), en!("lobby-computer")]),
    );
    env.says(ada, ada, &start_command(&link)).await;
    assert_shows(&env.last(ada), EN.trump_and_dealer(EN.computer(1)));
}

#[tokio::test]
async fn nobody_is_dealt_in_after_blocking_the_bot() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new").await;
    env.act(|world| world.block_bot(borya, true)).await;
    env.says(vera, group, "/join").await;
    assert_shows(
        &env.last(group),
        lines([seat(2, ru!("lobby-waiting", name = "Боря")), seat(3, "Вера")]),
    );
    env.act(|world| world.block_bot(borya, false)).await;
    env.says(borya, borya, "/start").await;
    assert_shows(&env.last(group), RU.round(1, 22));
}

#[tokio::test]
async fn five_people_tap_join_at_once_for_two_seats() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let mut crowd = Vec::new();
    for name in ["А", "Б", "В", "Г", "Д"] {
        crowd.push(env.person(name, "ru").await);
    }
    let lobby = env.asks(anya, group, "/new").await;
    let sit = data(&lobby, ru!("button-sit"));
    let taps: Vec<_> = env
        .act(|world| crowd.iter().map(|&person| world.tap(person, group, lobby.id, &sit)).collect())
        .await;
    let toast =
        |&tap: &usize| env.sandbox.look(|world| world.answer(tap).unwrap().text.clone().unwrap());
    let full = taps.iter().map(toast).filter(|toast| toast == ru!("refused-table-full"));
    assert_eq!(full.count(), 3);
    let dealt_in =
        crowd.iter().filter(|&&person| env.last(person).shows(ru!("round-number", number = 1, ..)));
    assert_eq!((dealt_in.count(), env.messages(group).len()), (2, 3));
}

#[tokio::test]
async fn sitting_and_leaving_only_edit_the_lobby() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new").await;
    let writes = env.writes(group).len();
    for _ in 0..20 {
        assert_eq!(env.toast(borya, group, ru!("button-sit")).await, ru!("refused-already-seated"));
    }
    for label in [ru!("button-leave"), ru!("button-begin")] {
        assert_eq!(env.toast(vera, group, label).await, ru!("refused-not-seated"));
    }
    assert_eq!(env.writes(group).len(), writes);
    env.says(anya, group, "/leave").await;
    assert_shows(&env.last(group), seats(["Боря", ru!("lobby-free")]));
    assert_eq!(env.messages(group).len(), 2);
}

#[tokio::test]
async fn new_points_to_the_open_table_but_replaces_an_empty_one() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.says(anya, group, "/new").await;
    assert_shows(&env.asks(borya, group, "/new").await, ru!("refused-lobby-open"));
    assert_shows(&env.asks(anya, group, "/new 2").await, ru!("refused-own-lobby-open"));
    env.says(anya, group, "/leave").await;
    assert_shows(&env.asks(borya, group, "/new 2").await, RU.rounds(4));
    assert_shows(&env.messages(group)[1], ru!("lobby-closed"));

    env.sit(group, &[anya, vera], "/join").await;
    assert_shows(&env.asks(vera, group, "/new").await, ru!("refused-match-on"));
}

#[tokio::test]
async fn a_match_stays_in_its_topic_and_a_reply_is_no_topic() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, _]) = env.friends().await;
    let in_topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new 1", "/join", "/join"]) {
        env.act(|world| world.write(person, group, text, in_topic)).await;
    }
    env.restart().await;
    env.play_out(&people).await;
    env.taps(anya, group, ru!("button-rematch")).await;
    let topics: Vec<_> = env.messages(group).iter().map(|message| message.topic).collect();
    assert_eq!(topics, [None, Some(7), Some(7), Some(7), Some(7), Some(7)]);

    let as_reply =
        WriteOptions { reply_to: Some(env.messages(group)[0].id), ..WriteOptions::default() };
    env.act(|world| world.write(borya, group, "/new", as_reply)).await;
    assert_eq!(env.last(group).topic, None);
    assert_shows(&env.last(group), "1. Боря");
}

#[tokio::test]
async fn an_anonymous_admin_opens_a_table_but_gets_no_seat() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let anonymously = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    env.act(|world| world.write(anya, group, "/new", anonymously)).await;
    env.act(|world| world.write(anya, group, "/join", anonymously)).await;
    assert_shows(&env.last(group), ru!("refused-anonymous"));
    assert_shows(&env.messages(group)[1], seat(1, ru!("lobby-free")));
    env.taps(anya, group, ru!("button-sit")).await;
    assert_shows(&env.messages(group)[1], "1. Аня");
}

#[tokio::test]
async fn names_and_titles_stay_text() {
    let mut env = TestEnv::new().await;
    let mut people = Vec::new();
    for name in ["<b>_x", "\u{3164}", "&lt;{$a}"] {
        people.push(env.person(name, "en").await);
    }
    let group = env.group("</b><i> & '; --", people[0]).await;
    env.sit(group, &people, "/new 2").await;
    assert_shows(&env.messages(group)[1], seats(["<b>_x", en!("name-missing"), "&lt;{$a}"]));
    assert_shows(&env.last(people[1]), EN.title("</b><i> & '; --"));
    assert_eq!(env.toast(people[1], people[1], "0").await, en!("refused-turn-bid", name = "<b>_x"));
    env.play_out(&people).await;
    for chat in [group, people[0]] {
        for command in ["/score", "/history"] {
            let reply = env.asks(people[0], chat, command).await;
            assert_shows(&reply, "<b>_x");
            assert_shows(&reply, "&lt;{$a}");
        }
    }
}

#[tokio::test]
async fn a_confirmation_that_was_never_sent_proves_nothing() {
    let mut env = TestEnv::with(seeded(), &[("ALENKIN_RATE_LIMITS", "on")]).await;
    let (group, [anya, ..]) = env.friends().await;
    let gleb = env.stranger("Глеб", "ru");
    env.says(anya, group, "/new").await;
    env.wait(5.0).await;
    // The fourth confirmation waits for his chat's budget, and by then he has left.
    for label in [ru!("button-sit"), ru!("button-leave")].repeat(4) {
        env.taps(gleb, group, label).await;
    }
    env.wait(5.0).await;
    assert!(env.taps(gleb, group, ru!("button-sit")).await.url.is_some());
}

#[tokio::test]
async fn a_seat_outlasts_the_bots_downtime_and_a_slow_confirmation() {
    let mut env = TestEnv::new().await;
    let ada = env.stranger("Ada", "en");
    let group = env.group("Friday", ada).await;
    env.says(ada, group, "/new").await;
    env.shut_down().await;
    env.dependencies.clock.advance(Duration::from_secs(3600));
    env.restart().await;
    env.act(|world| world.flood(ada, Duration::from_secs(60))).await;
    env.says(ada, ada, "/start").await;
    env.wait(59.0).await;
    env.wait(1.0).await;
    assert_shows(&env.last(ada), en!("seated", ..));
    assert_shows(&env.last(group), seats(["Ada", en!("lobby-free")]));
}

#[tokio::test]
async fn begin_works_in_private_and_outlasts_a_guest_who_never_comes() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let gleb = env.stranger("Глеб", "ru");
    env.sit(group, &[anya, gleb], "/new").await;
    assert_shows(&env.asks(anya, anya, "/begin").await, ru!("refused-waiting-for-guests"));
    env.restart().await;
    env.wait(300.0).await;
    assert_shows(&env.last(anya), lines([RU.title("Пятница"), RU.round(1, 22)]));
    assert_shows(&env.last(group), RU.computer(1));
}
