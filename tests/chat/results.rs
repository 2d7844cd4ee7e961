//! A result says what counts, and names and times mean the same on every screen.

use crate::harness::*;

#[tokio::test]
async fn a_top_total_that_counts_as_a_loss_is_called_no_win() {
    let hands =
        &["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S", "AD KD | 7S 9S | 8S 10S", "AD | 7S | 8S"];
    let mut env = TestEnv::with(dealing(hands), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    env.play(&[(anya, "1")]).await;
    env.says(anya, group, "/leave").await;
    while !env.table(group).shows_first(ru!("round-number", number = 4, ..)) {
        assert!(env.make_move(&[borya, vera]).await);
    }
    env.says(anya, group, "/join").await;
    env.play_out(&people).await;

    let result = env.last(group);
    assert!(result.text.lines().nth(1).unwrap().contains("Аня"), "{}", result.text);
    assert!(
        !result.shows(ru!("match-winner", ..)) && !result.text.contains('🥇'),
        "{}",
        result.text
    );
    for shown in [result, env.last(anya), env.asks(anya, group, "/score").await] {
        assert_shows(&shown, verdict("Аня", ru!("counts-half")));
    }
    assert!(!env.asks(anya, group, "/history").await.text.contains('🏆'));
    assert_shows(&env.asks(anya, group, "/stats").await, ru!("stats-wins", wins = 0, ..));
}

#[tokio::test]
async fn a_result_gives_the_points_that_the_league_then_has() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.quick_match(group, [vera, anya, borya]).await;
    assert_shows(&env.last(group), ru!("counts-points", points = "Вера 100, Аня 50, Боря 0"));
    let board = env.board(anya, group, ru!("button-all-time")).await.join("\n");
    // Two tricks at those scores, beside the even match of 132 that everyone starts with.
    assert!(
        ["Вера — 50,7", "Аня — 50,0", "Боря — 49,3"].iter().all(|line| board.contains(line)),
        "{board}"
    );

    env.says(anya, group, "/new 1").await;
    env.says(anya, group, "/begin").await;
    env.play_out(&[anya]).await;
    assert_shows(&env.last(group), ru!("counts-against-bots"));
}

#[tokio::test]
async fn leaving_is_called_a_loss_only_when_it_is_one() {
    for has_moved in [false, true] {
        let mut env = TestEnv::new().await;
        let (group, [anya, borya, vera]) = env.friends_playing("/new 1").await;
        if has_moved {
            env.make_move(&[anya]).await;
        }
        let toast = env.picks_in_menu(anya, ru!("button-leave-match")).await;
        for said in [toast, env.last(anya).text] {
            assert_eq!(said.shows_last(ru!("left-is-loss")), has_moved, "{said}");
        }
        env.play_out(&[borya, vera]).await;
        let stats = env.asks(anya, group, "/stats").await;
        assert_eq!(stats.shows(ru!("stats-matches", matches = 1)), has_moved);
    }
}

#[tokio::test]
async fn a_stop_names_the_rated_loss_of_someone_who_has_left_while_behind() {
    let hands =
        &["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S", "AD KD | 7S 9S | 8S 10S", "AD | 7S | 8S"];
    let mut env = TestEnv::with(dealing(hands), &[]).await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new 2").await;
    env.play(&[(anya, "1"), (borya, "0"), (vera, "1")]).await;
    env.says(vera, group, "/leave").await;
    let question = env.asks(anya, group, "/stop").await;
    assert_shows(&question, ru!("counts-lost-to", names = "Аня, Боря"));
    env.taps(anya, group, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("counts-lost-to", names = "Аня, Боря"));
    assert_shows(&env.asks(vera, group, "/stats").await, RU.rival("Аня", 0, 1));
}

#[tokio::test]
async fn namesakes_keep_their_numbers_in_every_seat_and_on_every_screen() {
    let mut env = TestEnv::for_quick_matches().await;
    let (first, second) = (env.person("Саша", "ru").await, env.person("Саша", "ru").await);
    let vera = env.person("Вера", "ru").await;
    let group = env.group("Пятница", vera).await;
    env.quick_match(group, [second, vera, first]).await;
    assert_shows(&env.last(group), "🥇 Саша 2 — 40\n🥈 Вера — 20\n🥉 Саша 1 — 0");
    assert_shows(&env.asks(vera, group, "/history").await, "Саша 2 — 40");
    assert_shows(&env.asks(vera, group, "/top").await, "1. Саша 2 — 50,7");
    assert_shows(
        &env.asks(vera, group, "/stats").await,
        lines([RU.rival("Саша 1", 1, 0), RU.rival("Саша 2", 0, 1)]),
    );
    let own = env.asks(second, group, "/stats").await;
    assert_shows(&own, ru!("stats-title-group", name = "Саша 2"));
    assert_shows(&own, RU.rival("Саша 1", 1, 0));
}

#[tokio::test]
async fn a_time_names_its_zone() {
    for (zone, time) in [("UTC", "19:30 UTC\n"), ("Asia/Kolkata", "01:00 UTC+05:30\n")] {
        let mut env = TestEnv::with(seeded(), &[("ALENKIN_TIMEZONE", zone)]).await;
        let ada = env.person("Ada", "en").await;
        env.says(ada, ada, "/new 1").await;
        env.play_out(&[ada]).await;
        for command in ["/history", "/score", "/export"] {
            assert_shows(&env.asks(ada, ada, command).await, time);
        }
        assert_shows(&env.asks(ada, ada, "/export csv").await, zone);
    }
}

#[tokio::test]
async fn each_command_gets_its_refusal_and_only_a_repeat_gets_none() {
    let mut env = TestEnv::new().await;
    let (group, [anya, ..]) = env.friends().await;
    for command in ["/join", "/leave", "/score", "/join"] {
        env.says(anya, group, command).await;
    }
    assert_eq!(env.messages(group).len(), 1 + 3);
}

#[tokio::test]
async fn a_match_that_one_has_left_is_in_ones_games_with_the_way_back() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new").await;
    env.says(borya, group, "/leave").await;
    env.act(|world| world.leave_group(vera, group, anya)).await;
    let games = env.asks(borya, borya, "/games").await;
    env.sends(borya, &games, &data(&games, RU.title("Пятница"))).await;
    let left = env.last(borya);
    env.sends(borya, &left, &data(&left, ru!("button-return"))).await;
    assert_eq!(env.count("SELECT count(*) FROM guests"), 2);
    assert!(button(&env.asks(vera, vera, "/games").await, RU.title("Пятница")).is_none());
}
