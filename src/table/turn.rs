//! The turn that a table is waiting for, and what happens as it grows old.
//!
//! At live pace a turn passes through stages. Each stage's [`Countdown`] starts when the player's
//! hand shows that stage. The host waits only so long for a hand that does not arrive.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Author, Interruption, Pace, PersonId, Player, Refusal, Step, Table};
use crate::game::{Move, Seat};

const CARD_ALERT_AFTER: Duration = Duration::from_secs(20);
const BID_ALERT_AFTER: Duration = Duration::from_secs(45);
const WARNING_LASTS: Duration = Duration::from_secs(30);
const TURN_LASTS: Duration = Duration::from_secs(90);
const LONG_TURN_LASTS: Duration = Duration::from_mins(3);
const MORE_TIME: Duration = Duration::from_mins(3);
/// The least that a forced card waits. In company, the host adds a random delay.
const FORCED_CARD_AFTER: Duration = Duration::from_secs(1);
const REMINDER_AFTER: SignedDuration = SignedDuration::from_hours(8);
const SILENT_AFTER: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub since: Timestamp,
    pub stage: Stage,
    /// The table's version at which this stage began.
    pub beat: u32,
    /// Whether it opens the match, or follows a long pause.
    pub is_long: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Fresh,
    /// The hand has been sent anew. At relaxed pace, that is the one reminder.
    Alerted,
    Warned,
    /// Someone has granted more time, after which the warning comes again.
    Extended,
    /// A computer is making this one move.
    Overdue,
    /// At relaxed pace: the others may hand the seat to a stand-in.
    Silent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    Turn,
    /// It runs only for a person who has asked for that.
    ForcedCard,
    Vote,
}

/// A short wait that the host times in memory, and ends with [`Input::Alarm`](super::Input::Alarm).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub timer: Timer,
    pub beat: u32,
    /// It starts once the hands of all these people show the table as of `beat`, or later.
    pub watchers: Vec<PersonId>,
    pub wait: Duration,
    /// What the turn's earlier stages took. A restart gives that time back.
    pub spent: Duration,
}

impl Table {
    pub fn countdowns(&self) -> Vec<Countdown> {
        let all = [self.forced_countdown(), self.turn_countdown(), self.vote_countdown()];
        all.into_iter().flatten().collect()
    }

    /// The awaited person's only legal card, unless a quick one would show that it was forced: at relaxed
    /// pace, or from someone who has just missed a turn. A learner plays every card.
    pub fn forceable_move(&self) -> Option<Move> {
        self.awaited_person().filter(|_| self.setup.pace == Pace::Live && !self.is_lesson)?;
        let (sitting, (seat, _)) = (self.sitting()?, self.turn()?);
        sitting.only_move(seat).filter(|_| sitting.flow.attention(seat).misses == 0)
    }

    fn forced_countdown(&self) -> Option<Countdown> {
        self.forceable_move()?;
        self.countdown(Timer::ForcedCard, FORCED_CARD_AFTER, Duration::ZERO)
    }

    fn turn_countdown(&self) -> Option<Countdown> {
        if self.setup.pace != Pace::Live || !self.place.is_group() {
            return None;
        }
        let sitting = self.sitting()?;
        let Turn { stage, is_long, .. } = sitting.flow.turn;
        let is_bid = sitting.game.public_view().round().is_bidding();
        let alert = if is_bid { BID_ALERT_AFTER } else { CARD_ALERT_AFTER };
        let warning = if is_long { LONG_TURN_LASTS } else { TURN_LASTS } - WARNING_LASTS;
        let (spent, wait) = match stage {
            Stage::Fresh => (Duration::ZERO, alert),
            Stage::Alerted => (alert, warning - alert),
            Stage::Warned => (warning, WARNING_LASTS),
            Stage::Extended => (Duration::ZERO, MORE_TIME),
            Stage::Overdue | Stage::Silent => return None,
        };
        self.countdown(Timer::Turn, wait, spent)
    }

    fn countdown(&self, timer: Timer, wait: Duration, spent: Duration) -> Option<Countdown> {
        let (watchers, beat) = (vec![self.awaited_person()?], self.sitting()?.flow.turn.beat);
        Some(Countdown { timer, beat, watchers, wait, spent })
    }

    pub(super) fn turn_wakes_at(&self) -> Option<Timestamp> {
        self.awaited_person().filter(|_| self.setup.pace == Pace::Relaxed)?;
        let turn = self.sitting()?.flow.turn;
        match turn.stage {
            Stage::Fresh => Some(turn.since + REMINDER_AFTER),
            Stage::Alerted => Some(turn.since + SILENT_AFTER),
            _ => None,
        }
    }
}

impl Step {
    /// Starts a new turn if the table now waits for another move, another player or at another pace, or
    /// `after_a_break` in which people have put their phones down. A short pause gives no new turn.
    pub(super) fn keep_turn(&mut self, before: &Table, after_a_break: bool) {
        let awaited = |table: &Table| {
            let (sitting, (seat, player)) = (table.sitting()?, table.turn()?);
            Some((sitting.moves_made(), player, table.stand_ins()[seat], table.setup.pace))
        };
        let is_new = after_a_break || awaited(before) != awaited(&self.table);
        let is_resumed = before.is_paused() && !self.table.is_paused();
        let (since, beat) = (self.now, self.beat());
        let Ok(sitting) = self.sitting() else { return };
        if is_new {
            let is_long = after_a_break || !sitting.has_a_person_moved();
            sitting.flow.turn = Turn { since, stage: Stage::Fresh, beat, is_long };
        } else if is_resumed {
            sitting.flow.turn.beat = beat;
        } else {
            return;
        }
        if let (Some(person), Pace::Relaxed) = (self.table.awaited_person(), self.table.setup.pace)
        {
            self.alert(person);
        }
    }

    fn enter(&mut self, stage: Stage) {
        let beat = self.beat();
        if let Ok(sitting) = self.sitting() {
            sitting.flow.turn = Turn { stage, beat, ..sitting.flow.turn };
        }
    }

    pub(super) fn ring(&mut self, timer: Timer, beat: u32) -> Result<(), Refusal> {
        let mut running = self.table.countdowns().into_iter();
        running.find(|one| (one.timer, one.beat) == (timer, beat)).ok_or(Refusal::TooLate)?;
        if timer == Timer::Vote {
            self.count_votes(true);
            return Ok(());
        }
        let person = self.table.awaited_person().ok_or(Refusal::TooLate)?;
        let (sitting, seat) = self.seat_of(person)?;
        if timer == Timer::ForcedCard {
            let choice = sitting.only_move(seat).ok_or(Refusal::TooLate)?;
            let turn = sitting.game.public_view().moves_by(seat);
            return self.play(Player::Person(person), Author::Forced, turn, choice);
        }
        let (next, is_alert) = match sitting.flow.turn.stage {
            Stage::Fresh => (Stage::Alerted, true),
            Stage::Alerted => (Stage::Warned, false),
            Stage::Extended => (Stage::Warned, true),
            _ => (Stage::Overdue, false),
        };
        self.enter(next);
        if is_alert {
            self.alert(person);
        }
        Ok(())
    }

    pub(super) fn tick_turn(&mut self) {
        let is_due = self.table.turn_wakes_at().is_some_and(|at| at <= self.now);
        let (Some(person), Some(sitting), true) =
            (self.table.awaited_person(), self.table.sitting(), is_due)
        else {
            return;
        };
        if sitting.flow.turn.stage == Stage::Fresh {
            self.enter(Stage::Alerted);
            return self.alert(person);
        }
        for other in sitting.attending().filter(|&other| other != person).collect::<Vec<_>>() {
            self.alert(other);
        }
        self.enter(Stage::Silent);
    }

    /// The person on turn, if `by` is at the table and the turn is still as their button saw it.
    fn awaited_at(&mut self, by: PersonId, stage: Stage, beat: u32) -> Result<PersonId, Refusal> {
        let turn = self.seat_of(by)?.0.flow.turn;
        let is_current = (turn.stage, turn.beat) == (stage, beat);
        self.table.awaited_person().filter(|_| is_current).ok_or(Refusal::TooLate)
    }

    pub(super) fn grant_time(&mut self, by: PersonId, beat: u32) -> Result<(), Refusal> {
        if self.awaited_at(by, Stage::Warned, beat)? == by {
            self.sitting()?.interrupt(by, Interruption::MoreTime)?;
        }
        self.enter(Stage::Extended);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, by: PersonId, beat: u32) -> Result<(), Refusal> {
        let silent = self.awaited_at(by, Stage::Silent, beat)?;
        if silent == by {
            return Err(Refusal::OwnTurn);
        }
        let (sitting, seat) = self.seat_of(silent)?;
        sitting.flow.attention_mut(seat).give_up();
        self.alert(silent);
        Ok(())
    }

    /// Notes what a move says of its seat's person.
    pub(super) fn note_attention(&mut self, seat: Seat, author: Author) {
        let Ok(sitting) = self.sitting() else { return };
        let was_overdue = sitting.flow.turn.stage == Stage::Overdue;
        let attention = sitting.flow.attention_mut(seat);
        match author {
            Author::Person => attention.misses = 0,
            Author::StandIn if was_overdue => {
                attention.misses += 1;
                if let Some(person) =
                    sitting.players[seat].person().filter(|_| sitting.is_idle(seat))
                {
                    self.alert(person);
                }
            }
            Author::Forced | Author::StandIn | Author::Computer | Author::Rules => {}
        }
    }
}
