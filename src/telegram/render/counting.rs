//! How a match counts for its people. The words come from the verdict that the stats are made of.

use super::RenderContext;
use crate::{
    i18n::{escape, html, plain},
    stats::{EndedMatch, Forfeit, Opposition, Outcome},
    table::{Language, PersonId, Player},
};

/// How a match that is over has counted. For one that was played out, it omits what the places already say.
pub fn as_ended(ctx: &RenderContext) -> Vec<String> {
    EndedMatch::of(&ctx.table).map(|ended| lines(ctx, &ended, "counts-title")).unwrap_or_default()
}

/// How a match in play would count if this person stopped it now, or their vote passed.
pub fn if_stopped(ctx: &RenderContext, by: Option<PersonId>) -> Vec<String> {
    let ended = EndedMatch::if_stopped(&ctx.table, by);
    ended.map(|ended| lines(ctx, &ended, "counts-if-stopped")).unwrap_or_default()
}

/// How a match that goes on will count for someone who has left it. It has no markup.
pub fn of_leaving(language: Language, is_loss: bool) -> String {
    plain!(language, if is_loss { "left-is-loss" } else { "left-is-no-loss" })
}

fn lines(ctx: &RenderContext, ended: &EndedMatch, title: &str) -> Vec<String> {
    let (language, verdict) = (ctx.language, ended.verdict());
    let people = ended.seats.participants().into_iter().filter_map(Player::person);
    let outcomes: Vec<_> = people.map(|person| (person, verdict.outcome(person))).collect();
    let all = |fits: fn(&Outcome) -> bool| outcomes.iter().all(|(_, outcome)| fits(outcome));
    if all(|outcome| *outcome == Outcome::NeverMoved) {
        return vec![html!(language, "counts-nothing")];
    }
    if all(|outcome| matches!(outcome, Outcome::Unfinished | Outcome::NeverMoved)) {
        return vec![html!(language, "counts-unfinished")];
    }
    let is_plain =
        |outcome: &Outcome| ended.sheet.is_complete() && matches!(outcome, Outcome::Placed(_));
    let told = outcomes.iter().filter(|(_, outcome)| !is_plain(outcome));
    let mut lines: Vec<_> = told.map(|(person, outcome)| line(ctx, *person, outcome)).collect();
    if !lines.is_empty() {
        lines.insert(0, html!(language, title));
    }

    let points = |&(person, _): &(PersonId, Outcome)| {
        let points = verdict.place_points(verdict.credit(person)?)?;
        Some((points, format!("{}\u{a0}+{points}", ctx.name_of(person))))
    };
    let mut points: Vec<_> = outcomes.iter().filter_map(points).collect();
    points.sort_by_key(|(points, _)| std::cmp::Reverse(*points));
    if !points.is_empty() {
        let points: Vec<_> = points.into_iter().map(|(_, text)| text).collect();
        lines.push(html!(language, "counts-points", points = points.join(", ")));
    } else if ctx.has_group() && verdict.opposition != Opposition::People {
        lines.push(html!(language, "counts-against-bots"));
    }
    lines
}

fn line(ctx: &RenderContext, person: PersonId, outcome: &Outcome) -> String {
    let (language, name) = (ctx.language, |&person: &PersonId| ctx.name_of(person));
    let words = match outcome {
        Outcome::Placed(place) => html!(language, "counts-placed", place = *place),
        Outcome::Forfeited(Forfeit::Left) => html!(language, "counts-left"),
        Outcome::Forfeited(Forfeit::Away) => html!(language, "counts-away"),
        Outcome::Forfeited(Forfeit::PlayedHalfOrLess) => html!(language, "counts-half"),
        Outcome::Forfeited(Forfeit::StoppedWhileBehind) => html!(language, "counts-conceded"),
        Outcome::LostTo(rivals) => {
            let names: Vec<_> = rivals.iter().map(name).collect();
            html!(language, "counts-lost-to", names = names.join(", "))
        }
        Outcome::Fled => html!(language, "counts-fled"),
        Outcome::Unfinished => html!(language, "counts-undecided"),
        Outcome::Substituted => html!(language, "counts-substituted"),
        Outcome::NeverMoved => html!(language, "counts-never-moved"),
    };
    format!("• {} — {words}", escape(name(&person)))
}
