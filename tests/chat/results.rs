//! A result says what counts, and names and times mean the same on every screen.

use crate::{figures, stage::*};

#[tokio::test]
async fn a_top_total_that_counts_as_a_loss_is_called_no_win() {
    let hands =
        &["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S", "AD KD | 7S 9S | 8S 10S", "AD | 7S | 8S"];
    let mut stage = Stage::with(dealing(hands), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    stage.play(&[(anya, "1")]).await;
    stage.says(anya, group, "/leave").await;
    while !stage.table(group).text.starts_with("Кон 4") {
        assert!(stage.one_moves(&[borya, vera]).await);
    }
    stage.says(anya, group, "/join").await;
    stage.play_out(&people).await;

    let result = stage.last(group);
    assert!(result.text.lines().nth(1).unwrap().contains("Аня"), "{}", result.text);
    assert!(!result.text.contains("Побеждает") && !result.text.contains('🥇'), "{}", result.text);
    for shown in [result, stage.last(anya), stage.asks(anya, group, "/score").await] {
        assert_shows(&shown, "Аня — поражение: лично сыграно не больше половины");
    }
    assert!(!stage.asks(anya, group, "/history").await.text.contains('🏆'));
    assert_shows(&stage.asks(anya, group, "/stats").await, "Побед: 0");
}

#[tokio::test]
async fn a_result_gives_the_points_that_the_leaderboard_then_has() {
    let mut stage = figures::stage().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.quick_match(group, [vera, anya, borya]).await;
    assert_shows(&stage.last(group), "Вера +3, Аня +1, Боря +0");
    let board = stage.board(anya, group, "Всё время").await.join("\n");
    assert!(["Вера — 3", "Аня — 1", "Боря — 0"].iter().all(|line| board.contains(line)), "{board}");

    stage.says(anya, group, "/new 1").await;
    stage.says(anya, group, "/begin").await;
    stage.play_out(&[anya]).await;
    assert_shows(&stage.last(group), "в таблицу лидеров не идёт");
}

#[tokio::test]
async fn leaving_is_called_a_loss_only_when_it_is_one() {
    for has_moved in [false, true] {
        let mut stage = Stage::new().await;
        let (group, [anya, borya, vera]) = stage.friends_playing("/new 1").await;
        if has_moved {
            stage.one_moves(&[anya]).await;
        }
        let toast = stage.picks_in_menu(anya, "Выйти из партии").await;
        for said in [toast, stage.last(anya).text] {
            assert_eq!(said.ends_with(" поражение."), has_moved, "{said}");
        }
        stage.play_out(&[borya, vera]).await;
        let stats = stage.asks(anya, group, "/stats").await;
        assert_eq!(stats.text.contains("Сыграно партий: 1"), has_moved);
    }
}

#[tokio::test]
async fn a_stop_names_the_rated_loss_of_someone_who_has_left_while_behind() {
    let hands =
        &["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S", "AD KD | 7S 9S | 8S 10S", "AD | 7S | 8S"];
    let mut stage = Stage::with(dealing(hands), &[]).await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    stage.play(&[(anya, "1"), (borya, "0"), (vera, "1")]).await;
    stage.says(vera, group, "/leave").await;
    let question = stage.asks(anya, group, "/stop").await;
    assert_shows(&question, "поражение в рейтинге (впереди: Аня, Боря)");
    stage.taps(anya, group, "Да, остановить").await;
    assert_shows(&stage.last(group), "поражение в рейтинге (впереди: Аня, Боря)");
    assert_shows(&stage.asks(vera, group, "/stats").await, "Аня — 0 : 1");
}

#[tokio::test]
async fn namesakes_keep_their_numbers_in_every_seat_and_on_every_screen() {
    let mut stage = figures::stage().await;
    let (first, second) = (stage.person("Саша", "ru").await, stage.person("Саша", "ru").await);
    let vera = stage.person("Вера", "ru").await;
    let group = stage.group("Пятница", vera).await;
    stage.quick_match(group, [second, vera, first]).await;
    assert_shows(&stage.last(group), "🥇 Саша 2 — 40\n🥈 Вера — 20\n🥉 Саша 1 — 0");
    assert_shows(&stage.asks(vera, group, "/history").await, "Саша 2 — 40");
    assert_shows(&stage.asks(vera, group, "/top").await, "🥇 Саша 2 — 3");
    assert_shows(&stage.asks(vera, group, "/stats").await, "Саша 1 — 1 : 0\nСаша 2 — 0 : 1");
    let own = stage.asks(second, group, "/stats").await;
    assert_shows(&own, "Саша 2 в этой группе");
    assert_shows(&own, "Саша 1 — 1 : 0");
}

#[tokio::test]
async fn a_time_names_its_zone() {
    for (zone, time) in [("UTC", "19:30 UTC\n"), ("Asia/Kolkata", "01:00 UTC+05:30\n")] {
        let mut stage = Stage::with(seeded(), &[("ALENKIN_TIMEZONE", zone)]).await;
        let ada = stage.person("Ada", "en").await;
        stage.says(ada, ada, "/new 1").await;
        stage.play_out(&[ada]).await;
        for command in ["/history", "/score", "/export"] {
            assert_shows(&stage.asks(ada, ada, command).await, time);
        }
        assert_shows(&stage.asks(ada, ada, "/export csv").await, zone);
    }
}

#[tokio::test]
async fn each_command_gets_its_refusal_and_only_a_repeat_gets_none() {
    let mut stage = Stage::new().await;
    let (group, [anya, ..]) = stage.friends().await;
    for command in ["/join", "/leave", "/score", "/join"] {
        stage.says(anya, group, command).await;
    }
    assert_eq!(stage.messages(group).len(), 1 + 3);
}

#[tokio::test]
async fn a_match_that_one_has_left_is_in_ones_games_with_the_way_back() {
    let mut stage = Stage::new().await;
    let (group, [anya, borya, vera]) = stage.friends_playing("/new").await;
    stage.says(borya, group, "/leave").await;
    stage.act(|world| world.leave_group(vera, group, anya)).await;
    let games = stage.asks(borya, borya, "/games").await;
    stage.sends(borya, &games, &data(&games, "«Пятница»")).await;
    let left = stage.last(borya);
    stage.sends(borya, &left, &data(&left, "Вернуться на своё место")).await;
    assert_eq!(stage.count("SELECT count(*) FROM guests"), 2);
    assert!(button(&stage.asks(vera, vera, "/games").await, "«Пятница»").is_none());
}
