//! Slow calls, failed calls, and the flood limits at full speed, on simulated time.

use std::time::Duration;

use alenkin::testing::World;
use serde_json::Value;

use crate::{stage::*, trouble::Trouble};

fn to(chat: i64) -> impl Fn(&str, &Value) -> bool + Send + Sync {
    move |_, given| given["chat_id"] == chat
}

#[tokio::test(start_paused = true)]
async fn each_kind_of_failure_is_tried_again_less_and_less_often() {
    for (trouble, takes) in [
        (Trouble::Refused, 0),
        (Trouble::BadGateway, 0),
        (Trouble::Reset, 0),
        (Trouble::Unanswered, 17),
    ] {
        let mut stage = Stage::simulated(&[]).await;
        let (group, people) = stage.friends_playing("/new 1").await;
        let tries = stage.fail(to(group), trouble);
        assert_eq!(stage.play_out(&people).await, 6);
        stage.wait(200.0).await;
        let gaps: Vec<_> =
            tries.lock().unwrap().windows(2).map(|w| (w[1] - w[0]).as_secs() - takes).collect();
        assert_eq!(gaps[..6], [1, 2, 4, 8, 16, 16]);

        stage.calm();
        stage.wait(40.0).await;
        assert_eq!(stage.finished_rounds(group), [1, 2]);
        assert_shows(&stage.last(group), "Партия окончена");
    }
}

#[tokio::test(start_paused = true)]
async fn a_send_whose_answer_is_lost_comes_twice_and_the_newer_copy_goes_on() {
    let mut stage = Stage::simulated(&[]).await;
    let ada = stage.regular("Ada", "en").await;
    stage.fail(to(ada), Trouble::AnswerLost);
    stage.says(ada, ada, "/new").await;
    stage.calm();
    stage.wait(1.0).await;
    stage.one_moves(&[ada]).await;
    let [_, first, second] = &stage.messages(ada)[..] else { panic!("{}", stage.transcript(ada)) };
    assert_shows(first, "Round 1 of 22");
    assert_shows(second, "Round 2 of 22");
}

#[tokio::test(start_paused = true)]
async fn an_edit_that_lands_after_it_was_given_up_is_put_right() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, people) = stage.friends_playing("/new 1").await;
    stage.fail(to(group), Trouble::Slow(Duration::from_secs(40)));
    stage.one_moves(&people).await;
    stage.calm();
    stage.play_out(&people).await;
    stage.wait(41.0).await;
    assert_eq!(stage.finished_rounds(group), [2]);
    stage.wait(30.0).await;
    assert_eq!(stage.finished_rounds(group), [1, 2]);
}

#[tokio::test(start_paused = true)]
async fn a_slow_call_holds_up_no_other_chat_nor_its_own_chats_taps() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, people @ [.., vera]) = stage.friends_playing("/new 2").await;
    let gleb = stage.stranger("Глеб", "ru");
    stage.fail(to(group), Trouble::Slow(Duration::from_secs(9)));
    // This one waits for the list of admins.
    stage.says(gleb, group, "/stop").await;
    assert_eq!(stage.toast(vera, group, "Счёт").await, "Ответ — в чате.");
    assert_eq!(stage.play_out(&people).await, 18);
}

#[tokio::test(start_paused = true)]
async fn a_taps_answer_and_the_menus_are_tried_again() {
    let mut stage = Stage::simulated(&[]).await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    let menus = |stage: &Stage| {
        stage
            .sandbox
            .look(|world| world.calls().iter().filter(|c| c.method == "setmycommands").count())
    };
    let (hand, before) = (stage.last(anya), menus(&stage));
    stage.fail(
        |method, _| ["answercallbackquery", "setmycommands"].contains(&method),
        Trouble::Reset,
    );
    stage.restart().await;
    let tap = stage.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1"))).await;
    stage.calm();
    stage.wait(1.0).await;
    assert!(stage.sandbox.look(|world| world.answer(tap).is_some()));
    assert_eq!(menus(&stage), 2 * before);
}

#[tokio::test(start_paused = true)]
async fn polling_gets_over_an_outage_a_rival_and_a_webhook() {
    let mut stage = Stage::simulated(&[]).await;
    let ada = stage.person("Ada", "en").await;
    stage.fail(|_, _| true, Trouble::BadGateway);
    stage.wait(600.0).await;
    stage.calm();
    stage.wait(15.0).await;
    stage.act(World::rival_polls).await;
    stage.says(ada, ada, "/rules").await;
    stage.wait(1.0).await;
    assert_shows(&stage.last(ada), "The rules");

    // A webhook is deleted only at a start.
    stage.act(|world| world.rival_sets_webhook()).await;
    stage.wait(60.0).await;
    assert!(stage.sandbox.look(|world| world.has_webhook()));
    stage.restart().await;
    stage.wait(1.0).await;
    assert_shows(&stage.asks(ada, ada, "/history").await, "No matches");
}

/// The stage fails on any call past the limits.
#[tokio::test(start_paused = true)]
async fn three_people_at_full_speed_draw_no_429_and_never_wait_for_the_group() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let (group, people) = stage.friends().await;
    stage.wait(5.0).await;
    stage.sit(group, &people, "/new").await;
    stage.wait(5.0).await;
    let (mut taps, mut idle, mut longest_idle) = (0, 0, 0);
    while taps < 396 {
        if stage.one_moves(&people).await {
            (taps, idle) = (taps + 1, 0);
        } else {
            stage.settle().await;
            idle += 1;
            longest_idle = longest_idle.max(idle);
            assert!(idle <= 11, "a prompt has taken more than a private chat's second");
        }
    }
    assert!(longest_idle > 0, "the players must be faster than their own chats");
    stage.wait(70.0).await;
    assert_eq!(stage.finished_rounds(group), Vec::from_iter(1..=22));
    let tricks =
        stage.transcript(group).lines().filter(|l| l.contains(" → ") && !l.contains('+')).count();
    assert_eq!((tricks, stage.messages(group).len()), (132, 25));
}

#[tokio::test(start_paused = true)]
async fn a_restart_draws_no_429_though_telegram_remembers_the_last_run() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    let (group, people) = stage.friends_playing("/new 3").await;
    for _ in 0..200 {
        stage.one_moves(&people).await;
        stage.wait(0.4).await;
        if stage.writes(group).len().is_multiple_of(2) {
            stage.crash().await;
            stage.restart().await;
            stage.wait(3.1).await;
        }
    }
    assert_shows(&stage.last(group), "Партия окончена");
}

#[tokio::test(start_paused = true)]
async fn a_stop_lets_a_call_in_flight_end_and_never_takes_five_seconds() {
    for (slowness, copies) in [(3, 1), (16, 2)] {
        let mut stage = Stage::simulated(&[]).await;
        let ada = stage.regular("Ada", "en").await;
        stage.fail(to(ada), Trouble::Slow(Duration::from_secs(slowness)));
        stage.says(ada, ada, "/new").await;
        let started = tokio::time::Instant::now();
        stage.shut_down().await;
        assert!(started.elapsed() < Duration::from_millis(4_500));
        stage.calm();
        stage.restart().await;
        stage.wait(20.0).await;
        assert_eq!(stage.messages(ada).len(), 1 + copies);
    }
}

#[tokio::test(start_paused = true)]
async fn a_reply_that_keeps_failing_lets_the_others_by_and_is_given_up() {
    let mut stage = Stage::simulated(&[]).await;
    let ada = stage.person("Ada", "en").await;
    let tries =
        stage.fail(|_, given| given["text"].to_string().contains("rules of"), Trouble::Refused);
    stage.says(ada, ada, "/rules").await;
    stage.says(ada, ada, "/history").await;
    stage.wait(3.0).await;
    assert_shows(&stage.last(ada), "No matches");
    stage.wait(3_600.0).await;
    assert!(tries.lock().unwrap().last().unwrap().as_secs() < 305);
}
