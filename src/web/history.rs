//! The pages that look back: a person's matches, and one of them with every hand open.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, Result, Web,
    caller::{Caller, Params},
    game::{Round, Score, texts},
    view::{Player, labels, venue_name},
};
use crate::{
    game::Seat,
    service::{
        Bookmark, Cursor,
        history::{self, Listed},
    },
    table::{Chat, TableId},
};

const PAGE: u16 = 20;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    /// Newest first.
    matches: Vec<PastMatch>,
    /// The `before` of the next page, if there is one.
    older: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastMatch {
    id: i64,
    title: String,
    /// In Unix milliseconds.
    ended_at: i64,
    played: u8,
    rounds: u8,
    names: Vec<String>,
    totals: [u16; 3],
    winners: [bool; 3],
}

#[derive(Deserialize)]
pub struct Position {
    before: Option<String>,
}

pub async fn list(
    State(web): State<Arc<Web>>,
    caller: Caller,
    Params(Position { before }): Params<Position>,
) -> Result<Json<History>> {
    let Some(person) = caller.id() else { return Ok(Json(History::default())) };
    let bookmark = |text: String| text.split_once(':').and_then(|(at, id)| Bookmark::parse(at, id));
    let before = before.map(|text| bookmark(text).ok_or(ApiError::bad_request())).transpose()?;
    let cursor = before.map_or(Cursor::Newest, Cursor::Before);
    let listing = web.service.history.listing(Chat::Private(person), cursor, PAGE).await?;
    let past = |listed: Listed| PastMatch {
        id: listed.bookmark.table.0,
        title: venue_name(caller.language, &listed.venue),
        ended_at: listed.bookmark.ended_at,
        played: listed.played,
        rounds: listed.rules.rounds(),
        names: labels(caller.language, &listed.players),
        totals: listed.results.map(|result| result.total),
        winners: listed.results.map(|result| result.won),
    };
    Ok(Json(History {
        matches: listing.matches.into_iter().map(past).collect(),
        older: listing.older.map(|bookmark| bookmark.to_string()),
    }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    title: String,
    players: Vec<Player>,
    /// The reader's seat, if they held it at the end.
    seat: Option<u8>,
    wild: Vec<String>,
    sheet: Vec<Score>,
    /// How many rounds it has if it is played out.
    length: u8,
    /// A stopped match has one more than its sheet.
    rounds: Vec<OpenRound>,
    /// The day whose result it has, if it was a deal of the day.
    day: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenRound {
    round: Round,
    /// As they were dealt.
    hands: [Vec<String>; 3],
}

pub async fn replay(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
) -> Result<Json<Replay>> {
    let person = caller.id().ok_or(ApiError::not_found())?;
    let summary = web.service.history.summary(Chat::Private(person), id).await?;
    let summary = summary.ok_or(ApiError::not_found())?;
    let history::Replay { table, game, .. } = web.service.replay(&summary).await?;
    let (public, labels) = (game.public_view(), web.labels(&caller, &table).await?);
    let rounds = public.rounds().zip(game.deals()).map(|(round, deal)| OpenRound {
        round: Round::new(public.rules(), round),
        hands: Seat::ALL.map(|seat| texts(deal.hand(seat))),
    });
    Ok(Json(Replay {
        players: Player::all(&table, &labels),
        title: labels.title,
        seat: summary.seats.seat_of(person).map(Seat::number),
        wild: texts(public.rules().wild_cards()),
        sheet: Score::all(&summary.sheet),
        length: public.rules().rounds(),
        rounds: rounds.collect(),
        day: summary.daily().map(|day| day.code()),
    }))
}
