//! `/export csv`.

use crate::harness::*;

#[tokio::test]
async fn the_results_open_in_excel_and_names_stay_text() {
    let mut env = TestEnv::for_quick_matches().await;
    let people = [
        env.person("=1+1", "ru").await,
        env.person("Ёж; \"Колючий\"", "ru").await,
        env.person("Ada, Jr", "en").await,
    ];
    let ([first, _, ada], group) = (people, env.group("@Пятница", people[0]).await);
    assert_shows(&env.asks(first, group, "/export csv").await, ru!("history-empty"));
    env.quick_match(group, people).await;
    env.says(ada, ada, "/new 1").await;
    env.taps(ada, ada, en!("button-hint")).await;
    env.taps(ada, ada, en!("button-take-hint")).await;
    env.play(&[(ada, "1")]).await;
    env.says(ada, ada, "/stop").await;
    env.taps(ada, ada, en!("button-stop")).await;

    let (name, text) = env.asks(ada, group, "/export  CSV").await.file.unwrap();
    assert_eq!(name, "alenkin-results-2026-03-06.csv");
    assert_eq!(
        text,
        "\u{feff}Партия;Окончена;Где;Конов;Сыграно конов;Правила;Уровень ботов;Подсказки;Игрок;Очки;Место;Точных заказов\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;'=1+1;40;1;2\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;\"Ёж; \"\"Колючий\"\"\";20;2;2\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;Ada, Jr;0;3;0\r\n"
    );
    let (_, own) = env.asks(ada, ada, "/export csv").await.file.unwrap();
    assert_eq!(
        own.lines().nth(4).unwrap(),
        "2,2026-03-06 19:30,Against bots,2,1,,Normal,yes,\"Ada, Jr\",10,,1"
    );
    assert_shows(&env.asks(ada, ada, "/export pdf").await, "/export csv");
}

#[tokio::test]
async fn a_long_history_comes_in_files_of_a_thousand_matches_that_miss_none() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.quick_match(group, people).await;
    env.repeat_first_match(1_002).await;
    let newer = env.asks(anya, group, "/export csv").await.file.unwrap().1;
    env.taps(anya, group, ru!("button-csv-earlier")).await;
    assert!(env.last(group).buttons.is_empty());
    let older = env.last(group).file.unwrap().1;
    let rows = older.lines().skip(1).chain(newer.lines().skip(1)).step_by(3);
    assert!(rows.map(|row| row.split(';').next().unwrap().parse::<u16>().unwrap()).eq(1..=1_002));
}
