//! A player or a group that the bot can no longer write to, and its return.

use alenkin::testing::{World, WriteOptions};

use crate::{cues::listed, stage::*};

#[tokio::test]
async fn a_stand_in_plays_for_someone_who_blocks_the_bot_until_they_are_back() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.act(|world| world.block_bot(borya, true)).await;
    assert_shows(&stage.last(group), "включена автоигра.\nБоря, чтобы вернуться");
    stage.play(&[(anya, "0")]).await;
    assert_shows(&stage.last(vera), "🤖 Автоигра: Боря");
    stage.play(&[(vera, "0")]).await;
    assert_shows(&stage.last(group), "Кон 2 из 22");
    assert_shows(&stage.last(group), "🤖 Автоигра: Боря");
    stage.restart().await;
    assert_eq!(stage.refusals(borya), 0);

    stage.act(|world| world.block_bot(borya, false)).await;
    assert_shows(&stage.last(borya), "Кон 2 из 22");
    assert!(!stage.transcript(group).to_lowercase().contains("автоигра"));
    assert!(stage.transcript(group).contains("✅ Партия продолжается"));
    let made = stage.moves_by("stand-in");
    for _ in 0..12 {
        assert!(stage.one_moves(&people).await);
    }
    assert!(made > 0 && stage.moves_by("stand-in") == made);
}

#[tokio::test]
async fn a_deleted_account_is_found_out_even_on_its_own_turn() {
    for by_asking in [false, true] {
        let mut stage = Stage::new().await;
        let (group, [anya, borya, vera]) = stage.friends_playing("/new 2").await;
        stage.act(|world| world.delete_account(anya)).await;
        if by_asking {
            stage.says(vera, group, "/table").await;
        } else {
            stage.wait(45.0).await;
        }
        assert!(stage.transcript(group).contains("Аня, чтобы вернуться"));
        assert_eq!(stage.play_out(&[borya, vera]).await, 12);
        assert_shows(&stage.last(group), "Партия окончена");
        stage.wait(600.0).await;
        assert_eq!(stage.refusals(anya), 1);
    }
}

#[tokio::test]
async fn with_everyone_away_the_match_pauses_until_one_is_back() {
    let mut stage = Stage::new().await;
    let (group, people @ [.., vera]) = stage.friends_playing("/new").await;
    for person in people.into_iter().rev() {
        stage.act(|world| world.block_bot(person, true)).await;
    }
    assert_shows(&stage.last(group), "партия на паузе.\nАня, Боря, Вера, чтобы");
    assert_shows(&stage.messages(group)[2], "⏸ Пауза");
    stage.wait(3600.0).await;
    assert_eq!(stage.moves(), 0);

    stage.act(|world| world.block_bot(vera, false)).await;
    assert_shows(&stage.last(vera), "Автоигра: Аня, Боря");
    assert!(stage.one_moves(&[vera]).await);
}

#[tokio::test]
async fn a_solo_game_waits_for_its_player() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    let hand = stage.asks(ada, ada, "/new").await;
    for blocked in [true, false] {
        stage.act(|world| world.block_bot(ada, blocked)).await;
        stage.wait(600.0).await;
    }
    assert_eq!((stage.last(ada).text, stage.messages(ada).len()), (hand.text, 2));
}

#[tokio::test]
async fn someone_who_is_back_after_the_end_sees_how_it_ended() {
    let mut stage = Stage::new().await;
    let (_, [anya, borya, vera]) = stage.friends_playing("/new 1").await;
    stage.act(|world| world.block_bot(borya, true)).await;
    stage.play_out(&[anya, vera]).await;
    stage.restart().await;
    stage.act(|world| world.block_bot(borya, false)).await;
    assert_shows(&stage.last(borya), "Партия окончена");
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
        let mut stage = Stage::new().await;
        let (group, people @ [anya, ..]) = stage.friends_playing("/new 3").await;
        stage.act(|world| switch(world, group, anya, true)).await;
        for _ in 0..10 {
            assert!(stage.one_moves(&people).await);
        }
        assert_shows(&stage.last(anya), "Бот не может писать в группу");
        let refusals = stage.refusals(group);
        stage.wait(3600.0).await;
        assert!(refusals <= 3 && stage.refusals(group) == refusals, "{refusals}");
        stage.restart().await;

        stage.act(|world| switch(world, group, anya, false)).await;
        for _ in 0..9 {
            assert!(stage.one_moves(&people).await);
        }
        assert!(!stage.last(anya).text.contains("не может писать"));
        stage.play_out(&people).await;
        assert_eq!(stage.finished_rounds(group), [1, 2, 3, 4, 5, 6]);
        assert_shows(&stage.last(group), "Партия окончена");
    }
}

#[tokio::test]
async fn a_group_that_takes_the_bot_back_gets_a_fresh_result_but_not_an_old_one() {
    for (hours, rounds) in [(1.0, vec![1, 2]), (25.0, vec![])] {
        let mut stage = Stage::new().await;
        let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
        stage.act(|world| world.kick_bot(group, anya)).await;
        stage.play_out(&people).await;
        assert_shows(&stage.last(anya), "Партия окончена");
        stage.wait(hours * 3600.0).await;
        stage.act(|world| world.add_bot(group, anya)).await;
        assert_eq!(stage.finished_rounds(group), rounds);
        assert_eq!(stage.count("SELECT count(*) FROM posts"), 0);
    }
}

#[tokio::test]
async fn a_deleted_topic_ends_in_private_and_the_groups_other_topics_go_on() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    let topic = |topic| WriteOptions { topic: Some(topic), ..WriteOptions::default() };
    for (person, text) in [(anya, "/new 2"), (borya, "/join"), (vera, "/join")] {
        stage.act(|world| world.write(person, group, text, topic(7))).await;
    }
    stage.act(|world| world.delete_topic(group, 7)).await;
    assert_eq!(stage.play_out(&people).await, 18);
    assert_shows(&stage.last(anya), "Партия окончена");
    stage.wait(3600.0).await;
    let refusals = stage.refusals(group);
    stage.wait(30.0 * 3600.0).await;
    stage.restart().await;
    assert_eq!((stage.refusals(group), stage.messages(group).len()), (refusals, 1));

    stage.act(|world| world.write(anya, group, "/history", topic(8))).await;
    assert_eq!((stage.last(group).topic, listed(&stage.last(group))), (Some(8), 1));
}

#[tokio::test]
async fn the_guests_of_a_lobby_that_nobody_can_see_may_start_or_leave_in_private() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    stage.sit(group, &[anya, borya], "/new 1").await;
    stage.act(|world| world.kick_bot(group, anya)).await;
    assert_shows(&stage.last(borya), "«Пятница»\n⚠ Бот не может писать в группу");
    assert_eq!(stage.toast(borya, borya, "Встать").await, "Вы встали из-за стола.");
    stage.taps(anya, anya, "▶ Начать с ботами").await;
    assert_eq!(stage.play_out(&[anya]).await, 2);
}

#[tokio::test]
async fn a_hand_that_is_deleted_on_its_turn_comes_again() {
    let mut stage = Stage::new().await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    let hand = stage.last(anya);
    stage.act(|world| world.delete(anya, hand.id)).await;
    stage.wait(45.0).await;
    assert_eq!(stage.last(anya).text, hand.text);
}

#[tokio::test]
async fn a_message_that_can_no_longer_be_edited_is_replaced() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, _]) = stage.friends_playing("/new").await;
    let old = [stage.last(group), stage.last(borya)];
    stage.act(|world| old.iter().for_each(|message| world.freeze(message.chat, message.id))).await;
    stage.play(&[(anya, "0")]).await;
    assert_shows(&stage.last(group), "Заказывает Боря");
    assert_shows(&stage.last(borya), "👉 Ваш заказ");
    assert!(old.iter().all(|old| stage.messages(old.chat).iter().all(|kept| kept.id != old.id)));
}

#[tokio::test]
async fn coming_and_going_leaves_one_notice() {
    let mut stage = Stage::new().await;
    let (group, [.., vera]) = stage.friends_playing("/new").await;
    for blocked in [true, false, true, false, true] {
        stage.act(|world| world.block_bot(vera, blocked)).await;
    }
    assert_eq!(stage.messages(group).len(), 4);
    assert_shows(&stage.last(group), "Вера, чтобы вернуться");
}

#[tokio::test]
async fn anyone_may_clear_a_table_that_all_its_players_have_left() {
    let mut stage = Stage::new().await;
    let (group, [_, borya, vera]) = stage.friends().await;
    stage.says(borya, group, "/new").await;
    stage.says(borya, group, "/begin").await;
    stage.act(|world| world.delete_account(borya)).await;
    stage.wait(45.0).await;
    assert_shows(&stage.last(group), "Освободить стол может любой: /stop");
    stage.says(vera, group, "/stop").await;
    stage.taps(vera, group, "Да, остановить").await;
    assert_eq!(
        stage.last(group).text,
        "⏹ Партия остановлена\n\nВ статистику партия не идёт: никто из людей не сделал хода."
    );
    assert!(!stage.transcript(group).contains('⏸'));
    assert_shows(&stage.asks(vera, group, "/new").await, "стол открыт");
}

#[tokio::test]
async fn a_result_finds_a_group_that_has_opened_again_with_no_update() {
    for by_waiting in [true, false] {
        let mut stage = Stage::new().await;
        let (group, people) = stage.friends_playing("/new 1").await;
        stage.act(|world| world.mute_everyone(group, true)).await;
        stage.play_out(&people).await;
        stage.act(|world| world.mute_everyone(group, false)).await;
        if by_waiting {
            stage.wait(60.0).await;
            assert_shows(&stage.last(group), "Партия окончена");
        }
        stage.says(people[0], group, "/new").await;
        let [.., result, lobby] = &stage.messages(group)[..] else { panic!() };
        assert_shows(result, "Партия окончена");
        assert_shows(lobby, "стол открыт");
    }
}

#[tokio::test]
async fn a_tap_brings_someone_back_only_if_their_hand_then_arrives() {
    let mut stage = Stage::new().await;
    let (group, [.., vera]) = stage.friends_playing("/new").await;
    stage.act(|world| world.block_bot(vera, true)).await;
    stage.taps(vera, vera, "0").await;
    assert_shows(&stage.last(group), "Вера, чтобы вернуться");

    // Telegram keeps the news of her unblocking for only a day.
    stage.shut_down().await;
    stage.act(|world| world.block_bot(vera, false)).await;
    stage.wait(25.0 * 3600.0).await;
    stage.restart().await;
    assert_shows(&stage.last(group), "Вера, чтобы вернуться");
    stage.taps(vera, vera, "0").await;
    assert_shows(&stage.last(group), "✅ Партия продолжается");
}
