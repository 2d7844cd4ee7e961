//! `/forget`: nothing of the person stays in the database, and the others lose nothing.

use sqlx::Connection;

use crate::harness::*;

impl TestEnv {
    /// Whether this name or this Telegram id is anywhere in the database's files, free space included.
    fn holds_a_trace(&self, name: &str, id: i64) -> bool {
        let files = std::fs::read_dir(self.database_file().parent().unwrap()).unwrap();
        let files = files.map(|file| file.unwrap().path()).filter(|file| file.is_file());
        let bytes: Vec<u8> = files.flat_map(|file| std::fs::read(file).unwrap()).collect();
        let traces = [name.into(), id.to_string().into_bytes(), id.to_be_bytes()[2..].to_vec()];
        traces.iter().any(|trace| bytes.windows(trace.len()).any(|window| window == trace))
    }
}

#[tokio::test]
async fn an_erased_player_becomes_anonymous_and_the_others_keep_their_results() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, borya, _]) = env.friends().await;
    env.quick_match(group, people).await;
    env.says(borya, borya, "/settings").await;
    env.taps(borya, borya, ru!("choice-no-alerts")).await;
    let stats = env.asks(anya, anya, "/stats").await.text;
    assert!(env.holds_a_trace("Боря", borya));

    env.forget(borya).await;
    assert_shows(&env.last(borya), ru!("notice-forgotten"));
    assert!(!env.holds_a_trace("Боря", borya));
    assert_eq!(env.count("SELECT count(settings) FROM people"), 0);
    assert_eq!(
        env.asks(anya, anya, "/stats").await.text,
        stats.replace("Боря", ru!("name-erased"))
    );
    assert_shows(
        &env.asks(anya, group, "/history").await,
        &format!("Аня — 40 🏆\n{} — 20\nВера — 0", ru!("name-erased")),
    );
    assert_shows(
        &env.asks(anya, group, "/top").await,
        lines([
            RU.board_row("1. Аня", "50,7", 1),
            RU.board_row(joined(["2. ", ru!("name-erased")]), "50,0", 1),
        ]),
    );
    for command in ["/export", "/export csv"] {
        let (_, file) = env.asks(anya, group, command).await.file.unwrap();
        assert!(file.shows(ru!("name-erased")) && !file.contains("Боря"));
    }
    // He comes back as somebody new.
    assert_shows(&env.asks(borya, borya, "/history").await, ru!("history-empty"));
    assert!(env.sends(borya, &env.last(borya), "export:1").await.text.is_some());
}

#[tokio::test]
async fn nothing_that_people_do_just_after_erasing_stores_them_again() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [_, borya, _]) = env.friends().await;
    let question = env.asks(borya, borya, "/forget").await;
    for _ in 0..2 {
        env.sends(borya, &question, &data(&question, ru!("button-forget"))).await;
    }
    assert_shows(&env.asks(borya, borya, "/forget").await, ru!("notice-nothing-stored"));
    assert_shows(&env.asks(borya, borya, "/privacy").await, ru!("privacy-title"));
    assert_eq!(
        env.toast(borya, borya, ru!("button-ask-forget")).await,
        ru!("notice-nothing-stored")
    );
    env.act(|world| world.block_bot(borya, true)).await;
    env.act(|world| world.leave_group(borya, group, borya)).await;
    env.restart().await;
    assert!(!env.holds_a_trace("Боря", borya));
}

#[tokio::test]
async fn only_its_own_persons_yes_in_private_erases_anyone() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, _]) = env.friends().await;
    assert_shows(&env.asks(borya, group, "/forget").await, ru!("notice-private-only"));
    let question = env.asks(borya, borya, "/forget").await;
    let yes = data(&question, ru!("button-forget"));
    assert_eq!(env.toast(borya, borya, ru!("button-keep")).await, ru!("notice-kept"));
    assert_ne!(env.last(borya), question);
    for (person, chat) in [(anya, anya), (anya, group), (borya, group)] {
        env.sends(person, &env.last(chat), &yes).await;
    }
    assert_eq!(env.count("SELECT count(name) FROM people"), 3);
    env.forget(borya).await;
    env.says(borya, borya, "/start").await;
    env.sends(borya, &question, &yes).await;
    assert_eq!(env.count("SELECT count(name) FROM people"), 3);
}

#[tokio::test]
async fn erasing_in_mid_match_leaves_no_table_stuck() {
    let mut env = TestEnv::new().await;
    let (friday, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    env.make_move(&people).await;
    let mut groups = [0; 3];
    for (group, title) in groups.iter_mut().zip(["Лобби", "Один", "Очередь"]) {
        *group = env.group(title, anya).await;
    }
    let [lobby, alone, line] = groups;
    env.sit(lobby, &[anya, borya], "/new 1").await;
    env.says(borya, alone, "/new").await;
    env.says(borya, alone, "/begin").await;
    env.says(vera, line, "/new 1").await;
    env.says(vera, line, "/begin").await;
    env.taps(borya, line, ru!("button-wait")).await;
    env.says(borya, borya, "/new").await;
    env.says(borya, borya, "/learn").await;

    assert_shows(&env.asks(borya, borya, "/forget").await, ru!("ask-forget-seats"));
    env.taps(borya, borya, ru!("button-forget")).await;
    env.wait(1.0).await;
    assert!(!env.transcript(borya).asks_for_move());
    assert_shows(&env.last(lobby), seats(["Аня", ru!("lobby-free")]));
    assert_shows(&env.last(alone), ru!("stopped-by", ..));
    env.restart().await;
    env.play_out(&[anya, vera]).await;
    assert_shows(&env.last(friday), ru!("match-over"));
    assert_shows(&env.asks(vera, line, "/new").await, seats(["Вера", ru!("lobby-free")]));
    assert_eq!(env.count("SELECT count(*) FROM posts"), 0);
    assert_eq!(env.count("SELECT count(*) FROM matches WHERE status = 'playing'"), 0);
    assert!(!env.holds_a_trace("Боря", borya));
}

#[tokio::test]
async fn an_erasure_during_a_backup_reaches_the_files_once_that_ends() {
    let mut env = TestEnv::new().await;
    let borya = env.person("Боря", "ru").await;
    let mut database = env.database().await;
    let mut backup = database.begin().await.unwrap();
    sqlx::query("SELECT * FROM people").fetch_all(&mut *backup).await.unwrap();
    env.forget(borya).await;
    assert_shows(&env.last(borya), ru!("notice-forgotten"));
    assert!(env.holds_a_trace("Боря", borya));
    backup.rollback().await.unwrap();
    env.wait(1.0).await;
    assert!(!env.holds_a_trace("Боря", borya));
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_back_right_after_an_erasure_draws_no_429() {
    let mut env = TestEnv::simulated(&[LIMITS_ON]).await;
    let anya = env.person("Аня", "ru").await;
    env.wait(5.0).await;
    env.forget(anya).await;
    for command in ["/start", "/rules", "/help"] {
        env.says(anya, anya, command).await;
    }
    env.wait(10.0).await;
    assert_eq!(env.refusals(anya), 0);
    assert_shows(&env.last(anya), "/invite");
}
