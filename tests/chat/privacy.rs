//! `/forget`: nothing of the person stays in the database, and the others lose nothing.

use sqlx::Connection;

use crate::{figures::stage, stage::*};

impl Stage {
    pub async fn forget(&mut self, person: i64) {
        let question = self.asks(person, person, "/forget").await;
        self.taps(person, person, &labels(&question)[0]).await;
    }

    /// Whether this name or this Telegram id is anywhere in the database's files, free space included.
    fn holds_a_trace(&self, name: &str, id: i64) -> bool {
        let files = std::fs::read_dir(self.database_file().parent().unwrap()).unwrap();
        let bytes: Vec<u8> =
            files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        let traces = [name.into(), id.to_string().into_bytes(), id.to_be_bytes()[2..].to_vec()];
        traces.iter().any(|trace| bytes.windows(trace.len()).any(|window| window == trace))
    }
}

#[tokio::test]
async fn an_erased_player_becomes_anonymous_and_the_others_keep_their_results() {
    let mut stage = stage().await;
    let (group, people @ [anya, borya, _]) = stage.friends().await;
    stage.quick_match(group, people).await;
    stage.says(borya, borya, "/settings").await;
    stage.taps(borya, borya, "Не напоминать").await;
    let stats = stage.asks(anya, anya, "/stats").await.text;
    assert!(stage.holds_a_trace("Боря", borya));

    stage.forget(borya).await;
    assert_shows(&stage.last(borya), "Ваши данные удалены");
    assert!(!stage.holds_a_trace("Боря", borya));
    assert_eq!(stage.count("SELECT count(settings) FROM people"), 0);
    assert_eq!(stage.asks(anya, anya, "/stats").await.text, stats.replace("Боря", "Аноним"));
    assert_shows(&stage.asks(anya, group, "/history").await, "Аня — 40 🏆\nАноним — 20\nВера — 0");
    assert_shows(
        &stage.asks(anya, group, "/top").await,
        "🥇 Аня — 3 оч. · 1 партия\n🥈 Аноним — 1",
    );
    for command in ["/export", "/export csv"] {
        let (_, file) = stage.asks(anya, group, command).await.file.unwrap();
        assert!(file.contains("Аноним") && !file.contains("Боря"));
    }
    // He comes back as somebody new.
    assert_shows(&stage.asks(borya, borya, "/history").await, "пока нет");
    assert!(stage.sends(borya, &stage.last(borya), "export:1").await.text.is_some());
}

#[tokio::test]
async fn nothing_that_people_do_just_after_erasing_stores_them_again() {
    let mut stage = stage().await;
    let (group, [_, borya, _]) = stage.friends().await;
    let question = stage.asks(borya, borya, "/forget").await;
    for _ in 0..2 {
        stage.sends(borya, &question, &data(&question, "Да, удалить")).await;
    }
    assert_shows(&stage.asks(borya, borya, "/forget").await, "ничего о вас не хранит");
    assert_shows(&stage.asks(borya, borya, "/privacy").await, "Что хранит бот");
    assert_eq!(
        stage.toast(borya, borya, "Удалить мои данные").await,
        "Бот ничего о вас не хранит."
    );
    stage.act(|world| world.block_bot(borya, true)).await;
    stage.act(|world| world.leave_group(borya, group, borya)).await;
    stage.restart().await;
    assert!(!stage.holds_a_trace("Боря", borya));
}

#[tokio::test]
async fn only_its_own_persons_yes_in_private_erases_anyone() {
    let mut stage = stage().await;
    let (group, [anya, borya, _]) = stage.friends().await;
    assert_shows(&stage.asks(borya, group, "/forget").await, "в личном чате");
    let question = stage.asks(borya, borya, "/forget").await;
    let yes = data(&question, "Да, удалить");
    assert_eq!(stage.toast(borya, borya, "Нет, оставить").await, "Всё остаётся как было.");
    assert_ne!(stage.last(borya), question);
    for (person, chat) in [(anya, anya), (anya, group), (borya, group)] {
        stage.sends(person, &stage.last(chat), &yes).await;
    }
    assert_eq!(stage.count("SELECT count(name) FROM people"), 3);
    stage.forget(borya).await;
    stage.says(borya, borya, "/start").await;
    stage.sends(borya, &question, &yes).await;
    assert_eq!(stage.count("SELECT count(name) FROM people"), 3);
}

#[tokio::test]
async fn erasing_in_mid_match_leaves_no_table_stuck() {
    let mut stage = Stage::new().await;
    let (friday, people @ [anya, borya, vera]) = stage.friends_playing("/new 2").await;
    stage.one_moves(&people).await;
    let mut groups = [0; 3];
    for (group, title) in groups.iter_mut().zip(["Лобби", "Один", "Очередь"]) {
        *group = stage.group(title, anya).await;
    }
    let [lobby, alone, line] = groups;
    stage.sit(lobby, &[anya, borya], "/new 1").await;
    stage.says(borya, alone, "/new").await;
    stage.says(borya, alone, "/begin").await;
    stage.says(vera, line, "/new 1").await;
    stage.says(vera, line, "/begin").await;
    stage.taps(borya, line, "⏳ Жду следующую партию").await;
    stage.says(borya, borya, "/new").await;
    stage.says(borya, borya, "/learn").await;

    assert_shows(&stage.asks(borya, borya, "/forget").await, "Вы выйдете из всех партий");
    stage.taps(borya, borya, "Да, удалить").await;
    stage.wait(1.0).await;
    assert!(!stage.transcript(borya).contains('👉'));
    assert_shows(&stage.last(lobby), "1. Аня\n2. свободно");
    assert_shows(&stage.last(alone), "останавливает партию");
    stage.restart().await;
    stage.play_out(&[anya, vera]).await;
    assert_shows(&stage.last(friday), "Партия окончена");
    assert_shows(&stage.asks(vera, line, "/new").await, "1. Вера\n2. свободно");
    assert_eq!(stage.count("SELECT count(*) FROM posts"), 0);
    assert_eq!(stage.count("SELECT count(*) FROM matches WHERE status = 'playing'"), 0);
    assert!(!stage.holds_a_trace("Боря", borya));
}

#[tokio::test]
async fn an_erasure_during_a_backup_reaches_the_files_once_that_ends() {
    let mut stage = Stage::new().await;
    let borya = stage.person("Боря", "ru").await;
    let mut database = stage.database().await;
    let mut backup = database.begin().await.unwrap();
    sqlx::query("SELECT * FROM people").fetch_all(&mut *backup).await.unwrap();
    stage.forget(borya).await;
    assert_shows(&stage.last(borya), "Ваши данные удалены");
    assert!(stage.holds_a_trace("Боря", borya));
    backup.rollback().await.unwrap();
    stage.wait(1.0).await;
    assert!(!stage.holds_a_trace("Боря", borya));
}
