//! Pacing, flood waits and lost messages.

use std::time::Duration;

use crate::stage::*;

#[tokio::test]
async fn a_flood_wait_delays_one_chat_and_only_the_newest_screen_follows() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new").await;
    let before = stage.writes(group).len();
    stage.act(|world| world.flood(group, Duration::from_secs(30))).await;
    // Two whole rounds, and the bids of the third.
    for _ in 0..12 {
        assert!(stage.one_moves(&people).await);
    }
    assert_shows(&stage.last(anya), "Кон 3 из 22");
    stage.wait(29.9).await;
    assert_eq!(stage.writes(group).len(), before);
    let refused = stage
        .sandbox
        .look(|world| world.calls().iter().filter(|call| call.refusal.is_some()).count());
    assert_eq!(refused, 1);

    stage.wait(0.1).await;
    assert_eq!(stage.writes(group).len(), before + 3);
    let [.., first, second, third] = &stage.messages(group)[..] else { panic!() };
    assert!(first.text.starts_with("Кон 1") && first.buttons.is_empty());
    assert!(second.text.starts_with("Кон 2") && second.buttons.is_empty());
    assert_shows(third, "⏳ Ходит");
}

#[tokio::test]
async fn play_runs_ahead_of_the_groups_budget_and_each_round_gets_one_message() {
    let mut stage = Stage::with(seeded(), &[LIMITS_ON]).await;
    let (group, people) = stage.friends_playing("/new 4").await;
    stage.wait(5.0).await;
    let (mut taps, mut steps) = (0, 0);
    while taps < 60 {
        taps += usize::from(stage.one_moves(&people).await);
        stage.wait(0.35).await;
        steps += 1;
        assert!(steps < 150, "the players are being kept waiting");
    }
    for _ in 0..12 {
        stage.wait(3.05).await;
    }

    let headings: Vec<_> =
        stage.messages(group).into_iter().filter(|m| m.silent).map(|m| m.text).collect();
    assert_eq!(headings.len(), 8);
    for (number, text) in (1..).zip(headings) {
        assert!(text.starts_with(&format!("Кон {number} из 8")) && text.contains(" · +"), "{text}");
    }
    assert_shows(&stage.last(group), "Партия окончена");
    let writes = stage.writes(group);
    assert!(writes.windows(2).all(|pair| pair[1] - pair[0] > Duration::from_secs(3)), "{writes:?}");
    for person in people {
        let writes = stage.writes(person);
        assert!(
            writes.windows(5).all(|five| five[4] - five[0] > Duration::from_secs(2)),
            "{writes:?}"
        );
    }
}

#[tokio::test]
async fn a_turn_does_not_wait_with_a_hand_that_was_asked_for_behind_other_replies() {
    let mut stage = Stage::with(seeded(), &[LIMITS_ON]).await;
    let anya = stage.regular("Аня", "ru").await;
    stage.says(anya, anya, "/new 4").await;
    stage.idle(10.0, 1.0).await;
    let first_hand = stage.hand(anya).id;
    for command in ["/help", "/stats", "/top", "/rules", "/privacy", "/history", "/score", "/table"]
    {
        stage.says(anya, anya, command).await;
    }
    assert!(stage.one_moves(&[anya]).await);
    stage.wait(1.05).await;
    assert_shows(&stage.hand(anya), "Кон 2 из 8");
    assert_eq!(stage.hand(anya).id, first_hand);
    stage.idle(10.0, 1.0).await;
    assert_shows(&stage.last(anya), "Кон 2 из 8");
}

#[tokio::test]
async fn the_overall_limit_holds_and_serves_the_prompt_first() {
    let settings = [LIMITS_ON, ("ALENKIN_CALLS_PER_SECOND", "1")];
    let mut stage = Stage::with(seeded(), &settings).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    for _ in 0..3 {
        stage.wait(1.05).await;
    }
    stage.sit(group, &people, "/new").await;
    for _ in 0..20 {
        stage.wait(1.05).await;
    }
    stage.says(vera, vera, "/rules").await;
    stage.play(&[(anya, "0")]).await;
    let counts = |stage: &Stage| [group, anya, borya, vera].map(|chat| stage.writes(chat).len());
    let mut expected = counts(&stage);
    stage.wait(1.05).await;
    expected[2] += 1;
    assert_eq!(counts(&stage), expected);
    assert!(stage.one_moves(&people[1..2]).await);
}

#[tokio::test]
async fn posts_and_screens_that_are_owed_go_out_after_a_restart() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends_playing("/new 1").await;
    stage.act(|world| world.flood(group, Duration::from_secs(600))).await;
    stage.play_out(&people).await;
    stage.restart().await;
    stage.wait(600.0).await;
    let starts: Vec<_> =
        stage.messages(group).iter().map(|m| m.text.lines().next().unwrap().to_owned()).collect();
    assert_eq!(
        starts[2..],
        ["Кон 1 из 2 · по 1 карте", "Кон 2 из 2 · по 1 карте · очки ×3", "🏁 Партия окончена"]
    );
}

#[tokio::test]
async fn a_restart_redraws_nothing_that_is_up_to_date() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends().await;
    // A table whose clock is running is taken up after every restart.
    stage.sit_choosing(group, &people, "/new", &["Не спеша"]).await;
    stage.one_moves(&people).await;
    let edits = |stage: &Stage| {
        stage.sandbox.look(|world| {
            world.calls().iter().filter(|call| call.method.contains("message")).count()
        })
    };
    let before = edits(&stage);
    stage.restart().await;
    assert_eq!(edits(&stage), before);

    // Nor is a table that has left memory any different.
    stage.one_moves(&people).await;
    stage.wait(3600.0).await;
    assert!(stage.one_moves(&people).await);
    assert_shows(&stage.last(group), "Кон 2 из 22");
}

#[tokio::test]
async fn a_deleted_table_or_hand_is_sent_anew() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends_playing("/new").await;
    for message in [stage.last(group), stage.last(borya)] {
        stage.act(|world| world.delete(message.chat, message.id)).await;
    }
    stage.play(&[(anya, "0")]).await;
    assert_shows(&stage.last(group), "Заказывает Боря");
    assert_shows(&stage.last(borya), "👉 Ваш заказ");
}
