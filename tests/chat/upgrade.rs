//! A group becomes a supergroup, and its table, history and language follow once.

use alenkin::testing::{BOT_NAME, World};

use crate::{cues::listed, stage::*};

/// An English group with one finished match, and another in its second round.
async fn basic_group() -> (Stage, i64, [i64; 3]) {
    let mut stage = Stage::new().await;
    let (_, people) = stage.friends().await;
    let ada = stage.person("Ada", "en").await;
    let group = stage.sandbox.act(|world| world.add_basic_group("Club", ada));
    stage.act(|world| world.add_bot(group, ada)).await;
    stage.sit(group, &people, "/new 1").await;
    stage.play_out(&people).await;
    stage.sit(group, &people, "/new 3").await;
    for _ in 0..4 {
        stage.one_moves(&people).await;
    }
    (stage, group, people)
}

async fn assert_followed(mut stage: Stage, new: i64, people: [i64; 3]) {
    stage.play_out(&people).await;
    assert_eq!(stage.finished_rounds(new), [2, 3, 4, 5, 6]);
    assert_eq!(stage.messages(new).len(), 6, "{}", stage.transcript(new));
    let history = stage.asks(people[0], new, "/history").await;
    assert_shows(&history, "Latest matches");
    assert_eq!(listed(&history), 2);
}

#[tokio::test]
async fn the_notices_may_come_in_either_order_twice_or_while_the_bot_is_down() {
    let [in_old, in_new]: [fn(&mut World, i64); 2] =
        [World::tell_of_upgrade_in_old_chat, World::tell_of_upgrade_in_new_chat];
    for notices in [&[in_old, in_new][..], &[in_new, in_old], &[in_new], &[in_old, in_old, in_new]]
    {
        for is_down in [false, true] {
            let (mut stage, old, people) = basic_group().await;
            if is_down {
                stage.shut_down().await;
            }
            let new = stage.sandbox.act(|world| world.upgrade(old));
            for notice in notices {
                stage.act(|world| notice(world, old)).await;
            }
            if is_down {
                stage.restart().await;
            }
            assert_shows(&stage.last(new), "Round 2 of 6");
            assert_followed(stage, new, people).await;
        }
    }
}

#[tokio::test]
async fn with_the_notices_lost_a_refused_send_tells_of_it() {
    let (mut stage, old, people) = basic_group().await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.play_out(&people).await;
    // Edits in the old chat still work, so its round ends there.
    assert_eq!(stage.finished_rounds(new), [3, 4, 5, 6]);
    assert_eq!(stage.finished_rounds(old), [1, 2, 1, 2]);
}

#[tokio::test]
async fn with_the_notices_lost_the_first_command_finds_the_group() {
    let (mut stage, old, people) = basic_group().await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.says(people[0], new, &format!("/table@{BOT_NAME}")).await;
    assert_followed(stage, new, people).await;
}

#[tokio::test]
async fn joining_the_supergroup_and_leaving_the_group_are_part_of_the_upgrade() {
    let (mut stage, old, people @ [anya, ..]) = basic_group().await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.act(|world| world.tell_of_joining(new, anya)).await;
    stage.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    stage.act(|world| world.kick_bot(old, anya)).await;
    assert_followed(stage, new, people).await;
}

#[tokio::test]
async fn what_was_done_in_the_supergroup_before_the_notice_is_kept() {
    let (mut stage, old, people @ [anya, ..]) = basic_group().await;
    let gleb = stage.person("Глеб", "ru").await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.sandbox.act(|world| world.rename(new, "Another name"));
    stage.sit(new, &[gleb], "/new 1").await;
    stage.says(gleb, new, "/begin").await;
    stage.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    assert_shows(&stage.asks(anya, new, "/score").await, "1 of 6 played");
    assert_shows(&stage.asks(gleb, new, "/score").await, "0 of 2 played");
    stage.play_out(&[gleb]).await;
    stage.play_out(&people).await;
    assert_eq!(listed(&stage.asks(anya, new, "/history").await), 3);
}

#[tokio::test]
async fn a_button_that_was_left_in_the_old_chat_still_works() {
    let (mut stage, old, [anya, ..]) = basic_group().await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
    stage.taps(anya, old, "Score").await;
    assert_shows(&stage.last(new), "1 of 6 played");
}
