//! `/export csv`.

use crate::{figures::stage, stage::*};

#[tokio::test]
async fn the_results_open_in_excel_and_names_stay_text() {
    let mut stage = stage().await;
    let people = [
        stage.person("=1+1", "ru").await,
        stage.person("Ёж; \"Колючий\"", "ru").await,
        stage.person("Ada, Jr", "en").await,
    ];
    let ([first, _, ada], group) = (people, stage.group("@Пятница", people[0]).await);
    assert_shows(&stage.asks(first, group, "/export csv").await, "пока нет");
    stage.quick_match(group, people).await;
    stage.says(ada, ada, "/new 1").await;
    stage.taps(ada, ada, "💡 Hint").await;
    stage.taps(ada, ada, "💡 Show the hint").await;
    stage.play(&[(ada, "1")]).await;
    stage.says(ada, ada, "/stop").await;
    stage.taps(ada, ada, "Yes, stop").await;

    let (name, text) = stage.asks(ada, group, "/export  CSV").await.file.unwrap();
    assert_eq!(name, "alenkin-results-2026-03-06.csv");
    assert_eq!(
        text,
        "\u{feff}Партия;Окончена;Где;Конов;Сыграно конов;Правила;Уровень ботов;Подсказки;Игрок;Очки;Место;Точных заказов\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;'=1+1;40;1;2\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;\"Ёж; \"\"Колючий\"\"\";20;2;2\r\n\
         1;2026-03-06 19:30;'@Пятница;2;2;;;;Ada, Jr;0;3;0\r\n"
    );
    let (_, own) = stage.asks(ada, ada, "/export csv").await.file.unwrap();
    assert_eq!(
        own.lines().nth(4).unwrap(),
        "2,2026-03-06 19:30,Against bots,2,1,,Normal,yes,\"Ada, Jr\",10,,1"
    );
    assert_shows(&stage.asks(ada, ada, "/export pdf").await, "/export csv");
}

#[tokio::test]
async fn a_long_history_comes_in_files_of_a_thousand_matches_that_miss_none() {
    let mut stage = stage().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.quick_match(group, people).await;
    stage.repeat_first_match(1_002).await;
    let newer = stage.asks(anya, group, "/export csv").await.file.unwrap().1;
    stage.taps(anya, group, "Более ранние партии").await;
    assert!(stage.last(group).buttons.is_empty());
    let older = stage.last(group).file.unwrap().1;
    let rows = older.lines().skip(1).chain(newer.lines().skip(1)).step_by(3);
    assert!(rows.map(|row| row.split(';').next().unwrap().parse::<u16>().unwrap()).eq(1..=1_002));
}
