//! Choosing the computers' level, and which seat plays at which.

use std::sync::{Arc, Mutex};

use alenkin::ai::Level;

use crate::{rig, stage::*};

/// The seat and the level of every move that computers have been asked for.
type Asked = Arc<Mutex<Vec<(u8, Level)>>>;

async fn watched() -> (Stage, Asked) {
    let (mut stage, asked, choose_move) =
        (Stage::new().await, Asked::default(), rig::by_rules_of_thumb());
    let log = asked.clone();
    stage.dependencies.choose_move = Some(Arc::new(move |view, level| {
        log.lock().unwrap().push((view.seat().number(), level));
        choose_move(view, level)
    }));
    stage.restart().await;
    (stage, asked)
}

/// Those since the last call, each once.
fn levels(asked: &Asked) -> Vec<(u8, Level)> {
    let mut all = std::mem::take(&mut *asked.lock().unwrap());
    all.sort_by_key(|&(seat, level)| (seat, level as u8));
    all.dedup();
    all
}

#[tokio::test]
async fn a_solo_player_picks_the_level_on_the_first_hand_and_it_is_remembered() {
    let (mut stage, asked) = watched().await;
    let ada = stage.regular("Ada", "en").await;
    let first = stage.asks(ada, ada, "/new 2").await;
    assert_shows(&first, "Bots: normal");
    assert_eq!(stage.toast(ada, ada, "Expert").await, "Saved.");
    assert_eq!(labels(&stage.hand(ada))[..3], ["Easy", "Normal", "✓ Expert"]);
    stage.one_moves(&[ada]).await;
    assert!(button(&stage.hand(ada), "Easy").is_none());
    let late = stage.sends(ada, &first, &data(&first, "Easy")).await;
    assert_eq!(late.text.unwrap(), "The match has already begun.");

    stage.restart().await;
    stage.play_out(&[ada]).await;
    assert_eq!(levels(&asked), [(1, Level::Expert), (2, Level::Expert)]);
    assert_shows(&stage.last(ada), "Bots: expert");
    assert_shows(&stage.asks(ada, ada, "/history").await, "Bots: expert");
    assert_shows(&stage.asks(ada, ada, "/new").await, "Bots: expert");
}

#[tokio::test]
async fn the_level_is_among_the_solo_settings_too() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    for label in ["⚙ Settings", "Easy"] {
        stage.taps(ada, ada, label).await;
    }
    assert_eq!(labels(&stage.last(ada))[..3], ["✓ Easy", "Normal", "Expert"]);
    assert_shows(&stage.hand(ada), "Bots: easy");
    stage.taps(ada, ada, "▶ Play against bots").await;
    assert_shows(&stage.last(ada), "Bots: easy");
}

#[tokio::test]
async fn a_lobbys_level_is_for_its_empty_seats_and_a_persons_seat_is_played_at_normal() {
    let (mut stage, asked) = watched().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.sit_choosing(group, &[anya, borya], "/new", &["Мастер"]).await;
    assert_shows(&stage.last(group), "Уровень ботов: мастер");
    stage.says(anya, group, "/begin").await;
    stage.play(&[(anya, "0")]).await;
    stage.idle(95.0, 5.0).await;
    assert_eq!(stage.moves_by("stand-in"), 1);
    assert_eq!(levels(&asked), [(1, Level::Normal), (2, Level::Expert)]);

    stage.says(borya, group, "/leave").await;
    stage.one_moves(&[anya]).await;
    stage.one_moves(&[anya]).await;
    assert_eq!(levels(&asked), [(1, Level::Normal), (2, Level::Expert)]);
}

#[tokio::test]
async fn a_match_of_three_people_names_no_level() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends_playing("/new 1").await;
    stage.play_out(&people).await;
    stage.says(people[0], group, "/history").await;
    assert!(!stage.transcript(group).contains("Уровень"));
}

#[tokio::test]
async fn the_bots_own_computers_play_a_match_at_every_level() {
    let mut stage = Stage::new().await;
    stage.dependencies.choose_move = None;
    stage.restart().await;
    let ada = stage.regular("Ada", "en").await;
    for level in ["Easy", "Normal", "Expert"] {
        stage.says(ada, ada, "/new 2").await;
        stage.taps(ada, ada, level).await;
        assert_eq!(stage.play_out(&[ada]).await, 6);
        assert_shows(&stage.last(ada), &format!("Bots: {}", level.to_lowercase()));
    }
    // A computer that had found no move would have made the first legal one.
    let bids = "SELECT count(*) FROM moves WHERE author = 'computer' AND choice IN ('1', '2')";
    assert!(stage.count(bids) > 0);
}
