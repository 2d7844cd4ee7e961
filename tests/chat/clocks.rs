//! Live pace: alerts, the warning, a computer's move, the stand-in, and when no clock runs.

use std::time::Duration;

use alenkin::testing::World;

use crate::harness::*;

const DEALS: &[&str] = &["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"];

/// Аня is to bid in round 2, and so on an ordinary clock. The deal stays with Вера.
async fn in_round_two() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &[ru!("choice-fixed-dealer")]).await;
    env.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    (env, group, people)
}

/// Whole seconds until a computer moves for someone.
async fn until_timeout(env: &mut TestEnv) -> u32 {
    let before = env.moves_by("stand-in");
    for seconds in (5..=600).step_by(5) {
        env.wait(5.0).await;
        if env.moves_by("stand-in") > before {
            return seconds;
        }
    }
    panic!("nobody has moved for ten minutes");
}

#[tokio::test]
async fn a_hand_comes_anew_after_45_seconds_for_a_bid_and_20_for_a_card() {
    let (mut env, group, [anya, borya, vera]) = in_round_two().await;
    // Otherwise her wait for the first alert would bring the second sooner.
    env.says(anya, anya, "/settings").await;
    env.taps(anya, anya, ru!("choice-alert-late")).await;
    env.says(anya, anya, "/table").await;
    for (seconds, then) in [(45.0, &[(anya, "1"), (borya, "0"), (vera, "1")][..]), (20.0, &[])] {
        let (old, count) = (env.hand(anya), env.messages(anya).len());
        let sounds = [anya, borya, group].map(|chat| env.sounds(chat));
        env.wait(seconds - 1.0).await;
        assert_eq!(env.hand(anya).id, old.id);
        env.wait(1.0).await;
        assert_eq!((env.last(anya).text, env.messages(anya).len()), (old.text, count));
        let now = [anya, borya, group].map(|chat| env.sounds(chat));
        assert_eq!(now, [sounds[0] + 1, sounds[1], sounds[2]]);
        env.play(then).await;
    }
}

#[tokio::test]
async fn with_alerts_off_a_hand_makes_no_sound_and_the_clock_runs() {
    let (mut env, _, [anya, ..]) = in_round_two().await;
    env.says(anya, anya, "/settings").await;
    env.taps(anya, anya, ru!("choice-no-alerts")).await;
    let sounds = env.sounds(anya);
    assert_eq!((until_timeout(&mut env).await, env.sounds(anya)), (90, sounds));
}

#[tokio::test]
async fn the_first_move_gets_three_minutes_and_the_next_a_warning_and_ninety_seconds() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    assert_eq!(until_timeout(&mut env).await, 180);
    assert_shows(&env.hand(anya), ru!("you-missed"));
    env.idle(55.0, 5.0).await;
    assert!(!env.hand(borya).shows_warning());
    env.wait(5.0).await;
    assert_shows(&env.hand(borya), ru!("clock-yours"));
    for screen in [env.hand(vera), env.table(group)] {
        assert_shows(&screen, ru!("clock-warning"));
    }
    assert_eq!(until_timeout(&mut env).await, 30);
    assert!(!env.transcript(group).shows(ru!("stand-ins", ..)));
}

#[tokio::test]
async fn anyone_at_the_table_grants_three_more_minutes_once_a_warning() {
    let (mut env, group, [_, borya, vera]) = in_round_two().await;
    let gleb = env.person("Глеб", "ru").await;
    env.idle(85.0, 5.0).await;
    let warned = env.hand(vera);
    assert_eq!(env.toast(gleb, group, ru!("button-more-time")).await, ru!("refused-not-seated"));
    assert_eq!(env.toast(borya, group, ru!("button-more-time")).await, ru!("notice-more-time"));
    env.idle(200.0, 5.0).await;
    let again = env.sends(vera, &warned, &data(&warned, ru!("button-more-time"))).await;
    assert_eq!(again.text.unwrap(), ru!("refused-too-late"));
    assert_eq!(until_timeout(&mut env).await, 10);
}

#[tokio::test]
async fn a_player_who_answers_the_door_finds_their_seat_and_hand_five_minutes_later() {
    let (mut env, group, people @ [anya, borya, vera]) = in_round_two().await;
    let group_sounds = env.sounds(group);
    for _ in 0..60 {
        env.make_move(&[borya, vera]).await;
        env.wait(5.0).await;
    }
    assert_shows(&env.table(group), ru!("stand-ins", names = "Аня"));
    assert!(env.finished_rounds(group).len() >= 3 && env.sounds(group) == group_sounds);
    let gleb = env.person("Глеб", "ru").await;
    assert_shows(&env.asks(gleb, group, "/join").await, ru!("refused-table-full"));

    env.restart().await;
    assert_shows(&env.last(anya), ru!("you-are-idle"));
    env.taps(anya, anya, ru!("button-back")).await;
    assert!(!env.table(group).shows(ru!("stand-ins", ..)));
    let stood_in = env.moves_by("stand-in");
    env.play_out(&people).await;
    assert_eq!(env.moves_by("stand-in"), stood_in);
    let shares = format!("• Аня — {}, {} — {stood_in}", 132 - stood_in, ru!("shares-stand-in"));
    assert_shows(&env.last(group), &shares);
}

#[tokio::test]
async fn a_move_of_ones_own_between_two_missed_ones_keeps_the_stand_in_away() {
    let (mut env, group, people @ [anya, borya, vera]) = in_round_two().await;
    until_timeout(&mut env).await;
    env.play(&[(borya, "0"), (vera, "1")]).await;
    assert!(env.make_move(&[anya]).await);
    env.play_out(&people[1..]).await;
    until_timeout(&mut env).await;
    assert!(!env.table(group).shows(ru!("stand-ins", ..)));
}

#[tokio::test]
async fn when_everyone_stops_there_is_one_notice_a_pause_and_silence() {
    let (mut env, group, people @ [_, borya, _]) = in_round_two().await;
    let sounds = env.sounds(group);
    env.idle(600.0, 5.0).await;
    assert_eq!((env.sounds(group), env.moves_by("stand-in")), (sounds + 1, 6));
    assert_eq!(env.newest(group, |message| !message.silent).text, ru!("paused"));
    let writes =
        |env: &TestEnv| people.into_iter().chain([group]).flat_map(|c| env.writes(c)).count();
    let before = writes(&env);
    env.idle(23.0 * HOUR, HOUR).await;
    env.restart().await;
    assert_eq!(writes(&env), before);

    env.taps(borya, group, ru!("button-go-on")).await;
    assert_shows(&env.hand(borya), ru!("stand-ins", names = "Аня, Вера"));
    assert!(env.make_move(&[borya]).await);
}

#[tokio::test]
async fn a_pause_stops_the_clock_and_the_moves_until_any_player_resumes() {
    let (mut env, group, [anya, borya, vera]) = in_round_two().await;
    let (gleb, hand) = (env.person("Глеб", "ru").await, env.hand(anya));
    env.idle(80.0, 5.0).await;
    assert_shows(&env.asks(gleb, group, "/pause").await, ru!("refused-not-seated"));
    assert_shows(&env.asks(borya, group, "/pause").await, ru!("paused-by", name = "Боря"));
    let refused = env.sends(anya, &hand, &data(&hand, "0")).await;
    assert_eq!(refused.text.unwrap(), ru!("refused-paused"));
    env.idle(HOUR, 100.0).await;
    env.says(gleb, group, "/resume").await;
    assert_eq!(env.moves(), 6);

    let sounds = env.sounds(borya);
    env.says(vera, vera, "/resume").await;
    assert_eq!((env.sounds(borya), until_timeout(&mut env).await), (sounds + 1, 180));
    assert_shows(&env.asks(vera, vera, "/resume").await, ru!("refused-not-paused"));
}

#[tokio::test]
async fn after_a_days_pause_the_table_offers_once_to_close() {
    let (mut env, group, [_, borya, vera]) = in_round_two().await;
    let gleb = env.person("Глеб", "ru").await;
    env.picks_in_menu(borya, ru!("button-pause")).await;
    let sounds = env.sounds(group);
    env.idle(72.0 * HOUR, 12.0 * HOUR).await;
    assert_eq!(env.sounds(group), sounds + 1);
    assert_shows(&env.last(group), ru!("paused-long"));
    assert!(
        env.toast(gleb, group, ru!("button-ask-close")).await.shows(ru!("refused-may-not-stop"))
    );
    env.taps(vera, group, ru!("button-ask-close")).await;
    env.taps(vera, group, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("stopped-by", name = "Вера"));
}

#[tokio::test]
async fn a_clock_waits_half_a_minute_for_a_prompt_or_a_warning_that_is_held_up() {
    for (flood_from, flood_for, timeout) in
        [(0, 10, 100), (0, 3_600, 120), (55, 15, 100), (55, 3_600, 120)]
    {
        let (mut env, _, [anya, borya, _]) = in_round_two().await;
        let flood = |world: &mut World| world.flood(borya, Duration::from_secs(flood_for));
        if flood_from == 0 {
            env.act(flood).await;
        }
        env.play(&[(anya, "1")]).await;
        if flood_from > 0 {
            env.idle(flood_from.into(), 5.0).await;
            env.act(flood).await;
        }
        assert_eq!(flood_from + until_timeout(&mut env).await, timeout, "{flood_for}");
    }
}

#[tokio::test]
async fn a_hand_that_telegram_refuses_for_no_known_reason_holds_nobody_up_for_long() {
    let (mut env, _, [anya, borya, _]) = in_round_two().await;
    env.act(|world| world.refuse_writing(borya, Some(UNKNOWN_ERROR))).await;
    env.play(&[(anya, "1")]).await;
    assert_eq!(until_timeout(&mut env).await, 120);
}

#[tokio::test]
async fn a_short_pause_gives_no_fresh_clock_and_comes_once_a_round() {
    let (mut env, group, [anya, ..]) = in_round_two().await;
    env.idle(80.0, 5.0).await;
    for command in ["/pause", "/resume", "/pause"] {
        env.says(anya, group, command).await;
    }
    assert_eq!(until_timeout(&mut env).await, 30);
}

#[tokio::test]
async fn a_restart_gives_the_turn_its_whole_time_again() {
    let (mut env, ..) = in_round_two().await;
    env.idle(85.0, 5.0).await;
    env.shut_down().await;
    env.wait(HOUR).await;
    env.restart().await;
    assert_eq!(until_timeout(&mut env).await, 90);
}

#[tokio::test(start_paused = true)]
async fn no_clock_runs_while_taps_cannot_reach_the_bot() {
    let mut env = TestEnv::simulated(&[]).await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    env.wait(160.0).await;
    assert_shows(&env.hand(anya), ru!("clock-yours"));
    env.fail(|method, _| method == "getupdates", CallFault::Reset);
    env.wait(600.0).await;
    env.clear_faults();
    env.wait(10.0).await;
    assert_shows(&env.hand(anya), ru!("your-bid"));
    env.wait(20.0).await;
    assert_shows(&env.hand(anya), ru!("you-missed"));
}

#[tokio::test(start_paused = true)]
async fn a_move_that_the_disk_has_refused_is_not_then_made_by_the_clock() {
    let mut env = TestEnv::simulated(&[]).await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    env.wait(178.0).await;
    env.disk.set(|faults| faults.failing_writes = 1.0);
    assert!(env.toast(anya, anya, "1").await.shows(ru!("notice-not-saved")));
    env.disk.set(|faults| faults.failing_writes = 0.0);
    env.wait(25.0).await;
    env.play(&[(anya, "1")]).await;
}

#[tokio::test(start_paused = true)]
async fn a_computer_that_was_thinking_in_a_crash_moves_once_and_nobodys_clock_has_run() {
    let mut env = TestEnv::simulated(&[]).await;
    let never = std::sync::Arc::new(|_, _| Box::pin(std::future::pending()) as _);
    let choose_move = env.dependencies.choose_move.replace(never);
    env.restart().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new").await;
    env.says(anya, group, "/begin").await;
    env.play(&[(anya, "0"), (borya, "0")]).await;
    env.crash().await;
    env.wait(600.0).await;
    env.dependencies.choose_move = choose_move;
    env.restart().await;
    env.wait(85.0).await;
    assert_shows(&env.table(group), RU.round(2, 22));
    assert!(!(env.transcript(anya) + &env.transcript(borya)).shows(ru!("you-missed")));
    let in_round_one = "SELECT count(*) FROM moves WHERE author = 'computer' AND number < 6";
    assert_eq!(env.count(in_round_one), 1);
}

#[tokio::test(start_paused = true)]
async fn of_a_bid_and_its_timeout_that_arrive_together_one_is_stored_and_shown() {
    let mut outcomes = std::collections::BTreeSet::new();
    for milliseconds in 179_794..179_806 {
        let mut env = TestEnv::simulated(&[]).await;
        let (group, [anya, borya, _]) = env.friends_playing("/new").await;
        env.wait(f64::from(milliseconds) / 1e3).await;
        let hand = env.newest(anya, |message| message.shows(ru!("round-number", number = 1, ..)));
        // The computer bids 1 on this hand.
        let toast = env.sends(anya, &hand, "move:1:0:0").await.text.unwrap();
        env.wait(1.0).await;
        let bid = if is_acknowledgement(&toast) { 0 } else { 1 };
        outcomes.insert(bid);
        assert_shows(&env.hand(anya), RU.bid(ru!("you"), bid));
        for screen in [env.hand(borya), env.table(group)] {
            assert_shows(&screen, RU.bid("Аня", bid));
        }
        assert_eq!(env.count("SELECT count(*) * 10 + sum(choice) FROM moves"), 10 + bid);
    }
    assert_eq!(outcomes.len(), 2, "the taps must fall on both sides of the timeout");
}

#[tokio::test]
async fn a_wild_six_that_is_never_called_is_not_half_played() {
    let mut env = TestEnv::with(dealing(&["6S | 7D | 8C"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &[ru!("choice-wild-sixes")]).await;
    env.play(&[(anya, "1"), (borya, "1"), (vera, "0")]).await;
    assert_eq!(
        labels(&env.asks(anya, anya, "6п").await),
        [RU.called("6♠", "call-take"), RU.called("6♠", "call-blank")]
    );
    assert_eq!((env.moves(), until_timeout(&mut env).await), (3, 90));
    assert_shows(
        &env.messages(group)[2],
        RU.trick(1, "Аня", &format!("Аня 6♠ ({}), Боря 7♦, Вера 8♣", ru!("call-take"))),
    );
}

#[tokio::test]
async fn a_solo_game_has_no_clock() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.idle(48.0 * HOUR, 4.0 * HOUR).await;
    assert_eq!((env.writes(ada).len(), env.moves()), (2, 0));
    assert_shows(&env.asks(ada, ada, "/pause").await, en!("refused-no-clock"));
}
