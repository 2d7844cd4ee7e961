//! A league's formula: what a match scores, what it weighs, and how people are ranked.
//!
//! `benches/league.rs` compares it with other formulas.

use std::{
    cmp::{Ordering, Reverse},
    fmt,
};

use super::{Month, Outcome, Verdict, credit::Credit};
use crate::table::{Day, PersonId};

/// A match weighs its tricks, and a standard one has this many.
pub const FULL_MATCH: u32 = 132;
/// The least play with which someone qualifies.
pub const LEAST_TRICKS: u32 = 2 * FULL_MATCH;
const EVEN_SCORE: f64 = 50.0;
const TOP_SCORE: f64 = 100.0;

/// One of a league's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Day(Day),
    Month(Month),
    AllTime,
    Rating,
}

impl Board {
    /// Reads what `Display` writes. Buttons hold that, so it is never respelled.
    pub fn parse(text: &str) -> Option<Self> {
        match (text, text.strip_prefix("day:")) {
            (_, Some(day)) => Day::from_code(day.parse().ok()?).map(Self::Day),
            ("all", _) => Some(Self::AllTime),
            ("rating", _) => Some(Self::Rating),
            (month, _) => Month::from_code(month.parse().ok()?).map(Self::Month),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => write!(f, "day:{}", day.code()),
            Self::Month(month) => month.code().fmt(f),
            Self::AllTime => f.write_str("all"),
            Self::Rating => f.write_str("rating"),
        }
    }
}

/// What one match brings one person.
#[derive(Clone, Debug, PartialEq)]
pub struct LeagueResult {
    pub person: PersonId,
    pub tricks: u32,
    /// From 0 to 100.
    pub score: f64,
    pub meetings: Vec<Meeting>,
}

/// How someone has done against one rival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    pub rival: PersonId,
    pub tricks: u32,
    score: f64,
}

impl Meeting {
    /// `Greater` is a win.
    pub fn outcome(self) -> Ordering {
        self.score.total_cmp(&EVEN_SCORE)
    }
}

/// A person's running sums in one period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// Each match's score, times its tricks.
    pub points: f64,
    pub tricks: u32,
    pub matches: u32,
}

/// A line of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub person: PersonId,
    /// From 1. Equal values share it.
    pub place: u32,
    /// A score in tenths, or a rating.
    pub value: i64,
    pub matches: u32,
    pub is_qualified: bool,
}

/// The score against one rival: 50, plus or minus the gap as a percentage of the higher total.
pub fn score_against(own: u16, rival: u16) -> f64 {
    let gap = (f64::from(own) - f64::from(rival)) / f64::from(own.max(rival).max(1));
    (EVEN_SCORE + 100.0 * gap).clamp(0.0, TOP_SCORE)
}

impl Verdict {
    /// For everyone whom the match has compared with another person.
    pub fn league_results(&self) -> Vec<LeagueResult> {
        self.credits.iter().filter_map(|own| self.league_result(own)).collect()
    }

    fn league_result(&self, own: &Credit) -> Option<LeagueResult> {
        let rivals = self.meetings(own).into_iter().filter_map(|(rival, _)| self.credit(rival));
        let meetings = rivals.map(|rival| self.meeting(own, rival));
        let meetings = Vec::from_iter(meetings.filter(|meeting| meeting.tricks > 0));
        let tricks = meetings.iter().map(|meeting| meeting.tricks).max()?;
        let weight = |meeting: &Meeting| f64::from(meeting.tricks);
        let score = meetings.iter().map(|meeting| meeting.score * weight(meeting)).sum::<f64>()
            / meetings.iter().map(weight).sum::<f64>();
        Some(LeagueResult { person: own.person, tricks, score, meetings })
    }

    /// Two people are compared over the rounds that they have shared. So nobody gains much from a friend
    /// who walks out at once, or from taking over a seat that leads. Whoever gives up loses the whole match.
    fn meeting(&self, own: &Credit, other: &Credit) -> Meeting {
        let rival = other.person;
        if self.has_given_up(own) {
            return Meeting {
                rival,
                tricks: own.rules.hand_sizes().map(u32::from).sum(),
                score: 0.0,
            };
        }
        let was_in = |credit: &Credit, round: u8| match self.has_given_up(credit) {
            true => credit.moved_in.contains(&round),
            false => !credit.is_substitute || credit.moved_in.first() <= Some(&round),
        };
        let shared = (1..=own.points.len() as u8).filter(|&n| was_in(own, n) && was_in(other, n));
        let points =
            |credit: &Credit| shared.clone().map(|n| credit.points[usize::from(n - 1)]).sum();
        let score = match self.has_given_up(other) {
            true => TOP_SCORE,
            false => score_against(points(own), points(other)),
        };
        Meeting { rival, tricks: shared.map(|n| u32::from(own.rules.hand_size(n))).sum(), score }
    }

    fn has_given_up(&self, credit: &Credit) -> bool {
        matches!(self.outcome(credit.person), Outcome::Forfeited(_) | Outcome::LostTo(_))
    }
}

impl Standing {
    pub fn after(self, score: f64, tricks: u32) -> Self {
        Self {
            points: self.points + score * f64::from(tricks),
            tricks: self.tricks + tricks,
            matches: self.matches + 1,
        }
    }

    /// The mean by weight. Everyone starts with one even match, so that a little luck moves it little.
    pub fn score(self) -> f64 {
        (self.points + EVEN_SCORE * f64::from(FULL_MATCH)) / f64::from(self.tricks + FULL_MATCH)
    }

    /// Its line, as yet with no place. A day has no least play.
    pub fn rank(self, person: PersonId, board: Board) -> Rank {
        Rank {
            person,
            place: 0,
            value: (10.0 * self.score()).round() as i64,
            matches: self.matches,
            is_qualified: self.tricks >= LEAST_TRICKS || matches!(board, Board::Day(_)),
        }
    }
}

/// Sorts the lines and gives them their places. Those who have qualified come first.
pub fn ranked(lines: impl IntoIterator<Item = Rank>) -> Vec<Rank> {
    let merit = |rank: &Rank| Reverse((rank.is_qualified, rank.value));
    let mut lines = Vec::from_iter(lines);
    lines.sort_by_key(|rank| (merit(rank), rank.person));
    let mut place = 1;
    for equals in lines.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        equals.iter_mut().for_each(|rank| rank.place = place);
        place += equals.len() as u32;
    }
    lines
}

/// Those who head a month's ranking, if anyone has qualified.
pub fn champions(ranking: &[Rank]) -> Vec<Rank> {
    ranking.iter().copied().take_while(|rank| rank.is_qualified && rank.place == 1).collect()
}
