//! Getting between the group and the private chat: links, pins, the peek at one's cards and `/games`.

use alenkin::testing::WriteOptions;

use crate::harness::*;

#[tokio::test]
async fn my_cards_shows_each_player_their_own_hand_in_an_alert() {
    let mut env = TestEnv::with(dealing(&["AS | QD | 6C"]), &[]).await;
    let (group, [anya, borya, _]) = env.friends().await;
    let (ada, gleb) = (env.person("Ada", "en").await, env.person("Глеб", "ru").await);
    env.sit(group, &[anya, ada, borya], "/new").await;
    let writes = env.writes(group).len();
    for (person, expected) in [
        (anya, lines([RU.your_cards("Т♠"), "", ru!("peek-turn")])),
        (ada, EN.your_cards("Q♦")),
        (gleb, ru!("refused-not-seated")),
    ] {
        let answer = env.taps(person, group, ru!("button-cards")).await;
        assert_eq!(
            (plain(&answer.text.unwrap()).as_str(), answer.alert),
            (expected, person != gleb)
        );
    }
    assert_eq!(env.writes(group).len(), writes);
}

#[tokio::test]
async fn a_hand_links_to_its_table_where_telegram_has_such_links() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    let topic = WriteOptions { topic: Some(7), ..WriteOptions::default() };
    for (person, text) in people.into_iter().zip(["/new 1", "/join", "/join"]) {
        env.act(|world| world.write(person, group, text, topic)).await;
    }
    let link =
        |message: i32| Some(format!("https://t.me/c/{}/7/{message}", &group.to_string()[4..]));
    let lobby = env.newest(group, |message| message.shows(ru!("lobby-started")));
    // Until the first bid, the round's own message may still be on its way.
    assert_eq!(button(&env.hand(anya), ru!("button-group")).unwrap().url, link(lobby.id));
    env.make_move(&people).await;
    assert_eq!(
        button(&env.hand(anya), ru!("button-group")).unwrap().url,
        link(env.table(group).id)
    );
    env.play_out(&people).await;

    let basic = env.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    env.act(|world| world.add_bot(basic, anya)).await;
    env.sit(basic, &people, "/new").await;
    assert_eq!(
        labels(&env.hand(anya)),
        [&["0", "1"][..], &TALK, &[ru!("button-score"), "⋯"]].concat()
    );
}

#[tokio::test]
async fn a_button_brings_the_table_down_without_a_sound() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends_playing("/new").await;
    env.says(borya, group, "кто за чаем?").await;
    let (count, sounds) = (env.messages(group).len(), env.sounds(group));
    env.taps(anya, group, ru!("button-down")).await;
    let last = env.sandbox.look(|world| world.messages(group).next_back().cloned());
    assert_eq!(
        (last, env.messages(group).len(), env.sounds(group)),
        (Some(env.table(group)), count, sounds)
    );
}

fn pinned(env: &TestEnv, group: i64) -> Vec<i32> {
    env.sandbox.look(|world| world.pinned(group).to_vec())
}

#[tokio::test]
async fn with_pins_on_only_the_live_table_is_pinned() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.act(|world| world.let_bot_pin(group, true)).await;
    let lobby = env.asks(anya, group, "/new 2").await;
    assert!(pinned(&env, group).is_empty());
    env.says(anya, group, "/settings").await;
    env.taps(anya, group, ru!("choice-pins")).await;
    assert_eq!(pinned(&env, group), [lobby.id]);
    env.sit(group, &people[1..], "/join").await;
    for taps in 0..18 {
        match taps {
            4 => env.restart().await,
            5 => env.says(anya, group, "/table").await,
            _ => {}
        }
        assert_eq!(pinned(&env, group), [env.table(group).id]);
        assert!(env.make_move(&people).await);
    }
    assert!(pinned(&env, group).is_empty());
    let calls = env.sandbox.look(|world| world.calls().to_vec());
    let mut pins = calls.iter().filter(|call| call.method == "pinchatmessage");
    assert!(pins.all(|pin| pin.parameters["disable_notification"] == true));
}

#[tokio::test]
async fn a_bot_that_may_not_pin_says_so_once_and_the_match_goes_on() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.says(anya, group, "/settings pins on").await;
    env.sit(group, &people, "/new 2").await;
    env.play_out(&people).await;
    assert_eq!(env.transcript(group).times_shown(ru!("notice-may-not-pin")), 1);
    assert_eq!((env.refusals(group), env.finished_rounds(group)), (1, vec![1, 2, 3, 4]));
}

#[tokio::test]
async fn my_games_lists_the_tables_that_wait_for_the_person_first() {
    let mut env = TestEnv::new().await;
    let (friday, [anya, borya, vera]) = env.friends().await;
    assert_shows(&env.asks(anya, anya, "/games").await, ru!("notice-no-game"));
    let (office, club) = (env.group("Офис", vera).await, env.group("Клуб", vera).await);
    env.says(anya, club, "/new").await;
    env.sit(friday, &[borya, anya, vera], "/new").await;
    env.says(anya, anya, "/new").await;
    env.sit(office, &[anya, borya, vera], "/new").await;
    env.taps(anya, anya, ru!("button-games")).await;
    assert_eq!(
        labels(&env.last(anya)),
        [
            awaited(RU.title("Офис")),
            awaited(ru!("solo-game")),
            RU.title("Пятница"),
            RU.title("Клуб")
        ]
    );
    env.taps(anya, anya, RU.title("Пятница")).await;
    assert_shows(
        &env.last(anya),
        lines([RU.title("Пятница"), ru!("round-number", number = 1, ..)]),
    );
    assert_shows(&env.asks(anya, club, "/games").await, ru!("notice-private-only"));
}

#[tokio::test]
async fn awkward_names_give_visible_escaped_and_distinct_labels() {
    for (names, expected) in [
        (["<b>_x", "\u{3164}", "Саша"], ["<b>_x", ru!("name-missing"), "Саша"]),
        (["Саша", "Саша", ""], ["Саша 1", "Саша 2", ru!("name-missing")]),
        (
            ["שרה", &"Ы".repeat(64), "\u{202e}"],
            ["\u{2068}שרה\u{2069}\u{200e}", "ЫЫЫЫЫЫЫЫ…", ru!("name-missing")],
        ),
    ] {
        let mut env = TestEnv::new().await;
        let mut people = Vec::new();
        for name in names {
            people.push(env.person(name, "ru").await);
        }
        let group = env.group("Пятница", people[0]).await;
        env.sit(group, &people, "/new 1").await;
        assert_shows(&env.table(group), RU.before_bids(expected));
        env.play_out(&people).await;
        let sheet = env.asks(people[0], group, "/score").await.text;
        let rows = sheet.lines().filter(|line| {
            line.shows_first(ru!("sheet-round")) || line.shows_first(ru!("sheet-total"))
        });
        let widths: Vec<_> = rows
            .map(|row| row.replace(['\u{200e}', '\u{2068}', '\u{2069}'], "").chars().count())
            .collect();
        assert_eq!(widths, [33, 33], "{sheet}");
    }
}
