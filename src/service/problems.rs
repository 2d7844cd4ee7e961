//! What is wrong and needs a person. Each owner is told once, for as long as the problem lasts.
//!
//! The list lives in memory and is stored when that can be done, since one of the problems is a full disk.

use jiff::SignedDuration;

use super::{Person, Result, Service};
use crate::{
    store::{Problem, ProblemKind},
    table::PersonId,
};

/// A second poller shows only now and then, so it counts as gone after this long.
const POLLER_GONE_AFTER: SignedDuration = SignedDuration::from_hours(1);

pub(super) struct Problems {
    current: Vec<Problem>,
    stored: Vec<Problem>,
}

impl Problems {
    pub fn new(stored: Vec<Problem>) -> Self {
        Self { current: stored.clone(), stored }
    }
}

impl Service {
    pub fn problems(&self) -> Vec<Problem> {
        let (now, current) = (self.clock().now(), &mut self.problems.lock().current);
        current.retain(|problem| {
            problem.kind != ProblemKind::SecondPoller || now < problem.seen_at + POLLER_GONE_AFTER
        });
        current.clone()
    }

    pub fn has_problem(&self, kind: ProblemKind) -> bool {
        self.problems().iter().any(|problem| problem.kind == kind)
    }

    pub fn note_problem(&self, kind: ProblemKind, cause: String) {
        let (seen_at, current) = (self.clock().now(), &mut self.problems.lock().current);
        let known = current.extract_if(.., |problem| problem.kind == kind).next();
        let told = known.map(|known| known.told).unwrap_or_default();
        current.push(Problem { kind, cause, seen_at, told });
    }

    pub fn clear_problem(&self, kind: ProblemKind) {
        self.problems.lock().current.retain(|problem| problem.kind != kind);
    }

    /// Each owner who can be written to, with each problem of which they have not been told.
    pub async fn untold_problems(&self) -> Result<Vec<(Person, Problem)>> {
        let mut untold = Vec::new();
        for problem in self.problems() {
            for &account in &self.policy.owners {
                let owner = self.people.find_person(account).await?;
                let owner = owner.filter(|it| it.reachable && !problem.told.contains(&it.id));
                untold.extend(owner.map(|owner| (owner, problem.clone())));
            }
        }
        Ok(untold)
    }

    pub fn note_told(&self, owner: PersonId, kind: ProblemKind) {
        let current = &mut self.problems.lock().current;
        if let Some(problem) = current.iter_mut().find(|problem| problem.kind == kind) {
            problem.told.push(owner);
        }
    }

    /// Stores the problems, if they have changed.
    pub async fn save_problems(&self) -> Result<()> {
        let current = self.problems();
        if current != self.problems.lock().stored {
            self.store.replace_problems(&current).await?;
            self.problems.lock().stored = current;
        }
        Ok(())
    }
}
