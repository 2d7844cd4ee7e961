//! `/healthz`, `/metrics` and `alenkin health`.

use std::time::Duration;

use alenkin::testing::NetworkConditions;
use sqlx::Executor;

use crate::harness::*;

#[tokio::test(flavor = "multi_thread")]
async fn health_fails_while_updates_or_the_database_do() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    let cut_off = |process: &BotProcess, is_cut: bool| {
        let passage = if is_cut { CallFault::Reset.into() } else { NetworkConditions::default() };
        process.sandbox.act(|world| world.set_network_faults(move |_, _| passage));
    };
    cut_off(&process, true);
    process.start_with(&format!("ALENKIN_MONITOR_LISTEN={}", port.address.port()));
    assert_eq!(port.until("healthz", "cannot reach Telegram\ndatabase: ok").await, 503);
    cut_off(&process, false);
    assert_eq!(port.until("healthz", "updates: ok\ndatabase: ok").await, 200);
    assert_eq!(process.run(&["health"]).await, (true, "updates: ok\ndatabase: ok\n".into()));
    assert!(process.log().contains(&format!("listening on 127.0.0.1:{}", port.address.port())));

    let mut database = process.database().await;
    database.execute("BEGIN IMMEDIATE").await.unwrap();
    assert_eq!(port.until("healthz", "database is locked").await, 503);
    let (is_well, report) = process.run(&["health"]).await;
    assert!(!is_well && report.contains("updates: ok; database: "), "{report}");
    database.execute("ROLLBACK").await.unwrap();
    assert_eq!(port.get("healthz").await.0, 200);

    let ada = process.person("Ada").await;
    cut_off(&process, true);
    process.says(ada, ada, "/rules");
    assert_eq!(port.until("healthz", "updates: cannot get updates").await, 503);
    port.until("metrics", "alenkin_receiving_updates 0").await;
    process.kill();
    let (is_well, report) = process.run(&["health"]).await;
    assert!(!is_well && report.contains("is the bot running?"), "{report}");
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn health_fails_on_a_full_disk_though_nobody_is_playing() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    process.start_with(&format!("ALENKIN_MONITOR_LISTEN={}", port.address));
    assert_eq!(port.until("healthz", "updates: ok").await, 200);
    process.limit_files_to(Some(4096));
    assert_eq!(port.get("healthz").await.0, 503);
    process.limit_files_to(None);
    assert_eq!(port.get("healthz").await.0, 200);
}

#[tokio::test]
async fn the_metrics_count_what_has_happened_and_name_nobody() {
    let (mut env, port) = (TestEnv::over_http().await, Port::new());
    env.restart_with(&[("ALENKIN_MONITOR_LISTEN", &port.address.to_string())]).await;
    let (group, people) = env.friends_playing("/new 2").await;
    let other = env.group("Суббота", people[0]).await;
    env.says(people[0], other, "/new").await;
    env.act(|world| world.flood(group, Duration::from_secs(600))).await;
    for _ in 0..4 {
        env.make_move(&people).await;
    }
    env.wait(7.0).await;

    let (status, metrics) = port.get("metrics").await;
    assert_eq!((status, env.moves()), (200, 7));
    for line in [
        "alenkin_tables{phase=\"lobby\"} 1",
        "alenkin_tables{phase=\"playing\"} 1",
        "alenkin_moves_total 7",
        "alenkin_tap_seconds_count 4",
        "alenkin_tap_seconds_bucket{le=\"0.005\"} 4",
        "alenkin_delivery_backlog 2",
        "alenkin_delivery_wait_seconds 7",
        "alenkin_api_calls_total{method=\"AnswerCallbackQuery\"} 4",
        "alenkin_api_errors_total{kind=\"flood\"} 1",
        "alenkin_api_errors_total{kind=\"timeout\"} 0",
        "alenkin_receiving_updates 1",
    ] {
        assert!(metrics.lines().any(|own| own == line), "no {line} in:\n{metrics}");
    }
    assert!(metrics.is_ascii() && !metrics.contains(&people[0].to_string()));
    for name in metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
        assert!(include_str!("../../docs/operating.md").contains(&format!("| `{name}")), "{name}");
    }
}
