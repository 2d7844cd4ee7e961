//! A lost hand, a panic or a bad stored value leaves no table waiting.

use crate::harness::*;

#[tokio::test]
async fn a_hand_deleted_on_one_side_comes_anew_when_asked_for_and_with_each_alert() {
    for way in ["/table", "/table in the group", "an alert", "an alert with no sound"] {
        let mut env = TestEnv::new().await;
        let (group, [anya, ..]) = env.friends_playing("/new").await;
        if way == "an alert with no sound" {
            env.sends(anya, &env.hand(anya), "choose:alerts:off").await;
        }
        let hand = env.hand(anya);
        env.act(|world| world.delete_for_oneself(anya, hand.id)).await;
        match way {
            "/table" => env.says(anya, anya, "/table").await,
            "/table in the group" => env.says(anya, group, "/table").await,
            _ => env.idle(45.0, 5.0).await,
        }
        assert!(env.make_move(&[anya]).await, "{way}");
    }
}

#[tokio::test]
async fn a_panic_while_saving_closes_the_table_and_is_not_tried_for_ever() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 1").await;
    env.play_out(&[ada]).await;
    // Adding to this count overflows, and no retry can help. Only a debug build checks for that.
    env.execute("UPDATE figures SET figures = json_set(figures, '$.matches', 4294967295)");
    env.says(ada, ada, "/new 1").await;
    env.play(&[(ada, "0")]).await;
    env.taps(ada, ada, "0").await;
    env.idle(5.0, 1.0).await;
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE phase = 'playing'"), 0);
    assert_eq!(env.transcript(ada).shows(en!("damaged")), cfg!(debug_assertions));
}

#[tokio::test]
async fn a_setting_that_cannot_be_read_spoils_no_other() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    for choice in ["top 4", "language en", "must_trump on"] {
        env.says(anya, group, &format!("/settings {choice}")).await;
    }
    let before = env.asks(anya, group, "/settings").await;
    env.shut_down().await;
    env.execute(
        "UPDATE chats SET settings = json_set(settings, '$.setup.pace', 'lunar', '$.pins', 7,
                                              '$.setup.rules.sixes', 'blue')",
    );
    env.restart().await;
    assert_eq!(env.asks(anya, group, "/settings").await.buttons, before.buttons);
}
