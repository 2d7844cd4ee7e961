//! A repeat within half a second does nothing, and a quick choice still counts.

use alenkin::testing::Message;

use crate::stage::*;

/// Ada has just been dealt a solo game, and her chat has its whole budget.
async fn solo(settings: &[(&'static str, &'static str)]) -> (Stage, i64) {
    let mut stage = Stage::with(seeded(), settings).await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 1").await;
    stage.idle(5.0, 1.0).await;
    (stage, ada)
}

/// Taps a button, and `gap` seconds later this button of the hand that has come meanwhile.
async fn taps_twice(stage: &mut Stage, first: (&Message, &str), gap: f64, second: &str) {
    let person = first.0.chat;
    stage.sends(person, first.0, &data(first.0, first.1)).await;
    stage.wait(gap).await;
    let hand = stage.hand(person);
    assert_ne!(hand.buttons, first.0.buttons, "the next turn has come");
    stage.sends_at_once(person, &hand, &data(&hand, second)).await;
}

#[tokio::test]
async fn a_double_tap_makes_one_move_and_a_quick_second_move_counts() {
    for (settings, gap, moves) in
        [(&[LIMITS_ON][..], 0.3, 1), (&[LIMITS_ON], 0.6, 2), (&[], 0.0, 2)]
    {
        let (mut stage, ada) = solo(settings).await;
        let hand = stage.hand(ada);
        taps_twice(&mut stage, (&hand, "1"), gap, "1").await;
        assert_eq!(stage.moves_by("person"), moves, "{gap}");
    }
}

#[tokio::test]
async fn a_double_tap_on_rematch_or_play_neither_bids_nor_asks_for_a_hint() {
    for (label, next) in [("🔁 Rematch", "0"), ("▶ Play against bots", "💡 Hint")] {
        let (mut stage, ada) = solo(&[LIMITS_ON]).await;
        stage.play_out(&[ada]).await;
        stage.idle(5.0, 1.0).await;
        let message = stage.newest(ada, |message| button(message, label).is_some());
        taps_twice(&mut stage, (&message, label), 0.2, next).await;
        stage.idle(5.0, 1.0).await;
        assert_eq!((stage.moves_by("person"), stage.last(ada)), (2, stage.hand(ada)));
        assert_eq!(stage.count("SELECT sum(hinted) FROM matches"), 0);
    }
}

#[tokio::test]
async fn a_bid_that_is_typed_twice_is_made_once() {
    for (gap, moves) in [(0.3, 1), (0.6, 2)] {
        let (mut stage, ada) = solo(&[LIMITS_ON]).await;
        stage.says(ada, ada, "1").await;
        stage.wait(gap).await;
        stage.says(ada, ada, "1").await;
        assert_eq!(stage.moves_by("person"), moves, "{gap}");
    }
}

#[tokio::test]
async fn another_button_of_the_same_screen_counts_at_once() {
    let (mut stage, ada) = solo(&[LIMITS_ON]).await;
    let hand = stage.hand(ada);
    for label in ["Expert", "1"] {
        stage.sends_at_once(ada, &hand, &data(&hand, label)).await;
    }
    assert_eq!(stage.moves_by("person"), 1);
}
