//! How a match counts for its people. The words come from the verdict that the stats are made of.

use super::{Wording, plain};
use crate::{
    stats::{EndedMatch, Forfeit, LeagueResult, Opposition, Outcome},
    table::{Language, PersonId, Player},
};

/// Plain text.
#[derive(Default)]
pub struct Counting {
    /// It stands above the lines, if any of them is about one person.
    pub heading: Option<String>,
    pub lines: Vec<String>,
}

impl Counting {
    pub fn into_lines(self) -> Vec<String> {
        self.heading.into_iter().chain(self.lines).collect()
    }
}

/// How a match that is over has counted. For one that was played out, it omits what the places already say.
pub fn as_ended(table: Wording) -> Counting {
    let ended = EndedMatch::of(table.view);
    ended.map(|ended| counting(table, &ended, "counts-title")).unwrap_or_default()
}

/// How a match in play would count if this person stopped it now, or their vote passed.
pub fn if_stopped(table: Wording, by: Option<PersonId>) -> Counting {
    let ended = EndedMatch::if_stopped(table.view, by);
    let counting = ended.map(|ended| counting(table, &ended, "counts-if-stopped"));
    let mut counting = counting.unwrap_or_default();
    counting.lines.extend(table.view.daily.map(|_| plain!(table.language, "daily-if-stopped")));
    counting
}

/// How a match that goes on will count for someone who has left it.
pub fn of_leaving(language: Language, is_loss: bool) -> String {
    plain!(language, if is_loss { "left-is-loss" } else { "left-is-no-loss" })
}

fn counting(table: Wording, ended: &EndedMatch, heading: &str) -> Counting {
    let (language, verdict) = (table.language, ended.verdict());
    let people = ended.seats.participants().into_iter().filter_map(Player::person);
    let outcomes: Vec<_> = people.map(|person| (person, verdict.outcome(person))).collect();
    let all = |fits: fn(&Outcome) -> bool| outcomes.iter().all(|(_, outcome)| fits(outcome));
    let just = |key| Counting { heading: None, lines: vec![plain!(language, key)] };
    if all(|outcome| *outcome == Outcome::NeverMoved) {
        return just("counts-nothing");
    }
    if all(|outcome| matches!(outcome, Outcome::Unfinished | Outcome::NeverMoved)) {
        return just("counts-unfinished");
    }
    let is_plain =
        |outcome: &Outcome| ended.sheet.is_complete() && matches!(outcome, Outcome::Placed(_));
    let told = outcomes.iter().filter(|(_, outcome)| !is_plain(outcome));
    let mut lines: Vec<_> = told.map(|(person, outcome)| line(table, *person, outcome)).collect();
    let heading = (!lines.is_empty()).then(|| plain!(language, heading));

    let mut results = verdict.league_results();
    results.sort_by(|a, b| b.score.total_cmp(&a.score));
    let score =
        |one: &LeagueResult| format!("{}\u{a0}{:.0}", table.name_of(one.person), one.score.round());
    if !results.is_empty() {
        let scores = Vec::from_iter(results.iter().map(score));
        lines.push(plain!(language, "counts-points", points = scores.join(", ")));
    } else if verdict.opposition != Opposition::People && !table.view.home.is_solo() {
        lines.push(plain!(language, "counts-against-bots"));
    }
    Counting { heading, lines }
}

fn line(table: Wording, person: PersonId, outcome: &Outcome) -> String {
    let (language, name) = (table.language, |&person: &PersonId| table.name_of(person));
    let words = match outcome {
        Outcome::Placed(place) => plain!(language, "counts-placed", place = *place),
        Outcome::Forfeited(Forfeit::Left) => plain!(language, "counts-left"),
        Outcome::Forfeited(Forfeit::Away) => plain!(language, "counts-away"),
        Outcome::Forfeited(Forfeit::PlayedHalfOrLess) => plain!(language, "counts-half"),
        Outcome::Forfeited(Forfeit::StoppedWhileBehind) => plain!(language, "counts-conceded"),
        Outcome::LostTo(rivals) => {
            let names: Vec<_> = rivals.iter().map(name).collect();
            plain!(language, "counts-lost-to", names = names.join(", "))
        }
        Outcome::Fled => plain!(language, "counts-fled"),
        Outcome::Unfinished => plain!(language, "counts-undecided"),
        Outcome::Substituted => plain!(language, "counts-substituted"),
        Outcome::NeverMoved => plain!(language, "counts-never-moved"),
    };
    format!("• {} — {words}", name(&person))
}
