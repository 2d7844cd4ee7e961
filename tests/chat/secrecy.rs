//! Swap the cards that someone cannot see, and every message to them stays the same, but for the
//! commitment to the deals.

use std::sync::Arc;

use alenkin::game::{Cards, Deal, Seat};
use serde_json::Value;

use crate::harness::*;

const FIRST_ROUNDS: &[&str] = &["AS | 7D | 6C", "9H AD | 7S 8S | KH 6C"];
/// In each, the first card of every hand is played, and Аня's whole hand is the same.
const THIRD_ROUND: [[&str; 3]; 2] =
    [["7H 8H AS", "9H 10S JD", "QH 6C 7C"], ["7H 8H AS", "9H KH AC", "QH 6S KD"]];

/// Everything that was sent to the group, Аня, Боря and a spectator, toasts included.
async fn told(variant: usize) -> [Vec<Value>; 4] {
    let usual = dealing(FIRST_ROUNDS);
    let draws: DrawSource = Arc::new(move |rules| {
        // Later rounds and the salt differ too: a second draw has another seed.
        let mut draw = [usual(rules), usual(rules)][variant].clone();
        draw.deals[2] =
            Deal::new(THIRD_ROUND[variant].map(|hand| hand.parse::<Cards>().unwrap())).unwrap();
        assert_eq!(draw.first_dealer, Seat::ALL[2]);
        draw
    });
    // In real time, a hand's link to the group can change before or after the hand is drawn.
    let mut env = TestEnv::simulated(&[]).await;
    env.dependencies.draws = draws;
    env.restart().await;
    let gleb = env.person("Глеб", "ru").await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.play(&[(anya, "1"), (borya, "0"), (vera, "0")]).await;
    env.play(&[(vera, "1"), (anya, "1"), (borya, "0"), (vera, "К♥"), (anya, "9♥"), (borya, "7♠")])
        .await;
    env.play(&[(borya, "1"), (vera, "1"), (anya, "1"), (borya, "9♥")]).await;

    let mut toasts = [Vec::new(), Vec::new()];
    // Guessing at the cards of the player on turn must teach nothing.
    for card in Cards::DECK {
        for (toasts, person) in toasts.iter_mut().zip([anya, gleb]) {
            let answer = env.sends(person, &env.last(group), &format!("move:1:6:{card}")).await;
            toasts.push(Value::from(answer.text));
        }
    }
    env.play(&[(vera, "Д♥"), (anya, "7♥")]).await;
    for command in [
        "/table",
        "/score",
        "/history",
        "/stats",
        "/top",
        "/export",
        "/export csv",
        "/start table_1",
    ] {
        for (person, chat) in [(anya, anya), (gleb, gleb), (gleb, group)] {
            env.says(person, chat, command).await;
        }
    }
    for data in ["export:1", "page:sheet:1", "page:round:1:3", "page:round:1:4"] {
        for (person, chat) in [(anya, anya), (gleb, gleb), (gleb, group)] {
            env.sends(person, &env.last(chat), data).await;
        }
    }
    env.says(anya, group, "/stop").await;
    env.taps(anya, group, ru!("button-stop")).await;
    // Now the record and the rounds' pages show every hand, but only to someone who asks for them.
    for command in ["/score", "/history", "/export csv"] {
        env.says(anya, anya, command).await;
        env.says(gleb, group, command).await;
    }

    let calls = env.sandbox.look(|world| world.calls().to_vec());
    let lobby = env.newest(group, |message| message.shows_key(&["commitment"])).text;
    let to = |chat: i64| {
        let sent =
            calls.iter().map(|call| &call.parameters).filter(move |given| given["chat_id"] == chat);
        sent.map(|given| Value::from(given.to_string().replace(commitment(&lobby).unwrap(), "")))
    };
    let [anyas, glebs] = toasts;
    [
        to(group).collect(),
        to(anya).chain(anyas).collect(),
        to(borya).collect(),
        to(gleb).chain(glebs).collect(),
    ]
}

#[tokio::test(start_paused = true)]
async fn swapped_cards_change_no_message_but_their_holders() {
    let ([group, anya, borya, gleb], other) = (told(0).await, told(1).await);
    assert!(group.len() > 20 && anya.len() > 50);
    assert_eq!(group, other[0]);
    assert_eq!(anya, other[1]);
    assert_eq!(gleb, other[3]);
    assert_ne!(borya, other[2], "the comparison must be able to see a hand");
}
