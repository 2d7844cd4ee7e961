//! Databases that earlier schemas wrote open whole, and play on.
//!
//! Each `tests/data/schema-N.sqlite` holds [`an_evening`], as the bot stored it under that schema.
//! After adding a migration, add its file: `SAVE_DATABASE=tests/data/schema-N.sqlite cargo test todays_database`.

use std::{env, fs, path::Path};

use crate::{cues::listed, matches::replayed, stage::*};

/// The sandbox numbers its chats in order, so these have the same ids in every run.
struct Cast {
    friday: i64,
    sunday: i64,
    friends: [i64; 3],
    gleb: i64,
    dina: i64,
    monday: i64,
    /// Three players, one who takes over, and one who waits.
    club: [i64; 5],
    lev: i64,
}

async fn cast(stage: &mut Stage) -> Cast {
    let (friday, friends) = stage.friends().await;
    let gleb = stage.person("Gleb", "en").await;
    let sunday = stage.group("Sunday", gleb).await;
    let dina = stage.person("Dina", "en").await;
    let mut club = [0; 5];
    for (person, name) in club.iter_mut().zip(["Егор", "Жанна", "Зина", "Иван", "Катя"])
    {
        *person = stage.person(name, "ru").await;
    }
    let monday = stage.group("Понедельник", club[4]).await;
    let lev = stage.person("Лев", "ru").await;
    Cast { friday, sunday, friends, gleb, dina, monday, club, lev }
}

/// Leaves a finished group match, a finished solo game, a stopped one, a lobby, and a match in its
/// third round that still owes the group its second. From schema 2 on, the lobby is cut off from its
/// group, and one more solo game waits for a player who has blocked the bot. From schema 3 on, a relaxed
/// match with wild sixes has a seat that changed hands, a pause, a vote and someone in line. From schema 4
/// on, the solo games are against experts, and the finished one has had a hint. From schema 5 on, every
/// match has a commitment, someone has been erased after a game, and a lesson is half done. From schema 6 on,
/// the bot has been private, and someone who sat nowhere has used it in a listed group.
async fn an_evening(stage: &mut Stage) {
    let Cast { friday, sunday, friends, gleb, dina, monday, club, lev } = cast(stage).await;
    stage.sit(friday, &friends, "/new 2").await;
    stage.play_out(&friends).await;
    stage.says(gleb, gleb, "/new 1").await;
    stage.taps(gleb, gleb, "Expert").await;
    stage.taps(gleb, gleb, "💡 Hint").await;
    stage.taps(gleb, gleb, "💡 Show the hint").await;
    stage.play_out(&[gleb]).await;
    stage.says(gleb, gleb, "/new").await;
    stage.one_moves(&[gleb]).await;
    stage.says(gleb, gleb, "/stop").await;
    stage.taps(gleb, gleb, "Yes, stop").await;
    stage.says(gleb, sunday, "/new 1").await;
    stage.sit(friday, &friends, "/new 3").await;
    for taps in 0..13 {
        if taps == 4 {
            stage.act(|world| world.flood(friday, std::time::Duration::from_secs(600))).await;
        }
        assert!(stage.one_moves(&friends).await);
    }
    stage.act(|world| world.mute_bot(sunday, gleb, true)).await;
    stage.says(dina, dina, "/new 1").await;
    stage.act(|world| world.block_bot(dina, true)).await;
    let [egor, zhanna, zina, ivan, katya] = club;
    stage.sit_choosing(monday, &club[..3], "/new 2", &["С шахами", "Не спеша"]).await;
    stage.one_moves(&[egor]).await;
    stage.says(egor, monday, "/leave").await;
    stage.says(ivan, monday, "/join").await;
    stage.taps(katya, monday, "⏳ Жду следующую партию").await;
    stage.says(zhanna, monday, "/pause").await;
    stage.says(zina, monday, "/stop").await;
    stage.taps(zina, monday, "Да, остановить").await;
    stage.says(lev, lev, "/learn").await;
    stage.play(&[(lev, "1"), (lev, "1")]).await;
    let erased = stage.person("Мила", "ru").await;
    stage.says(erased, erased, "/new 1").await;
    stage.play_out(&[erased]).await;
    stage.forget(erased).await;
    stage.allow(&[friday, sunday, monday, gleb, dina]).await;
    stage.says(lev, monday, "/rules").await;
    stage.shut_down().await;
}

async fn plays_on(database: &Path, schema: usize) {
    let mut stage = Stage::new().await;
    let Cast { friday, sunday, friends: friends @ [anya, ..], gleb, dina, monday, club, lev } =
        cast(&mut stage).await;
    stage.shut_down().await;
    // The stored ids name messages that this Telegram does not have.
    for chat in [friday, sunday, gleb, dina, monday, lev].into_iter().chain(friends).chain(club) {
        stage.sandbox.act(|world| world.skip_message_ids(chat, 100));
        stage.messages(chat).iter().for_each(|m| stage.sandbox.act(|w| w.delete(chat, m.id)));
    }
    fs::copy(database, stage.database_file()).unwrap();
    // The lock tells of the run above, so the file would be taken for a backup.
    fs::remove_file(stage.database_file().with_extension("db-lock")).unwrap();
    stage.restart().await;

    let [owed, live] = &stage.messages(friday)[..] else { panic!("{}", stage.transcript(friday)) };
    assert!(owed.text.starts_with("Кон 2 из 6") && owed.buttons.is_empty());
    assert_shows(live, "Кон 3 из 6");
    let export = stage.asks(anya, friday, "/export").await;
    assert_eq!(replayed(&export).1.totals().0, [56, 8, 60]);
    assert_eq!(export.file.unwrap().1.contains("commitment"), schema >= 5);
    assert_shows(&stage.asks(anya, friday, "/top").await, "🥇 Вера — 3 оч. · 1 партия\n🥈 Аня — 1");
    assert_shows(&stage.asks(anya, anya, "/top").await, "Рейтинг: 1500 (партий пока мало)");
    assert_shows(&stage.asks(anya, anya, "/stats").await, "4 кона · 1 партия\n— в среднем 56,");
    let (_, results) = stage.asks(anya, friday, "/export csv").await.file.unwrap();
    assert!(results.contains(";Аня;56;2;3\r\n"), "{results}");
    let stats = stage.asks(gleb, gleb, "/stats").await;
    assert_shows(&stats, if schema >= 4 { "Bots: expert" } else { "Bots: normal" });
    assert_shows(&stats, "Unfinished: 1");
    let history = stage.asks(gleb, gleb, "/history").await;
    assert_shows(&history, "unfinished: 1 of 22 played");
    assert_eq!(listed(&history), 2);
    assert_eq!(history.text.contains("Bots: expert · 💡 with hints"), schema >= 4);
    assert_eq!(history.text.contains("Bots:"), schema >= 4);
    assert_shows(&stage.asks(anya, anya, "/review").await, "Ваших решений: ");

    assert_eq!(stage.play_out(&friends).await, 23);
    assert_shows(&stage.last(friday), "Партия окончена");
    assert_eq!(listed(&stage.asks(anya, friday, "/history").await), 2);

    stage.says(anya, sunday, "/join").await;
    stage.says(gleb, sunday, "/begin").await;
    assert_eq!(stage.play_out(&[gleb, anya]).await, 4);
    assert_shows(&stage.last(sunday), "The match is over");

    stage.says(dina, dina, "/start").await;
    assert_eq!(stage.play_out(&[dina]).await, if schema >= 2 { 2 } else { 0 });

    stage.says(lev, lev, "/learn").await;
    assert_eq!(stage.play_out(&[lev]).await, if schema >= 5 { 10 } else { 12 });

    if schema >= 3 {
        let [egor, zhanna, ..] = club;
        let hand = stage.asks(zhanna, zhanna, "/table").await;
        assert_shows(&hand, "Зина предлагает остановить");
        stage.taps(zhanna, zhanna, "Нет, играем").await;
        stage.taps(zhanna, zhanna, "▶ Продолжить").await;
        stage.play_out(&club).await;
        assert_shows(&stage.last(monday), "• Егор — 1, Иван — ");
        let lobby = stage.asks(egor, monday, "/new").await;
        assert_shows(&lobby, "1. Егор\n2. Катя ⏳ из очереди");
        // Up to schema 6, a lobby's choices were stored as its group's.
        assert_eq!(lobby.text.contains("не спеша\nС шахами"), schema <= 6);
    }

    stage.allow(&[monday]).await;
    assert_eq!(stage.asks(lev, lev, "/help").await.text.contains("закрытый бот"), schema < 6);
}

#[tokio::test]
async fn every_kept_database_plays_on() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for schema in 6..=fs::read_dir(root.join("migrations")).unwrap().count() {
        plays_on(&root.join(format!("tests/data/schema-{schema}.sqlite")), schema).await;
    }
}

#[tokio::test]
async fn todays_database_plays_on() {
    let mut stage = Stage::new().await;
    an_evening(&mut stage).await;
    if let Some(file) = env::var_os("SAVE_DATABASE") {
        fs::copy(stage.database_file(), file).unwrap();
    }
    plays_on(&stage.database_file(), usize::MAX).await;
}
