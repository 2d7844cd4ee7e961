//! One person's running stats against one kind of opposition.

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};

use super::credit::{Credit, Finish, OwnRound};
use crate::game::Rules;

const MOST_KINDS_SHOWN: usize = 8;

/// One person's stats. They are stored as JSON, so their spellings never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerStats {
    /// The matches that were played out, or conceded.
    pub matches: u32,
    pub wins: u32,
    pub unfinished: u32,
    pub win_streak: Streak,
    pub exact_streak: Streak,
    /// By hand size, from one card.
    pub bids: [Bids; Rules::MAX_TOP as usize],
    pub scores: Vec<Scores>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    pub now: u32,
    pub best: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bids {
    pub exact: u32,
    pub over: u32,
    pub under: u32,
}

/// The totals of matches of one kind in which the person played every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub rules: Rules,
    pub hinted: bool,
    pub matches: u32,
    pub sum: u64,
    pub best: u16,
}

impl Streak {
    fn note(&mut self, goes_on: bool) {
        self.now = if goes_on { self.now + 1 } else { 0 };
        self.best = self.best.max(self.now);
    }
}

impl Bids {
    pub fn rounds(self) -> u32 {
        self.exact + self.over + self.under
    }
}

impl Scores {
    pub fn mean(self) -> u64 {
        (self.sum as f64 / f64::from(self.matches)).round() as u64
    }
}

impl PlayerStats {
    /// The scores of the kinds of match that were played most.
    pub fn commonest_scores(&self) -> Vec<Scores> {
        let mut scores = self.scores.clone();
        scores.sort_by_key(|one| (Reverse(one.matches), Reverse(one.rules.top())));
        scores.truncate(MOST_KINDS_SHOWN);
        scores
    }

    pub fn all_bids(&self) -> Bids {
        let sum = |part: fn(&Bids) -> u32| self.bids.iter().map(part).sum();
        Bids { exact: sum(|it| it.exact), over: sum(|it| it.over), under: sum(|it| it.under) }
    }

    pub fn add(&mut self, credit: &Credit) {
        for &OwnRound { size, outcome, .. } in &credit.rounds {
            let bids = &mut self.bids[usize::from(size - 1)];
            *match outcome {
                Ordering::Equal => &mut bids.exact,
                Ordering::Greater => &mut bids.over,
                Ordering::Less => &mut bids.under,
            } += 1;
            self.exact_streak.note(outcome.is_eq());
        }
        match credit.finish {
            None => {}
            Some(Finish::Unfinished(_)) => {
                self.unfinished += 1;
                if credit.has_fled() {
                    self.win_streak.note(false);
                }
            }
            Some(finish) => {
                let wins = finish == Finish::Placed(1);
                self.matches += 1;
                self.wins += u32::from(wins);
                self.win_streak.note(wins);
                if credit.rounds.len() == usize::from(credit.rules.rounds()) {
                    self.add_score(credit);
                }
            }
        }
    }

    fn add_score(&mut self, &Credit { rules, is_hinted: hinted, total, .. }: &Credit) {
        match self.scores.iter_mut().find(|one| (one.rules, one.hinted) == (rules, hinted)) {
            Some(one) => {
                (one.matches, one.sum) = (one.matches + 1, one.sum + u64::from(total));
                one.best = one.best.max(total);
            }
            None => self.scores.push(Scores {
                rules,
                hinted,
                matches: 1,
                sum: total.into(),
                best: total,
            }),
        }
    }
}
