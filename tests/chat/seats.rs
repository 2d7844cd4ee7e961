//! Seats that change hands in mid-match, and lobbies that have stood for long.

use crate::{cues::HOUR, matches::replayed, stage::*};

const TAKE_OVER: &str = "🪑 Сесть вместо бота";

#[tokio::test]
async fn a_spectator_takes_over_a_freed_seat_and_the_result_says_who_played_how_much() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 3").await;
    let gleb = stage.person("Глеб", "ru").await;
    for _ in 0..9 {
        stage.one_moves(&people).await;
    }
    let old_hand = stage.hand(borya);
    assert_shows(&stage.asks(borya, group, "/leave").await, "Боря выходит, место свободно");
    let since_leaving = stage.writes(borya).len();
    while stage.moves_by("computer") < 3 {
        assert!(stage.one_moves(&[anya, vera]).await);
    }
    stage.restart().await;
    assert!(stage.toast(gleb, group, TAKE_OVER).await.starts_with("Место ваше"));
    assert_shows(&stage.last(gleb), "Аня: ");
    let forged = stage.sends(borya, &old_hand, "cards:1").await;
    assert_eq!(forged.text.unwrap(), "Вы не сидите за этим столом.");
    stage.restart().await;
    stage.play_out(&[anya, gleb, vera]).await;

    let shares = "Кто сколько ходов сделал\n• Боря — 3, Бот Лев — 3, Глеб — 6";
    assert_shows(&stage.last(group), shares);
    assert_shows(
        &stage.last(borya),
        "Вы вышли из этой партии.\n\nЧто идёт в зачёт\n• Боря — поражение",
    );
    // One edit when his seat is taken, and one for how the match has counted.
    assert_eq!(stage.writes(borya).len(), since_leaving + 2);
    assert_shows(&stage.asks(borya, borya, "/score").await, shares);
    assert!(replayed(&stage.asks(gleb, group, "/export").await).1.is_complete());
}

#[tokio::test]
async fn the_player_on_turn_leaves_the_group_and_can_return_to_their_hand() {
    let mut stage = Stage::with(dealing(&["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &["Сдаёт один"]).await;
    stage
        .play(&[(anya, "0"), (borya, "1"), (vera, "0"), (anya, "2"), (borya, "0"), (vera, "0")])
        .await;
    stage.act(|world| world.leave_group(anya, group, anya)).await;
    assert_shows(&stage.hand(borya), "Бот Лев: 0 из 2");
    assert_shows(&stage.hand(borya), "На столе: Бот Лев Т♦");

    stage.says(anya, group, "/join").await;
    assert_shows(&stage.last(anya), "Вы: 0 из 2");
    assert_eq!(labels(&stage.last(anya))[..2], ["9♥", "·"]);
    assert!(!stage.transcript(group).contains("место свободно"));
}

#[tokio::test]
async fn a_former_holder_may_return_only_to_their_own_seat() {
    let mut stage = Stage::new().await;
    let (group, [_, borya, vera]) = stage.friends_playing("/new").await;
    let gleb = stage.person("Глеб", "ru").await;
    // No move is made in between, and each holder must still be remembered.
    stage.picks_in_menu(borya, "Выйти из партии").await;
    stage.says(gleb, group, "/join").await;
    stage.says(vera, vera, "/leave").await;
    stage.restart().await;
    assert!(stage.toast(borya, group, TAKE_OVER).await.starts_with("Ваше место занято"));
    assert_shows(&stage.asks(borya, group, "/join").await, "вы видели карты прежнего");

    stage.says(gleb, group, "/leave").await;
    stage.taps(vera, vera, "Вернуться на своё место").await;
    stage.taps(borya, borya, "Вернуться на своё место").await;
    assert_shows(&stage.table(group), "Аня: … · 0\nБоря: … · 0\nВера: … · 0");
    assert!(stage.toast(gleb, group, "🃏 Мои карты").await.starts_with("Вы не сидите"));
}

#[tokio::test]
async fn a_latecomer_takes_a_bots_seat_only_by_asking_for_it() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    stage.says(anya, group, "/new").await;
    stage.says(anya, group, "/begin").await;
    let gleb = stage.stranger("Глеб", "ru");
    let ways = labels(&stage.asks(gleb, group, "/join").await);
    assert_eq!(ways, [TAKE_OVER, "⏳ Жду следующую партию", "🃏 Открыть стол"]);
    let link = stage.taps(gleb, group, TAKE_OVER).await.url.unwrap();
    stage.says(gleb, gleb, &format!("/start {}", link.split_once('=').unwrap().1)).await;
    assert!(stage.transcript(gleb).contains("пяти строках"));
    stage.play(&[(anya, "0"), (gleb, "0")]).await;
}

#[tokio::test]
async fn the_last_person_keeps_their_seat() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.sit(group, &[anya], "/leave").await;
    stage.says(vera, group, "/leave").await;
    assert_shows(&stage.asks(borya, group, "/leave").await, "Кроме вас, людей за столом нет");
    stage.act(|world| world.leave_group(borya, group, borya)).await;
    assert_shows(&stage.last(group), "Пауза");
    stage.taps(borya, borya, "▶ Продолжить").await;
    assert!(stage.one_moves(&[borya]).await);
}

async fn filled_after_three_hours() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new").await;
    stage.idle(3.0 * HOUR, HOUR).await;
    stage.says(vera, group, "/join").await;
    (stage, group, people)
}

#[tokio::test]
async fn a_lobby_that_fills_after_three_hours_asks_who_is_there_and_runs_no_clock() {
    let (mut stage, group, [anya, borya, vera]) = filled_after_three_hours().await;
    assert_shows(&stage.last(group), "1. Аня ⏳ вы здесь?\n2. Боря ⏳ вы здесь?\n3. Вера\n");
    assert!(!stage.transcript(vera).contains("Вы ещё здесь?"));
    stage.restart().await;
    stage.idle(300.0, 10.0).await;
    stage.taps(anya, anya, "Я здесь").await;
    assert_eq!(stage.count("SELECT count(*) FROM matches"), 0);
    stage.taps(borya, group, "Сесть").await;
    assert!(!stage.transcript(anya).contains("Вы ещё здесь?"));
    stage.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn after_two_minutes_a_silent_guests_seat_may_go_to_a_friend_or_a_bot() {
    let (mut stage, group, [anya, _, vera]) = filled_after_three_hours().await;
    let gleb = stage.person("Глеб", "ru").await;
    assert_eq!(stage.toast(gleb, group, "Сесть").await, "Все три места заняты.");
    assert!(stage.toast(vera, group, "▶ Начать с ботами").await.starts_with("Ждём ответа"));
    stage.wait(120.0).await;
    stage.taps(gleb, group, "Сесть").await;
    stage.taps(vera, group, "▶ Начать с ботами").await;
    assert_shows(&stage.last(group), "Вера: … · 0\nГлеб: … · 0\nБот Лев");
    assert!(stage.toast(anya, anya, "Я здесь").await.contains("В группе можно сесть снова"));
}

#[tokio::test]
async fn an_idle_lobby_closes_by_itself_without_a_sound() {
    for (pace, hours) in [("✓ В темпе", 6.0), ("Не спеша", 72.0)] {
        let mut stage = Stage::new().await;
        let (group, [anya, borya, _]) = stage.friends().await;
        stage.sit_choosing(group, &[anya], "/new", &[pace]).await;
        stage.wait(5.0 * HOUR).await;
        stage.says(borya, group, "/join").await;
        stage.restart().await;
        stage.wait(hours * HOUR - 1.0).await;
        assert_shows(&stage.last(group), "стол открыт");
        stage.wait(1.0).await;
        assert_shows(&stage.last(group), "никто не собрался, стол закрыт");
        assert_eq!(stage.sent(group).len(), 2);
    }
}

#[tokio::test]
async fn a_link_that_is_forwarded_to_an_outsider_gets_them_no_seat() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    let (gleb, outsider) = (stage.stranger("Глеб", "ru"), stage.stranger("Олег", "ru"));
    stage.says(anya, group, "/new").await;
    let link = stage.taps(gleb, group, "Сесть").await.url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    let refusal = stage.asks(outsider, outsider, &start).await;
    assert_shows(&refusal, "нет вашего места");
    stage.says(gleb, gleb, &start).await;
    stage.says(anya, group, "/begin").await;
    let answer = stage.sends(outsider, &refusal, "sit:1").await;
    assert!(answer.text.unwrap().starts_with("За этим столом вашего места нет"));
    for data in ["takeover:1", "wait:1", "cards:1", "pause:1", "set:1:pace:relaxed"] {
        let answer = stage.sends(outsider, &refusal, data).await;
        assert_eq!(answer.text.unwrap(), "Вы не сидите за этим столом.", "{data}");
    }
    assert!(
        !stage.transcript(group).contains("Олег")
            && !stage.transcript(outsider).contains("Пятница")
    );
}

#[tokio::test]
async fn someone_whom_an_admin_has_removed_returns_only_through_the_group() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends_playing("/new").await;
    stage.act(|world| world.leave_group(borya, group, admin)).await;
    stage.restart().await;
    let hand = stage.last(borya);
    assert_eq!(
        (hand.text.as_str(), hand.buttons.len()),
        ("«Пятница»\nВы вышли из этой партии.\n\nПоражение вам не засчитают.", 0)
    );
    stage.sends(borya, &hand, "sit:1").await;
    assert_shows(&stage.table(group), "место свободно");
    stage.says(borya, group, "/join").await;
    assert_shows(&stage.last(borya), "Кон 1 из 22");
}

#[tokio::test]
async fn someone_who_never_comes_for_their_cards_does_not_keep_the_former_holder_out() {
    let mut stage = Stage::new().await;
    let (group, [_, borya, _]) = stage.friends_playing("/new").await;
    assert_shows(&stage.asks(borya, borya, "/leave").await, "Вы вышли из партии");
    let gleb = stage.stranger("Глеб", "ru");
    stage.taps(gleb, group, TAKE_OVER).await;
    stage.says(borya, group, "/join").await;
    assert_shows(&stage.table(group), "Аня: … · 0\nБоря: … · 0");
}

#[tokio::test]
async fn any_words_say_that_someone_is_still_there_or_back() {
    let (mut stage, group, [anya, borya, vera]) = filled_after_three_hours().await;
    stage.says(anya, anya, "да, я тут").await;
    stage.says(borya, borya, "/start").await;
    while !stage.table(group).text.contains("Автоигра: Аня") {
        stage.play_out(&[borya, vera]).await;
        stage.wait(45.0).await;
    }
    assert!(button(&stage.asks(anya, anya, "я тут").await, "▶ Я снова здесь").is_none());
    assert!(!stage.table(group).text.contains("Автоигра"));
}

#[tokio::test]
async fn someone_with_alerts_off_who_returns_to_their_seat_gets_their_hand_with_no_sound() {
    let mut stage = Stage::new().await;
    let (_, [_, borya, _]) = stage.friends_playing("/new").await;
    stage.says(borya, borya, "/settings").await;
    stage.taps(borya, borya, "Не напоминать").await;
    stage.picks_in_menu(borya, "Выйти из партии").await;
    let sounds = stage.sounds(borya);
    stage.taps(borya, borya, "Вернуться на своё место").await;
    assert_eq!((stage.hand(borya), stage.sounds(borya)), (stage.last(borya), sounds));
    assert!(!stage.transcript(borya).contains("Вы вышли"));
}
