//! Updates that are odd, repeated, late or unreadable.

use alenkin::testing::{BOT_NAME, Sender, WriteOptions};
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn an_update_that_comes_twice_counts_once_even_across_a_crash() {
    let mut env = TestEnv::new().await;
    let anya = env.person("Аня", "ru").await;
    env.act(|world| world.repeat_last_update()).await;
    env.crash().await;
    env.sandbox.act(|world| world.repeat_last_update());
    env.restart().await;
    env.says(anya, anya, "/rules").await;
    assert_eq!(env.messages(anya).len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_bid_that_was_refused_as_early_does_not_count_when_it_comes_again() {
    let mut env = TestEnv::simulated(&[]).await;
    let (_, [anya, borya, _]) = env.friends_playing("/new").await;
    let (early, due) = (env.last(borya), env.last(anya));
    // The next poll fails, so the batch is never confirmed and comes again.
    env.fail(|method, _| method == "getupdates", CallFault::Refused);
    let tap = env.act(|world| world.tap(borya, borya, early.id, &data(&early, "1"))).await;
    assert!(env.sandbox.look(|world| world.answer(tap).is_some() && !world.is_confirmed()));
    env.crash().await;
    env.clear_faults();
    env.sandbox.act(|world| {
        world.tap(anya, anya, due.id, &data(&due, "0"));
        world.reverse_updates();
    });
    env.restart().await;
    env.play(&[(borya, "0")]).await;
}

#[tokio::test]
async fn updates_may_start_again_from_a_lower_id_and_even_a_used_one() {
    let mut env = TestEnv::new().await;
    env.sandbox.act(|world| world.number_updates_from(900_000));
    let (_, people) = env.friends_playing("/new 2").await;
    for first_id in [5, 900_000] {
        env.wait(8.0 * 24.0 * 3600.0).await;
        env.sandbox.act(|world| world.number_updates_from(first_id));
        assert_shows(&env.asks(people[0], people[0], "/history").await, ru!("history-empty"));
        assert!(env.make_move(&people).await);
    }
}

#[tokio::test]
async fn a_command_that_comes_a_day_late_changes_no_table_but_a_question_is_answered() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.shut_down().await;
    env.says(anya, group, "/new").await;
    env.says(borya, borya, "/rules").await;
    env.wait(23.9 * 3600.0).await;
    env.restart().await;
    assert_shows(&env.last(group), ru!("notice-late"));
    assert_shows(&env.last(borya), ru!("rules-title"));
    assert_shows(&env.asks(anya, group, "/new").await, ru!("lobby-open"));
}

#[tokio::test]
async fn a_tap_that_is_answered_too_late_still_counts() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends_playing("/new").await;
    let hand = env.last(anya);
    env.shut_down().await;
    let tap = env.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1"))).await;
    env.wait(100.0).await;
    env.restart().await;
    assert!(env.sandbox.look(|world| world.answer(tap).is_none()));
    assert_shows(&env.last(group), RU.bid("Аня", 1));
    assert_shows(&env.last(anya), RU.bid(ru!("you"), 1));
}

#[tokio::test]
async fn what_teloxide_cannot_parse_is_skipped_or_read_without_its_novelties() {
    let mut env = TestEnv::over_http().await;
    let ada = env.person("Ada", "en").await;
    let from = json!({ "id": ada, "is_bot": false, "first_name": "Ada" });
    let message = json!({
        "message_id": 50, "date": 1_772_825_400, "from": from, "text": "/rules",
        "chat": { "id": ada, "type": "private" },
        "entities": [{ "type": "date_time", "offset": 0, "length": 1 }],
    });
    env.act(|world| {
        world.push_update_unasked("guest_message", json!({ "text": "/new" }));
        world.push_update("message", json!({ "text": "/new" }));
        world.push_update("message", message);
    })
    .await;
    assert_shows(&env.last(ada), en!("rules-title"));
    assert_eq!(env.messages(ada).len(), 2);
}

#[tokio::test]
async fn an_edited_or_forwarded_command_does_nothing() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let (command, forwarded) =
        (format!("/new@{BOT_NAME}"), WriteOptions { forwarded: true, ..WriteOptions::default() });
    env.says(anya, group, "hello").await;
    let hello = env.sandbox.look(|world| world.messages(group).next_back().unwrap().id);
    env.act(|world| world.rewrite(group, hello, &command)).await;
    env.act(|world| world.write(anya, group, &command, forwarded)).await;
    env.act(|world| world.write(anya, anya, &command, forwarded)).await;
    assert_shows(&env.last(anya), ru!("notice-not-a-command"));
    assert_eq!((env.messages(group).len(), env.count("SELECT count(*) FROM tables")), (1, 0));
}

#[tokio::test]
async fn a_channel_opens_a_table_but_neither_sits_nor_stops_it_and_an_anonymous_admin_stops_it() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    let writes = async |env: &mut TestEnv, sender, text| {
        env.act(|world| {
            world.write(anya, group, text, WriteOptions { sender, ..WriteOptions::default() })
        })
        .await;
        env.last(group)
    };
    assert_shows(&writes(&mut env, Sender::Channel, "/new").await, seat(1, ru!("lobby-free")));
    assert_shows(&writes(&mut env, Sender::Channel, "/join").await, ru!("refused-anonymous"));
    env.sit(group, &people, "/join").await;
    assert_shows(
        &writes(&mut env, Sender::Channel, "/stop now").await,
        ru!("refused-may-not-stop"),
    );
    assert_shows(&writes(&mut env, Sender::Person, "/stop now").await, ru!("ask-stop"));
    assert_shows(&writes(&mut env, Sender::Group, "/stop").await, "/stop now");
    let stopped = writes(&mut env, Sender::Group, "/stop NOW").await;
    assert_shows(&stopped, ru!("stopped-by-admin"));
}
