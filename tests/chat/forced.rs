//! A person's only legal card, played for them.

use serde_json::Value;

use crate::stage::*;

const DEALS: &[&str] = &["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"];

async fn plays_forced_cards(stage: &mut Stage, person: i64) {
    stage.says(person, person, "/settings").await;
    stage.taps(person, person, "Одна карта: бот").await;
}

/// Боря has only 7♥ to play.
async fn on_a_forced_card(is_chosen: bool, pace: &str, has_missed: bool) -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::with(dealing(DEALS), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    if is_chosen {
        plays_forced_cards(&mut stage, borya).await;
    }
    stage.sit_choosing(group, &people, "/new 3", &["Сдаёт один", pace]).await;
    stage.play(&[(anya, "0"), (borya, "1"), (vera, "0"), (anya, "1")]).await;
    if has_missed {
        stage.idle(90.0, 15.0).await;
    } else {
        stage.play(&[(borya, "0")]).await;
    }
    stage.play(&[(vera, "1"), (anya, "9♥")]).await;
    (stage, group, people)
}

/// All that the others are sent, while Боря plays his card and then misses a turn.
async fn told(is_chosen: bool) -> Vec<Vec<Value>> {
    let (mut stage, group, people @ [anya, borya, vera]) =
        on_a_forced_card(is_chosen, "✓ В темпе", false).await;
    stage.wait(6.0).await;
    if !is_chosen {
        stage.play(&[(borya, "7♥")]).await;
    }
    assert_eq!(stage.moves_by("forced"), i64::from(is_chosen));
    stage.play_out(&[anya, vera]).await;
    stage.idle(90.0, 15.0).await;
    stage.play_out(&people).await;
    for command in ["/score", "/export"] {
        stage.says(anya, group, command).await;
    }
    let calls = stage.sandbox.look(|world| world.calls().to_vec());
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
    for (pace, has_missed) in [("Не спеша", false), ("✓ В темпе", true)] {
        let (mut stage, _, [_, borya, _]) = on_a_forced_card(true, pace, has_missed).await;
        stage.idle(60.0, 10.0).await;
        assert!(!stage.hand(borya).text.contains("сыграет сама"));
        stage.play(&[(borya, "7♥")]).await;
    }
}

#[tokio::test(start_paused = true)]
async fn forced_cards_come_after_short_delays_that_differ() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, people) = stage.friends().await;
    for person in people {
        plays_forced_cards(&mut stage, person).await;
    }
    stage.sit(group, &people, "/new 6").await;
    while !stage.last(group).text.contains('🏁') {
        let is_forced = people.iter().any(|&p| stage.last(p).text.contains("сыграет сама"));
        if is_forced || !stage.one_moves(&people).await {
            stage.wait(0.5).await;
        }
    }
    let delays = sqlx::query_scalar(
        "SELECT made_at - (SELECT made_at FROM moves WHERE number = own.number - 1)
         FROM moves AS own WHERE author = 'forced' ORDER BY 1",
    );
    let delays: Vec<i64> = stage.sql(async |db| delays.fetch_all(db).await);
    assert!(
        delays.len() > 10 && delays.iter().all(|delay| (1_000..6_100).contains(delay)),
        "{delays:?}"
    );
    assert!(delays[0] < 2_500 && delays[delays.len() - 1] > 4_500, "{delays:?}");
    assert!(delays.windows(2).all(|pair| pair[0] != pair[1]), "{delays:?}");
}

#[tokio::test]
async fn a_solo_player_still_sees_every_trick_since_their_last_tap() {
    let mut stage = Stage::new().await;
    let anya = stage.regular("Аня", "ru").await;
    plays_forced_cards(&mut stage, anya).await;
    stage.says(anya, anya, "/new 7").await;
    let mut seen = String::new();
    while !stage.last(anya).text.contains('🏁') {
        if stage.last(anya).text.contains("сыграет сама") {
            stage.wait(1.0).await;
        } else {
            seen += &(plain(&stage.last(anya).text) + "\n");
            assert!(stage.one_moves(&[anya]).await);
        }
    }
    seen += &plain(&stage.transcript(anya));
    assert!(stage.moves_by("forced") > 3);
    let tricks =
        seen.lines().filter(|line| ["Бот ", ", "].map(|part| line.matches(part).count()) == [2, 2]);
    let tricks: std::collections::BTreeSet<_> =
        tricks.filter_map(|line| Some(line.split_once(' ')?.1)).collect();
    assert_eq!(tricks.len(), 7 * 8);
}

#[tokio::test]
async fn a_choice_made_during_a_forced_turn_holds_for_that_turn() {
    for is_wanted in [true, false] {
        let (mut stage, _, people) = on_a_forced_card(!is_wanted, "✓ В темпе", false).await;
        let on_turn =
            people.into_iter().find(|&person| stage.hand(person).text.contains('👉')).unwrap();
        let choice = if is_wanted { "choose:forced_cards:on" } else { "choose:forced_cards:off" };
        stage.sends(on_turn, &stage.hand(on_turn), choice).await;
        stage.idle(7.0, 1.0).await;
        assert_eq!(stage.moves_by("forced") > 0, is_wanted);
    }
}

#[tokio::test]
async fn a_solo_player_who_chooses_it_after_a_restart_has_the_card_played() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    while labels(&stage.hand(ada)).iter().filter(|label| label.starts_with('▸')).count() != 1 {
        assert!(stage.one_moves(&[ada]).await);
    }
    stage.restart().await;
    stage.sends(ada, &stage.hand(ada), "choose:forced_cards:on").await;
    stage.wait(1.0).await;
    assert_eq!(stage.moves_by("forced"), 1);
}
