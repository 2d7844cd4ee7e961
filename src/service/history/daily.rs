//! The results of the deal of the day. Cards and bids are only for those who have finished it.

use std::cmp::Reverse;

use super::History;
use crate::{
    game::Cards,
    service::Identity,
    stats::{DailyRank, DailyRound, Field},
    store::{Finished, Named, Result, StoreError},
    table::{DAILY_SEAT, Day, GroupId, PersonId, TableId},
};

const MOST_FRIENDS: u8 = 8;
const MOST_IN_GROUP: u8 = 30;

pub struct DailyResult {
    pub day: Day,
    pub table: TableId,
    /// The days in a row that they have finished, up to this one.
    pub streak: u32,
    /// These three, and a friend's rounds, have an item for each round.
    pub hands: Vec<Cards>,
    pub own: Vec<DailyRound>,
    pub expert: Vec<DailyRound>,
    /// The people whom they play with, best first.
    pub friends: Vec<Identity>,
    pub friends_rounds: Vec<Vec<DailyRound>>,
    pub rank: DailyRank,
    /// It is empty while nobody else has finished.
    pub field: Vec<Field>,
}

/// A line of a group's standings. Anyone there may see it, so it holds no round.
pub struct DailyLeader {
    pub identity: Identity,
    pub total: u16,
    pub streak: u32,
}

impl History {
    /// `None` unless the person has played that day's deal out.
    pub async fn daily_result(&self, person: PersonId, day: Day) -> Result<Option<DailyResult>> {
        let entry = self.store.daily_entry(person, day).await?;
        let Some((table, finished)) = entry.and_then(|one| Some((one.table, one.finished?))) else {
            return Ok(None);
        };
        let deal = self.store.daily_deal(day).await?.ok_or(StoreError::BadRow)?;
        let own = finished.rounds();
        let rank = self.store.daily_rank(day, DailyRound::total(&own)).await?;
        let friend = |Named { id, name, row }: Named<Finished>| {
            (Identity::named(PersonId(id), name), row.rounds())
        };
        let friends = self.store.friends_tries(person, day, MOST_FRIENDS).await?;
        let mut friends = Vec::from_iter(friends.into_iter().map(friend));
        friends.sort_by_key(|(_, rounds)| Reverse(DailyRound::total(rounds)));
        let (friends, friends_rounds) = friends.into_iter().unzip();
        Ok(Some(DailyResult {
            day,
            table,
            streak: finished.streak,
            hands: deal.draw.deals.iter().map(|deal| deal.hand(DAILY_SEAT)).collect(),
            own,
            expert: deal.expert,
            friends,
            friends_rounds,
            rank,
            field: if rank.entrants > 1 { self.store.daily_field(day).await? } else { Vec::new() },
        }))
    }

    /// Best first.
    pub async fn daily_standings(&self, group: GroupId, day: Day) -> Result<Vec<DailyLeader>> {
        let leader = |Named { id, name, row }: Named<Finished>| DailyLeader {
            identity: Identity::named(PersonId(id), name),
            total: DailyRound::total(&row.rounds()),
            streak: row.streak,
        };
        let tries = self.store.group_tries(group, day, MOST_IN_GROUP).await?;
        Ok(tries.into_iter().map(leader).collect())
    }

    /// The days in a row that a person has finished. A day's run holds until that day is over.
    pub async fn daily_streak(&self, person: PersonId, today: Day) -> Result<u32> {
        self.store.daily_streak(person, today).await
    }
}
