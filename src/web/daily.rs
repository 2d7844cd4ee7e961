//! The page of the deal of the day: the way in, or the result.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, BotLink, Result, Web,
    caller::{Caller, Params},
    game::texts,
    view::labels,
};
use crate::{
    i18n::{daily, plain},
    service::DailyStatus,
    stats::DailyRound,
    table::{Day, daily_setup},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Daily {
    title: String,
    /// With `earlier`, another day's deal is still in play.
    #[cfg_attr(test, ts(type = r#""untried" | "playing" | "earlier" | "spent" | "finished""#))]
    status: &'static str,
    /// The days in a row.
    streak: u32,
    result: Option<DailyResult>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyResult {
    table: i64,
    /// The reader, the expert, and then the people whom they play with.
    tries: Vec<Try>,
    /// Where they stand among everybody.
    rank: Vec<String>,
    rounds: Vec<DailyHand>,
    link: String,
    words_to_share: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Try {
    name: String,
    /// Each round's bid, tricks and points.
    rounds: Vec<(u8, u8, u16)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyHand {
    cards: Vec<String>,
    multiplier: u16,
    /// Everybody's mean points and commonest bids, once somebody else has finished.
    field: Option<(u16, String)>,
}

#[derive(Deserialize)]
pub struct Wanted {
    day: Option<u32>,
}

/// Today's, or with `day` the result of a day that the caller has finished.
pub async fn show(
    State(web): State<Arc<Web>>,
    caller: Caller,
    Params(Wanted { day }): Params<Wanted>,
) -> Result<Json<Daily>> {
    let (service, today) = (&web.service, web.service.today());
    if let Some(code) = day {
        let day = Day::from_code(code).ok_or(ApiError::bad_request())?;
        return Ok(Json(web.finished_daily(&caller, day).await?.ok_or(ApiError::not_found())?));
    }
    if let Some(finished) = web.finished_daily(&caller, today).await? {
        return Ok(Json(finished));
    }
    let (status, day) = match service.daily_status(caller.user.id, caller.id()).await? {
        DailyStatus::Untried => ("untried", today),
        DailyStatus::InPlay(_, day) => (if day == today { "playing" } else { "earlier" }, day),
        DailyStatus::Tried => ("spent", today),
    };
    let streak = match caller.id() {
        Some(person) => service.history.daily_streak(person, today).await?,
        None => 0,
    };
    Ok(Json(Daily { title: daily::name(caller.language, day), status, streak, result: None }))
}

impl Web {
    /// `None` unless the caller has played that day's deal out.
    pub(super) async fn finished_daily(&self, caller: &Caller, day: Day) -> Result<Option<Daily>> {
        let (language, Some(person)) = (caller.language, caller.id()) else { return Ok(None) };
        let Some(found) = self.service.history.daily_result(person, day).await? else {
            return Ok(None);
        };
        let names = [plain!(language, "you"), plain!(language, "daily-expert")].into_iter();
        let names = names.chain(labels(language, &found.friends));
        let rounds = [&found.own, &found.expert].into_iter().chain(&found.friends_rounds);
        let one_try = |(name, rounds): (_, &Vec<DailyRound>)| Try {
            name,
            rounds: rounds.iter().map(|round| (round.bid, round.taken, round.points)).collect(),
        };
        let hands = found.hands.iter().enumerate().map(|(at, &cards)| DailyHand {
            cards: texts(cards),
            multiplier: daily_setup().rules.multiplier(at as u8 + 1),
            field: found
                .field
                .get(at)
                .map(|all| (all.mean_points, daily::common_bids(language, all))),
        });
        let result = DailyResult {
            table: found.table.0,
            tries: names.zip(rounds).map(one_try).collect(),
            rank: daily::rank(language, found.rank),
            rounds: hands.collect(),
            link: (self.link)(BotLink::Daily),
            words_to_share: daily::to_share(language, &found),
        };
        let (title, streak) = (daily::name(language, day), found.streak);
        Ok(Some(Daily { title, status: "finished", streak, result: Some(result) }))
    }
}
