//! Fills a database with copies of a match that the bot has played, each with all its moves.

use std::time::Duration;

use alenkin::testing::{World, WriteOptions};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, query, raw_sql, sqlite::SqliteConnectOptions,
};

use crate::{
    SILENCE, copying,
    load::{Load, Pace},
    players::{Room, round_ends},
};

/// Group `g` has the people from `3g - 2` to `3g`.
const PERSON: &str = "3 * home - 3 + person_id";

/// A load whose bot is stopped, with so many finished matches: a hundred to a group.
pub async fn finished(count: usize) -> Load {
    let mut load = one_table().await;
    load.play(Pace::Flat, |load| load.rooms[0].results > 0).await;
    load.advance(|_| 0).await;
    load.wait_for_silence(SILENCE).await;
    copy(&mut load, &copying::ENDED, count, count / 100).await;
    load
}

/// A load whose bot is stopped, with so many matches half played, each in a group of its own. Those that
/// are in play have their clocks running, and a start must take them up.
pub async fn unfinished(count: usize, is_in_play: bool) -> Load {
    let mut load = one_table().await;
    load.advance(|_| round_ends().last().unwrap_or_default() / 2 + 20).await;
    load.wait_for_silence(SILENCE).await;
    if !is_in_play {
        let Room { people, group, .. } = load.rooms[0];
        load.sandbox.act(|world| world.write(people[0], group, "/pause", WriteOptions::default()));
        // A table counts as at rest after half a minute.
        load.wait_for_silence(Duration::from_secs(35)).await;
    }
    let tables = ["tables", "matches", "seat_holders", "moves", "round_results", "guests"];
    copy(&mut load, &tables, count, count).await;
    load
}

async fn one_table() -> Load {
    let mut load = Load::new().await;
    load.start(false).await;
    load.seat(1).await;
    load
}

/// Copies table 1 until there are `count` like it.
async fn copy(load: &mut Load, tables: &[&str], count: usize, groups: usize) {
    load.kill();
    // Copying so large a file would fall into the span that is measured.
    load.options.has_backups = false;
    let rooms: Vec<_> = (1..groups).map(|_| load.sandbox.act(Room::new)).collect();
    load.sandbox.act(World::forget_updates);
    let copying = async {
        let mut db = SqliteConnectOptions::new().filename(load.database()).connect().await?;
        let unsafe_but_quick = "PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF; BEGIN";
        raw_sql(unsafe_but_quick).execute(&mut db).await?;
        for Room { group, people, .. } in rooms {
            let insert = query("INSERT INTO chats (telegram_id, title) VALUES (?, 'Пятница')");
            insert.bind(group).execute(&mut db).await?;
            for person in people {
                let insert = query(
                    "INSERT INTO people (telegram_id, name, reachable, briefed) VALUES (?, 'Игрок', 1, 1)",
                );
                insert.bind(person).execute(&mut db).await?;
            }
        }
        let script = format!(
            "CREATE TEMP TABLE copies AS
             WITH RECURSIVE counted (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM counted WHERE i + 1 < {count})
             SELECT 2 + i AS n, 1 AS original, 1 + i % {groups} AS home, 1000 * (unixepoch() - i) AS time
             FROM counted; {}
             UPDATE tables SET settled = version WHERE phase = 'over';
             COMMIT; PRAGMA journal_mode = WAL",
            copying::script(&mut db, tables, PERSON).await?
        );
        raw_sql(AssertSqlSafe(script)).execute(&mut db).await?;
        db.close().await
    };
    copying.await.expect("copies");
}
