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

#[tokio::test(start_paused = true)]
async fn at_relaxed_pace_every_turn_sounds() {
    assert_eq!(
        burden(ru!("choice-relaxed"), false, 0.0).await,
        Burden { private_sounds: 133, ..FAST_PLAYER }
    );
}
