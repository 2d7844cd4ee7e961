//! `alenkin check`.

use std::fs;

use alenkin::testing::{TOKEN, World};
use sqlx::{Connection, Executor};

use crate::harness::*;

async fn assert_finds(process: &BotProcess, passes: bool, lines: &[&str]) {
    let (has_passed, report) = process.run(&["check"]).await;
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(has_passed == passes && lines.iter().all(|line| words.contains(line)), "{report}");
    assert!(!report.contains(TOKEN.split_once(':').unwrap().1), "{report}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_sound_set_up_passes_and_is_left_as_it_was() {
    let (mut process, port) = (BotProcess::new().await, Port::new());
    let from_notepad = format!("\u{feff}export TELOXIDE_TOKEN = \"{TOKEN}\"\r\n");
    process.save(from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let lines =
        ["will be created", "ok token it is that of @alenkin_sandbox_bot", "by long polling"];
    assert_finds(&process, true, &lines).await;
    assert_eq!(fs::read_dir(&process.folder).unwrap().count(), 1);

    process.start_with(&format!("ALENKIN_MONITOR_LISTEN={}", port.address));
    let ada = process.person("Ada").await;
    assert_finds(&process, true, &["is whole (matches: 0); a bot is running on it"]).await;
    process.says(ada, ada, "/rules");
    process.until_shown(ada, en!("rules")).await;
    assert!(!process.has_logged_conflict(), "{}", process.log());
}

#[tokio::test(flavor = "multi_thread")]
async fn every_fault_is_named_with_its_remedy() {
    let process = BotProcess::new().await;
    let (closed, taken) = (Port::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    process.save("ALENKIN_LANGUAGE=de\nALENKIN_TIMEZONE=Moscow\nALENKIN_ALOWED_CHATS=1");
    let lines = [
        "FAULT settings TELOXIDE_TOKEN is not set: get a token from @BotFather",
        "FAULT settings ALENKIN_LANGUAGE is not valid: set it to ru or en",
        "FAULT settings ALENKIN_TIMEZONE is not valid",
        "did you mean ALENKIN_ALLOWED_CHATS?",
        "warning token not tested",
        "3 faults were found",
    ];
    assert_finds(&process, false, &lines).await;

    for (setting, passes, line) in [
        ("TELOXIDE_TOKEN=1:old".into(), false, "copy TELOXIDE_TOKEN from @BotFather again"),
        (format!("TELOXIDE_API_URL={}", closed.url()), false, "or set TELOXIDE_PROXY"),
        ("DATABASE_URL=sqlite://no/such.db".into(), false, "in a folder that exists"),
        ("DATABASE_URL=.env".into(), false, "file is not a database"),
        ("DATABASE_URL=sqlite://a.db?mode=ro".into(), false, "a file that the bot may write"),
        (format!("ALENKIN_MONITOR_LISTEN={}", taken.local_addr().unwrap()), false, "a free port"),
        ("ALENKIN_ALLOWED_CHATS=-5".into(), true, "warning group the bot cannot see -5"),
    ] {
        process.save(format!("TELOXIDE_TOKEN={TOKEN}\n{setting}"));
        assert_finds(&process, passes, &[line]).await;
    }
    process.sandbox.act(World::rival_sets_webhook);
    assert_finds(&process, true, &["warning updates another webhook is set"]).await;
    assert!(process.sandbox.look(World::has_webhook));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_older_a_newer_and_a_damaged_database_are_told_apart_and_left_untouched() {
    let process = BotProcess::new().await;
    process.save(format!("TELOXIDE_TOKEN={TOKEN}"));
    let older = include_bytes!("../data/schema-6.sqlite");
    fs::write(process.database_file(), older).unwrap();
    assert_finds(&process, true, &["this version will upgrade it"]).await;
    assert!(fs::read(process.database_file()).unwrap() == older);

    let mut database = process.database().await;
    let page = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE name = 'moves'");
    let page: u32 = page.fetch_one(&mut database).await.unwrap();
    database
        .execute("INSERT INTO _sqlx_migrations VALUES (9999, '', 0, 1, x'00', 0)")
        .await
        .unwrap();
    database.close().await.unwrap();
    assert_finds(&process, false, &["is from a newer version"]).await;

    let mut damaged = older.to_vec();
    damaged[(page as usize - 1) * 4096..][..4096].fill(7);
    fs::write(process.database_file(), damaged).unwrap();
    assert_finds(&process, false, &["is damaged", "run alenkin restore"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_public_group_that_the_bot_has_left_is_told_from_one_that_it_is_in() {
    let process = BotProcess::new().await;
    let (admin, group) = process.sandbox.act(|world| {
        let admin = world.add_person("Ada", None);
        let group = world.add_group("Friday", admin);
        world.make_public(group);
        (admin, group)
    });
    process.save(format!("TELOXIDE_TOKEN={TOKEN}\nALENKIN_ALLOWED_CHATS={group}"));
    assert_finds(&process, true, &["warning group the bot is not in"]).await;
    process.sandbox.act(|world| world.add_bot(group, admin));
    assert_finds(&process, true, &["ok group the bot is in"]).await;
}
