//! `/learn`: it teaches whatever the learner does, can be left, and counts for nothing.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::stage::*;

/// The moves that the lesson advises.
const ADVICE: [&str; 12] = ["1", "1", "7♥", "1", "7♦", "8♣", "0", "6♣", "7♠", "1", "Д♠", "0"];

async fn assert_counts_for_nothing(stage: &mut Stage, learner: i64) {
    assert_shows(&stage.asks(learner, learner, "/history").await, "пока нет");
    assert_shows(&stage.asks(learner, learner, "/stats").await, "после первой партии");
    assert_shows(&stage.asks(learner, learner, "/export").await, "пока нет");
    assert_shows(&stage.asks(learner, learner, "/review").await, "пока нет");
}

#[tokio::test]
async fn a_learner_who_takes_the_advice_makes_every_bid_and_wins() {
    let mut stage = Stage::new().await;
    let anya = stage.person("Аня", "ru").await;
    stage.taps(anya, anya, "🎓 Научиться").await;
    for (index, label) in ADVICE.into_iter().enumerate() {
        if label == "7♥" {
            assert_eq!(
                stage.toast(anya, anya, "К♦").await,
                "Нужно ходить в масть: у вас есть черви."
            );
        }
        if index == 5 {
            stage.restart().await;
        }
        stage.play(&[(anya, label)]).await;
    }
    let [_welcome, hand, end] = &stage.messages(anya)[..] else {
        panic!("{}", stage.transcript(anya))
    };
    assert_shows(hand, "Вы: 0 из 0 · +15 → 90\n✅ Бот Лев: 1 из 1 · +30 → 72");
    assert_shows(end, "Урок пройден! Точных заказов: 6 из 6.");
    assert_counts_for_nothing(&mut stage, anya).await;
    stage.taps(anya, anya, "▶ Играть с ботами").await;
    assert!(
        !stage.hand(anya).text.contains("Сдаёт один")
            && stage.hand(anya).text.contains("Кон 1 из 22")
    );
}

#[tokio::test(start_paused = true)]
async fn every_topic_comes_up_whatever_the_learner_plays() {
    let mut stage = Stage::simulated(&[]).await;
    let (ada, mut rng) = (stage.person("Ada", "en").await, StdRng::seed_from_u64(1));
    for _ in 0..12 {
        stage.says(ada, ada, "/learn").await;
        let mut told = String::new();
        for _ in ADVICE {
            let hand = stage.last(ada);
            assert!(hand.text.contains("\n\n🎓 "), "{}", hand.text);
            let legal: Vec<_> = hand.buttons.iter().flatten().filter(|it| is_legal(it)).collect();
            stage.sends(ada, &hand, legal.choose(&mut rng).unwrap().data.as_ref().unwrap()).await;
            told += &hand.text;
        }
        for topic in [
            "Following suit.",
            "Trumps.",
            "Triple points.",
            "The black sixes.",
            "Exactly your bid.",
        ] {
            assert!(told.contains(topic), "{topic}");
        }
        assert_shows(&stage.last(ada), "That is the whole lesson!");
    }
}

#[tokio::test(start_paused = true)]
async fn it_can_be_left_at_any_point_and_in_any_way() {
    let mut stage = Stage::simulated(&[]).await;
    let anya = stage.person("Аня", "ru").await;
    for moves in 0..ADVICE.len() {
        stage.says(anya, anya, "/learn").await;
        stage.play(&ADVICE.map(|label| (anya, label))[..moves]).await;
        match moves % 3 {
            0 => drop(stage.taps(anya, anya, "Выйти из урока").await),
            way => stage.says(anya, anya, ["/stop", "/leave"][way - 1]).await,
        }
        assert_shows(&stage.last(anya), "Вы вышли из урока");
        assert!(!stage.transcript(anya).contains('👉'));
    }
    stage.says(anya, anya, "/learn").await;
    stage.play(&[(anya, "1")]).await;
    stage.says(anya, anya, "/new").await;
    assert_eq!(stage.transcript(anya).matches('👉').count(), 1);
    assert_counts_for_nothing(&mut stage, anya).await;
}

#[tokio::test]
async fn it_takes_nothing_from_a_solo_game_and_a_group_links_to_it() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    stage.says(anya, anya, "/new 2").await;
    stage.one_moves(&[anya]).await;
    let link =
        button(&stage.asks(anya, group, "/learn").await, "🎓 Научиться").unwrap().url.unwrap();
    let start = format!("/start {}", link.split_once("start=").unwrap().1);
    assert_shows(&stage.asks(anya, anya, &start).await, "Урок\nКон 1 из 6");
    stage.play(&[(anya, "1")]).await;
    assert_shows(&stage.asks(anya, anya, "/learn").await, "Кон 2 из 6");
    assert_eq!(labels(&stage.asks(anya, anya, "1").await), ["1 · Игра с ботами", "1 · Урок"]);
    assert_eq!(labels(&stage.asks(anya, anya, "/games").await), ["🔔 Игра с ботами", "🔔 Урок"]);
    assert_shows(&stage.asks(anya, anya, "/hint").await, "в строке с 🎓");
    stage.says(anya, anya, "/leave").await;
    let hand = stage.asks(anya, anya, "/table").await.text;
    assert!(hand.contains("Кон 2 из 4") && !hand.contains("с подсказками"));
}
