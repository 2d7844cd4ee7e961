//! Table talk: who sees it, and that it costs nobody a sound or a wait.

use crate::harness::*;

fn said(name: &str) -> &'static str {
    ru!("talk-line", name = name, words = joined(["👏 ", ru!("talk-nice")]))
}

#[tokio::test]
async fn a_remark_is_seen_by_the_table_in_silence_for_two_tricks_unless_it_is_muted() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new").await;
    env.says(vera, vera, "/settings").await;
    env.taps(vera, vera, ru!("choice-no-talk")).await;
    let counts = |env: &TestEnv| [group, anya, borya, vera].map(|chat| env.sent(chat).len());
    let before = counts(&env);
    env.taps(borya, borya, "👏").await;
    env.wait(10.0).await;
    assert_eq!(counts(&env), before);
    for screen in [env.table(group), env.hand(anya), env.hand(borya)] {
        assert_shows(&screen, said("Боря"));
    }
    assert!(!env.hand(vera).text.contains('👏') && button(&env.hand(vera), "👏").is_none());
    while env.moves() < 6 {
        assert_shows(&env.hand(anya), said("Боря"));
        env.make_move(&people).await;
    }
    assert!(!env.transcript(group).contains('👏') && !env.hand(anya).text.contains('👏'));
}

#[tokio::test]
async fn only_a_player_talks_in_set_phrases_and_not_too_often() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends_playing("/new").await;
    let gleb = env.person("Глеб", "ru").await;
    let answer = env.sends(gleb, &env.table(group), "say:1:nice").await;
    assert_eq!(answer.text.unwrap(), ru!("refused-not-seated"));
    env.sends(anya, &env.hand(anya), "say:1:привет").await;
    assert!(!env.hand(borya).text.contains('💬'));
    for (wait, is_heard) in [(0.0, true), (0.0, true), (0.0, false), (15.0, true), (0.0, false)] {
        env.wait(wait).await;
        assert_eq!(env.toast(anya, anya, "😬").await != ru!("refused-too-much-talk"), is_heard);
    }
}

/// How long each prompt of a match takes to come, in tenths of a second, with Telegram's limits on.
async fn prompt_delays(with_talk: bool) -> Vec<u32> {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let (group, people) = env.friends().await;
    env.wait(5.0).await;
    env.sit(group, &people, "/new 3").await;
    let mut delays = Vec::new();
    for turn in 0..30 {
        env.wait(6.0).await;
        if with_talk {
            // It comes just before the move, when a redraw would be most in the prompt's way.
            env.taps(people[turn % 3], people[turn % 3], "👏").await;
        }
        assert!(env.make_move(&people).await);
        delays.push(0);
        while turn < 29 && !people.iter().any(|&person| env.hand(person).asks_for_move()) {
            delays[turn] += 1;
            env.wait(0.1).await;
        }
    }
    delays
}

#[tokio::test(start_paused = true)]
async fn talk_delays_no_prompt() {
    assert_eq!(prompt_delays(true).await, prompt_delays(false).await);
}
