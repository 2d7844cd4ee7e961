//! Taps that must change nothing, and say why.

use crate::harness::*;

const DEALS: &[&str] = &["AS | 7D | 6C", "9H AD | 7S 8S | KH 6C", "7H 8H 9H | 7S 8S 9S | 7C 8C 9C"];

/// Round 2, with the bids made and Вера to lead.
async fn after_bidding() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new").await;
    env.play(&[(anya, "1"), (borya, "0"), (vera, "0"), (vera, "1"), (anya, "1"), (borya, "0")])
        .await;
    (env, group, people)
}

#[tokio::test]
async fn a_card_tapped_early_works_once_the_turn_comes() {
    let (mut env, _, [anya, _, vera]) = after_bidding().await;
    let hand = env.last(anya);
    assert_eq!(env.toast(anya, anya, "9♥").await, ru!("refused-turn-play", name = "Вера"));
    env.play(&[(vera, "К♥")]).await;
    let answer = env.sends(anya, &hand, &data(&hand, "9♥")).await;
    assert_eq!(plain(&answer.text.unwrap()), ru!("notice-played", card = "9♥"));
}

#[tokio::test]
async fn a_player_must_still_follow_suit_after_a_restart() {
    let (mut env, _, [anya, _, vera]) = after_bidding().await;
    env.play(&[(vera, "К♥")]).await;
    env.restart().await;
    let writes = env.writes(anya).len();
    assert_eq!(env.toast(anya, anya, "Т♦").await, ru!("refused-follow", suit = "hearts"));
    assert_eq!(env.toast(vera, vera, "·").await, ru!("notice-blank"));
    assert_eq!((env.writes(anya).len(), env.moves()), (writes, 10));
}

#[tokio::test]
async fn a_double_tap_and_last_rounds_bid_make_no_extra_move() {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (_, [anya, borya, vera]) = env.friends_playing("/new").await;
    let hand = env.last(anya);
    let bid = data(&hand, "1");
    let taps = env.act(|world| [(); 2].map(|()| world.tap(anya, anya, hand.id, &bid))).await;
    let toasts =
        env.sandbox.look(|world| taps.map(|tap| world.answer(tap).unwrap().text.clone().unwrap()));
    assert_eq!(toasts, [ru!("notice-bid", bid = 1), ru!("refused-stale-button")]);

    env.play(&[(borya, "0"), (vera, "0"), (vera, "1")]).await;
    assert!(env.sends(anya, &hand, &bid).await.text.unwrap().shows(ru!("refused-stale-button")));
    assert_eq!(env.moves(), 7);
    assert_eq!(env.last(anya).id, hand.id);
    assert_shows(&env.last(anya), ru!("your-bid"));
}

#[tokio::test]
async fn a_button_on_an_outdated_copy_of_the_hand_fetches_the_current_one() {
    let (mut env, _, [.., vera]) = after_bidding().await;
    let old = env.last(vera);
    // After 48 hours the bot cannot delete the copy that it replaces.
    env.wait(49.0 * 3600.0).await;
    env.says(vera, vera, "/table").await;
    env.play(&[(vera, "К♥")]).await;
    let current = env.last(vera);
    assert!(
        env.sends(vera, &old, &data(&old, "6♣"))
            .await
            .text
            .unwrap()
            .shows(ru!("refused-stale-button"))
    );
    assert!(env.last(vera).id > current.id);
    assert_eq!(env.last(vera).text, current.text);
}

#[tokio::test]
async fn spectators_and_made_up_data_get_a_toast_and_change_nothing() {
    let (mut env, group, [anya, _, vera]) = after_bidding().await;
    let gleb = env.person("Глеб", "ru").await;
    let other_group = env.group("Чужая", gleb).await;
    let lead = data(&env.last(vera), "К♥");
    let chats = [group, other_group, anya, vera, gleb];
    let before = chats.map(|chat| env.writes(chat).len());

    for (person, chat, data, why) in [
        (gleb, group, &*lead, ru!("refused-not-seated")),
        (gleb, gleb, &lead, ru!("refused-not-seated")),
        (anya, anya, &lead, ru!("refused-turn-play", name = "Вера")),
        (vera, vera, "move:1:3:AD", ru!("refused-not-held")),
        (vera, vera, "move:1:3:6C:take", ru!("refused-call-unexpected")),
        (vera, vera, "move:1:3:1", ru!("refused-bids-over")),
        (vera, vera, "move:1:4:KH", ru!("refused-stale-button")),
        (vera, vera, "move:2:0:0", ru!("refused-not-seated")),
        (vera, vera, "move:-9223372036854775808:0:0", ru!("refused-not-seated")),
        (vera, vera, "'; DROP TABLE moves; --", ru!("notice-unknown-button")),
        (vera, vera, "restart:1:4", ru!("notice-unknown-button")),
        (vera, vera, "export:1", ru!("refused-not-over-yet")),
        (vera, group, "export:1", ru!("refused-not-over-yet")),
        (vera, vera, "page:round:1:1", ru!("refused-not-over-yet")),
        (gleb, group, "page:round:1:2", ru!("refused-not-over-yet")),
        (vera, group, "rematch:1", ru!("notice-unknown-button")),
        (gleb, group, "stop:1", ru!("refused-may-not-stop")),
        (gleb, group, "sit:1", ru!("refused-table-full")),
        (gleb, gleb, "show:1", ru!("refused-not-seated")),
        (gleb, gleb, "score:1", ru!("refused-not-seated")),
        (gleb, other_group, "stop:1", ru!("notice-unknown-button")),
        (gleb, other_group, "score:1", ru!("notice-unknown-button")),
    ] {
        let toast = env.sends(person, &env.last(chat), data).await.text.unwrap();
        assert!(toast.shows(why), "{data}: {toast}");
    }
    assert_eq!((chats.map(|chat| env.writes(chat).len()), env.moves()), (before, 9));
}

#[tokio::test]
async fn made_up_data_cannot_have_a_message_deleted() {
    let (mut env, group, [anya, ..]) = after_bidding().await;
    let before = env.messages(group);
    env.sends(anya, &before[2], "playon:1").await;
    assert_eq!(env.messages(group), before);
}
