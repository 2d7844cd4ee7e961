//! A player or a group that the bot can no longer write to, and its return.

use alenkin::testing::{World, WriteOptions};

use crate::harness::*;

#[tokio::test]
async fn a_stand_in_plays_for_someone_who_blocks_the_bot_until_they_are_back() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new").await;
    env.act(|world| world.block_bot(borya, true)).await;
    assert_shows(&env.last(group), ru!("away", names = "Боря"));
    env.play(&[(anya, "0")]).await;
    assert_shows(&env.last(vera), ru!("stand-ins", names = "Боря"));
    env.play(&[(vera, "0")]).await;
    assert_shows(&env.last(group), RU.round(2, 22));
    assert_shows(&env.last(group), ru!("stand-ins", names = "Боря"));
    env.restart().await;
    assert_eq!(env.refusals(borya), 0);

    env.act(|world| world.block_bot(borya, false)).await;
    assert_shows(&env.last(borya), RU.round(2, 22));
    assert!(!env.transcript(group).shows_key(&["stand-ins", "away", "shares-stand-in"]));
    assert!(env.transcript(group).shows(ru!("away-nobody")));
    let made = env.moves_by("stand-in");
    for _ in 0..12 {
        assert!(env.make_move(&people).await);
    }
    assert!(made > 0 && env.moves_by("stand-in") == made);
}

#[tokio::test]
async fn a_deleted_account_is_found_out_even_on_its_own_turn() {
    for by_asking in [false, true] {
        let mut env = TestEnv::over_http().await;
        let (group, [anya, borya, vera]) = env.friends_playing("/new 2").await;
        env.act(|world| world.delete_account(anya)).await;
        if by_asking {
            env.says(vera, group, "/table").await;
        } else {
            env.wait(45.0).await;
        }
        assert!(env.transcript(group).shows(ru!("away", names = "Аня")));
        assert_eq!(env.play_out(&[borya, vera]).await, 12);
        assert_shows(&env.last(group), ru!("match-over"));
        env.wait(600.0).await;
        assert_eq!(env.refusals(anya), 1);
    }
}

#[tokio::test]
async fn with_everyone_away_the_match_pauses_until_one_is_back() {
    let mut env = TestEnv::new().await;
    let (group, people @ [.., vera]) = env.friends_playing("/new").await;
    for person in people.into_iter().rev() {
        env.act(|world| world.block_bot(person, true)).await;
    }
    assert_shows(&env.last(group), ru!("away-paused", names = "Аня, Боря, Вера"));
    assert_shows(&env.messages(group)[2], ru!("paused"));
    env.wait(3600.0).await;
    assert_eq!(env.moves(), 0);

    env.act(|world| world.block_bot(vera, false)).await;
    assert_shows(&env.last(vera), ru!("stand-ins", names = "Аня, Боря"));
    assert!(env.make_move(&[vera]).await);
}

#[tokio::test]
async fn a_solo_game_waits_for_its_player() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    let hand = env.asks(ada, ada, "/new").await;
    for blocked in [true, false] {
        env.act(|world| world.block_bot(ada, blocked)).await;
        env.wait(600.0).await;
    }
    assert_eq!((env.last(ada).text, env.messages(ada).len()), (hand.text, 2));
}

#[tokio::test]
async fn someone_who_is_back_after_the_end_sees_how_it_ended() {
    let mut env = TestEnv::new().await;
    let (_, [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.act(|world| world.block_bot(borya, true)).await;
    env.play_out(&[anya, vera]).await;
    env.restart().await;
    env.act(|world| world.block_bot(borya, false)).await;
    assert_shows(&env.last(borya), ru!("match-over"));
}

type Switch = fn(&mut World, i64, i64, bool);

#[tokio::test]
async fn a_match_goes_on_in_private_while_the_group_is_closed_and_the_group_catches_up() {
    let ways: [Switch; 4] = [
        |world, group, by, off| world.mute_bot(group, by, off),
        |world, group, _, off| world.mute_everyone(group, off),
        |world, group, by, off| {
            if off { world.kick_bot(group, by) } else { world.add_bot(group, by) }
        },
        |world, group, by, off| world.close_topic(group, by, None, off),
    ];
    for switch in ways {
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, ..]) = env.friends_playing("/new 3").await;
        env.act(|world| switch(world, group, anya, true)).await;
        for _ in 0..10 {
            assert!(env.make_move(&people).await);
        }
        assert_shows(&env.last(anya), ru!("cut-off"));
        let refusals = env.refusals(group);
        env.wait(3600.0).await;
        assert!(refusals <= 3 && env.refusals(group) == refusals, "{refusals}");
        env.restart().await;

        env.act(|world| switch(world, group, anya, false)).await;
        for _ in 0..9 {
            assert!(env.make_move(&people).await);
        }
        assert!(!env.last(anya).shows(ru!("cut-off")));
        env.play_out(&people).await;
        assert_eq!(env.finished_rounds(group), [1, 2, 3, 4, 5, 6]);
        assert_shows(&env.last(group), ru!("match-over"));
    }
}

#[tokio::test]
async fn a_group_that_takes_the_bot_back_gets_a_fresh_result_but_not_an_old_one() {
    for (hours, rounds) in [(1.0, vec![1, 2]), (25.0, vec![])] {
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
        env.act(|world| world.kick_bot(group, anya)).await;
        env.play_out(&people).await;
        assert_shows(&env.last(anya), ru!("match-over"));
        env.wait(hours * 3600.0).await;
        env.act(|world| world.add_bot(group, anya)).await;
        assert_eq!(env.finished_rounds(group), rounds);
        assert_eq!(env.count("SELECT count(*) FROM posts"), 0);
    }
}

#[tokio::test]
async fn a_deleted_topic_ends_in_private_and_the_groups_other_topics_go_on() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    let topic = |topic| WriteOptions { topic: Some(topic), ..WriteOptions::default() };
    for (person, text) in [(anya, "/new 2"), (borya, "/join"), (vera, "/join")] {
        env.act(|world| world.write(person, group, text, topic(7))).await;
    }
    env.act(|world| world.delete_topic(group, 7)).await;
    assert_eq!(env.play_out(&people).await, 18);
    assert_shows(&env.last(anya), ru!("match-over"));
    env.wait(3600.0).await;
    let refusals = env.refusals(group);
    env.wait(30.0 * 3600.0).await;
    env.restart().await;
    assert_eq!((env.refusals(group), env.messages(group).len()), (refusals, 1));

    env.act(|world| world.write(anya, group, "/history", topic(8))).await;
    assert_eq!((env.last(group).topic, listed(&env.last(group))), (Some(8), 1));
}

#[tokio::test]
async fn the_guests_of_a_lobby_that_nobody_can_see_may_start_or_leave_in_private() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new 1").await;
    env.act(|world| world.kick_bot(group, anya)).await;
    assert_shows(&env.last(borya), lines([RU.title("Пятница"), ru!("cut-off-lobby")]));
    assert_eq!(env.toast(borya, borya, ru!("button-leave")).await, ru!("notice-left"));
    env.taps(anya, anya, ru!("button-begin")).await;
    assert_eq!(env.play_out(&[anya]).await, 2);
}

#[tokio::test]
async fn a_hand_that_is_deleted_on_its_turn_comes_again() {
    let mut env = TestEnv::new().await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    let hand = env.last(anya);
    env.act(|world| world.delete(anya, hand.id)).await;
    env.wait(45.0).await;
    assert_eq!(env.last(anya).text, hand.text);
}

#[tokio::test]
async fn a_message_that_can_no_longer_be_edited_is_replaced() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends_playing("/new").await;
    let old = [env.last(group), env.last(borya)];
    env.act(|world| old.iter().for_each(|message| world.freeze(message.chat, message.id))).await;
    env.play(&[(anya, "0")]).await;
    assert_shows(&env.last(group), ru!("turn-bid", name = "Боря"));
    assert_shows(&env.last(borya), ru!("your-bid"));
    assert!(old.iter().all(|old| env.messages(old.chat).iter().all(|kept| kept.id != old.id)));
}

#[tokio::test]
async fn coming_and_going_leaves_one_notice() {
    let mut env = TestEnv::new().await;
    let (group, [.., vera]) = env.friends_playing("/new").await;
    for blocked in [true, false, true, false, true] {
        env.act(|world| world.block_bot(vera, blocked)).await;
    }
    assert_eq!(env.messages(group).len(), 4);
    assert_shows(&env.last(group), ru!("away", names = "Вера"));
}

#[tokio::test]
async fn anyone_may_clear_a_table_that_all_its_players_have_left() {
    let mut env = TestEnv::new().await;
    let (group, [_, borya, vera]) = env.friends().await;
    env.says(borya, group, "/new").await;
    env.says(borya, group, "/begin").await;
    env.act(|world| world.delete_account(borya)).await;
    env.wait(45.0).await;
    assert_shows(&env.last(group), ru!("away-paused", ..));
    env.says(vera, group, "/stop").await;
    env.taps(vera, group, ru!("button-stop")).await;
    assert_eq!(env.last(group).text, lines([ru!("match-stopped"), "", ru!("counts-nothing")]));
    assert!(!env.transcript(group).shows_pause());
    assert_shows(&env.asks(vera, group, "/new").await, ru!("lobby-open"));
}

#[tokio::test]
async fn a_result_finds_a_group_that_has_opened_again_with_no_update() {
    for by_waiting in [true, false] {
        let mut env = TestEnv::new().await;
        let (group, people) = env.friends_playing("/new 1").await;
        env.act(|world| world.mute_everyone(group, true)).await;
        env.play_out(&people).await;
        env.act(|world| world.mute_everyone(group, false)).await;
        if by_waiting {
            env.wait(60.0).await;
            assert_shows(&env.last(group), ru!("match-over"));
        }
        env.says(people[0], group, "/new").await;
        let [.., result, lobby] = &env.messages(group)[..] else { panic!() };
        assert_shows(result, ru!("match-over"));
        assert_shows(lobby, ru!("lobby-open"));
    }
}

#[tokio::test]
async fn a_tap_brings_someone_back_only_if_their_hand_then_arrives() {
    let mut env = TestEnv::new().await;
    let (group, [.., vera]) = env.friends_playing("/new").await;
    env.act(|world| world.block_bot(vera, true)).await;
    env.taps(vera, vera, "0").await;
    assert_shows(&env.last(group), ru!("away", names = "Вера"));

    // Telegram keeps the news of her unblocking for only a day.
    env.shut_down().await;
    env.act(|world| world.block_bot(vera, false)).await;
    env.wait(25.0 * 3600.0).await;
    env.restart().await;
    assert_shows(&env.last(group), ru!("away", names = "Вера"));
    env.taps(vera, vera, "0").await;
    assert_shows(&env.last(group), ru!("away-nobody"));
}
