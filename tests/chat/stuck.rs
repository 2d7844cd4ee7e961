//! A lost hand, a broken promise or a bad stored value leaves no table waiting.

use crate::stage::*;

#[tokio::test]
async fn a_hand_deleted_on_one_side_comes_anew_when_asked_for_and_with_each_alert() {
    for way in ["/table", "/table in the group", "an alert", "an alert with no sound"] {
        let mut stage = Stage::new().await;
        let (group, [anya, ..]) = stage.friends_playing("/new").await;
        if way == "an alert with no sound" {
            stage.sends(anya, &stage.hand(anya), "choose:alerts:off").await;
        }
        let hand = stage.hand(anya);
        stage.act(|world| world.delete_for_oneself(anya, hand.id)).await;
        match way {
            "/table" => stage.says(anya, anya, "/table").await,
            "/table in the group" => stage.says(anya, group, "/table").await,
            _ => stage.idle(45.0, 5.0).await,
        }
        assert!(stage.one_moves(&[anya]).await, "{way}");
    }
}

#[tokio::test]
async fn a_panic_while_saving_closes_the_table_and_is_not_tried_for_ever() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 1").await;
    stage.play_out(&[ada]).await;
    // Adding to this count overflows, and no retry can help. Only a debug build checks for that.
    stage.execute("UPDATE figures SET figures = json_set(figures, '$.matches', 4294967295)");
    stage.says(ada, ada, "/new 1").await;
    stage.play(&[(ada, "0")]).await;
    stage.taps(ada, ada, "0").await;
    stage.idle(5.0, 1.0).await;
    assert_eq!(stage.count("SELECT count(*) FROM tables WHERE phase = 'playing'"), 0);
    assert_eq!(stage.transcript(ada).contains("cannot go on"), cfg!(debug_assertions));
}

#[tokio::test]
async fn a_setting_that_cannot_be_read_spoils_no_other() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    for choice in ["top 4", "language en", "must_trump on"] {
        stage.says(anya, group, &format!("/settings {choice}")).await;
    }
    let before = stage.asks(anya, group, "/settings").await;
    stage.shut_down().await;
    stage.execute(
        "UPDATE chats SET settings = json_set(settings, '$.setup.pace', 'lunar', '$.pins', 7,
                                              '$.setup.rules.sixes', 'blue')",
    );
    stage.restart().await;
    assert_eq!(stage.asks(anya, group, "/settings").await.buttons, before.buttons);
}
