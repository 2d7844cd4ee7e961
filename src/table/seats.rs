//! Who holds a match's three seats, and who has held them before.

use super::PersonId;
use crate::{
    ai::Level,
    game::{BySeat, Seat},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person(PersonId),
    /// The table's first (0) or second (1) computer.
    Computer(u8),
}

impl Player {
    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Person(person) => Some(person),
            Self::Computer(_) => None,
        }
    }
}

/// One player's time in one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatHolder {
    pub seat: Seat,
    pub player: Player,
    pub from_move: u16,
    /// Neither count includes a round's last trick, which plays itself.
    pub own_moves: u16,
    pub stand_in_moves: u16,
}

impl SeatHolder {
    pub(super) fn new(seat: Seat, player: Player, from_move: u16) -> Self {
        Self { seat, player, from_move, own_moves: 0, stand_in_moves: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    /// Each seat's latest holder.
    pub players: BySeat<Player>,
    /// Every holder, in the order in which they sat down. The first three were dealt in.
    pub holders: Vec<SeatHolder>,
}

impl Seats {
    /// `None` unless each seat has a holder.
    pub fn from_holders(holders: Vec<SeatHolder>) -> Option<Self> {
        let [a, b, c] = Seat::ALL.map(|seat| holders.iter().rfind(|holder| holder.seat == seat));
        Some(Self { players: BySeat([a?.player, b?.player, c?.player]), holders })
    }

    pub fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.find(Player::Person(person))
    }

    pub(super) fn find(&self, player: Player) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.players[seat] == player)
    }

    pub fn people(&self) -> Vec<PersonId> {
        self.players.0.into_iter().filter_map(Player::person).collect()
    }

    /// The three players in seat order, and then the former ones.
    pub fn participants(&self) -> Vec<Player> {
        let mut all = Vec::from(self.players.0);
        for holder in &self.holders {
            all.extend((!all.contains(&holder.player)).then_some(holder.player));
        }
        all
    }

    /// Who held a seat when the move of this number was made.
    pub fn holder_at(&self, seat: Seat, number: u16) -> Option<Player> {
        self.holders_of(seat).rfind(|holder| holder.from_move <= number).map(|holder| holder.player)
    }

    fn holders_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &SeatHolder> {
        self.holders.iter().filter(move |holder| holder.seat == seat)
    }

    /// The one seat whose cards this person has seen, whether or not they still hold it.
    pub fn known_seat(&self, person: PersonId) -> Option<Seat> {
        Some(self.holders.iter().find(|holder| holder.player == Player::Person(person))?.seat)
    }

    /// Whether this person has taken a seat over, and not yet made a move.
    pub fn is_new(&self, person: PersonId) -> bool {
        let mut own = (0..).zip(&self.holders).filter(|(_, h)| h.player == Player::Person(person));
        own.all(|(index, holder)| index >= Seat::ALL.len() && holder.own_moves == 0)
    }

    pub fn has_a_person_moved(&self) -> bool {
        let mut own = self.holders.iter().filter(|holder| holder.player.person().is_some());
        own.any(|holder| holder.own_moves + holder.stand_in_moves > 0)
    }

    pub fn computer_seat(&self) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.players[seat].person().is_none())
    }

    /// The last person to have held a seat.
    pub fn last_person(&self, seat: Seat) -> Option<PersonId> {
        self.holders_of(seat).rev().find_map(|holder| holder.player.person())
    }

    /// The seats that computers hold because someone has left, each with that person.
    pub fn freed(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        let computers = self.players.iter().filter(|(_, player)| player.person().is_none());
        computers.filter_map(|(seat, _)| Some((seat, self.last_person(seat)?)))
    }

    /// The level to name for the match: `None` unless a computer was dealt in.
    pub fn shown_level(&self, level: Level) -> Option<Level> {
        let mut dealt_in = self.holders.iter().take(Seat::ALL.len());
        dealt_in.any(|holder| holder.player.person().is_none()).then_some(level)
    }

    /// Who has made how many of a seat's moves, with `None` for stand-ins. Empty if its present holder
    /// has made them all.
    pub fn shares(&self, seat: Seat) -> Vec<(Option<Player>, u16)> {
        let present = Some(self.players[seat]);
        let parts = self.holders_of(seat).flat_map(|holder| {
            [(Some(holder.player), holder.own_moves), (None, holder.stand_in_moves)]
        });
        let is_present_person = |who| who == present && self.players[seat].person().is_some();
        let mut shares: Vec<(Option<Player>, u16)> = Vec::new();
        for (who, moves) in parts.filter(|&(who, moves)| moves > 0 || is_present_person(who)) {
            match shares.iter_mut().find(|(other, _)| *other == who) {
                Some((_, sum)) => *sum += moves,
                None => shares.push((who, moves)),
            }
        }
        if shares.iter().all(|(who, _)| *who == present) { Vec::new() } else { shares }
    }
}
