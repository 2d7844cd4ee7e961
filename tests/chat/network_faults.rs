//! Slow calls, failed calls, and the flood limits at full speed, on simulated time.

use std::time::Duration;

use alenkin::testing::World;
use serde_json::Value;

use crate::harness::*;

fn to(chat: i64) -> impl Fn(&str, &Value) -> bool + Send + Sync {
    move |_, given| given["chat_id"] == chat
}

#[tokio::test(start_paused = true)]
async fn each_kind_of_failure_is_tried_again_less_and_less_often() {
    for (fault, takes) in [
        (CallFault::Refused, 0),
        (CallFault::BadGateway, 0),
        (CallFault::Reset, 0),
        (CallFault::Unanswered, 17),
    ] {
        let mut env = TestEnv::simulated(&[]).await;
        let (group, people) = env.friends_playing("/new 1").await;
        let tries = env.fail(to(group), fault);
        assert_eq!(env.play_out(&people).await, 6);
        env.wait(200.0).await;
        let gaps: Vec<_> =
            tries.lock().unwrap().windows(2).map(|w| (w[1] - w[0]).as_secs() - takes).collect();
        assert_eq!(gaps[..6], [1, 2, 4, 8, 16, 16]);

        env.clear_faults();
        env.wait(40.0).await;
        assert_eq!(env.finished_rounds(group), [1, 2]);
        assert_shows(&env.last(group), ru!("match-over"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_send_whose_answer_is_lost_comes_twice_and_the_newer_copy_goes_on() {
    let mut env = TestEnv::simulated(&[]).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.fail(to(ada), CallFault::AnswerLost);
    env.says(ada, ada, "/new").await;
    env.clear_faults();
    env.wait(1.0).await;
    env.make_move(&[ada]).await;
    let [_, first, second] = &env.messages(ada)[..] else { panic!("{}", env.transcript(ada)) };
    assert_shows(first, EN.round(1, 22));
    assert_shows(second, EN.round(2, 22));
}

#[tokio::test(start_paused = true)]
async fn an_edit_that_lands_after_it_was_given_up_is_put_right() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, people) = env.friends_playing("/new 1").await;
    // Any sooner, the group's edit would wait for more moves.
    env.wait(2.0).await;
    env.fail(to(group), CallFault::Slow(Duration::from_secs(40)));
    env.make_move(&people).await;
    env.clear_faults();
    env.play_out(&people).await;
    env.wait(41.0).await;
    assert_eq!(env.finished_rounds(group), [2]);
    env.wait(30.0).await;
    assert_eq!(env.finished_rounds(group), [1, 2]);
}

#[tokio::test(start_paused = true)]
async fn a_slow_call_holds_up_no_other_chat_nor_its_own_chats_taps() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, people @ [.., vera]) = env.friends_playing("/new 2").await;
    let gleb = env.stranger("Глеб", "ru");
    env.fail(to(group), CallFault::Slow(Duration::from_secs(9)));
    // This one waits for the list of admins.
    env.says(gleb, group, "/stop").await;
    assert_eq!(env.toast(vera, group, ru!("button-score")).await, ru!("notice-below"));
    assert_eq!(env.play_out(&people).await, 18);
}

#[tokio::test(start_paused = true)]
async fn a_taps_answer_and_the_menus_are_tried_again() {
    let mut env = TestEnv::simulated(&[]).await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    let menus = |env: &TestEnv| {
        env.sandbox
            .look(|world| world.calls().iter().filter(|c| c.method == "setmycommands").count())
    };
    let (hand, before) = (env.last(anya), menus(&env));
    env.fail(
        |method, _| ["answercallbackquery", "setmycommands"].contains(&method),
        CallFault::Reset,
    );
    env.restart().await;
    let tap = env.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1"))).await;
    env.clear_faults();
    env.wait(1.0).await;
    assert!(env.sandbox.look(|world| world.answer(tap).is_some()));
    assert_eq!(menus(&env), 2 * before);
}

#[tokio::test(start_paused = true)]
async fn polling_gets_over_an_outage_a_rival_and_a_webhook() {
    let mut env = TestEnv::simulated(&[]).await;
    let ada = env.person("Ada", "en").await;
    env.fail(|_, _| true, CallFault::BadGateway);
    env.wait(600.0).await;
    env.clear_faults();
    env.wait(15.0).await;
    env.act(World::rival_polls).await;
    env.says(ada, ada, "/rules").await;
    env.wait(1.0).await;
    assert_shows(&env.last(ada), en!("rules-title"));

    // A webhook is deleted only at a start.
    env.act(|world| world.rival_sets_webhook()).await;
    env.wait(60.0).await;
    assert!(env.sandbox.look(|world| world.has_webhook()));
    env.restart().await;
    env.wait(1.0).await;
    assert_shows(&env.asks(ada, ada, "/history").await, en!("history-empty"));
}

/// The harness fails the test on any call past the limits.
#[tokio::test(start_paused = true)]
async fn three_people_at_full_speed_draw_no_429_and_never_wait_for_the_group() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people) = env.friends().await;
    env.wait(5.0).await;
    env.sit(group, &people, "/new").await;
    env.wait(5.0).await;
    let (mut taps, mut idle, mut longest_idle) = (0, 0, 0);
    while taps < 396 {
        if env.make_move(&people).await {
            (taps, idle) = (taps + 1, 0);
        } else {
            env.settle().await;
            idle += 1;
            longest_idle = longest_idle.max(idle);
            assert!(idle <= 11, "a prompt has taken more than a private chat's second");
        }
    }
    assert!(longest_idle > 0, "the players must be faster than their own chats");
    env.wait(70.0).await;
    assert_eq!(env.finished_rounds(group), Vec::from_iter(1..=22));
    let tricks = env.transcript(group).times_shown(ru!("trick-taker", ..));
    assert_eq!((tricks, env.messages(group).len()), (132, 25));
}

#[tokio::test(start_paused = true)]
async fn a_restart_draws_no_429_though_telegram_remembers_the_last_run() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people) = env.friends_playing("/new 3").await;
    for _ in 0..200 {
        env.make_move(&people).await;
        env.wait(0.4).await;
        if env.writes(group).len().is_multiple_of(2) {
            env.crash().await;
            env.restart().await;
            env.wait(3.1).await;
        }
    }
    assert_shows(&env.last(group), ru!("match-over"));
}

#[tokio::test(start_paused = true)]
async fn a_stop_lets_a_call_in_flight_end_and_never_takes_five_seconds() {
    for (slowness, copies) in [(3, 1), (16, 2)] {
        let mut env = TestEnv::simulated(&[]).await;
        let ada = env.briefed_person("Ada", "en").await;
        env.fail(to(ada), CallFault::Slow(Duration::from_secs(slowness)));
        env.says(ada, ada, "/new").await;
        let started = tokio::time::Instant::now();
        env.shut_down().await;
        assert!(started.elapsed() < Duration::from_millis(4_500));
        env.clear_faults();
        env.restart().await;
        env.wait(20.0).await;
        assert_eq!(env.messages(ada).len(), 1 + copies);
    }
}

#[tokio::test(start_paused = true)]
async fn a_reply_that_keeps_failing_lets_the_others_by_and_is_given_up() {
    let mut env = TestEnv::simulated(&[]).await;
    let ada = env.person("Ada", "en").await;
    let tries = env
        .fail(|_, given| given["text"].to_string().shows(en!("rules-title")), CallFault::Refused);
    env.says(ada, ada, "/rules").await;
    env.says(ada, ada, "/history").await;
    env.wait(3.0).await;
    assert_shows(&env.last(ada), en!("history-empty"));
    env.wait(3_600.0).await;
    assert!(tries.lock().unwrap().last().unwrap().as_secs() < 305);
}
