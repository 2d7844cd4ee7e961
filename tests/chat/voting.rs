//! One player cannot end the others' match.

use std::time::Duration;

use crate::harness::*;

/// Аня is the group's admin, so it is Боря who asks.
async fn asked(pace: &str) -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::new().await;
    let (group, people @ [_, borya, _]) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &[pace]).await;
    assert_shows(&env.asks(borya, group, "/stop").await, ru!("ask-stop-vote"));
    env.taps(borya, group, ru!("button-stop")).await;
    (env, group, people)
}

fn is_playing(env: &TestEnv) -> bool {
    env.count("SELECT count(*) FROM matches WHERE status = 'playing'") == 1
}

#[tokio::test]
async fn two_of_three_stop_a_match_and_it_stays_in_the_history() {
    let (mut env, group, [anya, borya, vera]) = asked(ticked(ru!("choice-live"))).await;
    let gleb = env.person("Глеб", "ru").await;
    assert_eq!(env.toast(gleb, group, ru!("button-stop")).await, ru!("refused-not-seated"));
    env.taps(borya, group, ru!("button-stop")).await;
    env.taps(anya, anya, ru!("button-play-on")).await;
    assert_shows(
        &env.last(group),
        lines([ru!("vote-ayes", names = "Боря"), ru!("vote-noes", names = "Аня")]),
    );
    assert!(!env.sent(vera).pop().unwrap().silent && is_playing(&env));
    env.taps(vera, vera, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("stopped-by-vote"));
    for chat in [group, anya] {
        assert_shows(&env.asks(anya, chat, "/history").await, RU.unfinished(0, 22));
    }
}

#[tokio::test]
async fn two_minutes_of_silence_are_no_consent_even_in_the_askers_own_pause() {
    for pauses in [false, true] {
        let (mut env, group, [_, borya, _]) = asked(ticked(ru!("choice-live"))).await;
        if pauses {
            env.says(borya, group, "/pause").await;
        }
        env.idle(HOUR, 30.0).await;
        assert!(is_playing(&env));
        assert_eq!(env.transcript(group).shows(ru!("vote-over")), !pauses);
    }
}

#[tokio::test]
async fn after_a_day_of_silence_the_asker_stops_the_match_in_their_own_name() {
    let (mut env, group, _) = asked(ru!("choice-relaxed")).await;
    env.idle(23.0 * HOUR, HOUR).await;
    assert!(is_playing(&env));
    env.wait(HOUR).await;
    assert_shows(&env.last(group), ru!("stopped-by", name = "Боря"));
}

#[tokio::test]
async fn one_player_calls_each_vote_once_a_round_whatever_comes_between() {
    let (mut env, group, [_, borya, vera]) = asked(ru!("choice-relaxed")).await;
    let hand = env.hand(borya);
    for _ in 0..5 {
        env.sends(borya, &hand, "playon:1").await;
        env.sends(borya, &hand, "set:1:pace:live").await;
        let vote = env.last(group);
        if let Some(no) = button(&vote, ru!("button-stay-relaxed")).and_then(|no| no.data) {
            env.sends(borya, &vote, &no).await;
        }
        env.sends(borya, &hand, "stop:1").await;
    }
    let votes = env.sent(vera).into_iter().filter(|m| {
        !m.silent && m.shows_key(&["vote-stop", "vote-live", "outvoted-stop", "outvoted-live"])
    });
    assert_eq!(votes.count(), 2);
}

#[tokio::test]
async fn one_against_one_plays_on_and_the_loser_waits_a_round_to_ask_again() {
    let (mut env, group, people @ [_, borya, vera]) = asked(ticked(ru!("choice-live"))).await;
    let vote = env.last(group);
    env.taps(vera, group, ru!("button-play-on")).await;
    env.idle(120.0, 5.0).await;
    assert_shows(&env.hand(borya), ru!("outvoted-stop"));
    assert_eq!(env.last(group).text, ru!("vote-over"));
    env.says(borya, borya, "/stop").await;
    assert!(env.toast(borya, borya, ru!("button-stop")).await.shows(ru!("refused-outvoted")));

    for _ in 0..3 {
        env.make_move(&people).await;
    }
    env.taps(borya, borya, ru!("button-stop")).await;
    let old_ballot = env.sends(vera, &vote, &data(&vote, ru!("button-stop"))).await;
    assert_eq!(old_ballot.text.unwrap(), ru!("refused-too-late"));
    assert_shows(&env.last(group), ru!("vote-stop", name = "Боря"));
}

#[tokio::test]
async fn the_two_minutes_do_not_run_while_the_bot_is_down_and_wait_half_a_minute_for_a_voters_hand()
{
    let (mut env, group, [.., vera]) = asked(ticked(ru!("choice-live"))).await;
    env.wait(110.0).await;
    env.crash().await;
    env.wait(HOUR).await;
    env.act(|world| world.flood(vera, Duration::from_secs(100))).await;
    env.restart().await;
    env.idle(145.0, 5.0).await;
    assert!(!env.transcript(group).shows(ru!("vote-over")));
    env.wait(5.0).await;
    assert!(env.transcript(group).shows(ru!("vote-over")));
}

#[tokio::test]
async fn a_vote_goes_when_its_author_thinks_better_of_it_or_leaves() {
    for leaves in [false, true] {
        let (mut env, group, [_, borya, _]) = asked(ticked(ru!("choice-live"))).await;
        if leaves {
            env.says(borya, group, "/leave").await;
        } else {
            env.taps(borya, group, ru!("button-play-on")).await;
            env.says(borya, group, "/stop").await;
            assert!(
                env.toast(borya, group, ru!("button-stop")).await.shows(ru!("refused-outvoted"))
            );
        }
        env.idle(150.0, 5.0).await;
        assert!(is_playing(&env) && env.transcript(group).shows(ru!("vote-over")));
    }
}

#[tokio::test]
async fn a_spectators_stop_in_round_21_is_refused() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends_playing("/new").await;
    let gleb = env.person("Глеб", "ru").await;
    while !env.last(group).shows_first(ru!("round-number", number = 21, ..)) {
        assert!(env.make_move(&people).await);
    }
    assert_shows(&env.asks(gleb, group, "/stop").await, ru!("refused-may-not-stop"));
    env.sends(gleb, &env.table(group), "stop:1").await;
    env.wait(600.0).await;
    assert_eq!(env.play_out(&people).await, 9);
    assert_shows(&env.last(group), ru!("match-over"));
}

#[tokio::test]
async fn a_no_to_ones_own_question_is_a_ballot_while_a_vote_is_open() {
    let (mut env, _, [.., vera]) = asked(ticked(ru!("choice-live"))).await;
    assert_shows(&env.asks(vera, vera, "/stop").await, ru!("ask-stop"));
    assert_eq!(env.toast(vera, vera, ru!("button-play-on")).await, ru!("notice-voted"));
    env.idle(150.0, 5.0).await;
    assert!(is_playing(&env));
}

#[tokio::test]
async fn a_vote_waits_while_someone_elses_pause_lasts() {
    let (mut env, group, [.., vera]) = asked(ticked(ru!("choice-live"))).await;
    env.says(vera, group, "/pause").await;
    env.idle(HOUR, 60.0).await;
    env.says(vera, group, "/resume").await;
    env.idle(115.0, 5.0).await;
    assert!(!env.transcript(group).shows(ru!("vote-over")));
    env.wait(5.0).await;
    assert!(env.transcript(group).shows(ru!("vote-over")));
}

#[tokio::test]
async fn a_spectator_cannot_stop_a_match_by_taking_a_bots_seat() {
    let mut env = TestEnv::new().await;
    let (group, [_, borya, vera]) = env.friends().await;
    for command in ["/new", "/begin", "/pause"] {
        env.says(borya, group, command).await;
    }
    env.wait(25.0 * HOUR).await;
    env.taps(vera, group, ru!("button-take-over")).await;
    env.says(vera, group, "/stop").await;
    assert!(env.toast(vera, group, ru!("button-stop")).await.shows_last(ru!("refused-just-sat")));
}
