//! The table that follows a match: who is asked to it, and who sits it out.

use jiff::SignedDuration;

use super::{
    Event, Guest, Pace, PersonId, Phase, Player, Post, Presence, Step, Table, TableId,
    lobby::ANSWER_WITHIN,
};
use crate::game::{BySeat, Seat};

/// How long a seat is kept at relaxed pace, where nobody is expected at their phone.
const ANSWER_SLOWLY_WITHIN: SignedDuration = SignedDuration::from_hours(24);

/// The match that a rematch follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Previous {
    pub table: TableId,
    pub players: BySeat<Player>,
    pub last_taker: Seat,
}

/// What it takes to open a rematch.
#[derive(Clone, Debug)]
pub struct Rematch {
    pub previous: Previous,
    /// The first table of its series.
    pub series: TableId,
    pub line_up: LineUp,
    /// Whether computers take the seats that are left, as they did in the match before.
    pub with_computers: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineUp {
    /// Those for whom a seat is kept, in seat order.
    pub seated: Vec<PersonId>,
    /// The player who makes room, and joins the waitlist.
    pub sits_out: Option<PersonId>,
    /// All who may come, if a seat is free.
    pub invited: Vec<PersonId>,
}

impl LineUp {
    /// Those who wait take the free seats. If there is none, the first of them replaces `longest`, who
    /// is one of the `players`.
    pub fn new(players: &[PersonId], longest: Option<PersonId>, waiting: &[PersonId]) -> Self {
        let mut seated = players.to_vec();
        let newcomers = waiting.iter().filter(|person| !players.contains(person)).copied();
        let invited = seated.iter().copied().chain(newcomers.clone()).collect();
        let mut sits_out = None;
        if seated.len() < Seat::ALL.len() {
            seated.extend(newcomers.take(Seat::ALL.len() - players.len()));
        } else if let Some(next) = newcomers.into_iter().next()
            && let Some(seat) = seated.iter_mut().find(|person| Some(**person) == longest)
        {
            sits_out = Some(std::mem::replace(seat, next));
        }
        Self { seated, sits_out, invited }
    }
}

impl Table {
    pub(super) fn is_slow_rematch(&self) -> bool {
        self.series.is_some() && self.setup.pace == Pace::Relaxed
    }

    /// How long its lobby keeps a seat for someone who is asked to take it.
    pub(super) fn seat_kept_for(&self) -> SignedDuration {
        if self.is_slow_rematch() { ANSWER_SLOWLY_WITHIN } else { ANSWER_WITHIN }
    }

    /// What a rematch inherits, if this table's match was played out.
    pub fn as_previous(&self) -> Option<Previous> {
        let state = self.match_state().filter(|state| state.is_played_out())?;
        let last_taker = state.game.public_view().round().last_taker();
        Some(Previous { table: self.id, players: state.seats.players, last_taker })
    }
}

impl Step {
    /// Keeps the line-up's seats in a new lobby, and asks each of them but its opener, who has agreed.
    pub(super) fn ask_to_rematch(&mut self, Rematch { line_up, with_computers, .. }: Rematch) {
        let until = self.now + self.table.seat_kept_for();
        let (now, Phase::Lobby(lobby)) = (self.now, &mut self.table.phase) else { return };
        let opener = lobby.guests.pop();
        self.posts.clear();
        for person in line_up.seated {
            let own = opener.filter(|opener| opener.person == person);
            let asked = Guest { person, presence: Presence::Invited { until }, seen_at: now };
            lobby.guests.push(own.unwrap_or(asked));
            self.posts.push(own.map_or(Post::Invited { person }, |_| Post::Seated { person }));
        }
        let opener = opener.map(|opener| opener.person);
        lobby.begun_by = opener.filter(|&person| with_computers && lobby.guest(person).is_ok());
        // An opener who has no seat, and was no player, waits too.
        let others = opener.filter(|&person| lobby.guest(person).is_err());
        let others = others.filter(|&person| Some(person) != line_up.sits_out);
        for person in others.into_iter().chain(line_up.sits_out) {
            self.events.push(Event::Waitlisted { person });
        }
        self.posts.extend(line_up.sits_out.map(|person| Post::SitsOut { person }));
        self.table.guest_list.invited = line_up.invited;
    }

    /// If a rematch has closed with no deal, its newcomers wait again, since they have not had their turn.
    pub(super) fn return_to_waitlist(&mut self, before: &Table, by: Option<PersonId>) {
        let is_closed = matches!(self.table.phase, Phase::Closed { .. });
        let Some(old) = before.lobby().filter(|old| is_closed && old.previous.is_some()) else {
            return;
        };
        let seated = old.guests.iter().map(|guest| guest.person);
        let newcomers = seated.filter(|&person| !old.has_played(person) && Some(person) != by);
        self.events.extend(newcomers.map(|person| Event::Waitlisted { person }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_up(players: &[i64], longest: i64, waiting: &[i64]) -> (Vec<i64>, Option<i64>) {
        let people = |ids: &[i64]| Vec::from_iter(ids.iter().copied().map(PersonId));
        let found = LineUp::new(&people(players), Some(PersonId(longest)), &people(waiting));
        (found.seated.iter().map(|person| person.0).collect(), found.sits_out.map(|out| out.0))
    }

    #[test]
    fn those_who_wait_fill_free_seats_and_otherwise_one_replaces_the_longest_player() {
        assert_eq!(line_up(&[1, 2, 3], 2, &[]), (vec![1, 2, 3], None));
        assert_eq!(line_up(&[1, 2, 3], 2, &[4, 5]), (vec![1, 4, 3], Some(2)));
        assert_eq!(line_up(&[1, 2, 3], 2, &[3]), (vec![1, 2, 3], None));
        assert_eq!(line_up(&[1, 2], 2, &[4, 5]), (vec![1, 2, 4], None));
        assert_eq!(line_up(&[1], 1, &[4, 5, 6]), (vec![1, 4, 5], None));
    }
}
