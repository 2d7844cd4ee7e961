//! `ALENKIN_ALLOWED_CHATS`: a private bot serves its groups and their players, and declines the rest.

use crate::stage::*;

impl Stage {
    pub async fn allow(&mut self, chats: &[i64]) {
        let list: Vec<_> = chats.iter().map(i64::to_string).collect();
        self.restart_with(&[("ALENKIN_ALLOWED_CHATS", &list.join(", "))]).await;
    }
}

#[tokio::test]
async fn a_listed_groups_newcomers_play_there_and_alone_also_after_a_restart() {
    let mut stage = Stage::new().await;
    let people @ [anya, borya, vera] =
        ["Аня", "Боря", "Вера"].map(|name| stage.stranger(name, "ru"));
    let gleb = stage.stranger("Глеб", "ru");
    let group = stage.sandbox.act(|world| world.add_group("Пятница", anya));
    stage.allow(&[group]).await;
    stage.act(|world| world.add_bot(group, anya)).await;
    assert_shows(&stage.asks(vera, vera, "/start").await, "сначала сядьте за стол там");

    stage.sit(group, &people, "/new 1").await;
    for person in [anya, borya] {
        stage.says(person, person, "/start").await;
    }
    assert_eq!(stage.play_out(&people).await, 6);
    assert_shows(&stage.last(group), "Партия окончена");

    stage.says(gleb, group, "/rules").await;
    stage.restart().await;
    stage.says(gleb, gleb, "/new 1").await;
    assert_eq!(stage.play_out(&[gleb]).await, 2);
    stage.forget(gleb).await;
    assert_eq!(stage.count("SELECT count(*) FROM visitors"), 3);
    assert_shows(&stage.asks(gleb, gleb, "/new").await, "это закрытый бот");
}

#[tokio::test]
async fn a_member_whose_first_tap_is_on_the_lesson_gets_it() {
    let mut stage = Stage::new().await;
    let [olga, sam] = ["Olga", "Sam"].map(|name| stage.stranger(name, "en"));
    let group = stage.sandbox.act(|world| world.add_group("Friday", olga));
    stage.allow(&[group]).await;
    stage.act(|world| world.add_bot(group, olga)).await;
    let link = stage.taps(sam, group, "🎓 Learn").await.url.unwrap();
    stage.says(sam, sam, &format!("/start {}", link.split_once("?start=").unwrap().1)).await;
    assert_shows(&stage.last(sam), "The lesson\nRound 1 of 6");
}

#[tokio::test]
async fn others_are_told_their_id_once_a_minute_and_nothing_of_them_is_stored() {
    let mut stage = Stage::new().await;
    let [owner, sam] = ["Olga", "Sam"].map(|name| stage.stranger(name, "en"));
    stage.allow(&[owner]).await;
    let group = stage.group("Elsewhere", sam).await;
    for chat in [group, sam] {
        for command in ["/start", "/new", "/learn", "hello"] {
            stage.says(sam, chat, command).await;
        }
        let [refusal] = &stage.messages(chat)[..] else { panic!("{}", stage.transcript(chat)) };
        assert_shows(refusal, "Sorry, this is a private bot");
        assert!(refusal.text.ends_with(&format!(": {chat}")), "{}", refusal.text);
        assert_eq!(stage.sends(sam, refusal, "open").await.text, Some(refusal.text.clone()));
    }
    stage.wait(61.0).await;
    assert_shows(&stage.asks(sam, group, "/privacy").await, "private bot");
    for stored in ["people", "chats", "tables", "handled_updates WHERE mark LIKE '%open'"] {
        let count = sqlx::AssertSqlSafe(format!("SELECT count(*) FROM {stored}"));
        assert_eq!(stage.count(count), 0);
    }

    stage.says(owner, owner, "/new 1").await;
    assert_eq!(stage.play_out(&[owner]).await, 2);
}

#[tokio::test]
async fn a_list_that_comes_later_keeps_earlier_players_and_lets_the_others_erase_themselves() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends_playing("/new 1").await;
    stage.play_out(&people).await;
    let dina = stage.person("Дина", "ru").await;
    let other = stage.group("Суббота", dina).await;
    stage.says(dina, other, "/new").await;
    assert_eq!(stage.count("SELECT count(*) FROM visitors"), 0);

    stage.allow(&[group]).await;
    assert_shows(&stage.asks(people[1], people[1], "/stats").await, "1 партия");
    assert!(stage.toast(people[1], other, "Сесть").await.contains("этой группы нет в его списке"));
    assert_shows(&stage.asks(dina, dina, "/new").await, "это закрытый бот");
    stage.forget(dina).await;
    assert_shows(&stage.last(dina), "Ваши данные удалены");
}

#[tokio::test]
async fn a_listed_group_stays_listed_when_it_becomes_a_supergroup() {
    for is_told in [true, false] {
        let mut stage = Stage::new().await;
        let anya = stage.stranger("Аня", "ru");
        let old = stage.sandbox.act(|world| world.add_basic_group("Пятница", anya));
        stage.allow(&[old]).await;
        stage.act(|world| world.add_bot(old, anya)).await;
        let new = stage.sandbox.act(|world| world.upgrade(old));
        if is_told {
            stage.act(|world| world.tell_of_joining(new, anya)).await;
            stage.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
        }
        stage.says(anya, new, "/new 1").await;
        stage.says(anya, anya, "/start").await;
        stage.says(anya, new, "/begin").await;
        assert_eq!(stage.play_out(&[anya]).await, 2);
        assert!(!stage.transcript(new).contains("закрытый"));
    }
}
