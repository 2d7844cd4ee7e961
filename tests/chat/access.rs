//! One account sees one hand, and nobody acts for another.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use alenkin::testing::{NetworkConditions, Sender, WriteOptions};

use crate::stage::*;

impl Stage {
    pub fn calls_of(&self, method: &str) -> usize {
        self.sandbox.look(|world| world.calls().iter().filter(|call| call.method == method).count())
    }
}

#[tokio::test]
async fn erasing_oneself_gives_no_second_seat_and_leaves_no_trace_after_the_match() {
    for leaves_first in [false, true] {
        let mut stage = Stage::new().await;
        let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
        for _ in 0..3 {
            stage.one_moves(&people).await;
        }
        stage.says(borya, group, "/leave").await;
        if leaves_first {
            stage.says(vera, group, "/leave").await;
        }
        stage.forget(vera).await;
        stage.restart().await;
        stage.says(vera, vera, "/start").await;
        stage.says(vera, group, "/join").await;
        stage.sends(vera, &stage.last(group), "takeover:1").await;
        assert_eq!(stage.count("SELECT count(*) FROM guests"), 1);

        stage.says(borya, group, "/join").await;
        assert_eq!(stage.count("SELECT count(*) FROM guests"), 2);
        stage.play_out(&[anya, borya]).await;
        assert_eq!(stage.count("SELECT count(*) FROM erased_seats"), 0);
        stage.sit(group, &people, "/new 1").await;
        assert_eq!(stage.play_out(&people).await, 6);
    }
}

#[tokio::test]
async fn erasure_deletes_solo_games_and_their_buttons_stay_dead() {
    let mut stage = Stage::new().await;
    let (ada, ben) = (stage.person("Ada", "en").await, stage.person("Ben", "en").await);
    for person in [ben, ada] {
        stage.says(person, person, "/new 1").await;
        stage.play_out(&[person]).await;
    }
    stage.taps(ada, ada, "🔁 Rematch").await;
    let old = stage.last(ada);
    stage.forget(ada).await;
    let left = "SELECT (SELECT count(*) FROM tables) * 100 + (SELECT count(*) FROM matches) * 10
                     + (SELECT count(*) FROM figures)";
    assert_eq!((stage.count(left), stage.moves()), (111, 12));

    stage.restart().await;
    for _ in 0..2 {
        stage.says(ada, ada, "/new 1").await;
        let toast = stage.sends(ada, &old, &data(&old, "0")).await.text.unwrap();
        assert!(!is_acknowledgement(&toast), "{toast}");
        stage.play_out(&[ada]).await;
    }
}

#[tokio::test]
async fn the_last_player_cannot_make_the_bot_post_to_a_group_that_has_banned_them() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends().await;
    stage.says(borya, group, "/new 2").await;
    stage.says(borya, group, "/begin").await;
    let hand = stage.hand(borya);
    stage.act(|world| world.leave_group(borya, group, admin)).await;
    let writes = stage.writes(group).len();
    for data in ["resume:1", "back:1", "move:1:0:0", "pause:1", "sit:1", "rematch:1", "show:1"] {
        stage.sends(borya, &hand, data).await;
    }
    stage.says(borya, borya, "/resume").await;
    assert_eq!((stage.writes(group).len(), stage.moves()), (writes, 0));
    assert_shows(&stage.asks(admin, group, "/new").await, "стол открыт");
}

#[tokio::test]
async fn someone_who_has_left_the_group_gets_no_seat_or_place_in_line_from_private() {
    let mut stage = Stage::new().await;
    let (group, [_, borya, _]) = stage.friends_playing("/new").await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.act(|world| world.leave_group(borya, group, borya)).await;
    stage.sends(borya, &stage.last(borya), "wait:1").await;
    assert_eq!(stage.count("SELECT count(*) FROM line"), 0);
    stage.says(gleb, group, "/new").await;
    for data in ["wait:1", "wait:2", "sit:2", "takeover:2"] {
        stage.sends(borya, &stage.last(borya), data).await;
    }
    assert_eq!(stage.count("SELECT count(*) FROM guests WHERE table_id = 2"), 1);
}

#[tokio::test]
async fn a_strangers_data_does_not_even_load_a_table() {
    let mut stage = Stage::new().await;
    let (ada, ben) = (stage.person("Ada", "en").await, stage.person("Ben", "en").await);
    let group = stage.group("Other", ben).await;
    stage.says(ada, ada, "/new").await;
    stage.shut_down().await;
    // Loading this table would close it.
    stage.execute("UPDATE matches SET deals = 'AS'");
    stage.restart().await;
    for data in ["show:1", "move:1:0:0", "review:1", "restart:1:4", "set:1:top:4", "aye:1:1"] {
        for chat in [ben, group] {
            stage.sends(ben, &stage.last(chat), data).await;
        }
    }
    stage.says(ben, ben, "/start table_1").await;
    assert_eq!(stage.count("SELECT count(*) FROM tables WHERE phase = 'playing'"), 1);
}

#[tokio::test]
async fn a_lobbys_choices_leave_the_groups_settings_and_language_alone() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends().await;
    stage.says(admin, group, "/settings top 7").await;
    let saved = stage.asks(admin, group, "/settings").await;
    stage.says(borya, group, "/new").await;
    let lobby = stage.last(group);
    for data in ["set:1:top:4", "set:1:language:en", "set:1:pace:relaxed", "set:1:level:easy"] {
        stage.sends(borya, &lobby, data).await;
    }
    assert_shows(&stage.last(group), "8 rounds");
    let shown = stage.asks(admin, group, "/settings").await;
    assert_eq!((shown.text, shown.buttons), (saved.text, saved.buttons));
}

#[tokio::test]
async fn only_the_person_who_was_asked_answers_a_question() {
    let mut stage = Stage::new().await;
    let (group, people @ [admin, borya, _]) = stage.friends().await;
    for (seated, yes, no) in
        [(2, "Да, закрыть", "Нет, оставить"), (3, "Да, остановить", "Нет, играем")]
    {
        stage.sit(group, &people[..seated], "/new").await;
        let question = stage.asks(borya, group, "/stop").await;
        let version = stage.count("SELECT version FROM tables");
        for label in [yes, no] {
            stage.sends(admin, &question, &data(&question, label)).await;
        }
        assert_eq!(
            (stage.count("SELECT version FROM tables"), stage.last(group)),
            (version, question)
        );
    }
}

#[tokio::test]
async fn a_yes_under_a_question_that_names_nobody_asks_the_tapper() {
    let mut stage = Stage::new().await;
    let (group, [admin, ..]) = stage.friends_playing("/new").await;
    let anonymously = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    stage.act(|world| world.write(admin, group, "/stop", anonymously)).await;
    let is_playing = |stage: &Stage| stage.count("SELECT phase = 'playing' FROM tables") == 1;
    stage.taps(admin, group, "Да, остановить").await;
    assert!(is_playing(&stage));
    stage.taps(admin, group, "Да, остановить").await;
    assert!(!is_playing(&stage));
}

#[tokio::test]
async fn telegram_is_asked_for_the_admins_once_in_half_a_minute() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends().await;
    let settings = stage.asks(admin, group, "/settings").await;
    for tap in 0..50 {
        stage.sends([admin, borya][tap % 2], &settings, "choose:top:4").await;
    }
    assert_eq!(stage.calls_of("getchatadministrators"), 1);

    stage.act(|world| world.set_admins(group, &[borya])).await;
    stage.wait(30.0).await;
    stage.sends(borya, &settings, "choose:top:7").await;
    stage.sends(admin, &settings, "choose:top:11").await;
    assert_shows(&stage.last(group), "14 конов");
}

#[tokio::test(start_paused = true)]
async fn two_quick_taps_on_a_setting_land_in_their_order() {
    let mut stage = Stage::simulated(&[]).await;
    let (group, [admin, ..]) = stage.friends().await;
    let settings = stage.asks(admin, group, "/settings").await;
    stage.wait(60.0).await;
    // Only the first answer about the admins is slow.
    let seconds = AtomicU64::new(2);
    let weather = move |method: &str, _: &_| {
        let is_asking = method == "getchatadministrators";
        let back = if is_asking { seconds.swap(0, Ordering::Relaxed) } else { 0 };
        NetworkConditions {
            response_delay: Duration::from_secs(back),
            ..NetworkConditions::default()
        }
    };
    stage.sandbox.act(|world| world.set_network_faults(weather));
    for data in ["choose:top:4", "choose:top:7"] {
        stage.act(|world| world.tap(admin, group, settings.id, data)).await;
    }
    stage.wait(5.0).await;
    assert_shows(&stage.last(group), "14 конов");
}
