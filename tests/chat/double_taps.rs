//! A repeat within half a second does nothing, and a quick choice still counts.

use alenkin::testing::Message;

use crate::harness::*;

/// Ada has just been dealt a solo game, and her chat has its whole budget.
async fn solo(settings: &[(&'static str, &'static str)]) -> (TestEnv, i64) {
    let mut env = TestEnv::with(seeded(), settings).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 1").await;
    env.idle(5.0, 1.0).await;
    (env, ada)
}

/// Taps a button, and `gap` seconds later this button of the hand that has come meanwhile.
async fn taps_twice(env: &mut TestEnv, first: (&Message, &str), gap: f64, second: &str) {
    let person = first.0.chat;
    env.sends(person, first.0, &data(first.0, first.1)).await;
    env.wait(gap).await;
    let hand = env.hand(person);
    assert_ne!(hand.buttons, first.0.buttons, "the next turn has come");
    env.sends_at_once(person, &hand, &data(&hand, second)).await;
}

#[tokio::test]
async fn a_double_tap_makes_one_move_and_a_quick_second_move_counts() {
    for (settings, gap, moves) in
        [(&[LIMITS_ON][..], 0.3, 1), (&[LIMITS_ON], 0.6, 2), (&[], 0.0, 2)]
    {
        let (mut env, ada) = solo(settings).await;
        let hand = env.hand(ada);
        taps_twice(&mut env, (&hand, "1"), gap, "1").await;
        assert_eq!(env.moves_by("person"), moves, "{gap}");
    }
}

#[tokio::test]
async fn a_double_tap_on_rematch_or_play_neither_bids_nor_asks_for_a_hint() {
    for (label, next) in [(en!("button-rematch"), "0"), (en!("button-play"), en!("button-hint"))] {
        let (mut env, ada) = solo(&[LIMITS_ON]).await;
        env.play_out(&[ada]).await;
        env.idle(5.0, 1.0).await;
        let message = env.newest(ada, |message| button(message, label).is_some());
        taps_twice(&mut env, (&message, label), 0.2, next).await;
        env.idle(5.0, 1.0).await;
        assert_eq!((env.moves_by("person"), env.last(ada)), (2, env.hand(ada)));
        assert_eq!(env.count("SELECT sum(hinted) FROM matches"), 0);
    }
}

#[tokio::test]
async fn a_bid_that_is_typed_twice_is_made_once() {
    for (gap, moves) in [(0.3, 1), (0.6, 2)] {
        let (mut env, ada) = solo(&[LIMITS_ON]).await;
        env.says(ada, ada, "1").await;
        env.wait(gap).await;
        env.says(ada, ada, "1").await;
        assert_eq!(env.moves_by("person"), moves, "{gap}");
    }
}

#[tokio::test]
async fn another_button_of_the_same_screen_counts_at_once() {
    let (mut env, ada) = solo(&[LIMITS_ON]).await;
    let hand = env.hand(ada);
    for label in [en!("choice-expert"), "1"] {
        env.sends_at_once(ada, &hand, &data(&hand, label)).await;
    }
    assert_eq!(env.moves_by("person"), 1);
}
