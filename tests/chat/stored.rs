//! Databases of the released schema 6, and of each later one, open whole, and play on.
//!
//! Each `tests/data/schema-N.sqlite` holds what [`write_sample_database`] stored under that schema.
//! After adding a migration, add its file: `SAVE_DATABASE=tests/data/schema-N.sqlite cargo test todays_database`.

use std::{env, fs, path::Path};

use crate::harness::*;

/// The sandbox numbers its chats in order, so these have the same ids in every run.
struct Chats {
    friday: i64,
    sunday: i64,
    friends: [i64; 3],
    gleb: i64,
    dina: i64,
    monday: i64,
    /// Three players, one who takes over, and one who waits.
    mondays_people: [i64; 5],
    lev: i64,
    /// They share no group.
    pair: [i64; 2],
}

async fn create_chats(env: &mut TestEnv) -> Chats {
    let (friday, friends) = env.friends().await;
    let gleb = env.person("Gleb", "en").await;
    let sunday = env.group("Sunday", gleb).await;
    let dina = env.person("Dina", "en").await;
    let mut mondays_people = [0; 5];
    for (person, name) in mondays_people.iter_mut().zip(["Егор", "Жанна", "Зина", "Иван", "Катя"])
    {
        *person = env.person(name, "ru").await;
    }
    let monday = env.group("Понедельник", mondays_people[4]).await;
    let lev = env.person("Лев", "ru").await;
    let pair = [env.person("Нина", "ru").await, env.person("Олег", "ru").await];
    Chats { friday, sunday, friends, gleb, dina, monday, mondays_people, lev, pair }
}

/// Leaves:
/// - a finished group match, and one in its third round that still owes the group its second;
/// - solo games against experts: a finished one with a hint, a stopped one, and one whose player has
///   blocked the bot;
/// - a lobby that is cut off from its group;
/// - a relaxed match with wild sixes, a seat that changed hands, a pause, a vote and a waitlist;
/// - a match by invitation with a remark, and a rematch that waits for an answer;
/// - a deal of the day that was finished, and a reminder;
/// - a lesson that is half done, a person who was erased after a game, and a private bot's visitor.
async fn write_sample_database(env: &mut TestEnv) {
    let Chats { friday, sunday, friends, gleb, dina, monday, mondays_people, lev, pair } =
        create_chats(env).await;
    env.sit(friday, &friends, "/new 2").await;
    env.play_out(&friends).await;
    env.says(gleb, gleb, "/new 1").await;
    env.taps(gleb, gleb, en!("choice-expert")).await;
    env.taps(gleb, gleb, en!("button-hint")).await;
    env.taps(gleb, gleb, en!("button-take-hint")).await;
    env.play_out(&[gleb]).await;
    env.says(gleb, gleb, "/new").await;
    env.make_move(&[gleb]).await;
    env.says(gleb, gleb, "/stop").await;
    env.taps(gleb, gleb, en!("button-stop")).await;
    env.says(gleb, sunday, "/new 1").await;
    env.sit(friday, &friends, "/new 3").await;
    for taps in 0..13 {
        if taps == 4 {
            env.act(|world| world.flood(friday, std::time::Duration::from_secs(600))).await;
        }
        assert!(env.make_move(&friends).await);
    }
    env.act(|world| world.mute_bot(sunday, gleb, true)).await;
    env.says(dina, dina, "/new 1").await;
    env.act(|world| world.block_bot(dina, true)).await;
    let [egor, zhanna, zina, ivan, katya] = mondays_people;
    env.sit_choosing(
        monday,
        &mondays_people[..3],
        "/new 2",
        &[ru!("choice-wild-sixes"), ru!("choice-relaxed")],
    )
    .await;
    env.make_move(&[egor]).await;
    env.says(egor, monday, "/leave").await;
    env.says(ivan, monday, "/join").await;
    env.taps(katya, monday, ru!("button-wait")).await;
    env.says(zhanna, monday, "/pause").await;
    env.says(zina, monday, "/stop").await;
    env.taps(zina, monday, ru!("button-stop")).await;
    env.says(lev, lev, "/learn").await;
    env.play(&[(lev, "1"), (lev, "1")]).await;
    env.says(pair[0], pair[0], "/invite 1").await;
    let start = invitation(&env.last(pair[0]));
    env.accept(&start, &pair[1..]).await;
    env.taps(pair[0], pair[0], ru!("button-begin")).await;
    env.taps(pair[1], pair[1], "👏").await;
    env.play_out(&pair).await;
    let result = env.last(pair[0]);
    env.plays_daily(pair[0], "0").await;
    env.taps(pair[0], pair[0], ru!("button-remind")).await;
    env.sends(pair[0], &result, &data(&result, ru!("button-rematch"))).await;
    let erased = env.person("Мила", "ru").await;
    env.says(erased, erased, "/new 1").await;
    env.play_out(&[erased]).await;
    env.forget(erased).await;
    env.allow(&[friday, sunday, monday, gleb, dina]).await;
    env.says(lev, monday, "/rules").await;
    env.shut_down().await;
}

async fn plays_on(database: &Path, schema: usize) {
    let mut env = TestEnv::new().await;
    let Chats {
        friday,
        sunday,
        friends: friends @ [anya, ..],
        gleb,
        dina,
        monday,
        mondays_people,
        lev,
        pair,
    } = create_chats(&mut env).await;
    env.shut_down().await;
    // The stored ids name messages that this Telegram does not have.
    for chat in [friday, sunday, gleb, dina, monday, lev, pair[0], pair[1]]
        .into_iter()
        .chain(friends)
        .chain(mondays_people)
    {
        env.sandbox.act(|world| world.skip_message_ids(chat, 100));
        env.messages(chat).iter().for_each(|m| env.sandbox.act(|w| w.delete(chat, m.id)));
    }
    fs::copy(database, env.database_file()).unwrap();
    // The lock file has the stamp of the run above, so the bot would take the copy for a backup.
    fs::remove_file(env.database_file().with_extension("db-lock")).unwrap();
    env.restart().await;

    if schema >= 9 {
        env.says(pair[1], pair[1], "/table").await;
        env.taps(pair[1], pair[1], ru!("button-accept")).await;
        env.play_out(&pair).await;
        assert_shows(&env.last(pair[0]), ru!("series-title", count = 2));
        let own_league = env.board(pair[0], pair[0], ru!("button-friends-top")).await;
        assert!(own_league[1].shows_last(RU.matches(2)), "{own_league:?}");
    }
    if schema >= 10 {
        env.says(pair[1], pair[1], "/daily").await;
        env.play_out(&pair).await;
        assert_shows(&env.last(pair[1]), ru!("daily-place", entrants = 2, ..));
        assert_shows(&env.last(pair[1]), "Нина — ");
    }

    let [owed, live] = &env.messages(friday)[..] else { panic!("{}", env.transcript(friday)) };
    assert!(owed.shows_first(RU.round(2, 6)) && owed.buttons.is_empty());
    assert_shows(live, RU.round(3, 6));
    let export = env.asks(anya, friday, "/export").await;
    assert_eq!(replayed(&export).1.totals().0, [56, 8, 60]);
    assert!(export.file.unwrap().1.contains("commitment"));
    assert_shows(
        &env.asks(anya, friday, "/top").await,
        // The released version's match is counted again: it weighs 6 tricks, and scores 78, 72 and 0.
        lines([
            RU.board_row("1. Вера", "51,2", 1),
            RU.board_row("2. Аня", "50,9", 1),
            RU.board_row("3. Боря", "47,8", 1),
        ]),
    );
    assert_shows(&env.asks(anya, anya, "/top").await, ru!("top-own-provisional", rating = 1500));
    let records = env.board(anya, friday, ru!("button-honours")).await;
    assert!(records.last().unwrap().ends_with("60 — Вера"), "{records:?}");
    assert_shows(
        &env.asks(anya, anya, "/stats").await,
        lines([dotted([RU.rounds(4), RU.matches(1)]), ru!("stats-score", mean = 56, ..)]),
    );
    let (_, results) = env.asks(anya, friday, "/export csv").await.file.unwrap();
    assert!(results.contains(";Аня;56;2;3\r\n"), "{results}");
    let stats = env.asks(gleb, gleb, "/stats").await;
    assert_shows(&stats, EN.level("expert"));
    assert_shows(&stats, en!("stats-unfinished", count = 1));
    let history = env.asks(gleb, gleb, "/history").await;
    assert_shows(&history, EN.unfinished(1, 22));
    assert_eq!(listed(&history), 2);
    assert!(history.shows(dotted([EN.level("expert"), en!("with-hints")])));
    assert!(history.shows(EN.level(ANY)));
    let review = env.asks(anya, anya, "/review").await;
    let has_found = (1..=3).any(|shown| review.shows(ru!("review-found", shown = shown, ..)));
    assert!(has_found || review.shows(ru!("review-clean", ..)), "{}", review.text);

    assert_eq!(env.play_out(&friends).await, 23);
    assert_shows(&env.last(friday), ru!("match-over"));
    assert_eq!(listed(&env.asks(anya, friday, "/history").await), 2);

    env.says(anya, sunday, "/join").await;
    env.says(gleb, sunday, "/begin").await;
    assert_eq!(env.play_out(&[gleb, anya]).await, 4);
    assert_shows(&env.last(sunday), en!("match-over"));

    env.says(dina, dina, "/start").await;
    assert_eq!(env.play_out(&[dina]).await, 2);

    env.says(lev, lev, "/learn").await;
    assert_eq!(env.play_out(&[lev]).await, 10);

    let [egor, zhanna, ..] = mondays_people;
    let hand = env.asks(zhanna, zhanna, "/table").await;
    assert_shows(&hand, ru!("vote-stop", name = "Зина"));
    env.taps(zhanna, zhanna, ru!("button-play-on")).await;
    env.taps(zhanna, zhanna, ru!("button-go-on")).await;
    env.play_out(&mondays_people).await;
    assert_shows(&env.last(monday), "• Егор — 1, Иван — ");
    let lobby = env.asks(egor, monday, "/new").await;
    assert_shows(&lobby, seats(["Егор", ru!("lobby-invited", name = "Катя")]));
    // In schema 6, a lobby's choices were stored as its group's.
    assert_eq!(lobby.shows(lines([ru!("lobby-relaxed"), ru!("rule-wild-sixes")])), schema == 6);

    env.allow(&[monday]).await;
    assert!(!env.asks(lev, lev, "/help").await.shows(ru!("notice-unlisted-person", ..)));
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
    let mut env = TestEnv::new().await;
    write_sample_database(&mut env).await;
    if let Some(file) = env::var_os("SAVE_DATABASE") {
        fs::copy(env.database_file(), file).unwrap();
    }
    plays_on(&env.database_file(), usize::MAX).await;
}
