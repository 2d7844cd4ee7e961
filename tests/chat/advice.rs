//! Hints, and the review of a match.

use alenkin::testing::Message;

use crate::harness::*;

const SURE_TRICKS: &[&str] = &["AD | 7S | 8C", "AD | 7S | 8C"];

fn is_marked(message: &Message) -> bool {
    message.shows(en!("with-hints"))
}

#[tokio::test]
async fn a_hint_comes_as_an_alert_or_a_reply_and_marks_the_match() {
    let mut env = TestEnv::with(dealing(SURE_TRICKS), &[]).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 1").await;
    let hint = lines([
        en!("hint-bid", bid = 1),
        en!("hint-prospect", bid = 0, chance = 0, points = "1.0"),
        en!("hint-prospect", bid = 1, chance = 100, points = "10.0"),
    ]);
    env.taps(ada, ada, en!("button-hint")).await;
    for label in [en!("button-take-hint"), en!("button-hint")] {
        let answer = env.taps(ada, ada, label).await;
        assert_eq!((answer.text.as_deref(), answer.alert), (Some(hint), true));
    }
    env.says(ada, ada, "/HINT").await;
    let [.., reply, hand] = &env.messages(ada)[..] else { panic!() };
    assert!(reply.text == hint && hand.asks_for_move());
    assert!(env.moves() == 0 && is_marked(hand));

    env.restart().await;
    env.play_out(&[ada]).await;
    assert!(is_marked(&env.last(ada)));
    for command in ["/history", "/score"] {
        assert!(is_marked(&env.asks(ada, ada, command).await), "{command}");
    }
    assert!(env.asks(ada, ada, "/export").await.file.unwrap().1.contains("\"hinted\":true"));
    env.says(ada, ada, "/new 1").await;
    env.play_out(&[ada]).await;
    assert!(!is_marked(&env.last(ada)));
}

#[tokio::test]
async fn a_hint_with_nothing_to_choose_leaves_no_mark() {
    let mut env = TestEnv::with(dealing(&["AD | 7S | 8C", "7H 7S | AH KH | 8H 8S"]), &[]).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 2").await;
    env.play(&[(ada, "1"), (ada, "0")]).await;
    assert_eq!(env.toast(ada, ada, en!("button-hint")).await, en!("hint-only", card = "7♥"));
    assert_eq!(env.count("SELECT hinted FROM matches"), 0);
}

#[tokio::test(start_paused = true)]
async fn a_hint_is_for_ones_own_turn() {
    let mut env = TestEnv::simulated(&[]).await;
    env.dependencies.choose_move =
        Some(std::sync::Arc::new(|_, _| Box::pin(std::future::pending())));
    env.restart().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.make_move(&[ada]).await;
    assert_eq!(
        env.toast(ada, ada, en!("button-hint")).await,
        en!("refused-turn-bid", name = EN.computer(0))
    );
}

#[tokio::test]
async fn there_is_no_hint_in_a_groups_match_even_against_two_computers() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.says(anya, group, "/new").await;
    env.says(anya, group, "/begin").await;
    let (hand, refusal) = (env.hand(anya), ru!("refused-solo-only"));
    assert!(button(&hand, ru!("button-hint")).is_none());
    for chat in [anya, group] {
        assert_shows(&env.asks(anya, chat, "/hint").await, refusal);
    }
    assert!(env.sends(anya, &hand, "hint:1").await.text.unwrap().shows_first(refusal));
    // Nor for someone else's solo game.
    env.says(borya, borya, "/new").await;
    assert_eq!(env.sends(anya, &hand, "hint:2").await.text.unwrap(), ru!("refused-not-seated"));
    assert_eq!(env.count("SELECT sum(hinted) FROM matches"), 0);
}

#[tokio::test]
async fn a_review_shows_what_was_done_what_is_better_and_the_cost() {
    let mut env = TestEnv::with(dealing(SURE_TRICKS), &[]).await;
    let ada = env.briefed_person("Ada", "en").await;
    assert_shows(&env.asks(ada, ada, "/review").await, en!("notice-nothing-to-review"));
    env.says(ada, ada, "/new 1").await;
    env.play(&[(ada, "1")]).await;
    let early = env.sends(ada, &env.hand(ada), "review:1").await;
    assert_eq!(early.text.unwrap(), en!("refused-review-afterwards"));
    env.play(&[(ada, "0")]).await;
    env.taps(ada, ada, en!("button-review")).await;
    let review = env.last(ada);
    for part in [
        en!("review-found", decisions = 2, shown = 1),
        lines([en!("review-cost", number = 1, cost = 27), EN.round(2, 2)]),
        EN.your_cards("A♦"),
        lines([
            en!("review-your-bid", choice = 0),
            en!("review-better", choice = 1),
            en!("review-chances", chance = 0, better = 100),
        ]),
        en!("reason-sure-tricks", tricks = 1),
        lines([en!("verdict-title"), en!("verdict-close", close = 1, decisions = 2)]),
        en!("verdict-result", points = "−7"),
        en!("verdict-play", points = "−27"),
        en!(
            "verdict-habit",
            habit = en!("habit-low-with-trumps").to_string(),
            count = 1,
            cost = 27
        ),
    ] {
        assert_shows(&review, part);
    }
    env.restart().await;
    assert_eq!(env.asks(ada, ada, "/review").await.text, review.text);

    let result = env.newest(ada, |message| button(message, en!("button-review")).is_some());
    let before = env.messages(ada).len();
    env.act(|world| [(); 2].map(|()| world.tap(ada, ada, result.id, "review:1"))).await;
    assert_eq!(env.messages(ada).len(), before + 1, "a double tap brings one review");
}

#[tokio::test]
async fn a_review_does_not_blame_a_sound_bid_for_the_way_the_cards_lay() {
    let mut env = TestEnv::with(dealing(&["KD | AD | 8C", "7H | 8H | 9H"]), &[]).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 1").await;
    env.play(&[(ada, "1"), (ada, "0")]).await;
    assert_shows(&env.asks(ada, ada, "/score").await, "0/1");
    assert_shows(&env.asks(ada, ada, "/review").await, en!("review-clean", ..));
}

#[tokio::test]
async fn a_groups_review_is_private_and_only_of_ones_own_moves() {
    let mut env = TestEnv::with(dealing(&["AD | 7S | 8C", "7S | 8C | AD"]), &[]).await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new 1").await;
    let [gleb, dina] =
        [env.briefed_person("Глеб", "ru").await, env.briefed_person("Дина", "ru").await];
    // Аня throws a sure trick away and leaves her seat to Глеб. A stand-in makes Вера's second bid.
    env.play(&[(anya, "0")]).await;
    env.says(anya, group, "/leave").await;
    env.says(gleb, group, "/join").await;
    env.play(&[(borya, "0"), (vera, "0"), (borya, "0")]).await;
    env.idle(95.0, 5.0).await;
    env.play(&[(gleb, "0")]).await;
    let (result, before) = (env.last(group), env.transcript(group));
    let tap = data(&result, ru!("button-review"));

    let link = env.sends(anya, &result, &tap).await.url.unwrap();
    let review = env.asks(anya, anya, &format!("/start {}", link.split_once('=').unwrap().1)).await;
    assert_shows(
        &review,
        lines([
            RU.title("Пятница"),
            RU.time("2026-03-06 19:31", "UTC"),
            ru!("review-found", decisions = 1, shown = 1),
        ]),
    );
    assert_shows(&review, RU.before_bid(ru!("you")));
    for person in [gleb, vera] {
        env.taps(person, person, ru!("button-review")).await;
        assert_shows(&env.last(person), ru!("review-clean", decisions = 1));
    }
    let refusal = ru!("refused-not-yours-to-review");
    assert_eq!(env.sends(dina, &result, &tap).await.text.unwrap(), refusal);
    assert_eq!(env.asks(dina, dina, "/start review_1").await.text, refusal);
    assert_eq!(env.transcript(group), before);
}

#[tokio::test]
async fn a_stopped_match_has_its_review_and_nobody_can_ask_without_end() {
    let mut env = TestEnv::with(dealing(SURE_TRICKS), &[LIMITS_ON]).await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new 1").await;
    env.idle(5.0, 1.0).await;
    env.play(&[(ada, "0")]).await;
    env.sends(ada, &env.hand(ada), "stop:1").await;
    env.idle(5.0, 1.0).await;
    let mut toasts = Vec::new();
    for _ in 0..4 {
        toasts.push(env.toast(ada, ada, en!("button-review")).await);
    }
    assert!(
        toasts[2].shows_first(en!("notice-reviewing"))
            && toasts[3].shows_first(en!("refused-too-fast")),
        "{toasts:?}"
    );
    assert_shows(&env.last(ada), en!("review-cost", cost = 9, ..));
}
