//! The page of a person's stats: their own, or another player's within a league.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, Result, Web,
    caller::{Caller, Params},
    league::Tab,
    view::{labels, venue_name},
};
use crate::{
    i18n::{choices, league},
    service::history,
    stats::{Bids, Opposition, Rating, Scores, percent},
    table::{Chat, Language, PersonId},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    name: String,
    /// The kinds of rival against which they have stats.
    tabs: Vec<Tab>,
    matches: u32,
    wins: u32,
    win_share: u32,
    /// The present run, and the best.
    win_streak: [u32; 2],
    exact_streak: [u32; 2],
    unfinished: u32,
    all_bids: BidShares,
    /// Each hand size that they have played, with its bids.
    bids: Vec<(u8, BidShares)>,
    /// Each kind of match, with their mean and best total in it.
    scores: Vec<(String, u64, u16)>,
    /// Each rival's name, and the matches won, drawn and lost.
    rivals: Vec<(String, [u32; 3])>,
    ratings: Vec<RatingChart>,
}

/// In percent of `rounds`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BidShares {
    rounds: u32,
    exact: u32,
    over: u32,
    under: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingChart {
    league: String,
    rating: String,
    /// Before their latest matches, and after each.
    history: Vec<i64>,
}

#[derive(Deserialize)]
pub struct Wanted {
    against: Option<String>,
}

/// Answers `null` if the caller has no stats yet.
pub async fn own(
    State(web): State<Arc<Web>>,
    caller: Caller,
    Params(Wanted { against }): Params<Wanted>,
) -> Result<Json<Option<Stats>>> {
    let (history, Some(person)) = (&web.service.history, caller.id()) else {
        return Ok(Json(None));
    };
    let wanted = against.as_deref().and_then(Opposition::parse);
    let Some(found) = history.stats(Chat::Private(person), person, wanted).await? else {
        return Ok(Json(None));
    };
    let mut stats = Stats::new(caller.language, &found);
    if found.opposition == Opposition::People {
        for places in history.own_places(person, web.service.today()).await? {
            stats.ratings.push(web.chart(&caller, places.league, person, places.rating).await?);
        }
    }
    Ok(Json(Some(stats)))
}

#[derive(Deserialize)]
pub struct WhichPlayer {
    league: i64,
    person: PersonId,
}

pub async fn of_player(
    State(web): State<Arc<Web>>,
    caller: Caller,
    Params(WhichPlayer { league, person }): Params<WhichPlayer>,
) -> Result<Json<Stats>> {
    let league = web.league(&caller, league).await?.ok_or(ApiError::no_league())?;
    let found = web.service.history.league_stats(league, person).await?;
    let found = found.ok_or(ApiError::no_league())?;
    let mut stats = Stats::new(caller.language, &found);
    if let Some(rating) = found.rating {
        stats.ratings.push(web.chart(&caller, league, person, rating).await?);
    }
    Ok(Json(stats))
}

impl Web {
    async fn chart(
        &self,
        Caller { language, .. }: &Caller,
        league: Chat,
        person: PersonId,
        rating: Rating,
    ) -> Result<RatingChart> {
        let history = &self.service.history;
        Ok(RatingChart {
            league: venue_name(*language, &history.venue_of(league).await?),
            rating: league::rating(*language, rating),
            history: history.rating_history(league, person).await?,
        })
    }
}

impl Stats {
    fn new(language: Language, stats: &history::Stats) -> Self {
        let (sums, mut names) = (&stats.sums, labels(language, &stats.everyone()));
        let tab = |&tab: &Opposition| Tab {
            key: tab.to_string(),
            label: choices::opposition(language, tab),
            is_chosen: tab == stats.opposition,
        };
        let by_size = (1..).zip(sums.bids).filter(|(_, bids)| bids.rounds() > 0);
        let score = |one: &Scores| (choices::kind_of_match(language, one), one.mean(), one.best);
        let name = names.remove(0);
        let rivals = names.into_iter().zip(&stats.rivals);
        Self {
            name,
            tabs: stats.oppositions.iter().map(tab).collect(),
            matches: sums.matches,
            wins: sums.wins,
            win_share: percent(sums.wins, sums.matches),
            win_streak: [sums.win_streak.now, sums.win_streak.best],
            exact_streak: [sums.exact_streak.now, sums.exact_streak.best],
            unfinished: sums.unfinished,
            all_bids: sums.all_bids().into(),
            bids: by_size.map(|(size, bids)| (size, bids.into())).collect(),
            scores: sums.commonest_scores().iter().map(score).collect(),
            rivals: rivals.map(|(name, met)| (name, [met.won, met.drawn, met.lost])).collect(),
            ratings: Vec::new(),
        }
    }
}

impl From<Bids> for BidShares {
    fn from(bids: Bids) -> Self {
        let [exact, over, under] =
            [bids.exact, bids.over, bids.under].map(|part| percent(part, bids.rounds()));
        Self { rounds: bids.rounds(), exact, over, under }
    }
}
