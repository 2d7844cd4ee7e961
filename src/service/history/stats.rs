//! A person's stats. In a group they count only what was played there.

use super::History;
use crate::{
    service::Identity,
    stats::{Opposition, PlayerStats},
    store::{Named, Result},
    table::{Chat, PersonId},
};

const MOST_RIVALS: u8 = 5;

pub struct Stats {
    pub person: PersonId,
    pub identity: Identity,
    pub opposition: Opposition,
    pub sums: PlayerStats,
    /// Those whom they have met most often.
    pub rivals: Vec<Rival>,
    /// Every opposition against which they have stats.
    pub oppositions: Vec<Opposition>,
}

pub struct Rival {
    pub identity: Identity,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl History {
    /// A person's stats against the `wanted` opposition, or else against people, or else against the
    /// level that they play the most. `None` if they have no stats that this chat may see.
    pub async fn stats(
        &self,
        chat: Chat,
        person: PersonId,
        wanted: Option<Opposition>,
    ) -> Result<Option<Stats>> {
        if chat.person().is_some_and(|reader| reader != person) {
            return Ok(None);
        }
        let all = self.store.player_stats(person, chat.group()).await?;
        let oppositions =
            Opposition::all().filter(|one| all.iter().any(|(own, _)| own == one)).collect();
        let shown = all.into_iter().max_by_key(|(own, sums)| {
            (Some(*own) == wanted, *own == Opposition::People, sums.all_bids().rounds())
        });
        let Some((opposition, sums)) = shown else { return Ok(None) };
        let mut rivals = Vec::new();
        if opposition == Opposition::People {
            let meetings = self.store.meetings(person, chat.group(), MOST_RIVALS).await?;
            rivals.extend(meetings.into_iter().map(|Named { id, name, row }| Rival {
                identity: Identity::named(PersonId(id), name),
                won: row.won,
                drawn: row.met.saturating_sub(row.won + row.lost),
                lost: row.lost,
            }));
        }
        let identity = Identity::named(person, self.store.person(person).await?.name);
        Ok(Some(Stats { person, identity, opposition, sums, rivals, oppositions }))
    }
}
