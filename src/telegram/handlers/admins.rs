//! Who a group's admins are. Telegram is asked seldom, and requests that wait for it keep their order.

use std::{collections::HashMap, pin::pin, sync::Arc, time::Duration};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::{
    sync::{Mutex as AsyncMutex, OwnedMutexGuard},
    task::coop::unconstrained,
};

use crate::telegram::{Bot, client::retry_for, inbound::Ticket};

/// Leaves time to answer a tap.
const ANSWER_WITHIN: Duration = Duration::from_secs(10);
const LIST_KEPT: Duration = Duration::from_secs(30);
/// A failure is cached too, so that the requests queued behind it do not each wait for a timeout.
const FAILURE_KEPT: Duration = Duration::from_secs(2);

#[derive(Default)]
struct CachedAdmins {
    /// Their Telegram ids, or `None` if Telegram would not say.
    admins: Option<Vec<i64>>,
    until: Duration,
}

/// The cached admins of each group, by its Telegram id. Each lock is fair, so requests get it in order.
#[derive(Default)]
pub struct Admins(Mutex<HashMap<i64, Arc<AsyncMutex<CachedAdmins>>>>);

/// A group's admins. The next request that asks for them waits until this is dropped.
pub struct AdminList(OwnedMutexGuard<CachedAdmins>);

impl AdminList {
    /// `None` if Telegram would not say.
    pub fn has(&self, user: i64) -> Option<bool> {
        Some(self.0.admins.as_ref()?.contains(&user))
    }
}

impl Admins {
    fn lock_of(&self, group: i64, now: Duration) -> Arc<AsyncMutex<CachedAdmins>> {
        let mut groups = self.0.lock();
        if groups.len() == groups.capacity() {
            groups.retain(|_, lock| {
                Arc::strong_count(lock) > 1
                    || lock.try_lock().is_ok_and(|cached| now < cached.until)
            });
        }
        groups.entry(group).or_default().clone()
    }
}

pub async fn list(bot: &Bot, group: i64, ticket: &Ticket) -> AdminList {
    let Bot { api, clock, admins, .. } = bot;
    // Poll once to join the lock's queue before releasing the ticket, so that no later update gets ahead.
    let mut queued = pin!(unconstrained(admins.lock_of(group, clock.uptime()).lock_owned()));
    let mut cached = match (&mut queued).now_or_never() {
        Some(cached) => cached,
        None => {
            ticket.release();
            queued.await
        }
    };
    if clock.uptime() >= cached.until {
        ticket.release();
        let asked = retry_for(clock, ANSWER_WITHIN, || api.admins(group)).await;
        let admins = asked.inspect_err(|why| log::warn!("cannot get a group's admins: {why}")).ok();
        let until = clock.uptime() + if admins.is_some() { LIST_KEPT } else { FAILURE_KEPT };
        *cached = CachedAdmins { admins, until };
    }
    AdminList(cached)
}
