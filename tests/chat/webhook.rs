//! Updates by webhook: who may post them, and that none is lost or counted twice.

use std::time::Duration;

use alenkin::testing::{TOKEN, World};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{
    machine::{Machine, Port, client},
    stage::*,
};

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
    let (mut machine, port, mut moved) = (Machine::new().await, Port::new(), Moved::new());
    machine.start_with(&settings(&port));
    machine.until(World::has_webhook).await;
    let (group, people) = machine.friends_playing("/new 2").await;
    machine.play(&people, 7, &mut moved).await;

    machine.kill();
    machine.says(people[0], people[0], "/rules");
    machine.until(World::has_failed_to_post).await;
    machine.start_with(&settings(&port));
    machine.until_shown(people[0], "Black sixes").await;
    machine.play(&people, 7, &mut moved).await;
    assert!(machine.sandbox.look(World::has_webhook));

    machine.kill();
    machine.start_bot();
    machine.play(&people, 4, &mut moved).await;
    machine.until_shown(group, "The match is over").await;
    let secrets: Vec<_> = machine.sandbox.look(|world| {
        let secrets =
            world.calls().iter().filter_map(|call| call.parameters["secret_token"].as_str());
        secrets.map(str::to_owned).collect()
    });
    assert!(matches!(&secrets[..], [first, second] if first != second && first.len() == 64));
    assert!(secrets.iter().all(|secret| !machine.log().contains(secret)));
}

#[tokio::test(flavor = "multi_thread")]
async fn only_an_update_with_the_secret_and_within_the_limit_is_taken_and_only_once() {
    let (mut machine, port) = (Machine::new().await, Port::new());
    machine.start_with(&(settings(&port) + "ALENKIN_WEBHOOK_SECRET=sesame"));
    let ada = machine.greeted("Ada").await;
    let date = machine.sandbox.look(|world| world.messages(ada).next().unwrap().date);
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
    let mut database = machine.database().await;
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
        let mut line = TcpStream::connect(port.address).await.unwrap();
        let request = format!("POST / HTTP/1.1\r\nHost: bot\r\n{HEADER}: sesame\r\n{rest}");
        line.write_all(request.as_bytes()).await.unwrap();
        let mut status = [0; 12];
        line.read_exact(&mut status).await.unwrap();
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
        let mut machine = Machine::new().await;
        machine.start_with(&format!("ALENKIN_WEBHOOK_URL={url}\nALENKIN_WEBHOOK_LISTEN={listen}"));
        assert_eq!(machine.exit_code().await, Some(1));
        assert!(machine.log().contains(advice), "{}", machine.log());
    }
}

#[tokio::test]
async fn while_telegram_cannot_post_the_clocks_stand_and_the_health_check_fails() {
    let (hook, dead_end, monitor) = (Port::new(), Port::new(), Port::new());
    let mut stage = Stage::new().await;
    let (_, [anya, ..]) = stage.friends_playing("/new 2").await;
    let [listen, monitor_at] = [&hook, &monitor].map(|port| port.address.to_string());
    stage
        .restart_with(&[
            ("ALENKIN_WEBHOOK_URL", &dead_end.url()),
            ("ALENKIN_WEBHOOK_LISTEN", &listen),
            ("ALENKIN_MONITOR_LISTEN", &monitor_at),
        ])
        .await;
    assert_eq!(monitor.get("healthz").await.0, 200);
    let hand = stage.hand(anya);
    let tap = stage.sandbox.act(|world| world.tap(anya, anya, hand.id, &data(&hand, "1")));
    stage.sandbox.wait_until(World::has_failed_to_post).await;
    stage.dependencies.clock.advance(Duration::from_secs(10));
    monitor
        .until("healthz", "updates: Telegram cannot post to the webhook (Connection refused)")
        .await;
    let asked =
        |world: &World| world.calls().iter().filter(|call| call.method == "getwebhookinfo").count();
    stage.dependencies.clock.advance(Duration::from_secs(100));
    stage.sandbox.wait_until(|world| asked(world) == 2).await;
    stage.shut_down().await;
    assert_eq!(stage.hand(anya), hand, "no alert is sent, and no warning shown");

    stage.restart_with(&[("ALENKIN_WEBHOOK_URL", &hook.url())]).await;
    assert_eq!(
        stage.sandbox.look(|world| world.answer(tap).cloned()),
        None,
        "too late for a toast"
    );
    assert_eq!(stage.moves_by("person"), 1);
    assert_eq!(monitor.get("healthz").await.0, 200);
    stage.sandbox.act(World::rival_sets_webhook);
    for _ in 0..2 {
        stage.wait(10.0).await;
        monitor.get("healthz").await;
    }
    stage.wait(10.0).await;
    monitor.until("healthz", "another program has changed the webhook").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_ends_the_backoff_that_downtime_has_left() {
    let (mut machine, port) = (Machine::new().await, Port::new());
    let settings = settings(&port) + "ALENKIN_WEBHOOK_SECRET=sesame";
    machine.start_with(&settings);
    let ada = machine.greeted("Ada").await;
    machine.until(World::is_confirmed).await;
    machine.kill();
    // The next try is further off than a test's patience.
    machine.sandbox.act(World::back_off_webhook);
    machine.says(ada, ada, "/rules");
    machine.start_with(&settings);
    machine.until_shown(ada, "Black sixes").await;
}
