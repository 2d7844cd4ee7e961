//! Whole matches: three people, one person, and two people with a computer.

use alenkin::game::Seat;

use crate::harness::*;

#[tokio::test]
async fn three_friends_play_all_22_rounds_in_a_group() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends_playing("/new").await;
    // Of the 462 moves, the 66 cards of the last tricks play themselves.
    assert_eq!(env.play_out(&people).await, 396);

    let messages = env.messages(group);
    let [_welcome, lobby, rounds @ .., result] = &messages[..] else { panic!() };
    assert_shows(lobby, ru!("lobby-started"));
    assert_eq!(
        (rounds.len(), labels(result)),
        (
            22,
            [ru!("button-rematch"), ru!("button-score"), ru!("button-review"), ru!("button-top")]
                .map(String::from)
                .into()
        )
    );

    let (record, sheet) = replayed(&env.asks(people[1], group, "/export").await);
    assert_eq!(record.players(), ["Аня", "Боря", "Вера"]);
    let mut totals = [0; 3];
    for (index, (message, score)) in rounds.iter().zip(&sheet.rounds).enumerate() {
        assert_shows(message, RU.round(index as u8 + 1, 22));
        assert_eq!(message.shows(ru!("round-triple")), index >= 11);
        assert_eq!(
            message.text.matches('♠').count() + message.text.matches(['♣', '♥', '♦']).count(),
            3 * (index + 1).min(22 - index)
        );
        assert!(message.silent && message.buttons.is_empty());
        assert!(message.markup.contains("<blockquote expandable>"));
        for (seat, (name, total)) in
            Seat::ALL.into_iter().zip(record.players().iter().zip(&mut totals))
        {
            *total += score.points[seat];
            let (taken, bid, points) = (score.taken[seat], score.bids[seat], score.points[seat]);
            assert_shows(message, RU.round_result(name, taken, bid, points, *total));
        }
    }
    let winner = usize::from(sheet.winners()[0].number());
    let gold = format!("🥇 {} — {}", record.players()[winner], totals[winner]);
    assert_shows(result, &gold);
    for person in people {
        // The welcome, the seat, and one hand for the whole match.
        assert_eq!(env.messages(person).len(), 3);
        assert_shows(&env.last(person), &gold);
        assert_eq!(labels(&env.last(person)), [ru!("button-review")]);
    }
}

#[tokio::test]
async fn a_round_reads_as_it_is_played() {
    let mut env = TestEnv::with(dealing(&["AS | 7D | 6C", "9H AD | 7S 8S | KH 6C"]), &[]).await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.play(&[
        (anya, "1"),
        (borya, "0"),
        (vera, "0"),
        (vera, "1"),
        (anya, "1"),
        (borya, "0"),
        (vera, "К♥"),
    ])
    .await;

    let messages = env.messages(group);
    assert_eq!(
        plain(&messages[2].text),
        lines([
            RU.heading(1, 22),
            RU.round_result("Аня", 0, 1, 0, 0),
            RU.round_result("Боря", 1, 0, 1, 1),
            RU.round_result("Вера", 0, 0, 5, 5),
            RU.trick(1, "Боря", "Аня Т♠, Боря 7♦, Вера 6♣")
        ])
    );
    let standing = |anyas_name, inline| {
        lines([
            RU.heading(2, 22),
            ru!("round-trump", suit = "♦"),
            RU.tricks(anyas_name, 0, 1),
            RU.tricks("Боря", 0, 0),
            RU.tricks("Вера", 0, 1),
            ru!("round-bids", bids = 2, tricks = 2),
            ru!("round-totals", totals = format!("{inline} 0, Боря 1, Вера 5")),
            "",
            joined([ru!("on-table"), " Вера К♥"]),
        ])
    };
    assert_eq!(
        plain(&messages[3].text),
        lines([standing("Аня", "Аня"), joined(["⏳ ", ru!("turn-play", name = "Аня")])])
    );
    assert_eq!(
        plain(&env.last(anya).text),
        lines([
            RU.title("Пятница"),
            standing(ru!("you"), ru!("you-inline")),
            ru!("your-follow", suit = "hearts")
        ])
    );
    let last_row = [ru!("button-score"), ru!("button-group"), "⋯"];
    assert_eq!(labels(&env.last(anya)), [&["▸9♥", "Т♦"][..], &TALK, &last_row].concat());
    assert_eq!(labels(&env.last(vera)), [&["6♣", "·"][..], &TALK, &last_row].concat());
}

#[tokio::test]
async fn one_person_plays_a_whole_solo_match_at_one_edit_a_tap() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.taps(ada, ada, en!("button-play")).await;
    assert_shows(&env.last(ada), EN.round(1, 8));
    env.sends(ada, &env.last(ada), "set:1:top:11").await;
    let writes = env.writes(ada).len();

    let mut screens = vec![env.last(ada)];
    while env.make_move(&[ada]).await {
        screens.push(env.messages(ada).swap_remove(1));
    }
    // The result is sent; every other write answers a tap.
    assert_eq!((screens.len() - 1, env.writes(ada).len() - writes - 1), (132, 132));
    assert_eq!(
        labels(&env.last(ada)),
        [en!("button-rematch"), en!("button-score"), en!("button-review"), en!("button-stats")]
    );

    // Every trick of the match was on a screen, complete.
    let export = env.asks(ada, ada, "/export").await;
    assert!(replayed(&export).1.is_complete());
    let record: serde_json::Value = serde_json::from_str(&export.file.unwrap().1).unwrap();
    let mut lines = screens.iter().flat_map(|screen| screen.text.lines()).map(plain);
    for round in record["rounds"].as_array().unwrap() {
        for trick in round["plays"].as_array().unwrap().chunks(3) {
            let signs = [("S", "♠"), ("C", "♣"), ("H", "♥"), ("D", "♦")];
            let shown = |card: &serde_json::Value| {
                signs.iter().fold(card.as_str().unwrap().to_owned(), |card, (letter, sign)| {
                    card.replace(letter, sign)
                })
            };
            assert!(
                lines.any(|line| trick.iter().all(|card| line.contains(&shown(card)))),
                "{trick:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_solo_player_sees_how_the_round_ended_before_bidding_again() {
    let mut env = TestEnv::with(dealing(&["AS | 7D | 6C", "9H AD | 7S 8S | 8H 6C"]), &[]).await;
    let ada = env.person("Ada", "en").await;
    env.says(ada, ada, "/begin").await;
    env.play(&[(ada, "1")]).await;
    let (leo, zoe) = (EN.computer(0), EN.computer(1));
    assert_eq!(
        plain(&env.last(ada).text),
        lines([
            EN.trick(1, leo, &format!("{} A♠, {leo} 7♦, {zoe} 6♣", en!("you-inline"))),
            en!("round-ended", number = 1),
            en!("outcome-under", points = 0),
            EN.round_result(en!("you"), 0, 1, 0, 0),
            EN.round_result(leo, 1, 1, 10, 10),
            EN.round_result(zoe, 0, 0, 5, 5),
            "━━━━━━━━━━━━",
            EN.heading(2, 22),
            EN.trump_and_dealer(leo),
            EN.before_bids([en!("you"), leo]),
            EN.bid(zoe, 0),
            en!("round-bids", bids = 0, tricks = 2),
            en!("round-totals", totals = format!("{} 0, {leo} 10, {zoe} 5", en!("you-inline"))),
            "",
            EN.your_cards("9♥ A♦"),
            "",
            en!("first-lead", name = zoe),
            en!("your-bid")
        ])
    );
}

#[tokio::test]
async fn two_people_play_with_a_computer_and_then_a_rematch() {
    let mut env = TestEnv::over_http().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new 4").await;
    env.taps(borya, group, ru!("button-begin")).await;
    assert_eq!(env.play_out(&[anya, borya]).await, 40);
    let rounds = env.messages(group);
    let last_trick = rounds[rounds.len() - 2].text.clone();
    let has_taken = |name: &&str| last_trick.shows(ru!("trick-taker", number = 1, name = *name));
    let last_taker = ["Аня", "Боря", RU.computer(0)].into_iter().find(has_taken).unwrap();
    let (record, sheet) = replayed(&env.asks(anya, group, "/export").await);
    assert_eq!(
        (record.players(), sheet.rounds.len()),
        (&["Аня", "Боря", RU.computer(0)].map(String::from)[..], 8)
    );

    env.taps(borya, group, ru!("button-rematch")).await;
    assert_shows(
        &env.last(group),
        lines([
            dotted([RU.rounds(8), ru!("lobby-minutes", minutes = 10)]),
            seats([ru!("lobby-unanswered", name = "Аня"), "Боря", ru!("lobby-computer")]),
        ]),
    );
    assert_shows(
        &env.asks(anya, group, "/score").await,
        dotted([ru!("sheet-title"), RU.rounds(8)]),
    );
    env.restart().await;
    env.taps(anya, group, ru!("button-rematch")).await;
    assert_shows(&env.last(group), RU.trump_and_dealer(last_taker));
}

#[tokio::test]
async fn one_person_plays_in_two_groups_and_alone_at_once() {
    let mut env = TestEnv::new().await;
    let (friday, [anya, borya, vera]) = env.friends().await;
    let office = env.group("Офис", vera).await;
    env.sit(friday, &[anya, borya, vera], "/new 2").await;
    env.sit(office, &[vera, anya], "/new 3").await;
    env.says(vera, office, "/begin").await;
    env.says(anya, anya, "/new 1").await;

    let choice = env.asks(anya, anya, "/table").await;
    assert_eq!(
        labels(&choice),
        [awaited(RU.title("Пятница")), awaited(ru!("solo-game")), RU.title("Офис")]
    );
    env.taps(anya, anya, RU.title("Офис")).await;
    assert_shows(&env.last(anya), lines([RU.title("Офис"), RU.round(1, 6)]));

    env.play_out(&[anya, borya, vera]).await;
    for (chat, rounds) in [(friday, 4), (office, 6)] {
        let (_, sheet) = replayed(&env.asks(anya, chat, "/export").await);
        assert_eq!((sheet.rounds.len(), sheet.is_complete()), (rounds, true));
    }
    assert_eq!(listed(&env.asks(anya, anya, "/history").await), 3);
}

#[tokio::test]
async fn every_move_is_stored_with_its_author() {
    let mut env = TestEnv::new().await;
    let anya = env.person("Аня", "ru").await;
    env.says(anya, anya, "/new 2").await;
    env.play_out(&[anya]).await;
    let counts = sqlx::query_as("SELECT author, count(*) FROM moves GROUP BY 1 ORDER BY 1");
    let counts: Vec<(String, i64)> = env.sql(async |db| counts.fetch_all(db).await);
    assert_eq!(counts, [("computer".into(), 12), ("person".into(), 6), ("rules".into(), 12)]);
}
