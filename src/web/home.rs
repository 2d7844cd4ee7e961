//! The home screen: a person's tables and settings.

use std::sync::Arc;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    ApiError, Result, Web,
    caller::{Body, Caller, in_private},
    command::{Choice, choices, parse_setting},
};
use crate::{
    i18n,
    table::{Actor, AlertTiming, Language, Remark, Setting},
};

const PERSONAL: [Setting; 18] = [
    Setting::FourColours(false),
    Setting::FourColours(true),
    Setting::ReducedMotion(false),
    Setting::ReducedMotion(true),
    Setting::ForcedCards(false),
    Setting::ForcedCards(true),
    Setting::Alerts(false),
    Setting::Alerts(true),
    Setting::AlertTiming(AlertTiming::Auto),
    Setting::AlertTiming(AlertTiming::Always),
    Setting::AlertTiming(AlertTiming::Late),
    Setting::Talk(false),
    Setting::Talk(true),
    Setting::Reminder(false),
    Setting::Reminder(true),
    Setting::Language(None),
    Setting::Language(Some(Language::Russian)),
    Setting::Language(Some(Language::English)),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    /// The most urgent first.
    tables: Vec<Listing>,
    language: &'static str,
    /// The rules of their next solo game.
    solo: Vec<Choice>,
    personal: Vec<Choice>,
    /// Each remark of table talk, and its words.
    phrases: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    id: i64,
    title: String,
    status: String,
    awaits_me: bool,
    is_solo_game: bool,
    players: Vec<String>,
    round: Option<u8>,
    rounds: u8,
}

pub async fn list(State(web): State<Arc<Web>>, caller: Caller) -> Result<Json<Home>> {
    let (language, settings) = (caller.language, caller.settings());
    let mut own = match caller.id() {
        Some(person) => web.service.tables(Actor::private(person), None).await?,
        None => Vec::new(),
    };
    own.sort_by_key(|table| (table.status(), table.id));
    let mut tables = Vec::new();
    for table in own {
        let labels = web.labels(&caller, &table).await?;
        tables.push(Listing {
            id: table.id.0,
            title: labels.title,
            status: i18n::status(language, table.status()),
            awaits_me: table.status().awaits_viewer(),
            is_solo_game: table.is_solo_game(),
            players: labels.names.into_iter().take(3).collect(),
            round: table.round_number(),
            rounds: table.setup.rules.rounds(),
        });
    }
    let solo = match caller.id() {
        Some(person) => web.service.offered_setup(person).await?,
        None => settings.first_setup(),
    };
    let rules = Setting::OF_A_TABLE.into_iter().filter(|setting| setting.is_match_rule());
    Ok(Json(Home {
        tables,
        language: language.into(),
        solo: choices(language, solo.into(), rules),
        phrases: Remark::ALL
            .map(|remark| (remark.into(), i18n::talk::phrase(language, remark)))
            .into(),
        personal: choices(language, settings, PERSONAL),
    }))
}

#[derive(Deserialize)]
pub struct Chosen {
    setting: String,
}

pub async fn choose(
    State(web): State<Arc<Web>>,
    mut caller: Caller,
    Body(Chosen { setting }): Body<Chosen>,
) -> Result<Json<Home>> {
    let setting = parse_setting(&setting).filter(|setting| setting.suits_a_person());
    let setting = setting.ok_or(ApiError::bad_request())?;
    web.service.choose(in_private(caller.store(&web).await?), setting).await?;
    caller.load(&web).await?;
    list(State(web), caller).await
}
