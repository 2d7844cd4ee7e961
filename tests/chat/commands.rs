//! Commands, languages and the bot's profile.

use alenkin::testing::BOT_NAME;
use serde_json::json;

use crate::stage::*;

#[tokio::test]
async fn commands_work_as_people_type_them() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    for ignored in ["/new@other_bot", "/weather", "new"] {
        stage.says(anya, group, ignored).await;
    }
    stage.says(anya, anya, "/new@other_bot").await;
    assert_eq!((stage.messages(group).len(), stage.messages(anya).len()), (1, 1));

    for bad in ["/new 12", "/new 0", "/new три", "/new 2 3"] {
        assert_shows(&stage.asks(anya, anya, bad).await, "от 1 до 11");
    }
    assert_shows(&stage.asks(anya, anya, "/weather").await, "/help");
    assert_shows(&stage.asks(anya, anya, "привет").await, "/help");
    assert_shows(&stage.asks(anya, group, "  /New   3 ").await, "6 конов");

    // Privacy mode now keeps a bare command from the bot.
    stage.act(|world| world.another_bot_posts(group)).await;
    stage.says(borya, group, "/join").await;
    assert_shows(&stage.last(group), "2. свободно");
    stage.says(borya, group, &format!("/JOIN@{}", BOT_NAME.to_uppercase())).await;
    assert_shows(&stage.last(group), "2. Боря");
}

#[tokio::test]
async fn every_command_answers_in_both_languages_when_there_is_no_table() {
    let mut stage = Stage::new().await;
    for language in ["ru", "en"] {
        let person = stage.regular("Sam", language).await;
        let group = stage.group("Club", person).await;
        for command in [
            "/start", "/help", "/rules", "/history", "/export", "/join", "/leave", "/table",
            "/score", "/stop", "/begin",
        ] {
            for chat in [group, person] {
                stage.wait(60.0).await;
                let reply = stage.asks(person, chat, command).await;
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
        let mut stage = Stage::with(seeded(), &[("ALENKIN_RATE_LIMITS", limits)]).await;
        let (group, [anya, borya, _]) = stage.friends().await;
        stage.wait(5.0).await;
        for person in [anya, borya, anya] {
            stage.says(person, group, "/join").await;
            stage.taps(person, group, "Правила").await;
            stage.wait(29.0).await;
        }
        assert_eq!(stage.messages(group).len(), 2 + rules_sent);
        assert_shows(&stage.asks(anya, group, "/join").await, "нет открытого стола");
    }
}

#[tokio::test]
async fn being_added_through_a_link_brings_one_welcome() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    assert!(
        button(&stage.last(anya), "Добавить в группу")
            .unwrap()
            .url
            .unwrap()
            .ends_with("?startgroup=add")
    );
    stage.says(anya, group, &format!("/start@{BOT_NAME} add")).await;
    assert_eq!(stage.messages(group).len(), 1);
}

#[tokio::test]
async fn a_private_chat_follows_its_person_and_a_group_whoever_brought_the_bot() {
    for (setting, silent) in [("", "Аленкин"), ("en", "Alenkin")] {
        let mut stage = Stage::with(seeded(), &[("ALENKIN_LANGUAGE", setting)]).await;
        for (code, title) in
            [("be", "Аленкин"), ("kk", "Аленкин"), ("pt-br", "Alenkin"), ("", silent)]
        {
            let person = stage.person("Sam", code).await;
            assert_shows(&stage.last(person), title);
        }
    }
    let mut stage = Stage::new().await;
    let (ada, borya) = (stage.person("Ada", "en").await, stage.person("Боря", "ru").await);
    let group = stage.group("Friday", ada).await;
    stage.sit(group, &[borya, ada], "/new").await;
    stage.says(borya, group, "/begin").await;
    assert_shows(&stage.last(group), "Round 1 of 22");
    assert_shows(&stage.last(ada), "Round 1 of 22");
    assert_shows(&stage.last(borya), "Кон 1 из 22");
}

#[tokio::test]
async fn the_menus_and_the_profile_are_registered() {
    let stage = Stage::new().await;
    let sent = |method: &str, language: Option<&str>| -> Vec<_> {
        let calls = stage.sandbox.look(|world| world.calls().to_vec());
        let calls =
            calls.into_iter().filter(|call| call.method == method).map(|call| call.parameters);
        calls.filter(|given| given["language_code"] == json!(language)).collect()
    };
    for (language, open) in
        [(None, "Open a table"), (Some("ru"), "Открыть стол"), (Some("kk"), "Открыть стол")]
    {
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
    let mut stage = Stage::new().await;
    let (_, people @ [anya, borya, _]) = stage.friends().await;
    let (admin, spectator) = (stage.stranger("Админ", "ru"), stage.stranger("Глеб", "ru"));
    let group = stage.group("Клуб", admin).await;
    stage.sit(group, &people, "/new").await;
    assert_shows(&stage.asks(spectator, group, "/stop").await, "только её игроки и администраторы");

    assert_shows(&stage.asks(anya, group, "/stop").await, "Остановить партию?");
    for label in ["Да, остановить", "Нет, играем"] {
        assert!(stage.toast(spectator, group, label).await.contains("вопрос другому игроку"));
    }
    stage.taps(anya, group, "Нет, играем").await;
    assert!(!stage.transcript(group).contains("Остановить партию?"));
    assert!(stage.one_moves(&people).await);

    let hand = stage.last(borya);
    stage.says(admin, group, "/stop").await;
    stage.taps(admin, group, "Да, остановить").await;
    assert_shows(&stage.last(group), "Администратор останавливает партию");
    let (last_hand, table) = (stage.last(borya), stage.messages(group).swap_remove(2));
    for (ended, buttons) in [(last_hand, &["🔍 Разбор"][..]), (table, &[])] {
        assert_shows(&ended, "Партия остановлена");
        assert_eq!(labels(&ended), buttons);
    }
    assert_eq!(
        stage.sends(borya, &hand, &data(&hand, "0")).await.text.unwrap(),
        "Этот стол уже закрыт."
    );

    stage.sit(group, &people, "/new").await;
    stage.taps(borya, borya, "⋯").await;
    stage.taps(borya, borya, "Остановить партию").await;
    assert_shows(&stage.last(borya), "«Клуб»\nОстановить партию?");
    stage.taps(borya, borya, "Да, остановить").await;
    assert_shows(&stage.last(group), "Боря предлагает остановить партию");
}

#[tokio::test]
async fn a_lobby_can_be_closed() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    let lobby = stage.asks(anya, group, "/new").await;
    assert_shows(&stage.asks(anya, group, "/stop").await, "Закрыть стол?");
    stage.taps(anya, group, "Да, закрыть").await;
    assert!(stage.messages(group)[1].buttons.is_empty());
    assert_eq!(
        stage.sends(borya, &lobby, &data(&lobby, "Сесть")).await.text.unwrap(),
        "Этот стол уже закрыт."
    );
}

#[tokio::test]
async fn new_during_a_solo_game_offers_to_go_on_or_start_again() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    let hand = stage.last(ada);

    assert_shows(&stage.asks(ada, ada, "/new").await, "round 2 of 22. Go on, or start again?");
    stage.taps(ada, ada, "▶ Go on").await;
    assert_eq!((stage.messages(ada).len(), stage.last(ada).text), (2, hand.text));

    let question = stage.asks(ada, ada, "/new 3").await;
    for _ in 0..2 {
        stage.sends(ada, &question, &data(&question, "Start again")).await;
    }
    let [_, old, new] = &stage.messages(ada)[..] else { panic!("{}", stage.transcript(ada)) };
    assert_shows(old, "The match was stopped");
    assert_shows(new, "Round 1 of 6");
}

#[tokio::test]
async fn table_and_score_bring_things_to_the_end_of_the_chat() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new").await;
    for _ in 0..4 {
        stage.one_moves(&people).await;
    }
    let (table, count) = (stage.last(group), stage.messages(group).len());
    let moved = stage.asks(anya, group, "/table").await;
    assert_eq!((&moved.text, stage.messages(group).len()), (&table.text, count));
    stage.one_moves(&people).await;
    assert!(stage.last(group).id == moved.id && stage.last(group).text != moved.text);

    assert_shows(&stage.asks(anya, group, "/score").await, "Счёт · сыграно 1 из 22");
    let hand = stage.last(anya);
    stage.taps(anya, anya, "Счёт").await;
    let [.., sheet, again] = &stage.messages(anya)[..] else { panic!() };
    assert_shows(sheet, "Всего");
    assert_eq!((&again.text, &again.buttons), (&hand.text, &hand.buttons));

    let link = button(&table, "✉ Ходить").unwrap().url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    assert_eq!(stage.asks(anya, anya, &start).await.text, hand.text);
    let gleb = stage.stranger("Глеб", "ru");
    assert_shows(&stage.asks(gleb, gleb, &start).await, "играют другие");
}

#[tokio::test]
async fn consent_to_close_a_lobby_does_not_stop_its_match() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.says(anya, group, "/new").await;
    stage.says(anya, group, "/stop").await;
    stage.sit(group, &[borya, vera], "/join").await;
    assert_eq!(stage.toast(anya, group, "Да, закрыть").await, "Партия уже началась.");
    assert!(!stage.transcript(group).contains("Закрыть стол?"));
    assert!(stage.one_moves(&people).await);
}

#[tokio::test]
async fn a_long_reply_in_mid_match_has_a_way_back_to_the_hand() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    assert!(stage.asks(ada, ada, "/rules").await.buttons.is_empty());
    let hand = stage.asks(ada, ada, "/new").await;
    for command in ["/rules", "/help", "/history"] {
        let reply = stage.asks(ada, ada, command).await;
        stage.sends(ada, &reply, &data(&reply, "🃏 My cards")).await;
        assert_eq!(stage.last(ada).text, hand.text);
    }
}

#[tokio::test]
async fn a_group_that_the_bot_does_not_know_follows_whoever_first_uses_it() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    // As when the bot was added before this database began.
    stage.execute("DELETE FROM chats");
    let ada = stage.stranger("Ada", "en");
    for person in [ada, anya] {
        assert_shows(&stage.asks(person, group, "/rules").await, "The rules of Alenkin");
    }
}
