//! What the API refuses, and what it never tells.

use futures_util::future::select_all;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::harness::*;
use crate::harness::*;

/// The answers of every route that names a table.
async fn try_all(page: &Page, table: &str) -> Vec<(u16, Value)> {
    let mut answers = Vec::new();
    for path in ["", "?after=0", "/consequences"] {
        answers.push(page.get(&format!("tables/{table}{path}")).await);
    }
    let bodies = [
        ("commands", json!({ "kind": "move", "turn": 0, "choice": "0" })),
        ("commands", json!({ "kind": "sit", "any_computer": true })),
        ("commands", json!({ "kind": "wait" })),
        ("commands", json!({ "kind": "leave" })),
        ("commands", json!({ "kind": "stop", "lobby_only": false })),
        ("rematch", json!({})),
        ("review", json!({})),
        ("retry", json!({"from": 0, "moves": []})),
        ("hint", json!({ "turn": 0, "agreed": true })),
    ];
    for (path, body) in bodies {
        answers.push(page.post(&format!("tables/{table}/{path}"), body).await);
    }
    answers
}

#[tokio::test]
async fn a_forged_missing_or_old_signature_gets_401() {
    let (mut env, port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    let as_anya = boris.init_data.replace(&boris.person.to_string(), &anya.person.to_string());
    for init_data in [as_anya, String::new(), "hash=zz".into()] {
        let mut page = boris.clone();
        page.init_data = init_data;
        assert!(try_all(&page, "1").await.iter().all(|(status, _)| *status == 401));
        assert_eq!([page.get("tables").await.0, page.post("tables", json!({})).await.0], [401; 2]);
    }
    assert_eq!(port.get("app/api/tables").await.0, 401);
    assert_eq!(env.moves(), 0);
    env.wait(48.0 * HOUR).await;
    ok(anya.get("tables").await);
    env.wait(1.0).await;
    assert_eq!(anya.get("tables").await.0, 401);
}

#[tokio::test]
async fn somebody_elses_table_is_like_one_that_does_not_exist() {
    let (mut env, port, group, [anya, ..]) = friends_with_pages("/new 2").await;
    ok(anya.post("tables", json!({})).await);
    let outsiders = [env.person("Known", "en").await, env.stranger("Unknown", "en")];
    for is_bot_an_admin in [false, true] {
        for page in outsiders.map(|person| Page::new(person, &env.sandbox, &port)) {
            let missing = try_all(&page, "99").await;
            assert!(missing.iter().all(|(status, _)| *status == 404), "{missing:?}");
            for table in ["1", "2", "0", "-1", "x", "99999999999999999999"] {
                assert_eq!(try_all(&page, table).await, missing, "{table}, {is_bot_an_admin}");
            }
        }
        env.sandbox.act(|world| world.show_members(group, &[]));
    }
    assert_eq!(env.count("SELECT count(*) FROM people"), 4);
}

#[tokio::test]
async fn a_member_watches_only_until_they_leave_the_group() {
    for is_bot_an_admin in [false, true] {
        let (mut env, port, group, _) = friends_with_pages("/new 2").await;
        let guest = env.person("Гость", "ru").await;
        match is_bot_an_admin {
            true => env.sandbox.act(|world| world.show_members(group, &[guest])),
            false => drop(env.taps(guest, group, ru!("button-app")).await),
        }
        let page = Page::new(guest, &env.sandbox, &port);
        assert_eq!(page.open(1).await["commands"], json!([{ "kind": "wait" }]));
        let bid = json!({ "kind": "move", "turn": 0, "choice": "0" });
        assert_eq!(page.command(1, bid).await.0, 409);
        env.act(|world| world.leave_group(guest, group, guest)).await;
        assert_eq!(page.command(1, json!({ "kind": "wait" })).await.0, 404);
        assert_eq!(page.get("tables/1").await.0, 404);
    }
}

#[tokio::test]
async fn a_private_bot_serves_only_its_groups_people() {
    let (mut env, port, group, [anya, ..]) = friends_with_pages("/new 2").await;
    let outsider = Page::new(env.person("Outsider", "en").await, &env.sandbox, &port);
    env.allow(&[group]).await;
    anya.open(1).await;
    for (status, refusal) in
        [outsider.get("tables").await, outsider.post("tables", json!({})).await]
    {
        assert_eq!((status, refusal["code"].as_str()), (401, Some("notice-unlisted-person")));
    }
}

#[tokio::test]
async fn a_page_that_is_left_open_does_not_store_an_erased_person() {
    let (mut env, _port, _, [anya, ..]) = friends_with_pages("/new 2").await;
    anya.open(1).await;
    env.forget(anya.person).await;
    assert_eq!(ok(anya.get("tables").await)["tables"], json!([]));
    assert!(try_all(&anya, "1").await.iter().all(|(status, _)| *status == 404));
    anya.leaves_page(1).await;
    env.idle(20.0, 5.0).await;
    assert_eq!(env.count("SELECT count(*) FROM people WHERE telegram_id IS NOT NULL"), 2);
}

#[tokio::test]
async fn a_bad_large_or_slow_body_is_refused() {
    let (mut env, port, _, [anya, ..]) = friends_with_pages("/new 2").await;
    let bad = [
        json!("move"),
        json!({ "kind": "confirm" }),
        json!({ "kind": "move", "turn": -1, "choice": "0" }),
        json!({ "kind": "move", "turn": 0, "choice": "6H" }),
        json!({ "kind": "set", "setting": "top:12" }),
    ];
    for body in bad {
        assert_eq!(anya.command(1, body.clone()).await.0, 400, "{body}");
    }
    assert_eq!(anya.post("settings", json!({ "setting": "pins:on" })).await.0, 400);
    assert_eq!(anya.get("tables/1?after=x").await.0, 400);
    assert_eq!(anya.command(1, json!({ "kind": "pause", "more": "x".repeat(5000) })).await.0, 413);

    for (length, refusal) in [(1_000_000_000, "413"), (100, "408")] {
        let head = format!(
            "POST /app/api/tables/1/commands HTTP/1.1\r\nauthorization: tma {}\r\ncontent-length: {length}\r\n\r\n",
            anya.init_data
        );
        let mut stream = TcpStream::connect(port.address).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        let answer = tokio::spawn(async move {
            let mut status = [0; 12];
            stream.read_exact(&mut status).await.map(|_| status).unwrap()
        });
        while !answer.is_finished() {
            ok(anya.get("tables").await);
            env.wait(1.0).await;
        }
        assert!(answer.await.unwrap().ends_with(refusal.as_bytes()));
    }
}

#[tokio::test]
async fn a_flood_is_refused_at_once_and_the_table_plays_on() {
    let (mut env, port) = with_app(&[LIMITS_ON]).await;
    let (group, people) = env.friends().await;
    env.sit(group, &people, "/new 2").await;
    env.idle(20.0, 1.0).await;
    let [anya, boris, vera] = people.map(|person| Page::new(person, &env.sandbox, &port));
    let mut statuses = Vec::new();
    for _ in 0..70 {
        statuses.push(vera.get("tables").await.0);
    }
    assert_eq!(statuses, [[200; 60].as_slice(), &[429; 10]].concat());

    let view = boris.open(1).await;
    let (first, _, others) = select_all((0..9).map(|_| boris.waits(&view))).await;
    assert_eq!(first.unwrap().0, 429);
    anya.does(1, "move").await;
    for waiting in others {
        assert!(offered(&ok(waiting.await.unwrap()), "move").is_some());
    }
    env.wait(1.0).await;
    ok(vera.get("tables").await);
}

#[tokio::test]
async fn a_name_is_cleaned_and_cut_and_stays_text() {
    let (mut env, port) = with_app(&[]).await;
    let name = "<img src=x>\u{202e}\n&amp; and a great deal more";
    let page = Page::new(env.person(name, "en").await, &env.sandbox, &port);
    let view = ok(page.post("tables", json!({})).await);
    assert_eq!(view["players"][0]["name"], "<img src=x> &am…");
}
