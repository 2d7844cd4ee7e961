//! Moves that are typed in private.

use alenkin::testing::{World, WriteOptions};

use crate::stage::*;

const DEALS: &[&str] =
    &["AS | 7D | 8C", "KS 10D | QH 8S | 9S JC", "10H AH 7S | QH QS 8H | 9H JC 6C"];

async fn dealt() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (group, people) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &["Сдаёт один"]).await;
    (stage, group, people)
}

/// Each text makes a move, and brings the hand down below it without a sound.
async fn types(stage: &mut Stage, moves: &[(i64, &str)]) {
    for &(person, text) in moves {
        let before = stage.moves_by("person");
        let hand = stage.asks(person, person, text).await;
        assert!(hand.silent && hand.text.contains("Козырь"), "{hand:?}");
        assert_eq!(stage.moves_by("person"), before + 1, "{text}");
    }
}

#[tokio::test]
async fn bids_and_cards_are_typed_and_what_is_unclear_is_asked() {
    let (mut stage, group, [anya, borya, vera]) = dealt().await;
    types(&mut stage, &[(anya, "1"), (borya, "Пас"), (vera, " ноль.")]).await;
    types(&mut stage, &[(anya, "две"), (borya, "0"), (vera, "0"), (anya, "кп")]).await;
    types(&mut stage, &[(borya, "8♠️"), (vera, "девятка пик")]).await;
    assert_shows(&stage.messages(group)[3], "1. Аня: К♠ 8♠ 9♠ → Аня");
    types(&mut stage, &[(anya, "1"), (borya, "1"), (vera, "1")]).await;

    assert_eq!(labels(&stage.asks(anya, anya, "Th").await), ["10♥", "Т♥"]);
    assert_eq!(labels(&stage.asks(anya, anya, "7").await), ["7♠"]);
    stage.says(anya, anya, "черви").await;
    stage.play(&[(anya, "10♥")]).await;
    assert_eq!(stage.transcript(anya).matches("Какой ход").count(), 2);
    assert_eq!(labels(&stage.asks(borya, borya, "дама").await), ["Д♥"]);
    types(&mut stage, &[(borya, "QН")]).await;
}

#[tokio::test]
async fn a_typed_move_that_cannot_be_made_says_why() {
    let (mut stage, group, [anya, borya, vera]) = dealt().await;
    stage.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    for (person, text, reason) in
        [(anya, "3", "от 0 до 2"), (anya, "кп", "Сначала"), (borya, "1", "заказывает Аня")]
    {
        assert_shows(&stage.asks(person, person, text).await, reason);
    }
    stage.play(&[(anya, "1"), (borya, "0"), (vera, "0"), (anya, "К♠")]).await;
    for (text, reason) in [
        ("дч", "у вас есть пики"),
        ("тп", "нет этой карты"),
        ("6ч", "нет этой карты"),
        ("пас", "Заказы сделаны"),
        ("ну и ну", "пишите ход"),
    ] {
        assert_shows(&stage.asks(borya, borya, text).await, reason);
    }
    let reply = WriteOptions { reply_to: Some(stage.table(group).id), ..WriteOptions::default() };
    stage.act(|world| world.write(borya, group, "8п", reply)).await;
    stage.says(anya, group, "/pause").await;
    assert_shows(&stage.asks(borya, borya, "8п").await, "на паузе");
    assert_eq!(stage.moves(), 10);
}

#[tokio::test]
async fn a_move_that_fits_two_tables_or_only_one_that_is_out_of_sight_is_asked() {
    let (mut stage, _, [anya, ..]) = dealt().await;
    stage.says(anya, anya, "/new").await;
    assert_eq!(labels(&stage.asks(anya, anya, "1").await), ["1 · «Пятница»", "1 · Игра с ботами"]);
    stage.taps(anya, anya, "1 · «Пятница»").await;
    types(&mut stage, &[(anya, "1")]).await;

    stage.says(anya, anya, "/games").await;
    stage.taps(anya, anya, "«Пятница»").await;
    assert_eq!(labels(&stage.asks(anya, anya, "1").await), ["1 · Игра с ботами"]);
    assert_eq!(stage.moves_by("person"), 2);
}

#[tokio::test]
async fn a_typed_move_counts_once_even_if_a_crash_loses_the_note_of_it() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.says(ada, ada, "1").await;
    stage.crash().await;
    stage.execute("DELETE FROM handled_updates");
    stage.sandbox.act(World::repeat_last_update);
    stage.restart().await;
    assert_eq!(stage.moves_by("person"), 1);
}

#[tokio::test]
async fn a_move_that_was_typed_before_its_turn_began_is_asked() {
    // Вера bids last in the first round, and first in the second.
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (_, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.shut_down().await;
    stage.says(anya, anya, "0").await;
    stage.wait(60.0).await;
    stage.restart().await;
    assert_eq!(stage.moves(), 1);

    stage.play(&[(borya, "0")]).await;
    stage.shut_down().await;
    stage.says(vera, vera, "0").await;
    stage.says(vera, vera, "0").await;
    stage.wait(60.0).await;
    stage.restart().await;
    assert!(stage.transcript(vera).contains("Какой ход вы имеете в виду?\n[ 0 ]"));
    assert_eq!(stage.moves_by("person"), 3);
}
