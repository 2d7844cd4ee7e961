//! Seats that change hands in mid-match, and lobbies that have stood for long.

use crate::harness::*;

#[tokio::test]
async fn a_spectator_takes_over_a_freed_seat_and_the_result_says_who_played_how_much() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 3").await;
    let gleb = env.person("Глеб", "ru").await;
    for _ in 0..9 {
        env.make_move(&people).await;
    }
    let old_hand = env.hand(borya);
    assert_shows(&env.asks(borya, group, "/leave").await, ru!("seat-free", name = "Боря"));
    let since_leaving = env.writes(borya).len();
    while env.moves_by("computer") < 3 {
        assert!(env.make_move(&[anya, vera]).await);
    }
    env.restart().await;
    assert!(
        env.toast(gleb, group, ru!("button-take-over")).await.shows_first(ru!("notice-took-seat"))
    );
    assert_shows(&env.last(gleb), "Аня: ");
    let forged = env.sends(borya, &old_hand, "cards:1").await;
    assert_eq!(forged.text.unwrap(), ru!("refused-not-seated"));
    env.restart().await;
    env.play_out(&[anya, gleb, vera]).await;

    let shares = &format!("{}\n• Боря — 3, {} — 3, Глеб — 6", ru!("shares-title"), RU.computer(0));
    assert_shows(&env.last(group), shares);
    assert_shows(
        &env.last(borya),
        lines([ru!("you-left"), "", ru!("counts-title"), verdict("Боря", ru!("counts-left"))]),
    );
    // One edit when his seat is taken, and one for how the match has counted.
    assert_eq!(env.writes(borya).len(), since_leaving + 2);
    assert_shows(&env.asks(borya, borya, "/score").await, shares);
    assert!(replayed(&env.asks(gleb, group, "/export").await).1.is_complete());
}

#[tokio::test]
async fn the_player_on_turn_leaves_the_group_and_can_return_to_their_hand() {
    let mut env = TestEnv::with(dealing(&["AS | 7D | 8C", "9H AD | 7H 8S | KH QH"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &[ru!("choice-fixed-dealer")]).await;
    env.play(&[(anya, "0"), (borya, "1"), (vera, "0"), (anya, "2"), (borya, "0"), (vera, "0")])
        .await;
    env.act(|world| world.leave_group(anya, group, anya)).await;
    assert_shows(&env.hand(borya), RU.tricks(RU.computer(0), 0, 2));
    assert_shows(&env.hand(borya), ru!("on-table", cards = joined([RU.computer(0), " Т♦"])));

    env.says(anya, group, "/join").await;
    assert_shows(&env.last(anya), RU.tricks(ru!("you"), 0, 2));
    assert_eq!(labels(&env.last(anya))[..2], ["9♥", "·"]);
    assert!(!env.transcript(group).shows(ru!("seat-free", ..)));
}

#[tokio::test]
async fn a_former_holder_may_return_only_to_their_own_seat() {
    let mut env = TestEnv::new().await;
    let (group, [_, borya, vera]) = env.friends_playing("/new").await;
    let gleb = env.person("Глеб", "ru").await;
    // No move is made in between, and each holder must still be remembered.
    env.picks_in_menu(borya, ru!("button-leave-match")).await;
    env.says(gleb, group, "/join").await;
    env.says(vera, vera, "/leave").await;
    env.restart().await;
    assert!(
        env.toast(borya, group, ru!("button-take-over"))
            .await
            .shows_first(ru!("refused-own-seat-taken"))
    );
    assert_shows(&env.asks(borya, group, "/join").await, ru!("refused-own-seat-taken"));

    env.says(gleb, group, "/leave").await;
    env.taps(vera, vera, ru!("button-return")).await;
    env.taps(borya, borya, ru!("button-return")).await;
    assert_shows(&env.table(group), RU.before_bids(["Аня", "Боря", "Вера"]));
    assert!(
        env.toast(gleb, group, ru!("button-cards")).await.shows_first(ru!("refused-not-seated"))
    );
}

#[tokio::test]
async fn a_latecomer_takes_a_bots_seat_only_by_asking_for_it() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    env.says(anya, group, "/new").await;
    env.says(anya, group, "/begin").await;
    let gleb = env.stranger("Глеб", "ru");
    let ways = labels(&env.asks(gleb, group, "/join").await);
    assert_eq!(ways, [ru!("button-take-over"), ru!("button-wait"), ru!("button-open")]);
    let link = env.taps(gleb, group, ru!("button-take-over")).await.url.unwrap();
    env.says(gleb, gleb, &format!("/start {}", link.split_once('=').unwrap().1)).await;
    assert!(env.transcript(gleb).shows(ru!("primer")));
    env.play(&[(anya, "0"), (gleb, "0")]).await;
}

#[tokio::test]
async fn the_last_person_keeps_their_seat() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.sit(group, &[anya], "/leave").await;
    env.says(vera, group, "/leave").await;
    assert_shows(&env.asks(borya, group, "/leave").await, ru!("refused-last-person"));
    env.act(|world| world.leave_group(borya, group, borya)).await;
    assert_shows(&env.last(group), ru!("paused"));
    env.taps(borya, borya, ru!("button-go-on")).await;
    assert!(env.make_move(&[borya]).await);
}

async fn filled_after_three_hours() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit(group, &[anya, borya], "/new").await;
    env.idle(3.0 * HOUR, HOUR).await;
    env.says(vera, group, "/join").await;
    (env, group, people)
}

#[tokio::test]
async fn a_lobby_that_fills_after_three_hours_asks_who_is_there_and_runs_no_clock() {
    let (mut env, group, [anya, borya, vera]) = filled_after_three_hours().await;
    assert_shows(
        &env.last(group),
        seats([ru!("lobby-asked", name = "Аня"), ru!("lobby-asked", name = "Боря"), "Вера\n"]),
    );
    assert!(!env.transcript(vera).shows(ru!("still-there", ..)));
    env.restart().await;
    env.idle(300.0, 10.0).await;
    env.taps(anya, anya, ru!("button-here")).await;
    assert_eq!(env.count("SELECT count(*) FROM matches"), 0);
    env.taps(borya, group, ru!("button-sit")).await;
    assert!(!env.transcript(anya).shows(ru!("still-there", ..)));
    env.play(&[(anya, "0")]).await;
}

#[tokio::test]
async fn after_two_minutes_a_silent_guests_seat_may_go_to_a_friend_or_a_bot() {
    let (mut env, group, [anya, _, vera]) = filled_after_three_hours().await;
    let gleb = env.person("Глеб", "ru").await;
    assert_eq!(env.toast(gleb, group, ru!("button-sit")).await, ru!("refused-table-full"));
    assert!(
        env.toast(vera, group, ru!("button-begin"))
            .await
            .shows_first(ru!("refused-waiting-for-answers", ..))
    );
    env.wait(120.0).await;
    env.taps(gleb, group, ru!("button-sit")).await;
    env.taps(vera, group, ru!("button-begin")).await;
    assert_shows(&env.last(group), RU.before_bids(["Вера", "Глеб", RU.computer(0)]));
    assert!(env.toast(anya, anya, ru!("button-here")).await.shows(ru!("notice-seat-gone")));
}

#[tokio::test]
async fn an_idle_lobby_closes_by_itself_without_a_sound() {
    for (pace, hours) in [(ticked(ru!("choice-live")), 6.0), (ru!("choice-relaxed"), 72.0)] {
        let mut env = TestEnv::new().await;
        let (group, [anya, borya, _]) = env.friends().await;
        env.sit_choosing(group, &[anya], "/new", &[pace]).await;
        env.wait(5.0 * HOUR).await;
        env.says(borya, group, "/join").await;
        env.restart().await;
        env.wait(hours * HOUR - 1.0).await;
        assert_shows(&env.last(group), ru!("lobby-open"));
        env.wait(1.0).await;
        assert_shows(&env.last(group), ru!("lobby-lapsed"));
        assert_eq!(env.sent(group).len(), 2);
    }
}

#[tokio::test]
async fn a_link_that_is_forwarded_to_an_outsider_gets_them_no_seat() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    let (gleb, outsider) = (env.stranger("Глеб", "ru"), env.stranger("Олег", "ru"));
    env.says(anya, group, "/new").await;
    let link = env.taps(gleb, group, ru!("button-sit")).await.url.unwrap();
    let start = format!("/start {}", link.split_once('=').unwrap().1);
    let refusal = env.asks(outsider, outsider, &start).await;
    assert_shows(&refusal, ru!("notice-no-seat", ..));
    env.says(gleb, gleb, &start).await;
    env.says(anya, group, "/begin").await;
    let answer = env.sends(outsider, &refusal, "sit:1").await;
    assert!(answer.text.unwrap().shows_first(ru!("notice-seat-gone")));
    for data in ["takeover:1", "wait:1", "cards:1", "pause:1", "set:1:pace:relaxed"] {
        let answer = env.sends(outsider, &refusal, data).await;
        assert_eq!(answer.text.unwrap(), ru!("refused-not-seated"), "{data}");
    }
    assert!(
        !env.transcript(group).contains("Олег") && !env.transcript(outsider).contains("Пятница")
    );
}

#[tokio::test]
async fn someone_whom_an_admin_has_removed_returns_only_through_the_group() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends_playing("/new").await;
    env.act(|world| world.leave_group(borya, group, admin)).await;
    env.restart().await;
    let hand = env.last(borya);
    assert_eq!(
        (hand.text.as_str(), hand.buttons.len()),
        (lines([RU.title("Пятница"), ru!("you-left"), "", ru!("left-is-no-loss")]), 0)
    );
    env.sends(borya, &hand, "sit:1").await;
    assert_shows(&env.table(group), ru!("seat-free", ..));
    env.says(borya, group, "/join").await;
    assert_shows(&env.last(borya), RU.round(1, 22));
}

#[tokio::test]
async fn someone_who_never_comes_for_their_cards_does_not_keep_the_former_holder_out() {
    let mut env = TestEnv::new().await;
    let (group, [_, borya, _]) = env.friends_playing("/new").await;
    assert_shows(&env.asks(borya, borya, "/leave").await, ru!("notice-left-match"));
    let gleb = env.stranger("Глеб", "ru");
    env.taps(gleb, group, ru!("button-take-over")).await;
    env.says(borya, group, "/join").await;
    assert_shows(&env.table(group), RU.before_bids(["Аня", "Боря"]));
}

#[tokio::test]
async fn any_words_say_that_someone_is_still_there_or_back() {
    let (mut env, group, [anya, borya, vera]) = filled_after_three_hours().await;
    env.says(anya, anya, "да, я тут").await;
    env.says(borya, borya, "/start").await;
    while !env.table(group).shows(ru!("stand-ins", names = "Аня")) {
        env.play_out(&[borya, vera]).await;
        env.wait(45.0).await;
    }
    assert!(button(&env.asks(anya, anya, "я тут").await, ru!("button-back")).is_none());
    assert!(!env.table(group).shows(ru!("stand-ins", ..)));
}

#[tokio::test]
async fn someone_with_alerts_off_who_returns_to_their_seat_gets_their_hand_with_no_sound() {
    let mut env = TestEnv::new().await;
    let (_, [_, borya, _]) = env.friends_playing("/new").await;
    env.says(borya, borya, "/settings").await;
    env.taps(borya, borya, ru!("choice-no-alerts")).await;
    env.picks_in_menu(borya, ru!("button-leave-match")).await;
    let sounds = env.sounds(borya);
    env.taps(borya, borya, ru!("button-return")).await;
    assert_eq!((env.hand(borya), env.sounds(borya)), (env.last(borya), sounds));
    assert!(!env.transcript(borya).shows_key(&["you-left", "you-left-free", "notice-left-match"]));
}
