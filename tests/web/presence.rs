//! A private chat is left alone while its person is at the graphic table, and catches up when they go.

use serde_json::json;

use super::harness::*;
use crate::harness::*;

#[tokio::test]
async fn three_brisk_players_cost_their_chats_a_few_calls_and_the_group_gets_its_rounds() {
    let (mut env, _port, group, pages) = friends_with_pages("/new").await;
    for page in &pages {
        page.open(1).await;
    }
    let writes = |env: &TestEnv| pages.each_ref().map(|page| env.writes(page.person).len());
    let before = writes(&env);
    assert_eq!(play_in_app(&mut env, 1, &pages, |_| {}).await, 396);
    env.idle(60.0, 5.0).await;
    assert_eq!(writes(&env), before.map(|count| count + 1));
    assert_shows(&env.last(pages[0].person), ru!("match-over"));
    assert_eq!(env.finished_rounds(group), Vec::from_iter(1..=22));
    assert_shows(&env.last(group), ru!("match-over"));
}

#[tokio::test]
async fn a_hand_catches_up_once_when_its_page_closes_or_falls_silent() {
    let (mut env, _port, _, [anya, boris, vera]) = friends_with_pages("/new 2").await;
    for page in [&boris, &vera] {
        page.open(1).await;
    }
    let before = [&boris, &vera].map(|page| env.writes(page.person).len());
    anya.does(1, "move").await;
    env.settle().await;
    assert!(!env.hand(boris.person).asks_for_move());

    boris.leaves_page(1).await;
    env.wait(9.0).await;
    assert!(env.hand(boris.person).asks_for_move());
    assert_eq!(env.writes(vera.person).len(), before[1]);
    env.idle(10.0, 1.0).await;
    assert_eq!([&boris, &vera].map(|page| env.writes(page.person).len()), before.map(|n| n + 1));
}

/// Lets time pass while a page keeps asking for news, as one does that nobody is looking at.
async fn leave_open(env: &mut TestEnv, page: &Page, seconds: u32) {
    for _ in 0..seconds / 5 {
        ok(page.get("tables/1?after=0").await);
        env.wait(5.0).await;
    }
}

#[tokio::test]
async fn a_turn_that_goes_unanswered_at_an_open_page_brings_its_alert() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    boris.open(1).await;
    anya.does(1, "move").await;
    let sounds = env.sounds(boris.person);
    leave_open(&mut env, &boris, 40).await;
    assert_eq!(env.sounds(boris.person), sounds);
    leave_open(&mut env, &boris, 10).await;
    assert_eq!(env.sounds(boris.person), sounds + 1);
    assert!(env.last(boris.person).asks_for_move());

    let writes = env.writes(boris.person).len();
    boris.does(1, "move").await;
    env.settle().await;
    assert_eq!(env.writes(boris.person).len(), writes);
}

#[tokio::test]
async fn at_relaxed_pace_an_alert_waits_for_a_move_in_the_app_and_outlasts_a_crash() {
    let (mut env, _port, _, pages) = friends_with_pages("/new 2").await;
    let [anya, boris, vera] = &pages;
    let sounds = |env: &TestEnv| pages.each_ref().map(|page| env.sounds(page.person));
    for page in &pages {
        page.open(1).await;
    }
    let before = sounds(&env);
    ok(anya.command(1, json!({ "kind": "set", "setting": "pace:relaxed" })).await);
    anya.does(1, "move").await;
    boris.does(1, "move").await;
    leave_open(&mut env, vera, 40).await;
    assert_eq!(sounds(&env), before);
    leave_open(&mut env, vera, 10).await;
    assert_eq!(sounds(&env), [before[0], before[1], before[2] + 1]);

    for page in &pages {
        page.open(1).await;
    }
    let on_turn = vera.does(1, "move").await["game"]["turn"].as_u64().unwrap() as usize;
    env.settle().await;
    let mut expected = sounds(&env);
    env.crash().await;
    env.restart().await;
    expected[on_turn] += 1;
    assert_eq!(sounds(&env), expected);
}

#[tokio::test]
async fn a_player_changes_over_at_any_move() {
    let (mut env, _port, group, pages) = friends_with_pages("/new 3").await;
    let people = pages.each_ref().map(|page| page.person);
    for number in 0..36 {
        let on_turn = pages[0].open(1).await["game"]["turn"].as_u64().unwrap() as usize;
        if number % 2 == 0 {
            pages[on_turn].does(1, "move").await;
            env.settle().await;
        } else {
            // Their page is still open, so they ask for their hand first.
            pages[on_turn].open(1).await;
            env.says(people[on_turn], people[on_turn], "/table").await;
            assert!(env.make_move(&people[on_turn..=on_turn]).await);
        }
    }
    assert_shows(&env.last(group), ru!("match-over"));
}

#[tokio::test]
async fn a_move_from_the_chat_keeps_the_hand_there_up_to_date() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    anya.open(1).await;
    env.play(&[(anya.person, "1")]).await;
    boris.does(1, "move").await;
    env.settle().await;
    assert_shows(&env.hand(anya.person), RU.bid("Боря", 0));
}

#[tokio::test]
async fn a_player_who_leaves_with_the_page_open_keeps_no_cards_in_the_chat() {
    let (mut env, _port, _, [_, boris, _]) = friends_with_pages("/new 2").await;
    boris.open(1).await;
    let hand = env.hand(boris.person).id;
    boris.does(1, "leave").await;
    env.settle().await;
    let shown = env.messages(boris.person).into_iter().find(|message| message.id == hand);
    assert_shows(&shown.unwrap(), ru!("you-left-free"));
}

#[tokio::test]
async fn someone_who_has_blocked_the_bot_plays_while_their_page_is_open() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    boris.open(1).await;
    env.act(|world| world.block_bot(boris.person, true)).await;
    let is_stand_in = async || anya.open(1).await["players"][1]["is_stand_in"] == true;
    assert!(!is_stand_in().await);
    boris.leaves_page(1).await;
    anya.does(1, "pause").await;
    env.settle().await;
    assert!(is_stand_in().await);
    boris.open(1).await;
    assert!(!is_stand_in().await);
}

#[tokio::test]
async fn changing_a_solo_games_rule_at_the_table_leaves_the_chat_alone() {
    let (mut env, port) = with_app(&[]).await;
    let ada = Page::new(env.person("Ada", "en").await, &env.sandbox, &port);
    let before = env.writes(ada.person).len();
    ok(ada.post("tables", json!({})).await);
    ok(ada.post("settings", json!({ "setting": "top:4" })).await);
    env.wait(2.0).await;
    assert_eq!(ada.open(1).await["game"]["rounds"], 8);
    assert_eq!(env.writes(ada.person).len(), before);
}
