//! The leagues. Each belongs to a chat, and only that chat may see it: a group's counts its matches, and
//! a person's own counts the matches by invitation in which they have played.

use super::History;
use crate::{
    service::{Identity, Venue},
    stats::{Board, Month, News, Rank, Rating, Record},
    store::Result,
    table::{Chat, Day, Home, PersonId, Player, TableView},
};

const MOST_LEADERS: usize = 20;
const MOST_GROUPS: u8 = 10;
const MOST_MONTHS: usize = 36;
const MOST_RATINGS: u8 = 100;

pub struct Top {
    pub board: Board,
    /// Best first.
    pub leaders: Vec<(Identity, Rank)>,
    /// The boards to offer. Yesterday and last month are among them only if they had a match.
    pub boards: Vec<Board>,
}

/// A league's champions and records.
pub struct Honours {
    /// The latest first. A month has several lines if its title was shared.
    pub champions: Vec<(Identity, Month, Rank)>,
    pub records: Vec<(Identity, Record)>,
}

impl Honours {
    pub fn people(&self) -> impl Iterator<Item = &Identity> {
        let champions = self.champions.iter().map(|(who, ..)| who);
        champions.chain(self.records.iter().map(|(who, _)| who))
    }
}

/// A person's standing in one league.
pub struct OwnPlaces {
    pub league: Chat,
    pub venue: Venue,
    pub this_month: Option<Rank>,
    pub all_time: Option<Rank>,
    pub rating: Rating,
}

/// What a match has changed in a league, with the identities of the table's participants and the champions.
pub struct NamedNews {
    pub news: News,
    pub players: Vec<Identity>,
}

impl History {
    pub async fn top(&self, league: Chat, board: Board, today: Day) -> Result<Top> {
        let mut leaders = Vec::new();
        for rank in self.store.ranking(league, board).await?.into_iter().take(MOST_LEADERS) {
            leaders.push((self.people.identity(rank.person).await?, rank));
        }
        let month = Month::of(today);
        let mut boards = Vec::new();
        for (past, present) in [
            (Board::Day(today.previous()), Board::Day(today)),
            (Board::Month(month.previous()), Board::Month(month)),
        ] {
            let had_match = !self.store.ranking(league, past).await?.is_empty();
            boards.extend(had_match.then_some(past).into_iter().chain([present]));
        }
        boards.extend([Board::AllTime, Board::Rating]);
        Ok(Top { board, leaders, boards })
    }

    pub async fn honours(&self, league: Chat, today: Day) -> Result<Honours> {
        let (mut champions, mut records) = (Vec::new(), Vec::new());
        let months = self.store.champions(league, Month::of(today)).await?;
        for (month, ranks) in months.into_iter().take(MOST_MONTHS) {
            for rank in ranks {
                champions.push((self.people.identity(rank.person).await?, month, rank));
            }
        }
        for record in self.store.records(league).await? {
            records.push((self.people.identity(record.person).await?, record));
        }
        Ok(Honours { champions, records })
    }

    /// A person's standing in their groups, and then in their own league. It names nobody else.
    pub async fn own_places(&self, person: PersonId, today: Day) -> Result<Vec<OwnPlaces>> {
        let groups = self.store.groups_of(person, MOST_GROUPS).await?;
        let mut places = Vec::new();
        for league in groups.into_iter().map(Chat::Group).chain([Chat::Private(person)]) {
            let Some(rating) = self.store.rating(league, person).await? else { continue };
            let own = |ranking: Vec<Rank>| ranking.into_iter().find(|rank| rank.person == person);
            places.push(OwnPlaces {
                league,
                venue: self.venue_of(league).await?,
                this_month: own(self.store.ranking(league, Board::Month(Month::of(today))).await?),
                all_time: own(self.store.ranking(league, Board::AllTime).await?),
                rating,
            });
        }
        Ok(places)
    }

    pub async fn has_played_in(&self, league: Chat, person: PersonId) -> Result<bool> {
        Ok(self.store.rating(league, person).await?.is_some())
    }

    /// Where a league's matches are played.
    pub async fn venue_of(&self, league: Chat) -> Result<Venue> {
        let home = league.group().map(|group| Home::Group { group, topic: None });
        self.people.venue(home.unwrap_or(Home::Invitation), None).await
    }

    /// A person's rating before their latest matches in a league, and after each of them.
    pub async fn rating_history(&self, league: Chat, person: PersonId) -> Result<Vec<i64>> {
        let ratings = self.store.rating_history(league, person, MOST_RATINGS + 1).await?;
        let is_whole = ratings.len() <= MOST_RATINGS.into();
        Ok(is_whole.then(|| Rating::default().points()).into_iter().chain(ratings).collect())
    }

    /// What a match that is over has changed in the league of its group, or else of its viewer.
    pub async fn news(&self, table: &TableView) -> Result<Option<NamedNews>> {
        let league = match (table.home, table.viewer) {
            (Home::Group { group, .. }, _) => Chat::Group(group),
            (Home::Invitation, Some(viewer)) => Chat::Private(viewer),
            _ => return Ok(None),
        };
        let Some(news) = self.store.league_news(league, table.id).await? else { return Ok(None) };
        let mut players = table.participants();
        for &champion in news.champions.iter().flat_map(|(_, people)| people) {
            let champion = Player::Person(champion);
            players.extend((!players.contains(&champion)).then_some(champion));
        }
        Ok(Some(NamedNews { players: self.people.identities(&players).await?, news }))
    }
}
