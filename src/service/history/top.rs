//! A group's leaderboards, and in private a person's own places in them.

use super::History;
use crate::{
    service::{Identity, Venue},
    stats::{Month, Rating},
    store::{Named, Result, Standing},
    table::{GroupId, Home, PersonId},
};

const MOST_LEADERS: u8 = 20;
const MOST_GROUPS: u8 = 10;

/// One of a group's leaderboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Month(Month),
    AllTime,
    Rating,
}

pub struct Top {
    pub board: Board,
    /// Best first.
    pub leaders: Vec<Leader>,
    /// This month, and before it the last one if it had a match.
    pub months: Vec<Month>,
}

pub struct Leader {
    pub identity: Identity,
    /// Place points, or a rating.
    pub points: i64,
    pub matches: u32,
    pub is_provisional: bool,
}

/// A person's standing in one group. Each pair is their place and their points on that leaderboard.
pub struct OwnPlaces {
    pub venue: Venue,
    pub this_month: Option<(u32, u32)>,
    pub all_time: Option<(u32, u32)>,
    pub rating: Option<Rating>,
}

impl History {
    pub async fn top(&self, group: GroupId, board: Board, now: Month) -> Result<Top> {
        let by_points = |Named { id, name, row: Standing { points, matches } }| Leader {
            identity: Identity::named(PersonId(id), name),
            points: points.into(),
            matches,
            is_provisional: false,
        };
        let by_rating = |Named { id, name, row: rating }: Named<Rating>| Leader {
            identity: Identity::named(PersonId(id), name),
            points: rating.points(),
            matches: rating.matches,
            is_provisional: rating.is_provisional(),
        };
        let month = if let Board::Month(month) = board { Some(month) } else { None };
        let leaders = if board == Board::Rating {
            self.store.ratings(group, MOST_LEADERS).await?.into_iter().map(by_rating).collect()
        } else {
            self.store
                .standings(group, month, MOST_LEADERS)
                .await?
                .into_iter()
                .map(by_points)
                .collect()
        };
        let last = self.store.standings(group, Some(now.previous()), 1).await?;
        let months = last.first().map(|_| now.previous()).into_iter().chain([now]).collect();
        Ok(Top { board, leaders, months })
    }

    /// A person's standing in each of their groups. It names nobody else, since only a group may see
    /// its leaderboards.
    pub async fn own_places(&self, person: PersonId, now: Month) -> Result<Vec<OwnPlaces>> {
        let mut places = Vec::new();
        for group in self.store.groups_of(person, MOST_GROUPS).await? {
            places.push(OwnPlaces {
                venue: self.people.venue(Home::Group { group, topic: None }).await?,
                this_month: self.store.place_of(person, group, Some(now)).await?,
                all_time: self.store.place_of(person, group, None).await?,
                rating: self.store.rating(group, person).await?,
            });
        }
        Ok(places)
    }
}
