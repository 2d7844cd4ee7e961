//! Pacing, flood waits and lost messages.

use std::time::Duration;

use crate::harness::*;

#[tokio::test]
async fn a_flood_wait_delays_one_chat_and_only_the_newest_screen_follows() {
    let mut env = TestEnv::over_http().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new").await;
    let before = env.writes(group).len();
    env.act(|world| world.flood(group, Duration::from_secs(30))).await;
    // Two whole rounds, and the bids of the third.
    for _ in 0..12 {
        assert!(env.make_move(&people).await);
    }
    assert_shows(&env.last(anya), RU.round(3, 22));
    env.wait(29.9).await;
    assert_eq!(env.writes(group).len(), before);
    let refused = env
        .sandbox
        .look(|world| world.calls().iter().filter(|call| call.refusal.is_some()).count());
    assert_eq!(refused, 1);

    env.wait(0.1).await;
    assert_eq!(env.writes(group).len(), before + 3);
    let [.., first, second, third] = &env.messages(group)[..] else { panic!() };
    assert!(first.shows_first(ru!("round-number", number = 1, ..)) && first.buttons.is_empty());
    assert!(second.shows_first(ru!("round-number", number = 2, ..)) && second.buttons.is_empty());
    assert_shows(third, joined(["⏳ ", ru!("turn-play", ..)]));
}

#[tokio::test]
async fn play_runs_ahead_of_the_groups_budget_and_each_round_gets_one_message() {
    let mut env = TestEnv::with(seeded(), &[LIMITS_ON]).await;
    let (group, people) = env.friends_playing("/new 4").await;
    env.wait(5.0).await;
    let (mut taps, mut steps) = (0, 0);
    while taps < 60 {
        taps += usize::from(env.make_move(&people).await);
        env.wait(0.35).await;
        steps += 1;
        assert!(steps < 150, "the players are being kept waiting");
    }
    for _ in 0..12 {
        env.wait(3.05).await;
    }

    let headings: Vec<_> =
        env.messages(group).into_iter().filter(|m| m.silent).map(|m| m.text).collect();
    assert_eq!(headings.len(), 8);
    for (number, text) in (1..).zip(headings) {
        assert!(text.shows_first(RU.round(number, 8)) && text.contains(" · +"), "{text}");
    }
    assert_shows(&env.last(group), ru!("match-over"));
    let writes = env.writes(group);
    assert!(writes.windows(2).all(|pair| pair[1] - pair[0] > Duration::from_secs(3)), "{writes:?}");
    for person in people {
        let writes = env.writes(person);
        assert!(
            writes.windows(5).all(|five| five[4] - five[0] > Duration::from_secs(2)),
            "{writes:?}"
        );
    }
}

#[tokio::test]
async fn a_turn_does_not_wait_with_a_hand_that_was_asked_for_behind_other_replies() {
    let mut env = TestEnv::with(seeded(), &[LIMITS_ON]).await;
    let anya = env.briefed_person("Аня", "ru").await;
    env.says(anya, anya, "/new 4").await;
    env.idle(10.0, 1.0).await;
    let first_hand = env.hand(anya).id;
    for command in ["/help", "/stats", "/top", "/rules", "/privacy", "/history", "/score", "/table"]
    {
        env.says(anya, anya, command).await;
    }
    assert!(env.make_move(&[anya]).await);
    env.wait(1.05).await;
    assert_shows(&env.hand(anya), RU.round(2, 8));
    assert_eq!(env.hand(anya).id, first_hand);
    env.idle(10.0, 1.0).await;
    assert_shows(&env.last(anya), RU.round(2, 8));
}

#[tokio::test]
async fn the_overall_limit_holds_and_serves_the_prompt_first() {
    let settings = [LIMITS_ON, ("ALENKIN_CALLS_PER_SECOND", "1")];
    let mut env = TestEnv::with(seeded(), &settings).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    for _ in 0..3 {
        env.wait(1.05).await;
    }
    env.sit(group, &people, "/new").await;
    for _ in 0..20 {
        env.wait(1.05).await;
    }
    env.says(vera, vera, "/rules").await;
    env.play(&[(anya, "0")]).await;
    let counts = |env: &TestEnv| [group, anya, borya, vera].map(|chat| env.writes(chat).len());
    let mut expected = counts(&env);
    env.wait(1.05).await;
    expected[2] += 1;
    assert_eq!(counts(&env), expected);
    assert!(env.make_move(&people[1..2]).await);
}

#[tokio::test]
async fn posts_and_screens_that_are_owed_go_out_after_a_restart() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends_playing("/new 1").await;
    env.act(|world| world.flood(group, Duration::from_secs(600))).await;
    env.play_out(&people).await;
    env.restart().await;
    env.wait(600.0).await;
    let starts: Vec<_> =
        env.messages(group).iter().map(|m| m.text.lines().next().unwrap().to_owned()).collect();
    assert_eq!(starts[2..], [RU.heading(1, 2), RU.heading(2, 2), ru!("match-over")]);
}

#[tokio::test]
async fn a_restart_redraws_nothing_that_is_up_to_date() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends().await;
    // A table whose clock is running is taken up after every restart.
    env.sit_choosing(group, &people, "/new", &[ru!("choice-relaxed")]).await;
    env.make_move(&people).await;
    let edits = |env: &TestEnv| {
        env.sandbox.look(|world| {
            world.calls().iter().filter(|call| call.method.contains("message")).count()
        })
    };
    let before = edits(&env);
    env.restart().await;
    assert_eq!(edits(&env), before);

    // Nor is a table that has left memory any different.
    env.make_move(&people).await;
    env.wait(3600.0).await;
    assert!(env.make_move(&people).await);
    assert_shows(&env.last(group), RU.round(2, 22));
}

#[tokio::test]
async fn a_deleted_table_or_hand_is_sent_anew() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends_playing("/new").await;
    for message in [env.last(group), env.last(borya)] {
        env.act(|world| world.delete(message.chat, message.id)).await;
    }
    env.play(&[(anya, "0")]).await;
    assert_shows(&env.last(group), ru!("turn-bid", name = "Боря"));
    assert_shows(&env.last(borya), ru!("your-bid"));
}

#[tokio::test]
async fn in_quick_play_only_onlookers_screens_wait_and_in_slow_play_none_does() {
    let mut env = TestEnv::new().await;
    env.dependencies.onlookers_gap = Duration::from_secs(2);
    env.restart().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 4").await;
    env.make_move(&people).await;
    let writes = |env: &TestEnv| [anya, borya, vera, group].map(|chat| env.writes(chat).len());
    let mut before = writes(&env);
    let mut added = |env: &TestEnv| {
        let (old, new) = (std::mem::replace(&mut before, writes(env)), before);
        [0, 1, 2, 3].map(|chat| new[chat] - old[chat])
    };
    // Boris moves, and Vera is prompted.
    env.make_move(&people).await;
    assert_eq!(added(&env), [0, 1, 1, 0]);
    env.wait(2.0).await;
    assert_eq!(added(&env), [1, 0, 0, 1]);
    // The round's end is news to everybody.
    env.make_move(&people).await;
    assert_eq!(added(&env), [1, 1, 1, 2]);
    env.wait(2.0).await;
    env.make_move(&people).await;
    assert_eq!(added(&env), [1, 1, 1, 1]);
}
