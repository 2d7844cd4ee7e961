//! After a stop: old updates, old screens, waiting replies, and a clock that is wrong.

use std::time::Duration;

use alenkin::testing::{Clock, Sandbox, TOKEN, WriteOptions};
use jiff::{SignedDuration, Timestamp};

use crate::harness::*;

/// Whether a newcomer's `/start` is answered within two seconds of simulated time.
async fn serves_a_newcomer_at_once(env: &mut TestEnv) -> bool {
    let newcomer = env.stranger("Zed", "en");
    env.sandbox.act(|world| world.write(newcomer, newcomer, "/start", WriteOptions::default()));
    env.wait(1.9).await;
    !env.messages(newcomer).is_empty()
}

#[tokio::test]
async fn old_commands_deal_no_match_to_people_who_have_gone() {
    for (age, tables) in [(10.0 * HOUR, 0), (600.0, 0), (60.0, 1)] {
        let mut env = TestEnv::new().await;
        let (group, people) = env.friends().await;
        env.shut_down().await;
        env.sit(group, &people, "/new").await;
        env.wait(age).await;
        env.restart().await;
        assert_eq!(env.count("SELECT count(*) FROM matches"), tables, "{age}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_fresh_command_goes_ahead_of_old_ones_and_those_are_answered_too() {
    for downtime in [HOUR, 120.0] {
        let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
        env.shut_down().await;
        let people: Vec<_> = (0..400).map(|_| env.stranger("Ada", "en")).collect();
        env.sandbox.act(|world| {
            people
                .iter()
                .for_each(|&person| world.write(person, person, "/start", WriteOptions::default()));
        });
        env.wait(downtime).await;
        env.restart().await;
        for _ in 0..3 {
            assert!(serves_a_newcomer_at_once(&mut env).await, "{downtime}");
        }
        env.wait(30.0).await;
        assert!(people.iter().all(|&person| env.messages(person).len() == 1));
    }
}

#[tokio::test(start_paused = true)]
async fn a_start_redraws_only_what_may_be_behind_and_after_those_who_are_here() {
    let mut env = TestEnv::simulated(&[]).await;
    let people: Vec<_> = (0..200).map(|_| env.stranger("Ada", "en")).collect();
    env.sandbox.act(|world| {
        people
            .iter()
            .for_each(|&person| world.write(person, person, "/new", WriteOptions::default()));
    });
    env.wait(5.0).await;
    env.crash().await;
    env.restart().await;
    env.wait(60.0).await;
    assert_eq!(env.calls_of("editmessagetext"), 0);

    env.shut_down().await;
    env.execute("UPDATE tables SET settled = 0");
    env.restart_with(&[LIMITS_ON]).await;
    for _ in 0..3 {
        assert!(serves_a_newcomer_at_once(&mut env).await);
    }
    env.wait(20.0).await;
    assert_eq!(env.calls_of("editmessagetext"), people.len());
}

#[tokio::test(start_paused = true)]
async fn a_reply_that_is_waiting_at_a_stop_comes_once_after_the_start() {
    let mut env = TestEnv::simulated(&[]).await;
    let ada = env.person("Ada", "en").await;
    env.act(|world| world.flood(ada, Duration::from_secs(30))).await;
    env.says(ada, ada, "/rules").await;
    for _ in 0..3 {
        env.restart().await;
        env.wait(20.0).await;
    }
    assert_eq!(env.transcript(ada).times_shown(en!("rules")), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_clock_that_is_13_hours_fast_refuses_nothing_and_is_named_in_the_log() {
    let mut process = BotProcess::new().await;
    let behind = Timestamp::now() - SignedDuration::from_hours(13);
    process.sandbox = Sandbox::start(Clock::simulated(behind)).await.unwrap();
    let ada = process.sandbox.act(|world| world.add_person("Ada", Some("en")));
    process.says(ada, ada, "/new");
    process.start_bot();
    process.until_shown(ada, EN.round(1, 22)).await;
    process.until(|world| prompt(world, &[ada], &Moved::new()).is_some()).await;
    process.says(ada, ada, "0");
    process.until_shown(ada, EN.round(2, 22)).await;
    assert!(process.log().contains("fast by Telegram's"), "{}", process.log());
    process.save(format!("TELOXIDE_TOKEN={TOKEN}"));
    assert!(process.run(&["check"]).await.1.contains("fast by Telegram's"));
}
