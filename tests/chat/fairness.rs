//! The commitment that is shown at the start is the one that the record opens.

use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::stage::*;

/// The commitment in a text, if it has one.
pub fn commitment(text: &str) -> Option<&str> {
    let mut words = text.split(|character: char| !character.is_ascii_hexdigit());
    words.find(|word| word.len() == 32)
}

/// By `docs/fair-deals.md`, with none of the bot's code.
fn hash_of(proof: &Value) -> String {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let hand = |hand: &Value| {
        Vec::from_iter(list(hand).iter().map(|card| card.as_str().unwrap())).join(" ")
    };
    let line = |deal: &Value| Vec::from_iter(list(deal).iter().map(hand)).join("|") + "\n";
    let deals: String = list(&proof["deals"]).iter().map(line).collect();
    let (salt, dealer) = (proof["salt"].as_str().unwrap(), &proof["first_dealer"]);
    hex::encode(Sha256::digest(format!("alenkin-deals-1\n{salt}\n{dealer}\n{deals}")))
}

fn check(record: &str, shown: &str) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    let mut replay = Command::new(env!("CARGO_BIN_EXE_alenkin"));
    let output =
        replay.arg("replay").arg(file.path()).args(["--commitment", shown]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let record: Value = serde_json::from_str(record).unwrap();
    assert!(hash_of(&record["commitment"]).starts_with(shown));
    record
}

#[tokio::test]
async fn everyone_is_shown_the_commitment_that_the_record_opens_and_a_rematch_has_its_own() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    let mut earlier = String::new();
    for _ in 0..2 {
        let lobby = stage.newest(group, |message| message.text.contains("партия началась"));
        let shown = commitment(&lobby.text).unwrap();
        for message in people.map(|person| stage.hand(person)) {
            assert_eq!(commitment(&message.text), Some(shown));
        }
        stage.restart().await;
        assert_shows(&stage.asks(vera, group, "/score").await, shown);
        stage.play_out(&people).await;
        let salt = &check(&stage.asks(anya, group, "/export").await.file.unwrap().1, shown)["commitment"]
            ["salt"];
        let told = stage.sandbox.look(|world| {
            world
                .calls()
                .iter()
                .filter(|call| call.parameters.to_string().contains(salt.as_str().unwrap()))
                .count()
        });
        assert_eq!(told, 0, "only the record, which is uploaded as bytes, holds the salt");
        assert_ne!(std::mem::replace(&mut earlier, shown.into()), shown);
        // The last trick's taker deals, and not whoever the lot has fallen on.
        stage.taps(vera, group, "🔁 Реванш").await;
        stage.sit(group, &[anya, borya], "/join").await;
    }
}

#[tokio::test]
async fn the_record_of_a_stopped_game_reveals_the_deals_that_were_never_played() {
    let mut stage = Stage::new().await;
    let ada = stage.regular("Ada", "en").await;
    let first_hand = stage.asks(ada, ada, "/new").await;
    stage.one_moves(&[ada]).await;
    assert_eq!(commitment(&stage.hand(ada).text), None);
    assert_shows(&stage.asks(ada, ada, "/export").await, "no record");
    stage.says(ada, ada, "/stop").await;
    stage.taps(ada, ada, "Yes, stop").await;
    stage.taps(ada, ada, "Download the record").await;
    let record = check(&stage.last(ada).file.unwrap().1, commitment(&first_hand.text).unwrap());
    let count = |list: &Value| list.as_array().unwrap().len();
    assert_eq!((count(&record["rounds"]), count(&record["commitment"]["deals"])), (2, 22));
    assert_eq!(stage.asks(ada, ada, "/export").await.file.unwrap().0, "alenkin-1.json");
}
