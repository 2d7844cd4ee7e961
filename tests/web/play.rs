//! Whole matches through the API, with nothing but the commands that each view offers.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use super::harness::*;
use crate::harness::*;

/// Fails if a view names any card but its reader's own, the played ones and the wild sixes.
fn assert_no_hidden_card(view: &Value) {
    let card = Regex::new(r#""((?:[6-9JQKA]|10)[SCHD])[":]"#).unwrap();
    let cards = |part: &Value| -> BTreeSet<_> {
        card.captures_iter(&part.to_string()).map(|found| found[1].to_owned()).collect()
    };
    let game = &view["game"];
    let known =
        json!([view["hand"], game["round"]["tricks"], game["previous"]["tricks"], game["wild"]]);
    assert_eq!(cards(view), cards(&known));
}

#[tokio::test]
async fn a_solo_match_is_played_under_each_house_rule_with_its_review_and_rematch() {
    let (mut env, port) = with_app(&[]).await;
    let ada = Page::new(env.person("Ada", "en").await, &env.sandbox, &port);
    ok(ada.post("settings", json!({ "setting": "top:4" })).await);
    let mut table = ok(ada.post("tables", json!({})).await)["id"].as_i64().unwrap();
    for setting in ["sixes:wild", "must_trump:on", "fixed_dealer:on"] {
        let home = ok(ada.post("settings", json!({ "setting": setting })).await);
        assert_eq!(home["tables"][0]["id"], table);
        let mut calls = 0;
        let moves = play_in_app(&mut env, table, std::slice::from_ref(&ada), |view| {
            calls += usize::from(view["commands"].to_string().contains(":take"));
            assert!(view["choices"].to_string().contains(setting));
        });
        // A wild six needs its call even in a round's last trick.
        assert!((20..28).contains(&moves.await));
        let ending = &ada.open(table).await["game"]["ending"];
        assert!(ending["is_played_out"] == true && ending["has_review"] == true, "{ending}");
        assert!(setting != "sixes:wild" || calls > 0);

        let review = ok(ada.post(&format!("tables/{table}/review"), json!({})).await);
        assert!(review["decisions"].as_u64().unwrap() >= 8, "{review}");
        let rematch = format!("tables/{table}/rematch");
        table = ok(ada.post(&rematch, json!({})).await)["id"].as_i64().unwrap();
        assert_eq!(ok(ada.post(&rematch, json!({})).await)["id"], table);
    }
}

#[tokio::test]
async fn each_player_gets_their_own_cards_and_a_watcher_none() {
    let (mut env, port) = with_app(&[]).await;
    let (group, people) = env.friends().await;
    let watcher = env.stranger("Гость", "ru");
    env.sandbox.act(|world| world.show_members(group, &[watcher]));
    env.sit(group, &people, "/new 3").await;
    let pages =
        [people[0], people[1], people[2], watcher].map(|one| Page::new(one, &env.sandbox, &port));
    let mut hands = BTreeSet::new();
    play_in_app(&mut env, 1, &pages, |view| {
        assert_no_hidden_card(view);
        assert!(
            !view["seat"].is_null() || (view["hand"] == json!([]) && view["commands"] == json!([]))
        );
        let round = view["game"]["round"]["number"].as_u64();
        let held = view["hand"].as_array().unwrap().iter();
        hands.extend(held.map(|card| (round, view["seat"].as_u64(), card.to_string())));
    })
    .await;
    let dealt = seeded()(alenkin::game::Rules::default().with_top(3).unwrap()).deals;
    let own = (1..).zip(&dealt).flat_map(|(round, deal)| {
        alenkin::game::Seat::ALL.into_iter().flat_map(move |seat| {
            let cards = deal.hand(seat).into_iter();
            cards.map(move |card| (Some(round), Some(seat.number().into()), format!("\"{card}\"")))
        })
    });
    assert_eq!(hands, own.collect());
    assert_eq!(env.count("SELECT count(*) FROM people"), 3);
}

#[tokio::test]
async fn a_move_counts_once_however_often_it_is_sent() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    let bid = offered(&anya.open(1).await, "move").unwrap();
    let (first, second) = tokio::join!(anya.command(1, bid.clone()), anya.command(1, bid.clone()));
    assert_eq!(BTreeSet::from([first.0, second.0]), BTreeSet::from([200, 409]));
    env.crash().await;
    env.restart().await;
    let (status, refusal) = anya.command(1, bid).await;
    assert_eq!((status, refusal["code"].as_str()), (409, Some("refused-stale-button")));
    assert_eq!(env.moves(), 1);

    let too_high = json!({ "kind": "move", "turn": 0, "choice": "2" });
    let refusal = json!({ "code": "refused-bid-range", "args": { "most": 1 } });
    assert_eq!(boris.command(1, too_high).await, (409, refusal));
}

#[tokio::test]
async fn a_waiting_request_ends_with_a_move_in_the_chat_after_25_seconds_or_at_a_shutdown() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    let before = boris.open(1).await;
    let waiting = boris.waits(&before);
    env.play(&[(anya.person, "1")]).await;
    let after = ok(waiting.await.unwrap());
    assert_eq!(after["game"]["round"]["bids"], json!([1, null, null]));
    assert_eq!(after["game"]["clock"], json!({ "left": 90_000, "length": 90_000 }));

    let paused = boris.does(1, "pause").await;
    let (waiting, started) = (boris.waits(&paused), env.dependencies.clock.uptime());
    while !waiting.is_finished() {
        env.wait(1.0).await;
        anya.get("tables").await;
    }
    assert_eq!(ok(waiting.await.unwrap())["version"], paused["version"]);
    assert!((25..35).contains(&(env.dependencies.clock.uptime() - started).as_secs()));

    let waiting = boris.waits(&paused);
    for _ in 0..3 {
        anya.get("tables").await;
    }
    env.shut_down().await;
    assert_eq!(ok(waiting.await.unwrap())["version"], paused["version"]);
}

#[tokio::test]
async fn a_waiting_request_follows_its_reader_into_a_seat_and_out_of_it() {
    let (mut env, port) = with_app(&[]).await;
    let (host, guest) = (env.person("Ada", "en").await, env.person("Ben", "en").await);
    let group = env.group("Friday", host).await;
    env.sandbox.act(|world| world.show_members(group, &[host, guest]));
    env.says(host, group, "/new 2").await;
    let [ada, ben] = [host, guest].map(|person| Page::new(person, &env.sandbox, &port));
    for (kind, seat, next) in [("sit", json!(1), "leave"), ("leave", json!(null), "sit")] {
        env.settle().await;
        let waiting = ben.waits(&ben.open(1).await);
        ben.does(1, kind).await;
        let view = ok(waiting.await.unwrap());
        assert!(view["seat"] == seat && offered(&view, next).is_some(), "{view}");
    }
    let waiting = ada.waits(&ada.open(1).await);
    ada.does(1, "stop").await;
    assert_eq!(ok(waiting.await.unwrap())["phase"], "closed");
}

#[tokio::test]
async fn a_member_who_never_opened_the_chat_sits_down_plays_and_takes_the_rematch() {
    let (mut env, port) = with_app(&[]).await;
    let (host, guest) = (env.person("Ada", "en").await, env.stranger("Ben", "en"));
    let group = env.group("Friday", host).await;
    env.sandbox.act(|world| world.show_members(group, &[host, guest]));
    env.says(host, group, "/new 2").await;
    let pages = [host, guest].map(|person| Page::new(person, &env.sandbox, &port));
    let [ada, ben] = &pages;
    assert_eq!(ben.open(1).await["commands"], json!([{ "kind": "sit", "any_computer": false }]));
    assert_eq!(ben.command(1, json!({ "kind": "set", "setting": "top:4" })).await.0, 409);
    assert_eq!(ben.does(1, "sit").await["seat"], 1);
    env.settle().await;
    ok(ben.command(1, json!({ "kind": "set", "setting": "must_trump:on" })).await);
    assert_eq!(ada.does(1, "begin").await["phase"], "playing");
    assert_eq!(play_in_app(&mut env, 1, &pages, |_| {}).await, 12);
    assert_eq!(env.moves_by("stand_in"), 0);

    for (page, seat) in [(ben, 1), (ada, 0)] {
        let next = ok(page.post("tables/1/rematch", json!({})).await);
        assert_eq!([&next["id"], &next["seat"]], [2, seat]);
    }
}

#[tokio::test]
async fn the_list_puts_the_tables_that_wait_first() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    ok(boris.post("tables", json!({})).await);
    env.settle().await;
    let listed = async || -> Vec<_> {
        let tables = ok(boris.get("tables").await)["tables"].take();
        tables
            .as_array()
            .unwrap()
            .iter()
            .map(|table| json!([table["id"], table["awaits_me"]]))
            .collect()
    };
    assert_eq!(listed().await, [json!([2, true]), json!([1, false])]);
    anya.does(1, "move").await;
    assert_eq!(listed().await, [json!([1, true]), json!([2, true])]);
    for _ in 0..2 {
        assert_eq!(ok(boris.post("tables", json!({ "replaces": 2 })).await)["id"], 3);
    }
    assert_eq!(boris.post("tables", json!({ "replaces": 1 })).await.0, 404);
}

#[tokio::test]
async fn a_first_hint_asks_for_consent_and_is_only_for_solo_games() {
    let (mut env, _port, _, [anya, ..]) = friends_with_pages("/new 2").await;
    let asking = |agreed| json!({ "turn": 0, "agreed": agreed });
    assert_eq!(anya.open(1).await["game"]["hint_turn"], Value::Null);
    assert_eq!(anya.post("tables/1/hint", asking(true)).await.0, 409);
    ok(anya.post("tables", json!({})).await);
    env.settle().await;
    assert_eq!(ok(anya.post("tables/2/hint", asking(false)).await), Value::Null);
    let hint = ok(anya.post("tables/2/hint", asking(true)).await);
    ok(anya.command(2, json!({ "kind": "move", "turn": 0, "choice": hint["choice"] })).await);
}

#[tokio::test]
async fn more_time_a_stand_in_leaving_and_a_vote_are_all_offered() {
    let (mut env, _port, _, [anya, boris, vera]) = friends_with_pages("/new 2").await;
    env.idle(155.0, 5.0).await;
    assert_eq!(boris.does(1, "more_time").await["game"]["clock"]["length"], 210_000);
    while offered(&anya.open(1).await, "back").is_none() {
        anya.leaves_page(1).await;
        play_in_app(&mut env, 1, &[boris.clone(), vera.clone()], |_| {}).await;
        env.idle(30.0, 5.0).await;
    }
    assert_eq!(anya.does(1, "back").await["players"][0]["is_stand_in"], false);

    let consequences = ok(vera.get("tables/1/consequences").await);
    assert_eq!(consequences["stop"][0], ru!("app-stop-by-vote"));
    assert_eq!(vera.does(1, "leave").await["hand"], json!([]));
    env.settle().await;
    assert_eq!(vera.does(1, "sit").await["seat"], 2);
    assert_eq!(boris.does(1, "stop").await["game"]["vote"]["ballots"], json!([null, true, null]));
    assert_eq!(vera.does(1, "ballot").await["game"]["ending"]["is_played_out"], false);
}
