//! Taps that must change nothing, and say why.

use crate::stage::*;

const DEALS: &[&str] = &["AS | 7D | 6C", "9H AD | 7S 8S | KH 6C", "7H 8H 9H | 7S 8S 9S | 7C 8C 9C"];

/// Round 2, with the bids made and Вера to lead.
async fn after_bidding() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage
        .play(&[(anya, "1"), (borya, "0"), (vera, "0"), (vera, "1"), (anya, "1"), (borya, "0")])
        .await;
    (stage, group, people)
}

#[tokio::test]
async fn a_card_tapped_early_works_once_the_turn_comes() {
    let (mut stage, _, [anya, _, vera]) = after_bidding().await;
    let hand = stage.last(anya);
    assert_eq!(stage.toast(anya, anya, "9♥").await, "Не ваша очередь: ходит Вера.");
    stage.play(&[(vera, "К♥")]).await;
    let answer = stage.sends(anya, &hand, &data(&hand, "9♥")).await;
    assert_eq!(plain(&answer.text.unwrap()), "Сыграно: 9♥");
}

#[tokio::test]
async fn a_player_must_still_follow_suit_after_a_restart() {
    let (mut stage, _, [anya, _, vera]) = after_bidding().await;
    stage.play(&[(vera, "К♥")]).await;
    stage.restart().await;
    let writes = stage.writes(anya).len();
    assert_eq!(stage.toast(anya, anya, "Т♦").await, "Нужно ходить в масть: у вас есть черви.");
    assert_eq!(stage.toast(vera, vera, "·").await, "Эта карта уже сыграна.");
    assert_eq!((stage.writes(anya).len(), stage.moves()), (writes, 10));
}

#[tokio::test]
async fn a_double_tap_and_last_rounds_bid_make_no_extra_move() {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (_, [anya, borya, vera]) = stage.friends_playing("/new").await;
    let hand = stage.last(anya);
    let bid = data(&hand, "1");
    let taps = stage.act(|world| [(); 2].map(|()| world.tap(anya, anya, hand.id, &bid))).await;
    let toasts = stage
        .sandbox
        .look(|world| taps.map(|tap| world.answer(tap).unwrap().text.clone().unwrap()));
    assert_eq!(toasts, ["Ваш заказ: 1", "Эта кнопка устарела: тот ход уже сделан."]);

    stage.play(&[(borya, "0"), (vera, "0"), (vera, "1")]).await;
    assert!(stage.sends(anya, &hand, &bid).await.text.unwrap().contains("устарела"));
    assert_eq!(stage.moves(), 7);
    assert_eq!(stage.last(anya).id, hand.id);
    assert_shows(&stage.last(anya), "👉 Ваш заказ");
}

#[tokio::test]
async fn a_button_on_an_outdated_copy_of_the_hand_fetches_the_current_one() {
    let (mut stage, _, [.., vera]) = after_bidding().await;
    let old = stage.last(vera);
    // After 48 hours the bot cannot delete the copy that it replaces.
    stage.wait(49.0 * 3600.0).await;
    stage.says(vera, vera, "/table").await;
    stage.play(&[(vera, "К♥")]).await;
    let current = stage.last(vera);
    assert!(stage.sends(vera, &old, &data(&old, "6♣")).await.text.unwrap().contains("устарела"));
    assert!(stage.last(vera).id > current.id);
    assert_eq!(stage.last(vera).text, current.text);
}

#[tokio::test]
async fn spectators_and_made_up_data_get_a_toast_and_change_nothing() {
    let (mut stage, group, [anya, _, vera]) = after_bidding().await;
    let gleb = stage.person("Глеб", "ru").await;
    let other_group = stage.group("Чужая", gleb).await;
    let lead = data(&stage.last(vera), "К♥");
    let chats = [group, other_group, anya, vera, gleb];
    let before = chats.map(|chat| stage.writes(chat).len());

    for (person, chat, data, why) in [
        (gleb, group, &*lead, "не сидите"),
        (gleb, gleb, &lead, "не сидите"),
        (anya, anya, &lead, "Не ваша очередь"),
        (vera, vera, "move:1:3:AD", "нет этой карты"),
        (vera, vera, "move:1:3:6C:take", "только шаху"),
        (vera, vera, "move:1:3:1", "Заказы сделаны"),
        (vera, vera, "move:1:4:KH", "устарела"),
        (vera, vera, "move:2:0:0", "не сидите"),
        (vera, vera, "move:-9223372036854775808:0:0", "не сидите"),
        (vera, vera, "'; DROP TABLE moves; --", "Такой кнопки"),
        (vera, vera, "restart:1:4", "Такой кнопки"),
        (vera, vera, "export:1", "когда партия закончится"),
        (vera, group, "export:1", "когда партия закончится"),
        (vera, vera, "page:round:1:1", "когда партия закончится"),
        (gleb, group, "page:round:1:2", "когда партия закончится"),
        (vera, group, "rematch:1", "Такой кнопки"),
        (gleb, group, "stop:1", "только её игроки"),
        (gleb, group, "sit:1", "места заняты"),
        (gleb, gleb, "show:1", "не сидите"),
        (gleb, gleb, "score:1", "не сидите"),
        (gleb, other_group, "stop:1", "Такой кнопки"),
        (gleb, other_group, "score:1", "Такой кнопки"),
    ] {
        let toast = stage.sends(person, &stage.last(chat), data).await.text.unwrap();
        assert!(toast.contains(why), "{data}: {toast}");
    }
    assert_eq!((chats.map(|chat| stage.writes(chat).len()), stage.moves()), (before, 9));
}

#[tokio::test]
async fn made_up_data_cannot_have_a_message_deleted() {
    let (mut stage, group, [anya, ..]) = after_bidding().await;
    let before = stage.messages(group);
    stage.sends(anya, &before[2], "playon:1").await;
    assert_eq!(stage.messages(group), before);
}
