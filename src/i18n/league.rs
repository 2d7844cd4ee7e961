//! A league's boards, records and news in words. It is plain text.

use super::{day_name, plain, tenths};
use crate::{
    service::history::NamedNews,
    stats::{Board, Change, Feat, Month, Rank, Rating},
    table::{Day, Language, PersonId},
};

pub fn month_name(language: Language, month: Month) -> String {
    plain!(language, "month", number = month.number())
}

pub fn month_and_year(language: Language, month: Month) -> String {
    format!("{} {}", month_name(language, month), month.year())
}

pub fn board_name(language: Language, board: Board, today: Day) -> String {
    match board {
        Board::Day(day) if day == today => plain!(language, "button-today"),
        Board::Day(day) if day == today.previous() => plain!(language, "button-yesterday"),
        Board::Day(day) => day_name(language, day),
        Board::Month(month) => month_name(language, month),
        Board::AllTime => plain!(language, "button-all-time"),
        Board::Rating => plain!(language, "button-rating"),
    }
}

/// How a board is counted.
pub fn key(language: Language, board: Board) -> String {
    let least = (!matches!(board, Board::Day(_))).then(|| plain!(language, "top-least-key"));
    let key = if board == Board::Rating { "top-rating-key" } else { "top-score-key" };
    Vec::from_iter([plain!(language, key)].into_iter().chain(least)).join(" ")
}

/// A line's score, or its rating.
pub fn value(language: Language, board: Board, rank: Rank) -> String {
    match board {
        Board::Rating => rank.value.to_string(),
        _ => tenths(language, rank.value as f32 / 10.0),
    }
}

pub fn rating(language: Language, rating: Rating) -> String {
    let key = if rating.is_provisional() { "top-own-provisional" } else { "top-own-rating" };
    plain!(language, key, rating = rating.points())
}

pub fn feat_name(language: Language, feat: Feat) -> String {
    match feat {
        Feat::Bid => plain!(language, "record-bid"),
        Feat::Run => plain!(language, "record-run"),
        Feat::Total(rounds) => {
            plain!(language, "record-total", rounds = plain!(language, "rounds", count = rounds))
        }
    }
}

/// A change with its sign, which for a loss is a true minus.
fn signed(change: i64) -> String {
    match change {
        0 => "±0".into(),
        _ => format!("{change:+}").replace('-', "−"),
    }
}

/// Each paragraph's first line is its heading. The champion comes first, as a caption may have no room for
/// the last. `names` are those of the news's players.
pub fn news(language: Language, named: &NamedNews, names: &[String]) -> Vec<Vec<String>> {
    let NamedNews { news, players } = named;
    let name = |person: PersonId| {
        let index = players.iter().position(|player| player.person() == Some(person));
        index.map_or("?", |index| &names[index])
    };
    let change = |&Change { person, old_rating, rating, old_place, place }: &Change| {
        let moved = old_place.filter(|&old| old != place).map(|old| format!("{old} → "));
        let (gain, place) =
            (signed(rating - old_rating), format!("{}{place}", moved.unwrap_or_default()));
        plain!(
            language,
            "news-change",
            name = name(person),
            rating = rating,
            gain = gain,
            place = place
        )
    };
    let changes = Vec::from_iter(news.changes.iter().map(change));
    let records = news.records.iter().map(|(record, old)| {
        let (feat, name) = (feat_name(language, record.feat), name(record.person));
        plain!(language, "news-record", feat = feat, name = name, value = record.value, old = *old)
    });
    let champions = news.champions.iter().map(|(month, people)| {
        let names = Vec::from_iter(people.iter().map(|&person| name(person)));
        format!("{} — {}", month_and_year(language, *month), names.join(", "))
    });
    let paragraphs = [
        ("news-champion", champions.collect()),
        ("news-changes", changes),
        ("news-records", records.collect()),
    ];
    let headed = |(key, lines): (_, Vec<_>)| [vec![plain!(language, key)], lines].concat();
    paragraphs.into_iter().filter(|(_, lines)| !lines.is_empty()).map(headed).collect()
}
