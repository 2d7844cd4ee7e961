//! Tables by invitation, as the API shows them to their host, to guests and to everyone else.

use serde_json::{Value, json};

use super::harness::*;
use crate::harness::*;

fn code(lobby: &Value) -> Option<String> {
    Some(lobby["invite_link"].as_str()?.rsplit('_').next()?.to_owned())
}

#[tokio::test]
async fn only_its_own_code_opens_a_table_and_only_until_the_match_is_over() {
    let (mut env, port) = with_app(&[]).await;
    let mut pages = Vec::new();
    for name in ["Ada", "Ben", "Cy"] {
        pages.push(Page::new(env.person(name, "en").await, &env.sandbox, &port));
    }
    let [ada, ben, cy] = &mut pages[..] else { unreachable!() };
    let lobby = ok(ada.post("tables", json!({ "kind": "invitation" })).await);
    let other = ok(cy.post("tables", json!({ "kind": "invitation" })).await);
    for wrong in [None, Some("1".into()), Some("no code".into()), code(&other)] {
        ben.invitation = wrong;
        assert_eq!(ben.get("tables/1").await, ben.get("tables/99").await);
        assert_eq!(ben.command(1, json!({ "kind": "sit", "any_computer": false })).await.0, 404);
    }

    (ben.invitation, cy.invitation) = (code(&lobby), code(&lobby));
    assert_eq!(ben.does(1, "sit").await["seat"], 1);
    env.settle().await;
    assert_eq!(ben.command(1, json!({ "kind": "begin" })).await.0, 409);
    ada.does(1, "begin").await;
    let watched = cy.open(1).await;
    assert_eq!(
        [&watched["hand"], &watched["commands"]],
        [&json!([]), &json!([{ "kind": "wait" }])]
    );
    assert_eq!(play_in_app(&mut env, 1, &[ada.clone(), ben.clone()], |_| {}).await, 40);
    assert_eq!(cy.get("tables/1").await.0, 404);
}

#[tokio::test]
async fn a_private_bots_guest_gets_that_table_and_no_other() {
    let (mut env, port) = with_app(&[]).await;
    let (host, guest) = (env.person("Ada", "en").await, env.stranger("Ben", "en"));
    env.allow(&[host]).await;
    let [ada, mut ben] = [host, guest].map(|person| Page::new(person, &env.sandbox, &port));
    let lobby = ok(ada.post("tables", json!({ "kind": "invitation" })).await);
    ben.invitation = Some("1".into());
    assert_eq!(ben.get("tables/1").await.0, 401);
    // The link's answer has the button that opens the page.
    env.says(guest, guest, &start_command(lobby["invite_link"].as_str().unwrap())).await;
    ben.invitation = code(&lobby);
    assert_eq!(ben.does(1, "sit").await["seat"], 1);
    for kind in ["solo", "invitation", "lesson"] {
        assert_eq!(ben.post("tables", json!({ "kind": kind })).await.0, 409);
    }
}
