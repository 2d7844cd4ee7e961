//! The backups that the bot takes by itself.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use alenkin::testing::{App, TOKEN};

use crate::harness::*;

const DAY: f64 = 24.0 * HOUR;
const RELEASED: &[u8] = include_bytes!("../data/schema-6.sqlite");

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

impl TestEnv {
    fn backup_folder(&self) -> PathBuf {
        self.database_file().with_file_name("backups")
    }

    fn backups(&self) -> Vec<String> {
        names_in(&self.backup_folder())
    }

    fn backups_hold(&self, text: &str) -> bool {
        let mut files =
            self.backups().into_iter().map(|name| fs::read(self.backup_folder().join(name)));
        files
            .any(|bytes| bytes.unwrap().windows(text.len()).any(|window| window == text.as_bytes()))
    }

    /// Puts the released version's database in place, as that version left it.
    async fn downgrade(&mut self) {
        self.shut_down().await;
        fs::write(self.database_file(), RELEASED).unwrap();
        fs::remove_file(self.database_file().with_extension("db-lock")).unwrap();
    }

    async fn failed_start(&self) -> String {
        let config = config(UNUSED_URL, &self.database_file(), &[]);
        App::start(config, self.dependencies.clone()).await.err().unwrap().to_string()
    }
}

#[tokio::test]
async fn one_is_taken_a_day_and_an_erased_name_lasts_as_long_as_privacy_says() {
    let mut env = TestEnv::new().await;
    let borya = env.person("Боря", "ru").await;
    assert_shows(&env.asks(borya, borya, "/privacy").await, ru!("privacy-backups", days = 7));
    env.wait(DAY - 60.0).await;
    env.restart().await;
    assert_eq!(env.backups(), ["test-2026-03-06-193000.db"]);
    env.wait(60.0).await;
    env.forget(borya).await;
    env.idle(6.0 * DAY, DAY).await;
    assert!(env.backups_hold("Боря"));
    env.wait(DAY).await;
    assert!(!env.backups_hold("Боря"));
    assert_eq!(
        env.backups(),
        Vec::from_iter((8..=14).map(|day| format!("test-2026-03-{day:02}-193000.db")))
    );
}

#[tokio::test]
async fn the_folder_and_the_count_are_settings_and_other_files_are_left_alone() {
    let mut env = TestEnv::new().await;
    let (anya, folder) = (env.person("Аня", "ru").await, env.backup_folder().join("far/away"));
    let settings =
        [("ALENKIN_BACKUP_FOLDER", folder.to_str().unwrap()), ("ALENKIN_BACKUPS_KEPT", "2")];
    env.restart_with(&settings).await;
    for name in ["test-2026-03-01.db", "other-2026-03-01-120000.db", ".test-draft"] {
        fs::write(folder.join(name), "").unwrap();
    }
    env.idle(3.0 * DAY, DAY).await;
    let kept = [
        "other-2026-03-01-120000.db",
        "test-2026-03-01.db",
        "test-2026-03-08-193000.db",
        "test-2026-03-09-193000.db",
    ];
    assert_eq!(names_in(&folder), kept);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&folder.join(kept[3]).metadata().unwrap()) & 0o077,
        0
    );
    assert_shows(&env.asks(anya, anya, "/privacy").await, ru!("privacy-backups", days = 2));

    env.restart_with(&[("ALENKIN_BACKUPS_KEPT", "0")]).await;
    env.wait(DAY).await;
    assert_eq!(names_in(&folder), kept);
    assert_shows(&env.asks(anya, anya, "/privacy").await, ru!("privacy-no-backups"));
}

#[tokio::test]
async fn a_match_plays_on_from_one() {
    let (mut env, process) = (TestEnv::new().await, BotProcess::new().await);
    let anya = env.briefed_person("Аня", "ru").await;
    env.says(anya, anya, "/new 2").await;
    env.wait(DAY).await;
    let taps = env.play_out(&[anya]).await;
    env.shut_down().await;
    process.save(format!("DATABASE_URL={}", env.database_file().display()));
    let newest = env.backup_folder().join(env.backups().pop().unwrap());
    assert!(process.run(&["restore", newest.to_str().unwrap()]).await.0);
    env.restart().await;
    env.forget_moves();
    assert_eq!(env.play_out(&[anya]).await, taps);
}

#[tokio::test]
async fn without_room_none_is_taken_or_deleted_and_the_owner_and_the_metrics_say_so() {
    let (mut env, port, free) =
        (TestEnv::new().await, Port::new(), Arc::new(AtomicU64::new(AMPLE_SPACE)));
    let (owner, shared) = (env.owner().await, free.clone());
    env.dependencies.free_space = Arc::new(move |_| Ok(shared.load(Ordering::Relaxed)));
    let listen = port.address.to_string();
    env.restart_with(&[("ALENKIN_MONITOR_LISTEN", &listen), ("ALENKIN_BACKUPS_KEPT", "1")]).await;
    free.store(250_100_000, Ordering::Relaxed);
    env.idle(3.0 * DAY, DAY / 2.0).await;
    env.restart().await;
    assert_eq!(env.backups(), ["test-2026-03-06-193000.db"]);
    assert_eq!(env.alerts(owner, "problem-backup"), 1);
    assert!(env.transcript(owner).contains("must leave 250 MB free, but its disk has 250 MB"));
    let metrics = port.get("metrics").await.1;
    for line in
        ["backup_failing 1", "backup_timestamp_seconds 1772825400", "disk_free_bytes 250100000"]
    {
        assert!(metrics.contains(line), "{metrics}");
    }

    free.store(AMPLE_SPACE, Ordering::Relaxed);
    env.wait(HOUR).await;
    assert_eq!(env.backups(), ["test-2026-03-09-203000.db"]);
    assert!(port.get("metrics").await.1.contains("backup_failing 0"));
}

#[tokio::test]
async fn one_is_given_up_when_another_program_takes_the_room_meanwhile() {
    let mut env = TestEnv::new().await;
    let owner = env.owner().await;
    env.execute(
        "CREATE TABLE ballast AS
         WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 60000)
         SELECT n FROM counted",
    );
    let (draft, has_begun) = (env.backup_folder().join(".test-draft"), AtomicU64::new(0));
    env.dependencies.free_space = Arc::new(move |_| {
        let looks = has_begun.fetch_add(draft.exists().into(), Ordering::Relaxed);
        Ok(if looks == 0 { AMPLE_SPACE } else { 1 })
    });
    env.restart().await;
    env.wait(DAY).await;
    assert_eq!((env.backups().len(), env.alerts(owner, "problem-backup")), (1, 1));
}

#[tokio::test]
async fn a_copy_that_fails_its_check_replaces_none() {
    let mut env = TestEnv::with(seeded(), &[("ALENKIN_BACKUPS_KEPT", "1")]).await;
    let owner = env.owner().await;
    env.execute(
        "CREATE TABLE flawed (n); INSERT INTO flawed VALUES (NULL); PRAGMA writable_schema = ON;
         UPDATE sqlite_schema SET sql = 'CREATE TABLE flawed (n NOT NULL)' WHERE name = 'flawed'",
    );
    env.wait(DAY).await;
    assert_eq!(env.backups(), ["test-2026-03-06-193000.db"]);
    assert_shows(&env.last(owner), "the copy is damaged");
}

#[tokio::test]
async fn a_migration_waits_for_its_backup_which_holds_the_old_schema() {
    let mut env = TestEnv::new().await;
    // The sandbox has none of that database's chats.
    env.fail(|method, _| method.contains("message"), CallFault::Refused);
    env.wait(HOUR).await;
    env.downgrade().await;
    env.dependencies.free_space = free_space(0);
    let refusal = env.failed_start().await;
    assert!(
        refusal.contains("needs an upgrade") && refusal.contains("ALENKIN_BACKUP_FOLDER"),
        "{refusal}"
    );
    assert_eq!(env.count("SELECT max(version) FROM _sqlx_migrations"), 6);

    env.dependencies.free_space = free_space(AMPLE_SPACE);
    env.restart().await;
    env.restart().await;
    assert_eq!(env.backups()[1..], ["test-2026-03-06-203000-before-upgrade.db"]);
    env.shut_down().await;
    fs::copy(env.backup_folder().join(&env.backups()[1]), env.database_file()).unwrap();
    assert_eq!(env.count("SELECT max(version) FROM _sqlx_migrations"), 6);
    assert_eq!(env.count("SELECT count(*) FROM matches WHERE status = 'finished'"), 3);
}

#[tokio::test]
async fn a_migration_that_fails_at_every_start_pushes_no_backups_out() {
    let mut env = TestEnv::new().await;
    env.downgrade().await;
    env.execute("CREATE TABLE reserved_codes (n)");
    for _ in 0..10 {
        env.wait(10.0).await;
        assert!(env.failed_start().await.contains("already exists"));
    }
    // The daily one, the released schema, and the schema at which it sticks.
    assert_eq!(env.backups().len(), 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failure_shows_in_the_log_and_in_check_until_one_succeeds() {
    let mut process = BotProcess::new().await;
    // The free space is the real one here, and memory may have little.
    process.folder = tempfile::tempdir().unwrap();
    let obstacle = process.folder.path().join("backups");
    fs::write(&obstacle, "").unwrap();
    process.start_bot();
    process.until_logged("the backup has failed").await;
    let (has_passed, report) = process.run(&["check"]).await;
    assert!(!has_passed && report.contains("FAULT   backups   none can be written"), "{report}");

    fs::remove_file(obstacle).unwrap();
    let mut db = Database::open(&process.database_file());
    process.until_written(|| db.problems() == 1).await;
    let (has_passed, report) = process.run(&["check"]).await;
    assert!(!has_passed && report.contains("the last one failed"), "{report}");

    process.kill();
    process.start(&format!("TELOXIDE_TOKEN={TOKEN}\nALENKIN_OWNER=5"));
    process.until_written(|| db.problems() == 0).await;
    let (has_passed, report) = process.run(&["check"]).await;
    assert!(has_passed && report.contains("(1 of 7 kept)"), "{report}");
    assert!(report.contains("5 gets no alert until"), "{report}");
}
