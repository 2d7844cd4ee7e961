//! The deal of the day in words. It is plain text.

use std::cmp::Ordering;

use super::{day_name, plain};
use crate::{
    service::history::DailyResult,
    stats::{DailyRank, DailyRound, Field},
    table::{Day, Language},
};

/// The commonest bids that a round names.
const MOST_BIDS: usize = 3;

pub fn name(language: Language, day: Day) -> String {
    plain!(language, "daily-name", date = day_name(language, day))
}

/// A square for each round, made or missed.
pub fn marks(rounds: &[DailyRound]) -> String {
    rounds.iter().map(|round| if round.is_exact() { "🟩" } else { "🟥" }).collect()
}

/// The lines to send to friends. They have no bid and no points, from which a hand could be guessed.
pub fn to_share(language: Language, result: &DailyResult) -> String {
    let title = plain!(language, "daily-share", date = day_name(language, result.day));
    let streak = (result.streak > 1).then(|| streak(language, result.streak));
    Vec::from_iter([title, marks(&result.own)].into_iter().chain(streak)).join("\n")
}

pub fn streak(language: Language, days: u32) -> String {
    plain!(language, "daily-streak", days = days)
}

pub fn rank(language: Language, rank: DailyRank) -> Vec<String> {
    let Some(share) = rank.percentile() else { return vec![plain!(language, "daily-alone")] };
    vec![
        plain!(language, "daily-place", place = rank.place(), entrants = rank.entrants),
        plain!(language, "daily-percentile", share = share),
    ]
}

/// What the reader has gained or lost against someone who has scored `other`.
pub fn gain(language: Language, own: u16, other: u16) -> String {
    let points = own.abs_diff(other);
    match own.cmp(&other) {
        Ordering::Greater => plain!(language, "daily-gain", points = points),
        Ordering::Equal => plain!(language, "daily-level"),
        Ordering::Less => plain!(language, "daily-loss", points = points),
    }
}

pub fn common_bids(language: Language, field: &Field) -> String {
    let bid = |(bid, share): &(u8, u32)| format!("{bid}\u{a0}({share}%)");
    let bids = Vec::from_iter(field.bids.iter().take(MOST_BIDS).map(bid));
    plain!(language, "daily-bids", bids = bids.join(", "))
}
