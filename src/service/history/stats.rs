//! A person's stats. In a league they count only its matches.

use super::History;
use crate::{
    service::Identity,
    stats::{Opposition, PlayerStats, Rating},
    store::{Named, Result},
    table::{Chat, PersonId},
};

const MOST_RIVALS: u8 = 5;

pub struct Stats {
    pub person: PersonId,
    pub identity: Identity,
    pub opposition: Opposition,
    pub sums: PlayerStats,
    /// In a league, against people.
    pub rating: Option<Rating>,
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

impl Stats {
    /// The person and then their rivals, to be labelled together so that namesakes are told apart.
    pub fn everyone(&self) -> Vec<Identity> {
        let rivals = self.rivals.iter().map(|rival| &rival.identity);
        [&self.identity].into_iter().chain(rivals).cloned().collect()
    }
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
        self.stats_within(chat.group().map(Chat::Group), person, wanted).await
    }

    /// A person's stats against people in this chat's league, if they have any.
    pub async fn league_stats(&self, league: Chat, person: PersonId) -> Result<Option<Stats>> {
        let stats = self.stats_within(Some(league), person, None).await?;
        let stats = stats.filter(|stats| stats.opposition == Opposition::People);
        Ok(stats.map(|stats| Stats { oppositions: vec![Opposition::People], ..stats }))
    }

    async fn stats_within(
        &self,
        league: Option<Chat>,
        person: PersonId,
        wanted: Option<Opposition>,
    ) -> Result<Option<Stats>> {
        let all = self.store.player_stats(person, league).await?;
        let oppositions =
            Opposition::all().filter(|one| all.iter().any(|(own, _)| own == one)).collect();
        let shown = all.into_iter().max_by_key(|(own, sums)| {
            (Some(*own) == wanted, *own == Opposition::People, sums.all_bids().rounds())
        });
        let Some((opposition, sums)) = shown else { return Ok(None) };
        let mut rivals = Vec::new();
        if opposition == Opposition::People {
            let meetings = self.store.meetings(person, league, MOST_RIVALS).await?;
            rivals.extend(meetings.into_iter().map(|Named { id, name, row }| Rival {
                identity: Identity::named(PersonId(id), name),
                won: row.won,
                drawn: row.met.saturating_sub(row.won + row.lost),
                lost: row.lost,
            }));
        }
        let rating = match league.filter(|_| opposition == Opposition::People) {
            Some(league) => self.store.rating(league, person).await?,
            None => None,
        };
        let identity = self.people.identity(person).await?;
        Ok(Some(Stats { person, identity, opposition, sums, rating, rivals, oppositions }))
    }
}
