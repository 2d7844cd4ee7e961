//! The page of a league. The API calls a group's by the group's id, and the caller's own by 0.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, Result, Web,
    caller::{Caller, Params},
    members::Proof,
    view::{labeller, venue_name},
};
use crate::{
    i18n::league,
    service::{
        Identity,
        history::{Honours, OwnPlaces, Top},
    },
    stats::{Board, Month, Rank},
    table::{Chat, GroupId},
};

const OWN: i64 = 0;

/// One of several pages to choose from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tab {
    pub key: String,
    pub label: String,
    pub is_chosen: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct League {
    id: i64,
    title: String,
    leagues: Vec<Tab>,
    boards: Vec<Tab>,
    leaders: Vec<Leader>,
    /// How the board is counted.
    key: String,
    champions: Vec<Honour>,
    records: Vec<Honour>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leader {
    person: i64,
    name: String,
    place: u32,
    value: String,
    matches: u32,
    is_qualified: bool,
    is_me: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Honour {
    name: String,
    /// A month, or a record.
    what: String,
    value: String,
}

#[derive(Deserialize)]
pub struct Wanted {
    league: Option<i64>,
    board: Option<String>,
}

fn id_of(league: Chat) -> i64 {
    league.group().map_or(OWN, |group| group.0)
}

impl Web {
    /// The league with this id, if the caller may see it.
    pub(super) async fn league(&self, caller: &Caller, id: i64) -> Result<Option<Chat>> {
        let Some(person) = caller.id() else { return Ok(None) };
        if id == OWN {
            return Ok(Some(Chat::Private(person)));
        }
        // Only their own groups are put to Telegram, so that no other's id can be probed.
        let league = Chat::Group(GroupId(id));
        let is_open = self.service.history.has_played_in(league, person).await?
            && self.is_member(caller, GroupId(id), Proof::Recent).await?;
        Ok(is_open.then_some(league))
    }

    /// The first of these leagues that the caller may still see.
    async fn first_league(&self, caller: &Caller, own: &[OwnPlaces]) -> Result<Option<Chat>> {
        for places in own {
            if let Some(league) = self.league(caller, id_of(places.league)).await? {
                return Ok(Some(league));
            }
        }
        Ok(None)
    }
}

/// With no league named, it answers with the one that the caller plays in most, or `null` if there is none.
pub async fn show(
    State(web): State<Arc<Web>>,
    caller: Caller,
    Params(wanted): Params<Wanted>,
) -> Result<Json<Option<League>>> {
    let (history, today, language) = (&web.service.history, web.service.today(), caller.language);
    let Some(me) = caller.id() else { return Ok(Json(None)) };
    let own = history.own_places(me, today).await?;
    let chat = match wanted.league {
        Some(id) => Some(web.league(&caller, id).await?.ok_or(ApiError::no_league())?),
        None => web.first_league(&caller, &own).await?,
    };
    let Some(chat) = chat else { return Ok(Json(None)) };
    let board = wanted.board.map_or(Some(Board::Month(Month::of(today))), |key| Board::parse(&key));
    let Top { board, leaders, boards } =
        history.top(chat, board.ok_or(ApiError::bad_request())?, today).await?;
    let honours = history.honours(chat, today).await?;
    let name = labeller(language, leaders.iter().map(|(who, _)| who).chain(honours.people()));
    let leader = |(who, rank): &(Identity, Rank)| Leader {
        person: rank.person.0,
        name: name(who),
        place: rank.place,
        value: league::value(language, board, *rank),
        matches: rank.matches,
        is_qualified: rank.is_qualified,
        is_me: rank.person == me,
    };
    let Honours { champions, records } = &honours;
    let champions = champions.iter().map(|(who, month, rank)| Honour {
        name: name(who),
        what: league::month_and_year(language, *month),
        value: league::value(language, Board::Month(*month), *rank),
    });
    let records = records.iter().map(|(who, record)| Honour {
        name: name(who),
        what: league::feat_name(language, record.feat),
        value: record.value.to_string(),
    });
    let leagues = own.iter().map(|places| Tab {
        key: id_of(places.league).to_string(),
        label: venue_name(language, &places.venue),
        is_chosen: places.league == chat,
    });
    let boards = boards.into_iter().map(|other| Tab {
        key: other.to_string(),
        label: league::board_name(language, other, today),
        is_chosen: other == board,
    });
    Ok(Json(Some(League {
        id: id_of(chat),
        title: venue_name(language, &history.venue_of(chat).await?),
        leagues: leagues.collect(),
        boards: boards.collect(),
        leaders: leaders.iter().map(leader).collect(),
        key: league::key(language, board),
        champions: champions.collect(),
        records: records.collect(),
    })))
}
