//! A match over days, and a change of pace.

use crate::{cues::HOUR, stage::*};

async fn relaxed() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new 2", &["Не спеша"]).await;
    (stage, group, people)
}

#[tokio::test]
async fn each_turn_arrives_as_a_new_message_and_one_hand_stays() {
    let (mut stage, _, people) = relaxed().await;
    stage.says(people[2], people[2], "/settings").await;
    stage.taps(people[2], people[2], "Не напоминать").await;
    stage.play_out(&people).await;
    for (person, wants_alerts) in people.into_iter().zip([true, true, false]) {
        let prompts: Vec<_> =
            stage.sent(person).into_iter().filter(|m| m.text.contains('👉')).collect();
        assert!(prompts.len() == 6 && prompts.iter().all(|prompt| prompt.silent != wants_alerts));
        assert_eq!(stage.transcript(person).matches("«Пятница»\n").count(), 1);
    }
}

#[tokio::test]
async fn a_turn_that_was_owed_in_a_crash_still_arrives_as_a_new_message() {
    let (mut stage, _, [anya, borya, _]) = relaxed().await;
    let sounds = stage.sounds(borya);
    stage.act(|world| world.flood(borya, std::time::Duration::from_secs(30))).await;
    stage.play(&[(anya, "0")]).await;
    stage.crash().await;
    stage.wait(30.0).await;
    for _ in 0..2 {
        stage.restart().await;
        assert_eq!(stage.sounds(borya), sounds + 1);
    }
}

#[tokio::test]
async fn nine_hours_or_a_week_bring_no_move_and_one_reminder() {
    let (mut stage, group, [anya, ..]) = relaxed().await;
    let sounds = [anya, group].map(|chat| stage.sounds(chat));
    for (hours, step) in [(9.0, 0.25), (168.0, 6.0)] {
        stage.idle(hours * HOUR, step * HOUR).await;
        stage.restart().await;
        assert_eq!([anya, group].map(|chat| stage.sounds(chat)), [sounds[0] + 1, sounds[1]]);
        assert_eq!(stage.moves(), 0);
    }
    stage.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn after_a_days_silence_the_others_may_hand_the_seat_to_a_stand_in() {
    const HAND_OVER: &str = "🤖 Включить автоигру";
    let (mut stage, group, [anya, borya, vera]) = relaxed().await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.idle(23.0 * HOUR, HOUR).await;
    assert!(button(&stage.hand(borya), HAND_OVER).is_none());
    stage.wait(HOUR).await;
    assert_shows(&stage.last(borya), "Аня молчит уже сутки");
    assert_eq!(stage.toast(gleb, group, HAND_OVER).await, "Вы не сидите за этим столом.");
    assert!(stage.toast(anya, group, HAND_OVER).await.starts_with("Сейчас ваш ход"));
    let offer = stage.hand(vera);
    stage.taps(borya, borya, HAND_OVER).await;
    let twice = stage.sends(vera, &offer, &data(&offer, HAND_OVER)).await;
    assert_eq!((twice.text.unwrap().as_str(), stage.moves()), ("Это уже решено.", 1));
    stage.taps(anya, anya, "▶ Я снова здесь").await;
    assert_eq!(stage.play_out(&[anya, borya, vera]).await, 17);
}

#[tokio::test]
async fn the_match_waits_even_for_someone_who_has_blocked_the_bot() {
    let (mut stage, group, [anya, ..]) = relaxed().await;
    stage.act(|world| world.block_bot(anya, true)).await;
    assert_shows(&stage.last(group), "партия его подождёт");
    stage.idle(25.0 * HOUR, HOUR).await;
    assert_eq!(stage.moves(), 0);
    assert_shows(&stage.table(group), "Аня молчит уже сутки");
    stage.act(|world| world.block_bot(anya, false)).await;
    stage.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn any_player_slows_a_match_down_but_it_takes_two_to_start_a_clock() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.idle(170.0, 5.0).await;
    stage.says(borya, group, "/settings").await;
    stage.taps(borya, group, "Не спеша").await;
    assert!(!stage.hand(anya).text.contains('⏰'));
    assert_shows(&stage.hand(vera), "Боря включает темп «Не спеша»");
    assert_shows(&stage.messages(group)[1], "22 кона · не спеша");
    stage.wait(600.0).await;
    assert_eq!(stage.picks_in_menu(borya, "Играть в темпе").await, "Ваш голос учтён.");
    stage.idle(30.0 * HOUR, HOUR).await;
    assert_shows(&stage.table(group), "Темп остаётся прежним");
    assert_eq!(stage.moves(), 0);

    stage.picks_in_menu(vera, "Играть в темпе").await;
    stage.taps(borya, borya, "Да, в темпе").await;
    stage.idle(180.0, 5.0).await;
    assert_eq!(stage.moves_by("stand-in"), 1);
}

#[tokio::test]
async fn for_ten_minutes_any_player_may_put_the_clock_back() {
    let mut stage = Stage::new().await;
    let (_, [anya, borya, _]) = stage.friends_playing("/new").await;
    stage.picks_in_menu(anya, "Играть не спеша").await;
    stage.wait(599.0).await;
    assert_eq!(stage.picks_in_menu(borya, "Играть в темпе").await, "Сохранено.");
    stage.idle(180.0, 5.0).await;
    assert_eq!(stage.moves_by("stand-in"), 1);
}
