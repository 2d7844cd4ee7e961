//! `/learn`: it teaches whatever the learner does, can be left, and counts for nothing.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::harness::*;

/// The moves that the lesson advises.
const ADVICE: [&str; 12] = ["1", "1", "7♥", "1", "7♦", "8♣", "0", "6♣", "7♠", "1", "Д♠", "0"];

async fn assert_counts_for_nothing(env: &mut TestEnv, learner: i64) {
    assert_shows(&env.asks(learner, learner, "/history").await, ru!("history-empty"));
    assert_shows(&env.asks(learner, learner, "/stats").await, ru!("stats-empty"));
    assert_shows(&env.asks(learner, learner, "/export").await, ru!("notice-nothing-to-export"));
    assert_shows(&env.asks(learner, learner, "/review").await, ru!("notice-nothing-to-review"));
}

#[tokio::test]
async fn a_learner_who_takes_the_advice_makes_every_bid_and_wins() {
    let mut env = TestEnv::new().await;
    let anya = env.person("Аня", "ru").await;
    env.taps(anya, anya, ru!("button-learn")).await;
    for (index, label) in ADVICE.into_iter().enumerate() {
        if label == "7♥" {
            assert_eq!(env.toast(anya, anya, "К♦").await, ru!("refused-follow", suit = "hearts"));
        }
        if index == 5 {
            env.restart().await;
        }
        env.play(&[(anya, label)]).await;
    }
    let [_welcome, hand, end] = &env.messages(anya)[..] else { panic!("{}", env.transcript(anya)) };
    assert_shows(
        hand,
        lines([
            RU.round_result(ru!("you"), 0, 0, 15, 90),
            RU.round_result(RU.computer(0), 1, 1, 30, 72),
        ]),
    );
    assert_shows(end, ru!("lesson-done", exact = 6, rounds = 6));
    assert_counts_for_nothing(&mut env, anya).await;
    env.taps(anya, anya, ru!("button-play")).await;
    assert!(
        !env.hand(anya).shows(ru!("rule-fixed-dealer")) && env.hand(anya).shows(RU.round(1, 8))
    );
}

#[tokio::test(start_paused = true)]
async fn the_advice_on_a_card_follows_the_learners_bid() {
    let mut env = TestEnv::simulated(&[]).await;
    let anya = env.person("Аня", "ru").await;
    // The fifth round's hand is the ace of trumps and a queen, which may take both tricks or one.
    for (bid, advice) in [
        ("1", ru!("lesson-duck", bid = 1, card = "Д♠")),
        ("2", ru!("lesson-take", bid = 2, card = "Т♦")),
        ("0", ru!("lesson-lost", bid = 0, card = "Т♦")),
    ] {
        env.says(anya, anya, "/learn").await;
        env.play(&ADVICE.map(|label| (anya, label))[..9]).await;
        env.play(&[(anya, bid)]).await;
        assert_shows(&env.last(anya), advice);
        env.says(anya, anya, "/leave").await;
    }
}

#[tokio::test(start_paused = true)]
async fn every_topic_comes_up_whatever_the_learner_plays() {
    let mut env = TestEnv::simulated(&[]).await;
    let (ada, mut rng) = (env.person("Ada", "en").await, StdRng::seed_from_u64(1));
    for _ in 0..12 {
        env.says(ada, ada, "/learn").await;
        let mut told = String::new();
        for _ in ADVICE {
            let hand = env.last(ada);
            assert!(hand.text.contains("\n\n🎓 "), "{}", hand.text);
            let legal: Vec<_> = hand.buttons.iter().flatten().filter(|it| is_legal(it)).collect();
            env.sends(ada, &hand, legal.choose(&mut rng).unwrap().data.as_ref().unwrap()).await;
            told += &hand.text;
        }
        for topic in [
            en!("lesson-suit-bid"),
            en!("lesson-trump-bid"),
            en!("lesson-six-bid"),
            en!("lesson-six-play"),
            en!("lesson-exact-bid"),
        ] {
            assert!(told.shows(topic), "{topic}");
        }
        assert_shows(&env.last(ada), en!("lesson-done", ..));
    }
}

#[tokio::test(start_paused = true)]
async fn it_can_be_left_at_any_point_and_in_any_way() {
    let mut env = TestEnv::simulated(&[]).await;
    let anya = env.person("Аня", "ru").await;
    for moves in 0..ADVICE.len() {
        env.says(anya, anya, "/learn").await;
        env.play(&ADVICE.map(|label| (anya, label))[..moves]).await;
        match moves % 3 {
            0 => drop(env.taps(anya, anya, ru!("button-leave-lesson")).await),
            way => env.says(anya, anya, ["/stop", "/leave"][way - 1]).await,
        }
        assert_shows(&env.last(anya), ru!("lesson-left"));
        assert!(!env.transcript(anya).asks_for_move());
    }
    env.says(anya, anya, "/learn").await;
    env.play(&[(anya, "1")]).await;
    env.says(anya, anya, "/new").await;
    assert_eq!(env.transcript(anya).lines().filter(|line| line.asks_for_move()).count(), 1);
    assert_counts_for_nothing(&mut env, anya).await;
}

#[tokio::test]
async fn it_takes_nothing_from_a_solo_game_and_a_group_links_to_it() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    env.says(anya, anya, "/new 2").await;
    env.make_move(&[anya]).await;
    let link =
        button(&env.asks(anya, group, "/learn").await, ru!("button-learn")).unwrap().url.unwrap();
    let start = start_command(&link);
    assert_shows(&env.asks(anya, anya, &start).await, lines([ru!("lesson-name"), RU.round(1, 6)]));
    env.play(&[(anya, "1")]).await;
    assert_shows(&env.asks(anya, anya, "/learn").await, RU.round(2, 6));
    assert_eq!(
        labels(&env.asks(anya, anya, "1").await),
        [dotted(["1", ru!("solo-game")]), dotted(["1", ru!("lesson-name")])]
    );
    assert_eq!(
        labels(&env.asks(anya, anya, "/games").await),
        [awaited(ru!("solo-game")), awaited(ru!("lesson-name"))]
    );
    assert_shows(&env.asks(anya, anya, "/hint").await, ru!("notice-hint-in-lesson"));
    env.says(anya, anya, "/leave").await;
    let hand = env.asks(anya, anya, "/table").await.text;
    assert!(hand.shows(RU.round(2, 4)) && !hand.shows(ru!("with-hints")));
}
