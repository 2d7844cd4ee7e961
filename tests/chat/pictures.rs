//! The picture that ends a match, and the text that goes where it cannot.

use alenkin::testing::{Fault, NetworkConditions};

use crate::harness::*;

const TOTALS: &str = "🥇 Аня — 40\n🥈 Боря — 20\n🥉 Вера — 0";

fn photos(env: &TestEnv, chat: i64) -> usize {
    env.messages(chat).iter().filter(|message| message.photo.is_some()).count()
}

#[tokio::test]
async fn a_match_ends_with_one_picture_whose_caption_has_the_totals() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.quick_match(group, people).await;
    env.restart().await;
    let result = env.last(group);
    assert_shows(&result, TOTALS);
    assert_eq!(
        (result.photo.unwrap().width, photos(&env, group), photos(&env, anya)),
        (1024, 1, 0)
    );
    env.taps(anya, group, ru!("button-top")).await;
    assert_shows(&env.last(group), RU.board_row("1. Аня", "50,7", 1));

    env.says(anya, anya, "/new 1").await;
    env.play_out(&[anya]).await;
    assert!(env.last(anya).photo.is_some());
}

#[tokio::test]
async fn where_photos_and_files_are_not_allowed_the_sheet_goes_as_text() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.sandbox.act(|world| world.allow_only_text(group, true));
    env.quick_match(group, people).await;
    assert_shows(&env.last(group), TOTALS);
    assert_shows(
        &env.last(group),
        lines([
            "  2   1/1  30   0/0  15   0/1   0",
            sheet_row(ru!("sheet-total"), ["40", "20", "0"]),
        ]),
    );
    assert_eq!((photos(&env, group), env.refusals(group)), (0, 1));
    assert_shows(&env.asks(anya, group, "/export csv").await, ru!("notice-no-files"));

    env.sandbox.act(|world| world.allow_only_text(group, false));
    env.quick_match(group, people).await;
    assert_eq!(photos(&env, group), 1);
}

#[tokio::test]
async fn a_group_that_was_muted_gets_its_picture_afterwards() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    env.sandbox.act(|world| {
        world.set_network_faults(|method, _| NetworkConditions {
            fault: (method == "sendphoto").then_some(Fault::ServerError),
            ..NetworkConditions::default()
        })
    });
    env.play_out(&people).await;
    env.sandbox.act(|world| world.set_network_faults(|_, _| NetworkConditions::default()));
    env.sandbox.act(|world| world.mute_everyone(group, true));
    env.wait(5.0).await;
    env.sandbox.act(|world| world.mute_everyone(group, false));
    env.says(anya, group, "/history").await;
    assert_eq!(photos(&env, group), 1, "{}", env.transcript(group));
}

#[tokio::test(start_paused = true)]
async fn only_a_line_that_carries_all_but_pictures_brings_the_text() {
    for is_outage in [true, false] {
        let mut env = TestEnv::simulated(&[]).await;
        let (group, people) = env.friends_playing("/new 1").await;
        let mut has_begun = false;
        env.sandbox.act(|world| {
            world.set_network_faults(move |method, _| {
                has_begun |= method == "sendphoto";
                let fails = method == "sendphoto" || (has_begun && is_outage && method == "getme");
                NetworkConditions {
                    fault: fails.then_some(Fault::Silence),
                    ..NetworkConditions::default()
                }
            })
        });
        env.play_out(&people).await;
        env.wait(200.0).await;
        assert_eq!(env.last(group).shows(ru!("sheet-key")), !is_outage);
        env.sandbox.act(|world| world.set_network_faults(|_, _| NetworkConditions::default()));
        env.wait(60.0).await;
        assert_eq!(photos(&env, group), usize::from(is_outage));
    }
}
