//! A match over days, and a change of pace.

use crate::harness::*;

async fn relaxed() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends().await;
    env.sit_choosing(group, &people, "/new 2", &[ru!("choice-relaxed")]).await;
    (env, group, people)
}

#[tokio::test]
async fn each_turn_arrives_as_a_new_message_and_one_hand_stays() {
    let (mut env, _, people) = relaxed().await;
    env.says(people[2], people[2], "/settings").await;
    env.taps(people[2], people[2], ru!("choice-no-alerts")).await;
    env.play_out(&people).await;
    for (person, wants_alerts) in people.into_iter().zip([true, true, false]) {
        let prompts: Vec<_> = env.sent(person).into_iter().filter(|m| m.asks_for_move()).collect();
        assert!(prompts.len() == 6 && prompts.iter().all(|prompt| prompt.silent != wants_alerts));
        assert_eq!(env.transcript(person).times_shown(lines([RU.title("Пятница"), ""])), 1);
    }
}

#[tokio::test]
async fn a_turn_that_was_owed_in_a_crash_still_arrives_as_a_new_message() {
    let (mut env, _, [anya, borya, _]) = relaxed().await;
    let sounds = env.sounds(borya);
    env.act(|world| world.flood(borya, std::time::Duration::from_secs(30))).await;
    env.play(&[(anya, "0")]).await;
    env.crash().await;
    env.wait(30.0).await;
    for _ in 0..2 {
        env.restart().await;
        assert_eq!(env.sounds(borya), sounds + 1);
    }
}

#[tokio::test]
async fn nine_hours_or_a_week_bring_no_move_and_one_reminder() {
    let (mut env, group, [anya, ..]) = relaxed().await;
    let sounds = [anya, group].map(|chat| env.sounds(chat));
    for (hours, step) in [(9.0, 0.25), (168.0, 6.0)] {
        env.idle(hours * HOUR, step * HOUR).await;
        env.restart().await;
        assert_eq!([anya, group].map(|chat| env.sounds(chat)), [sounds[0] + 1, sounds[1]]);
        assert_eq!(env.moves(), 0);
    }
    env.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn after_a_days_silence_the_others_may_hand_the_seat_to_a_stand_in() {
    let hand_over = ru!("button-hand-over");
    let (mut env, group, [anya, borya, vera]) = relaxed().await;
    let gleb = env.person("Глеб", "ru").await;
    env.idle(23.0 * HOUR, HOUR).await;
    assert!(button(&env.hand(borya), hand_over).is_none());
    env.wait(HOUR).await;
    assert_shows(&env.last(borya), ru!("clock-silent", name = "Аня"));
    assert_eq!(env.toast(gleb, group, hand_over).await, ru!("refused-not-seated"));
    assert!(env.toast(anya, group, hand_over).await.shows_first(ru!("refused-own-turn")));
    let offer = env.hand(vera);
    env.taps(borya, borya, hand_over).await;
    let twice = env.sends(vera, &offer, &data(&offer, hand_over)).await;
    assert_eq!((twice.text.unwrap().as_str(), env.moves()), (ru!("refused-too-late"), 1));
    env.taps(anya, anya, ru!("button-back")).await;
    assert_eq!(env.play_out(&[anya, borya, vera]).await, 17);
}

#[tokio::test]
async fn the_match_waits_even_for_someone_who_has_blocked_the_bot() {
    let (mut env, group, [anya, ..]) = relaxed().await;
    env.act(|world| world.block_bot(anya, true)).await;
    assert_shows(&env.last(group), ru!("away-waiting", ..));
    env.idle(25.0 * HOUR, HOUR).await;
    assert_eq!(env.moves(), 0);
    assert_shows(&env.table(group), ru!("clock-silent", name = "Аня"));
    env.act(|world| world.block_bot(anya, false)).await;
    env.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn any_player_slows_a_match_down_but_it_takes_two_to_start_a_clock() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.idle(170.0, 5.0).await;
    env.says(borya, group, "/settings").await;
    env.taps(borya, group, ru!("choice-relaxed")).await;
    assert!(!env.hand(anya).shows_warning());
    assert_shows(&env.hand(vera), ru!("slowed-by", name = "Боря"));
    assert_shows(&env.messages(group)[1], dotted([RU.rounds(22), ru!("lobby-relaxed")]));
    env.wait(600.0).await;
    assert_eq!(env.picks_in_menu(borya, ru!("button-go-live")).await, ru!("notice-voted"));
    env.idle(30.0 * HOUR, HOUR).await;
    assert_shows(&env.table(group), ru!("outvoted-live"));
    assert_eq!(env.moves(), 0);

    env.picks_in_menu(vera, ru!("button-go-live")).await;
    env.taps(borya, borya, ru!("button-live")).await;
    env.idle(180.0, 5.0).await;
    assert_eq!(env.moves_by("stand-in"), 1);
}

#[tokio::test]
async fn for_ten_minutes_any_player_may_put_the_clock_back() {
    let mut env = TestEnv::new().await;
    let (_, [anya, borya, _]) = env.friends_playing("/new").await;
    env.picks_in_menu(anya, ru!("button-go-relaxed")).await;
    env.wait(599.0).await;
    assert_eq!(env.picks_in_menu(borya, ru!("button-go-live")).await, ru!("notice-saved"));
    env.idle(180.0, 5.0).await;
    assert_eq!(env.moves_by("stand-in"), 1);
}
