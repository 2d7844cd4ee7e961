//! Seats that change hands in mid-match.

use super::{Arrival, Event, Interruption, PersonId, Player, Post, Rejection, SeatHolder, Step};
use crate::game::Seat;

impl Step {
    fn give_seat(
        &mut self,
        seat: Seat,
        player: Player,
        unreachable: bool,
    ) -> Result<(), Rejection> {
        let state = self.match_state()?;
        let left =
            state.seats.players[seat].person().map(|person| Event::SeatLeft { seat, person });
        let taken = Event::SeatTaken { seat, player, holder: state.seats.holders.len() };
        state.seats.holders.push(SeatHolder::new(seat, player, state.moves_made()));
        (state.seats.players[seat], state.unreachable[seat]) = (player, unreachable);
        state.turn_state.activity_mut(seat).misses = 0;
        if let Some(vote) = &mut state.turn_state.vote {
            vote.withdraw(seat);
        }
        self.events.extend(left.into_iter().chain([taken]));
        Ok(())
    }

    pub(super) fn leave(&mut self, person: PersonId) -> Result<(), Rejection> {
        let (state, seat) = self.seat_of(person)?;
        let mut computers = [0, 1].map(Player::Computer).into_iter();
        let computer = computers.find(|&computer| state.seats.find(computer).is_none());
        let computer = computer.ok_or(Rejection::LastPerson)?;
        let is_first_time = state.interrupt(person, Interruption::Leaving).is_ok();
        self.give_seat(seat, computer, false)?;
        self.posts.extend(is_first_time.then_some(Post::Notice));
        Ok(())
    }

    /// Leaves even as the last person, which ends the match.
    pub(super) fn leave_for_good(&mut self, person: PersonId) -> Result<(), Rejection> {
        match self.leave(person) {
            Err(Rejection::LastPerson) => {
                let notice = Post::Stopped { by: Some(person) };
                self.close((!self.table.home.is_solo()).then_some(notice), Some(person));
                Ok(())
            }
            left => left,
        }
    }

    /// Frees the seat of someone who has left the group. The last person keeps theirs and the match
    /// pauses, unless an admin removed them, which ends it.
    pub(super) fn note_left_group(
        &mut self,
        person: PersonId,
        is_removed: bool,
    ) -> Result<(), Rejection> {
        let state = self.match_state()?;
        if state.seats.known_seat(person).is_none() {
            return Ok(());
        }
        if is_removed && !state.turn_state.removed.contains(&person) {
            state.turn_state.removed.push(person);
        }
        match self.leave(person) {
            Err(Rejection::NotSeated) => Ok(()),
            Err(Rejection::LastPerson) if is_removed => {
                self.close(Some(Post::Stopped { by: None }), None);
                Ok(())
            }
            Err(Rejection::LastPerson) => {
                let (state, seat) = self.seat_of(person)?;
                state.turn_state.activity_mut(seat).make_idle();
                Ok(())
            }
            left => left,
        }
    }

    /// Seats someone in mid-match. Only with `any_computer` does a newcomer get a seat that no person has held.
    pub(super) fn take_over(
        &mut self,
        Arrival { person, reachable, .. }: Arrival,
        any_computer: bool,
    ) -> Result<(), Rejection> {
        let state = self.match_state()?;
        state.turn_state.removed.retain(|&removed| removed != person);
        let seat = match state.seats.known_seat(person) {
            Some(own)
                if state.is_idle(own) && state.seats.players[own].person() == Some(person) =>
            {
                return self.come_back(person);
            }
            Some(own) => match state.seats.players[own].person() {
                None => own,
                Some(holder) if holder == person => return Err(Rejection::AlreadySeated),
                // A newcomer whose cards never arrived gives the seat back to its former holder.
                Some(holder) if state.unreachable[own] && state.seats.is_new(holder) => own,
                Some(_) => return Err(Rejection::OwnSeatTaken),
            },
            None => {
                let freed = state.seats.freed().map(|(seat, _)| seat).next();
                let other = state.seats.computer_seat().filter(|_| any_computer);
                freed.or(other).ok_or(Rejection::TableFull)?
            }
        };
        self.give_seat(seat, Player::Person(person), !reachable)?;
        self.alert(person);
        Ok(())
    }
}
