//! The routes that explain: a hint, the review and its second tries, and what ending a match early would mean.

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
    game::{self, Seat},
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
    /// Paragraphs, each a list of lines.
    verdict: Vec<Vec<String>>,
}

/// A decision, as its player saw it then.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    /// How many moves of the match came before it.
    from: u16,
    round: Round,
    hand: Vec<String>,
    made: String,
    better: String,
    cost: f32,
    reason: String,
    /// How the chance of making the bid differs, if it does.
    chances: Option<String>,
}

pub async fn review(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
) -> Result<Json<Review>> {
    let actor = web.actor(&caller, id, Proof::Recent).await?;
    let started = web.service.review(actor, id).await?.ok_or(Rejection::TooFast)?;
    let review::Review { mistakes, verdict } = started.await.map_err(|_| Error::Panicked)?;
    let table = web.service.reviewable(actor, id).await?;
    let labels = web.labels(&caller, &table).await?;
    let mistake = |mistake: &review::Mistake| {
        let (view, public) = (&mistake.view, mistake.view.public());
        Mistake {
            from: Seat::ALL.map(|seat| public.moves_by(seat)).iter().sum(),
            round: Round::new(public.rules(), public.round()),
            hand: texts(view.hand()),
            made: mistake.made.to_string(),
            better: mistake.better.to_string(),
            cost: mistake.cost.round(),
            reason: i18n::review::reason(labels.wording(&table), mistake),
            chances: i18n::review::chances(caller.language, mistake),
        }
    };
    Ok(Json(Review {
        decisions: verdict.decisions,
        mistakes: mistakes.iter().map(mistake).collect(),
        verdict: i18n::review::verdict(caller.language, &verdict),
    }))
}

#[derive(Deserialize)]
pub struct RetryRequest {
    from: usize,
    moves: Vec<String>,
}

/// A round that is being played again. The next request repeats its `moves`, and adds one of `legal`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Retry {
    round: Round,
    moves: Vec<String>,
    hand: Vec<String>,
    legal: Vec<String>,
    /// `None` until the round is over.
    outcome: Option<Outcome>,
    /// How it really ended, unless the match was stopped first.
    original: Option<Outcome>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    bid: u8,
    taken: u8,
    points: u16,
}

pub async fn retry(
    State(web): State<Arc<Web>>,
    caller: Caller,
    id: TableId,
    Body(RetryRequest { from, moves }): Body<RetryRequest>,
) -> Result<Json<Retry>> {
    let actor = web.actor(&caller, id, Proof::Recent).await?;
    let moves: Option<_> = moves.iter().map(|choice| choice.parse().ok()).collect();
    let retry = web.service.retry(actor, id, from, moves.ok_or(Rejection::StaleButton)?).await?;
    let outcome = |round: &game::Round| {
        let (score, seat) = (round.score()?, retry.seat);
        Some(Outcome {
            bid: score.bids[seat],
            taken: score.taken[seat],
            points: score.points[seat],
        })
    };
    Ok(Json(Retry {
        round: Round::new(retry.rules, &retry.round),
        moves: retry.moves.iter().map(ToString::to_string).collect(),
        hand: texts(retry.hand),
        legal: retry.legal.iter().map(ToString::to_string).collect(),
        outcome: outcome(&retry.round),
        original: outcome(&retry.original),
    }))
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
