//! The bot's own faults: a database that fails, a stored match that is damaged, a panic.

use std::sync::Arc;

use alenkin::testing::{World, WriteOptions};
use sqlx::Executor;

use crate::harness::*;

#[tokio::test]
async fn a_locked_database_refuses_moves_until_it_is_free() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new").await;
    let mut other = env.database().await;
    other.execute("BEGIN IMMEDIATE").await.unwrap();
    let table = env.last(group);
    for _ in 0..40 {
        assert!(env.toast(anya, anya, "1").await.shows_first(ru!("notice-not-saved")));
    }
    assert_eq!(env.last(group), table);
    assert_shows(
        &env.asks(anya, group, "/score").await,
        ru!("sheet-progress", played = 0, rounds = 22),
    );
    other.execute("ROLLBACK").await.unwrap();
    assert!(env.make_move(&people).await);
}

#[tokio::test]
async fn a_step_that_fails_half_way_stores_nothing() {
    let mut env = TestEnv::new().await;
    let (_, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.play(&[(anya, "0"), (borya, "0")]).await;
    // As on a full disk, SQLite itself ends the transaction.
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON posts BEGIN SELECT RAISE(ROLLBACK, 'full'); END";
    env.execute(fault);
    assert!(env.toast(vera, vera, "0").await.shows_first(ru!("notice-not-saved")));
    assert_eq!(env.moves(), 2);
    env.execute("DROP TRIGGER fault");
    env.play(&[(vera, "0")]).await;
}

#[tokio::test(start_paused = true)]
async fn what_was_sent_while_the_disk_was_full_is_not_sent_again() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, people) = env.friends_playing("/new 1").await;
    env.act(|world| world.flood(group, std::time::Duration::from_secs(10))).await;
    env.play_out(&people).await;
    env.disk.set(|faults| faults.failing_writes = 1.0);
    env.wait(100.0).await;
    let sent = env.messages(group);
    assert_shows(sent.last().unwrap(), ru!("match-over"));
    env.disk.set(|faults| faults.failing_writes = 0.0);
    env.wait(3.0).await;
    env.crash().await;
    env.restart().await;
    assert_eq!(env.messages(group), sent);
}

#[tokio::test(start_paused = true)]
async fn a_computer_moves_by_itself_once_the_disk_has_room() {
    let mut env = TestEnv::simulated(&[]).await;
    let (disk, choose_move) = (env.disk.clone(), env.dependencies.choose_move.clone().unwrap());
    let fills_up = std::sync::Once::new();
    env.dependencies.choose_move = Some(Arc::new(move |view, level| {
        fills_up.call_once(|| disk.set(|faults| faults.failing_writes = 1.0));
        choose_move(view, level)
    }));
    env.restart().await;
    let ada = env.person("Ada", "en").await;
    env.says(ada, ada, "/new").await;
    env.make_move(&[ada]).await;
    env.wait(60.0).await;
    assert_shows(&env.last(ada), en!("turn-bid", name = EN.computer(0)));
    env.disk.set(|faults| faults.failing_writes = 0.0);
    env.wait(1.0).await;
    assert_shows(&env.last(ada), EN.round(2, 22));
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
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, _, vera]) = env.friends_playing("/new").await;
        for _ in 0..4 {
            env.make_move(&people).await;
        }
        let hand = env.last(vera);
        env.says(anya, anya, "/new 1").await;
        env.shut_down().await;
        env.execute(damage);
        env.restart().await;

        let toast = env
            .sends(vera, &hand, &data(&hand, ru!("button-score")).replace("score", "show"))
            .await;
        // A restart finds most damage itself, as it takes up the table's clock.
        let is_found_by_tap = damage.contains("version");
        let expected =
            if is_found_by_tap { ru!("notice-damaged") } else { ru!("refused-not-seated") };
        assert!(toast.text.unwrap().shows(expected), "{damage}");
        for chat in people.into_iter().chain([group]) {
            assert_eq!(env.transcript(chat).times_shown(ru!("damaged")), 1, "{damage}");
        }
        assert!(env.count("SELECT count(*) FROM moves WHERE match_id = 1") >= 2);
        for _ in 0..2 {
            let solo = env.newest(anya, |m| {
                m.shows(joined([ru!("round-number", rounds = 2, ..), " "])) && m.asks_for_move()
            });
            env.sends(anya, &solo, &data(&solo, "0")).await;
        }
        assert_shows(&env.last(anya), ru!("match-over"));
        assert_shows(&env.asks(anya, group, "/new").await, ru!("lobby-open"));
    }
}

#[tokio::test]
async fn a_damaged_old_match_or_post_spoils_nothing_else() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.taps(anya, group, ru!("button-rematch")).await;
    env.shut_down().await;
    let damage = "DELETE FROM seat_holders; INSERT INTO posts (table_id, post) VALUES (2, '?')";
    env.execute(damage);
    env.restart().await;
    assert_shows(&env.asks(anya, group, "/export").await, ru!("notice-damaged"));
    env.sit(group, &people[1..], "/join").await;
    env.play_out(&people).await;
    // Its totals can still be listed.
    assert_eq!(listed(&env.asks(anya, group, "/history").await), 2);
    assert!(
        env.toast(anya, group, dotted(["2", RU.day("2026-03-06")]))
            .await
            .shows(ru!("notice-damaged"))
    );
}

#[tokio::test]
async fn a_panic_costs_one_table_a_notice() {
    let usual = seeded();
    let draws: DrawSource = Arc::new(move |rules| {
        assert_ne!(rules.top(), 5, "the test's own panic");
        usual(rules)
    });
    let mut env = TestEnv::with(draws, &[]).await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    let other = env.group("Клуб", anya).await;
    env.sit(other, &people, "/new 5").await;
    assert!(env.transcript(other).shows(ru!("damaged")));
    assert_shows(&env.asks(anya, anya, "/new 5").await, ru!("notice-failed"));
    env.play_out(&people).await;
    assert_shows(&env.last(group), ru!("match-over"));
}

#[tokio::test]
async fn a_computer_that_panics_makes_some_legal_move() {
    let mut env = TestEnv::new().await;
    env.dependencies.choose_move = Some(Arc::new(|_, _| panic!("the test's own panic")));
    env.restart().await;
    let ada = env.person("Ada", "en").await;
    env.says(ada, ada, "/new 2").await;
    env.play_out(&[ada]).await;
    assert_shows(&env.last(ada), en!("match-over"));
}

#[tokio::test(start_paused = true)]
async fn a_panic_while_a_screen_is_sent_brings_a_notice_and_frees_the_chat() {
    let mut env = TestEnv::simulated(&[]).await;
    env.dependencies.transport = Some(panicking_on(&env.sandbox, EN.round(1, 4)));
    env.restart().await;
    let ada = env.briefed_person("Ada", "en").await;
    let notice = env.asks(ada, ada, "/new 2").await;
    assert_shows(&notice, en!("notice-not-shown"));
    env.sends(ada, &notice, "move:1:0:0").await;
    assert_shows(&env.last(ada), EN.round(2, 4));
}

#[tokio::test(start_paused = true)]
async fn while_the_disk_is_full_strangers_are_answered_and_good_news_is_kept() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, [_, borya, _]) = env.friends_playing("/new").await;
    env.act(|world| world.block_bot(borya, true)).await;
    env.disk.set(|faults| faults.failing_writes = 1.0);
    env.act(|world| world.block_bot(borya, false)).await;
    let gleb = env.stranger("Глеб", "ru");
    for chat in [gleb, group] {
        assert_shows(&env.asks(gleb, chat, "/start").await, ru!("notice-not-saved"));
    }
    env.wait(60.0).await;
    env.disk.set(|faults| faults.failing_writes = 0.0);
    env.wait(2.0).await;
    assert!(env.transcript(group).shows(ru!("away-nobody")));
}

#[tokio::test(start_paused = true)]
async fn a_crowd_of_strangers_on_a_full_disk_draws_no_429() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    env.disk.set(|faults| faults.failing_writes = 1.0);
    let crowd: Vec<_> = (0..40).map(|_| env.stranger("Глеб", "ru")).collect();
    env.act(|world| {
        crowd.iter().for_each(|&one| world.write(one, one, "/start", Default::default()))
    })
    .await;
    env.wait(30.0).await;
    assert_shows(&env.last(crowd[5]), ru!("notice-not-saved"));
    assert_eq!(env.sandbox.look(|world| world.calls_past_the_limits().len()), 0);
}

#[tokio::test]
async fn a_start_takes_up_many_tables_by_degrees_and_those_that_have_ended_last() {
    let mut env = TestEnv::new().await;
    let people: Vec<_> = (0..330).map(|_| env.stranger("Аня", "ru")).collect();
    for (people, command) in [(&people[..], "/new 2"), (&people[..100], "/stop")] {
        let write = |world: &mut World, &id| world.write(id, id, command, WriteOptions::default());
        env.act(|world| people.iter().for_each(|person| write(world, person))).await;
    }
    for &person in &people[..100] {
        let question = env.last(person);
        let yes = question.buttons[0][0].data.as_ref().unwrap();
        env.sandbox.act(|world| world.tap(person, person, question.id, yes));
    }
    env.settle().await;
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE phase = 'over'"), 100);
    env.crash().await;
    env.wait(1.0).await;
    let crashed_at = env.sandbox.look(|world| world.calls().len());
    // The sandbox records even an edit that it refuses for changing nothing.
    let is_redrawn = |env: &TestEnv, person: i64| {
        env.sandbox.look(|world| {
            world.calls()[crashed_at..].iter().any(|call| call.parameters["chat_id"] == person)
        })
    };
    let waiting = |env: &TestEnv| -> Vec<_> {
        people.iter().copied().filter(|&person| !is_redrawn(env, person)).collect()
    };
    env.restart().await;
    assert_eq!(waiting(&env).len(), 130);
    assert_eq!(waiting(&env)[..100], people[..100]);
    assert_eq!(env.play_out(&waiting(&env)[129..]).await, 6);
    env.wait(1.0).await;
    assert!(waiting(&env).is_empty());
}
