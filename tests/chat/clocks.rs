//! Live pace: alerts, the warning, a computer's move, the stand-in, and when no clock runs.

use std::time::Duration;

use alenkin::testing::World;

use crate::{cues::HOUR, stage::*, trouble::Trouble};

const DEALS: &[&str] = &["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"];

/// Аня is to bid in round 2, and so on an ordinary clock. The deal stays with Вера.
async fn in_round_two() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &["Сдаёт один"]).await;
    stage.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    (stage, group, people)
}

/// Whole seconds until a computer moves for someone.
async fn until_timeout(stage: &mut Stage) -> u32 {
    let before = stage.moves_by("stand-in");
    for seconds in (5..=600).step_by(5) {
        stage.wait(5.0).await;
        if stage.moves_by("stand-in") > before {
            return seconds;
        }
    }
    panic!("nobody has moved for ten minutes");
}

#[tokio::test]
async fn a_hand_comes_anew_after_45_seconds_for_a_bid_and_20_for_a_card() {
    let (mut stage, group, [anya, borya, vera]) = in_round_two().await;
    for (seconds, then) in [(45.0, &[(anya, "1"), (borya, "0"), (vera, "1")][..]), (20.0, &[])] {
        let (old, count) = (stage.hand(anya), stage.messages(anya).len());
        let sounds = [anya, borya, group].map(|chat| stage.sounds(chat));
        stage.wait(seconds - 1.0).await;
        assert_eq!(stage.hand(anya).id, old.id);
        stage.wait(1.0).await;
        assert_eq!((stage.last(anya).text, stage.messages(anya).len()), (old.text, count));
        let now = [anya, borya, group].map(|chat| stage.sounds(chat));
        assert_eq!(now, [sounds[0] + 1, sounds[1], sounds[2]]);
        stage.play(then).await;
    }
}

#[tokio::test]
async fn with_alerts_off_a_hand_makes_no_sound_and_the_clock_runs() {
    let (mut stage, _, [anya, ..]) = in_round_two().await;
    stage.says(anya, anya, "/settings").await;
    stage.taps(anya, anya, "Не напоминать").await;
    let sounds = stage.sounds(anya);
    assert_eq!((until_timeout(&mut stage).await, stage.sounds(anya)), (90, sounds));
}

#[tokio::test]
async fn the_first_move_gets_three_minutes_and_the_next_a_warning_and_ninety_seconds() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new").await;
    assert_eq!(until_timeout(&mut stage).await, 180);
    assert_shows(&stage.hand(anya), "Время вышло, ход за вас сделал бот");
    stage.idle(55.0, 5.0).await;
    assert!(!stage.hand(borya).text.contains('⏰'));
    stage.wait(5.0).await;
    for screen in [stage.hand(borya), stage.hand(vera), stage.table(group)] {
        assert_shows(&screen, "⏰ Через 30 секунд");
    }
    assert_eq!(until_timeout(&mut stage).await, 30);
    assert!(!stage.transcript(group).contains("Автоигра"));
}

#[tokio::test]
async fn anyone_at_the_table_grants_three_more_minutes_once_a_warning() {
    let (mut stage, group, [_, borya, vera]) = in_round_two().await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.idle(85.0, 5.0).await;
    let warned = stage.hand(vera);
    assert_eq!(stage.toast(gleb, group, "+3 минуты").await, "Вы не сидите за этим столом.");
    assert_eq!(stage.toast(borya, group, "+3 минуты").await, "Добавлено три минуты.");
    stage.idle(200.0, 5.0).await;
    let again = stage.sends(vera, &warned, &data(&warned, "+3 минуты")).await;
    assert_eq!(again.text.unwrap(), "Это уже решено.");
    assert_eq!(until_timeout(&mut stage).await, 10);
}

#[tokio::test]
async fn a_player_who_answers_the_door_finds_their_seat_and_hand_five_minutes_later() {
    let (mut stage, group, people @ [anya, borya, vera]) = in_round_two().await;
    let group_sounds = stage.sounds(group);
    for _ in 0..60 {
        stage.one_moves(&[borya, vera]).await;
        stage.wait(5.0).await;
    }
    assert_shows(&stage.table(group), "🤖 Автоигра: Аня");
    assert!(stage.finished_rounds(group).len() >= 3 && stage.sounds(group) == group_sounds);
    let gleb = stage.person("Глеб", "ru").await;
    assert_shows(&stage.asks(gleb, group, "/join").await, "Все три места заняты");

    stage.restart().await;
    assert_shows(&stage.last(anya), "Место остаётся вашим");
    stage.taps(anya, anya, "▶ Я снова здесь").await;
    assert!(!stage.table(group).text.contains("Автоигра"));
    let stood_in = stage.moves_by("stand-in");
    stage.play_out(&people).await;
    assert_eq!(stage.moves_by("stand-in"), stood_in);
    assert_shows(&stage.last(group), &format!("• Аня — {}, автоигра — {stood_in}", 132 - stood_in));
}

#[tokio::test]
async fn a_move_of_ones_own_between_two_missed_ones_keeps_the_stand_in_away() {
    let (mut stage, group, people @ [anya, borya, vera]) = in_round_two().await;
    until_timeout(&mut stage).await;
    stage.play(&[(borya, "0"), (vera, "1")]).await;
    assert!(stage.one_moves(&[anya]).await);
    stage.play_out(&people[1..]).await;
    until_timeout(&mut stage).await;
    assert!(!stage.table(group).text.contains("Автоигра"));
}

#[tokio::test]
async fn when_everyone_stops_there_is_one_notice_a_pause_and_silence() {
    let (mut stage, group, people @ [_, borya, _]) = in_round_two().await;
    let sounds = stage.sounds(group);
    stage.idle(600.0, 5.0).await;
    assert_eq!((stage.sounds(group), stage.moves_by("stand-in")), (sounds + 1, 6));
    assert_eq!(stage.newest(group, |message| !message.silent).text, "⏸ Пауза: ждём игроков");
    let writes =
        |stage: &Stage| people.into_iter().chain([group]).flat_map(|c| stage.writes(c)).count();
    let before = writes(&stage);
    stage.idle(23.0 * HOUR, HOUR).await;
    stage.restart().await;
    assert_eq!(writes(&stage), before);

    stage.taps(borya, group, "▶ Продолжить").await;
    assert_shows(&stage.hand(borya), "Автоигра: Аня, Вера");
    assert!(stage.one_moves(&[borya]).await);
}

#[tokio::test]
async fn a_pause_stops_the_clock_and_the_moves_until_any_player_resumes() {
    let (mut stage, group, [anya, borya, vera]) = in_round_two().await;
    let (gleb, hand) = (stage.person("Глеб", "ru").await, stage.hand(anya));
    stage.idle(80.0, 5.0).await;
    assert_shows(&stage.asks(gleb, group, "/pause").await, "Вы не сидите");
    assert_shows(&stage.asks(borya, group, "/pause").await, "Боря ставит партию на паузу");
    let refused = stage.sends(anya, &hand, &data(&hand, "0")).await;
    assert_eq!(refused.text.unwrap(), "Партия на паузе. Продолжить: /resume");
    stage.idle(HOUR, 100.0).await;
    stage.says(gleb, group, "/resume").await;
    assert_eq!(stage.moves(), 6);

    let sounds = stage.sounds(borya);
    stage.says(vera, vera, "/resume").await;
    assert_eq!((stage.sounds(borya), until_timeout(&mut stage).await), (sounds + 1, 180));
    assert_shows(&stage.asks(vera, vera, "/resume").await, "паузы нет");
}

#[tokio::test]
async fn after_a_days_pause_the_table_offers_once_to_close() {
    let (mut stage, group, [_, borya, vera]) = in_round_two().await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.picks_in_menu(borya, "⏸ Пауза").await;
    let sounds = stage.sounds(group);
    stage.idle(72.0 * HOUR, 12.0 * HOUR).await;
    assert_eq!(stage.sounds(group), sounds + 1);
    assert_shows(&stage.last(group), "Продолжить или закрыть стол?");
    assert!(stage.toast(gleb, group, "Закрыть стол").await.contains("только её игроки"));
    stage.taps(vera, group, "Закрыть стол").await;
    stage.taps(vera, group, "Да, остановить").await;
    assert_shows(&stage.last(group), "Вера останавливает партию");
}

#[tokio::test]
async fn a_clock_waits_half_a_minute_for_a_prompt_or_a_warning_that_is_held_up() {
    for (flood_from, flood_for, timeout) in
        [(0, 10, 100), (0, 3_600, 120), (55, 15, 100), (55, 3_600, 120)]
    {
        let (mut stage, _, [anya, borya, _]) = in_round_two().await;
        let flood = |world: &mut World| world.flood(borya, Duration::from_secs(flood_for));
        if flood_from == 0 {
            stage.act(flood).await;
        }
        stage.play(&[(anya, "1")]).await;
        if flood_from > 0 {
            stage.idle(flood_from.into(), 5.0).await;
            stage.act(flood).await;
        }
        assert_eq!(flood_from + until_timeout(&mut stage).await, timeout, "{flood_for}");
    }
}

#[tokio::test]
async fn a_hand_that_telegram_refuses_for_no_known_reason_holds_nobody_up_for_long() {
    let (mut stage, _, [anya, borya, _]) = in_round_two().await;
    stage.act(|world| world.refuse_writing(borya, Some(UNHEARD_OF))).await;
    stage.play(&[(anya, "1")]).await;
    assert_eq!(until_timeout(&mut stage).await, 120);
}

#[tokio::test]
async fn a_short_pause_gives_no_fresh_clock_and_comes_once_a_round() {
    let (mut stage, group, [anya, ..]) = in_round_two().await;
    stage.idle(80.0, 5.0).await;
    for command in ["/pause", "/resume", "/pause"] {
        stage.says(anya, group, command).await;
    }
    assert_eq!(until_timeout(&mut stage).await, 30);
}

#[tokio::test]
async fn a_restart_gives_the_turn_its_whole_time_again() {
    let (mut stage, ..) = in_round_two().await;
    stage.idle(85.0, 5.0).await;
    stage.shut_down().await;
    stage.wait(HOUR).await;
    stage.restart().await;
    assert_eq!(until_timeout(&mut stage).await, 90);
}

#[tokio::test(start_paused = true)]
async fn no_clock_runs_while_taps_cannot_reach_the_bot() {
    let mut stage = Stage::simulated(&[]).await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    stage.wait(160.0).await;
    assert_shows(&stage.hand(anya), "⏰");
    stage.fail(|method, _| method == "getupdates", Trouble::Reset);
    stage.wait(600.0).await;
    stage.calm();
    stage.wait(10.0).await;
    assert_shows(&stage.hand(anya), "👉");
    stage.wait(20.0).await;
    assert_shows(&stage.hand(anya), "Время вышло");
}

#[tokio::test(start_paused = true)]
async fn a_move_that_the_disk_has_refused_is_not_then_made_by_the_clock() {
    let mut stage = Stage::simulated(&[]).await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    stage.wait(178.0).await;
    stage.drive.set(|health| health.failing_writes = 1.0);
    assert!(stage.toast(anya, anya, "1").await.contains("не может ничего сохранить"));
    stage.drive.set(|health| health.failing_writes = 0.0);
    stage.wait(25.0).await;
    stage.play(&[(anya, "1")]).await;
}

#[tokio::test(start_paused = true)]
async fn a_computer_that_was_thinking_in_a_crash_moves_once_and_nobodys_clock_has_run() {
    let mut stage = Stage::simulated(&[]).await;
    let never = std::sync::Arc::new(|_, _| Box::pin(std::future::pending()) as _);
    let choose_move = stage.dependencies.choose_move.replace(never);
    stage.restart().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new").await;
    stage.says(anya, group, "/begin").await;
    stage.play(&[(anya, "0"), (borya, "0")]).await;
    stage.crash().await;
    stage.wait(600.0).await;
    stage.dependencies.choose_move = choose_move;
    stage.restart().await;
    stage.wait(85.0).await;
    assert_shows(&stage.table(group), "Кон 2 из 22");
    assert!(!(stage.transcript(anya) + &stage.transcript(borya)).contains("Время вышло"));
    let in_round_one = "SELECT count(*) FROM moves WHERE author = 'computer' AND number < 6";
    assert_eq!(stage.count(in_round_one), 1);
}

#[tokio::test(start_paused = true)]
async fn of_a_bid_and_its_timeout_that_arrive_together_one_is_stored_and_shown() {
    let mut outcomes = std::collections::BTreeSet::new();
    for milliseconds in 179_794..179_806 {
        let mut stage = Stage::simulated(&[]).await;
        let (group, [anya, borya, _]) = stage.friends_playing("/new").await;
        stage.wait(f64::from(milliseconds) / 1e3).await;
        let hand = stage.newest(anya, |message| message.text.contains("Кон 1"));
        // The computer bids 1 on this hand.
        let toast = stage.sends(anya, &hand, "move:1:0:0").await.text.unwrap();
        stage.wait(1.0).await;
        let bid = if is_acknowledgement(&toast) { 0 } else { 1 };
        outcomes.insert(bid);
        assert_shows(&stage.hand(anya), &format!("Вы: заказ {bid}"));
        for screen in [stage.hand(borya), stage.table(group)] {
            assert_shows(&screen, &format!("Аня: заказ {bid}"));
        }
        assert_eq!(stage.count("SELECT count(*) * 10 + sum(choice) FROM moves"), 10 + bid);
    }
    assert_eq!(outcomes.len(), 2, "the taps must fall on both sides of the timeout");
}

#[tokio::test]
async fn a_wild_six_that_is_never_called_is_not_half_played() {
    let mut stage = Stage::with(dealing(&["6S | 7D | 8C"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &["С шахами"]).await;
    stage.play(&[(anya, "1"), (borya, "1"), (vera, "0")]).await;
    assert_eq!(labels(&stage.asks(anya, anya, "6п").await), ["6♠ беру", "6♠ пустая"]);
    assert_eq!((stage.moves(), until_timeout(&mut stage).await), (3, 90));
    assert_shows(&stage.messages(group)[2], "1. Аня: 6♠ (беру) 7♦ 8♣ → Аня");
}

#[tokio::test]
async fn a_solo_game_has_no_clock() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.idle(48.0 * HOUR, 4.0 * HOUR).await;
    assert_eq!((stage.writes(ada).len(), stage.moves()), (2, 0));
    assert_shows(&stage.asks(ada, ada, "/pause").await, "has no clock");
}
