//! Seats that change hands in mid-match, and who has played how much of each.

use super::{Arrival, Event, Interruption, PersonId, Player, Post, Refusal, Sitting, Step};
use crate::game::Seat;

/// One player's time in one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tenure {
    pub seat: Seat,
    pub player: Player,
    pub from_move: u16,
    /// Neither count includes a round's last trick, which plays itself.
    pub own_moves: u16,
    pub stand_in_moves: u16,
}

impl Tenure {
    pub(super) fn new(seat: Seat, player: Player, from_move: u16) -> Self {
        Self { seat, player, from_move, own_moves: 0, stand_in_moves: 0 }
    }
}

/// Everyone who has held a seat: the three who do now, in seat order, and then the others.
pub fn cast(tenures: &[Tenure]) -> Vec<Player> {
    let latest = |seat| tenures.iter().rfind(|tenure| tenure.seat == seat);
    let mut cast = Vec::new();
    for tenure in Seat::ALL.into_iter().filter_map(latest).chain(tenures) {
        if !cast.contains(&tenure.player) {
            cast.push(tenure.player);
        }
    }
    cast
}

/// Who held a seat when the move of this number was made.
pub fn holder(tenures: &[Tenure], seat: Seat, at_move: u16) -> Option<Player> {
    let has_begun = |tenure: &&Tenure| tenure.seat == seat && tenure.from_move <= at_move;
    tenures.iter().rfind(has_begun).map(|tenure| tenure.player)
}

/// Who has made how many of a seat's moves, with `None` for stand-ins. Empty if its present holder
/// has made them all.
pub fn shares(tenures: &[Tenure], seat: Seat) -> Vec<(Option<Player>, u16)> {
    let own: Vec<_> = tenures.iter().filter(|tenure| tenure.seat == seat).collect();
    let parts =
        own.iter().flat_map(|one| [(Some(one.player), one.own_moves), (None, one.stand_in_moves)]);
    let holder = own.last().map(|tenure| tenure.player);
    let mut shares: Vec<(Option<Player>, u16)> = Vec::new();
    for (who, moves) in parts.filter(|&(who, moves)| {
        moves > 0 || (who == holder && who.and_then(Player::person).is_some())
    }) {
        match shares.iter_mut().find(|(other, _)| *other == who) {
            Some((_, sum)) => *sum += moves,
            None => shares.push((who, moves)),
        }
    }
    if shares.iter().all(|(who, _)| *who == holder) { Vec::new() } else { shares }
}

impl Sitting {
    /// The one seat whose cards this person has seen, whether or not they still hold it.
    pub fn known_seat(&self, person: PersonId) -> Option<Seat> {
        let tenure = self.tenures.iter().find(|tenure| tenure.player == Player::Person(person));
        tenure.map(|tenure| tenure.seat)
    }

    /// Whether this person has taken a seat over, and not yet made a move.
    pub fn is_new(&self, person: PersonId) -> bool {
        let mut own =
            self.tenures.iter().enumerate().filter(|(_, t)| t.player == Player::Person(person));
        own.all(|(index, tenure)| index >= Seat::ALL.len() && tenure.own_moves == 0)
    }

    pub fn computer_seats(&self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(|&seat| self.players[seat].person().is_none())
    }

    /// The seats that computers hold because someone has left, each with that person.
    pub fn freed_seats(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        self.computer_seats().filter_map(|seat| {
            let mut latest_first = self.tenures.iter().rev().filter(|tenure| tenure.seat == seat);
            Some((seat, latest_first.find_map(|tenure| tenure.player.person())?))
        })
    }
}

impl Step {
    fn give_seat(&mut self, seat: Seat, player: Player, unreachable: bool) -> Result<(), Refusal> {
        let sitting = self.sitting()?;
        sitting.tenures.push(Tenure::new(seat, player, sitting.moves_made()));
        (sitting.players[seat], sitting.unreachable[seat]) = (player, unreachable);
        sitting.flow.attention_mut(seat).misses = 0;
        if let Some(vote) = &mut sitting.flow.vote {
            vote.withdraw(seat);
        }
        let taken = Event::SeatTaken(sitting.tenures.len() - 1);
        self.events.extend([taken, Event::SeatsChanged, Event::ReachChanged]);
        Ok(())
    }

    pub(super) fn leave(&mut self, person: PersonId) -> Result<(), Refusal> {
        let (sitting, seat) = self.seat_of(person)?;
        let mut computers = [0, 1].map(Player::Computer).into_iter();
        let computer = computers.find(|&computer| sitting.seat_of(computer).is_none());
        let computer = computer.ok_or(Refusal::LastPerson)?;
        let is_news = sitting.interrupt(person, Interruption::Leaving).is_ok();
        self.give_seat(seat, computer, false)?;
        self.posts.extend(is_news.then_some(Post::Notice));
        Ok(())
    }

    /// A match that has no other person ends.
    pub(super) fn leave_for_good(&mut self, person: PersonId) -> Result<(), Refusal> {
        match self.leave(person) {
            Err(Refusal::LastPerson) => {
                let notice = Post::Stopped { by: Some(person) };
                self.close(self.table.place.is_group().then_some(notice), Some(person));
                Ok(())
            }
            left => left,
        }
    }

    /// The last person keeps their seat, and the match waits for them, unless an admin has removed them.
    pub(super) fn note_left_group(
        &mut self,
        person: PersonId,
        is_removed: bool,
    ) -> Result<(), Refusal> {
        let sitting = self.sitting()?;
        sitting.known_seat(person).ok_or(Refusal::NotSeated)?;
        if is_removed && !sitting.flow.removed.contains(&person) {
            sitting.flow.removed.push(person);
        }
        match self.leave(person) {
            Err(Refusal::NotSeated) => Ok(()),
            Err(Refusal::LastPerson) if is_removed => {
                self.close(Some(Post::Stopped { by: None }), None);
                Ok(())
            }
            Err(Refusal::LastPerson) => {
                let (sitting, seat) = self.seat_of(person)?;
                sitting.flow.attention_mut(seat).give_up();
                Ok(())
            }
            left => left,
        }
    }

    /// Only with `any_computer` does a newcomer get a seat that no person has held.
    pub(super) fn take_over(
        &mut self,
        Arrival { person, reachable }: Arrival,
        any_computer: bool,
    ) -> Result<(), Refusal> {
        let sitting = self.sitting()?;
        sitting.flow.removed.retain(|&removed| removed != person);
        let seat = match sitting.known_seat(person) {
            Some(own) if sitting.is_idle(own) && sitting.players[own].person() == Some(person) => {
                return self.come_back(person);
            }
            Some(own) => match sitting.players[own].person() {
                None => own,
                Some(holder) if holder == person => return Err(Refusal::AlreadySeated),
                // Someone who has never come for their cards keeps nobody out.
                Some(holder) if sitting.unreachable[own] && sitting.is_new(holder) => own,
                Some(_) => return Err(Refusal::OwnSeatTaken),
            },
            None => {
                let freed = sitting.freed_seats().map(|(seat, _)| seat).next();
                let other = sitting.computer_seats().find(|_| any_computer);
                freed.or(other).ok_or(Refusal::TableFull)?
            }
        };
        self.give_seat(seat, Player::Person(person), !reachable)?;
        self.alert(person);
        Ok(())
    }
}
