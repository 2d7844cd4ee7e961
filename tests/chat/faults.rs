//! The bot's own faults: a database that fails, a stored match that is damaged, a panic.

use std::sync::Arc;

use alenkin::testing::{World, WriteOptions};
use sqlx::Executor;

use crate::{cues::listed, stage::*};

const NOT_SAVED: &str = "Бот сейчас не может ничего сохранить";

#[tokio::test]
async fn a_locked_database_refuses_moves_until_it_is_free() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new").await;
    let mut other = stage.database().await;
    other.execute("BEGIN IMMEDIATE").await.unwrap();
    let table = stage.last(group);
    for _ in 0..40 {
        assert!(stage.toast(anya, anya, "1").await.starts_with(NOT_SAVED));
    }
    assert_eq!(stage.last(group), table);
    assert_shows(&stage.asks(anya, group, "/score").await, "сыграно 0 из 22");
    other.execute("ROLLBACK").await.unwrap();
    assert!(stage.one_moves(&people).await);
}

#[tokio::test]
async fn a_step_that_fails_half_way_stores_nothing() {
    let mut stage = Stage::new().await;
    let (_, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.play(&[(anya, "0"), (borya, "0")]).await;
    // As on a full disk, SQLite itself ends the transaction.
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON posts BEGIN SELECT RAISE(ROLLBACK, 'full'); END";
    stage.execute(fault);
    assert!(stage.toast(vera, vera, "0").await.starts_with(NOT_SAVED));
    assert_eq!(stage.moves(), 2);
    stage.execute("DROP TRIGGER fault");
    stage.play(&[(vera, "0")]).await;
}

#[tokio::test(start_paused = true)]
async fn what_was_sent_while_the_disk_was_full_is_not_sent_again() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, people) = stage.friends_playing("/new 1").await;
    stage.act(|world| world.flood(group, std::time::Duration::from_secs(10))).await;
    stage.play_out(&people).await;
    stage.drive.set(|health| health.failing_writes = 1.0);
    stage.wait(100.0).await;
    let sent = stage.messages(group);
    assert_shows(sent.last().unwrap(), "Партия окончена");
    stage.drive.set(|health| health.failing_writes = 0.0);
    stage.wait(3.0).await;
    stage.crash().await;
    stage.restart().await;
    assert_eq!(stage.messages(group), sent);
}

#[tokio::test(start_paused = true)]
async fn a_computer_moves_by_itself_once_the_disk_has_room() {
    let mut stage = Stage::simulated(&[]).await;
    let (drive, choose_move) =
        (stage.drive.clone(), stage.dependencies.choose_move.clone().unwrap());
    let fills_up = std::sync::Once::new();
    stage.dependencies.choose_move = Some(Arc::new(move |view, level| {
        fills_up.call_once(|| drive.set(|health| health.failing_writes = 1.0));
        choose_move(view, level)
    }));
    stage.restart().await;
    let ada = stage.person("Ada", "en").await;
    stage.says(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    stage.wait(60.0).await;
    assert_shows(&stage.last(ada), "Bot Leo to bid");
    stage.drive.set(|health| health.failing_writes = 0.0);
    stage.wait(1.0).await;
    assert_shows(&stage.last(ada), "Round 2 of 22");
}

#[tokio::test]
async fn a_damaged_match_costs_its_own_table_a_notice() {
    for damage in [
        "UPDATE moves SET choice = 'XX' WHERE match_id = 1 AND number = 3",
        "UPDATE moves SET seat = 900 WHERE match_id = 1 AND number = 0",
        "UPDATE moves SET number = 7 WHERE match_id = 1 AND number = 6",
        "DELETE FROM moves WHERE match_id = 1 AND number > 1",
        "UPDATE matches SET deals = 'AS|AS|AS' WHERE id = 1",
        "UPDATE tables SET rules = '{' WHERE id = 1",
        "UPDATE tables SET phase = 'lunch', version = -4 WHERE id = 1",
        "DELETE FROM seat_holders WHERE match_id = 1 AND seat = 2",
    ] {
        let mut stage = Stage::new().await;
        let (group, people @ [anya, _, vera]) = stage.friends_playing("/new").await;
        for _ in 0..4 {
            stage.one_moves(&people).await;
        }
        let hand = stage.last(vera);
        stage.says(anya, anya, "/new 1").await;
        stage.shut_down().await;
        stage.execute(damage);
        stage.restart().await;

        let toast = stage.sends(vera, &hand, &data(&hand, "Счёт").replace("score", "show")).await;
        // A restart finds most damage itself, as it takes up the table's clock.
        let is_found_by_tap = damage.contains("version");
        let expected = if is_found_by_tap {
            "повреждена"
        } else {
            "Вы не сидите за этим столом"
        };
        assert!(toast.text.unwrap().contains(expected), "{damage}");
        for chat in people.into_iter().chain([group]) {
            assert_eq!(
                stage.transcript(chat).matches("Эту партию не доиграть").count(),
                1,
                "{damage}"
            );
        }
        assert!(stage.count("SELECT count(*) FROM moves WHERE match_id = 1") >= 2);
        for _ in 0..2 {
            let solo = stage.newest(anya, |m| m.text.contains(" из 2 ") && m.text.contains('👉'));
            stage.sends(anya, &solo, &data(&solo, "0")).await;
        }
        assert_shows(&stage.last(anya), "Партия окончена");
        assert_shows(&stage.asks(anya, group, "/new").await, "стол открыт");
    }
}

#[tokio::test]
async fn a_damaged_old_match_or_post_spoils_nothing_else() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    stage.play_out(&people).await;
    stage.taps(anya, group, "🔁 Реванш").await;
    stage.shut_down().await;
    let damage = "DELETE FROM seat_holders; INSERT INTO posts (table_id, post) VALUES (2, '?')";
    stage.execute(damage);
    stage.restart().await;
    assert_shows(&stage.asks(anya, group, "/export").await, "повреждена");
    stage.sit(group, &people[1..], "/join").await;
    stage.play_out(&people).await;
    // Its totals can still be listed.
    assert_eq!(listed(&stage.asks(anya, group, "/history").await), 2);
    assert!(stage.toast(anya, group, "2 · 06.03").await.contains("повреждена"));
}

#[tokio::test]
async fn a_panic_costs_one_table_a_notice() {
    let usual = seeded();
    let draws: DrawSource = Arc::new(move |rules| {
        assert_ne!(rules.top(), 5, "the test's own panic");
        usual(rules)
    });
    let mut stage = Stage::with(draws, &[]).await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    let other = stage.group("Клуб", anya).await;
    stage.sit(other, &people, "/new 5").await;
    assert!(stage.transcript(other).contains("Эту партию не доиграть"));
    assert_shows(&stage.asks(anya, anya, "/new 5").await, "Сбой на стороне бота");
    stage.play_out(&people).await;
    assert_shows(&stage.last(group), "Партия окончена");
}

#[tokio::test]
async fn a_computer_that_panics_makes_some_legal_move() {
    let mut stage = Stage::new().await;
    stage.dependencies.choose_move = Some(Arc::new(|_, _| panic!("the test's own panic")));
    stage.restart().await;
    let ada = stage.person("Ada", "en").await;
    stage.says(ada, ada, "/new 2").await;
    stage.play_out(&[ada]).await;
    assert_shows(&stage.last(ada), "The match is over");
}

#[tokio::test(start_paused = true)]
async fn a_panic_while_a_screen_is_sent_brings_a_notice_and_frees_the_chat() {
    let mut stage = Stage::simulated(&[]).await;
    stage.dependencies.transport = Some(crate::rig::panicking_on(&stage.sandbox, "Round 1 of 4"));
    stage.restart().await;
    let ada = stage.regular("Ada", "en").await;
    let notice = stage.asks(ada, ada, "/new 2").await;
    assert_shows(&notice, "could not show the table");
    stage.sends(ada, &notice, "move:1:0:0").await;
    assert_shows(&stage.last(ada), "Round 2 of 4");
}

#[tokio::test(start_paused = true)]
async fn while_the_disk_is_full_strangers_are_answered_and_good_news_is_kept() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, [_, borya, _]) = stage.friends_playing("/new").await;
    stage.act(|world| world.block_bot(borya, true)).await;
    stage.drive.set(|health| health.failing_writes = 1.0);
    stage.act(|world| world.block_bot(borya, false)).await;
    let gleb = stage.stranger("Глеб", "ru");
    for chat in [gleb, group] {
        assert_shows(&stage.asks(gleb, chat, "/start").await, NOT_SAVED);
    }
    stage.wait(60.0).await;
    stage.drive.set(|health| health.failing_writes = 0.0);
    stage.wait(2.0).await;
    assert!(stage.transcript(group).contains("✅ Партия продолжается"));
}

#[tokio::test(start_paused = true)]
async fn a_crowd_of_strangers_on_a_full_disk_draws_no_429() {
    let mut stage = Stage::simulated(&[LIMITS_ON]).await;
    stage.drive.set(|health| health.failing_writes = 1.0);
    let crowd: Vec<_> = (0..40).map(|_| stage.stranger("Глеб", "ru")).collect();
    stage
        .act(|world| {
            crowd.iter().for_each(|&one| world.write(one, one, "/start", Default::default()))
        })
        .await;
    stage.wait(30.0).await;
    assert_shows(&stage.last(crowd[5]), NOT_SAVED);
    assert_eq!(stage.sandbox.look(|world| world.calls_past_the_limits().len()), 0);
}

#[tokio::test]
async fn a_start_takes_up_many_tables_by_degrees_and_those_that_have_ended_last() {
    let mut stage = Stage::new().await;
    let people: Vec<_> = (0..330).map(|_| stage.stranger("Аня", "ru")).collect();
    for (people, command) in [(&people[..], "/new 2"), (&people[..100], "/stop")] {
        let write = |world: &mut World, &id| world.write(id, id, command, WriteOptions::default());
        stage.act(|world| people.iter().for_each(|person| write(world, person))).await;
    }
    for &person in &people[..100] {
        let question = stage.last(person);
        let yes = question.buttons[0][0].data.as_ref().unwrap();
        stage.sandbox.act(|world| world.tap(person, person, question.id, yes));
    }
    stage.settle().await;
    assert_eq!(stage.count("SELECT count(*) FROM tables WHERE phase = 'over'"), 100);
    stage.crash().await;
    stage.wait(1.0).await;
    let crashed_at = stage.sandbox.look(|world| world.calls().len());
    // The sandbox refuses an edit that changes nothing, but hears it all the same.
    let is_redrawn = |stage: &Stage, person: i64| {
        stage.sandbox.look(|world| {
            world.calls()[crashed_at..].iter().any(|call| call.parameters["chat_id"] == person)
        })
    };
    let waiting = |stage: &Stage| -> Vec<_> {
        people.iter().copied().filter(|&person| !is_redrawn(stage, person)).collect()
    };
    stage.restart().await;
    assert_eq!(waiting(&stage).len(), 130);
    assert_eq!(waiting(&stage)[..100], people[..100]);
    assert_eq!(stage.play_out(&waiting(&stage)[129..]).await, 6);
    stage.wait(1.0).await;
    assert!(waiting(&stage).is_empty());
}
