//! The picture that ends a match, and the text that goes where it cannot.

use alenkin::testing::{Fault, NetworkConditions};

use crate::{figures::stage, stage::*};

const TOTALS: &str = "🥇 Аня — 40\n🥈 Боря — 20\n🥉 Вера — 0";

fn photos(stage: &Stage, chat: i64) -> usize {
    stage.messages(chat).iter().filter(|message| message.photo.is_some()).count()
}

#[tokio::test]
async fn a_match_ends_with_one_picture_whose_caption_has_the_totals() {
    let mut stage = stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.quick_match(group, people).await;
    stage.restart().await;
    let result = stage.last(group);
    assert_shows(&result, TOTALS);
    assert_eq!(
        (result.photo.unwrap().width, photos(&stage, group), photos(&stage, anya)),
        (1024, 1, 0)
    );
    stage.taps(anya, group, "🏆 Лидеры").await;
    assert_shows(&stage.last(group), "🥇 Аня — 3");

    stage.says(anya, anya, "/new 1").await;
    stage.play_out(&[anya]).await;
    assert!(stage.last(anya).photo.is_some());
}

#[tokio::test]
async fn where_photos_and_files_are_not_allowed_the_sheet_goes_as_text() {
    let mut stage = stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.sandbox.act(|world| world.allow_only_text(group, true));
    stage.quick_match(group, people).await;
    assert_shows(&stage.last(group), TOTALS);
    assert_shows(
        &stage.last(group),
        "  2   1/1  30   0/0  15   0/1   0\nВсего      40        20         0",
    );
    assert_eq!((photos(&stage, group), stage.refusals(group)), (0, 1));
    assert_shows(&stage.asks(anya, group, "/export csv").await, "запрещены файлы");

    stage.sandbox.act(|world| world.allow_only_text(group, false));
    stage.quick_match(group, people).await;
    assert_eq!(photos(&stage, group), 1);
}

#[tokio::test]
async fn a_group_that_was_muted_gets_its_picture_afterwards() {
    let mut stage = stage().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    stage.sandbox.act(|world| {
        world.set_network_faults(|method, _| NetworkConditions {
            fault: (method == "sendphoto").then_some(Fault::ServerError),
            ..NetworkConditions::default()
        })
    });
    stage.play_out(&people).await;
    stage.sandbox.act(|world| world.set_network_faults(|_, _| NetworkConditions::default()));
    stage.sandbox.act(|world| world.mute_everyone(group, true));
    stage.wait(5.0).await;
    stage.sandbox.act(|world| world.mute_everyone(group, false));
    stage.says(anya, group, "/history").await;
    assert_eq!(photos(&stage, group), 1, "{}", stage.transcript(group));
}

#[tokio::test(start_paused = true)]
async fn only_a_line_that_carries_all_but_pictures_brings_the_text() {
    for is_outage in [true, false] {
        let mut stage = Stage::simulated(&[]).await;
        let (group, people) = stage.friends_playing("/new 1").await;
        let mut has_begun = false;
        stage.sandbox.act(|world| {
            world.set_network_faults(move |method, _| {
                has_begun |= method == "sendphoto";
                let fails = method == "sendphoto" || (has_begun && is_outage && method == "getme");
                NetworkConditions {
                    fault: fails.then_some(Fault::Silence),
                    ..NetworkConditions::default()
                }
            })
        });
        stage.play_out(&people).await;
        stage.wait(200.0).await;
        assert_eq!(stage.last(group).text.contains("Взято/заказано"), !is_outage);
        stage.sandbox.act(|world| world.set_network_faults(|_, _| NetworkConditions::default()));
        stage.wait(60.0).await;
        assert_eq!(photos(&stage, group), usize::from(is_outage));
    }
}
