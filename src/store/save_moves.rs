//! Saving the steps that are nothing but a move, as most are.
//!
//! Each statement is a trip to SQLite's thread, which costs more than the writing. So a trigger does all
//! of their writing, and any number of them take one statement that is its own transaction.

use jiff::Timestamp;
use sqlx::{AssertSqlSafe, Executor, SqliteConnection, query};

use super::{Result, Statement, notation, stamp::STAMP};
use crate::{
    game::Move,
    table::{Event, Step},
};

/// Inserts the [`move_rows`] that are given as JSON.
macro_rules! insert_moves {
    ($rows:literal) => {
        concat!(
            "INSERT INTO moves (match_id, number, seat, choice, author, made_at)
             SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5
             FROM json_each(",
            $rows,
            ")"
        )
    };
}

/// Call it once for the connection that writes.
pub(super) async fn create_trigger(db: &mut SqliteConnection) -> sqlx::Result<()> {
    let script = format!(
        "CREATE TEMP VIEW plain_moves (tables, moves, is_alone) AS SELECT NULL, NULL, NULL;
         CREATE TEMP TRIGGER save_plain_moves INSTEAD OF INSERT ON plain_moves BEGIN
             UPDATE tables SET version = value ->> 1, changed_at = value ->> 2, wake_at = value ->> 3,
                               flow = value ->> 4, restored = 0
             FROM json_each(new.tables) WHERE tables.id = value ->> 0 AND version = (value ->> 1) - 1;
             SELECT RAISE(ABORT, 'a table was changed by another program')
             WHERE changes() <> json_array_length(new.tables);
             {};
             {STAMP} AND new.is_alone;
         END",
        insert_moves!("new.moves")
    );
    db.execute(AssertSqlSafe(script)).await.map(drop)
}

/// Whether the step changes nothing but its match's moves and turn.
pub(super) fn is_plain_move(step: &Step) -> bool {
    let is_plain = |event: &Event| event.is_move() || matches!(event, Event::TrickTaken { .. });
    step.posts.is_empty() && !step.events.is_empty() && step.events.iter().all(is_plain)
}

/// The statement that saves these steps. If it `is_alone`, in no transaction, it also stamps its commit.
pub(super) fn plain_moves(steps: &[&Step], is_alone: bool) -> Statement {
    let row = |Step { table, now, .. }: &&Step| {
        let turn_state = table.match_state().map(|state| notation::json(&state.turn_state));
        let wake_at = table.wake_at().map(Timestamp::as_millisecond);
        (table.id.0, table.version, now.as_millisecond(), wake_at, turn_state)
    };
    let tables = Vec::from_iter(steps.iter().map(row));
    let moves = Vec::from_iter(steps.iter().flat_map(|step| move_rows(step)));
    let insert = query("INSERT INTO plain_moves VALUES (?, ?, ?)");
    insert.bind(notation::json(&tables)).bind(notation::json(&moves)).bind(is_alone)
}

/// Stores the moves of any other step.
pub(super) async fn add_moves(db: &mut SqliteConnection, step: &Step) -> Result<()> {
    let moves = Vec::from_iter(move_rows(step));
    if !moves.is_empty() {
        query(insert_moves!("?")).bind(notation::json(&moves)).execute(db).await?;
    }
    Ok(())
}

fn move_rows(step: &Step) -> impl Iterator<Item = (i64, u16, u8, String, &'static str, i64)> {
    step.events.iter().filter_map(|event| {
        let (number, seat, choice) = match *event {
            Event::BidMade { number, seat, bid } => (number, seat, Move::Bid(bid)),
            Event::CardPlayed { number, seat, play } => (number, seat, Move::Play(play)),
            _ => return None,
        };
        let author = step.table.match_state()?.authors[usize::from(number)].into();
        let made_at = step.now.as_millisecond();
        Some((step.table.id.0, number, seat.number(), choice.to_string(), author, made_at))
    })
}
