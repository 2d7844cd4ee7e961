//! Updates by webhook: who may post them, and that none is lost or counted twice.

use std::time::Duration;

use alenkin::testing::{TOKEN, World};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::harness::*;

const HEADER: &str = "X-Telegram-Bot-Api-Secret-Token";

fn settings(port: &Port) -> String {
    format!(
        "ALENKIN_WEBHOOK_URL={}/hook\nALENKIN_WEBHOOK_LISTEN={}\n",
        port.url(),
        port.address.port()
    )
}

#[tokio::test(flavor = "multi_thread")]
async fn a_match_is_played_by_webhook_through_a_crash_and_ends_by_polling() {
    let (mut process, port, mut moved) = (BotProcess::new().await, Port::new(), Moved::new());
    process.start_with(&settings(&port));
    process.until(World::has_webhook).await;
    let (group, people) = process.friends_playing("/new 2").await;
    process.play(&people, 7, &mut moved).await;

    process.kill();
    process.says(people[0], people[0], "/rules");
    process.until(World::has_failed_to_post).await;
    process.start_with(&settings(&port));
    process.until_shown(people[0], en!("rules")).await;
    process.play(&people, 7, &mut moved).await;
    assert!(process.sandbox.look(World::has_webhook));

    process.kill();
    process.start_bot();
    process.play(&people, 4, &mut moved).await;
    process.until_shown(group, en!("match-over")).await;
    let secrets: Vec<_> = process.sandbox.look(|world| {
        let secrets =
            world.calls().iter().filter_map(|call| call.parameters["secret_token"].as_str());
        secrets.map(str::to_owned).collect()
    });
    assert!(matches!(&secrets[..], [first, second] if first != second && first.len() == 64));
    assert!(secrets.iter().all(|secret| !process.log().contains(secret)));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_an_update_with_the_secret_and_within_the_limit_is_taken_and_only_once() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    process.start_with(&(settings(&port) + "ALENKIN_WEBHOOK_SECRET=sesame"));
    let ada = process.person("Ada").await;
    let date = process.sandbox.look(|world| world.messages(ada).next().unwrap().date);
    let update = json!({ "update_id": 77, "message": {
        "message_id": 77, "date": date, "text": "/new",
        "chat": { "id": ada, "type": "private" },
        "from": { "id": ada, "is_bot": false, "first_name": "Ada" },
    }})
    .to_string();
    let post = async |secret: Option<&str>, body: &str| {
        let request = client().post(port.url()).body(body.to_owned());
        let request =
            secret.into_iter().fold(request, |request, secret| request.header(HEADER, secret));
        request.send().await.unwrap().status().as_u16()
    };
    let mut database = process.database().await;
    let mut count =
        async |query| sqlx::query_scalar::<_, i64>(query).fetch_one(&mut database).await.unwrap();

    for secret in [None, Some(""), Some("sesam"), Some("sesame2"), Some(TOKEN)] {
        assert_eq!(post(secret, &update).await, 401);
    }
    assert_eq!(post(Some("sesame"), "{").await, 400);
    assert_eq!(client().get(port.url()).send().await.unwrap().status(), 405);
    // A declared length is refused before the body is sent, and an endless body as it passes the limit.
    let chunk = format!("Transfer-Encoding: chunked\r\n\r\n100001\r\n{}", " ".repeat(0x100001));
    for rest in ["Content-Length: 1048577\r\n\r\n", &chunk] {
        let mut stream = TcpStream::connect(port.address).await.unwrap();
        let request = format!("POST / HTTP/1.1\r\nHost: bot\r\n{HEADER}: sesame\r\n{rest}");
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
    assert_eq!(count("SELECT count(*) FROM tables").await, 0);

    let largest = format!("{update}{}", " ".repeat((1 << 20) - update.len()));
    assert_eq!(post(Some("sesame"), &largest).await, 200);
    assert_eq!(count("SELECT count(*) FROM tables").await, 1, "it is stored before the answer");
    assert_eq!(post(Some("sesame"), &update).await, 200);
    assert_eq!(count("SELECT count(*) FROM handled_updates WHERE mark LIKE '77 %'").await, 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_webhook_that_cannot_be_set_up_ends_the_start_with_advice() {
    let (taken, free) = (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), Port::new());
    for (url, listen, advice) in [
        (free.url(), taken.local_addr().unwrap(), "set ALENKIN_WEBHOOK_LISTEN to a free port"),
        ("https://bot.invalid".into(), free.address, "Telegram refuses the webhook"),
    ] {
        let mut process = BotProcess::new().await;
        process.start_with(&format!("ALENKIN_WEBHOOK_URL={url}\nALENKIN_WEBHOOK_LISTEN={listen}"));
        assert_eq!(process.exit_code().await, Some(1));
        assert!(process.log().contains(advice), "{}", process.log());
    }
}

#[tokio::test]
async fn while_telegram_cannot_post_the_clocks_stand_and_the_health_check_fails() {
    let (hook, dead_end, monitor) = (Port::new(), Port::new(), Port::new());
    let mut env = TestEnv::over_http().await;
    let (_, [anya, ..]) = env.friends_playing("/new 2").await;
    let [listen, monitor_at] = [&hook, &monitor].map(|port| port.address.to_string());
    env.restart_with(&[
        ("ALENKIN_WEBHOOK_URL", &dead_end.url()),
        ("ALENKIN_WEBHOOK_LISTEN", &listen),
        ("ALENKIN_MONITOR_LISTEN", &monitor_at),
    ])
    .await;
    assert_eq!(monitor.get("healthz").await.0, 200);
    let hand = env.hand(anya);
    let tap = env.sandbox.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1")));
    env.sandbox.wait_until(World::has_failed_to_post).await;
    env.dependencies.clock.advance(Duration::from_secs(10));
    monitor
        .until("healthz", "updates: Telegram cannot post to the webhook (Connection refused)")
        .await;
    let asked =
        |world: &World| world.calls().iter().filter(|call| call.method == "getwebhookinfo").count();
    env.dependencies.clock.advance(Duration::from_secs(100));
    env.sandbox.wait_until(|world| asked(world) == 2).await;
    env.shut_down().await;
    assert_eq!(env.hand(anya), hand, "no alert is sent, and no warning shown");

    env.restart_with(&[("ALENKIN_WEBHOOK_URL", &hook.url())]).await;
    assert_eq!(env.sandbox.look(|world| world.answer(tap).cloned()), None, "too late for a toast");
    assert_eq!(env.moves_by("person"), 1);
    assert_eq!(monitor.get("healthz").await.0, 200);
    env.sandbox.act(World::rival_sets_webhook);
    for _ in 0..2 {
        env.wait(10.0).await;
        monitor.get("healthz").await;
    }
    env.wait(10.0).await;
    monitor.until("healthz", "another program has changed the webhook").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_ends_the_backoff_that_downtime_has_left() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    let settings = settings(&port) + "ALENKIN_WEBHOOK_SECRET=sesame";
    process.start_with(&settings);
    let ada = process.person("Ada").await;
    process.until(World::is_confirmed).await;
    process.kill();
    // Telegram's next try is now further off than the test's timeout.
    process.sandbox.act(World::back_off_webhook);
    process.says(ada, ada, "/rules");
    process.start_with(&settings);
    process.until_shown(ada, en!("rules")).await;
}
