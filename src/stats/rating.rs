//! A person's Glicko-2 rating within one group. Each match is a rating period of its own.

use std::cmp::Ordering;

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

/// Above this deviation a rating is shown as provisional.
const SETTLED_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub skill: Glicko2Rating,
    pub matches: u32,
}

impl Rating {
    /// After a match against rivals who had these ratings before it. `Greater` is a win.
    pub fn after(self, meetings: impl IntoIterator<Item = (Self, Ordering)>) -> Self {
        let result = |(rival, outcome): (Self, Ordering)| match outcome {
            Ordering::Greater => (rival.skill, Outcomes::WIN),
            Ordering::Equal => (rival.skill, Outcomes::DRAW),
            Ordering::Less => (rival.skill, Outcomes::LOSS),
        };
        let results: Vec<_> = meetings.into_iter().map(result).collect();
        let skill = glicko2_rating_period(&self.skill, &results, &Glicko2Config::new());
        Self { skill, matches: self.matches + 1 }
    }

    pub fn points(self) -> i64 {
        self.skill.rating.round() as i64
    }

    pub fn is_provisional(self) -> bool {
        self.skill.deviation > SETTLED_DEVIATION
    }
}
