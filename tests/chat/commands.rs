//! Commands, languages and the bot's profile.

use alenkin::testing::BOT_NAME;
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn commands_work_as_people_type_them() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    for ignored in ["/new@other_bot", "/weather", "new"] {
        env.says(anya, group, ignored).await;
    }
    env.says(anya, anya, "/new@other_bot").await;
    assert_eq!((env.messages(group).len(), env.messages(anya).len()), (1, 1));

    for bad in ["/new 12", "/new 0", "/new три", "/new 2 3"] {
        assert_shows(&env.asks(anya, anya, bad).await, ru!("notice-bad-top"));
    }
    assert_shows(&env.asks(anya, anya, "/weather").await, "/help");
    assert_shows(&env.asks(anya, anya, "привет").await, "/help");
    assert_shows(&env.asks(anya, group, "  /New   3 ").await, RU.rounds(6));

    // Privacy mode now keeps a bare command from the bot.
    env.act(|world| world.another_bot_posts(group)).await;
    env.says(borya, group, "/join").await;
    assert_shows(&env.last(group), seat(2, ru!("lobby-free")));
    env.says(borya, group, &format!("/JOIN@{}", BOT_NAME.to_uppercase())).await;
    assert_shows(&env.last(group), "2. Боря");
}

#[tokio::test]
async fn every_command_answers_in_both_languages_when_there_is_no_table() {
    let mut env = TestEnv::new().await;
    for language in ["ru", "en"] {
        let person = env.briefed_person("Sam", language).await;
        let group = env.group("Club", person).await;
        for command in [
            "/start", "/help", "/rules", "/history", "/export", "/join", "/leave", "/table",
            "/score", "/stop", "/begin",
        ] {
            for chat in [group, person] {
                env.wait(60.0).await;
                let reply = env.asks(person, chat, command).await;
                let is_russian = reply.text.contains(|letter| ('а'..='я').contains(&letter));
                assert_eq!(is_russian, language == "ru", "{command}: {}", reply.text);
            }
        }
    }
}

#[tokio::test]
async fn a_group_gets_one_reply_a_minute_to_the_same_mistake_or_button() {
    // With the limits off, only the mistake is still answered once.
    for (limits, rules_sent) in [("on", 1), ("off", 3)] {
        let mut env = TestEnv::with(seeded(), &[("ALENKIN_RATE_LIMITS", limits)]).await;
        let (group, [anya, borya, _]) = env.friends().await;
        env.wait(5.0).await;
        for person in [anya, borya, anya] {
            env.says(person, group, "/join").await;
            env.taps(person, group, ru!("button-rules")).await;
            env.wait(29.0).await;
        }
        assert_eq!(env.messages(group).len(), 2 + rules_sent);
        assert_shows(&env.asks(anya, group, "/join").await, ru!("notice-no-table"));
    }
}

#[tokio::test]
async fn being_added_through_a_link_brings_one_welcome() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    assert!(
        button(&env.last(anya), ru!("button-add"))
            .unwrap()
            .url
            .unwrap()
            .ends_with("?startgroup=add")
    );
    env.says(anya, group, &format!("/start@{BOT_NAME} add")).await;
    assert_eq!(env.messages(group).len(), 1);
}

#[tokio::test]
async fn a_private_chat_follows_its_person_and_a_group_whoever_brought_the_bot() {
    for (setting, silent) in [("", ru!("welcome-private")), ("en", en!("welcome-private"))] {
        let mut env = TestEnv::with(seeded(), &[("ALENKIN_LANGUAGE", setting)]).await;
        for (code, title) in [
            ("be", ru!("welcome-private")),
            ("kk", ru!("welcome-private")),
            ("pt-br", en!("welcome-private")),
            ("", silent),
        ] {
            let person = env.person("Sam", code).await;
            assert_shows(&env.last(person), title);
        }
    }
    let mut env = TestEnv::new().await;
    let (ada, borya) = (env.person("Ada", "en").await, env.person("Боря", "ru").await);
    let group = env.group("Friday", ada).await;
    env.sit(group, &[borya, ada], "/new").await;
    env.says(borya, group, "/begin").await;
    assert_shows(&env.last(group), EN.round(1, 22));
    assert_shows(&env.last(ada), EN.round(1, 22));
    assert_shows(&env.last(borya), RU.round(1, 22));
}

#[tokio::test]
async fn the_menus_and_the_profile_are_registered() {
    let env = TestEnv::over_http().await;
    let sent = |method: &str, language: Option<&str>| -> Vec<_> {
        let calls = env.sandbox.look(|world| world.calls().to_vec());
        let calls =
            calls.into_iter().filter(|call| call.method == method).map(|call| call.parameters);
        calls.filter(|given| given["language_code"] == json!(language)).collect()
    };
    for (language, open) in [
        (None, en!("menu-new-group")),
        (Some("ru"), ru!("menu-new-group")),
        (Some("kk"), ru!("menu-new-group")),
    ] {
        let menus = sent("setmycommands", language);
        let scopes: Vec<_> = menus.iter().map(|menu| &menu["scope"]["type"]).collect();
        assert_eq!(scopes, ["all_group_chats", "all_private_chats"]);
        assert_eq!(menus[0]["commands"][0], json!({"command": "new", "description": open}));
        assert_eq!(
            (
                sent("setmydescription", language).len(),
                sent("setmyshortdescription", language).len()
            ),
            (1, 1)
        );
    }
}

#[tokio::test]
async fn only_players_and_admins_stop_a_match_and_only_after_confirming() {
    let mut env = TestEnv::new().await;
    let (_, people @ [anya, borya, _]) = env.friends().await;
    let (admin, spectator) = (env.stranger("Админ", "ru"), env.stranger("Глеб", "ru"));
    let group = env.group("Клуб", admin).await;
    env.sit(group, &people, "/new").await;
    assert_shows(&env.asks(spectator, group, "/stop").await, ru!("refused-may-not-stop"));

    assert_shows(&env.asks(anya, group, "/stop").await, ru!("ask-stop"));
    for label in [ru!("button-stop"), ru!("button-play-on")] {
        assert!(env.toast(spectator, group, label).await.shows(ru!("notice-not-your-question")));
    }
    env.taps(anya, group, ru!("button-play-on")).await;
    assert!(!env.transcript(group).shows(ru!("ask-stop")));
    assert!(env.make_move(&people).await);

    let hand = env.last(borya);
    env.says(admin, group, "/stop").await;
    env.taps(admin, group, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("stopped-by-admin"));
    let (last_hand, table) = (env.last(borya), env.messages(group).swap_remove(2));
    for (ended, buttons) in [(last_hand, &[ru!("button-review")][..]), (table, &[])] {
        assert_shows(&ended, ru!("match-stopped"));
        assert_eq!(labels(&ended), buttons);
    }
    assert_eq!(
        env.sends(borya, &hand, &data(&hand, "0")).await.text.unwrap(),
        ru!("refused-table-gone")
    );

    env.sit(group, &people, "/new").await;
    env.taps(borya, borya, "⋯").await;
    env.taps(borya, borya, ru!("button-ask-stop")).await;
    assert_shows(&env.last(borya), lines([RU.title("Клуб"), ru!("ask-stop")]));
    env.taps(borya, borya, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("vote-stop", name = "Боря"));
}

#[tokio::test]
async fn a_lobby_can_be_closed() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    let lobby = env.asks(anya, group, "/new").await;
    assert_shows(&env.asks(anya, group, "/stop").await, ru!("ask-close"));
    env.taps(anya, group, ru!("button-close")).await;
    assert!(env.messages(group)[1].buttons.is_empty());
    assert_eq!(
        env.sends(borya, &lobby, &data(&lobby, ru!("button-sit"))).await.text.unwrap(),
        ru!("refused-table-gone")
    );
}

#[tokio::test]
async fn new_during_a_solo_game_offers_to_go_on_or_start_again() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.make_move(&[ada]).await;
    let hand = env.last(ada);

    assert_shows(&env.asks(ada, ada, "/new").await, en!("ask-restart", number = 2, rounds = 22));
    env.taps(ada, ada, en!("button-go-on")).await;
    assert_eq!((env.messages(ada).len(), env.last(ada).text), (2, hand.text));

    let question = env.asks(ada, ada, "/new 3").await;
    for _ in 0..2 {
        env.sends(ada, &question, &data(&question, en!("button-restart"))).await;
    }
    let [_, old, new] = &env.messages(ada)[..] else { panic!("{}", env.transcript(ada)) };
    assert_shows(old, en!("match-stopped"));
    assert_shows(new, EN.round(1, 6));
}

#[tokio::test]
async fn table_and_score_bring_things_to_the_end_of_the_chat() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new").await;
    for _ in 0..4 {
        env.make_move(&people).await;
    }
    let (table, count) = (env.last(group), env.messages(group).len());
    let moved = env.asks(anya, group, "/table").await;
    assert_eq!((&moved.text, env.messages(group).len()), (&table.text, count));
    env.make_move(&people).await;
    assert!(env.last(group).id == moved.id && env.last(group).text != moved.text);

    assert_shows(
        &env.asks(anya, group, "/score").await,
        dotted([ru!("sheet-title"), ru!("sheet-progress", played = 1, rounds = 22)]),
    );
    let hand = env.last(anya);
    env.taps(anya, anya, ru!("button-score")).await;
    let [.., sheet, again] = &env.messages(anya)[..] else { panic!() };
    assert_shows(sheet, ru!("sheet-total"));
    assert_eq!((&again.text, &again.buttons), (&hand.text, &hand.buttons));

    let link = button(&table, ru!("button-move")).unwrap().url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    assert_eq!(env.asks(anya, anya, &start).await.text, hand.text);
    let gleb = env.stranger("Глеб", "ru");
    assert_shows(&env.asks(gleb, gleb, &start).await, ru!("notice-not-your-match"));
}

#[tokio::test]
async fn consent_to_close_a_lobby_does_not_stop_its_match() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.says(anya, group, "/new").await;
    env.says(anya, group, "/stop").await;
    env.sit(group, &[borya, vera], "/join").await;
    assert_eq!(env.toast(anya, group, ru!("button-close")).await, ru!("refused-already-started"));
    assert!(!env.transcript(group).shows(ru!("ask-close")));
    assert!(env.make_move(&people).await);
}

#[tokio::test]
async fn a_long_reply_in_mid_match_has_a_way_back_to_the_hand() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    assert!(env.asks(ada, ada, "/rules").await.buttons.is_empty());
    let hand = env.asks(ada, ada, "/new").await;
    for command in ["/rules", "/help", "/history"] {
        let reply = env.asks(ada, ada, command).await;
        env.sends(ada, &reply, &data(&reply, en!("button-cards"))).await;
        assert_eq!(env.last(ada).text, hand.text);
    }
}

#[tokio::test]
async fn a_group_that_the_bot_does_not_know_follows_whoever_first_uses_it() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    // As when the bot was added before this database began.
    env.execute("DELETE FROM chats");
    let ada = env.stranger("Ada", "en");
    for person in [ada, anya] {
        assert_shows(&env.asks(person, group, "/rules").await, en!("rules-title"));
    }
}
