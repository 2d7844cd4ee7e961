//! `/stats` and `/top`: whose figures, of what, and who may see them.

use crate::{cues::HOUR, stage::*};

const DAY: f64 = 24.0 * HOUR;

/// Every match is two one-card rounds, and seat 0 holds the best card in both.
pub async fn stage() -> Stage {
    Stage::with(dealing(&["AD | 7S | 8S", "KD | 7H | 8H"]), &[]).await
}

impl Stage {
    /// They sit down in this order, and finish with 40, 20 and 0.
    pub async fn quick_match(&mut self, group: i64, [first, second, third]: [i64; 3]) {
        self.sit(group, &[first, second, third], "/new 1").await;
        self.play(&[(first, "1"), (second, "0"), (third, "1")]).await;
        self.play(&[(second, "0"), (third, "1"), (first, "1")]).await;
    }

    /// The lines of the group's board that this button leads to.
    pub async fn board(&mut self, person: i64, group: i64, label: &str) -> Vec<String> {
        self.says(person, group, "/top").await;
        self.taps(person, group, label).await;
        self.last(group).text.split("\n\n").nth(1).unwrap().lines().map(String::from).collect()
    }
}

#[tokio::test]
async fn stats_give_wins_scores_bids_streaks_and_rivals() {
    let mut stage = stage().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    assert_shows(&stage.asks(anya, anya, "/stats").await, "появится после первой партии");
    for order in [[anya, borya, vera], [anya, vera, borya], [vera, borya, anya]] {
        stage.quick_match(group, order).await;
    }
    // Аня takes both tricks on a bid of none, and the other two share the win.
    stage.sit(group, &[anya, borya, vera], "/new 1").await;
    stage.play(&[anya, borya, vera, borya, vera, anya].map(|person| (person, "0"))).await;
    stage.restart().await;
    assert_eq!(
        stage.asks(anya, anya, "/stats").await.text,
        "📊 Аня\nПартии с людьми\n\n\
         Сыграно партий: 4\nПобед: 2 (50%)\nПобед подряд: 0, рекорд 2\n\n\
         Очки в партиях без автоигры\n2 кона · 4 партии\n— в среднем 21, рекорд 40\n\n\
         Точных заказов: 50%\nПодряд: 0, рекорд 4\n\
         Карт Конов Ровно Перебор Недобор\n \
          Все     8   50%     25%     25%\n   \
            1     8   50%     25%     25%\n\n\
         Личные встречи (победы : поражения)\nБоря — 2 : 2\nВера — 2 : 2"
    );
    assert_shows(&stage.asks(borya, group, "/stats").await, "Аня — 2 : 2\nВера — 1 : 2, ничьих 1");
}

#[tokio::test]
async fn lengths_rules_and_levels_stand_apart() {
    let mut stage = stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.quick_match(group, people).await;
    stage.sit_choosing(group, &people, "/new 1", &["Козырь: нужно"]).await;
    stage.play_out(&people).await;
    stage.says(anya, anya, "/new 1").await;
    stage.taps(anya, anya, "Мастер").await;
    stage.play(&[(anya, "1"), (anya, "1")]).await;
    stage.dependencies.draws = seeded();
    stage.restart().await;
    stage.says(anya, anya, "/new 2").await;
    stage.play_out(&[anya]).await;
    // Alone with computers in a group, she plays a solo game too.
    stage.says(anya, group, "/new 1").await;
    stage.says(anya, group, "/begin").await;
    stage.play_out(&[anya]).await;

    let with_people = stage.asks(anya, anya, "/stats").await;
    assert_shows(&with_people, "Сыграно партий: 2\n");
    assert_shows(
        &with_people,
        "2 кона · 1 партия\n— в среднем 40, рекорд 40\n2 кона · 1 партия · Козырь обязателен\n",
    );
    assert_eq!(labels(&with_people), ["✓ С людьми", "Любитель", "Мастер"]);
    stage.taps(anya, anya, "Мастер").await;
    let solo = stage.last(anya);
    assert_eq!(solo.id, with_people.id);
    assert_shows(&solo, "Уровень ботов: мастер\n\nСыграно партий: 2\n");
    assert!(solo.text.contains("4 кона · 1 партия") && !solo.text.contains("Боря"));
    assert_eq!(stage.board(anya, group, "Всё время").await[0].matches("· 2 партии").count(), 1);
}

#[tokio::test]
async fn a_stand_ins_rounds_are_not_the_persons() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    stage.idle(180.0, 15.0).await;
    assert_eq!(stage.moves_by("stand-in"), 1);
    stage.play_out(&people).await;
    let (missed, whole) =
        (stage.asks(anya, group, "/stats").await, stage.asks(borya, group, "/stats").await);
    assert!(
        missed.text.contains(" Все     3 ") && !missed.text.contains("в среднем"),
        "{missed:?}"
    );
    assert!(whole.text.contains(" Все     4 ") && whole.text.contains("в среднем"));
    assert_eq!(stage.board(vera, group, "Рейтинг").await.len(), 3);
}

#[tokio::test]
async fn the_table_is_by_the_month_with_all_time_and_the_rating_a_tap_away() {
    let mut stage = stage().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    assert_shows(&stage.asks(anya, group, "/top").await, "Март 2026\n\nПока пусто");
    stage.quick_match(group, [anya, borya, vera]).await;
    assert_eq!(
        stage.board(anya, group, "Рейтинг").await,
        ["🥇 Аня — 1747? · 1 партия", "🥈 Боря — 1500? · 1 партия", "🥉 Вера — 1253? · 1 партия"]
    );
    stage.wait(26.0 * DAY).await;
    stage.quick_match(group, [vera, borya, anya]).await;
    let top = stage.asks(anya, group, "/top").await;
    assert_shows(
        &top,
        "Апрель 2026\n\n🥇 Вера — 3 оч. · 1 партия\n🥈 Боря — 1 оч. · 1 партия\n3. Аня — 0 оч. · 1 партия",
    );
    assert_eq!(labels(&top), ["Март", "✓ Апрель", "Всё время", "Рейтинг"]);
    assert_eq!(stage.board(anya, group, "Март").await[0], "🥇 Аня — 3 оч. · 1 партия");
    assert_eq!(
        stage.board(anya, group, "Всё время").await,
        ["🥇 Аня — 3 оч. · 2 партии", "🥇 Вера — 3 оч. · 2 партии", "🥉 Боря — 2 оч. · 2 партии"]
    );
    let own = stage.asks(borya, borya, "/top").await;
    assert_shows(
        &own,
        "«Пятница»\nАпрель: 2-е место, очков: 1\nВсё время: 3-е место, очков: 2\nРейтинг: 1500 (партий пока мало)",
    );
    assert!(!own.text.contains("Аня"));
}

#[tokio::test]
async fn beating_computers_raises_no_rating() {
    let mut stage = stage().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    for _ in 0..2 {
        stage.says(anya, group, "/new 1").await;
        stage.says(anya, group, "/begin").await;
        stage.play(&[(anya, "1"), (anya, "1")]).await;
    }
    for board in ["Рейтинг", "Всё время"] {
        assert!(stage.board(anya, group, board).await[0].starts_with("Пока пусто"));
    }
    stage.sit(group, &[anya, borya], "/new 1").await;
    stage.says(anya, group, "/begin").await;
    stage.play(&[(anya, "1"), (borya, "0"), (borya, "0"), (anya, "1")]).await;
    assert_eq!(
        stage.board(anya, group, "Рейтинг").await,
        ["🥇 Аня — 1662? · 1 партия", "🥈 Боря — 1338? · 1 партия"]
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
        let mut stage =
            Stage::with(dealing(&["AD | 7S | 8S", "AD KD | 7S 9S | 8S 10S"]), &[]).await;
        // Аня is the admin. As the triple half begins the loser is last, and on turn.
        let (group, [anya, borya, vera]) = stage.friends().await;
        let loser = if way == "stops it" { anya } else { borya };
        let other = if loser == anya { borya } else { anya };
        let pace = if way == "sits it out" { "Не спеша" } else { "✓ В темпе" };
        stage.sit_choosing(group, &[vera, loser, other], "/new 2", &[pace]).await;
        stage.play(&[(vera, "1"), (loser, "1"), (other, "0")]).await;
        stage
            .play(&[
                (loser, "1"),
                (other, "0"),
                (vera, "2"),
                (loser, "7♠"),
                (other, "8♠"),
                (vera, "Т♦"),
            ])
            .await;
        let name = if loser == anya { "Аня" } else { "Боря" };
        let (mut stoppers, loss) = (Vec::new(), format!("{name} — поражение"));
        match way {
            "leaves" => stage.says(loser, group, "/leave").await,
            "leaves the group" => stage.act(|world| world.leave_group(loser, group, loser)).await,
            "blocks" => stage.act(|world| world.block_bot(loser, true)).await,
            "goes silent" => {
                for _ in 0..2 {
                    stage.idle(105.0, 15.0).await;
                    stage.play_out(&[vera, other]).await;
                }
            }
            "leaves it to be stopped" => {
                stage.says(loser, group, "/leave").await;
                stoppers.push(anya);
            }
            "sits it out" => {
                stage.idle(DAY, 8.0 * HOUR).await;
                stoppers.push(anya);
            }
            _ => stoppers.push(loser),
        }
        for stopper in stoppers {
            assert_shows(&stage.asks(stopper, group, "/stop").await, &loss);
            stage.taps(stopper, group, "Да, остановить").await;
        }
        if way == "wins a vote" {
            assert_shows(&stage.hand(vera), &loss);
            stage.taps(vera, vera, "Да, остановить").await;
        }
        stage.play_out(&[vera, other]).await;
        assert_shows(&stage.last(group), &loss);
        assert_shows(&stage.asks(vera, group, "/score").await, &loss);
        let ratings = stage.board(vera, group, "Рейтинг").await;
        assert!(ratings[2].starts_with(&format!("🥉 {name} — 1253?")), "{way}: {ratings:?}");
        let table = stage.board(vera, group, "Всё время").await;
        assert!(
            table.iter().any(|line| line.contains(&format!("{name} — 0 оч."))),
            "{way}: {table:?}"
        );
    }
}

#[tokio::test]
async fn neither_an_early_stop_nor_being_removed_costs_a_rating() {
    let mut stage = Stage::with(dealing(&["AD | 7S | 8S"]), &[]).await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.sit(group, &[vera, anya, borya], "/new").await;
    stage.play(&[(vera, "1"), (anya, "1"), (borya, "0")]).await;
    assert!(!stage.asks(anya, group, "/stop").await.text.contains("поражение"));
    stage.taps(anya, group, "Да, остановить").await;
    assert!(stage.board(anya, group, "Рейтинг").await[0].starts_with("Пока пусто"));

    let mut stage = self::stage().await;
    let (group, [anya, borya, vera]) = stage.friends().await;
    stage.sit(group, &[vera, anya, borya], "/new 1").await;
    stage.play(&[(vera, "1"), (anya, "1"), (borya, "1")]).await;
    stage.act(|world| world.leave_group(vera, group, anya)).await;
    stage.play(&[(anya, "1"), (borya, "1")]).await;
    assert_eq!(stage.board(anya, group, "Рейтинг").await[0], "🥇 Вера — 1747? · 1 партия");
}

#[tokio::test]
async fn figures_stay_in_their_chat_whatever_a_button_says() {
    let mut stage = stage().await;
    let (friday, [anya, borya, vera]) = stage.friends().await;
    let gleb = stage.person("Глеб", "ru").await;
    let office = stage.group("Офис", gleb).await;
    stage.quick_match(friday, [anya, borya, vera]).await;
    stage.quick_match(office, [gleb, anya, borya]).await;
    stage.says(anya, anya, "/new 1").await;
    stage.play_out(&[anya]).await;

    let in_office = stage.asks(anya, office, "/stats").await;
    assert_shows(&in_office, "Сыграно партий: 1\nПобед: 0");
    assert!(!in_office.text.contains("Вера") && in_office.buttons.is_empty());
    assert_shows(&stage.asks(anya, anya, "/stats").await, "Сыграно партий: 2\nПобед: 1");
    for chat in [office, gleb] {
        let data = ["stats:3:people", "sheet:1", "round:1:1", "sheet:3", "round:3:1", "sheet:99"];
        for data in data.map(|page| format!("page:{page}")).into_iter().chain(["export:1".into()]) {
            let before = stage.writes(chat).len();
            let toast = stage.sends(gleb, &stage.last(chat), &data).await.text.unwrap();
            assert!(
                toast.starts_with("Такой кнопки") && stage.writes(chat).len() == before,
                "{data}"
            );
        }
    }
    assert!(stage.sends(borya, &stage.last(borya), "page:stats:1:people").await.text.is_some());
    stage.sends(gleb, &stage.last(office), "page:stats:1:normal").await;
    assert_eq!(stage.last(office).text, in_office.text);
}

#[tokio::test]
async fn the_table_follows_an_upgrade_with_what_was_played_before_the_notice() {
    let mut stage = stage().await;
    let (_, [anya, borya, vera]) = stage.friends().await;
    let old = stage.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    stage.act(|world| world.add_bot(old, anya)).await;
    stage.quick_match(old, [anya, borya, vera]).await;
    let new = stage.sandbox.act(|world| world.upgrade(old));
    stage.sandbox.act(|world| world.rename(new, "Другое имя"));
    stage.quick_match(new, [anya, vera, borya]).await;
    stage.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    assert_eq!(stage.board(anya, new, "Всё время").await[0], "🥇 Аня — 6 оч. · 2 партии");
    assert!(stage.board(anya, new, "Рейтинг").await[0].ends_with("2 партии"));
    for chat in [new, anya] {
        assert_shows(&stage.asks(anya, chat, "/stats").await, "Побед подряд: 2");
    }
}
