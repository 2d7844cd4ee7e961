//! How well a table's computers play, and the hints that a solo player may take against them.

use super::{Event, PersonId, Rejection, Step, Table};
use crate::{
    ai::Level,
    game::{Illegal, Seat},
};

impl Table {
    /// A seat that a person has held is played at the normal level, so that walking away gains nothing.
    pub fn level_of(&self, seat: Seat) -> Level {
        let person = self.match_state().and_then(|state| state.seats.last_person(seat));
        if person.is_some() { Level::Normal } else { self.setup.level }
    }

    /// The seat on turn, if this person may have a hint for it.
    pub fn seat_to_hint(&self, person: PersonId) -> Result<Seat, Rejection> {
        if self.daily.is_some() {
            return Err(Rejection::NoHintsToday);
        }
        match self.turn().filter(|_| self.is_solo_game()).ok_or(Rejection::SoloOnly)? {
            (seat, player) if player.person() == Some(person) => Ok(seat),
            (turn, _) => Err(Rejection::Illegal(Illegal::OutOfTurn { turn })),
        }
    }
}

impl Step {
    pub(super) fn note_hint(&mut self, by: PersonId, turn: u16) -> Result<(), Rejection> {
        let (state, seat) = self.seat_of(by)?;
        if state.game.public_view().moves_by(seat) != turn {
            return Err(Rejection::StaleButton);
        }
        self.table.seat_to_hint(by)?;
        self.match_state()?.is_hinted = true;
        self.events.push(Event::HintTaken);
        Ok(())
    }
}
