//! Actions that delay or alert the other players. A player may use each once a round.

use serde::{Deserialize, Serialize};

use super::{MatchState, Motion, PersonId, Rejection};

/// A kind of interruption. It is stored as JSON, so its spellings never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Vote(Motion),
    Pause,
    RelaxedPace,
    /// More time for their own turn.
    MoreTime,
    /// Leaving is never refused, but the group is told with a sound only once.
    Leaving,
}

impl MatchState {
    /// Records an interruption. Fails if this person has used the same one in this round, unless they
    /// are the only person playing.
    pub(super) fn interrupt(&mut self, by: PersonId, how: Interruption) -> Result<(), Rejection> {
        if !self.turn_state.interruptions.contains(&(by, how)) {
            self.turn_state.interruptions.push((by, how));
        } else if self.seats.people() != [by] {
            return Err(Rejection::OnceARound);
        }
        Ok(())
    }
}
