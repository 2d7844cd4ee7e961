//! A series' running score in words. It is plain text.

use super::plain;
use crate::{stats::Series, table::Language};

/// Enough for an evening of five, with a computer or two.
const MOST_LINES: usize = 7;

/// A heading, and a line for each player. `names` are in the order of the scores.
pub fn lines(language: Language, series: &Series, names: &[String]) -> Vec<String> {
    let scores = series.scores.iter().zip(names).take(MOST_LINES).map(|(score, name)| {
        let line =
            plain!(language, "series-score", name = name, wins = score.wins, points = score.points);
        match score.played {
            all if all == series.matches => line,
            played => format!("{line} {}", plain!(language, "series-played", count = played)),
        }
    });
    [plain!(language, "series-title", count = series.matches)].into_iter().chain(scores).collect()
}
