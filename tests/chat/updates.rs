//! Updates that are odd, repeated, late or unreadable.

use alenkin::testing::{BOT_NAME, Sender, WriteOptions};
use serde_json::json;

use crate::{stage::*, trouble::Trouble};

#[tokio::test]
async fn an_update_that_comes_twice_counts_once_even_across_a_crash() {
    let mut stage = Stage::new().await;
    let anya = stage.person("Аня", "ru").await;
    stage.act(|world| world.repeat_last_update()).await;
    stage.crash().await;
    stage.sandbox.act(|world| world.repeat_last_update());
    stage.restart().await;
    stage.says(anya, anya, "/rules").await;
    assert_eq!(stage.messages(anya).len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_bid_that_was_refused_as_early_does_not_count_when_it_comes_again() {
    let mut stage = Stage::simulated(&[]).await;
    let (_, [anya, borya, _]) = stage.friends_playing("/new").await;
    let (early, due) = (stage.last(borya), stage.last(anya));
    // Telegram never hears that the batch has been dealt with.
    stage.fail(|method, _| method == "getupdates", Trouble::Refused);
    let tap = stage.act(|world| world.tap(borya, borya, early.id, &data(&early, "1"))).await;
    assert!(stage.sandbox.look(|world| world.answer(tap).is_some() && !world.is_confirmed()));
    stage.crash().await;
    stage.calm();
    stage.sandbox.act(|world| {
        world.tap(anya, anya, due.id, &data(&due, "0"));
        world.reverse_updates();
    });
    stage.restart().await;
    stage.play(&[(borya, "0")]).await;
}

#[tokio::test]
async fn updates_may_start_again_from_a_lower_id_and_even_a_used_one() {
    let mut stage = Stage::new().await;
    stage.sandbox.act(|world| world.number_updates_from(900_000));
    let (_, people) = stage.friends_playing("/new 2").await;
    for first_id in [5, 900_000] {
        stage.wait(8.0 * 24.0 * 3600.0).await;
        stage.sandbox.act(|world| world.number_updates_from(first_id));
        assert_shows(&stage.asks(people[0], people[0], "/history").await, "пока нет");
        assert!(stage.one_moves(&people).await);
    }
}

#[tokio::test]
async fn a_command_that_comes_a_day_late_changes_no_table_but_a_question_is_answered() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.shut_down().await;
    stage.says(anya, group, "/new").await;
    stage.says(borya, borya, "/rules").await;
    stage.wait(23.9 * 3600.0).await;
    stage.restart().await;
    assert_shows(&stage.last(group), "слишком поздно");
    assert_shows(&stage.last(borya), "Правила");
    assert_shows(&stage.asks(anya, group, "/new").await, "стол открыт");
}

#[tokio::test]
async fn a_tap_that_is_answered_too_late_still_counts() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends_playing("/new").await;
    let hand = stage.last(anya);
    stage.shut_down().await;
    let tap = stage.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1"))).await;
    stage.wait(100.0).await;
    stage.restart().await;
    assert!(stage.sandbox.look(|world| world.answer(tap).is_none()));
    assert_shows(&stage.last(group), "Аня: заказ 1");
    assert_shows(&stage.last(anya), "Вы: заказ 1");
}

#[tokio::test]
async fn what_teloxide_cannot_parse_is_skipped_or_read_without_its_novelties() {
    let mut stage = Stage::new().await;
    let ada = stage.person("Ada", "en").await;
    let from = json!({ "id": ada, "is_bot": false, "first_name": "Ada" });
    let message = json!({
        "message_id": 50, "date": 1_772_825_400, "from": from, "text": "/rules",
        "chat": { "id": ada, "type": "private" },
        "entities": [{ "type": "date_time", "offset": 0, "length": 1 }],
    });
    stage
        .act(|world| {
            world.push_update_unasked("guest_message", json!({ "text": "/new" }));
            world.push_update("message", json!({ "text": "/new" }));
            world.push_update("message", message);
        })
        .await;
    assert_shows(&stage.last(ada), "The rules of Alenkin");
    assert_eq!(stage.messages(ada).len(), 2);
}

#[tokio::test]
async fn an_edited_or_forwarded_command_does_nothing() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let (command, forwarded) =
        (format!("/new@{BOT_NAME}"), WriteOptions { forwarded: true, ..WriteOptions::default() });
    stage.says(anya, group, "hello").await;
    let hello = stage.sandbox.look(|world| world.messages(group).next_back().unwrap().id);
    stage.act(|world| world.rewrite(group, hello, &command)).await;
    stage.act(|world| world.write(anya, group, &command, forwarded)).await;
    stage.act(|world| world.write(anya, anya, &command, forwarded)).await;
    assert_shows(&stage.last(anya), "Ходите кнопками");
    assert_eq!((stage.messages(group).len(), stage.count("SELECT count(*) FROM tables")), (1, 0));
}

#[tokio::test]
async fn a_channel_opens_a_table_but_neither_sits_nor_stops_it_and_an_anonymous_admin_stops_it() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    let writes = async |stage: &mut Stage, signed, text| {
        stage
            .act(|world| {
                world.write(
                    anya,
                    group,
                    text,
                    WriteOptions { sender: signed, ..WriteOptions::default() },
                )
            })
            .await;
        stage.last(group)
    };
    assert_shows(&writes(&mut stage, Sender::Channel, "/new").await, "1. свободно");
    assert_shows(&writes(&mut stage, Sender::Channel, "/join").await, "Анонимно играть нельзя");
    stage.sit(group, &people, "/join").await;
    assert_shows(&writes(&mut stage, Sender::Channel, "/stop now").await, "только её игроки");
    assert_shows(&writes(&mut stage, Sender::Person, "/stop now").await, "Остановить партию?");
    assert_shows(&writes(&mut stage, Sender::Group, "/stop").await, "/stop now");
    let stopped = writes(&mut stage, Sender::Group, "/stop NOW").await;
    assert_shows(&stopped, "Администратор останавливает партию");
}
