//! A table's state machine: a lobby, then a match in play, then a match that is over.
//!
//! [`Table::step`] turns a table and an input into the next table, the facts to store and the posts
//! owed, or refuses and changes nothing. It is pure: time and chance are arguments, and it knows
//! nothing of tokio, SQL or Telegram.

mod draw;
mod lobby;
mod post;
mod reach;
mod sitting;
mod step;
#[cfg(test)]
mod tests;

use jiff::Timestamp;

pub use draw::{Chance, Draw};
pub use lobby::{Arrival, Guest, Lobby, Presence, Previous, SEAT_HELD_MINUTES};
pub use post::Post;
pub use sitting::{Player, Sitting};
pub use step::{Author, Event, Input, Refusal, Step};

use crate::{
    game::{Rules, Seat},
    id::{Chat, PersonId, Place, TableId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub id: TableId,
    pub place: Place,
    pub rules: Rules,
    /// Counts the table's changes, from 1.
    pub version: u32,
    pub phase: Phase,
    /// Since when the bot may not write to the table's group or topic. Play goes on in private.
    pub cut_off: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Lobby(Lobby),
    /// A lobby that was closed before the deal.
    Closed,
    Playing(Sitting),
    /// A match that was played out, or stopped.
    Over(Sitting),
}

/// What it takes to open a table.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub place: Place,
    pub rules: Rules,
    /// Who sits down first in a group. An anonymous sender opens a table with nobody at it.
    pub opener: Option<Arrival>,
    pub previous: Option<Previous>,
}

impl Table {
    /// Opens a lobby in a group. In a private chat its person is dealt in at once, against computers.
    pub fn open(id: TableId, opening: Opening, now: Timestamp, chance: &Chance) -> Step {
        let Opening { place, rules, opener, previous } = opening;
        let mut lobby = Lobby { guests: Vec::new(), begun_by: None, previous };
        let mut posts = Vec::new();
        match (place.chat, opener) {
            (Chat::Private(person), _) => {
                lobby.guests.push(Guest { person, presence: Presence::Ready });
                lobby.begun_by = Some(person);
            }
            (Chat::Group(_), Some(arrival)) => {
                lobby.guests.push(arrival.guest(now));
                posts.push(Post::Seated { person: arrival.person });
            }
            (Chat::Group(_), None) => {}
        }
        let table =
            Self { id, place, rules, version: 1, phase: Phase::Lobby(lobby), cut_off: None };
        let mut step = Step { table, events: vec![Event::SeatsChanged], posts };
        step.deal_if_ready(chance);
        step
    }

    /// The step that an input leads to, or `None` if it changes nothing.
    pub fn step(
        &self,
        input: Input,
        now: Timestamp,
        chance: &Chance,
    ) -> Result<Option<Step>, Refusal> {
        let mut step = Step { table: self.clone(), events: Vec::new(), posts: Vec::new() };
        step.take(input, now)?;
        if step.table == *self && step.posts.is_empty() {
            return Ok(None);
        }
        if self.lobby().is_some() {
            step.events.push(Event::SeatsChanged);
            step.deal_if_ready(chance);
        }
        step.table.version += 1;
        Ok(Some(step))
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        match &self.phase {
            Phase::Lobby(lobby) => Some(lobby),
            _ => None,
        }
    }

    pub fn sitting(&self) -> Option<&Sitting> {
        match &self.phase {
            Phase::Playing(sitting) | Phase::Over(sitting) => Some(sitting),
            Phase::Lobby(_) | Phase::Closed => None,
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Lobby(_) | Phase::Playing(_))
    }

    /// Everyone at the table, in seat order.
    pub fn players(&self) -> Vec<Player> {
        match &self.phase {
            Phase::Lobby(lobby) => lobby.guests.iter().map(|g| Player::Person(g.person)).collect(),
            Phase::Closed => Vec::new(),
            Phase::Playing(sitting) | Phase::Over(sitting) => sitting.players.0.into(),
        }
    }

    pub fn seats(&self, person: PersonId) -> bool {
        self.players().contains(&Player::Person(person))
    }

    /// Whether this person may stop the table without being an admin. Anyone may clear one that
    /// is empty, or from which everyone is away.
    pub fn may_stop(&self, person: Option<PersonId>) -> bool {
        self.players().is_empty()
            || self.is_paused()
            || person.is_some_and(|person| self.seats(person))
    }

    /// Who must move now.
    pub fn turn(&self) -> Option<(Seat, Player)> {
        let Phase::Playing(sitting) = &self.phase else { return None };
        let seat = sitting.game.public_view().turn()?;
        Some((seat, sitting.players[seat]))
    }

    /// The person whom the match is waiting for, unless they are away.
    pub fn awaited_person(&self) -> Option<PersonId> {
        self.turn()?.1.person().filter(|&person| !self.is_away(person))
    }

    /// Whether a computer must move now, for its own seat or as a stand-in.
    pub fn awaits_computer(&self) -> bool {
        let (Some((seat, _)), Some(sitting)) = (self.turn(), self.sitting()) else { return false };
        !sitting.is_attended(seat) && !sitting.is_paused()
    }

    pub fn is_paused(&self) -> bool {
        matches!(&self.phase, Phase::Playing(sitting) if sitting.is_paused())
    }

    pub fn is_away(&self, person: PersonId) -> bool {
        self.sitting().is_some_and(|sitting| sitting.is_away(person))
    }

    /// Whether the bot has found that it cannot write to this chat of the table's.
    pub fn cannot_reach(&self, chat: Chat) -> bool {
        chat.person().map_or(self.cut_off.is_some(), |person| self.is_away(person))
    }

    /// When the table next needs [`Input::Tick`]. An early or needless tick is harmless.
    pub fn wake_at(&self) -> Option<Timestamp> {
        self.lobby()?.guests.iter().filter_map(|guest| guest.presence.waiting_until()).min()
    }

    /// What a rematch inherits, if this table's match was played out.
    pub fn as_previous(&self) -> Option<Previous> {
        let sitting = self.sitting().filter(|sitting| sitting.is_played_out())?;
        let last_taker = sitting.game.public_view().round().last_taker();
        Some(Previous { table: self.id, players: sitting.players, last_taker })
    }
}
