//! Votes: on stopping a match, and on returning to live pace.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{
    Countdown, Interruption, MatchState, Pace, PersonId, Post, Rejection, Step, Table, Timer,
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
    #[serde(rename = "beat")]
    pub since_version: u32,
    /// When a day-long vote ends. `None` for a two-minute vote, which a [`Countdown`] ends.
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
    fn outcome(&self, state: &MatchState, is_time_up: bool) -> Option<bool> {
        let (people, ayes, noes) =
            (state.seats.people().len(), self.count(true), self.count(false));
        if 2 * ayes > people || 2 * noes >= people {
            return Some(2 * ayes > people);
        }
        // In a two-minute vote, a present player who does not answer counts against. In a day-long one they do not.
        let is_silent = |&seat: &Seat| {
            let is_there = state.seats.players[seat].person().is_some() && !state.is_away(seat);
            is_there && self.ballot(seat).is_none() && self.until.is_none()
        };
        let silent = Seat::ALL.into_iter().filter(is_silent).count();
        is_time_up.then_some(self.motion == Motion::Stop && ayes > noes + silent)
    }
}

impl Table {
    pub fn vote(&self) -> Option<Vote> {
        self.match_state()?.turn_state.vote
    }

    pub(super) fn vote_countdown(&self) -> Option<Countdown> {
        let (state, vote) = (self.match_state()?, self.vote().filter(|vote| vote.until.is_none())?);
        let undecided = Seat::ALL
            .into_iter()
            .filter(|&seat| vote.ballot(seat).is_none() && !state.unreachable[seat]);
        Some(Countdown {
            timer: Timer::Vote,
            since_version: vote.since_version,
            viewers: undecided.filter_map(|seat| state.seats.players[seat].person()).collect(),
            wait: LIVE_VOTE_LASTS,
            spent: Duration::ZERO,
            left: Duration::ZERO,
        })
    }
}

impl Step {
    /// Opens a vote, or joins the one that is open on the same motion.
    pub(super) fn propose(&mut self, by: PersonId, motion: Motion) -> Result<(), Rejection> {
        let since_version = self.next_version();
        let (state, _) = self.seat_of(by)?;
        match state.turn_state.vote {
            Some(vote) if vote.motion == motion => {
                return self.cast_ballot(by, vote.since_version, true);
            }
            Some(vote) if vote.motion == Motion::Stop => return Err(Rejection::VoteOn),
            _ if state.seats.is_new(by) => return Err(Rejection::JustSat),
            _ => state.interrupt(by, Interruption::Vote(motion)).or(Err(Rejection::Outvoted))?,
        }
        state.turn_state.vote =
            Some(Vote { motion, by, since_version, until: None, ballots: [None; 3] });
        let others: Vec<_> =
            state.seats.people().into_iter().filter(|&other| other != by).collect();
        self.posts.extend((!others.is_empty()).then_some(Post::Vote));
        others.into_iter().for_each(|other| self.alert(other));
        self.cast_ballot(by, since_version, true)
    }

    pub(super) fn cast_ballot(
        &mut self,
        by: PersonId,
        since_version: u32,
        agrees: bool,
    ) -> Result<(), Rejection> {
        let (state, seat) = self.seat_of(by)?;
        let vote =
            state.turn_state.vote.as_mut().filter(|vote| vote.since_version == since_version);
        vote.ok_or(Rejection::TooLate)?.ballots[usize::from(seat.number())] = Some(agrees);
        Ok(())
    }

    /// Gives the vote a day while people are not expected at their phones: at relaxed pace, and in a pause.
    pub(super) fn update_vote(&mut self) {
        let is_paused = self.table.match_state().and_then(MatchState::paused_by).is_some();
        let (now, is_slow) = (self.now, is_paused || self.table.setup.pace == Pace::Relaxed);
        if let Some(vote) = self.match_state().ok().and_then(|state| state.turn_state.vote.as_mut())
        {
            vote.until = is_slow.then(|| vote.until.unwrap_or(now + SLOW_VOTE_LASTS));
        }
    }

    pub(super) fn tick_vote(&mut self) {
        if self.table.vote().and_then(|vote| vote.until).is_some_and(|until| until <= self.now) {
            self.count_votes(true);
        }
    }

    pub(super) fn count_votes(&mut self, is_time_up: bool) {
        let Ok(state) = self.match_state() else { return };
        let Some(vote) = state.turn_state.vote else { return };
        let stands = |seat| vote.ballot(seat) == Some(true);
        // It fails if whoever asked has changed their mind, or left.
        let is_upheld = state.seats.seat_of(vote.by).is_some_and(stands);
        let outcome = if is_upheld { vote.outcome(state, is_time_up) } else { Some(false) };
        let Some(passes) = outcome else { return };
        state.turn_state.vote = None;
        state.turn_state.outvoted = (!passes).then_some((vote.by, vote.motion));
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
