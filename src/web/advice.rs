//! The routes that explain: a hint, the review, and what ending a match early would mean.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    Result, Web,
    caller::{Body, Caller},
    game::{Round, texts},
    members::Proof,
};
use crate::{
    ai::{hint::Reason, review},
    i18n::{self, counting, plain},
    service::Error,
    stats::EndedMatch,
    table::{Rejection, Right, TableId, counts_if_replaced},
};

#[derive(Deserialize)]
pub struct HintRequest {
    turn: u16,
    /// Whether they accept that the stats will record it.
    agreed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    text: String,
    /// `None` if any move will do.
    choice: Option<String>,
}

/// Answers `null` if the caller must agree first.
pub async fn hint(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
    Body(HintRequest { turn, agreed }): Body<HintRequest>,
) -> Result<Json<Option<Hint>>> {
    let actor = web.actor(&caller, id, Proof::Recent).await?;
    let table = web.service.view(actor, id).await?;
    let Some(hint) = web.service.hint(actor, id, turn, agreed).await? else {
        return Ok(Json(None));
    };
    let (labels, own) =
        (web.labels(&caller, &table).await?, table.own().ok_or(Rejection::NotSeated)?);
    Ok(Json(Some(Hint {
        text: i18n::hint::text(labels.wording(&table), &own.cards, &hint),
        choice: (!matches!(hint.reason, Reason::AllAlike)).then(|| hint.choice.to_string()),
    })))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    decisions: usize,
    mistakes: Vec<Mistake>,
}

/// A decision, as its player saw it then.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    round: Round,
    hand: Vec<String>,
    made: String,
    better: String,
    cost: f32,
    /// The chance of making the bid, in percent: after the move made, then after the better one.
    chances: [u8; 2],
}

pub async fn review(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
) -> Result<Json<Review>> {
    let actor = web.actor(&caller, id, Proof::Recent).await?;
    let started = web.service.review(actor, id).await?.ok_or(Rejection::TooFast)?;
    let review::Review { decisions, mistakes } = started.await.map_err(|_| Error::Panicked)?;
    let mistake = |review::Mistake { view, made, better, cost, chances }| Mistake {
        round: Round::new(view.public().rules(), view.public().round()),
        hand: texts(view.hand()),
        made: made.to_string(),
        better: better.to_string(),
        cost: cost.round(),
        chances,
    };
    Ok(Json(Review { decisions, mistakes: mistakes.into_iter().map(mistake).collect() }))
}

/// The lines to show before the caller ends a match, leaves it, or starts their solo game again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Consequences {
    stop: Vec<String>,
    leave: Vec<String>,
    restart: Vec<String>,
}

pub async fn consequences(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
) -> Result<Json<Consequences>> {
    let actor = web.actor(&caller, id, Proof::Recent).await?;
    let (table, language) = (web.service.view(actor, id).await?, caller.language);
    let labels = web.labels(&caller, &table).await?;
    let if_stopped = counting::if_stopped(labels.wording(&table), actor.person).into_lines();
    let needs_vote = !table.access.allows(Right::StopWithNoVote);
    let vote = needs_vote.then(|| plain!(language, "app-stop-by-vote"));
    let leave = EndedMatch::of(&table).zip(actor.person);
    let leave = leave.map(|(ended, me)| counting::of_leaving(language, ended.loses_by_leaving(me)));
    Ok(Json(Consequences {
        stop: vote.into_iter().chain(if_stopped.clone()).collect(),
        leave: Vec::from_iter(leave),
        restart: match table.match_view().is_some_and(|state| counts_if_replaced(&state.public)) {
            true => if_stopped,
            false => vec![plain!(language, "ask-restart-free")],
        },
    }))
}
