//! What an owner's commands do at the graphic table.

use serde_json::json;

use super::harness::*;
use crate::harness::*;

#[tokio::test]
async fn a_blocked_person_is_refused_there_too() {
    let (mut env, _port, _, [anya, boris, _]) = friends_with_pages("/new 2").await;
    let owner = env.owner().await;
    env.says(owner, owner, &format!("/block {}", boris.person)).await;
    for (status, refusal) in [boris.get("tables/1").await, boris.post("tables", json!({})).await] {
        assert_eq!((status, &refusal["code"]), (401, &json!("refused-blocked")));
    }
    assert_eq!(anya.open(1).await["players"][1]["person"], json!(null));
    env.says(owner, owner, &format!("/unblock {}", boris.person)).await;
    ok(boris.post("tables", json!({})).await);
}

#[tokio::test]
async fn a_warning_of_a_restart_is_in_the_views_for_ten_minutes() {
    let (mut env, _port, _, [anya, ..]) = friends_with_pages("/new 2").await;
    let owner = env.owner().await;
    let is_warned =
        async || anya.open(1).await["game"]["notes"].to_string().shows(ru!("restart-warning"));
    assert!(!is_warned().await);
    env.says(owner, owner, "/warn").await;
    assert!(is_warned().await);
    env.wait(600.0).await;
    assert!(!is_warned().await);
}
