//! A match that stands still, because a player has asked or because everyone is away.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Interruption, PersonId, Post, Refusal, Step, Table};

const OFFER_TO_CLOSE_AFTER: SignedDuration = SignedDuration::from_hours(24);
/// By then people have put their phones down, and must be called back.
const LONG_PAUSE: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub since: Timestamp,
    /// `None` if it lasts only until someone is back.
    pub by: Option<PersonId>,
    /// Whether the table has offered to close.
    pub offered: bool,
}

impl Table {
    pub fn pause(&self) -> Option<Pause> {
        self.sitting()?.flow.pause
    }

    pub(super) fn pause_wakes_at(&self) -> Option<Timestamp> {
        let pause = self.pause().filter(|pause| !pause.offered && self.place.is_group())?;
        Some(pause.since + OFFER_TO_CLOSE_AFTER)
    }
}

impl Step {
    pub(super) fn pause(&mut self, by: PersonId) -> Result<(), Refusal> {
        let (since, in_group) = (self.now, self.table.place.is_group());
        let (sitting, _) = self.seat_of(by)?;
        if !in_group {
            return Err(Refusal::NoClock);
        }
        if sitting.is_paused() {
            return Err(Refusal::Paused);
        }
        sitting.interrupt(by, Interruption::Pause)?;
        sitting.flow.pause = Some(Pause { since, by: Some(by), offered: false });
        self.posts.push(Post::Notice);
        Ok(())
    }

    pub(super) fn resume(&mut self, by: PersonId) -> Result<(), Refusal> {
        let (sitting, seat) = self.seat_of(by)?;
        if !sitting.is_paused() && !sitting.is_idle(seat) {
            return Err(Refusal::NotPaused);
        }
        if let Some(pause) = &mut sitting.flow.pause {
            pause.by = None;
        }
        self.come_back(by)
    }

    pub(super) fn come_back(&mut self, person: PersonId) -> Result<(), Refusal> {
        let (sitting, seat) = self.seat_of(person)?;
        sitting.flow.attention_mut(seat).misses = 0;
        Ok(())
    }

    /// Begins or ends a pause as people go and come. Returns whether a long one has ended.
    pub(super) fn keep_pause(&mut self) -> bool {
        let (now, in_group) = (self.now, self.table.place.is_group());
        let Ok(sitting) = self.sitting() else { return false };
        match (sitting.flow.pause, sitting.is_paused()) {
            (None, true) => {
                sitting.flow.pause = Some(Pause { since: now, by: None, offered: false });
                self.posts.extend(in_group.then_some(Post::Notice));
            }
            (Some(pause), false) => {
                sitting.flow.pause = None;
                if in_group && now.duration_since(pause.since) >= LONG_PAUSE {
                    sitting.people().into_iter().for_each(|person| self.alert(person));
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    pub(super) fn tick_pause(&mut self) {
        let is_due = self.table.pause_wakes_at().is_some_and(|at| at <= self.now);
        let pause = self.sitting().ok().and_then(|sitting| sitting.flow.pause.as_mut());
        if let Some(pause) = pause.filter(|_| is_due) {
            pause.offered = true;
            self.posts.push(Post::Notice);
        }
    }
}
