//! The routes that show a table, change it, or open one.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{extract::State, http::StatusCode};
use serde::Deserialize;

use super::{
    ApiError, Result, Web,
    caller::{Body, Caller, Params, in_private},
    command,
    members::Proof,
    view::View,
};
use crate::{
    service::{self, Error},
    table::{Actor, Command, Home, Rejection, TableId, TableView},
};

/// Shorter than any proxy's patience with a silent request.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub struct Since {
    after: Option<u32>,
}

/// With `after`, it waits for a later version, and answers with the same one if none comes.
pub async fn show(
    State(web): State<Arc<Web>>,
    mut caller: Caller,
    id: TableId,
    Params(Since { after }): Params<Since>,
) -> Result<View> {
    let (service, actor) = (&web.service, web.actor(&caller, id, Proof::Recent).await?);
    let Some(after) = after else {
        return web.view(&caller, &service.attend(actor, id).await?).await;
    };
    let changed = {
        // Thousands of requests wait at once. Passed by value, this future would be stored four times.
        let watching = pin!(service.watch(actor, id, after));
        web.stop.run_until_cancelled(service.clock().within(LONGEST_WAIT, watching)).await.flatten()
    };
    // They may have taken or lost a seat meanwhile.
    caller.load(&web).await?;
    let table = match (web.actor(&caller, id, Proof::Recent).await?, changed) {
        (now, Some(changed)) if now == actor => changed?,
        (now, _) => service.view(now, id).await?,
    };
    web.view(&caller, &table).await
}

pub async fn command(
    State(web): State<Arc<Web>>,
    mut caller: Caller,
    id: TableId,
    Body(command): Body<command::Command>,
) -> Result<View> {
    let mut actor = web.actor(&caller, id, Proof::Fresh).await?;
    let command = command.parse().ok_or(ApiError::bad_request())?;
    if matches!(command, Command::Sit { .. } | Command::Wait) {
        actor = as_player(&web, &mut caller, actor).await?;
    }
    actor.person()?;
    let table = web.service.act(actor, id, command).await?;
    web.view(&caller, &table).await
}

/// Stores a group's member who asks for a seat.
async fn as_player(web: &Web, caller: &mut Caller, actor: Actor) -> Result<Actor> {
    let Some(group) = actor.chat.group() else { return Ok(actor) };
    let person = caller.store(web).await?;
    web.service.note_group_member(group, person).await;
    Ok(Actor { person: Some(person), ..actor })
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Solo,
    Invitation,
    Lesson,
    Daily,
}

#[derive(Deserialize)]
pub struct NewTable {
    #[serde(default)]
    kind: Kind,
    /// The solo game to give up for the new one.
    replaces: Option<TableId>,
}

pub async fn open(
    State(web): State<Arc<Web>>,
    mut caller: Caller,
    Body(NewTable { kind, replaces }): Body<NewTable>,
) -> Result<View> {
    web.limits.admit_new_table(caller.user.id, web.service.clock().uptime())?;
    let person = caller.store(&web).await?;
    let actor = in_private(person);
    if let Some(old) = replaces {
        match web.service.abandon(actor, old).await {
            // A repeat of this request has already ended it.
            Err(Error::Rejected(Rejection::TableGone)) => {}
            abandoned => abandoned?,
        }
    }
    let (service, setup) = (&web.service, web.service.offered_setup(person).await?);
    let opened = match kind {
        Kind::Solo => service.open(actor, Home::Solo(person), setup, None).await,
        Kind::Invitation => service.invite(actor, setup).await,
        Kind::Daily => service.open_daily(actor).await,
        Kind::Lesson => service.open_lesson(actor).await,
    };
    answer_opening(&web, &caller, actor, opened).await
}

pub async fn rematch(State(web): State<Arc<Web>>, mut caller: Caller, id: TableId) -> Result<View> {
    let actor = web.member(&caller, id, Proof::Fresh).await?;
    let home = web.service.view(actor, id).await?.home;
    if home.chat().is_some_and(|chat| chat != actor.chat) {
        return Err(ApiError::new(StatusCode::CONFLICT, "app-rematch-in-group"));
    }
    web.limits.admit_new_table(caller.user.id, web.service.clock().uptime())?;
    let actor = as_player(&web, &mut caller, actor).await?;
    let comments_on = web.service.snapshot(id).await?.comments_on();
    let opened = web.service.rematch(actor, id, home, comments_on).await;
    answer_opening(&web, &caller, actor, opened).await
}

/// If another table is in the way, that is the one they mean: friends tap the same Rematch one after
/// another, and a request may be repeated.
async fn answer_opening(
    web: &Web,
    caller: &Caller,
    actor: Actor,
    opened: std::result::Result<TableView, service::Error>,
) -> Result<View> {
    let table = match opened {
        Err(Error::Rejected(Rejection::LobbyOpen(id))) => {
            web.service.act(actor, id, Command::Sit { any_computer: false }).await?
        }
        Err(Error::Rejected(Rejection::OwnLobbyOpen(id) | Rejection::MatchOn(id))) => {
            web.service.attend(actor, id).await?
        }
        opened => opened?,
    };
    web.view(caller, &table).await
}

/// The page has been hidden, or has left this table.
pub async fn away(State(web): State<Arc<Web>>, caller: Caller, id: TableId) -> StatusCode {
    if let Some(person) = caller.id() {
        web.service.note_closed(person, id).await;
    }
    StatusCode::NO_CONTENT
}
