//! Moves that are typed in private.

use alenkin::testing::{World, WriteOptions};

use crate::harness::*;

const DEALS: &[&str] =
    &["AS | 7D | 8C", "KS 10D | QH 8S | 9S JC", "10H AH 7S | QH QS 8H | 9H JC 6C"];

async fn dealt() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (group, people) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &[ru!("choice-fixed-dealer")]).await;
    (env, group, people)
}

/// Each text makes a move, and brings the hand down below it without a sound.
async fn types(env: &mut TestEnv, moves: &[(i64, &str)]) {
    for &(person, text) in moves {
        let before = env.moves_by("person");
        let hand = env.asks(person, person, text).await;
        assert!(hand.silent && hand.shows(ru!("round-trump", ..)), "{hand:?}");
        assert_eq!(env.moves_by("person"), before + 1, "{text}");
    }
}

#[tokio::test]
async fn bids_and_cards_are_typed_and_what_is_unclear_is_asked() {
    let (mut env, group, [anya, borya, vera]) = dealt().await;
    types(&mut env, &[(anya, "1"), (borya, "Пас"), (vera, " ноль.")]).await;
    types(&mut env, &[(anya, "две"), (borya, "0"), (vera, "0"), (anya, "кп")]).await;
    types(&mut env, &[(borya, "8♠️"), (vera, "девятка пик")]).await;
    assert_shows(&env.messages(group)[3], RU.trick(1, "Аня", "Аня К♠, Боря 8♠, Вера 9♠"));
    types(&mut env, &[(anya, "1"), (borya, "1"), (vera, "1")]).await;

    assert_eq!(labels(&env.asks(anya, anya, "Th").await), ["10♥", "Т♥"]);
    assert_eq!(labels(&env.asks(anya, anya, "7").await), ["7♠"]);
    env.says(anya, anya, "черви").await;
    env.play(&[(anya, "10♥")]).await;
    assert_eq!(env.transcript(anya).times_shown(ru!("ask-move")), 2);
    assert_eq!(labels(&env.asks(borya, borya, "дама").await), ["Д♥"]);
    types(&mut env, &[(borya, "QН")]).await;
}

#[tokio::test]
async fn a_typed_move_that_cannot_be_made_says_why() {
    let (mut env, group, [anya, borya, vera]) = dealt().await;
    env.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    for (person, text, reason) in [
        (anya, "3", ru!("refused-bid-range", most = 2)),
        (anya, "кп", ru!("refused-bid-first")),
        (borya, "1", ru!("refused-turn-bid", name = "Аня")),
    ] {
        assert_shows(&env.asks(person, person, text).await, reason);
    }
    env.play(&[(anya, "1"), (borya, "0"), (vera, "0"), (anya, "К♠")]).await;
    for (text, reason) in [
        ("дч", ru!("refused-follow", suit = "spades")),
        ("тп", ru!("refused-not-held")),
        ("6ч", ru!("refused-not-held")),
        ("пас", ru!("refused-bids-over")),
        ("ну и ну", ru!("notice-not-a-command")),
    ] {
        assert_shows(&env.asks(borya, borya, text).await, reason);
    }
    let reply = WriteOptions { reply_to: Some(env.table(group).id), ..WriteOptions::default() };
    env.act(|world| world.write(borya, group, "8п", reply)).await;
    env.says(anya, group, "/pause").await;
    assert_shows(&env.asks(borya, borya, "8п").await, ru!("refused-paused"));
    assert_eq!(env.moves(), 10);
}

#[tokio::test]
async fn a_move_that_fits_two_tables_or_only_one_that_is_out_of_sight_is_asked() {
    let (mut env, _, [anya, ..]) = dealt().await;
    env.says(anya, anya, "/new").await;
    assert_eq!(
        labels(&env.asks(anya, anya, "1").await),
        [dotted(["1", RU.title("Пятница")]), dotted(["1", ru!("solo-game")])]
    );
    env.taps(anya, anya, dotted(["1", RU.title("Пятница")])).await;
    types(&mut env, &[(anya, "1")]).await;

    env.says(anya, anya, "/games").await;
    env.taps(anya, anya, RU.title("Пятница")).await;
    assert_eq!(labels(&env.asks(anya, anya, "1").await), [dotted(["1", ru!("solo-game")])]);
    assert_eq!(env.moves_by("person"), 2);
}

#[tokio::test]
async fn a_typed_move_counts_once_even_if_a_crash_loses_the_note_of_it() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.says(ada, ada, "1").await;
    env.crash().await;
    env.execute("DELETE FROM handled_updates");
    env.sandbox.act(World::repeat_last_update);
    env.restart().await;
    assert_eq!(env.moves_by("person"), 1);
}

#[tokio::test]
async fn a_move_that_was_typed_before_its_turn_began_is_asked() {
    // Вера bids last in the first round, and first in the second.
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (_, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.shut_down().await;
    env.says(anya, anya, "0").await;
    env.wait(60.0).await;
    env.restart().await;
    assert_eq!(env.moves(), 1);

    env.play(&[(borya, "0")]).await;
    env.shut_down().await;
    env.says(vera, vera, "0").await;
    env.says(vera, vera, "0").await;
    env.wait(60.0).await;
    env.restart().await;
    assert!(env.transcript(vera).shows(lines([ru!("ask-move"), "[ 0 ]"])));
    assert_eq!(env.moves_by("person"), 3);
}
