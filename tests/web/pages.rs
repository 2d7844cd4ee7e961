//! The pages that are only read: history, a replay, stats, the league and the deal of the day.

use serde_json::{Value, json};

use super::harness::*;
use crate::harness::*;

fn all(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[tokio::test]
async fn a_match_is_replayed_with_every_hand_only_to_its_players_and_once_it_is_over() {
    let (mut env, port, _, pages) = friends_with_pages("/new 2").await;
    let stranger = Page::new(env.person("Глеб", "ru").await, &env.sandbox, &port);
    assert_eq!(pages[0].get("history/1").await.1["code"], "refused-not-over-yet");
    play_in_app(&mut env, 1, &pages, |_| {}).await;
    assert_eq!(stranger.get("history/1").await.0, 404);
    assert_eq!(ok(stranger.get("history").await)["matches"], json!([]));

    let replay = ok(pages[1].get("history/1").await);
    let (_, record) = env.asks(pages[1].person, pages[1].person, "/export").await.file.unwrap();
    let record: Value = serde_json::from_str(&record).unwrap();
    assert_eq!(all(&replay["rounds"], "hands"), all(&record["rounds"], "hands"));
    assert_eq!(replay["seat"], 1);
    assert_eq!(replay["rounds"][1]["round"]["tricks"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn history_comes_a_page_at_a_time() {
    let (mut env, _port, _, pages) = friends_with_pages("/new 1").await;
    play_in_app(&mut env, 1, &pages, |_| {}).await;
    env.repeat_first_match(25).await;
    let first = ok(pages[0].get("history").await);
    let next =
        ok(pages[0].get(&format!("history?before={}", first["older"].as_str().unwrap())).await);
    let ids = [all(&first["matches"], "id"), all(&next["matches"], "id")].concat();
    assert_eq!(
        (ids, &next["older"]),
        (Vec::from_iter((1..=25).rev().map(Value::from)), &Value::Null)
    );
    for path in ["history?before=x", "league?board=x", "player?league=1", "daily?day=1"] {
        assert_eq!(pages[0].get(path).await.0, 400, "{path}");
    }
}

#[tokio::test]
async fn a_league_and_its_players_are_shown_only_to_the_groups_members() {
    let (mut env, port, group, pages) = friends_with_pages("/new 1").await;
    let [anya, borya, _] = &pages;
    assert_eq!(
        (ok(anya.get("league").await), ok(anya.get("stats").await)),
        (Value::Null, Value::Null)
    );
    play_in_app(&mut env, 1, &pages, |_| {}).await;
    assert_eq!(anya.open(1).await["game"]["ending"]["news"][0][0], ru!("news-changes"));

    let league = ok(anya.get("league?board=rating").await);
    let in_chat = env.board(anya.person, group, ru!("button-rating")).await;
    for (leader, line) in league["leaders"].as_array().unwrap().iter().zip(&in_chat[1..]) {
        let [name, value] = ["name", "value"].map(|field| leader[field].as_str().unwrap());
        assert_eq!(line, RU.board_row(&format!("{}. {name}", leader["place"]), value, 1));
    }
    let first = &league["leaders"][0];
    let player = format!("player?league=1&person={}", first["person"]);
    let stats = ok(borya.get(&player).await);
    let rating: i64 = first["value"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        (&stats["name"], &stats["ratings"][0]["history"]),
        (&first["name"], &json!([1500, rating]))
    );

    let stranger = Page::new(env.person("Глеб", "ru").await, &env.sandbox, &port);
    env.act(|world| world.leave_group(borya.person, group, borya.person)).await;
    env.wait(61.0).await;
    for page in [&stranger, borya] {
        assert_eq!(ok(page.get("league").await), Value::Null);
        for path in ["league?league=1", &player, "player?league=0&person=1"] {
            assert_eq!(page.get(path).await.0, 404, "{path}");
        }
    }
    // His own figures stay his.
    assert_eq!(ok(borya.get("stats").await)["ratings"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn the_deal_of_the_day_is_one_try_on_both_faces() {
    let (mut env, port) = with_app(&[]).await;
    let pages =
        ["Аня", "Боря"].map(|name| Page::new(env.stranger(name, "ru"), &env.sandbox, &port));
    let [anya, borya] = &pages;
    let open = async |page: &Page| page.post("tables", json!({ "kind": "daily" })).await;
    assert_eq!(ok(anya.get("daily").await)["status"], "untried");
    assert_eq!(env.count("SELECT count(*) FROM people"), 0);
    let (first, again, other) = tokio::join!(open(anya), open(anya), open(borya));
    let [first, again, other] = [first, again, other].map(ok);
    assert!(first["id"] == again["id"] && first["hand"] == other["hand"]);
    let [own, stopped] = [first, other].map(|view| view["id"].as_i64().unwrap());

    let waiting = ok(anya.get("daily").await);
    assert_eq!((&waiting["status"], &waiting["result"]), (&json!("playing"), &Value::Null));
    play_in_app(&mut env, own, &pages[..1], |view| assert!(view["game"]["hint_turn"].is_null()))
        .await;
    let (over, daily) = (anya.open(own).await, ok(anya.get("daily").await));
    assert!(over["daily"] == daily && over["game"]["ending"]["has_rematch"] == false);
    assert_eq!(all(&daily["result"]["tries"], "name"), [ru!("you"), ru!("daily-expert")]);
    assert_shows(&env.asks(anya.person, anya.person, "/daily").await, ru!("daily-alone"));

    let view = borya.does(stopped, "stop").await;
    assert!(view["daily"].is_null() && view["game"]["ending"]["has_review"] == false);
    assert_eq!(ok(borya.get("daily").await)["status"], "spent");
    assert_eq!(borya.get("daily?day=20260306").await.0, 404);
    assert_eq!(
        borya.get(&format!("history/{stopped}")).await.1["code"],
        "refused-daily-unfinished"
    );
    assert_eq!(borya.post(&format!("tables/{stopped}/review"), json!({})).await.0, 409);
    let retry = json!({"from": 0, "moves": []});
    assert_eq!(borya.post(&format!("tables/{stopped}/retry"), retry).await.0, 409);
    for page in &pages {
        assert_eq!(open(page).await.1["code"], "refused-daily-tried");
    }
}
