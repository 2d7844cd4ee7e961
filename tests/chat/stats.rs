//! `/stats` and `/top`: what they count, and who may see them.

use alenkin::testing::Message;

use crate::harness::*;

const DAY: f64 = 24.0 * HOUR;

fn bids_heading() -> [&'static str; 5] {
    ["stats-size", "stats-rounds", "stats-exact", "stats-over", "stats-under"].map(|key| ru!(key))
}

/// A row of the table of bids, with each cell right-aligned under its heading.
fn bids_row<const N: usize>(cells: [&str; N]) -> &'static str {
    let widths = bids_heading().map(|heading| heading.chars().count());
    let cells = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}"));
    cells.collect::<Vec<_>>().join(" ").leak()
}

/// The start of that table's row for all hand sizes.
fn stats_of_all(rounds: u8) -> &'static str {
    joined([bids_row([ru!("stats-all"), &rounds.to_string()]), " "])
}

/// The verdicts that count as a lost match.
const LOSSES: [&str; 4] = ["counts-left", "counts-away", "counts-half", "counts-conceded"];

#[track_caller]
fn assert_shows_loss(message: &Message, name: &str) {
    assert!(LOSSES.iter().any(|key| message.shows(verdict(name, ru!(key)))), "{}", message.text);
}

#[tokio::test]
async fn stats_give_wins_scores_bids_streaks_and_rivals() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    assert_shows(&env.asks(anya, anya, "/stats").await, ru!("stats-empty"));
    for order in [[anya, borya, vera], [anya, vera, borya], [vera, borya, anya]] {
        env.quick_match(group, order).await;
    }
    // Аня takes both tricks on a bid of none, and the other two share the win.
    env.sit(group, &[anya, borya, vera], "/new 1").await;
    env.play(&[anya, borya, vera, borya, vera, anya].map(|person| (person, "0"))).await;
    env.restart().await;
    assert_eq!(
        env.asks(anya, anya, "/stats").await.text,
        lines([
            ru!("stats-title", name = "Аня"),
            ru!("stats-people"),
            "",
            ru!("stats-matches", matches = 4),
            ru!("stats-wins", wins = 2, share = 50),
            ru!("stats-win-streak", now = 0, best = 2),
            "",
            ru!("stats-scores"),
            dotted([RU.rounds(2), RU.matches(4)]),
            ru!("stats-score", mean = 21, best = 40),
            "",
            ru!("stats-bids", share = 50),
            ru!("stats-exact-streak", now = 0, best = 4),
            bids_row(bids_heading()),
            bids_row([ru!("stats-all"), "8", "50%", "25%", "25%"]),
            bids_row(["1", "8", "50%", "25%", "25%"]),
            "",
            ru!("stats-rivals"),
            RU.rival("Боря", 2, 2),
            RU.rival("Вера", 2, 2)
        ])
    );
    assert_shows(
        &env.asks(borya, group, "/stats").await,
        lines([
            RU.rival("Аня", 2, 2),
            ru!("stats-rival", name = "Вера", won = 1, lost = 2, drawn = 1),
        ]),
    );
}

#[tokio::test]
async fn lengths_rules_and_levels_stand_apart() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.quick_match(group, people).await;
    env.sit_choosing(group, &people, "/new 1", &[ru!("choice-must-trump")]).await;
    env.play_out(&people).await;
    env.says(anya, anya, "/new 1").await;
    env.taps(anya, anya, ru!("choice-expert")).await;
    env.play(&[(anya, "1"), (anya, "1")]).await;
    env.dependencies.draws = seeded();
    env.restart().await;
    env.says(anya, anya, "/new 2").await;
    env.play_out(&[anya]).await;
    // Alone with computers in a group, she plays a solo game too.
    env.says(anya, group, "/new 1").await;
    env.says(anya, group, "/begin").await;
    env.play_out(&[anya]).await;

    let with_people = env.asks(anya, anya, "/stats").await;
    assert_shows(&with_people, joined([ru!("stats-matches", matches = 2), "\n"]));
    assert_shows(
        &with_people,
        lines([
            dotted([RU.rounds(2), RU.matches(1)]),
            ru!("stats-score", mean = 40, best = 40),
            dotted([RU.rounds(2), RU.matches(1), ru!("rule-must-trump")]),
            "",
        ]),
    );
    assert_eq!(
        labels(&with_people),
        [ticked(ru!("button-people")), ru!("choice-normal"), ru!("choice-expert")]
    );
    env.taps(anya, anya, ru!("choice-expert")).await;
    let solo = env.last(anya);
    assert_eq!(solo.id, with_people.id);
    assert_shows(&solo, lines([RU.level("expert"), "", ru!("stats-matches", matches = 2), ""]));
    assert!(solo.shows(dotted([RU.rounds(4), RU.matches(1)])) && !solo.text.contains("Боря"));
    assert_eq!(
        env.board(anya, group, ru!("button-all-time")).await[1]
            .times_shown(joined(["· ", RU.matches(2)])),
        1
    );
}

#[tokio::test]
async fn a_stand_ins_rounds_are_not_the_persons() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 2").await;
    env.idle(180.0, 15.0).await;
    assert_eq!(env.moves_by("stand-in"), 1);
    env.play_out(&people).await;
    let (missed, whole) =
        (env.asks(anya, group, "/stats").await, env.asks(borya, group, "/stats").await);
    assert!(missed.shows(stats_of_all(3)) && !missed.shows(ru!("stats-score", ..)), "{missed:?}");
    assert!(whole.shows(stats_of_all(4)) && whole.shows(ru!("stats-score", ..)));
    assert_eq!(env.board(vera, group, ru!("button-rating")).await[1..].len(), 3);
}

#[tokio::test]
async fn the_table_is_by_the_month_with_today_all_time_and_the_rating_a_tap_away() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    assert_shows(
        &env.asks(anya, group, "/top").await,
        lines([joined([RU.month(3), " 2026"]), "", ru!("top-empty")]),
    );
    env.quick_match(group, [anya, borya, vera]).await;
    assert_eq!(
        env.board(anya, group, ru!("button-rating")).await,
        [
            ru!("top-unqualified"),
            RU.board_row("1. Аня", "1501", 1),
            RU.board_row("2. Боря", "1500", 1),
            RU.board_row("3. Вера", "1499", 1)
        ]
    );
    env.wait(25.0 * DAY).await;
    env.quick_match(group, [anya, borya, vera]).await;
    env.wait(DAY).await;
    env.quick_match(group, [vera, borya, anya]).await;
    let top = env.asks(anya, group, "/top").await;
    assert_shows(
        &top,
        lines([
            joined([RU.month(4), " 2026"]),
            "",
            ru!("top-unqualified"),
            RU.board_row("1. Вера", "50,7", 1),
            RU.board_row("2. Боря", "50,0", 1),
            RU.board_row("3. Аня", "49,3", 1),
        ]),
    );
    let (yesterday, today) = (ru!("button-yesterday"), ru!("button-today"));
    assert_eq!(labels(&top)[3..7], [yesterday, today, RU.month(3), ticked(RU.month(4))]);
    // A day has no least play.
    assert_eq!(env.board(anya, group, today).await[0], RU.board_row("🥇 Вера", "50,7", 1));
    assert_eq!(env.board(anya, group, yesterday).await[0], RU.board_row("🥇 Аня", "50,7", 1));
    assert_eq!(env.board(anya, group, RU.month(3)).await[1], RU.board_row("1. Аня", "51,5", 2));
    assert_eq!(
        env.board(anya, group, ru!("button-all-time")).await[1..],
        [
            RU.board_row("1. Аня", "50,7", 3),
            RU.board_row("2. Боря", "50,0", 3),
            RU.board_row("3. Вера", "49,3", 3)
        ]
    );
    let own = env.asks(vera, vera, "/top").await;
    assert_shows(
        &own,
        lines([
            RU.title("Пятница"),
            ru!("top-own-place", period = RU.month(4), place = 1, score = "50,7"),
            ru!("top-own-place", period = ru!("button-all-time"), place = 3, score = "49,3"),
            ru!("top-own-provisional", rating = 1499),
        ]),
    );
    assert!(!own.text.contains("Аня"));
}

#[tokio::test]
async fn beating_computers_raises_no_rating() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, _]) = env.friends().await;
    for _ in 0..2 {
        env.says(anya, group, "/new 1").await;
        env.says(anya, group, "/begin").await;
        env.play(&[(anya, "1"), (anya, "1")]).await;
    }
    for board in [ru!("button-rating"), ru!("button-all-time")] {
        assert!(env.board(anya, group, board).await[0].shows_first(ru!("top-empty")));
    }
    env.sit(group, &[anya, borya], "/new 1").await;
    env.says(anya, group, "/begin").await;
    env.play(&[(anya, "1"), (borya, "0"), (borya, "0"), (anya, "1")]).await;
    assert_eq!(
        env.board(anya, group, ru!("button-rating")).await[1..],
        [RU.board_row("1. Аня", "1500", 1), RU.board_row("1. Боря", "1500", 1)]
    );
    assert_eq!(
        env.count("SELECT CAST(round(1000 * sum(abs(rating - 1500))) AS INTEGER) FROM ratings"),
        606
    );
}

#[tokio::test]
async fn no_way_out_of_a_lost_match_protects_a_rating() {
    for way in [
        "leaves",
        "leaves the group",
        "blocks",
        "goes silent",
        "stops it",
        "wins a vote",
        "leaves it to be stopped",
        "sits it out",
    ] {
        let mut env =
            TestEnv::with(dealing(&["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S"]), &[]).await;
        // Аня is the admin. As the triple half begins the loser is last, and on turn.
        let (group, [anya, borya, vera]) = env.friends().await;
        let loser = if way == "stops it" { anya } else { borya };
        let other = if loser == anya { borya } else { anya };
        let pace =
            if way == "sits it out" { ru!("choice-relaxed") } else { ticked(ru!("choice-live")) };
        env.sit_choosing(group, &[vera, loser, other], "/new 2", &[pace]).await;
        env.play(&[(vera, "1"), (loser, "1"), (other, "0")]).await;
        env.play(&[
            (loser, "1"),
            (other, "0"),
            (vera, "2"),
            (loser, "7♠"),
            (other, "8♠"),
            (vera, "Т♦"),
        ])
        .await;
        let name = if loser == anya { "Аня" } else { "Боря" };
        let mut stoppers = Vec::new();
        match way {
            "leaves" => env.says(loser, group, "/leave").await,
            "leaves the group" => env.act(|world| world.leave_group(loser, group, loser)).await,
            "blocks" => env.act(|world| world.block_bot(loser, true)).await,
            "goes silent" => {
                for _ in 0..2 {
                    env.idle(105.0, 15.0).await;
                    env.play_out(&[vera, other]).await;
                }
            }
            "leaves it to be stopped" => {
                env.says(loser, group, "/leave").await;
                stoppers.push(anya);
            }
            "sits it out" => {
                env.idle(DAY, 8.0 * HOUR).await;
                stoppers.push(anya);
            }
            _ => stoppers.push(loser),
        }
        for stopper in stoppers {
            assert_shows_loss(&env.asks(stopper, group, "/stop").await, name);
            env.taps(stopper, group, ru!("button-stop")).await;
        }
        if way == "wins a vote" {
            assert_shows_loss(&env.hand(vera), name);
            env.taps(vera, vera, ru!("button-stop")).await;
        }
        env.play_out(&[vera, other]).await;
        assert_shows_loss(&env.last(group), name);
        assert_shows_loss(&env.asks(vera, group, "/score").await, name);
        let ratings = env.board(vera, group, ru!("button-rating")).await;
        assert!(ratings[3].ends_with(RU.board_row(name, "1498", 1)), "{way}: {ratings:?}");
        let table = env.board(vera, group, ru!("button-all-time")).await;
        let lost = RU.board_row(name, "47,8", 1);
        assert!(table.iter().any(|line| line.ends_with(lost)), "{way}: {table:?}");
    }
}

#[tokio::test]
async fn neither_an_early_stop_nor_being_removed_costs_a_rating() {
    let mut env = TestEnv::with(dealing(&["AD | 7S | 8S"]), &[]).await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.sit(group, &[vera, anya, borya], "/new").await;
    env.play(&[(vera, "1"), (anya, "1"), (borya, "0")]).await;
    let question = env.asks(anya, group, "/stop").await;
    assert!(!question.shows_key(&LOSSES) && !question.shows_key(&["counts-lost-to"]));
    env.taps(anya, group, ru!("button-stop")).await;
    assert!(env.board(anya, group, ru!("button-rating")).await[0].shows_first(ru!("top-empty")));

    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.sit(group, &[vera, anya, borya], "/new 1").await;
    env.play(&[(vera, "1"), (anya, "1"), (borya, "1")]).await;
    env.act(|world| world.leave_group(vera, group, anya)).await;
    env.play(&[(anya, "1"), (borya, "1")]).await;
    assert_eq!(
        env.board(anya, group, ru!("button-rating")).await[1],
        RU.board_row("1. Вера", "1501", 1)
    );
}

#[tokio::test]
async fn stats_stay_in_their_chat_whatever_a_button_says() {
    let mut env = TestEnv::for_quick_matches().await;
    let (friday, [anya, borya, vera]) = env.friends().await;
    let gleb = env.person("Глеб", "ru").await;
    let office = env.group("Офис", gleb).await;
    env.quick_match(friday, [anya, borya, vera]).await;
    env.quick_match(office, [gleb, anya, borya]).await;
    env.says(anya, anya, "/new 1").await;
    env.play_out(&[anya]).await;

    let in_office = env.asks(anya, office, "/stats").await;
    assert_shows(
        &in_office,
        lines([ru!("stats-matches", matches = 1), ru!("stats-wins", wins = 0, ..)]),
    );
    assert!(!in_office.text.contains("Вера") && in_office.buttons.is_empty());
    assert_shows(
        &env.asks(anya, anya, "/stats").await,
        lines([ru!("stats-matches", matches = 2), ru!("stats-wins", wins = 1, ..)]),
    );
    for chat in [office, gleb] {
        let data = ["stats:3:people", "sheet:1", "round:1:1", "sheet:3", "round:3:1", "sheet:99"];
        for data in data.map(|page| format!("page:{page}")).into_iter().chain(["export:1".into()]) {
            let before = env.writes(chat).len();
            let toast = env.sends(gleb, &env.last(chat), &data).await.text.unwrap();
            assert!(
                toast.shows_first(ru!("notice-unknown-button")) && env.writes(chat).len() == before,
                "{data}"
            );
        }
    }
    assert!(env.sends(borya, &env.last(borya), "page:stats:1:people").await.text.is_some());
    env.sends(gleb, &env.last(office), "page:stats:1:normal").await;
    assert_eq!(env.last(office).text, in_office.text);
}

#[tokio::test]
async fn the_table_follows_an_upgrade_with_what_was_played_before_the_notice() {
    let mut env = TestEnv::for_quick_matches().await;
    let (_, [anya, borya, vera]) = env.friends().await;
    let old = env.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    env.act(|world| world.add_bot(old, anya)).await;
    env.quick_match(old, [anya, borya, vera]).await;
    let new = env.sandbox.act(|world| world.upgrade(old));
    env.sandbox.act(|world| world.rename(new, "Другое имя"));
    env.quick_match(new, [anya, vera, borya]).await;
    env.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    assert_eq!(
        env.board(anya, new, ru!("button-all-time")).await[1],
        RU.board_row("1. Аня", "51,5", 2)
    );
    assert!(env.board(anya, new, ru!("button-rating")).await[1].shows_last(RU.matches(2)));
    for chat in [new, anya] {
        assert_shows(&env.asks(anya, chat, "/stats").await, ru!("stats-win-streak", now = 2, ..));
    }
}
