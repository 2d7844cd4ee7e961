//! What one player does that holds the others up or makes their phones sound. Each is allowed once a round.

use serde::{Deserialize, Serialize};

use super::{Motion, PersonId, Refusal, Sitting};

/// It is stored in this form, so a spelling here is never changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Vote(Motion),
    Pause,
    RelaxedPace,
    /// For their own turn.
    MoreTime,
    /// Leaving is never refused, but the group is told with a sound only once.
    Leaving,
}

impl Sitting {
    /// Fails if this person has done the same in this round. Someone who plays alone disturbs nobody.
    pub(super) fn interrupt(&mut self, by: PersonId, how: Interruption) -> Result<(), Refusal> {
        if !self.flow.interruptions.contains(&(by, how)) {
            self.flow.interruptions.push((by, how));
        } else if self.people() != [by] {
            return Err(Refusal::OnceARound);
        }
        Ok(())
    }
}
