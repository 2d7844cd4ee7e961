//! A table's state machine: a lobby, then a match in play, then a match that is over.
//!
//! [`Table::step`] turns a table and an input into the next table, the facts to store and the posts
//! owed, or refuses and changes nothing. It is pure: time and chance are arguments, and it knows
//! nothing of tokio, SQL or Telegram.

mod access;
mod computers;
mod draw;
mod gathering;
mod id;
mod input;
mod interruption;
mod language;
mod lesson;
mod lobby;
mod pace;
mod parting;
mod pause;
mod post;
mod reach;
mod redeal;
mod seating;
mod settings;
mod sitting;
mod step;
#[cfg(test)]
mod tests;
mod turn;
mod vote;

use jiff::Timestamp;

pub use access::{Requester, Right};
pub use computers::shown_level;
pub use draw::{Draw, DrawSource};
pub use id::{Bookmark, Chat, GroupId, MessageId, PersonId, Place, PostId, Slot, TableId};
pub use input::{Command, Input, Refusal};
pub use interruption::Interruption;
pub use language::Language;
pub use lesson::lesson_setup;
pub use lobby::{ANSWER_MINUTES, Arrival, Guest, Lobby, Presence, Previous, SEAT_HELD_MINUTES};
pub use pace::Slowing;
pub use parting::Parting;
pub use pause::Pause;
pub use post::Post;
pub use seating::{Tenure, cast, holder, shares};
pub use settings::{Opposition, Pace, Setting, Settings, Setup};
pub use sitting::{Attention, Author, Player, Sitting};
pub use step::{Event, Step};
pub use turn::{Countdown, Stage, Timer, Turn};
pub use vote::{Motion, Vote};

use crate::game::{BySeat, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub id: TableId,
    pub place: Place,
    /// The channel post, as its group has it, among whose comments the table's messages go.
    pub comments_on: Option<MessageId>,
    /// Its name within its group. `None` while it has been the only table there.
    pub number: Option<u8>,
    pub setup: Setup,
    /// Counts the table's changes, from 1.
    pub version: u32,
    pub phase: Phase,
    /// Since when the bot may not write to the table's group or topic. Play goes on in private.
    pub cut_off: Option<Timestamp>,
    pub is_lesson: bool,
    /// Whether it has come from a backup, and has had no input since.
    pub is_restored: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Lobby(Lobby),
    /// A lobby that was closed before the deal: by someone, or by itself if it has `lapsed`.
    Closed {
        lapsed: bool,
    },
    Playing(Box<Sitting>),
    /// A match that was played out, or stopped.
    Over(Box<Sitting>),
}

/// What it takes to open a table.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub place: Place,
    pub comments_on: Option<MessageId>,
    pub number: Option<u8>,
    pub setup: Setup,
    /// Who sits down first in a group. An anonymous sender opens a table with nobody at it.
    pub opener: Option<Arrival>,
    pub previous: Option<Previous>,
    pub is_lesson: bool,
}

impl Table {
    /// Opens a lobby in a group. In a private chat its person is dealt in at once, against computers.
    pub fn open(id: TableId, opening: Opening, now: Timestamp, draws: &DrawSource) -> Step {
        let Opening { place, comments_on, number, setup, opener, previous, is_lesson } = opening;
        let mut lobby =
            Lobby { guests: Vec::new(), begun_by: None, previous, active_at: now, unfolded: false };
        let mut posts = Vec::new();
        match (place.chat, opener) {
            (Chat::Private(person), _) => {
                lobby.guests.push(Guest { person, presence: Presence::Ready, seen_at: now });
                lobby.begun_by = Some(person);
            }
            (Chat::Group(_), Some(arrival)) => {
                lobby.guests.push(arrival.guest(now));
                posts.push(Post::Seated { person: arrival.person });
            }
            (Chat::Group(_), None) => {}
        }
        let table = Self {
            id,
            place,
            comments_on,
            number,
            setup,
            version: 0,
            phase: Phase::Lobby(lobby),
            cut_off: None,
            is_lesson,
            is_restored: false,
        };
        let mut step = Step { table: table.clone(), events: Vec::new(), posts, now };
        step.follow_up(&table, draws);
        step
    }

    /// The step that an input leads to, or `None` if it changes nothing.
    pub fn step(
        &self,
        input: Input,
        now: Timestamp,
        draws: &DrawSource,
    ) -> Result<Option<Step>, Refusal> {
        let mut step = Step { table: self.clone(), events: Vec::new(), posts: Vec::new(), now };
        step.recover(draws);
        step.take(input, draws)?;
        let is_a_choice = step.events.iter().any(|event| matches!(event, Event::Chosen(_)));
        if step.table == *self && step.posts.is_empty() && !is_a_choice {
            return Ok(None);
        }
        step.follow_up(self, draws);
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
            Phase::Lobby(_) | Phase::Closed { .. } => None,
        }
    }

    /// Whether it stands in a private chat, and is no lesson.
    pub fn is_solo_game(&self) -> bool {
        !self.place.is_group() && !self.is_lesson
    }

    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Lobby(_) | Phase::Playing(_))
    }

    /// Everyone at the table, in seat order.
    pub fn players(&self) -> Vec<Player> {
        match &self.phase {
            Phase::Lobby(lobby) => lobby.guests.iter().map(|g| Player::Person(g.person)).collect(),
            Phase::Closed { .. } => Vec::new(),
            Phase::Playing(sitting) | Phase::Over(sitting) => sitting.players.0.into(),
        }
    }

    pub fn seats(&self, person: PersonId) -> bool {
        self.players().contains(&Player::Person(person))
    }

    /// Its players, and then those who have held a seat before.
    pub fn cast(&self) -> Vec<Player> {
        self.sitting().map_or_else(|| self.players(), |sitting| cast(&sitting.tenures))
    }

    /// Whether it is a solo game whose player has not moved yet. It has no lobby, so until then its
    /// settings can change.
    pub fn is_untouched_solo_game(&self) -> bool {
        self.is_solo_game() && self.sitting().is_some_and(|s| !s.has_a_person_moved())
    }

    /// Whether a solo game goes into the history and the figures when it makes way for another.
    pub fn counts_if_replaced(&self) -> bool {
        self.sitting().is_some_and(|sitting| sitting.game.public_view().round().number() > 1)
    }

    /// Who must move now.
    pub fn turn(&self) -> Option<(Seat, Player)> {
        let Phase::Playing(sitting) = &self.phase else { return None };
        let seat = sitting.game.public_view().turn()?;
        Some((seat, sitting.players[seat]))
    }

    /// The seats that stand-ins play. At relaxed pace the match waits even for someone out of reach.
    pub fn stand_ins(&self) -> BySeat<bool> {
        let is_live = self.setup.pace == Pace::Live;
        BySeat::from_fn(|seat| {
            self.sitting().is_some_and(|s| s.is_idle(seat) || (is_live && s.unreachable[seat]))
        })
    }

    /// The person whom the match is waiting for.
    pub fn awaited_person(&self) -> Option<PersonId> {
        let (seat, player) = self.turn()?;
        player.person().filter(|_| !self.stand_ins()[seat] && !self.is_paused())
    }

    /// Whether a computer must move now, for its own seat or for a person.
    pub fn awaits_computer(&self) -> bool {
        let Phase::Playing(sitting) = &self.phase else { return false };
        !sitting.is_paused()
            && (self.awaited_person().is_none() || sitting.flow.turn.stage == Stage::Overdue)
    }

    pub fn is_paused(&self) -> bool {
        matches!(&self.phase, Phase::Playing(sitting) if sitting.is_paused())
    }

    /// Whether the bot has found that it cannot write to this chat of the table's.
    pub fn cannot_reach(&self, chat: Chat) -> bool {
        let Some(person) = chat.person() else { return self.cut_off.is_some() };
        self.sitting().is_some_and(|sitting| {
            sitting.seat_of(Player::Person(person)).is_some_and(|seat| sitting.unreachable[seat])
        })
    }

    /// When the table next needs [`Input::Tick`]. An early or needless tick is harmless.
    pub fn wake_at(&self) -> Option<Timestamp> {
        let lobby = self.lobby().map(|lobby| lobby.wake_at(self.setup.pace));
        let vote = self.vote().and_then(|vote| vote.until);
        [lobby, self.turn_wakes_at(), self.pause_wakes_at(), vote].into_iter().flatten().min()
    }

    /// What a rematch inherits, if this table's match was played out.
    pub fn as_previous(&self) -> Option<Previous> {
        let sitting = self.sitting().filter(|sitting| sitting.is_played_out())?;
        let last_taker = sitting.game.public_view().round().last_taker();
        Some(Previous { table: self.id, players: sitting.players, last_taker })
    }
}
