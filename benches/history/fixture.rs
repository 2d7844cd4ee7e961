//! A bot with many stored matches: a few that it has played, and copies of those with all their moves.

use std::{
    net::{SocketAddr, TcpListener},
    path::Path,
    sync::Arc,
    time::Instant,
};

use alenkin::testing::{
    App, BOT_NAME, Clock, Config, Dependencies, Draw, Sandbox, TOKEN, World, WriteOptions,
};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqliteConnection, query_as, raw_sql,
    sqlite::SqliteConnectOptions,
};
use tempfile::TempDir;

use crate::{copying, text::Shown};

/// The largest hand of each match that is played, and whether it is solo.
const ORIGINALS: [(u8, bool); 7] =
    [(11, false), (11, false), (11, false), (7, false), (4, false), (11, true), (4, true)];
const MEMBERS: usize = 6;

/// Every tenth copy is the busy group's or its members', and each other group has some 160. All
/// are spread over three years. Group `g` has the people from `6g - 5` to `6g`.
const COPYING: &str = "
PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; BEGIN;
CREATE TEMP TABLE copies AS
WITH RECURSIVE counted (n) AS (SELECT 8 UNION ALL SELECT n + 1 FROM counted WHERE n < {count})
SELECT n, 1 + abs(random()) % 7 AS original, abs(random()) % 6 AS turn,
       iif(n % 10 = 0, 1, 2 + n / 10 % ({count} / 250)) AS home,
       1000 * (unixepoch() - ({count} - n) * 3 * 365 * 86400 / {count}) AS time
FROM counted;
INSERT OR IGNORE INTO chats (id, telegram_id, title) SELECT DISTINCT home, -home, 'Клуб' FROM copies;
INSERT OR IGNORE INTO people (id, telegram_id, name)
SELECT 6 * chats.id - value, 6 * chats.id - value, 'Игрок ' || value FROM chats, json_each('[0,1,2,3,4,5]');
";

/// The rows that so many matches would leave in people's stats. Their values are made up, since only
/// their number bears on the time of a query. The leagues are left for a start to count, as after an upgrade.
const SUMS: &str = "
CREATE TEMP VIEW results AS
SELECT match_id, person_id, chat_id, ended_at FROM match_results WHERE person_id NOT NULL AND chat_id NOT NULL
UNION ALL SELECT match_id, person_id, 0, ended_at FROM match_results WHERE person_id NOT NULL;
INSERT OR IGNORE INTO figures
SELECT DISTINCT results.person_id, results.chat_id, opposition, figures
FROM results, (SELECT * FROM figures WHERE person_id = 1 AND chat_id = 0);
REPLACE INTO meetings
SELECT own.person_id, own.chat_id, rival.person_id, count(*), count(*) / 2, count(*) / 3
FROM results AS own JOIN match_results AS rival USING (match_id) WHERE rival.person_id <> own.person_id
GROUP BY 1, 2, 3;
INSERT OR IGNORE INTO players SELECT chat_id, person_id FROM results WHERE chat_id > 0;
DELETE FROM standings; DELETE FROM ratings; DELETE FROM rating_history; DELETE FROM league_news;
INSERT INTO uncounted SELECT ended_at, match_id FROM match_results WHERE seat = 0 AND chat_id NOT NULL;
COMMIT;
";

/// Everyone else makes the first person's try at today's deal, with another total, until 10,000 have.
const ENTRANTS: &str = "
WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 10000)
INSERT OR IGNORE INTO people (id, telegram_id, name) SELECT n, n, 'Игрок' FROM counted;
INSERT INTO daily_entries
SELECT id, day, table_id, abs(random()) % 300, rounds, streak FROM people, daily_entries WHERE id > 1;
";

/// Someone who asks, where, and the ids and times of the matches that they may see there.
pub struct Reader {
    pub name: &'static str,
    pub person: i64,
    /// The id under which the bot stores them.
    pub row: i64,
    pub chat: i64,
    pub matches: Vec<(i64, i64)>,
}

pub struct Fixture {
    pub app: App,
    pub sandbox: Sandbox,
    /// Of the graphic table.
    pub address: SocketAddr,
    pub readers: Vec<Reader>,
    _folder: TempDir,
}

pub fn says(sandbox: &Sandbox, person: i64, chat: i64, command: &str) {
    let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
    sandbox.act(|world| {
        world.write(person, chat, &format!("{name}@{BOT_NAME} {rest}"), WriteOptions::default())
    });
}

async fn start(sandbox: &Sandbox, database: &Path, address: SocketAddr) -> App {
    let config = Config::read(|name| match name {
        "TELOXIDE_TOKEN" => Some(TOKEN.into()),
        "TELOXIDE_API_URL" => Some(sandbox.url().into()),
        "DATABASE_URL" => Some(format!("sqlite://{}", database.display())),
        "ALENKIN_RATE_LIMITS" => Some("off".into()),
        "ALENKIN_APP_URL" => Some("https://bot.example/app/".into()),
        "ALENKIN_APP_LISTEN" => Some(address.to_string()),
        _ => None,
    });
    let dependencies = Dependencies::new(Clock::system(), Arc::new(Draw::fair));
    App::start(config.expect("valid settings"), dependencies).await.expect("a start")
}

async fn settle(sandbox: &Sandbox, app: &App) {
    sandbox.wait_until(World::is_confirmed).await;
    app.settle().await;
}

/// Plays a match out, and returns the milliseconds from its last tap to its picture.
async fn play(sandbox: &Sandbox, app: &App, people: &[i64]) -> u128 {
    let mut tapped_at = Instant::now();
    loop {
        settle(sandbox, app).await;
        let asked = sandbox.look(|world| {
            let mut hands = people.iter().filter_map(|&person| world.messages(person).next_back());
            let hand = hands.find(|hand| hand.asks_for_move())?;
            let is_legal = |label: &str| label.starts_with('▸') || label == "1";
            let button = hand.buttons.iter().flatten().find(|button| is_legal(&button.label))?;
            Some((hand.chat, hand.id, button.data.clone()?))
        });
        let Some((person, hand, data)) = asked else { return tapped_at.elapsed().as_millis() };
        tapped_at = Instant::now();
        sandbox.act(|world| world.tap(person, person, hand, &data));
    }
}

/// Copies the originals' rows, and fills the running sums.
async fn copy(db: &mut SqliteConnection, count: usize) -> sqlx::Result<()> {
    let mut script = COPYING.replace("{count}", &count.to_string());
    script += &copying::script(db, &copying::ENDED, "6 * home - (person_id + turn) % 6").await?;
    script += SUMS;
    // Otherwise the start would take the file for a restored backup.
    script += "PRAGMA journal_mode = WAL;";
    raw_sql(AssertSqlSafe(script)).execute(db).await.map(drop)
}

impl Fixture {
    pub async fn build(count: usize) -> Self {
        let sandbox = Sandbox::start(Clock::system()).await.expect("a free port");
        let folder = tempfile::tempdir().expect("a temporary folder");
        let database = folder.path().join("bench.db");
        let free = TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr());
        let address = free.expect("a free port");
        let app = start(&sandbox, &database, address).await;
        let (mut people, mut groups) = (Vec::new(), Vec::new());
        for number in 0..2 * MEMBERS {
            let person =
                sandbox.act(|world| world.add_person(&format!("Имя {number}"), Some("ru")));
            says(&sandbox, person, person, "/start");
            settle(&sandbox, &app).await;
            people.push(person);
        }
        for admin in [people[0], people[MEMBERS]] {
            let group = sandbox.act(|world| world.add_group("Клуб", admin));
            sandbox.act(|world| world.add_bot(group, admin));
            settle(&sandbox, &app).await;
            groups.push(group);
        }
        let mut pictures = Vec::new();
        for (top, is_solo) in ORIGINALS {
            let (chat, players) =
                if is_solo { (people[0], &people[..1]) } else { (groups[0], &people[..3]) };
            says(&sandbox, players[0], chat, &format!("/new {top}"));
            players[1..].iter().for_each(|&player| says(&sandbox, player, chat, "/join"));
            pictures.extend(Some(play(&sandbox, &app, players).await).filter(|_| top == 11));
        }
        app.stop().await;

        let mut db =
            SqliteConnectOptions::new().filename(&database).connect().await.expect("a database");
        copy(&mut db, count).await.expect("copies");
        let mut readers = Vec::new();
        for (name, person, chat, matches) in [
            (
                "a usual group",
                people[MEMBERS],
                groups[1],
                "SELECT match_id, ended_at FROM match_results WHERE chat_id = 2 AND seat = 0",
            ),
            (
                "a busy group",
                people[0],
                groups[0],
                "SELECT match_id, ended_at FROM match_results WHERE chat_id = 1 AND seat = 0",
            ),
            (
                "in private",
                people[0],
                people[0],
                "SELECT match_id, ended_at FROM appearances WHERE person_id = 1",
            ),
        ] {
            let matches = query_as(matches).fetch_all(&mut db).await.expect("a chat's matches");
            let row = 1 + people.iter().position(|&one| one == person).expect("a person") as i64;
            readers.push(Reader { name, person, row, chat, matches });
        }
        db.close().await.expect("a closed database");

        let started = Instant::now();
        let app = start(&sandbox, &database, address).await;
        println!("Counting {count} matches again takes {} s.", started.elapsed().as_secs());
        says(&sandbox, people[0], people[0], "/daily");
        play(&sandbox, &app, &people[..1]).await;
        app.stop().await;
        let mut db =
            SqliteConnectOptions::new().filename(&database).connect().await.expect("a database");
        raw_sql(ENTRANTS).execute(&mut db).await.expect("entrants");
        db.close().await.expect("a closed database");

        let started = Instant::now();
        let app = start(&sandbox, &database, address).await;
        println!(
            "{count} matches, {} MB: a start takes {} ms.",
            database.metadata().expect("a file").len() / 1_000_000,
            started.elapsed().as_millis()
        );
        println!("From a full match's last tap to its picture: {pictures:?} ms.");
        Self { app, sandbox, address, readers, _folder: folder }
    }
}
