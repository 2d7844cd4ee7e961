//! What saves a trip between the group and the private chat.

use alenkin::testing::WriteOptions;

use crate::stage::*;

#[tokio::test]
async fn my_cards_shows_each_player_their_own_hand_in_an_alert() {
    let mut stage = Stage::with(dealing(&["AS | QD | 6C"]), &[]).await;
    let (group, [anya, borya, _]) = stage.friends().await;
    let (ada, gleb) = (stage.person("Ada", "en").await, stage.person("Глеб", "ru").await);
    stage.sit(group, &[anya, ada, borya], "/new").await;
    let writes = stage.writes(group).len();
    for (person, expected) in [
        (anya, "Ваши карты: Т♠\n\nВаш ход: нажмите «Ходить»."),
        (ada, "Your cards: Q♦"),
        (gleb, "Вы не сидите за этим столом."),
    ] {
        let answer = stage.taps(person, group, "🃏 Мои карты").await;
        assert_eq!(
            (plain(&answer.text.unwrap()).as_str(), answer.alert),
            (expected, person != gleb)
        );
    }
    assert_eq!(stage.writes(group).len(), writes);
}

#[tokio::test]
async fn a_hand_links_to_its_table_where_telegram_has_such_links() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new 1", "/join", "/join"]) {
        stage.act(|world| world.write(person, group, text, topic)).await;
    }
    let link =
        |message: i32| Some(format!("https://t.me/c/{}/7/{message}", &group.to_string()[4..]));
    let lobby = stage.newest(group, |message| message.text.contains('🃏'));
    // Until the first bid, the round's own message may still be on its way.
    assert_eq!(button(&stage.hand(anya), "↩ В группу").unwrap().url, link(lobby.id));
    stage.one_moves(&people).await;
    assert_eq!(button(&stage.hand(anya), "↩ В группу").unwrap().url, link(stage.table(group).id));
    stage.play_out(&people).await;

    let basic = stage.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    stage.act(|world| world.add_bot(basic, anya)).await;
    stage.sit(basic, &people, "/new").await;
    assert_eq!(labels(&stage.hand(anya)), ["0", "1", "Счёт", "⋯"]);
}

#[tokio::test]
async fn a_button_brings_the_table_down_without_a_sound() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends_playing("/new").await;
    stage.says(borya, group, "кто за чаем?").await;
    let (count, sounds) = (stage.messages(group).len(), stage.sounds(group));
    stage.taps(anya, group, "⬇ Стол вниз").await;
    let last = stage.sandbox.look(|world| world.messages(group).next_back().cloned());
    assert_eq!(
        (last, stage.messages(group).len(), stage.sounds(group)),
        (Some(stage.table(group)), count, sounds)
    );
}

fn pinned(stage: &Stage, group: i64) -> Vec<i32> {
    stage.sandbox.look(|world| world.pinned(group).to_vec())
}

#[tokio::test]
async fn with_pins_on_only_the_live_table_is_pinned() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.act(|world| world.let_bot_pin(group, true)).await;
    let lobby = stage.asks(anya, group, "/new 2").await;
    assert!(pinned(&stage, group).is_empty());
    stage.says(anya, group, "/settings").await;
    stage.taps(anya, group, "Закреплять стол").await;
    assert_eq!(pinned(&stage, group), [lobby.id]);
    stage.sit(group, &people[1..], "/join").await;
    for taps in 0..18 {
        match taps {
            4 => stage.restart().await,
            5 => stage.says(anya, group, "/table").await,
            _ => {}
        }
        assert_eq!(pinned(&stage, group), [stage.table(group).id]);
        assert!(stage.one_moves(&people).await);
    }
    assert!(pinned(&stage, group).is_empty());
    let calls = stage.sandbox.look(|world| world.calls().to_vec());
    let mut pins = calls.iter().filter(|call| call.method == "pinchatmessage");
    assert!(pins.all(|pin| pin.parameters["disable_notification"] == true));
}

#[tokio::test]
async fn a_bot_that_may_not_pin_says_so_once_and_the_match_goes_on() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.says(anya, group, "/settings pins on").await;
    stage.sit(group, &people, "/new 2").await;
    stage.play_out(&people).await;
    assert_eq!(stage.transcript(group).matches("нет права закреплять").count(), 1);
    assert_eq!((stage.refusals(group), stage.finished_rounds(group)), (1, vec![1, 2, 3, 4]));
}

#[tokio::test]
async fn my_games_lists_the_tables_that_wait_for_the_person_first() {
    let mut stage = Stage::new().await;
    let (friday, [anya, borya, vera]) = stage.friends().await;
    assert_shows(&stage.asks(anya, anya, "/games").await, "нет начатых партий");
    let (office, club) = (stage.group("Офис", vera).await, stage.group("Клуб", vera).await);
    stage.says(anya, club, "/new").await;
    stage.sit(friday, &[borya, anya, vera], "/new").await;
    stage.says(anya, anya, "/new").await;
    stage.sit(office, &[anya, borya, vera], "/new").await;
    stage.taps(anya, anya, "Мои партии").await;
    assert_eq!(labels(&stage.last(anya)), ["🔔 «Офис»", "🔔 Игра с ботами", "«Пятница»", "«Клуб»"]);
    stage.taps(anya, anya, "«Пятница»").await;
    assert_shows(&stage.last(anya), "«Пятница»\nКон 1");
    assert_shows(&stage.asks(anya, club, "/games").await, "в личном чате");
}

#[tokio::test]
async fn awkward_names_give_visible_escaped_and_distinct_labels() {
    for (names, expected) in [
        (["<b>_x", "\u{3164}", "Саша"], "<b>_x: … · 0\nИгрок: … · 0\nСаша: …"),
        (["Саша", "Саша", ""], "Саша 1: … · 0\nСаша 2: … · 0\nИгрок: …"),
        (
            ["שרה", &"Ы".repeat(64), "\u{202e}"],
            "\u{2068}שרה\u{2069}\u{200e}: … · 0\nЫЫЫЫЫЫЫЫ…: … · 0\nИгрок: …",
        ),
    ] {
        let mut stage = Stage::new().await;
        let mut people = Vec::new();
        for name in names {
            people.push(stage.person(name, "ru").await);
        }
        let group = stage.group("Пятница", people[0]).await;
        stage.sit(group, &people, "/new 1").await;
        assert_shows(&stage.table(group), expected);
        stage.play_out(&people).await;
        let sheet = stage.asks(people[0], group, "/score").await.text;
        let rows =
            sheet.lines().filter(|line| line.starts_with("Кон") || line.starts_with("Всего"));
        let widths: Vec<_> = rows
            .map(|row| row.replace(['\u{200e}', '\u{2068}', '\u{2069}'], "").chars().count())
            .collect();
        assert_eq!(widths, [33, 33], "{sheet}");
    }
}
