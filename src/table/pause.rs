//! Pausing a match, because a player has asked or because everyone is away.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Interruption, PersonId, Post, Rejection, Step, Table};

const OFFER_TO_CLOSE_AFTER: SignedDuration = SignedDuration::from_hours(24);
/// After a pause this long the players are alerted, as they have stopped looking.
const LONG_PAUSE: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub since: Timestamp,
    /// Who asked for it. `None` if everyone is away, so that it lasts only until someone is back.
    pub by: Option<PersonId>,
    /// Whether the table has offered to close.
    pub offered: bool,
}

impl Table {
    pub fn pause(&self) -> Option<Pause> {
        self.match_state()?.turn_state.pause
    }

    pub(super) fn pause_wakes_at(&self) -> Option<Timestamp> {
        let pause = self.pause().filter(|pause| !pause.offered && !self.home.is_solo())?;
        Some(pause.since + OFFER_TO_CLOSE_AFTER)
    }
}

impl Step {
    pub(super) fn pause(&mut self, by: PersonId) -> Result<(), Rejection> {
        let (since, is_shared) = (self.now, !self.table.home.is_solo());
        let (state, _) = self.seat_of(by)?;
        if !is_shared {
            return Err(Rejection::NoClock);
        }
        if state.is_paused() {
            return Err(Rejection::Paused);
        }
        state.interrupt(by, Interruption::Pause)?;
        state.turn_state.pause = Some(Pause { since, by: Some(by), offered: false });
        self.posts.push(Post::Notice);
        Ok(())
    }

    pub(super) fn resume(&mut self, by: PersonId) -> Result<(), Rejection> {
        let (state, seat) = self.seat_of(by)?;
        if !state.is_paused() && !state.is_idle(seat) {
            return Err(Rejection::NotPaused);
        }
        if let Some(pause) = &mut state.turn_state.pause {
            pause.by = None;
        }
        self.come_back(by)
    }

    pub(super) fn come_back(&mut self, person: PersonId) -> Result<(), Rejection> {
        let (state, seat) = self.seat_of(person)?;
        state.turn_state.activity_mut(seat).misses = 0;
        Ok(())
    }

    /// Begins or ends a pause as people go and come. Returns whether a long one has ended.
    pub(super) fn update_pause(&mut self) -> bool {
        let (now, is_shared) = (self.now, !self.table.home.is_solo());
        let Ok(state) = self.match_state() else { return false };
        match (state.turn_state.pause, state.is_paused()) {
            (None, true) => {
                state.turn_state.pause = Some(Pause { since: now, by: None, offered: false });
                self.posts.extend(is_shared.then_some(Post::Notice));
            }
            (Some(pause), false) => {
                state.turn_state.pause = None;
                if is_shared && now.duration_since(pause.since) >= LONG_PAUSE {
                    state.seats.people().into_iter().for_each(|person| self.alert(person));
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    pub(super) fn tick_pause(&mut self) {
        let is_due = self.table.pause_wakes_at().is_some_and(|at| at <= self.now);
        let pause = self.match_state().ok().and_then(|state| state.turn_state.pause.as_mut());
        if let Some(pause) = pause.filter(|_| is_due) {
            pause.offered = true;
            self.posts.push(Post::Notice);
        }
    }
}
