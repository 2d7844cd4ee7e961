//! `ALENKIN_ALLOWED_CHATS`: a private bot serves its groups and their players, and declines the rest.

use crate::harness::*;

#[tokio::test]
async fn a_listed_groups_newcomers_play_there_and_alone_also_after_a_restart() {
    let mut env = TestEnv::new().await;
    let people @ [anya, borya, vera] = ["Аня", "Боря", "Вера"].map(|name| env.stranger(name, "ru"));
    let gleb = env.stranger("Глеб", "ru");
    let group = env.sandbox.act(|world| world.add_group("Пятница", anya));
    env.allow(&[group]).await;
    env.act(|world| world.add_bot(group, anya)).await;
    assert_shows(&env.asks(vera, vera, "/start").await, ru!("notice-unlisted-person", ..));

    env.sit(group, &people, "/new 1").await;
    for person in [anya, borya] {
        env.says(person, person, "/start").await;
    }
    assert_eq!(env.play_out(&people).await, 6);
    assert_shows(&env.last(group), ru!("match-over"));

    env.says(gleb, group, "/rules").await;
    env.restart().await;
    env.says(gleb, gleb, "/new 1").await;
    assert_eq!(env.play_out(&[gleb]).await, 2);
    env.forget(gleb).await;
    assert_eq!(env.count("SELECT count(*) FROM visitors"), 3);
    assert_shows(&env.asks(gleb, gleb, "/new").await, ru!("notice-unlisted-person", ..));
}

#[tokio::test]
async fn a_member_whose_first_tap_is_on_the_lesson_gets_it() {
    let mut env = TestEnv::new().await;
    let [olga, sam] = ["Olga", "Sam"].map(|name| env.stranger(name, "en"));
    let group = env.sandbox.act(|world| world.add_group("Friday", olga));
    env.allow(&[group]).await;
    env.act(|world| world.add_bot(group, olga)).await;
    let link = env.taps(sam, group, en!("button-learn")).await.url.unwrap();
    env.says(sam, sam, &start_command(&link)).await;
    assert_shows(&env.last(sam), lines([en!("lesson-name"), EN.round(1, 6)]));
}

#[tokio::test]
async fn others_are_told_their_id_once_a_minute_and_nothing_of_them_is_stored() {
    let mut env = TestEnv::new().await;
    let [owner, sam] = ["Olga", "Sam"].map(|name| env.stranger(name, "en"));
    env.allow(&[owner]).await;
    let group = env.group("Elsewhere", sam).await;
    for (chat, key) in [(group, "notice-unlisted-group"), (sam, "notice-unlisted-person")] {
        for command in ["/start", "/new", "/learn", "hello"] {
            env.says(sam, chat, command).await;
        }
        let [refusal] = &env.messages(chat)[..] else { panic!("{}", env.transcript(chat)) };
        assert_eq!(refusal.text, en!(key, id = chat.to_string()));
        assert_eq!(env.sends(sam, refusal, "open").await.text, Some(refusal.text.clone()));
    }
    env.wait(61.0).await;
    assert_shows(&env.asks(sam, group, "/privacy").await, en!("notice-unlisted-group", ..));
    for stored in ["people", "chats", "tables", "handled_updates WHERE mark LIKE '%open'"] {
        let count = sqlx::AssertSqlSafe(format!("SELECT count(*) FROM {stored}"));
        assert_eq!(env.count(count), 0);
    }

    env.says(owner, owner, "/new 1").await;
    assert_eq!(env.play_out(&[owner]).await, 2);
}

#[tokio::test]
async fn a_list_that_comes_later_keeps_earlier_players_and_lets_the_others_erase_themselves() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    let dina = env.person("Дина", "ru").await;
    let other = env.group("Суббота", dina).await;
    env.says(dina, other, "/new").await;
    assert_eq!(env.count("SELECT count(*) FROM visitors"), 0);

    env.allow(&[group]).await;
    assert_shows(&env.asks(people[1], people[1], "/stats").await, RU.matches(1));
    assert!(
        env.toast(people[1], other, ru!("button-sit"))
            .await
            .shows(ru!("notice-unlisted-group", ..))
    );
    assert_shows(&env.asks(dina, dina, "/new").await, ru!("notice-unlisted-person", ..));
    env.forget(dina).await;
    assert_shows(&env.last(dina), ru!("notice-forgotten"));
}

#[tokio::test]
async fn a_listed_group_stays_listed_when_it_becomes_a_supergroup() {
    for is_told in [true, false] {
        let mut env = TestEnv::new().await;
        let anya = env.stranger("Аня", "ru");
        let old = env.sandbox.act(|world| world.add_basic_group("Пятница", anya));
        env.allow(&[old]).await;
        env.act(|world| world.add_bot(old, anya)).await;
        let new = env.sandbox.act(|world| world.upgrade(old));
        if is_told {
            env.act(|world| world.tell_of_joining(new, anya)).await;
            env.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
        }
        env.says(anya, new, "/new 1").await;
        env.says(anya, anya, "/start").await;
        env.says(anya, new, "/begin").await;
        assert_eq!(env.play_out(&[anya]).await, 2);
        assert!(!env.transcript(new).shows(ru!("notice-unlisted-group", ..)));
    }
}

#[tokio::test]
async fn someone_who_leaves_every_listed_group_is_served_only_until_their_matches_end() {
    let mut env = TestEnv::new().await;
    let (friday, people @ [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    let sunday = env.group("Воскресенье", anya).await;
    env.allow(&[friday, sunday]).await;
    env.says(vera, sunday, "/rules").await;
    env.says(borya, borya, "/new 1").await;
    env.act(|world| world.leave_group(borya, friday, anya)).await;
    env.act(|world| world.leave_group(vera, friday, vera)).await;
    env.restart().await;

    assert_shows(&env.asks(borya, borya, "/invite").await, ru!("refused-guest-only"));
    assert_eq!(env.play_out(&[borya]).await, 2);
    assert_shows(&env.last(borya), ru!("match-over"));
    assert_shows(&env.asks(borya, borya, "/stats").await, ru!("notice-unlisted-person", ..));
    assert_shows(&env.asks(vera, vera, "/stats").await, RU.matches(1));
    env.act(|world| world.leave_group(vera, sunday, vera)).await;
    assert_shows(&env.asks(vera, vera, "/stats").await, ru!("notice-unlisted-person", ..));

    env.says(borya, friday, "/rules").await;
    assert_shows(&env.asks(borya, borya, "/stats").await, RU.matches(1));
}

#[tokio::test]
async fn someone_who_leaves_during_the_groups_match_may_finish_it() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, _]) = env.friends_playing("/new 2").await;
    env.allow(&[group]).await;
    env.act(|world| world.leave_group(borya, group, borya)).await;
    env.taps(borya, borya, ru!("button-return")).await;
    assert_eq!(env.play_out(&people).await, 18);
    env.taps(anya, group, ru!("button-rematch")).await;
    assert_eq!(env.count("SELECT count(*) FROM guests"), 2);
    assert_shows(&env.asks(borya, borya, "/new").await, ru!("notice-unlisted-person", ..));
}

#[tokio::test]
async fn a_leaving_that_telegram_did_not_report_is_found_within_a_day() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.allow(&[group]).await;
    // Telegram does not answer a bot that is no admin, which must lock nobody out.
    env.wait(24.0 * HOUR).await;
    assert_shows(&env.asks(borya, borya, "/stats").await, RU.matches(1));
    env.sandbox.act(|world| world.show_members(group, &[anya, vera]));
    env.wait(24.0 * HOUR).await;
    assert_shows(&env.asks(borya, borya, "/stats").await, ru!("notice-unlisted-person", ..));
    assert_shows(&env.asks(vera, vera, "/stats").await, RU.matches(1));
}
