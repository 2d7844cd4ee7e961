//! Past matches: the list, the sheet and the record.

use crate::harness::*;

/// In each one-card round, seat 0 holds the best card.
const DEALS: &[&str] = &["AD | 7S | 8S", "KD | 7H | 8H"];

#[tokio::test]
async fn history_shows_a_group_its_matches_and_a_person_their_own() {
    let mut env = TestEnv::with(dealing(DEALS), &[("ALENKIN_TIMEZONE", "Asia/Novosibirsk")]).await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play(&[(anya, "1"), (borya, "0"), (vera, "1"), (borya, "0"), (vera, "0"), (anya, "0")])
        .await;
    env.wait(3600.0).await;
    env.says(anya, anya, "/new 1").await;
    env.play(&[(anya, "1"), (anya, "1")]).await;
    env.restart().await;

    assert_eq!(
        env.asks(anya, anya, "/history").await.text,
        lines([
            ru!("history-title"),
            "",
            joined(["1. ", RU.time("2026-03-07 03:30", "UTC+07")]),
            dotted([ru!("solo-game"), RU.rounds(2)]),
            RU.level("normal"),
            "Аня — 40 🏆",
            joined([RU.computer(0), " — 20"]),
            joined([RU.computer(1), " — 20"]),
            "",
            joined(["2. ", RU.time("2026-03-07 02:30", "UTC+07")]),
            dotted([RU.title("Пятница"), RU.rounds(2)]),
            "Аня — 13\nБоря — 20 🏆\nВера — 15",
            "",
            ru!("history-hint")
        ])
    );
    for chat in [group, borya] {
        assert_eq!(
            labels(&env.asks(borya, chat, "/history").await),
            [dotted(["1", RU.day("2026-03-07")]), ru!("button-csv")]
        );
    }
    env.taps(vera, group, dotted(["1", RU.day("2026-03-07")])).await;
    let (sheet, points) = (env.last(group).text, "Боря\u{a0}80, Вера\u{a0}44, Аня\u{a0}26");
    assert_eq!(
        sheet,
        lines([
            dotted([ru!("sheet-title"), RU.rounds(2)]),
            RU.time("2026-03-07 02:30", "UTC+07"),
            sheet_row(ru!("sheet-round"), ["Аня", "Боря", "Вера"]),
            "  1   1/1  10   0/0   5   0/1   0",
            "────────────── ×3 ───────────────",
            "  2   1/0   3   0/0  15   0/0  15",
            sheet_row(ru!("sheet-total"), ["13", "20", "15"]),
            ru!("sheet-key"),
            ru!("sheet-rounds-hint"),
            "",
            ru!("counts-points", points = points),
        ])
    );

    env.taps(vera, group, ru!("button-export")).await;
    let (name, record) = env.last(group).file.unwrap();
    assert_eq!(name, "alenkin-1.json");
    assert_eq!(
        record.split(r#","commitment""#).next().unwrap(),
        r#"{"format":1,"rules":{"sixes":"free","must_trump":false,"top":1},"players":["Аня","Боря","Вера"],"rounds":["#.to_owned()
            + r#"{"dealer":2,"hands":[["AD"],["7S"],["8S"]],"bids":[1,0,1],"plays":["AD","7S","8S"]},"#
            + r#"{"dealer":0,"hands":[["KD"],["7H"],["8H"]],"bids":[0,0,0],"plays":["7H","8H","KD"]}]"#
    );
    assert_eq!(replayed(&env.asks(anya, anya, "/export").await).1.totals().0, [40, 20, 20]);
    assert_eq!(replayed(&env.asks(borya, borya, "/export").await).1.totals().0, [13, 20, 15]);

    // Аня's solo game is hers alone, whatever a button says.
    for (chat, data) in
        [(borya, "score:2"), (borya, "export:2"), (group, "score:2"), (group, "export:2")]
    {
        let before = env.last(chat);
        assert!(env.sends(borya, &before, data).await.text.is_some());
        assert_eq!(env.last(chat), before);
    }
}

#[tokio::test]
async fn a_shared_win_names_both_winners() {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play(&[(anya, "0"), (borya, "0"), (vera, "0"), (borya, "0"), (vera, "0"), (anya, "0")])
        .await;
    assert_shows(
        &env.last(group),
        lines([
            "🥇 Боря — 20\n🥇 Вера — 20\n🥉 Аня — 4",
            "",
            ru!("match-tie", names = "Боря, Вера"),
        ]),
    );
}

#[tokio::test]
async fn a_stopped_match_is_listed_as_unfinished() {
    let mut env = TestEnv::new().await;
    let ada = env.person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.make_move(&[ada]).await;
    env.says(ada, ada, "/stop").await;
    env.taps(ada, ada, en!("button-stop")).await;
    let history = env.asks(ada, ada, "/history").await;
    assert_shows(
        &history,
        lines([
            joined(["1. ", EN.time("2026-03-06 19:30", "UTC")]),
            dotted([en!("solo-game"), EN.unfinished(1, 22)]),
        ]),
    );
    assert!(!history.text.contains('🏆'));
    env.taps(ada, ada, dotted(["1", EN.day("2026-03-06")])).await;
    assert_eq!(
        labels(&env.last(ada)),
        ["1", "2", en!("button-review"), en!("button-export"), en!("button-fair-deal")]
    );
    env.taps(ada, ada, "2").await;
    assert!(env.last(ada).shows_last(en!("match-stopped")));
    assert!(env.sends(ada, &env.last(ada), "page:round:1:3").await.text.is_some());
}

#[tokio::test]
async fn a_round_opens_to_its_hands_and_tricks_in_the_sheets_own_message() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.quick_match(group, people).await;
    let (sheet, spectator) = (env.asks(anya, group, "/score").await, env.stranger("Глеб", "ru"));
    env.taps(spectator, group, "1").await;
    assert_eq!(labels(&env.last(group)), [ru!("button-score"), "2 ›"]);
    env.taps(spectator, group, "2 ›").await;
    assert_eq!(
        plain(&env.last(group).text),
        lines([
            RU.heading(2, 2),
            RU.time("2026-03-06 19:30", "UTC"),
            "",
            dotted(["Аня", ru!("player-bid", bid = 1), ru!("player-deals")]),
            "К♦",
            dotted(["Боря", ru!("player-bid", bid = 0)]),
            "7♥",
            dotted(["Вера", ru!("player-bid", bid = 1)]),
            "8♥",
            "",
            RU.trick(1, "Аня", "Боря 7♥, Вера 8♥, Аня К♦"),
            "",
            RU.round_result("Аня", 1, 1, 30, 40),
            RU.round_result("Боря", 0, 0, 15, 20),
            RU.round_result("Вера", 0, 1, 0, 0)
        ])
    );
    // A second tap, from a phone that still shows the sheet.
    env.sends(anya, &sheet, &data(&sheet, "2")).await;
    env.taps(anya, group, ru!("button-score")).await;
    assert_eq!(env.last(group), sheet);
    for round in [0, 3, 255] {
        assert!(env.sends(anya, &sheet, &format!("page:round:1:{round}")).await.text.is_some());
    }
}

#[tokio::test]
async fn history_pages_through_every_match_once_in_either_direction() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.quick_match(group, people).await;
    env.repeat_first_match(34).await;
    env.wait(3600.0).await;
    let tables = |page: &alenkin::testing::Message| -> Vec<u8> {
        let data = page.buttons.iter().flatten().filter_map(|button| button.data.as_ref());
        data.filter_map(|data| data.strip_prefix("score:")?.parse().ok()).collect()
    };
    for (chat, newest) in [(group, 34), (anya, 35)] {
        let first = env.asks(anya, chat, "/history").await;
        let page = |env: &TestEnv| env.newest(chat, |message| message.id == first.id);
        let mut seen = tables(&first);
        // A match that ends meanwhile shifts no page.
        env.quick_match(group, people).await;
        while button(&page(&env), ru!("button-older")).is_some() {
            env.taps(anya, chat, ru!("button-older")).await;
            seen.extend(tables(&page(&env)));
        }
        assert!(seen.into_iter().eq((1..=newest).rev()));
        for (label, top) in [
            (ru!("button-newest"), newest + 1),
            (ru!("button-oldest"), 10),
            (ru!("button-newer"), 20),
            (ru!("button-newer"), 30),
            (ru!("button-newer"), newest + 1),
        ] {
            env.taps(anya, chat, label).await;
            assert_eq!((tables(&page(&env))[0], listed(&page(&env))), (top, 10), "{label}");
        }
    }
}
