//! Table talk: a few set phrases. A player can send no text of their own.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Event, MatchState, PersonId, Rejection, Step};

/// A remark is shown for this many moves, which is two tricks. No timer takes it down, as that would
/// cost every screen an edit.
const SHOWN_FOR_MOVES: u16 = 6;

/// It is stored, and is part of buttons' data, so its spellings never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Remark {
    Nice,
    Oops,
    Planned,
    Thanks,
    Hurry,
}

impl Remark {
    pub const ALL: [Self; 5] = [Self::Nice, Self::Oops, Self::Planned, Self::Thanks, Self::Hurry];
}

/// A person's last remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Said {
    pub by: PersonId,
    pub remark: Remark,
    /// The table's version that it made, which tells a repeat from the same remark.
    pub version: u32,
    after_moves: u16,
}

impl MatchState {
    /// The remarks that are still shown, oldest first.
    pub(super) fn remarks(&self) -> Vec<Said> {
        let is_shown = |said: &Said| {
            self.moves_made() < said.after_moves + SHOWN_FOR_MOVES
                && self.seats.seat_of(said.by).is_some()
        };
        self.turn_state.remarks.iter().copied().filter(is_shown).collect()
    }
}

impl Step {
    pub(super) fn say(&mut self, by: PersonId, remark: Remark) -> Result<(), Rejection> {
        if self.table.home.is_solo() {
            return Err(Rejection::NobodyToHear);
        }
        let (version, state) = (self.next_version(), self.match_state()?);
        let mut remarks = state.remarks();
        remarks.retain(|said| said.by != by);
        remarks.push(Said { by, remark, version, after_moves: state.moves_made() });
        state.turn_state.remarks = remarks;
        self.events.push(Event::Said { by, remark });
        Ok(())
    }
}
