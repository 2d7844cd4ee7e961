//! The turn that a table is waiting for, and what happens as its time runs out.
//!
//! At live pace a turn passes through stages. Each stage's [`Countdown`] starts when the player's
//! hand shows that stage. If it is not shown, the service starts it after a while anyway.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Author, Interruption, Pace, PersonId, Player, Post, Rejection, Step, Table};
use crate::game::{Move, Seat};

const CARD_ALERT_AFTER: Duration = Duration::from_secs(20);
const BID_ALERT_AFTER: Duration = Duration::from_secs(45);
const EARLY_ALERT_AFTER: Duration = Duration::from_secs(10);
const WARNING_LASTS: Duration = Duration::from_secs(30);
const TURN_LASTS: Duration = Duration::from_secs(90);
const LONG_TURN_LASTS: Duration = Duration::from_mins(3);
const MORE_TIME: Duration = Duration::from_mins(3);
/// The least that a forced card waits. If several people play, the service adds a random delay.
const FORCED_CARD_AFTER: Duration = Duration::from_secs(1);
const REMINDER_AFTER: SignedDuration = SignedDuration::from_hours(8);
const SILENT_AFTER: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub since: Timestamp,
    pub stage: Stage,
    /// The table's version at which this stage began.
    #[serde(rename = "beat")]
    pub since_version: u32,
    /// Whether it opens the match, or follows a long pause.
    pub is_long: bool,
    /// Whether it has [`Alert::Early`].
    #[serde(default)]
    pub alerts_early: bool,
}

/// When a player is alerted to one turn at live pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    AtOnce,
    /// After a short wait, which shows whether they are looking at their hand.
    Early,
    Late,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Fresh,
    /// The hand has been resent. At relaxed pace, that is the one reminder.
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
    /// Plays a person's only legal card, if they have turned that setting on.
    ForcedCard,
    Vote,
}

/// A short wait that the service times in memory, and ends with [`Input::Alarm`](super::Input::Alarm).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub timer: Timer,
    pub since_version: u32,
    /// It starts once the hands of all these people show the table as of `since_version`, or later.
    pub viewers: Vec<PersonId>,
    pub wait: Duration,
    /// What the turn's earlier stages took. A restart gives that time back.
    pub spent: Duration,
    /// What the turn's later stages will take.
    pub left: Duration,
}

impl Table {
    pub fn countdowns(&self) -> Vec<Countdown> {
        let all = [self.forced_countdown(), self.turn_countdown(), self.vote_countdown()];
        all.into_iter().flatten().collect()
    }

    /// The awaited person's only legal card, if it may be played for them. It may not in the lesson, or
    /// where a quick card would show that it was forced: at relaxed pace, or just after a missed turn.
    pub fn forceable_move(&self) -> Option<Move> {
        self.awaited_person().filter(|_| self.setup.pace == Pace::Live && !self.is_lesson)?;
        let (state, (seat, _)) = (self.match_state()?, self.turn()?);
        state.only_move(seat).filter(|_| state.turn_state.activity(seat).misses == 0)
    }

    fn forced_countdown(&self) -> Option<Countdown> {
        self.forceable_move()?;
        self.countdown(Timer::ForcedCard, [Duration::ZERO, FORCED_CARD_AFTER, Duration::ZERO])
    }

    pub fn has_live_clock(&self) -> bool {
        self.setup.pace == Pace::Live && !self.home.is_solo()
    }

    pub(super) fn turn_countdown(&self) -> Option<Countdown> {
        let state = self.match_state().filter(|_| self.has_live_clock())?;
        let Turn { stage, is_long, alerts_early, .. } = state.turn_state.turn;
        let is_bid = state.game.public_view().round().is_bidding();
        let usual = if is_bid { BID_ALERT_AFTER } else { CARD_ALERT_AFTER };
        let alert = if alerts_early { EARLY_ALERT_AFTER } else { usual };
        let warning = if is_long { LONG_TURN_LASTS } else { TURN_LASTS } - WARNING_LASTS;
        let spans = match stage {
            Stage::Fresh => [Duration::ZERO, alert, warning - alert + WARNING_LASTS],
            Stage::Alerted => [alert, warning - alert, WARNING_LASTS],
            Stage::Warned => [warning, WARNING_LASTS, Duration::ZERO],
            Stage::Extended => [Duration::ZERO, MORE_TIME, WARNING_LASTS],
            Stage::Overdue | Stage::Silent => return None,
        };
        self.countdown(Timer::Turn, spans)
    }

    fn countdown(&self, timer: Timer, [spent, wait, left]: [Duration; 3]) -> Option<Countdown> {
        let since_version = self.match_state()?.turn_state.turn.since_version;
        Some(Countdown {
            timer,
            since_version,
            viewers: vec![self.awaited_person()?],
            wait,
            spent,
            left,
        })
    }

    /// Whether this person has let their turn go unanswered, so that they cannot be looking.
    pub fn is_unanswered_by(&self, person: PersonId) -> bool {
        self.match_state().is_some_and(|state| {
            let is_late = state.turn_state.turn.stage != Stage::Fresh;
            (is_late && self.awaited_person() == Some(person))
                || state.seats.seat_of(person).is_some_and(|seat| state.is_idle(seat))
        })
    }

    /// At relaxed pace, from when the others may hand the seat on turn to a stand-in.
    pub(super) fn relaxed_deadline(&self) -> Option<Timestamp> {
        self.turn_wakes_at()?;
        Some(self.match_state()?.turn_state.turn.since + SILENT_AFTER)
    }

    pub(super) fn turn_wakes_at(&self) -> Option<Timestamp> {
        self.awaited_person().filter(|_| self.setup.pace == Pace::Relaxed)?;
        let turn = self.match_state()?.turn_state.turn;
        match turn.stage {
            Stage::Fresh => Some(turn.since + REMINDER_AFTER),
            Stage::Alerted => Some(turn.since + SILENT_AFTER),
            _ => None,
        }
    }
}

impl Step {
    /// Starts a new turn if the awaited move, player or pace has changed, or `after_a_break`: a long
    /// pause or a restore. After a short pause the same turn goes on.
    pub(super) fn update_turn(&mut self, before: &Table, after_a_break: bool) {
        let awaited = |table: &Table| {
            let (state, (seat, player)) = (table.match_state()?, table.turn()?);
            Some((state.moves_made(), player, table.stand_ins()[seat], table.setup.pace))
        };
        let is_new = after_a_break || awaited(before) != awaited(&self.table);
        let is_resumed = before.is_paused() && !self.table.is_paused();
        let (since, since_version) = (self.now, self.next_version());
        let Ok(state) = self.match_state() else { return };
        if is_new {
            let is_long = after_a_break || !state.seats.has_a_person_moved();
            state.turn_state.turn = Turn { since, since_version, is_long, ..Turn::default() };
        } else if is_resumed {
            state.turn_state.turn.since_version = since_version;
        } else {
            return;
        }
        if let (Some(person), Pace::Relaxed) = (self.table.awaited_person(), self.table.setup.pace)
        {
            self.alert(person);
        }
    }

    /// The person whose turn at live pace this step has begun, unless it alerts them already.
    pub fn new_turn(&self) -> Option<PersonId> {
        let countdown = self.table.turn_countdown()?;
        let is_fresh = self.table.match_state()?.turn_state.turn.stage == Stage::Fresh;
        let is_new = is_fresh && countdown.since_version == self.table.version;
        let person = self.table.awaited_person().filter(|_| is_new)?;
        (!self.posts.contains(&Post::Hand { person })).then_some(person)
    }

    /// Sets when the person of [`Step::new_turn`] is alerted.
    pub fn time_alert(&mut self, person: PersonId, alert: Alert) {
        if let Ok(state) = self.match_state() {
            state.turn_state.turn.alerts_early = alert == Alert::Early;
        }
        if alert == Alert::AtOnce {
            self.alert(person);
        }
    }

    fn enter(&mut self, stage: Stage) {
        let since_version = self.next_version();
        if let Ok(state) = self.match_state() {
            state.turn_state.turn = Turn { stage, since_version, ..state.turn_state.turn };
        }
    }

    pub(super) fn on_alarm(&mut self, timer: Timer, since_version: u32) -> Result<(), Rejection> {
        let mut running = self.table.countdowns().into_iter();
        running
            .find(|one| (one.timer, one.since_version) == (timer, since_version))
            .ok_or(Rejection::TooLate)?;
        if timer == Timer::Vote {
            self.count_votes(true);
            return Ok(());
        }
        let person = self.table.awaited_person().ok_or(Rejection::TooLate)?;
        let (state, seat) = self.seat_of(person)?;
        if timer == Timer::ForcedCard {
            let choice = state.only_move(seat).ok_or(Rejection::TooLate)?;
            let turn = state.game.public_view().moves_by(seat);
            return self.play(Player::Person(person), Author::Forced, turn, choice);
        }
        let (next, is_alert) = match state.turn_state.turn.stage {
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
        let (Some(person), Some(state), true) =
            (self.table.awaited_person(), self.table.match_state(), is_due)
        else {
            return;
        };
        if state.turn_state.turn.stage == Stage::Fresh {
            self.enter(Stage::Alerted);
            return self.alert(person);
        }
        for other in state.attending().filter(|&other| other != person).collect::<Vec<_>>() {
            self.alert(other);
        }
        self.enter(Stage::Silent);
    }

    /// The person on turn, if `by` is at the table and the turn is still as their button saw it.
    fn awaited_at(
        &mut self,
        by: PersonId,
        stage: Stage,
        since_version: u32,
    ) -> Result<PersonId, Rejection> {
        let turn = self.seat_of(by)?.0.turn_state.turn;
        let is_current = (turn.stage, turn.since_version) == (stage, since_version);
        self.table.awaited_person().filter(|_| is_current).ok_or(Rejection::TooLate)
    }

    pub(super) fn grant_time(&mut self, by: PersonId, since_version: u32) -> Result<(), Rejection> {
        if self.awaited_at(by, Stage::Warned, since_version)? == by {
            self.match_state()?.interrupt(by, Interruption::MoreTime)?;
        }
        self.enter(Stage::Extended);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, by: PersonId, since_version: u32) -> Result<(), Rejection> {
        let silent = self.awaited_at(by, Stage::Silent, since_version)?;
        if silent == by {
            return Err(Rejection::OwnTurn);
        }
        let (state, seat) = self.seat_of(silent)?;
        state.turn_state.activity_mut(seat).make_idle();
        self.alert(silent);
        Ok(())
    }

    /// Updates the seat's count of missed turns after a move.
    pub(super) fn note_activity(&mut self, seat: Seat, author: Author) {
        let Ok(state) = self.match_state() else { return };
        let was_overdue = state.turn_state.turn.stage == Stage::Overdue;
        let activity = state.turn_state.activity_mut(seat);
        match author {
            Author::Person => activity.misses = 0,
            Author::StandIn if was_overdue => {
                activity.misses += 1;
                if let Some(person) =
                    state.seats.players[seat].person().filter(|_| state.is_idle(seat))
                {
                    self.alert(person);
                }
            }
            Author::Forced | Author::StandIn | Author::Computer | Author::Rules => {}
        }
    }
}
