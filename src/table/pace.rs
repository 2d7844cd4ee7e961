//! A change of pace in mid-match.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Interruption, Motion, Pace, PersonId, Rejection, Step};

/// For this long any player may undo a switch to relaxed pace, so that nobody can stall a match with one.
const UNDO_WITHIN: SignedDuration = SignedDuration::from_mins(10);

/// Who has switched the match to relaxed pace, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PaceChange {
    pub by: PersonId,
    at: Timestamp,
}

impl Step {
    pub(super) fn change_pace(&mut self, by: PersonId, pace: Pace) -> Result<(), Rejection> {
        let now = self.now;
        let (is_shared, is_unchanged) = (!self.table.home.is_solo(), self.table.setup.pace == pace);
        let (state, _) = self.seat_of(by)?;
        let may_undo = state.turn_state.slowed.is_some_and(|slowed| now < slowed.at + UNDO_WITHIN);
        match pace {
            _ if !is_shared => return Err(Rejection::NoClock),
            _ if is_unchanged => return Ok(()),
            // It takes a vote, or stand-ins would play out the match of people who are asleep.
            Pace::Live if !may_undo => return self.propose(by, Motion::GoLive),
            Pace::Live => state.turn_state.slowed = None,
            Pace::Relaxed => {
                state.interrupt(by, Interruption::RelaxedPace)?;
                state.turn_state.slowed = Some(PaceChange { by, at: now });
            }
        }
        self.table.setup.pace = pace;
        Ok(())
    }
}
