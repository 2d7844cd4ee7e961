//! Hints, and the review of a match.

use alenkin::testing::Message;

use crate::stage::*;

const SURE_TRICKS: &[&str] = &["AD | 7S | 8C", "AD | 7S | 8C"];

fn is_marked(message: &Message) -> bool {
    message.text.contains("with hints")
}

#[tokio::test]
async fn a_hint_comes_as_an_alert_or_a_reply_and_marks_the_match() {
    let mut stage = Stage::with(dealing(SURE_TRICKS), &[]).await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 1").await;
    let hint =
        "💡 Bid 1\n0: made 0% · 1.0 points on average\n1: made 100% · 10.0 points on average";
    stage.taps(ada, ada, "💡 Hint").await;
    for label in ["💡 Show the hint", "💡 Hint"] {
        let answer = stage.taps(ada, ada, label).await;
        assert_eq!((answer.text.as_deref(), answer.alert), (Some(hint), true));
    }
    stage.says(ada, ada, "/HINT").await;
    let [.., reply, hand] = &stage.messages(ada)[..] else { panic!() };
    assert!(reply.text == hint && hand.text.contains('👉'));
    assert!(stage.moves() == 0 && is_marked(hand));

    stage.restart().await;
    stage.play_out(&[ada]).await;
    assert!(is_marked(&stage.last(ada)));
    for command in ["/history", "/score"] {
        assert!(is_marked(&stage.asks(ada, ada, command).await), "{command}");
    }
    assert!(stage.asks(ada, ada, "/export").await.file.unwrap().1.contains("\"hinted\":true"));
    stage.says(ada, ada, "/new 1").await;
    stage.play_out(&[ada]).await;
    assert!(!is_marked(&stage.last(ada)));
}

#[tokio::test]
async fn a_hint_with_nothing_to_choose_leaves_no_mark() {
    let mut stage = Stage::with(dealing(&["AD | 7S | 8C", "7H 7S | AH KH | 8H 8S"]), &[]).await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 2").await;
    stage.play(&[(ada, "1"), (ada, "0")]).await;
    assert_eq!(stage.toast(ada, ada, "💡 Hint").await, "💡 There is no choice: 7♥");
    assert_eq!(stage.count("SELECT hinted FROM matches"), 0);
}

#[tokio::test(start_paused = true)]
async fn a_hint_is_for_ones_own_turn() {
    let mut stage = Stage::simulated(&[]).await;
    stage.dependencies.choose_move =
        Some(std::sync::Arc::new(|_, _| Box::pin(std::future::pending())));
    stage.restart().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    assert_eq!(stage.toast(ada, ada, "💡 Hint").await, "Not your turn: Bot Leo is bidding.");
}

#[tokio::test]
async fn there_is_no_hint_in_a_groups_match_even_against_two_computers() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.says(anya, group, "/new").await;
    stage.says(anya, group, "/begin").await;
    let (hand, refusal) = (stage.hand(anya), "Подсказки есть только в игре с ботами");
    assert!(button(&hand, "💡 Подсказка").is_none());
    for chat in [anya, group] {
        assert_shows(&stage.asks(anya, chat, "/hint").await, refusal);
    }
    assert!(stage.sends(anya, &hand, "hint:1").await.text.unwrap().starts_with(refusal));
    // Nor for someone else's solo game.
    stage.says(borya, borya, "/new").await;
    assert_eq!(
        stage.sends(anya, &hand, "hint:2").await.text.unwrap(),
        "Вы не сидите за этим столом."
    );
    assert_eq!(stage.count("SELECT sum(hinted) FROM matches"), 0);
}

#[tokio::test]
async fn a_review_shows_what_was_done_what_is_better_and_the_cost() {
    let mut stage = Stage::with(dealing(SURE_TRICKS), &[]).await;
    let ada = stage.regular("Ada", "en").await;
    assert_shows(&stage.asks(ada, ada, "/review").await, "no ended match");
    stage.says(ada, ada, "/new 1").await;
    stage.play(&[(ada, "1")]).await;
    let early = stage.sends(ada, &stage.hand(ada), "review:1").await;
    assert_eq!(early.text.unwrap(), "The review comes once the match is over.");
    stage.play(&[(ada, "0")]).await;
    stage.taps(ada, ada, "🔍 Review").await;
    let review = stage.last(ada);
    for part in [
        "Your decisions: 2. One could be better.",
        "1. Cost: ≈27 points\nRound 2 of 2",
        "Your cards: A♦",
        "❌ You bid: 0\n✅ The expert prefers: 1\nThe bid is made 0% of the time your way, and 100%",
    ] {
        assert_shows(&review, part);
    }
    stage.restart().await;
    assert_eq!(stage.asks(ada, ada, "/review").await.text, review.text);

    let result = stage.newest(ada, |message| button(message, "🔍 Review").is_some());
    let before = stage.messages(ada).len();
    stage.act(|world| [(); 2].map(|()| world.tap(ada, ada, result.id, "review:1"))).await;
    assert_eq!(stage.messages(ada).len(), before + 1, "a double tap brings one review");
}

#[tokio::test]
async fn a_review_does_not_blame_a_sound_bid_for_the_way_the_cards_lay() {
    let mut stage = Stage::with(dealing(&["KD | AD | 8C", "7H | 8H | 9H"]), &[]).await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 1").await;
    stage.play(&[(ada, "1"), (ada, "0")]).await;
    assert_shows(&stage.asks(ada, ada, "/score").await, "0/1");
    assert_shows(&stage.asks(ada, ada, "/review").await, "The expert finds no clear mistake.");
}

#[tokio::test]
async fn a_groups_review_is_private_and_only_of_ones_own_moves() {
    let mut stage = Stage::with(dealing(&["AD | 7S | 8C", "7S | 8C | AD"]), &[]).await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new 1").await;
    let [gleb, dina] = [stage.regular("Глеб", "ru").await, stage.regular("Дина", "ru").await];
    // Аня throws a sure trick away and leaves her seat to Глеб. A stand-in makes Вера's second bid.
    stage.play(&[(anya, "0")]).await;
    stage.says(anya, group, "/leave").await;
    stage.says(gleb, group, "/join").await;
    stage.play(&[(borya, "0"), (vera, "0"), (borya, "0")]).await;
    stage.idle(95.0, 5.0).await;
    stage.play(&[(gleb, "0")]).await;
    let (result, before) = (stage.last(group), stage.transcript(group));
    let tap = data(&result, "🔍 Разбор");

    let link = stage.sends(anya, &result, &tap).await.url.unwrap();
    let review =
        stage.asks(anya, anya, &format!("/start {}", link.split_once('=').unwrap().1)).await;
    assert_shows(
        &review,
        "«Пятница»\n06.03.2026, 19:31 UTC\nВаших решений: 1. Одно можно улучшить.",
    );
    assert_shows(&review, "Вы: … · 0");
    for person in [gleb, vera] {
        stage.taps(person, person, "🔍 Разбор").await;
        assert_shows(&stage.last(person), "Ваших решений: 1. Явных ошибок мастер не находит.");
    }
    let refusal = "Разбор видят только те, кто играл эту партию.";
    assert_eq!(stage.sends(dina, &result, &tap).await.text.unwrap(), refusal);
    assert_eq!(stage.asks(dina, dina, "/start review_1").await.text, refusal);
    assert_eq!(stage.transcript(group), before);
}

#[tokio::test]
async fn a_stopped_match_has_its_review_and_nobody_can_ask_without_end() {
    let mut stage = Stage::with(dealing(SURE_TRICKS), &[LIMITS_ON]).await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new 1").await;
    stage.idle(5.0, 1.0).await;
    stage.play(&[(ada, "0")]).await;
    stage.sends(ada, &stage.hand(ada), "stop:1").await;
    stage.idle(5.0, 1.0).await;
    let mut toasts = Vec::new();
    for _ in 0..4 {
        toasts.push(stage.toast(ada, ada, "🔍 Review").await);
    }
    assert!(toasts[2].starts_with("The expert") && toasts[3].starts_with("Too fast"), "{toasts:?}");
    assert_shows(&stage.last(ada), "Cost: ≈9 points");
}
