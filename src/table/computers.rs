//! How well a table's computers play, and the help that a solo player may have against them.

use super::{Event, PersonId, Refusal, Step, Table, Tenure};
use crate::{ai::Level, game::Seat};

/// The level to name for a match, if a computer has had a seat from the start.
pub fn shown_level(tenures: &[Tenure], level: Level) -> Option<Level> {
    let mut first_holders = tenures.iter().take(Seat::ALL.len());
    first_holders.any(|tenure| tenure.player.person().is_none()).then_some(level)
}

impl Table {
    /// A seat that a person has held is played at the normal level, so that walking away gains nothing.
    pub fn level_of(&self, seat: Seat) -> Level {
        let mut tenures = self.sitting().into_iter().flat_map(|sitting| &sitting.tenures);
        let was_a_persons = tenures.any(|one| one.seat == seat && one.player.person().is_some());
        if was_a_persons { Level::Normal } else { self.setup.level }
    }
}

impl Step {
    pub(super) fn note_hint(&mut self, by: PersonId, turn: u16) -> Result<(), Refusal> {
        let (sitting, seat) = self.seat_of(by)?;
        if sitting.game.public_view().moves_by(seat) != turn {
            return Err(Refusal::StaleButton);
        }
        sitting.is_hinted = true;
        self.events.push(Event::Hinted);
        Ok(())
    }
}
