//! The sandbox refuses what Telegram refuses, in Telegram's words.

use std::time::Duration;

use alenkin::testing::{BOT_NAME, Clock, Fault, NetworkConditions, Sandbox, TOKEN, WriteOptions};
use serde_json::{Value, json};

async fn call(sandbox: &Sandbox, method: &str, parameters: Value) -> Value {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let request = client.post(format!("{}/bot{TOKEN}/{method}", sandbox.url()));
    let response =
        request.header("content-type", "application/json").body(parameters.to_string()).send();
    serde_json::from_slice(&response.await.unwrap().bytes().await.unwrap()).unwrap()
}

async fn texts(sandbox: &Sandbox, offset: u32) -> Vec<String> {
    let updates = call(sandbox, "getUpdates", json!({ "offset": offset })).await;
    let updates = updates["result"].as_array().unwrap().iter();
    updates.filter_map(|update| Some(update["message"]["text"].as_str()?.to_owned())).collect()
}

/// A sandbox with a person who has written "1" to the bot.
async fn with_a_person() -> (Sandbox, i64) {
    let sandbox = Sandbox::start(Clock::manual(jiff::Timestamp::UNIX_EPOCH)).await.unwrap();
    let person = sandbox.act(|world| world.add_person("Ada", None));
    sandbox.act(|world| world.write(person, person, "1", WriteOptions::default()));
    (sandbox, person)
}

#[tokio::test]
async fn an_update_comes_until_a_higher_offset_confirms_it() {
    let (sandbox, ada) = with_a_person().await;
    sandbox.act(|world| world.write(ada, ada, "2", WriteOptions::default()));
    assert_eq!(texts(&sandbox, 0).await, ["1", "2"]);
    assert_eq!(texts(&sandbox, 0).await, ["1", "2"]);
    assert_eq!(texts(&sandbox, 2).await, ["2"]);
    assert_eq!(texts(&sandbox, 0).await, ["2"]);
}

#[tokio::test]
async fn a_mini_apps_button_needs_a_private_chat_and_https() {
    let (sandbox, ada) = with_a_person().await;
    let group = sandbox.act(|world| world.add_group("Friday", ada));
    sandbox.act(|world| world.add_bot(group, ada));
    for (chat, url, refusal) in [
        (ada, "https://a.example/", None),
        (group, "https://a.example/", Some("BUTTON_TYPE_INVALID")),
        (ada, "http://a.example/", Some("Only HTTPS links are allowed")),
        (ada, "https://localhost/", Some("Wrong HTTP URL")),
    ] {
        let markup =
            json!({ "inline_keyboard": [[{ "text": "Play", "web_app": { "url": url } }]] });
        let message = json!({ "chat_id": chat, "text": "1", "reply_markup": markup });
        let answer = call(&sandbox, "sendMessage", message).await;
        assert_eq!(
            answer["description"].as_str().and_then(|text| text.rsplit(": ").next()),
            refusal
        );
    }
}

#[tokio::test]
async fn a_second_poller_ends_the_first() {
    let (sandbox, _) = with_a_person().await;
    texts(&sandbox, 0).await;
    let poll = || Box::pin(call(&sandbox, "getUpdates", json!({ "offset": 2, "timeout": 50 })));
    let (ended, _) = futures_util::future::select(poll(), poll()).await.factor_first();
    assert_eq!(ended["error_code"], 409);
    assert!(
        ended["description"]
            .as_str()
            .unwrap()
            .starts_with("Conflict: terminated by other getUpdates")
    );
}

#[tokio::test]
async fn privacy_mode_passes_only_what_is_meant_for_the_bot() {
    let (sandbox, ada) = with_a_person().await;
    let group = sandbox.act(|world| world.add_group("Friday", ada));
    sandbox.act(|world| world.add_bot(group, ada));
    let write =
        |text: &str| sandbox.act(|world| world.write(ada, group, text, WriteOptions::default()));
    let addressed = format!("/b@{BOT_NAME}");
    for text in ["/a", &addressed, "/c@other_bot", "hello"] {
        write(text);
    }
    call(&sandbox, "sendMessage", json!({ "chat_id": group, "text": "Hi" })).await;
    write("/d");
    assert_eq!(texts(&sandbox, 0).await, ["1", &addressed, "/d"]);
}

#[tokio::test]
async fn bad_calls_get_telegrams_errors() {
    let (sandbox, ada) = with_a_person().await;
    let stranger = sandbox.act(|world| world.add_person("Ben", None));
    let html =
        |text: &str| json!({ "chat_id": ada, "message_id": 2, "text": text, "parse_mode": "HTML" });
    let with_data = |data: &str| {
        let keyboard = json!({ "inline_keyboard": [[{ "text": "x", "callback_data": data }]] });
        json!({ "chat_id": ada, "text": "x", "reply_markup": keyboard })
    };
    let longest = format!("<b>{}</b>", "я".repeat(4096));
    assert_eq!(call(&sandbox, "SendMessage", html(&longest)).await["result"]["message_id"], 2);

    for (method, parameters, code, description) in [
        (
            "sendMessage",
            json!({ "chat_id": stranger, "text": "x" }),
            403,
            "Forbidden: bot can't initiate conversation with a user",
        ),
        ("sendMessage", json!({ "chat_id": 1, "text": "x" }), 400, "Bad Request: chat not found"),
        ("sendMessage", html(&"я".repeat(4097)), 400, "Bad Request: message is too long"),
        ("sendMessage", html("<b> </b>"), 400, "Bad Request: message text is empty"),
        ("sendMessage", html("a<br>"), 400, "Bad Request: can't parse entities: "),
        ("sendMessage", with_data(&"я".repeat(33)), 400, "Bad Request: BUTTON_DATA_INVALID"),
        (
            "sendMessage",
            json!({ "chat_id": ada, "text": "x", "message_thread_id": 1 }),
            400,
            "Bad Request: message thread not found",
        ),
        ("editMessageText", html(&longest), 400, "Bad Request: message is not modified: "),
        ("editMessageText", html(&"я".repeat(4097)), 400, "Bad Request: MESSAGE_TOO_LONG"),
        (
            "editMessageText",
            json!({ "chat_id": ada, "message_id": 1, "text": "x" }),
            400,
            "Bad Request: message can't be edited",
        ),
        (
            "editMessageText",
            json!({ "chat_id": ada, "message_id": 9, "text": "x" }),
            400,
            "Bad Request: message to edit not found",
        ),
        (
            "answerCallbackQuery",
            json!({ "callback_query_id": "7" }),
            400,
            "Bad Request: query is too old",
        ),
        ("sendDice", json!({}), 404, "Not Found: method not found"),
    ] {
        let answer = call(&sandbox, method, parameters).await;
        assert_eq!(answer["error_code"], code, "{description}");
        assert!(answer["description"].as_str().unwrap().starts_with(description), "{answer}");
    }

    sandbox.act(|world| world.flood(ada, Duration::from_secs(30)));
    assert_eq!(
        call(&sandbox, "sendMessage", html("x")).await,
        json!({ "ok": false, "error_code": 429, "description": "Too Many Requests: retry after 30", "parameters": { "retry_after": 30 } })
    );
}

#[tokio::test]
async fn the_flood_limits_hold_for_a_group_a_private_chat_and_all_chats() {
    let clock = Clock::manual(jiff::Timestamp::UNIX_EPOCH);
    let sandbox = Sandbox::start(clock.clone()).await.unwrap();
    let (people, group) = sandbox.act(|world| {
        world.enforce_limits();
        let people: Vec<_> = (0..40).map(|_| world.add_person("Ada", None)).collect();
        people.iter().for_each(|&person| world.write(person, person, "1", WriteOptions::default()));
        let group = world.add_group("Friday", people[0]);
        world.add_bot(group, people[0]);
        (people, group)
    });
    let taken_after = async |seconds, chats: &[i64]| {
        clock.advance(Duration::from_secs(seconds));
        let mut taken = 0;
        for chat in chats {
            let answer =
                call(&sandbox, "sendMessage", json!({ "chat_id": chat, "text": "x" })).await;
            assert!(
                answer["ok"] == true || answer["parameters"]["retry_after"].as_u64() >= Some(1)
            );
            taken += usize::from(answer["ok"] == true);
        }
        taken
    };
    for (seconds, taken) in [(0, 5), (4, 0), (1, 5), (5, 5), (5, 5), (44, 0), (1, 5)] {
        assert_eq!(taken_after(seconds, &[group; 8]).await, taken);
    }
    for (seconds, taken) in [(0, 3), (1, 1), (10, 3)] {
        assert_eq!(taken_after(seconds, &[people[0]; 8]).await, taken);
    }
    assert_eq!(taken_after(1, &people).await, 30);
}

#[tokio::test]
async fn each_network_fault_looks_as_it_does_over_http() {
    let (sandbox, ada) = with_a_person().await;
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    for (fault, is_performed, seen) in [
        (Fault::ServerError, false, Some((500, "Internal Server Error: restart"))),
        (Fault::BadGateway, true, Some((502, "<html>"))),
        (Fault::Reset, true, None),
    ] {
        let passage =
            NetworkConditions { fault: Some(fault), is_performed, ..NetworkConditions::default() };
        sandbox.act(|world| world.set_network_faults(move |_, _| passage));
        let before = sandbox.look(|world| world.messages(ada).count());
        let request = client.post(format!("{}/bot{TOKEN}/sendMessage", sandbox.url()));
        let answer = async {
            let response =
                request.json(&json!({ "chat_id": ada, "text": "x" })).send().await.ok()?;
            Some((response.status().as_u16(), response.text().await.ok()?))
        };
        match (answer.await, seen) {
            (Some((status, body)), Some((code, text))) => {
                assert!(status == code && body.contains(text))
            }
            (answer, seen) => assert!(answer.is_none() && seen.is_none(), "{answer:?}"),
        }
        assert_eq!(
            sandbox.look(|world| world.messages(ada).count()),
            before + usize::from(is_performed)
        );
    }
}

#[tokio::test]
async fn an_upgraded_group_refuses_sends_but_takes_edits() {
    let (sandbox, ada) = with_a_person().await;
    let old = sandbox.act(|world| world.add_basic_group("Friday", ada));
    sandbox.act(|world| world.add_bot(old, ada));
    let given = |text| json!({ "chat_id": old, "message_id": 2, "text": text });
    call(&sandbox, "sendMessage", given("x")).await;
    let new = sandbox.act(|world| world.upgrade(old));
    for method in ["sendMessage", "deleteMessage"] {
        assert_eq!(
            call(&sandbox, method, given("y")).await["parameters"]["migrate_to_chat_id"],
            new
        );
    }
    assert_eq!(call(&sandbox, "editMessageText", given("y")).await["ok"], true);
}

#[tokio::test]
async fn a_photo_must_be_an_image_with_a_short_caption_in_a_chat_that_allows_it() {
    let (sandbox, ada) = with_a_person().await;
    let group = sandbox.act(|world| world.add_group("Friday", ada));
    sandbox.act(|world| world.add_bot(group, ada));
    sandbox.act(|world| world.allow_only_text(group, true));
    let png = |width| resvg::tiny_skia::Pixmap::new(width, 10).unwrap().encode_png().unwrap();
    for (chat, bytes, caption, refusal) in [
        (ada, png(200), 1024, None),
        (ada, png(200), 1025, Some("message caption is too long")),
        (ada, png(201), 0, Some("PHOTO_INVALID_DIMENSIONS")),
        (ada, b"<svg/>".into(), 0, Some("IMAGE_PROCESS_FAILED")),
        (group, png(200), 0, Some("not enough rights to send photos to the chat")),
    ] {
        let photo = alenkin::testing::uploaded("a.png", &bytes);
        let given = json!({ "chat_id": chat, "photo": photo, "caption": "я".repeat(caption) });
        let answer = call(&sandbox, "sendPhoto", given).await;
        assert_eq!(answer["description"], json!(refusal.map(|why| format!("Bad Request: {why}"))));
    }
}
