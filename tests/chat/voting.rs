//! One player cannot end the others' match.

use std::time::Duration;

use crate::{cues::HOUR, stage::*};

const STOPPED: &str = "⏹ Игроки решили остановить партию.";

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
    assert_eq!(stage.last(group).text, STOPPED);
    for chat in [group, anya] {
        assert_shows(&stage.asks(anya, chat, "/history").await, "не доиграна: сыграно 0 из 22");
    }
}

#[tokio::test]
async fn those_who_do_not_answer_in_two_minutes_or_in_a_day_do_not_count() {
    for (pace, seconds, step) in [("✓ В темпе", 120.0, 5.0), ("Не спеша", 24.0 * HOUR, HOUR)]
    {
        let (mut stage, group, _) = asked(pace).await;
        stage.idle(seconds - step, step).await;
        assert!(is_playing(&stage));
        stage.wait(step).await;
        assert_eq!(stage.last(group).text, STOPPED);
    }
}

#[tokio::test]
async fn one_against_one_plays_on_and_the_loser_waits_a_round_to_ask_again() {
    let (mut stage, group, people @ [_, borya, vera]) = asked("✓ В темпе").await;
    let vote = stage.last(group);
    stage.taps(vera, group, "Нет, играем").await;
    stage.idle(120.0, 5.0).await;
    assert_shows(&stage.hand(borya), "Решено играть дальше");
    assert_eq!(stage.last(group).text, "🗳 Голосование окончено.");
    stage.says(borya, borya, "/stop").await;
    assert!(stage.toast(borya, borya, "Да, остановить").await.contains("только что голосовали"));

    for _ in 0..3 {
        stage.one_moves(&people).await;
    }
    stage.taps(borya, borya, "Да, остановить").await;
    let old_ballot = stage.sends(vera, &vote, &data(&vote, "Да, остановить")).await;
    assert_eq!(old_ballot.text.unwrap(), "Это уже решено.");
    assert_shows(&stage.last(group), "Боря предлагает");
}

#[tokio::test]
async fn the_two_minutes_do_not_run_while_the_bot_is_down_or_a_voter_is_unasked() {
    let (mut stage, group, [.., vera]) = asked("✓ В темпе").await;
    stage.wait(110.0).await;
    stage.crash().await;
    stage.wait(HOUR).await;
    stage.act(|world| world.flood(vera, Duration::from_secs(100))).await;
    stage.restart().await;
    stage.idle(215.0, 5.0).await;
    assert!(is_playing(&stage));
    stage.wait(5.0).await;
    assert_eq!(stage.last(group).text, STOPPED);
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
                stage.toast(borya, group, "Да, остановить").await.contains("только что голосовали")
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
    assert!(is_playing(&stage));
    stage.wait(5.0).await;
    assert_eq!(stage.last(group).text, STOPPED);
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
