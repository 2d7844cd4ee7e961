//! The results of a matchup.

use std::fmt;

use serde::Serialize;

use super::{Matchup, Outcome, Player, Times};
use crate::game::{Rules, Seat, Sixes};

/// With fewer sets no confidence interval is given.
const MIN_SETS: usize = 10;

/// A mean, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Estimate {
    mean: f64,
    /// `None` after too few sets of deals.
    within: Option<f64>,
}

impl Estimate {
    /// The three matches of a set share their cards, so it is the sets that are independent.
    fn over_sets(figures: &[f64]) -> Self {
        let sets: Vec<_> = figures.chunks(3).map(|set| set.iter().sum::<f64>() / 3.0).collect();
        let count = sets.len() as f64;
        let mean = sets.iter().sum::<f64>() / count;
        let variance = sets.iter().map(|set| (set - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let within =
            (sets.len() >= MIN_SETS).then(|| students_t(count - 1.0) * (variance / count).sqrt());
        Self { mean, within }
    }

    fn spread(self) -> String {
        self.within.map(|within| format!(" ± {within:.1}")).unwrap_or_default()
    }
}

/// The 97.5th percentile of Student's t, by a series expansion.
fn students_t(freedom: f64) -> f64 {
    1.96 + 2.372 / freedom + 2.823 / freedom.powi(2)
}

#[derive(Serialize)]
struct Side {
    name: String,
    points: f64,
    exact_bids_percent: f64,
    /// Of a decision with a choice.
    mean_ms: f64,
    longest_ms: f64,
}

impl Side {
    fn new(player: &dyn Player, side: usize, outcomes: &[Outcome]) -> Self {
        let (mut points, mut seats, mut exact, mut bids) = (0.0, 0.0, 0.0, 0.0);
        for Outcome { seat: players, sheet, .. } in outcomes {
            for seat in Seat::ALL.into_iter().filter(|seat| usize::from(seat != players) == side) {
                points += f64::from(sheet.totals()[seat]);
                seats += 1.0;
                exact += f64::from(sheet.exact_bids(seat));
                bids += sheet.rounds.len() as f64;
            }
        }
        let times = outcomes.iter().map(|one| one.times[side]).fold(Times::default(), Times::and);
        Self {
            name: player.name().into(),
            points: points / seats,
            exact_bids_percent: 100.0 * exact / bids,
            mean_ms: 1e3 * times.sum.as_secs_f64() / times.count as f64,
            longest_ms: 1e3 * times.longest.as_secs_f64(),
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    rules: Rules,
    matches: usize,
    seed: u32,
    /// The player's total less the rivals' mean.
    margin: Estimate,
    /// A shared first place counts as a share of a win.
    wins_percent: Estimate,
    player: Side,
    rivals: Side,
}

impl Report {
    pub(super) fn new(matchup: Matchup, outcomes: &[Outcome]) -> Self {
        let estimate = |figure: fn(&Outcome) -> f64| {
            Estimate::over_sets(&outcomes.iter().map(figure).collect::<Vec<_>>())
        };
        Self {
            rules: matchup.rules,
            matches: outcomes.len(),
            seed: matchup.seed,
            margin: estimate(|Outcome { seat, sheet, .. }| {
                let [own, next, last] = seat.onwards().map(|seat| f64::from(sheet.totals()[seat]));
                own - (next + last) / 2.0
            }),
            wins_percent: estimate(|Outcome { seat, sheet, .. }| {
                let winners = sheet.winners();
                100.0 * f64::from(winners.contains(seat)) / winners.len() as f64
            }),
            player: Side::new(matchup.player, 0, outcomes),
            rivals: Side::new(matchup.rivals, 1, outcomes),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, matches, seed, margin, wins_percent: wins, player, rivals } = self;
        write!(f, "{} against two {}: {matches} matches", player.name, rivals.name)?;
        write!(f, " of {} rounds", rules.rounds())?;
        let house_rules = [
            (rules.sixes == Sixes::Wild, "wild sixes"),
            (rules.must_trump, "must trump"),
            (rules.fixed_dealer, "fixed dealer"),
        ];
        house_rules
            .iter()
            .filter(|(is_on, _)| *is_on)
            .try_for_each(|(_, it)| write!(f, ", {it}"))?;
        writeln!(f, ", seed {seed}\n")?;
        writeln!(f, "margin  {:+.1}{} points a match", margin.mean, margin.spread())?;
        writeln!(f, "wins    {:.1}%{}\n", wins.mean, wins.spread())?;
        writeln!(f, "         points  exact bids  a decision     longest")?;
        for (side, role) in [(player, "player"), (rivals, "rivals")] {
            let Side { name, points, exact_bids_percent: exact, mean_ms, longest_ms } = side;
            // A program's name is its whole command.
            let name = if name.len() <= 8 { name } else { role };
            writeln!(f, "{name:8}{points:7.1}{exact:11.1}%{mean_ms:9.2} ms{longest_ms:9.1} ms")?;
        }
        match margin.within {
            Some(_) => write!(f, "\nIntervals are 95%.")?,
            None => write!(f, "\nAn interval needs {} matches.", 3 * MIN_SETS)?,
        }
        write!(f, " Times are of decisions with a choice.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_counts_sets_of_deals_and_not_matches() {
        let luck_cancels = Estimate::over_sets(&[-90.0, 10.0, 110.0].repeat(10));
        assert_eq!(luck_cancels, Estimate { mean: 10.0, within: Some(0.0) });
        let sets = [[1.0; 3], [3.0; 3]].concat().repeat(5);
        let Estimate { mean, within } = Estimate::over_sets(&sets);
        // The standard error is a third, and a table gives t = 2.262 for nine degrees of freedom.
        assert!(mean == 2.0 && (within.unwrap() - 2.262 / 3.0).abs() < 0.002);
        assert_eq!(Estimate::over_sets(&sets[..6]), Estimate { mean: 2.0, within: None });
    }
}
