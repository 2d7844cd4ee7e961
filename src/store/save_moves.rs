//! Saving the steps that are nothing but a move, as most are. Any number of them take one trip to
//! SQLite's thread, which costs more than the writing.

use jiff::Timestamp;
use sqlx::{SqliteConnection, query};

use super::{Result, StoreError, notation};
use crate::{
    game::Move,
    table::{Event, Step},
};

/// Inserts the [`move_rows`] that this parameter holds as JSON.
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

/// Whether the step changes nothing but its match's moves and turn.
pub(super) fn is_plain_move(step: &Step) -> bool {
    let is_move = |event: &Event| event.is_move();
    step.posts.is_empty()
        && step.events.first().is_some_and(is_move)
        && step
            .events
            .iter()
            .all(|event| is_move(event) || matches!(event, Event::TrickTaken { .. }))
}

pub(super) async fn save_plain_moves(db: &mut SqliteConnection, steps: &[&Step]) -> Result<()> {
    let Some(first) = steps.first() else { return Ok(()) };
    let row = |Step { table, now, .. }: &&Step| {
        let turn_state = table.match_state().map(|state| notation::json(&state.turn_state));
        let wake_at = table.wake_at().map(Timestamp::as_millisecond);
        (table.id.0, table.version, now.as_millisecond(), wake_at, turn_state)
    };
    let tables = Vec::from_iter(steps.iter().map(row));
    let moves = Vec::from_iter(steps.iter().flat_map(|step| move_rows(step)));
    let saved = query(concat!(
        "UPDATE tables SET version = value ->> 1, changed_at = value ->> 2, wake_at = value ->> 3,
                           flow = value ->> 4, restored = 0
         FROM json_each(?1) WHERE tables.id = value ->> 0 AND version = (value ->> 1) - 1;",
        insert_moves!("?2"),
        " WHERE changes() = ?3",
    ));
    let saved = saved.bind(notation::json(&tables)).bind(notation::json(&moves));
    let rows = saved.bind(tables.len() as i64).execute(db).await?.rows_affected();
    match rows as usize == tables.len() + moves.len() {
        true => Ok(()),
        false => Err(StoreError::ChangedElsewhere(first.table.id)),
    }
}

/// Stores the moves of any step.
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
