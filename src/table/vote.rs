//! What one player may not decide for the others.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{
    Countdown, Interruption, Pace, PersonId, Player, Post, Refusal, Sitting, Step, Table, Timer,
};
use crate::game::Seat;

const LIVE_VOTE_LASTS: Duration = Duration::from_mins(2);
const SLOW_VOTE_LASTS: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    /// Needs most of the people at the table. Once its time is up, those who are away are not counted.
    Stop,
    /// Needs most of the people at the table.
    GoLive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub motion: Motion,
    pub by: PersonId,
    /// The table's version at which it began.
    pub beat: u32,
    /// `None` while a [`Countdown`] ends it.
    pub until: Option<Timestamp>,
    ballots: [Option<bool>; 3],
}

impl Vote {
    /// Whether this seat agrees, if it has answered.
    pub fn ballot(&self, seat: Seat) -> Option<bool> {
        self.ballots[usize::from(seat.number())]
    }

    pub(super) fn withdraw(&mut self, seat: Seat) {
        self.ballots[usize::from(seat.number())] = None;
    }

    fn count(&self, agrees: bool) -> usize {
        self.ballots.iter().filter(|&&ballot| ballot == Some(agrees)).count()
    }

    /// Whether the motion passes, once that is known.
    fn outcome(&self, sitting: &Sitting, is_time_up: bool) -> Option<bool> {
        let (people, ayes, noes) = (sitting.people().len(), self.count(true), self.count(false));
        if 2 * ayes > people || 2 * noes >= people {
            return Some(2 * ayes > people);
        }
        // Silence is no consent. Only a whole day of it shows that someone has gone.
        let is_silent = |&seat: &Seat| {
            let is_there = sitting.players[seat].person().is_some() && !sitting.is_away(seat);
            is_there && self.ballot(seat).is_none() && self.until.is_none()
        };
        let silent = Seat::ALL.into_iter().filter(is_silent).count();
        is_time_up.then_some(self.motion == Motion::Stop && ayes > noes + silent)
    }
}

impl Table {
    pub fn vote(&self) -> Option<Vote> {
        self.sitting()?.flow.vote
    }

    pub(super) fn vote_countdown(&self) -> Option<Countdown> {
        let (sitting, vote) = (self.sitting()?, self.vote().filter(|vote| vote.until.is_none())?);
        let undecided = Seat::ALL
            .into_iter()
            .filter(|&seat| vote.ballot(seat).is_none() && !sitting.unreachable[seat]);
        Some(Countdown {
            timer: Timer::Vote,
            beat: vote.beat,
            watchers: undecided.filter_map(|seat| sitting.players[seat].person()).collect(),
            wait: LIVE_VOTE_LASTS,
            spent: Duration::ZERO,
        })
    }
}

impl Step {
    /// Opens a vote, or joins the one that is open on the same motion.
    pub(super) fn propose(&mut self, by: PersonId, motion: Motion) -> Result<(), Refusal> {
        let beat = self.beat();
        let (sitting, _) = self.seat_of(by)?;
        match sitting.flow.vote {
            Some(vote) if vote.motion == motion => return self.cast_ballot(by, vote.beat, true),
            Some(vote) if vote.motion == Motion::Stop => return Err(Refusal::VoteOn),
            _ if sitting.is_new(by) => return Err(Refusal::JustSat),
            _ => sitting.interrupt(by, Interruption::Vote(motion)).or(Err(Refusal::Outvoted))?,
        }
        sitting.flow.vote = Some(Vote { motion, by, beat, until: None, ballots: [None; 3] });
        let others: Vec<_> = sitting.people().into_iter().filter(|&other| other != by).collect();
        self.posts.extend((!others.is_empty()).then_some(Post::Vote));
        others.into_iter().for_each(|other| self.alert(other));
        self.cast_ballot(by, beat, true)
    }

    pub(super) fn cast_ballot(
        &mut self,
        by: PersonId,
        beat: u32,
        agrees: bool,
    ) -> Result<(), Refusal> {
        let (sitting, seat) = self.seat_of(by)?;
        let vote = sitting.flow.vote.as_mut().filter(|vote| vote.beat == beat);
        vote.ok_or(Refusal::TooLate)?.ballots[usize::from(seat.number())] = Some(agrees);
        Ok(())
    }

    /// A vote has a day while people are not expected at their phones: at relaxed pace, and in a pause.
    pub(super) fn keep_vote(&mut self) {
        let is_paused = self.table.sitting().and_then(Sitting::paused_by).is_some();
        let (now, is_slow) = (self.now, is_paused || self.table.setup.pace == Pace::Relaxed);
        if let Some(vote) = self.sitting().ok().and_then(|sitting| sitting.flow.vote.as_mut()) {
            vote.until = is_slow.then(|| vote.until.unwrap_or(now + SLOW_VOTE_LASTS));
        }
    }

    pub(super) fn tick_vote(&mut self) {
        if self.table.vote().and_then(|vote| vote.until).is_some_and(|until| until <= self.now) {
            self.count_votes(true);
        }
    }

    pub(super) fn count_votes(&mut self, is_time_up: bool) {
        let Ok(sitting) = self.sitting() else { return };
        let Some(vote) = sitting.flow.vote else { return };
        let stands = |seat| vote.ballot(seat) == Some(true);
        // It fails if whoever asked has changed their mind, or left.
        let is_upheld = sitting.seat_of(Player::Person(vote.by)).is_some_and(stands);
        let outcome = if is_upheld { vote.outcome(sitting, is_time_up) } else { Some(false) };
        let Some(passes) = outcome else { return };
        sitting.flow.vote = None;
        sitting.flow.outvoted = (!passes).then_some((vote.by, vote.motion));
        match vote.motion {
            _ if !passes => {}
            Motion::Stop if vote.count(true) == 1 => {
                self.close(Some(Post::Stopped { by: Some(vote.by) }), Some(vote.by))
            }
            Motion::Stop => self.close(Some(Post::StoppedByVote), Some(vote.by)),
            Motion::GoLive => self.table.setup.pace = Pace::Live,
        }
    }
}
