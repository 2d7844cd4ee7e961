//! Whole matches: three people, one person, and two people with a computer.

use alenkin::{
    game::{Record, Seat, Sheet},
    testing::Message,
};

use crate::{cues::listed, stage::*};

pub fn replayed(export: &Message) -> (Record, Sheet) {
    let record = Record::from_json(&export.file.as_ref().expect("a file").1).unwrap();
    let sheet = record.replay().unwrap();
    (record, sheet)
}

#[tokio::test]
async fn three_friends_play_all_22_rounds_in_a_group() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends_playing("/new").await;
    // Of the 462 moves, the 66 cards of the last tricks play themselves.
    assert_eq!(stage.play_out(&people).await, 396);

    let messages = stage.messages(group);
    let [_welcome, lobby, rounds @ .., result] = &messages[..] else { panic!() };
    assert_shows(lobby, "партия началась");
    assert_eq!(
        (rounds.len(), labels(result)),
        (22, ["🔁 Реванш", "Счёт", "🔍 Разбор", "🏆 Лидеры"].map(String::from).into())
    );

    let (record, sheet) = replayed(&stage.asks(people[1], group, "/export").await);
    assert_eq!(record.players(), ["Аня", "Боря", "Вера"]);
    let mut totals = [0; 3];
    for (index, (message, score)) in rounds.iter().zip(&sheet.rounds).enumerate() {
        assert_shows(message, &format!("Кон {} из 22", index + 1));
        assert_eq!(message.text.contains("×3"), index >= 11);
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
            assert_shows(message, &format!("{name}: {taken} из {bid} · +{points} → {total}"));
        }
    }
    let winner = usize::from(sheet.winners()[0].number());
    let gold = format!("🥇 {} — {}", record.players()[winner], totals[winner]);
    assert_shows(result, &gold);
    for person in people {
        // The welcome, the seat, and one hand for the whole match.
        assert_eq!(stage.messages(person).len(), 3);
        assert_shows(&stage.last(person), &gold);
        assert_eq!(labels(&stage.last(person)), ["🔍 Разбор"]);
    }
}

#[tokio::test]
async fn a_round_reads_as_it_is_played() {
    let mut stage = Stage::with(dealing(&["AS | 7D | 6C", "9H AD | 7S 8S | KH 6C"]), &[]).await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage
        .play(&[
            (anya, "1"),
            (borya, "0"),
            (vera, "0"),
            (vera, "1"),
            (anya, "1"),
            (borya, "0"),
            (vera, "К♥"),
        ])
        .await;

    let messages = stage.messages(group);
    assert_eq!(
        plain(&messages[2].text),
        "Кон 1 из 22 · по 1 карте\n\
         ❌ Аня: 0 из 1 · +0 → 0\n\
         ❌ Боря: 1 из 0 · +1 → 1\n\
         ✅ Вера: 0 из 0 · +5 → 5\n\
         1. Аня: Т♠ 7♦ 6♣ → Боря"
    );
    assert_eq!(
        plain(&messages[3].text),
        "Кон 2 из 22 · по 2 карты\n\
         Козырь ♦ · заказано 2 из 2\n\
         Аня: 0 из 1 · 0\n\
         Боря: 0 из 0 · 1 · сдаёт\n\
         Вера: 0 из 1 · 5\n\n\
         На столе: Вера К♥\n\
         ⏳ Ходит Аня"
    );
    assert_eq!(
        plain(&stage.last(anya).text),
        "«Пятница»\n\
         Кон 2 из 22 · по 2 карты\n\
         Козырь ♦ · заказано 2 из 2\n\
         Вы: 0 из 1 · 0\n\
         Боря: 0 из 0 · 1 · сдаёт\n\
         Вера: 0 из 1 · 5\n\n\
         На столе: Вера К♥\n\
         👉 Ваш ход: в черву"
    );
    assert_eq!(labels(&stage.last(anya)), ["▸9♥", "Т♦", "Счёт", "↩ В группу", "⋯"]);
    assert_eq!(labels(&stage.last(vera)), ["6♣", "·", "Счёт", "↩ В группу", "⋯"]);
}

#[tokio::test]
async fn one_person_plays_a_whole_solo_match_at_one_edit_a_tap() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.taps(ada, ada, "▶ Play against bots").await;
    assert_shows(&stage.last(ada), "👉 Your bid");

    let mut screens = vec![stage.last(ada)];
    while stage.one_moves(&[ada]).await {
        screens.push(stage.messages(ada).swap_remove(1));
    }
    // The welcome, the hand and the result are sent; every other write answers a tap.
    assert_eq!((screens.len() - 1, stage.writes(ada).len() - 3), (132, 132));
    assert_eq!(labels(&stage.last(ada)), ["🔁 Rematch", "Score", "🔍 Review", "📊 Stats"]);

    // Every trick of the match was on a screen, complete.
    let export = stage.asks(ada, ada, "/export").await;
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
    let mut stage = Stage::with(dealing(&["AS | 7D | 6C", "9H AD | 7S 8S | 8H 6C"]), &[]).await;
    let ada = stage.person("Ada", "en").await;
    stage.says(ada, ada, "/begin").await;
    stage.play(&[(ada, "1")]).await;
    assert_eq!(
        plain(&stage.last(ada).text),
        "1. you A♠, Bot Leo 7♦, Bot Zoe 6♣\n\
         Bot Leo takes the trick\n\
         Round 1 is over\n\
         ❌ You: 0 of 1 · +0 → 0\n\
         ✅ Bot Leo: 1 of 1 · +10 → 10\n\
         ✅ Bot Zoe: 0 of 0 · +5 → 5\n\
         Round 2 of 22 · 2 cards\n\
         Trump ♦ · bids 0, tricks 2\n\
         You: … · 0\n\
         Bot Leo: … · 10 · dealer\n\
         Bot Zoe: bid 0 · 5\n\n\
         Your cards: 9♥ A♦\n\n\
         First lead: Bot Zoe\n\
         👉 Your bid: how many tricks?"
    );
}

#[tokio::test]
async fn two_people_play_with_a_computer_and_then_a_rematch() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new 4").await;
    stage.taps(borya, group, "▶ Начать с ботами").await;
    assert_eq!(stage.play_out(&[anya, borya]).await, 40);
    let rounds = stage.messages(group);
    let last_trick = rounds[rounds.len() - 2].text.clone();
    let last_taker = last_trick.rsplit("→ ").next().unwrap();
    let (record, sheet) = replayed(&stage.asks(anya, group, "/export").await);
    assert_eq!(
        (record.players(), sheet.rounds.len()),
        (&["Аня", "Боря", "Бот Лев"].map(String::from)[..], 8)
    );

    stage.taps(borya, group, "🔁 Реванш").await;
    assert_shows(&stage.last(group), "8 конов · около 10 минут\n1. Боря\n2. свободно");
    assert_shows(&stage.asks(anya, group, "/score").await, "Счёт · 8 конов");
    stage.restart().await;
    stage.taps(anya, group, "🔁 Реванш").await;
    stage.says(anya, group, "/begin").await;
    let table = stage.last(group).text;
    let dealer = table.lines().find(|line| line.ends_with("сдаёт")).unwrap();
    assert!(dealer.starts_with(last_taker), "{last_taker} took the last trick, but: {table}");
}

#[tokio::test]
async fn one_person_plays_in_two_groups_and_alone_at_once() {
    let mut stage = Stage::new().await;
    let (friday, [anya, borya, vera]) = stage.friends().await;
    let office = stage.group("Офис", vera).await;
    stage.sit(friday, &[anya, borya, vera], "/new 2").await;
    stage.sit(office, &[vera, anya], "/new 3").await;
    stage.says(vera, office, "/begin").await;
    stage.says(anya, anya, "/new 1").await;

    let choice = stage.asks(anya, anya, "/table").await;
    assert_eq!(labels(&choice), ["🔔 «Пятница»", "🔔 Игра с ботами", "«Офис»"]);
    stage.taps(anya, anya, "«Офис»").await;
    assert_shows(&stage.last(anya), "«Офис»\nКон 1 из 6");

    stage.play_out(&[anya, borya, vera]).await;
    for (chat, rounds) in [(friday, 4), (office, 6)] {
        let (_, sheet) = replayed(&stage.asks(anya, chat, "/export").await);
        assert_eq!((sheet.rounds.len(), sheet.is_complete()), (rounds, true));
    }
    assert_eq!(listed(&stage.asks(anya, anya, "/history").await), 3);
}

#[tokio::test]
async fn every_move_is_stored_with_its_author() {
    let mut stage = Stage::new().await;
    let anya = stage.person("Аня", "ru").await;
    stage.says(anya, anya, "/new 2").await;
    stage.play_out(&[anya]).await;
    let counts = sqlx::query_as("SELECT author, count(*) FROM moves GROUP BY 1 ORDER BY 1");
    let counts: Vec<(String, i64)> = stage.sql(async |db| counts.fetch_all(db).await);
    assert_eq!(counts, [("computer".into(), 12), ("person".into(), 6), ("rules".into(), 12)]);
}
