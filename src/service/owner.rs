//! What the bot's owners can do. None of it reads a card.

use std::{ops::Range, time::Duration};

use jiff::{SignedDuration, Timestamp, civil::Date};

use super::{Identity, Problem, Result, Service, Snapshot, Usage};
use crate::{
    store::StoreError,
    table::{Actor, Chat, Command, Day, Input, Rejection},
};

/// A match that has changed within this time has people at it.
const IN_PLAY_FOR: SignedDuration = SignedDuration::from_mins(15);
/// A turn at relaxed pace lasts a day, so only a longer silence means that everyone has gone.
const ABANDONED_AFTER: SignedDuration = SignedDuration::from_hours(48);
const WARNING_SHOWN_FOR: Duration = Duration::from_mins(10);
const BUSIEST_OVER: SignedDuration = SignedDuration::from_hours(7 * 24);
const BUSIEST_SHOWN: u8 = 5;

/// The rights of an owner. Only [`Service::owner`] gives one out.
pub struct Owner<'a>(&'a Service);

pub struct UsageReport {
    /// Newest first.
    pub days: Vec<(Day, Usage)>,
    pub in_play: usize,
    pub problems: Vec<Problem>,
}

/// A person or a group, by its Telegram id, and with its name if the bot knows it.
pub struct Account {
    pub telegram_id: i64,
    pub name: Option<AccountName>,
}

pub enum AccountName {
    Person(Identity),
    Group(String),
}

impl Service {
    pub fn owner(&self, telegram_id: i64) -> Option<Owner<'_>> {
        self.policy.owners.contains(&telegram_id).then_some(Owner(self))
    }

    /// Whether an owner has just warned the tables of a restart.
    pub fn is_restart_due(&self) -> bool {
        let warned_at = self.memory.lock().warned_at;
        warned_at.is_some_and(|at| self.clock().uptime() < at + WARNING_SHOWN_FOR)
    }

    /// Frees every seat of a blocked person, or stops every table of a blocked group.
    async fn clear_tables_of(&self, chat: Chat) -> Result<()> {
        let (tables, input) = match chat {
            Chat::Private(person) => {
                (self.store.open_tables_of(person).await?, Input::LeaveForGood(person))
            }
            Chat::Group(group) => {
                let stop = Command::Stop { lobby_only: false };
                let input = Input::Command(Actor::anonymous_admin(group), stop);
                (self.store.live_tables_of(group).await?, input)
            }
        };
        self.apply_to_all(tables, input).await
    }
}

impl Owner<'_> {
    pub async fn usage(&self, days: u8) -> Result<UsageReport> {
        let Self(service) = self;
        let (now, mut day) = (service.clock().now(), service.today());
        let in_play = service.store.matches_active_since(now - IN_PLAY_FOR).await?.len();
        let mut report = UsageReport { days: Vec::new(), in_play, problems: service.problems() };
        for _ in 0..days {
            let span = self.span_of(day).ok_or(StoreError::BadRow)?;
            report.days.push((day, service.store.usage(span, now - ABANDONED_AFTER).await?));
            day = day.previous();
        }
        Ok(report)
    }

    fn span_of(&self, Day(date): Day) -> Option<Range<Timestamp>> {
        let start_of = |date: Date| self.0.policy.zone.to_timestamp(date.into()).ok();
        Some(start_of(date)?..start_of(date.tomorrow().ok()?)?)
    }

    /// The people, and then the groups, with the most matches in the last week, and how many.
    pub async fn busiest(&self) -> Result<Vec<(Account, u32)>> {
        let week = self.0.clock().now() - BUSIEST_OVER..Timestamp::MAX;
        let mut busiest = Vec::new();
        for (telegram_id, matches) in self.0.store.busiest(week, BUSIEST_SHOWN).await? {
            busiest.push((self.account(telegram_id).await?, matches));
        }
        Ok(busiest)
    }

    pub async fn blocked(&self) -> Result<Vec<Account>> {
        let (ids, mut accounts) = (self.0.blocked.read().clone(), Vec::new());
        for telegram_id in ids {
            accounts.push(self.account(telegram_id).await?);
        }
        Ok(accounts)
    }

    pub async fn block(&self, telegram_id: i64) -> Result<Account> {
        if self.0.owner(telegram_id).is_some() {
            return Err(Rejection::BlockingOwner.into());
        }
        let blocking = self.0.with_seating(async move |service| {
            service.store.block(telegram_id).await?;
            service.blocked.write().insert(telegram_id);
            match service.people.find_chat(telegram_id).await? {
                Some(chat) => service.clear_tables_of(chat).await,
                None => Ok(()),
            }
        });
        blocking.await?;
        self.account(telegram_id).await
    }

    pub async fn unblock(&self, telegram_id: i64) -> Result<Account> {
        let unblocking = self.0.with_seating(async move |service| {
            let freed = service.store.unblock(telegram_id).await?;
            service.blocked.write().retain(|id| !freed.contains(id));
            if freed.is_empty() { Err(Rejection::NotBlocked.into()) } else { Ok(()) }
        });
        unblocking.await?;
        self.account(telegram_id).await
    }

    /// Has the graphic table warn of a restart. Returns the matches in play, for the chat to warn too.
    pub async fn warn_of_restart(&self) -> Result<Vec<Snapshot>> {
        let Self(service) = self;
        let ids = service.store.matches_active_since(service.clock().now() - IN_PLAY_FOR).await?;
        let tables = service.open_tables(ids).await?;
        service.memory.lock().warned_at = Some(service.clock().uptime());
        Ok(tables.into_iter().map(Snapshot).collect())
    }

    async fn account(&self, telegram_id: i64) -> Result<Account> {
        let Service { people, store, .. } = self.0;
        let name = match people.find_chat(telegram_id).await? {
            Some(Chat::Private(person)) => {
                Some(AccountName::Person(people.identity(person).await?))
            }
            Some(Chat::Group(group)) => Some(AccountName::Group(store.group(group).await?.title)),
            None => None,
        };
        Ok(Account { telegram_id, name })
    }
}
