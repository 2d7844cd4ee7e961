//! The page's files, the listener, the log and `alenkin check`.

use alenkin::testing::World;
use regex::Regex;
use serde_json::json;

use super::harness::*;
use crate::harness::*;

#[tokio::test]
async fn the_page_is_small_kept_by_its_clients_and_under_a_strict_policy() {
    let (_env, port) = with_app(&[]).await;
    let get = async |path: &str, name: &str, value: &str| {
        client().get(format!("{}/app{path}", port.url())).header(name, value).send().await.unwrap()
    };
    let page = get("?table=7", "accept", "text/html").await;
    assert!(page.url().as_str().ends_with("/app/?table=7"));
    let [tag, build, policy] = ["etag", "x-build", "content-security-policy"]
        .map(|name| page.headers()[name].to_str().unwrap().to_owned());
    assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"), "{policy}");
    assert_eq!(get("/", "if-none-match", &tag).await.status(), 304);

    let html = page.text().await.unwrap();
    assert!(html.contains(&format!("data-build=\"{build}\"")));
    let link = Regex::new(r#"href="(v/[^"]+)""#).unwrap();
    let mut paths: Vec<_> = link.captures_iter(&html).map(|found| found[1].to_owned()).collect();
    paths.push(format!("v/{build}/ru.json"));
    let mut size = html.len();
    for path in &paths {
        let file = get(&format!("/{path}"), "accept-encoding", "gzip").await;
        assert!(file.headers()["cache-control"].to_str().unwrap().contains("immutable"), "{path}");
        size += file.bytes().await.unwrap().len();
    }
    assert!(paths.len() > 10 && size <= 150_000, "{size}");
    for path in ["/v/older/main.js".into(), format!("/v/{build}/..%2F..%2FCargo.toml")] {
        assert_eq!(get(&path, "accept", "*/*").await.status(), 404);
    }
    assert_eq!(port.get("metrics").await.0, 404);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_app_shares_a_port_with_the_webhook_and_logs_no_signed_data() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    let (url, listen) = (port.url(), port.address);
    process.start_with(&format!(
        "ALENKIN_WEBHOOK_URL={url}/hook\nALENKIN_WEBHOOK_LISTEN={listen}\n\
         ALENKIN_APP_URL={APP_URL}\nALENKIN_APP_LISTEN={listen}\nRUST_LOG=trace"
    ));
    process.until(World::has_webhook).await;
    let mut page = Page::new(process.person("Ada").await, &process.sandbox, &port);
    ok(page.post("tables", json!({})).await);
    let hash = page.init_data.rsplit('=').next().unwrap().to_owned();
    page.init_data.insert(0, 'x');
    assert_eq!(page.get("tables").await.0, 401);
    assert!(!process.log().contains(&hash) && !process.log().contains("auth_date"));
}

#[tokio::test(flavor = "multi_thread")]
async fn check_tests_the_address_and_says_what_to_set_in_botfather() {
    let (mut process, port, closed) = (BotProcess::new().await, Port::new(), Port::new());
    let url = format!("https://{}/app/", closed.address);
    let settings = format!("ALENKIN_APP_URL={url}\nALENKIN_APP_LISTEN={}", port.address);
    process.save(format!("TELOXIDE_TOKEN={}\n{settings}", alenkin::testing::TOKEN));
    let (has_passed, report) = process.run(&["check"]).await;
    let lines =
        ["is free for ALENKIN_APP_LISTEN", "start the bot", &format!("Mini App, and set {url}")];
    assert!(has_passed && lines.iter().all(|line| report.contains(line)), "{report}");

    process.sandbox.act(|world| world.has_main_web_app = true);
    process.start_with(&settings);
    port.until("app/", "<html").await;
    let (has_passed, report) = process.run(&["check"]).await;
    let lines = [format!("{url} does not work"), format!("its address must be {url}")];
    assert!(!has_passed && lines.iter().all(|line| report.contains(line)), "{report}");
}
