//! Several tables in one group, and the waitlist for the next.

use alenkin::testing::{Sender, WriteOptions};

use crate::harness::*;

/// A lobby's seat that is held for someone from the waitlist.
fn invited(number: usize, name: &str) -> &'static str {
    seat(number, ru!("lobby-invited", name = name))
}

async fn crowd(env: &mut TestEnv, names: &str) -> Vec<i64> {
    let mut people = Vec::new();
    for name in names.split(' ') {
        people.push(env.person(name, "ru").await);
    }
    people
}

#[tokio::test]
async fn seven_friends_play_at_two_tables_and_the_seventh_is_first_for_the_next() {
    let mut env = TestEnv::new().await;
    let (group, first @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    let others = crowd(&mut env, "Глеб Дина Егор Жанна").await;
    let (second, zhanna) = (&others[..3], others[3]);
    env.sit(group, second, "/new 3").await;
    assert_shows(&env.asks(zhanna, group, "/join").await, ru!("refused-table-full"));
    for _ in 0..2 {
        assert!(
            env.toast(zhanna, group, ru!("button-wait"))
                .await
                .shows_first(ru!("notice-on-waitlist", place = 1))
        );
    }
    assert_shows(&env.asks(borya, group, "/table").await, lines([RU.table(1), RU.round(1, 4)]));
    assert_shows(&env.asks(zhanna, group, "/table").await, lines([RU.table(2), RU.round(1, 6)]));
    assert_shows(&env.asks(borya, group, "/new").await, ru!("refused-match-on"));
    while env.make_move(&first).await {
        assert!(env.make_move(second).await);
    }
    for message in env.messages(group) {
        for (name, table) in [("Аня", lines([RU.table(1), ""])), ("Глеб", lines([RU.table(2), ""]))]
        {
            assert!(!message.text.contains(name) || message.text.starts_with(table), "{message:?}");
        }
    }

    env.restart().await;
    env.taps(anya, group, ru!("button-rematch")).await;
    assert_shows(&env.last(zhanna), ru!("rematch-your-turn"));
    assert_eq!(env.toast(second[0], group, ru!("button-sit")).await, ru!("refused-match-on"));
    env.taps(vera, group, ru!("button-sit")).await;
    assert_eq!(env.toast(borya, group, ru!("button-sit")).await, ru!("refused-table-full"));
    env.taps(zhanna, zhanna, ru!("button-accept")).await;
    assert_shows(
        &env.last(zhanna),
        lines([ru!("group-table", title = RU.title("Пятница"), number = 1), RU.round(1, 4)]),
    );
    env.play_out(&[anya, vera, zhanna]).await;
    env.play_out(second).await;
    assert_eq!(env.count("SELECT count(*) FROM matches WHERE status = 'finished'"), 3);
}

#[tokio::test]
async fn a_seat_that_is_declined_or_not_taken_goes_down_the_line() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    let waitlist = crowd(&mut env, "Глеб Дина Егор Жанна Зина").await;
    for &person in &waitlist {
        env.taps(person, group, ru!("button-wait")).await;
    }
    assert_shows(&env.asks(waitlist[2], group, "/leave").await, ru!("notice-left-waitlist"));
    env.play_out(&people).await;
    assert_shows(
        &env.asks(anya, group, "/new").await,
        lines([invited(2, "Глеб"), invited(3, "Дина")]),
    );
    env.taps(waitlist[0], waitlist[0], ru!("button-decline")).await;
    assert_shows(&env.last(group), lines([invited(2, "Дина"), invited(3, "Жанна")]));
    env.wait(120.0).await;
    assert_shows(&env.last(group), lines([invited(2, "Зина"), seat(3, ru!("lobby-free"))]));
}

#[tokio::test]
async fn a_place_in_line_needs_the_bots_chat_and_lapses_a_day_after_the_match() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    let gleb = env.stranger("Глеб", "ru");
    let link = env.taps(gleb, group, ru!("button-wait")).await.url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    assert_shows(&env.asks(gleb, gleb, &start).await, ru!("notice-on-waitlist", place = 1));
    env.play_out(&people).await;
    env.wait(25.0 * HOUR).await;
    assert_shows(&env.asks(anya, group, "/new").await, seat(2, ru!("lobby-free")));
}

#[tokio::test]
async fn a_place_has_four_tables_at_most_and_an_admin_says_which_to_stop() {
    let mut env = TestEnv::new().await;
    let (group, [admin, ..]) = env.friends().await;
    let people = crowd(&mut env, "Глеб Дина Егор Жанна Зина").await;
    for &person in &people[..4] {
        env.says(person, group, "/new").await;
        env.says(person, group, "/begin").await;
    }
    let refusal = env.asks(people[4], group, "/new").await;
    assert_eq!(
        (refusal.text.as_str(), labels(&refusal)),
        (ru!("refused-no-room", most = 4), vec![ru!("button-wait").into()])
    );
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    env.act(|world| world.write(people[0], group, "/new", topic)).await;
    assert_shows(&env.last(group), lines([RU.table(5), ru!("lobby-open")]));

    assert_eq!(
        labels(&env.asks(admin, group, "/stop").await),
        [RU.table(1), RU.table(2), RU.table(3), RU.table(4)]
    );
    env.taps(admin, group, RU.table(2)).await;
    env.taps(admin, group, ru!("button-stop")).await;
    assert_shows(&env.last(group), lines([RU.table(2), ru!("stopped-by-admin")]));
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    for text in ["/stop now", "/stop now 2", "/stop now 3"] {
        env.act(|world| world.write(admin, group, text, unnamed)).await;
    }
    assert_eq!(env.count("SELECT sum(number) FROM tables WHERE phase = 'playing'"), 1 + 4);
    assert_shows(
        &env.asks(people[4], group, "/new").await,
        lines([RU.table(2), ru!("lobby-open")]),
    );
}

#[tokio::test]
async fn a_match_stays_in_its_topic_through_timeouts_a_pause_and_a_restart() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends().await;
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new", "/join", "/join"]) {
        env.act(|world| world.write(person, group, text, topic)).await;
    }
    env.idle(400.0, 15.0).await;
    env.restart().await;
    env.idle(600.0, 15.0).await;
    env.wait(24.0 * HOUR).await;
    let sent = env.sent(group);
    assert!(
        sent.len() == 6 && sent[1..].iter().all(|message| message.topic == Some(7)),
        "{sent:?}"
    );
}

#[tokio::test]
async fn joining_friends_from_another_lobby_moves_one_over() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    let gleb = env.stranger("Глеб", "ru");
    env.sit(group, &[anya, borya, gleb], "/new 1").await;
    env.says(vera, group, "/new").await;
    env.says(gleb, group, "/leave").await;
    let friends =
        env.newest(group, |message| message.shows_first(lines([RU.table(1), ru!("lobby-open")])));
    env.sends(vera, &friends, &data(&friends, ru!("button-sit"))).await;
    assert!(env.transcript(group).shows(lines([RU.table(2), ru!("lobby-closed")])));
    assert_eq!(env.play_out(&people).await, 6);
}
