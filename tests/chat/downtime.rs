//! After a stop: old updates, old screens, waiting replies, and a clock that is wrong.

use std::time::Duration;

use alenkin::testing::{Clock, Sandbox, TOKEN, WriteOptions};
use jiff::{SignedDuration, Timestamp};

use crate::{cues::HOUR, machine::Machine, stage::*};

/// Whether a newcomer's `/start` is answered within two seconds of simulated time.
async fn serves_a_newcomer_at_once(stage: &mut Stage) -> bool {
    let newcomer = stage.stranger("Zed", "en");
    stage.sandbox.act(|world| world.write(newcomer, newcomer, "/start", WriteOptions::default()));
    stage.wait(1.9).await;
    !stage.messages(newcomer).is_empty()
}

#[tokio::test]
async fn old_commands_deal_no_match_to_people_who_have_gone() {
    for (age, tables) in [(10.0 * HOUR, 0), (600.0, 0), (60.0, 1)] {
        let mut stage = Stage::new().await;
        let (group, people) = stage.friends().await;
        stage.shut_down().await;
        stage.sit(group, &people, "/new").await;
        stage.wait(age).await;
        stage.restart().await;
        assert_eq!(stage.count("SELECT count(*) FROM matches"), tables, "{age}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_fresh_command_goes_ahead_of_old_ones_and_those_are_answered_too() {
    for downtime in [HOUR, 120.0] {
        let mut stage = Stage::simulated(&[LIMITS_ON]).await;
        stage.shut_down().await;
        let people: Vec<_> = (0..400).map(|_| stage.stranger("Ada", "en")).collect();
        stage.sandbox.act(|world| {
            people
                .iter()
                .for_each(|&person| world.write(person, person, "/start", WriteOptions::default()));
        });
        stage.wait(downtime).await;
        stage.restart().await;
        for _ in 0..3 {
            assert!(serves_a_newcomer_at_once(&mut stage).await, "{downtime}");
        }
        stage.wait(30.0).await;
        assert!(people.iter().all(|&person| stage.messages(person).len() == 1));
    }
}

#[tokio::test(start_paused = true)]
async fn a_start_redraws_only_what_may_be_behind_and_after_those_who_are_here() {
    let mut stage = Stage::simulated(&[]).await;
    let people: Vec<_> = (0..200).map(|_| stage.stranger("Ada", "en")).collect();
    stage.sandbox.act(|world| {
        people
            .iter()
            .for_each(|&person| world.write(person, person, "/new", WriteOptions::default()));
    });
    stage.wait(5.0).await;
    stage.crash().await;
    stage.restart().await;
    stage.wait(60.0).await;
    assert_eq!(stage.calls_of("editmessagetext"), 0);

    stage.shut_down().await;
    stage.execute("UPDATE tables SET settled = 0");
    stage.restart_with(&[LIMITS_ON]).await;
    for _ in 0..3 {
        assert!(serves_a_newcomer_at_once(&mut stage).await);
    }
    stage.wait(20.0).await;
    assert_eq!(stage.calls_of("editmessagetext"), people.len());
}

#[tokio::test(start_paused = true)]
async fn a_reply_that_is_waiting_at_a_stop_comes_once_after_the_start() {
    let mut stage = Stage::simulated(&[]).await;
    let ada = stage.person("Ada", "en").await;
    stage.act(|world| world.flood(ada, Duration::from_secs(30))).await;
    stage.says(ada, ada, "/rules").await;
    for _ in 0..3 {
        stage.restart().await;
        stage.wait(20.0).await;
    }
    assert_eq!(stage.transcript(ada).matches("Black sixes").count(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_clock_that_is_13_hours_fast_refuses_nothing_and_is_named_in_the_log() {
    let mut machine = Machine::new().await;
    let behind = Timestamp::now() - SignedDuration::from_hours(13);
    machine.sandbox = Sandbox::start(Clock::simulated(behind)).await.unwrap();
    let ada = machine.sandbox.act(|world| world.add_person("Ada", Some("en")));
    machine.says(ada, ada, "/new");
    machine.start_bot();
    machine.until_shown(ada, "Round 1 of 22").await;
    machine.until(|world| prompt(world, &[ada], &Moved::new()).is_some()).await;
    machine.says(ada, ada, "0");
    machine.until_shown(ada, "Round 2 of 22").await;
    assert!(machine.log().contains("fast by Telegram's"), "{}", machine.log());
    machine.save(format!("TELOXIDE_TOKEN={TOKEN}"));
    assert!(machine.run(&["check"]).await.1.contains("fast by Telegram's"));
}
