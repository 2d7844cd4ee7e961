//! A match together with who plays it.

use super::{Author, Event, Refusal};
use crate::{
    game::{BySeat, Match, Move, Seat},
    id::PersonId,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    pub players: BySeat<Player>,
    pub game: Match,
    /// The seats whose people the bot cannot reach. A stand-in plays their cards.
    pub away: BySeat<bool>,
}

impl Sitting {
    pub fn is_away(&self, person: PersonId) -> bool {
        self.seat_of(Player::Person(person)).is_some_and(|seat| self.away[seat])
    }

    /// Whether this seat's moves come from a person.
    pub fn is_attended(&self, seat: Seat) -> bool {
        self.players[seat].person().is_some() && !self.away[seat]
    }

    /// With nobody there to see it, computers do not play a match out.
    pub fn is_paused(&self) -> bool {
        !Seat::ALL.into_iter().any(|seat| self.is_attended(seat))
    }

    pub fn seat_of(&self, player: Player) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.players[seat] == player)
    }

    pub fn is_played_out(&self) -> bool {
        self.game.public_view().turn().is_none()
    }

    /// Makes a player's move for their turn number `turn`, then any cards that play themselves.
    pub(super) fn play(
        &mut self,
        player: Player,
        author: Author,
        turn: u16,
        choice: Move,
    ) -> Result<Vec<Event>, Refusal> {
        let seat = self.seat_of(player).ok_or(Refusal::NotSeated)?;
        let is_unwanted = author != Author::Person && (self.is_attended(seat) || self.is_paused());
        if is_unwanted || turn != self.game.public_view().moves_by(seat) {
            return Err(Refusal::StaleButton);
        }
        let mut events = Vec::new();
        self.apply(seat, choice, author, &mut events)?;
        while let Some((seat, forced)) = self.forced_move() {
            self.apply(seat, forced, Author::Rules, &mut events)?;
        }
        Ok(events)
    }

    /// A round's last trick plays itself, unless a wild six needs its call.
    fn forced_move(&self) -> Option<(Seat, Move)> {
        let view = self.game.public_view();
        let seat = view.turn().filter(|_| view.round().is_last_trick())?;
        match self.game.seat_view(seat).legal_moves()[..] {
            [only] => Some((seat, only)),
            _ => None,
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        choice: Move,
        author: Author,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let before = self.game.public_view();
        let round = before.round().number();
        let number = Seat::ALL.into_iter().map(|seat| before.moves_by(seat)).sum();
        self.game.apply(seat, choice).map_err(Refusal::Illegal)?;
        events.push(Event::Moved { number, seat, choice, author });
        let played = self.game.public_view().rounds().nth(usize::from(round - 1));
        if let Some(score) = played.and_then(|played| played.score()) {
            events.push(Event::RoundEnded { round, score });
        }
        Ok(())
    }
}
