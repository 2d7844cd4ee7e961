//! One player cannot end the others' match.

use std::time::Duration;

use crate::{cues::HOUR, stage::*};

const VOTE_OVER: &str = "🗳 Голосование окончено.";

/// Аня is the group's admin, so it is Боря who asks.
async fn asked(pace: &str) -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::new().await;
    let (group, people @ [_, borya, _]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &[pace]).await;
    assert_shows(&stage.asks(borya, group, "/stop").await, "Спросим остальных");
    stage.taps(borya, group, "Да, остановить").await;
    (stage, group, people)
}

fn is_playing(stage: &Stage) -> bool {
    stage.count("SELECT count(*) FROM matches WHERE status = 'playing'") == 1
}

#[tokio::test]
async fn two_of_three_stop_a_match_and_it_stays_in_the_history() {
    let (mut stage, group, [anya, borya, vera]) = asked("✓ В темпе").await;
    let gleb = stage.person("Глеб", "ru").await;
    assert_eq!(stage.toast(gleb, group, "Да, остановить").await, "Вы не сидите за этим столом.");
    stage.taps(borya, group, "Да, остановить").await;
    stage.taps(anya, anya, "Нет, играем").await;
    assert_shows(&stage.last(group), "За: Боря\nПротив: Аня");
    assert!(!stage.sent(vera).pop().unwrap().silent && is_playing(&stage));
    stage.taps(vera, vera, "Да, остановить").await;
    assert_shows(&stage.last(group), "Игроки решили остановить партию");
    for chat in [group, anya] {
        assert_shows(&stage.asks(anya, chat, "/history").await, "не доиграна: сыграно 0 из 22");
    }
}

#[tokio::test]
async fn two_minutes_of_silence_are_no_consent_even_in_the_askers_own_pause() {
    for pauses in [false, true] {
        let (mut stage, group, [_, borya, _]) = asked("✓ В темпе").await;
        if pauses {
            stage.says(borya, group, "/pause").await;
        }
        stage.idle(HOUR, 30.0).await;
        assert!(is_playing(&stage));
        assert_eq!(stage.transcript(group).contains(VOTE_OVER), !pauses);
    }
}

#[tokio::test]
async fn after_a_day_of_silence_the_asker_stops_the_match_in_their_own_name() {
    let (mut stage, group, _) = asked("Не спеша").await;
    stage.idle(23.0 * HOUR, HOUR).await;
    assert!(is_playing(&stage));
    stage.wait(HOUR).await;
    assert_shows(&stage.last(group), "Боря останавливает партию");
}

#[tokio::test]
async fn one_player_calls_each_vote_once_a_round_whatever_comes_between() {
    let (mut stage, group, [_, borya, vera]) = asked("Не спеша").await;
    let hand = stage.hand(borya);
    for _ in 0..5 {
        stage.sends(borya, &hand, "playon:1").await;
        stage.sends(borya, &hand, "set:1:pace:live").await;
        let vote = stage.last(group);
        if let Some(no) = button(&vote, "Нет, не спеша").and_then(|no| no.data) {
            stage.sends(borya, &vote, &no).await;
        }
        stage.sends(borya, &hand, "stop:1").await;
    }
    let votes = stage.sent(vera).into_iter().filter(|m| !m.silent && m.text.contains('🗳'));
    assert_eq!(votes.count(), 2);
}

#[tokio::test]
async fn one_against_one_plays_on_and_the_loser_waits_a_round_to_ask_again() {
    let (mut stage, group, people @ [_, borya, vera]) = asked("✓ В темпе").await;
    let vote = stage.last(group);
    stage.taps(vera, group, "Нет, играем").await;
    stage.idle(120.0, 5.0).await;
    assert_shows(&stage.hand(borya), "Решено играть дальше");
    assert_eq!(stage.last(group).text, VOTE_OVER);
    stage.says(borya, borya, "/stop").await;
    assert!(stage.toast(borya, borya, "Да, остановить").await.contains("уже это предлагали"));

    for _ in 0..3 {
        stage.one_moves(&people).await;
    }
    stage.taps(borya, borya, "Да, остановить").await;
    let old_ballot = stage.sends(vera, &vote, &data(&vote, "Да, остановить")).await;
    assert_eq!(old_ballot.text.unwrap(), "Это уже решено.");
    assert_shows(&stage.last(group), "Боря предлагает");
}

#[tokio::test]
async fn the_two_minutes_do_not_run_while_the_bot_is_down_and_wait_half_a_minute_for_a_voters_hand()
{
    let (mut stage, group, [.., vera]) = asked("✓ В темпе").await;
    stage.wait(110.0).await;
    stage.crash().await;
    stage.wait(HOUR).await;
    stage.act(|world| world.flood(vera, Duration::from_secs(100))).await;
    stage.restart().await;
    stage.idle(145.0, 5.0).await;
    assert!(!stage.transcript(group).contains(VOTE_OVER));
    stage.wait(5.0).await;
    assert!(stage.transcript(group).contains(VOTE_OVER));
}

#[tokio::test]
async fn a_vote_goes_when_its_author_thinks_better_of_it_or_leaves() {
    for leaves in [false, true] {
        let (mut stage, group, [_, borya, _]) = asked("✓ В темпе").await;
        if leaves {
            stage.says(borya, group, "/leave").await;
        } else {
            stage.taps(borya, group, "Нет, играем").await;
            stage.says(borya, group, "/stop").await;
            assert!(
                stage.toast(borya, group, "Да, остановить").await.contains("уже это предлагали")
            );
        }
        stage.idle(150.0, 5.0).await;
        assert!(is_playing(&stage) && stage.transcript(group).contains("Голосование окончено"));
    }
}

#[tokio::test]
async fn a_spectators_stop_in_round_21_is_refused() {
    let mut stage = Stage::new().await;
    let (group, people) = stage.friends_playing("/new").await;
    let gleb = stage.person("Глеб", "ru").await;
    while !stage.last(group).text.starts_with("Кон 21") {
        assert!(stage.one_moves(&people).await);
    }
    assert_shows(&stage.asks(gleb, group, "/stop").await, "только её игроки и администраторы");
    stage.sends(gleb, &stage.table(group), "stop:1").await;
    stage.wait(600.0).await;
    assert_eq!(stage.play_out(&people).await, 9);
    assert_shows(&stage.last(group), "Партия окончена");
}

#[tokio::test]
async fn a_no_to_ones_own_question_is_a_ballot_while_a_vote_is_open() {
    let (mut stage, _, [.., vera]) = asked("✓ В темпе").await;
    assert_shows(&stage.asks(vera, vera, "/stop").await, "Остановить партию?");
    assert_eq!(stage.toast(vera, vera, "Нет, играем").await, "Ваш голос учтён.");
    stage.idle(150.0, 5.0).await;
    assert!(is_playing(&stage));
}

#[tokio::test]
async fn a_vote_waits_while_someone_elses_pause_lasts() {
    let (mut stage, group, [.., vera]) = asked("✓ В темпе").await;
    stage.says(vera, group, "/pause").await;
    stage.idle(HOUR, 60.0).await;
    stage.says(vera, group, "/resume").await;
    stage.idle(115.0, 5.0).await;
    assert!(!stage.transcript(group).contains(VOTE_OVER));
    stage.wait(5.0).await;
    assert!(stage.transcript(group).contains(VOTE_OVER));
}

#[tokio::test]
async fn a_spectator_cannot_stop_a_match_by_taking_a_bots_seat() {
    let mut stage = Stage::new().await;
    let (group, [_, borya, vera]) = stage.friends().await;
    for command in ["/new", "/begin", "/pause"] {
        stage.says(borya, group, command).await;
    }
    stage.wait(25.0 * HOUR).await;
    stage.taps(vera, group, "🪑 Сесть вместо бота").await;
    stage.says(vera, group, "/stop").await;
    assert!(stage.toast(vera, group, "Да, остановить").await.ends_with("сначала сделайте ход."));
}
