//! Choosing the computers' level, and which seat plays at which.

use std::sync::{Arc, Mutex};

use alenkin::ai::Level;

use crate::harness::*;

/// The seat and the level of every move that computers have been asked for.
type Asked = Arc<Mutex<Vec<(u8, Level)>>>;

async fn watched() -> (TestEnv, Asked) {
    let (mut env, asked, choose_move) =
        (TestEnv::new().await, Asked::default(), heuristic_computers());
    let log = asked.clone();
    env.dependencies.choose_move = Some(Arc::new(move |view, level| {
        log.lock().unwrap().push((view.seat().number(), level));
        choose_move(view, level)
    }));
    env.restart().await;
    (env, asked)
}

/// The distinct seats and levels that were asked for since the last call.
fn levels(asked: &Asked) -> Vec<(u8, Level)> {
    let mut all = std::mem::take(&mut *asked.lock().unwrap());
    all.sort_by_key(|&(seat, level)| (seat, level as u8));
    all.dedup();
    all
}

#[tokio::test]
async fn a_solo_player_picks_the_level_on_the_first_hand_and_it_is_remembered() {
    let (mut env, asked) = watched().await;
    let ada = env.briefed_person("Ada", "en").await;
    let first = env.asks(ada, ada, "/new 2").await;
    assert_shows(&first, EN.level("normal"));
    assert_eq!(env.toast(ada, ada, en!("choice-expert")).await, en!("notice-saved"));
    assert_eq!(
        labels(&env.hand(ada))[..3],
        [en!("choice-easy"), en!("choice-normal"), ticked(en!("choice-expert"))]
    );
    env.make_move(&[ada]).await;
    assert!(button(&env.hand(ada), en!("choice-easy")).is_none());
    let late = env.sends(ada, &first, &data(&first, en!("choice-easy"))).await;
    assert_eq!(late.text.unwrap(), en!("refused-already-started"));

    env.restart().await;
    env.play_out(&[ada]).await;
    assert_eq!(levels(&asked), [(1, Level::Expert), (2, Level::Expert)]);
    assert_shows(&env.last(ada), EN.level("expert"));
    assert_shows(&env.asks(ada, ada, "/history").await, EN.level("expert"));
    assert_shows(&env.asks(ada, ada, "/new").await, EN.level("expert"));
}

#[tokio::test]
async fn the_level_is_among_the_solo_settings_too() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    for label in [en!("button-settings"), en!("choice-easy")] {
        env.taps(ada, ada, label).await;
    }
    assert_eq!(
        labels(&env.last(ada))[..3],
        [ticked(en!("choice-easy")), en!("choice-normal"), en!("choice-expert")]
    );
    assert_shows(&env.hand(ada), EN.level("easy"));
    env.taps(ada, ada, en!("button-play")).await;
    assert_shows(&env.last(ada), EN.level("easy"));
}

#[tokio::test]
async fn a_lobbys_level_is_for_its_empty_seats_and_a_persons_seat_is_played_at_normal() {
    let (mut env, asked) = watched().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.sit_choosing(group, &[anya, borya], "/new", &[ru!("choice-expert")]).await;
    assert_shows(&env.last(group), RU.level("expert"));
    env.says(anya, group, "/begin").await;
    env.play(&[(anya, "0")]).await;
    env.idle(95.0, 5.0).await;
    assert_eq!(env.moves_by("stand-in"), 1);
    assert_eq!(levels(&asked), [(1, Level::Normal), (2, Level::Expert)]);

    env.says(borya, group, "/leave").await;
    env.make_move(&[anya]).await;
    env.make_move(&[anya]).await;
    assert_eq!(levels(&asked), [(1, Level::Normal), (2, Level::Expert)]);
}

#[tokio::test]
async fn a_match_of_three_people_names_no_level() {
    let mut env = TestEnv::new().await;
    let (group, people) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.says(people[0], group, "/history").await;
    let transcript = env.transcript(group);
    assert!(["easy", "normal", "expert"].iter().all(|level| !transcript.shows(RU.level(level))));
}

#[tokio::test]
async fn the_bots_own_computers_play_a_match_at_every_level() {
    let mut env = TestEnv::new().await;
    env.dependencies.choose_move = None;
    env.restart().await;
    let ada = env.briefed_person("Ada", "en").await;
    for (level, key) in
        [("easy", "choice-easy"), ("normal", "choice-normal"), ("expert", "choice-expert")]
    {
        env.says(ada, ada, "/new 2").await;
        env.taps(ada, ada, en!(key)).await;
        assert_eq!(env.play_out(&[ada]).await, 6);
        assert_shows(&env.last(ada), EN.level(level));
    }
    // A computer that had found no move would have made the first legal one.
    let bids = "SELECT count(*) FROM moves WHERE author = 'computer' AND choice IN ('1', '2')";
    assert!(env.count(bids) > 0);
}
