//! A solo game's settings, and the commands that mean something else there.

use crate::{cues::code, matches::replayed, stage::*};

async fn playing(command: &str) -> (Stage, i64) {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, command).await;
    (stage, ada)
}

#[tokio::test]
async fn a_rule_reaches_the_game_that_has_not_begun_and_keeps_its_length() {
    let (mut stage, ada) = playing("/new 4").await;
    stage.taps(ada, ada, "⚙ Settings").await;
    assert!(button(&stage.last(ada), "✓ 8 rounds, 10 min").is_some());
    stage.taps(ada, ada, "Must trump").await;
    assert_shows(&stage.hand(ada), "Must trump");
    stage.taps(ada, ada, "▶ Play against bots").await;
    assert_shows(&stage.last(ada), "Round 1 of 8");
    stage.restart().await;
    stage.play_out(&[ada]).await;
    let rules = replayed(&stage.asks(ada, ada, "/export").await).1.rules;
    assert_eq!((rules.top(), rules.must_trump), (4, true));
}

#[tokio::test]
async fn a_new_length_keeps_the_first_card_and_its_record_matches_its_code() {
    let (mut stage, ada) = playing("/new").await;
    let cards = |stage: &Stage| {
        stage.hand(ada).text.lines().find(|l| l.starts_with("Your cards")).map(plain)
    };
    let before = cards(&stage).unwrap();
    stage.sends(ada, &stage.hand(ada), "choose:top:2").await;
    assert_shows(&stage.hand(ada), "Round 1 of 4");
    assert_eq!(cards(&stage), Some(before));
    let code = code(&stage.hand(ada));
    stage.play_out(&[ada]).await;
    let export = stage.asks(ada, ada, "/export").await;
    assert!(replayed(&export).1.is_complete() && export.file.unwrap().1.contains(&code));
}

#[tokio::test]
async fn a_rematch_takes_new_settings_and_otherwise_keeps_its_length() {
    let (mut stage, ada) = playing("/new 1").await;
    stage.one_moves(&[ada]).await;
    let toast = stage.sends(ada, &stage.hand(ada), "choose:must_trump:on").await.text;
    assert_eq!(toast.unwrap(), "Saved for your next game.");
    stage.play_out(&[ada]).await;
    stage.taps(ada, ada, "🔁 Rematch").await;
    assert_shows(&stage.hand(ada), "Round 1 of 2 ");
    assert_shows(&stage.hand(ada), "Must trump");
    stage.play_out(&[ada]).await;
    stage.sends(ada, &stage.last(ada), "choose:top:11").await;
    stage.taps(ada, ada, "🔁 Rematch").await;
    assert_shows(&stage.hand(ada), "Round 1 of 22");
}

#[tokio::test]
async fn leave_offers_to_stop_a_solo_game_and_never_picks_a_groups_match_unasked() {
    let (mut stage, ada) = playing("/new").await;
    assert!(button(&stage.asks(ada, ada, "/leave").await, "Yes, stop").is_some());
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.sit(group, &[anya, borya, ada], "/new").await;
    assert_eq!(labels(&stage.asks(ada, ada, "/leave").await), ["🔔 Against bots", "“Пятница”"]);
    assert_eq!(stage.count("SELECT count(*) FROM guests"), 4);
}

#[tokio::test]
async fn a_hint_marks_a_match_only_after_a_yes() {
    let (mut stage, ada) = playing("/hint").await;
    assert_shows(&stage.last(ada), "you have none in play");
    stage.says(ada, ada, "/new").await;
    let is_marked = |stage: &Stage| stage.count("SELECT hinted FROM matches") == 1;
    stage.says(ada, ada, "/hint").await;
    assert!(!is_marked(&stage));
    stage.taps(ada, ada, "No, thanks").await;
    assert!(!stage.taps(ada, ada, "💡 Hint").await.alert && !is_marked(&stage));
    assert!(stage.taps(ada, ada, "💡 Show the hint").await.alert && is_marked(&stage));
    assert_eq!(stage.last(ada), stage.hand(ada));
}
