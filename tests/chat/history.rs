//! Past matches: the list, the sheet and the record.

use crate::{matches::replayed, stage::*};

/// In each one-card round, seat 0 holds the best card.
const DEALS: &[&str] = &["AD | 7S | 8S", "KD | 7H | 8H"];

#[tokio::test]
async fn history_shows_a_group_its_matches_and_a_person_their_own() {
    let mut stage = Stage::with(dealing(DEALS), &[("ALENKIN_TIMEZONE", "Asia/Novosibirsk")]).await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new 1").await;
    stage
        .play(&[(anya, "1"), (borya, "0"), (vera, "1"), (borya, "0"), (vera, "0"), (anya, "0")])
        .await;
    stage.wait(3600.0).await;
    stage.says(anya, anya, "/new 1").await;
    stage.play(&[(anya, "1"), (anya, "1")]).await;
    stage.restart().await;

    assert_eq!(
        stage.asks(anya, anya, "/history").await.text,
        "Последние партии\n\n\
         1. 07.03.2026, 03:30\nИгра с ботами · 2 кона\nУровень ботов: любитель\n\
         Аня — 40 🏆\nБот Лев — 20\nБот Зоя — 20\n\n\
         2. 07.03.2026, 02:30\n«Пятница» · 2 кона\nАня — 13\nБоря — 20 🏆\nВера — 15\n\n\
         Нажмите на партию, чтобы увидеть счёт."
    );
    for chat in [group, borya] {
        assert_eq!(labels(&stage.asks(borya, chat, "/history").await), ["1 · 07.03"]);
    }
    stage.taps(vera, group, "1 · 07.03").await;
    assert_eq!(
        stage.last(group).text,
        "Счёт · 2 кона\n07.03.2026, 02:30\n\
         Кон       Аня      Боря      Вера\n  \
           1   1/1  10   0/0   5   0/1   0\n\
         ────────────── ×3 ───────────────\n  \
           2   1/0   3   0/0  15   0/0  15\n\
         Всего      13        20        15\n\
         Взято/заказано, затем очки."
    );

    stage.taps(vera, group, "Скачать запись").await;
    let (name, record) = stage.last(group).file.unwrap();
    assert_eq!(name, "alenkin-1.json");
    assert_eq!(
        record,
        r#"{"format":1,"rules":{"sixes":"free","must_trump":false,"top":1},"players":["Аня","Боря","Вера"],"rounds":["#.to_owned()
            + r#"{"dealer":2,"hands":[["AD"],["7S"],["8S"]],"bids":[1,0,1],"plays":["AD","7S","8S"]},"#
            + r#"{"dealer":0,"hands":[["KD"],["7H"],["8H"]],"bids":[0,0,0],"plays":["7H","8H","KD"]}]}"#
            + "\n"
    );
    assert_eq!(replayed(&stage.asks(anya, anya, "/export").await).1.totals().0, [40, 20, 20]);
    assert_eq!(replayed(&stage.asks(borya, borya, "/export").await).1.totals().0, [13, 20, 15]);

    // Аня's solo game is hers alone, whatever a button says.
    for (chat, data) in
        [(borya, "score:2"), (borya, "export:2"), (group, "score:2"), (group, "export:2")]
    {
        let before = stage.last(chat);
        assert!(stage.sends(borya, &before, data).await.text.is_some());
        assert_eq!(stage.last(chat), before);
    }
}

#[tokio::test]
async fn a_shared_win_names_both_winners() {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new 1").await;
    stage
        .play(&[(anya, "0"), (borya, "0"), (vera, "0"), (borya, "0"), (vera, "0"), (anya, "0")])
        .await;
    assert_shows(
        &stage.last(group),
        "🥇 Боря — 20\n🥇 Вера — 20\n🥉 Аня — 4\n\nПобеду делят: Боря, Вера",
    );
}

#[tokio::test]
async fn a_stopped_match_is_listed_as_unfinished_and_has_no_record() {
    let mut stage = Stage::new().await;
    let ada = stage.person("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    stage.says(ada, ada, "/stop").await;
    stage.taps(ada, ada, "Yes, stop").await;
    let history = stage.asks(ada, ada, "/history").await;
    assert_shows(&history, "1. 6 Mar 2026, 19:30\nAgainst bots · unfinished: 1 of 22 played");
    assert!(!history.text.contains('🏆'));
    assert_shows(&stage.asks(ada, ada, "/export").await, "no record");
}
