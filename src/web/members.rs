//! Whether a caller belongs to a table's group. Launch data names no chat, so Telegram is asked.

use std::{collections::HashMap, time::Duration};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;

use super::{
    ApiError, Result, Web,
    caller::{Caller, in_private},
};
use crate::{
    runtime::RateLimit,
    table::{Actor, Chat, GroupId, TableId},
};

const ANSWER_WITHIN: Duration = Duration::from_secs(2);
const ANSWER_KEPT: Duration = Duration::from_secs(60);

/// Whether a user is in a group, given the Telegram ids of the group and the user. `None` if Telegram
/// will not say, as it need not to a bot that is no admin.
pub type AskMembership = dyn Fn(i64, i64) -> BoxFuture<'static, Option<bool>> + Send + Sync;

/// What a request needs to know of the caller's membership.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// A recent answer will do, to look.
    Recent,
    Fresh,
}

#[derive(Clone, Copy)]
struct Answer {
    is_member: Option<bool>,
    expires: Duration,
}

pub struct Members {
    ask: Box<AskMembership>,
    /// Telegram's answers by group and user.
    answers: Mutex<HashMap<(i64, i64), Answer>>,
    /// Anyone can name any table, so the questions to Telegram are limited.
    each: RateLimit<i64>,
    everybody: RateLimit<()>,
}

impl Members {
    pub fn new(ask: Box<AskMembership>) -> Self {
        Self {
            ask,
            answers: Mutex::default(),
            each: RateLimit::new(Duration::from_secs(2), 10),
            everybody: RateLimit::new(Duration::from_millis(100), 50),
        }
    }
}

impl Web {
    /// The caller at a table: by their seat if they have one, and else as a member of its group.
    pub(super) async fn actor(&self, caller: &Caller, id: TableId, proof: Proof) -> Result<Actor> {
        match caller.id() {
            Some(person) if self.service.is_seated(person, id).await? => Ok(in_private(person)),
            _ => self.member(caller, id, proof).await,
        }
    }

    /// The caller as a member of a table's group. Someone who is not one has proved only who they are,
    /// and any invitation that they hold.
    pub(super) async fn member(&self, caller: &Caller, id: TableId, proof: Proof) -> Result<Actor> {
        let group = self.service.table_head(id).await?.and_then(|table| table.home.group());
        match group {
            Some(group) if self.is_member(caller, group, proof).await? => Ok(Actor {
                person: caller.id(),
                chat: Chat::Group(group),
                admin: false,
                invited_to: None,
                reachable: true,
                in_app: true,
            }),
            _ => {
                let actor = caller.id().map(in_private).ok_or(ApiError::not_found())?;
                let invited_to = match caller.invitation {
                    Some(code) => self.service.invited_table(code).await?,
                    None => None,
                };
                Ok(Actor { invited_to, ..actor })
            }
        }
    }

    pub(super) async fn is_member(
        &self,
        caller: &Caller,
        group: GroupId,
        proof: Proof,
    ) -> Result<bool> {
        let service = &self.service;
        let Some(chat) = service.people.address(Chat::Group(group)).await? else {
            return Ok(false);
        };
        if !service.serves_group(chat.telegram_id).await? {
            return Ok(false);
        }
        Ok(match (self.ask_telegram(chat.telegram_id, caller.user.id, proof).await, caller.id()) {
            (Some(answer), _) => answer,
            (None, Some(person)) => service.is_noted_member(group, person).await?,
            (None, None) => false,
        })
    }

    async fn ask_telegram(&self, group: i64, user: i64, proof: Proof) -> Option<bool> {
        let (Members { ask, answers, each, everybody }, clock) =
            (&self.members, self.service.clock());
        let now = clock.uptime();
        let kept = answers.lock().get(&(group, user)).copied().filter(|kept| now < kept.expires);
        let is_enough = kept.is_some() && proof == Proof::Recent;
        if is_enough || !each.take(user, now) || !everybody.take((), now) {
            return kept?.is_member;
        }
        let is_member = clock.within(ANSWER_WITHIN, ask(group, user)).await.flatten();
        let mut answers = answers.lock();
        if answers.len() == answers.capacity() {
            answers.retain(|_, kept| now < kept.expires);
        }
        answers.insert((group, user), Answer { is_member, expires: now + ANSWER_KEPT });
        is_member
    }
}
