//! A person's only legal card, played for them.

use serde_json::Value;

use crate::harness::*;

const DEALS: &[&str] = &["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"];

async fn plays_forced_cards(env: &mut TestEnv, person: i64) {
    env.says(person, person, "/settings").await;
    env.taps(person, person, ru!("choice-forced-cards")).await;
}

/// Боря has only 7♥ to play.
async fn on_a_forced_card(
    is_chosen: bool,
    pace: &str,
    has_missed: bool,
) -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    if is_chosen {
        plays_forced_cards(&mut env, borya).await;
    }
    env.sit_choosing(group, &people, "/new 3", &[ru!("choice-fixed-dealer"), pace]).await;
    env.play(&[(anya, "0"), (borya, "1"), (vera, "0"), (anya, "1")]).await;
    if has_missed {
        env.idle(90.0, 15.0).await;
    } else {
        env.play(&[(borya, "0")]).await;
    }
    env.play(&[(vera, "1"), (anya, "9♥")]).await;
    (env, group, people)
}

/// All that the others are sent, while Боря plays his card and then misses a turn.
async fn told(is_chosen: bool) -> Vec<Vec<Value>> {
    let (mut env, group, people @ [anya, borya, vera]) =
        on_a_forced_card(is_chosen, ticked(ru!("choice-live")), false).await;
    env.wait(6.0).await;
    if !is_chosen {
        env.play(&[(borya, "7♥")]).await;
    }
    assert_eq!(env.moves_by("forced"), i64::from(is_chosen));
    env.play_out(&[anya, vera]).await;
    env.idle(90.0, 15.0).await;
    env.play_out(&people).await;
    for command in ["/score", "/export"] {
        env.says(anya, group, command).await;
    }
    let calls = env.sandbox.look(|world| world.calls().to_vec());
    let to = |chat: i64| {
        let is_there =
            |given: &Value| given["chat_id"].to_string().trim_matches('"') == chat.to_string();
        calls.iter().map(|call| call.parameters.clone()).filter(is_there).collect()
    };
    [group, anya, vera].map(to).into()
}

#[tokio::test]
async fn nothing_that_others_get_tells_a_forced_card_from_a_chosen_one() {
    assert_eq!(told(true).await, told(false).await);
}

#[tokio::test]
async fn no_card_is_forced_at_relaxed_pace_or_after_a_missed_turn() {
    for (pace, has_missed) in [(ru!("choice-relaxed"), false), (ticked(ru!("choice-live")), true)] {
        let (mut env, _, [_, borya, _]) = on_a_forced_card(true, pace, has_missed).await;
        env.idle(60.0, 10.0).await;
        assert!(!env.hand(borya).shows(ru!("your-forced")));
        env.play(&[(borya, "7♥")]).await;
    }
}

#[tokio::test(start_paused = true)]
async fn forced_cards_come_after_short_delays_that_differ() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, people) = env.friends().await;
    for person in people {
        plays_forced_cards(&mut env, person).await;
    }
    env.sit(group, &people, "/new 6").await;
    while !env.last(group).shows(ru!("match-over")) {
        let is_forced = people.iter().any(|&p| env.last(p).shows(ru!("your-forced")));
        if is_forced || !env.make_move(&people).await {
            env.wait(0.5).await;
        }
    }
    let delays = sqlx::query_scalar(
        "SELECT made_at - (SELECT made_at FROM moves WHERE number = own.number - 1)
         FROM moves AS own WHERE author = 'forced' ORDER BY 1",
    );
    let delays: Vec<i64> = env.sql(async |db| delays.fetch_all(db).await);
    assert!(
        delays.len() > 10 && delays.iter().all(|delay| (1_000..6_100).contains(delay)),
        "{delays:?}"
    );
    assert!(delays[0] < 2_500 && delays[delays.len() - 1] > 4_500, "{delays:?}");
    assert!(delays.windows(2).all(|pair| pair[0] != pair[1]), "{delays:?}");
}

#[tokio::test]
async fn a_solo_player_still_sees_every_trick_since_their_last_tap() {
    let mut env = TestEnv::new().await;
    let anya = env.briefed_person("Аня", "ru").await;
    plays_forced_cards(&mut env, anya).await;
    env.says(anya, anya, "/new 7").await;
    let mut seen = String::new();
    while !env.last(anya).shows(ru!("match-over")) {
        if env.last(anya).shows(ru!("your-forced")) {
            env.wait(1.0).await;
        } else {
            seen += &(plain(&env.last(anya).text) + "\n");
            assert!(env.make_move(&[anya]).await);
        }
    }
    seen += &plain(&env.transcript(anya));
    assert!(env.moves_by("forced") > 3);
    let parts = [RU.computer(0), RU.computer(1), ", "];
    let tricks: std::collections::BTreeSet<_> = seen
        .lines()
        .filter(|line| parts.map(|part| line.matches(part).count()) == [1, 1, 2])
        .filter(|line| line.contains(['♠', '♣', '♥', '♦']))
        .collect();
    assert_eq!(tricks.len(), 7 * 8);
}

#[tokio::test]
async fn a_choice_made_during_a_forced_turn_holds_for_that_turn() {
    for is_wanted in [true, false] {
        let (mut env, _, people) =
            on_a_forced_card(!is_wanted, ticked(ru!("choice-live")), false).await;
        let on_turn = people.into_iter().find(|&person| env.hand(person).asks_for_move()).unwrap();
        let choice = if is_wanted { "choose:forced_cards:on" } else { "choose:forced_cards:off" };
        env.sends(on_turn, &env.hand(on_turn), choice).await;
        env.idle(7.0, 1.0).await;
        assert_eq!(env.moves_by("forced") > 0, is_wanted);
    }
}

#[tokio::test]
async fn a_solo_player_who_chooses_it_after_a_restart_has_the_card_played() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    while labels(&env.hand(ada)).iter().filter(|label| label.starts_with('▸')).count() != 1 {
        assert!(env.make_move(&[ada]).await);
    }
    env.restart().await;
    env.sends(ada, &env.hand(ada), "choose:forced_cards:on").await;
    env.wait(1.0).await;
    assert_eq!(env.moves_by("forced"), 1);
}
