//! The players' guide's excerpt is what the bot really sends, and the docs name real tests.
//!
//! To renew its picture: `SAVE_PICTURE=docs/result.png cargo test --test integration manual`.

use crate::harness::*;

#[tokio::test]
async fn the_guide_shows_a_real_match() {
    let mut env = TestEnv::new().await;
    let mut people = Vec::new();
    for name in ["Anya", "Boris", "Vera"] {
        people.push(env.person(name, "en").await);
    }
    let group = env.group("Friday", people[0]).await;
    env.sit(group, &people, "/new").await;
    for _ in 0..40 {
        env.make_move(&people).await;
    }
    let on_turn = people.iter().find(|&&person| env.last(person).asks_for_move()).unwrap();
    for (chat, messages) in [(group, 2), (*on_turn, 1)] {
        let transcript = env.transcript(chat).replace('\u{a0}', " ");
        for message in transcript.rsplit("── bot\n").take(messages) {
            assert!(
                include_str!("../../docs/playing.md").contains(message.trim()),
                "not in the guide:\n{message}"
            );
        }
    }
    if let Some(file) = std::env::var_os("SAVE_PICTURE") {
        env.play_out(&people).await;
        std::fs::write(file, env.last(group).photo.unwrap().png).unwrap();
    }
}

#[test]
fn every_scenario_names_a_test_that_exists() {
    let rows =
        include_str!("../../docs/scenarios.md").lines().filter_map(|row| row.strip_suffix("` |"));
    let tests: Vec<_> = rows.filter_map(|row| row.rsplit('`').next()?.split_once("::")).collect();
    assert!(tests.len() > 20);
    for (file, name) in tests {
        let path = format!("{}/tests/chat/{file}.rs", env!("CARGO_MANIFEST_DIR"));
        assert!(std::fs::read_to_string(path).unwrap().contains(&format!("fn {name}()")), "{name}");
    }
}
