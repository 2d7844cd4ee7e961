//! Fills a database with copies of a match that the bot has played, each with all its moves.

use std::time::Duration;

use alenkin::testing::{World, WriteOptions};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, query, raw_sql, sqlite::SqliteConnectOptions,
};

use crate::{
    club::{Club, Pace},
    copying,
    venue::{Venue, round_ends},
};

/// Group `g` has the people from `3g - 2` to `3g`.
const PERSON: &str = "3 * home - 3 + person_id";

/// A club whose bot is stopped, with so many finished matches: a hundred to a group.
pub async fn finished(count: usize) -> Club {
    let mut club = one_table().await;
    club.play(Pace::Flat, |club| club.venues[0].results > 0).await;
    club.advance(|_| 0).await;
    club.hear_out(Duration::from_secs(1)).await;
    copy(&mut club, &[&copying::ENDED[..], &["messages"]].concat(), count, count / 100).await;
    club
}

/// A club whose bot is stopped, with so many matches half played, each in a group of its own. Those that
/// are in play have their clocks running, and a start must take them up.
pub async fn unfinished(count: usize, is_in_play: bool) -> Club {
    let mut club = one_table().await;
    club.advance(|_| round_ends().last().unwrap_or_default() / 2 + 20).await;
    club.hear_out(Duration::from_secs(1)).await;
    if !is_in_play {
        let Venue { people, group, .. } = club.venues[0];
        club.sandbox.act(|world| world.write(people[0], group, "/pause", WriteOptions::default()));
        // A table counts as at rest after half a minute.
        club.hear_out(Duration::from_secs(35)).await;
    }
    let tables = ["tables", "matches", "seat_holders", "moves", "round_results", "guests"];
    copy(&mut club, &tables, count, count).await;
    club
}

async fn one_table() -> Club {
    let mut club = Club::new().await;
    club.start(false).await;
    club.seat(1).await;
    club
}

/// Copies table 1 until there are `count` like it.
async fn copy(club: &mut Club, tables: &[&str], count: usize, groups: usize) {
    club.kill();
    let homes: Vec<_> = (1..groups).map(|_| club.sandbox.act(Venue::new)).collect();
    club.sandbox.act(World::forget_updates);
    let copying = async {
        let mut db = SqliteConnectOptions::new().filename(club.database()).connect().await?;
        let unsafe_but_quick = "PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF; BEGIN";
        raw_sql(unsafe_but_quick).execute(&mut db).await?;
        for Venue { group, people, .. } in homes {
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
