//! Rows that nobody can see again are cleared away, and nothing else is.

use sqlx::{AssertSqlSafe, query_scalar};

use crate::harness::*;

const WEEK: f64 = 7.0 * 24.0 * HOUR;

impl TestEnv {
    /// The number of rows in each of the database's tables.
    fn rows(&self) -> Vec<(String, i64)> {
        let names = query_scalar(
            "SELECT name FROM sqlite_schema
             WHERE type = 'table' AND name NOT IN ('handled_updates', 'sqlite_sequence', 'spent_ids')",
        );
        let names: Vec<String> = self.sql(async |db| names.fetch_all(db).await);
        let count = |name: &str| self.count(AssertSqlSafe(format!("SELECT count(*) FROM {name}")));
        names.into_iter().map(|name| (name.clone(), count(&name))).collect()
    }

    /// Lets open lobbies lapse, and then the week pass for which ended tables are kept.
    async fn wait_for_clearing(&mut self) {
        for seconds in [WEEK, 60.0, WEEK] {
            self.wait(seconds).await;
        }
    }
}

#[tokio::test]
async fn what_never_became_a_match_leaves_no_row_and_its_buttons_do_nothing() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.wait_for_clearing().await;
    let before = env.rows();

    env.taps(anya, group, ru!("button-rematch")).await;
    env.says(borya, borya, "/invite").await;
    env.sandbox.act(|world| world.has_inline_mode = true);
    env.posts_card(vera, group).await;
    env.says(vera, vera, "/learn").await;
    env.play_out(&[vera]).await;
    env.says(anya, anya, "/new 2").await;
    let hand = env.hand(anya);
    env.sends(anya, &hand, "restart:5:2").await;
    env.says(anya, anya, "/learn").await;
    env.says(anya, anya, "/leave").await;
    assert_eq!(env.count("SELECT count(*) FROM tables"), 7);
    env.forget(anya).await;
    env.act(|world| world.mute_bot(group, anya, true)).await;
    env.wait_for_clearing().await;
    let grown = env.rows().into_iter().zip(before).filter(|(now, before)| now.1 > before.1);
    assert_eq!(Vec::from_iter(grown), []);
    assert_eq!(env.count("SELECT count(*) FROM spent_ids"), 1);

    env.restart().await;
    env.says(borya, borya, "/new 1").await;
    assert_eq!(env.count("SELECT max(id) FROM tables"), 8);
    let toast = env.sends(borya, &env.hand(borya), "sit:3").await.text.unwrap();
    assert_eq!(toast, ru!("notice-seat-gone"));
}

#[tokio::test]
async fn a_solo_game_goes_only_if_it_was_replaced_in_its_first_round() {
    let mut env = TestEnv::new().await;
    let anya = env.briefed_person("Аня", "ru").await;
    env.says(anya, anya, "/new 3").await;
    env.sends(anya, &env.hand(anya), "restart:1:3").await;
    env.make_move(&[anya]).await;
    env.sends(anya, &env.hand(anya), "restart:2:3").await;
    env.wait(WEEK - HOUR).await;
    assert_eq!(env.count("SELECT min(id) FROM tables"), 1);
    env.wait_for_clearing().await;
    assert_eq!(env.count("SELECT min(id) FROM tables"), 2);
    assert_eq!(listed(&env.asks(anya, anya, "/history").await), 1);
    assert!(env.make_move(&[anya]).await);
}

#[tokio::test]
async fn an_old_match_keeps_its_history_and_its_buttons_and_sends_nothing_anew() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    env.play_out(&people).await;
    let (result, record) = (env.last(group), env.asks(anya, group, "/export").await.file);
    env.sit(group, &people, "/new 1").await;
    env.act(|world| world.mute_bot(group, anya, true)).await;
    env.play_out(&people).await;
    env.wait_for_clearing().await;
    assert_eq!(
        env.count("SELECT (SELECT count(*) FROM messages) + (SELECT count(*) FROM posts)"),
        0
    );

    let sent = |env: &TestEnv| [group, anya, borya, vera].map(|chat| env.sent(chat).len());
    let before = sent(&env);
    env.act(|world| world.mute_bot(group, anya, false)).await;
    env.restart().await;
    assert_eq!(sent(&env), before);
    assert_eq!(listed(&env.asks(anya, group, "/history").await), 2);
    env.sends(anya, &result, "export:1").await;
    assert_eq!(env.last(group).file, record);
    env.sends(anya, &result, &data(&result, ru!("button-rematch"))).await;
    env.agree(&[borya, vera]).await;
    assert!(env.make_move(&people).await);
}

#[tokio::test]
async fn a_damaged_match_and_a_result_that_is_owed_to_a_player_stay() {
    let mut env = TestEnv::new().await;
    let (anya, borya) = (env.person("Аня", "ru").await, env.person("Боря", "ru").await);
    let vera = env.person("Вера", "ru").await;
    env.says(vera, vera, "/new").await;
    env.shut_down().await;
    env.execute("UPDATE matches SET deals = ''");
    env.restart().await;
    env.says(vera, vera, "/table").await;
    env.says(anya, anya, "/invite 1").await;
    env.accept(&invitation(&env.last(anya)), &[borya]).await;
    env.taps(anya, anya, ru!("button-begin")).await;
    env.act(|world| world.block_bot(borya, true)).await;
    env.play_out(&[anya]).await;
    env.wait_for_clearing().await;
    assert_eq!(env.count("SELECT count(*) FROM matches WHERE status = 'damaged'"), 1);
    env.act(|world| world.block_bot(borya, false)).await;
    assert!(env.transcript(borya).shows(ru!("match-over")));
}
