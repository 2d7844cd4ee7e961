//! The lobby: who has sat down, and whether the bot can reach them with their cards.

use jiff::{SignedDuration, Timestamp};

use super::{Player, Refusal};
use crate::{
    game::{BySeat, Seat},
    id::{PersonId, TableId},
};

/// How long a seat is kept for someone whom the bot cannot reach.
pub const SEAT_HELD_MINUTES: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lobby {
    /// At most three, in the order that they sat down.
    pub guests: Vec<Guest>,
    /// The guest who has asked to start with computers in the empty seats.
    pub begun_by: Option<PersonId>,
    pub previous: Option<Previous>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guest {
    pub person: PersonId,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// A direct message is on its way, and is expected to arrive.
    Expected,
    /// The person must open the private chat, or lose the seat.
    Waiting { until: Timestamp },
    /// A direct message has arrived.
    Ready,
}

impl Presence {
    fn waiting_from(now: Timestamp) -> Self {
        Self::Waiting { until: now + SignedDuration::from_mins(SEAT_HELD_MINUTES.into()) }
    }

    pub fn waiting_until(self) -> Option<Timestamp> {
        match self {
            Self::Waiting { until } => Some(until),
            Self::Expected | Self::Ready => None,
        }
    }
}

/// Someone who wants a seat.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub person: PersonId,
    /// Whether they are known to have opened the private chat.
    pub reachable: bool,
}

impl Arrival {
    pub(super) fn guest(self, now: Timestamp) -> Guest {
        let presence =
            if self.reachable { Presence::Expected } else { Presence::waiting_from(now) };
        Guest { person: self.person, presence }
    }
}

/// The match that a rematch follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Previous {
    pub table: TableId,
    pub players: BySeat<Player>,
    pub last_taker: Seat,
}

impl Lobby {
    pub fn guest(&self, person: PersonId) -> Result<&Guest, Refusal> {
        self.guests.iter().find(|guest| guest.person == person).ok_or(Refusal::NotSeated)
    }

    pub fn has_waiting_guest(&self) -> bool {
        self.guests.iter().any(|guest| guest.presence.waiting_until().is_some())
    }

    pub(super) fn sit(&mut self, arrival: Arrival, now: Timestamp) -> Result<(), Refusal> {
        if self.guest(arrival.person).is_ok() {
            return Err(Refusal::AlreadySeated);
        }
        if self.guests.len() == 3 {
            return Err(Refusal::TableFull);
        }
        self.guests.push(arrival.guest(now));
        Ok(())
    }

    /// Frees seats. A request to start with computers stands while its author is seated.
    pub(super) fn unseat(&mut self, leaves: impl Fn(&Guest) -> bool) {
        self.guests.retain(|guest| !leaves(guest));
        self.begun_by = self.begun_by.filter(|&person| self.guest(person).is_ok());
    }

    /// Stops a waiting guest's clock: they have come, however long the confirmation takes.
    pub(super) fn note_arrival(&mut self, person: PersonId) {
        for guest in self.guests.iter_mut().filter(|guest| guest.person == person) {
            if guest.presence != Presence::Ready {
                guest.presence = Presence::Expected;
            }
        }
    }

    pub(super) fn note_reach(&mut self, person: PersonId, reached: bool, now: Timestamp) {
        for guest in self.guests.iter_mut().filter(|guest| guest.person == person) {
            guest.presence = match guest.presence {
                _ if reached => Presence::Ready,
                waiting @ Presence::Waiting { .. } => waiting,
                Presence::Expected | Presence::Ready => Presence::waiting_from(now),
            };
        }
    }

    /// The three players, once the seats are settled and every person has been reached.
    pub(super) fn players(&self) -> Option<BySeat<Player>> {
        let settled = self.guests.len() == 3 || self.begun_by.is_some();
        let reached = self.guests.iter().all(|guest| guest.presence == Presence::Ready);
        (settled && reached).then(|| {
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
