//! One account sees one hand, and nobody acts for another.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use alenkin::testing::{NetworkConditions, Sender, WriteOptions};

use crate::harness::*;

#[tokio::test]
async fn erasing_oneself_gives_no_second_seat_and_leaves_no_trace_after_the_match() {
    for leaves_first in [false, true] {
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
        for _ in 0..3 {
            env.make_move(&people).await;
        }
        env.says(borya, group, "/leave").await;
        if leaves_first {
            env.says(vera, group, "/leave").await;
        }
        env.forget(vera).await;
        env.restart().await;
        env.says(vera, vera, "/start").await;
        env.says(vera, group, "/join").await;
        env.sends(vera, &env.last(group), "takeover:1").await;
        assert_eq!(env.count("SELECT count(*) FROM guests"), 1);

        env.says(borya, group, "/join").await;
        assert_eq!(env.count("SELECT count(*) FROM guests"), 2);
        env.play_out(&[anya, borya]).await;
        assert_eq!(env.count("SELECT count(*) FROM erased_seats"), 0);
        env.sit(group, &people, "/new 1").await;
        assert_eq!(env.play_out(&people).await, 6);
    }
}

#[tokio::test]
async fn erasure_deletes_solo_games_and_their_buttons_stay_dead() {
    let mut env = TestEnv::new().await;
    let (ada, ben) = (env.person("Ada", "en").await, env.person("Ben", "en").await);
    for person in [ben, ada] {
        env.says(person, person, "/new 1").await;
        env.play_out(&[person]).await;
    }
    env.taps(ada, ada, en!("button-rematch")).await;
    let old = env.last(ada);
    env.forget(ada).await;
    let left = "SELECT (SELECT count(*) FROM tables) * 100 + (SELECT count(*) FROM matches) * 10
                     + (SELECT count(*) FROM figures)";
    assert_eq!((env.count(left), env.moves()), (111, 12));

    env.restart().await;
    for _ in 0..2 {
        env.says(ada, ada, "/new 1").await;
        let toast = env.sends(ada, &old, &data(&old, "0")).await.text.unwrap();
        assert!(!is_acknowledgement(&toast), "{toast}");
        env.play_out(&[ada]).await;
    }
}

#[tokio::test]
async fn the_last_player_cannot_make_the_bot_post_to_a_group_that_has_banned_them() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends().await;
    env.says(borya, group, "/new 2").await;
    env.says(borya, group, "/begin").await;
    let hand = env.hand(borya);
    env.act(|world| world.leave_group(borya, group, admin)).await;
    let writes = env.writes(group).len();
    for data in ["resume:1", "back:1", "move:1:0:0", "pause:1", "sit:1", "rematch:1", "show:1"] {
        env.sends(borya, &hand, data).await;
    }
    env.says(borya, borya, "/resume").await;
    assert_eq!((env.writes(group).len(), env.moves()), (writes, 0));
    assert_shows(&env.asks(admin, group, "/new").await, ru!("lobby-open"));
}

#[tokio::test]
async fn someone_who_has_left_the_group_gets_no_seat_or_place_in_line_from_private() {
    let mut env = TestEnv::new().await;
    let (group, [_, borya, _]) = env.friends_playing("/new").await;
    let gleb = env.person("Глеб", "ru").await;
    env.act(|world| world.leave_group(borya, group, borya)).await;
    env.sends(borya, &env.last(borya), "wait:1").await;
    assert_eq!(env.count("SELECT count(*) FROM line"), 0);
    env.says(gleb, group, "/new").await;
    for data in ["wait:1", "wait:2", "sit:2", "takeover:2"] {
        env.sends(borya, &env.last(borya), data).await;
    }
    assert_eq!(env.count("SELECT count(*) FROM guests WHERE table_id = 2"), 1);
}

#[tokio::test]
async fn a_strangers_data_does_not_even_load_a_table() {
    let mut env = TestEnv::new().await;
    let (ada, ben) = (env.person("Ada", "en").await, env.person("Ben", "en").await);
    let group = env.group("Other", ben).await;
    env.says(ada, ada, "/new").await;
    env.shut_down().await;
    // Loading this table would close it.
    env.execute("UPDATE matches SET deals = 'AS'");
    env.restart().await;
    for data in ["show:1", "move:1:0:0", "review:1", "restart:1:4", "set:1:top:4", "aye:1:1"] {
        for chat in [ben, group] {
            env.sends(ben, &env.last(chat), data).await;
        }
    }
    env.says(ben, ben, "/start table_1").await;
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE phase = 'playing'"), 1);
}

#[tokio::test]
async fn a_lobbys_choices_leave_the_groups_settings_and_language_alone() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends().await;
    env.says(admin, group, "/settings top 7").await;
    let saved = env.asks(admin, group, "/settings").await;
    env.says(borya, group, "/new").await;
    let lobby = env.last(group);
    for data in ["set:1:top:4", "set:1:language:en", "set:1:pace:relaxed", "set:1:level:easy"] {
        env.sends(borya, &lobby, data).await;
    }
    assert_shows(&env.last(group), EN.rounds(8));
    let shown = env.asks(admin, group, "/settings").await;
    assert_eq!((shown.text, shown.buttons), (saved.text, saved.buttons));
}

#[tokio::test]
async fn only_the_person_who_was_asked_answers_a_question() {
    let mut env = TestEnv::new().await;
    let (group, people @ [admin, borya, _]) = env.friends().await;
    for (seated, yes, no) in [
        (2, ru!("button-close"), ru!("button-keep-open")),
        (3, ru!("button-stop"), ru!("button-play-on")),
    ] {
        env.sit(group, &people[..seated], "/new").await;
        let question = env.asks(borya, group, "/stop").await;
        let version = env.count("SELECT version FROM tables");
        for label in [yes, no] {
            env.sends(admin, &question, &data(&question, label)).await;
        }
        assert_eq!((env.count("SELECT version FROM tables"), env.last(group)), (version, question));
    }
}

#[tokio::test]
async fn a_yes_under_a_question_that_names_nobody_asks_the_tapper() {
    let mut env = TestEnv::new().await;
    let (group, [admin, ..]) = env.friends_playing("/new").await;
    let anonymously = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    env.act(|world| world.write(admin, group, "/stop", anonymously)).await;
    let is_playing = |env: &TestEnv| env.count("SELECT phase = 'playing' FROM tables") == 1;
    env.taps(admin, group, ru!("button-stop")).await;
    assert!(is_playing(&env));
    env.taps(admin, group, ru!("button-stop")).await;
    assert!(!is_playing(&env));
}

#[tokio::test]
async fn telegram_is_asked_for_the_admins_once_in_half_a_minute() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends().await;
    let settings = env.asks(admin, group, "/settings").await;
    for tap in 0..50 {
        env.sends([admin, borya][tap % 2], &settings, "choose:top:4").await;
    }
    assert_eq!(env.calls_of("getchatadministrators"), 1);

    env.act(|world| world.set_admins(group, &[borya])).await;
    env.wait(30.0).await;
    env.sends(borya, &settings, "choose:top:7").await;
    env.sends(admin, &settings, "choose:top:11").await;
    assert_shows(&env.last(group), RU.rounds(14));
}

#[tokio::test(start_paused = true)]
async fn two_quick_taps_on_a_setting_land_in_their_order() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, [admin, ..]) = env.friends().await;
    let settings = env.asks(admin, group, "/settings").await;
    env.wait(60.0).await;
    // Only the first answer about the admins is slow.
    let seconds = AtomicU64::new(2);
    let network_faults = move |method: &str, _: &_| {
        let is_asking = method == "getchatadministrators";
        let back = if is_asking { seconds.swap(0, Ordering::Relaxed) } else { 0 };
        NetworkConditions {
            response_delay: Duration::from_secs(back),
            ..NetworkConditions::default()
        }
    };
    env.sandbox.act(|world| world.set_network_faults(network_faults));
    for data in ["choose:top:4", "choose:top:7"] {
        env.act(|world| world.tap(admin, group, settings.id, data)).await;
    }
    env.wait(5.0).await;
    assert_shows(&env.last(group), RU.rounds(14));
}
