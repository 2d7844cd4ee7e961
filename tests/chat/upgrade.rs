//! A group becomes a supergroup, and its table, history and language follow once.

use alenkin::testing::{BOT_NAME, World};

use crate::harness::*;

/// An English group with one finished match, and another in its second round.
async fn basic_group() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::new().await;
    let (_, people) = env.friends().await;
    let ada = env.person("Ada", "en").await;
    let group = env.sandbox.act(|world| world.add_basic_group("Club", ada));
    env.act(|world| world.add_bot(group, ada)).await;
    env.sit(group, &people, "/new 1").await;
    env.play_out(&people).await;
    env.sit(group, &people, "/new 3").await;
    for _ in 0..4 {
        env.make_move(&people).await;
    }
    (env, group, people)
}

async fn assert_followed(mut env: TestEnv, new: i64, people: [i64; 3]) {
    env.play_out(&people).await;
    assert_eq!(env.finished_rounds(new), [2, 3, 4, 5, 6]);
    assert_eq!(env.messages(new).len(), 6, "{}", env.transcript(new));
    let history = env.asks(people[0], new, "/history").await;
    assert_shows(&history, en!("history-title"));
    assert_eq!(listed(&history), 2);
}

#[tokio::test]
async fn the_notices_may_come_in_either_order_twice_or_while_the_bot_is_down() {
    let [in_old, in_new]: [fn(&mut World, i64); 2] =
        [World::tell_of_upgrade_in_old_chat, World::tell_of_upgrade_in_new_chat];
    for notices in [&[in_old, in_new][..], &[in_new, in_old], &[in_new], &[in_old, in_old, in_new]]
    {
        for is_down in [false, true] {
            let (mut env, old, people) = basic_group().await;
            if is_down {
                env.shut_down().await;
            }
            let new = env.sandbox.act(|world| world.upgrade(old));
            for notice in notices {
                env.act(|world| notice(world, old)).await;
            }
            if is_down {
                env.restart().await;
            }
            assert_shows(&env.last(new), EN.round(2, 6));
            assert_followed(env, new, people).await;
        }
    }
}

#[tokio::test]
async fn with_the_notices_lost_a_refused_send_tells_of_it() {
    let (mut env, old, people) = basic_group().await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.play_out(&people).await;
    // Edits in the old chat still work, so its round ends there.
    assert_eq!(env.finished_rounds(new), [3, 4, 5, 6]);
    assert_eq!(env.finished_rounds(old), [1, 2, 1, 2]);
}

#[tokio::test]
async fn with_the_notices_lost_the_first_command_finds_the_group() {
    let (mut env, old, people) = basic_group().await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.says(people[0], new, &format!("/table@{BOT_NAME}")).await;
    assert_followed(env, new, people).await;
}

#[tokio::test]
async fn joining_the_supergroup_and_leaving_the_group_are_part_of_the_upgrade() {
    let (mut env, old, people @ [anya, ..]) = basic_group().await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.act(|world| world.tell_of_joining(new, anya)).await;
    env.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    env.act(|world| world.kick_bot(old, anya)).await;
    assert_followed(env, new, people).await;
}

#[tokio::test]
async fn what_was_done_in_the_supergroup_before_the_notice_is_kept() {
    let (mut env, old, people @ [anya, ..]) = basic_group().await;
    let gleb = env.person("Глеб", "ru").await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.sandbox.act(|world| world.rename(new, "Another name"));
    env.sit(new, &[gleb], "/new 1").await;
    env.says(gleb, new, "/begin").await;
    env.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    assert_shows(
        &env.asks(anya, new, "/score").await,
        en!("sheet-progress", played = 1, rounds = 6),
    );
    assert_shows(
        &env.asks(gleb, new, "/score").await,
        en!("sheet-progress", played = 0, rounds = 2),
    );
    env.play_out(&[gleb]).await;
    env.play_out(&people).await;
    assert_eq!(listed(&env.asks(anya, new, "/history").await), 3);
}

#[tokio::test]
async fn a_button_that_was_left_in_the_old_chat_still_works() {
    let (mut env, old, [anya, ..]) = basic_group().await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
    env.taps(anya, old, en!("button-score")).await;
    assert_shows(&env.last(new), en!("sheet-progress", played = 1, rounds = 6));
}
