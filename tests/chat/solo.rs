//! A solo game's settings, and the commands that mean something else there.

use crate::harness::*;

async fn playing(command: &str) -> (TestEnv, i64) {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, command).await;
    (env, ada)
}

#[tokio::test]
async fn a_rule_reaches_the_game_that_has_not_begun_and_keeps_its_length() {
    let (mut env, ada) = playing("/new 4").await;
    env.taps(ada, ada, en!("button-settings")).await;
    assert!(button(&env.last(ada), ticked(EN.length_choice(8, 10))).is_some());
    env.taps(ada, ada, en!("choice-must-trump")).await;
    assert_shows(&env.hand(ada), en!("rule-must-trump"));
    env.taps(ada, ada, en!("button-play")).await;
    assert_shows(&env.last(ada), EN.round(1, 8));
    env.restart().await;
    env.play_out(&[ada]).await;
    let rules = replayed(&env.asks(ada, ada, "/export").await).1.rules;
    assert_eq!((rules.top(), rules.must_trump), (4, true));
}

#[tokio::test]
async fn a_new_length_keeps_the_first_card_and_its_record_matches_its_code() {
    let (mut env, ada) = playing("/new").await;
    let cards = |env: &TestEnv| {
        env.hand(ada).text.lines().find(|l| l.shows_first(en!("your-cards"))).map(plain)
    };
    let before = cards(&env).unwrap();
    env.sends(ada, &env.hand(ada), "choose:top:2").await;
    assert_shows(&env.hand(ada), EN.round(1, 4));
    assert_eq!(cards(&env), Some(before));
    let code = code(&env.hand(ada));
    env.play_out(&[ada]).await;
    let export = env.asks(ada, ada, "/export").await;
    assert!(replayed(&export).1.is_complete() && export.file.unwrap().1.contains(&code));
}

#[tokio::test]
async fn a_rematch_takes_new_settings_and_otherwise_keeps_its_length() {
    let (mut env, ada) = playing("/new 1").await;
    env.make_move(&[ada]).await;
    let toast = env.sends(ada, &env.hand(ada), "choose:must_trump:on").await.text;
    assert_eq!(toast.unwrap(), en!("notice-saved-for-later"));
    env.play_out(&[ada]).await;
    env.taps(ada, ada, en!("button-rematch")).await;
    assert_shows(&env.hand(ada), joined([EN.round(1, 2), " "]));
    assert_shows(&env.hand(ada), en!("rule-must-trump"));
    env.play_out(&[ada]).await;
    env.sends(ada, &env.last(ada), "choose:top:11").await;
    env.taps(ada, ada, en!("button-rematch")).await;
    assert_shows(&env.hand(ada), EN.round(1, 22));
}

#[tokio::test]
async fn leave_offers_to_stop_a_solo_game_and_never_picks_a_groups_match_unasked() {
    let (mut env, ada) = playing("/new").await;
    assert!(button(&env.asks(ada, ada, "/leave").await, en!("button-stop")).is_some());
    let (group, [anya, borya, _]) = env.friends().await;
    env.sit(group, &[anya, borya, ada], "/new").await;
    assert_eq!(
        labels(&env.asks(ada, ada, "/leave").await),
        [awaited(en!("solo-game")), EN.title("Пятница")]
    );
    assert_eq!(env.count("SELECT count(*) FROM guests"), 4);
}

#[tokio::test]
async fn a_hint_marks_a_match_only_after_a_yes() {
    let (mut env, ada) = playing("/hint").await;
    assert_shows(&env.last(ada), en!("notice-no-game-to-hint"));
    env.says(ada, ada, "/new").await;
    let is_marked = |env: &TestEnv| env.count("SELECT hinted FROM matches") == 1;
    env.says(ada, ada, "/hint").await;
    assert!(!is_marked(&env));
    env.taps(ada, ada, en!("button-no-hint")).await;
    assert!(!env.taps(ada, ada, en!("button-hint")).await.alert && !is_marked(&env));
    assert!(env.taps(ada, ada, en!("button-take-hint")).await.alert && is_marked(&env));
    assert_eq!(env.last(ada), env.hand(ada));
}
