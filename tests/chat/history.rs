//! Past matches: the list, the sheet and the record.

use crate::{cues::listed, fairness::commitment, matches::replayed, stage::*};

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
         1. 07.03.2026, 03:30 UTC+07\nИгра с ботами · 2 кона\nУровень ботов: любитель\n\
         Аня — 40 🏆\nБот Лев — 20\nБот Зоя — 20\n\n\
         2. 07.03.2026, 02:30 UTC+07\n«Пятница» · 2 кона\nАня — 13\nБоря — 20 🏆\nВера — 15\n\n\
         Нажмите на партию, чтобы увидеть счёт."
    );
    for chat in [group, borya] {
        assert_eq!(
            labels(&stage.asks(borya, chat, "/history").await),
            ["1 · 07.03", "Все результаты для Excel"]
        );
    }
    stage.taps(vera, group, "1 · 07.03").await;
    let sheet = stage.last(group).text;
    assert_eq!(
        sheet.replace(commitment(&sheet).unwrap(), "…"),
        "Счёт · 2 кона\n07.03.2026, 02:30 UTC+07\n\
         Кон       Аня      Боря      Вера\n  \
           1   1/1  10   0/0   5   0/1   0\n\
         ────────────── ×3 ───────────────\n  \
           2   1/0   3   0/0  15   0/0  15\n\
         Всего      13        20        15\n\
         Взято/заказано, затем очки.\nНомер кона откроет карты и взятки.\n\n\
         В таблицу лидеров: Боря\u{a0}+3, Вера\u{a0}+1, Аня\u{a0}+0\n\n\
         🔒 Код сдач, показанный во время партии:\n…"
    );

    stage.taps(vera, group, "Скачать запись").await;
    let (name, record) = stage.last(group).file.unwrap();
    assert_eq!(name, "alenkin-1.json");
    assert_eq!(
        record.split(r#","commitment""#).next().unwrap(),
        r#"{"format":1,"rules":{"sixes":"free","must_trump":false,"top":1},"players":["Аня","Боря","Вера"],"rounds":["#.to_owned()
            + r#"{"dealer":2,"hands":[["AD"],["7S"],["8S"]],"bids":[1,0,1],"plays":["AD","7S","8S"]},"#
            + r#"{"dealer":0,"hands":[["KD"],["7H"],["8H"]],"bids":[0,0,0],"plays":["7H","8H","KD"]}]"#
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
async fn a_stopped_match_is_listed_as_unfinished() {
    let mut stage = Stage::new().await;
    let ada = stage.person("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    stage.says(ada, ada, "/stop").await;
    stage.taps(ada, ada, "Yes, stop").await;
    let history = stage.asks(ada, ada, "/history").await;
    assert_shows(&history, "1. 6 Mar 2026, 19:30 UTC\nAgainst bots · unfinished: 1 of 22 played");
    assert!(!history.text.contains('🏆'));
    stage.taps(ada, ada, "1 · 6 Mar").await;
    assert_eq!(labels(&stage.last(ada)), ["1", "2", "🔍 Review", "Download the record"]);
    stage.taps(ada, ada, "2").await;
    assert!(stage.last(ada).text.ends_with("⏹ The match was stopped"));
    assert!(stage.sends(ada, &stage.last(ada), "page:round:1:3").await.text.is_some());
}

#[tokio::test]
async fn a_round_opens_to_its_hands_and_tricks_in_the_sheets_own_message() {
    let mut stage = crate::figures::stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.quick_match(group, people).await;
    let (sheet, spectator) =
        (stage.asks(anya, group, "/score").await, stage.stranger("Глеб", "ru"));
    stage.taps(spectator, group, "1").await;
    assert_eq!(labels(&stage.last(group)), ["Счёт", "2 ›"]);
    stage.taps(spectator, group, "2 ›").await;
    assert_eq!(
        plain(&stage.last(group).text),
        "Кон 2 из 2 · по 1 карте · очки ×3\n06.03.2026, 19:30 UTC\n\n\
         Аня · заказ 1 · сдаёт\nК♦\nБоря · заказ 0\n7♥\nВера · заказ 1\n8♥\n\n\
         1. Боря: 7♥ 8♥ К♦ → Аня\n\n\
         ✅ Аня: 1 из 1 · +30 → 40\n✅ Боря: 0 из 0 · +15 → 20\n❌ Вера: 0 из 1 · +0 → 0"
    );
    // A second tap, from a phone that still shows the sheet.
    stage.sends(anya, &sheet, &data(&sheet, "2")).await;
    stage.taps(anya, group, "Счёт").await;
    assert_eq!(stage.last(group), sheet);
    for round in [0, 3, 255] {
        assert!(stage.sends(anya, &sheet, &format!("page:round:1:{round}")).await.text.is_some());
    }
}

#[tokio::test]
async fn history_pages_through_every_match_once_in_either_direction() {
    let mut stage = crate::figures::stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.quick_match(group, people).await;
    stage.repeat_first_match(34).await;
    stage.wait(3600.0).await;
    let tables = |page: &alenkin::testing::Message| -> Vec<u8> {
        let data = page.buttons.iter().flatten().filter_map(|button| button.data.as_ref());
        data.filter_map(|data| data.strip_prefix("score:")?.parse().ok()).collect()
    };
    for (chat, newest) in [(group, 34), (anya, 35)] {
        let first = stage.asks(anya, chat, "/history").await;
        let page = |stage: &Stage| stage.newest(chat, |message| message.id == first.id);
        let mut seen = tables(&first);
        // A match that ends meanwhile shifts no page.
        stage.quick_match(group, people).await;
        while button(&page(&stage), "Раньше ›").is_some() {
            stage.taps(anya, chat, "Раньше ›").await;
            seen.extend(tables(&page(&stage)));
        }
        assert!(seen.into_iter().eq((1..=newest).rev()));
        for (label, top) in [
            ("⏮", newest + 1),
            ("⏭", 10),
            ("‹ Позже", 20),
            ("‹ Позже", 30),
            ("‹ Позже", newest + 1),
        ] {
            stage.taps(anya, chat, label).await;
            assert_eq!((tables(&page(&stage))[0], listed(&page(&stage))), (top, 10), "{label}");
        }
    }
}
