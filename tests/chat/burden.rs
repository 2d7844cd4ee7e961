//! What a full match asks of one person: taps, sounds and messages in the group.
//!
//! `cargo test --test integration burden -- --nocapture` prints the counts.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::Instant;

use crate::harness::*;

#[derive(Debug, PartialEq, Eq)]
struct Burden {
    taps: usize,
    slow_moves: usize,
    private_sounds: usize,
    group_sounds: usize,
    group_messages: usize,
}

/// Аня's share of a standard match, from `/new` to the result, with Telegram's limits on. Everyone takes
/// 2 to 8 s over a move, but Аня takes 50 s over this share of hers.
async fn burden(pace: &str, forced_cards: bool, slow_share: f64) -> Burden {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people @ [anya, ..]) = env.friends().await;
    for (chat, command, label) in
        [(group, "/settings", pace), (anya, "/settings", ru!("choice-forced-cards"))]
    {
        env.wait(10.0).await;
        env.says(anya, chat, command).await;
        env.wait(10.0).await;
        if chat == group || forced_cards {
            env.taps(anya, chat, label).await;
        }
    }
    env.wait(10.0).await;
    let counts = |env: &TestEnv| [env.sounds(anya), env.sounds(group), env.sent(group).len()];
    let (before, started) = (counts(&env), Instant::now());
    env.sit(group, &people, "/new").await;
    let (mut taps, mut slow_moves, mut rng) = (0, 0, StdRng::seed_from_u64(1));
    while !env.last(group).shows(ru!("match-over")) {
        assert!(started.elapsed() < Duration::from_hours(3));
        env.wait(0.5).await;
        let is_asked = |&person: &i64| {
            let text = env.last(person).text;
            text.asks_for_move() && !text.shows(ru!("your-forced"))
        };
        let Some(person) = people.into_iter().find(is_asked) else { continue };
        let is_slow = person == anya && rng.random_bool(slow_share);
        env.wait(if is_slow { 50.0 } else { rng.random_range(2.0..8.0) }).await;
        slow_moves += usize::from(is_slow);
        taps += usize::from(env.make_move(&[person]).await && person == anya);
    }
    let [private_sounds, group_sounds, group_messages] =
        [0, 1, 2].map(|index| counts(&env)[index] - before[index]);
    let burden = Burden { taps, slow_moves, private_sounds, group_sounds, group_messages };
    println!("{pace}, forced cards {forced_cards}, slow share {slow_share}: {burden:?}");
    burden
}

const FAST_PLAYER: Burden =
    Burden { taps: 132, slow_moves: 0, private_sounds: 2, group_sounds: 2, group_messages: 24 };

#[tokio::test(start_paused = true)]
async fn a_fast_player_hears_only_their_seat_their_first_hand_the_lobby_and_the_result() {
    assert_eq!(burden(ticked(ru!("choice-live")), false, 0.0).await, FAST_PLAYER);
}

#[tokio::test(start_paused = true)]
async fn forced_cards_save_taps_and_a_slow_move_costs_one_sound() {
    let burden = burden(ticked(ru!("choice-live")), true, 0.1).await;
    assert_eq!(burden, Burden { taps: 108, slow_moves: 11, private_sounds: 2 + 11, ..FAST_PLAYER });
}

/// Аня's turns in a standard match if she moves only when she hears an alert, 3 s after it: their number,
/// and how long they stood before their alerts.
async fn wait_for_alerts(timing: &str, stays_in_group: bool) -> (u32, Duration) {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.wait(10.0).await;
    env.says(anya, anya, "/settings").await;
    env.taps(anya, anya, timing).await;
    env.wait(10.0).await;
    let mut heard = env.sounds(anya);
    env.sit(group, &people, "/new").await;
    let (mut turns, mut waited, mut rng) = (0, Duration::ZERO, StdRng::seed_from_u64(1));
    let mut moved_at = Instant::now();
    while !env.last(group).shows(ru!("match-over")) {
        assert!(moved_at.elapsed() < Duration::from_mins(2));
        env.wait(0.1).await;
        let is_asked = |person| env.last(person).asks_for_move();
        if is_asked(anya) && env.sounds(anya) > heard {
            (turns, waited) = (turns + 1, waited + moved_at.elapsed());
            env.wait(3.0).await;
            heard = env.sounds(anya);
            env.make_move(&[anya]).await;
            if stays_in_group {
                env.sends(anya, &env.last(group), "cards:1").await;
            }
        } else if is_asked(borya) || is_asked(vera) {
            env.wait(rng.random_range(2.0..8.0)).await;
            env.make_move(&[borya, vera]).await;
        } else {
            continue;
        }
        moved_at = Instant::now();
    }
    println!("{timing}, in the group {stays_in_group}: {:.2?} a turn", waited / turns);
    (turns, waited)
}

#[tokio::test(start_paused = true)]
async fn a_player_who_moves_only_when_alerted_waits_under_two_seconds_a_turn() {
    for stays_in_group in [false, true] {
        let (turns, waited) =
            wait_for_alerts(ticked(ru!("choice-alert-auto")), stays_in_group).await;
        assert!(turns == 132 && waited / turns < Duration::from_secs(2), "{turns} {waited:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_setting_overrules_what_they_do() {
    let (turns, waited) = wait_for_alerts(ru!("choice-alert-always"), false).await;
    assert!(waited / turns < Duration::from_millis(500), "{waited:?}");
    let (turns, waited) = wait_for_alerts(ru!("choice-alert-late"), true).await;
    assert!(waited / turns > Duration::from_secs(20), "{waited:?}");
}

#[tokio::test(start_paused = true)]
async fn at_relaxed_pace_every_turn_sounds() {
    assert_eq!(
        burden(ru!("choice-relaxed"), false, 0.0).await,
        Burden { private_sounds: 133, ..FAST_PLAYER }
    );
}
