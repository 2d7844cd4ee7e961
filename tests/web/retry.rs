//! A second try at a position of the review.

use serde_json::json;

use super::harness::*;
use crate::harness::*;

#[tokio::test]
async fn a_mistake_is_played_again_to_the_end_of_its_round_and_nothing_is_saved() {
    let port = Port::new();
    let mut env = TestEnv::with(dealing(&["AD | 7S | 8C", "7H | 8H | 9H"]), &[]).await;
    let listen = port.address.to_string();
    env.restart_with(&[("ALENKIN_APP_URL", APP_URL), ("ALENKIN_APP_LISTEN", &listen)]).await;
    let person = env.briefed_person("Ada", "en").await;
    let ada = Page::new(person, &env.sandbox, &port);
    let retry =
        |from: u64, moves| ada.post("tables/1/retry", json!({"from": from, "moves": moves}));
    env.says(person, person, "/new 1").await;
    env.play(&[(person, "0")]).await;
    let early = retry(0, json!([])).await;
    assert_eq!((early.0, &early.1["code"]), (409, &json!("refused-review-afterwards")));
    env.play(&[(person, "0")]).await;
    let before = ada.open(1).await;

    let review = ok(ada.post("tables/1/review", json!({})).await);
    let mistake = &review["mistakes"][0];
    assert_eq!([&mistake["made"], &mistake["better"]], ["0", "1"]);
    assert_eq!(mistake["reason"], en!("reason-sure-tricks", tricks = 1).to_string());
    assert_eq!(review["verdict"].as_array().unwrap().len(), 3);
    let from = mistake["from"].as_u64().unwrap();
    let start = ok(retry(from, json!([])).await);
    assert_eq!([&start["round"], &start["hand"]], [&mistake["round"], &mistake["hand"]]);
    assert_eq!(start["legal"], json!(["0", "1"]));
    let bid = ok(retry(from, json!(["1"])).await);
    assert_eq!([&bid["moves"], &bid["legal"]], [&json!(["1", "0", "0"]), &json!(["AD"])]);
    assert!(bid["outcome"].is_null());
    let end = ok(retry(from, json!(["1", "0", "0", "AD"])).await);
    assert_eq!(end["outcome"], json!({"bid": 1, "taken": 1, "points": 10}));
    assert_eq!(end["original"], json!({"bid": 0, "taken": 1, "points": 1}));
    assert_eq!([&end["hand"], &end["legal"]], [&json!([]); 2]);

    let too_far = json!(["1", "0", "0", "AD", "7S", "8C", "0"]);
    for (from, moves) in [(0, json!(["2"])), (0, json!(["1X"])), (0, too_far), (12, json!([]))] {
        assert_eq!(retry(from, moves).await.0, 409);
    }
    assert_eq!(ada.open(1).await, before);
}
