//! The commitment that is shown at the start is the one that the record opens.

use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::harness::*;

/// Computes the commitment as `docs/fair-deals.md` describes it, with none of the bot's code.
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
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    let mut earlier = String::new();
    for _ in 0..2 {
        let lobby = env.newest(group, |message| message.shows(ru!("lobby-started")));
        let shown = commitment(&lobby.text).unwrap();
        env.restart().await;
        for person in people {
            env.taps(person, person, "⋯").await;
            env.taps(person, person, ru!("button-fair-deal")).await;
            assert_shows(&env.last(person), shown);
            env.says(person, person, "/table").await;
        }
        env.says(vera, group, "/score").await;
        env.taps(vera, group, ru!("button-fair-deal")).await;
        assert_shows(&env.last(group), shown);
        env.play_out(&people).await;
        let salt = &check(&env.asks(anya, group, "/export").await.file.unwrap().1, shown)["commitment"]
            ["salt"];
        let told = env.sandbox.look(|world| {
            world
                .calls()
                .iter()
                .filter(|call| call.parameters.to_string().contains(salt.as_str().unwrap()))
                .count()
        });
        assert_eq!(told, 0, "only the record, which is uploaded as bytes, holds the salt");
        assert_ne!(std::mem::replace(&mut earlier, shown.into()), shown);
        // In a rematch the last trick's taker deals first, so the commitment must not use the drawn dealer.
        env.taps(vera, group, ru!("button-rematch")).await;
        env.sit(group, &[anya, borya], "/join").await;
    }
}

#[tokio::test]
async fn the_record_of_a_stopped_game_reveals_the_deals_that_were_never_played() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    let first_hand = env.asks(ada, ada, "/new").await;
    env.make_move(&[ada]).await;
    assert_eq!(commitment(&env.hand(ada).text), None);
    assert_shows(&env.asks(ada, ada, "/export").await, en!("notice-nothing-to-export"));
    env.says(ada, ada, "/stop").await;
    env.taps(ada, ada, en!("button-stop")).await;
    env.taps(ada, ada, en!("button-export")).await;
    let record = check(&env.last(ada).file.unwrap().1, commitment(&first_hand.text).unwrap());
    let count = |list: &Value| list.as_array().unwrap().len();
    assert_eq!((count(&record["rounds"]), count(&record["commitment"]["deals"])), (2, 22));
    assert_eq!(env.asks(ada, ada, "/export").await.file.unwrap().0, "alenkin-1.json");
}
