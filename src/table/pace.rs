//! A change of pace in mid-match.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Interruption, Motion, Pace, PersonId, Refusal, Step};

/// For this long any player may put the clock back, so that nobody holds a table by taking it away.
const UNDO_WITHIN: SignedDuration = SignedDuration::from_mins(10);

/// Who has taken the clock away, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slowing {
    pub by: PersonId,
    at: Timestamp,
}

impl Step {
    pub(super) fn change_pace(&mut self, by: PersonId, pace: Pace) -> Result<(), Refusal> {
        let now = self.now;
        let (in_group, is_so) = (self.table.place.is_group(), self.table.setup.pace == pace);
        let (sitting, _) = self.seat_of(by)?;
        let may_undo = sitting.flow.slowed.is_some_and(|slowed| now < slowed.at + UNDO_WITHIN);
        match pace {
            _ if !in_group => return Err(Refusal::NoClock),
            _ if is_so => return Ok(()),
            // A clock would play out the match of friends who are asleep.
            Pace::Live if !may_undo => return self.propose(by, Motion::GoLive),
            Pace::Live => sitting.flow.slowed = None,
            Pace::Relaxed => {
                sitting.interrupt(by, Interruption::RelaxedPace)?;
                sitting.flow.slowed = Some(Slowing { by, at: now });
            }
        }
        self.table.setup.pace = pace;
        Ok(())
    }
}
