//! The lobby: who has sat down, and whether the bot can reach them with their cards.

use jiff::{SignedDuration, Timestamp};
use strum::IntoStaticStr;

use super::{Pace, PersonId, Player, Previous, Rejection};
use crate::game::{BySeat, Seat};

/// How long a seat is kept for someone whom the bot cannot reach.
pub const SEAT_HELD_MINUTES: u8 = 5;
/// How long a seat is kept from others for someone who has been invited, or asked if they are there.
pub const ANSWER_MINUTES: u8 = 2;
pub(super) const ANSWER_WITHIN: SignedDuration = SignedDuration::from_mins(ANSWER_MINUTES as i64);
/// A guest who has done nothing for this long may have gone.
pub(super) const STALE_AFTER: SignedDuration = SignedDuration::from_mins(10);
/// How long the deal waits for a guest's confirmation message, if Telegram neither delivers nor refuses it.
const CONFIRMED_WITHIN: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lobby {
    /// At most three, in the order that they sat down.
    pub guests: Vec<Guest>,
    /// The guest who has asked to start with computers in the empty seats.
    pub begun_by: Option<PersonId>,
    pub previous: Option<Previous>,
    /// When a person last did anything here.
    pub active_at: Timestamp,
    /// Whether its message shows the settings.
    pub unfolded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guest {
    pub person: PersonId,
    pub presence: Presence,
    pub seen_at: Timestamp,
}

impl Guest {
    pub(super) fn counts_as_reached_at(&self) -> Option<Timestamp> {
        (self.presence == Presence::Expected).then(|| self.seen_at + CONFIRMED_WITHIN)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Presence {
    /// A direct message is on its way, and is expected to arrive.
    Expected,
    /// The person must open the private chat, or lose the seat.
    Waiting { until: Timestamp },
    /// A direct message has arrived.
    Ready,
    /// The person is first on the waitlist or is asked to a rematch, and must accept the seat or lose it.
    Invited { until: Timestamp },
    /// They were asked whether they are still there. After `until` the others need not wait for the answer.
    Asked { until: Timestamp },
}

impl Presence {
    fn waiting_from(now: Timestamp) -> Self {
        Self::Waiting { until: now + SignedDuration::from_mins(SEAT_HELD_MINUTES.into()) }
    }

    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting { .. })
    }

    pub fn owes_an_answer(self) -> bool {
        matches!(self, Self::Invited { .. } | Self::Asked { .. })
    }

    pub(super) fn is_silent(self, now: Timestamp) -> bool {
        matches!(self, Self::Asked { until } if until <= now)
    }

    /// When the seat is freed.
    pub(super) fn lapses_at(self) -> Option<Timestamp> {
        match self {
            Self::Waiting { until } | Self::Invited { until } => Some(until),
            Self::Expected | Self::Ready | Self::Asked { .. } => None,
        }
    }
}

/// Someone who wants a seat.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub person: PersonId,
    /// Whether they are known to have opened the private chat.
    pub reachable: bool,
    /// When they asked for it.
    pub at: Timestamp,
}

impl Arrival {
    pub(super) fn guest(self, now: Timestamp) -> Guest {
        let presence =
            if self.reachable { Presence::Expected } else { Presence::waiting_from(now) };
        Guest { person: self.person, presence, seen_at: self.at }
    }
}

impl Lobby {
    pub fn guest(&self, person: PersonId) -> Result<&Guest, Rejection> {
        self.guests.iter().find(|guest| guest.person == person).ok_or(Rejection::NotSeated)
    }

    pub fn has_room(&self) -> bool {
        self.guests.len() < 3 && self.begun_by.is_none()
    }

    /// Why the deal cannot start, if a guest has yet to open the bot or to answer.
    pub fn obstacle(&self) -> Option<Rejection> {
        let any = |fits: fn(Presence) -> bool| self.guests.iter().any(|g| fits(g.presence));
        let unopened = any(Presence::is_waiting).then_some(Rejection::WaitingForGuests);
        unopened.or(any(Presence::owes_an_answer).then_some(Rejection::WaitingForAnswers))
    }

    /// When it closes by itself.
    pub(super) fn lapses_at(&self, pace: Pace) -> Timestamp {
        self.active_at + SignedDuration::from_hours(if pace == Pace::Live { 6 } else { 72 })
    }

    pub(super) fn wake_at(&self, pace: Pace) -> Timestamp {
        let due = |guest: &Guest| guest.presence.lapses_at().or(guest.counts_as_reached_at());
        self.guests.iter().filter_map(due).fold(self.lapses_at(pace), Timestamp::min)
    }

    /// Frees the seats of the guests who match. A request to start with computers is dropped if its
    /// author leaves, or anyone leaves a rematch: the others may now want another friend.
    pub(super) fn unseat(&mut self, leaves: impl Fn(&Guest) -> bool) {
        let is_dropped = self.previous.is_some() && self.guests.iter().any(&leaves);
        self.guests.retain(|guest| !leaves(guest));
        self.begun_by = self.begun_by.filter(|&person| !is_dropped && self.guest(person).is_ok());
    }

    pub(super) fn note_reach(&mut self, person: PersonId, reached: bool, now: Timestamp) {
        for guest in self.guests.iter_mut().filter(|guest| guest.person == person) {
            guest.presence = match guest.presence {
                held @ Presence::Invited { .. } => held,
                asked @ Presence::Asked { .. } if reached => asked,
                _ if reached => Presence::Ready,
                waiting @ Presence::Waiting { .. } => waiting,
                _ => Presence::waiting_from(now),
            };
        }
    }

    /// The three players, once the seats are settled and every person has been reached.
    pub(super) fn players(&self) -> Option<BySeat<Player>> {
        let reached = self.guests.iter().all(|guest| guest.presence == Presence::Ready);
        (!self.has_room() && reached).then(|| {
            BySeat::from_fn(|seat| match self.guests.get(usize::from(seat.number())) {
                Some(guest) => Player::Person(guest.person),
                None => Player::Computer(seat.number() - self.guests.len() as u8),
            })
        })
    }

    /// In a rematch of the same three, whoever took the last trick deals, wherever they now sit.
    pub(super) fn inherited_dealer(&self, players: BySeat<Player>) -> Option<Seat> {
        let previous = self.previous?;
        let same_three = previous.players.0.iter().all(|player| players.0.contains(player));
        let dealer = previous.players[previous.last_taker];
        Seat::ALL.into_iter().find(|&seat| same_three && players[seat] == dealer)
    }
}
