//! The ways from the chat to the graphic table.

use serde_json::json;

use super::harness::*;
use crate::harness::*;

#[tokio::test]
async fn the_hand_the_welcome_and_the_menu_button_open_the_app() {
    let (mut env, _port, _, [anya, ..]) = friends_with_pages("/new 2").await;
    let opens = |message| button(&message, ru!("button-app")).unwrap().web_app.unwrap();
    assert_eq!(opens(env.hand(anya.person)), format!("{APP_URL}?table=1"));
    assert_eq!(opens(env.messages(anya.person).remove(0)), APP_URL);
    let menu_button = |env: &TestEnv| env.sandbox.look(|world| world.menu_button.clone());
    assert_eq!(menu_button(&env)["web_app"]["url"], APP_URL);

    env.restart_with(&[("ALENKIN_APP_URL", "")]).await;
    assert_eq!(menu_button(&env)["type"], "commands");
    env.play(&[(anya.person, "0")]).await;
    assert_eq!(button(&env.hand(anya.person), ru!("button-app")), None);

    let owners =
        json!({ "type": "web_app", "text": "Shop", "web_app": { "url": "https://a.example/" } });
    env.sandbox.act(|world| world.menu_button = owners.clone());
    env.restart().await;
    assert_eq!(menu_button(&env), owners);
}

#[tokio::test]
async fn a_groups_button_leads_through_the_private_chat_unless_there_is_a_main_app() {
    let (mut env, _port, group, [anya, ..]) = friends_with_pages("/new 2").await;
    let link = env.taps(anya.person, group, ru!("button-app")).await.url.unwrap();
    let start = start_command(&link);
    let reply = env.asks(anya.person, anya.person, &start).await;
    assert_eq!(reply.buttons[0][0].web_app, Some(format!("{APP_URL}?table=1")));

    env.sandbox.act(|world| world.has_main_web_app = true);
    env.restart().await;
    let link = button(&env.table(group), ru!("button-app")).unwrap().url.unwrap();
    assert!(link.ends_with("?startapp=table_1"), "{link}");

    env.restart_with(&[("ALENKIN_APP_URL", "")]).await;
    assert!(env.asks(anya.person, anya.person, &start).await.asks_for_move());
}
