//! A table's state machine: a lobby, then a match in play, then a match that is over.
//!
//! [`Table::step`] turns a table and an input into the next table, its events and the posts
//! owed, or refuses and changes nothing. It is pure: time and chance are arguments, and it knows
//! nothing of tokio, SQL or Telegram.

mod access;
mod command;
mod computers;
mod daily;
mod day;
mod draw;
mod end_status;
mod event;
mod home;
mod id;
mod interruption;
mod invitation;
mod language;
mod lesson;
mod lobby;
mod lobby_steps;
mod match_state;
mod pace;
mod pause;
mod post;
mod reach;
mod redeal;
mod rejection;
mod rematch;
mod seating;
mod seats;
mod settings;
mod status;
mod step;
mod talk;
mod telling;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod vote;

use jiff::Timestamp;
use strum::IntoStaticStr;

pub use access::{Access, Actor, Right};
pub use command::{Command, Input};
pub use daily::{DAILY_SEAT, daily_seed, daily_setup};
pub use day::Day;
pub use draw::{Draw, DrawSource};
pub use end_status::EndStatus;
pub use event::Event;
pub use home::Home;
pub use id::{Chat, GroupId, MessageId, PersonId, Place, TableId};
pub use interruption::Interruption;
pub use invitation::{GuestList, InviteCode};
pub use language::Language;
pub use lesson::{Advice, LESSON_ROUNDS, lesson_setup};
pub use lobby::{ANSWER_MINUTES, Arrival, Guest, Lobby, Presence, SEAT_HELD_MINUTES};
pub use match_state::{Activity, Author, MatchState};
pub use pace::PaceChange;
pub use pause::Pause;
pub use post::Post;
pub use rejection::Rejection;
pub use rematch::{LineUp, Previous, Rematch};
pub use seats::{Player, SeatHolder, Seats};
pub use settings::{AlertTiming, Pace, Setting, Settings, Setup};
pub use status::Status;
pub use step::{Step, counts_if_replaced};
pub use talk::{Remark, Said};
pub use turn::{Alert, Countdown, Stage, Timer, Turn};
pub use view::{MatchView, OwnSeat, TableView};
pub use vote::{Motion, Vote};

use crate::game::{BySeat, Seat};

/// A table's whole state, with every hand. A face never sees it, only a [`TableView`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub id: TableId,
    pub home: Home,
    /// If the table was opened among a channel post's comments, the group's copy of that post.
    pub comments_on: Option<MessageId>,
    /// The number that tells it from the group's other tables. `None` while it has been the only one.
    pub number: Option<u8>,
    pub setup: Setup,
    /// Counts the table's changes, from 1.
    pub version: u32,
    pub phase: Phase,
    /// Since when the bot may not write to the table's group or topic. Play goes on in private.
    pub cut_off: Option<Timestamp>,
    pub is_lesson: bool,
    /// The day whose deal it plays, if it is a deal of the day.
    pub daily: Option<Day>,
    /// Whether it was restored from a backup, and has had no input since.
    pub is_restored: bool,
    /// Only a table by invitation has one.
    pub invite_code: Option<InviteCode>,
    pub guest_list: GuestList,
    /// The first table of its series, if it is a rematch.
    pub series: Option<TableId>,
}

/// Where a table is in its life. `M` is the match: a [`MatchState`], or in a view a [`MatchView`].
#[derive(Clone, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Phase<M = MatchState> {
    Lobby(Lobby),
    /// A lobby that was closed before the deal: by someone, or by itself if it has `lapsed`.
    Closed {
        lapsed: bool,
    },
    Playing(Box<M>),
    /// A match that was played out, or stopped.
    Over(Box<M>),
}

impl<M> Phase<M> {
    pub fn lobby(&self) -> Option<&Lobby> {
        if let Self::Lobby(lobby) = self { Some(lobby) } else { None }
    }

    pub fn dealt(&self) -> Option<&M> {
        if let Self::Playing(state) | Self::Over(state) = self { Some(state) } else { None }
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Lobby(_) | Self::Playing(_))
    }

    pub fn has_free_seat(&self) -> bool {
        self.lobby().is_some_and(Lobby::has_room)
    }
}

/// What it takes to open a table.
#[derive(Clone)]
pub struct Opening {
    pub home: Home,
    pub comments_on: Option<MessageId>,
    pub number: Option<u8>,
    pub setup: Setup,
    /// Who sits down first. An anonymous sender opens a table with nobody at it.
    pub opener: Option<Arrival>,
    pub rematch: Option<Rematch>,
    pub is_lesson: bool,
    /// For a deal of the day: the day, and its cards.
    pub daily: Option<(Day, Draw)>,
    pub invite_code: Option<InviteCode>,
}

impl Opening {
    pub fn new(home: Home, setup: Setup) -> Self {
        Self {
            home,
            setup,
            comments_on: None,
            number: None,
            opener: None,
            rematch: None,
            is_lesson: false,
            daily: None,
            invite_code: None,
        }
    }
}

impl Table {
    /// Opens a lobby. A solo game is dealt at once.
    pub fn open(id: TableId, opening: Opening, now: Timestamp, draws: &DrawSource) -> Step {
        let Opening { home, setup, opener, rematch, daily, .. } = opening;
        let previous = rematch.as_ref().map(|rematch| rematch.previous);
        let mut lobby =
            Lobby { guests: Vec::new(), begun_by: None, previous, active_at: now, unfolded: false };
        let mut posts = Vec::new();
        match (home, opener) {
            (Home::Solo(person), _) => {
                lobby.guests.push(Guest { person, presence: Presence::Ready, seen_at: now });
                lobby.begun_by = Some(person);
            }
            (_, Some(arrival)) => {
                lobby.guests.push(arrival.guest(now));
                posts.push(Post::Seated { person: arrival.person });
            }
            (_, None) => {}
        }
        let table = Self {
            id,
            home,
            comments_on: opening.comments_on,
            number: opening.number,
            setup,
            version: 0,
            phase: Phase::Lobby(lobby),
            cut_off: None,
            is_lesson: opening.is_lesson,
            daily: daily.as_ref().map(|(day, _)| *day),
            is_restored: false,
            invite_code: opening.invite_code,
            guest_list: GuestList::default(),
            series: rematch.as_ref().map(|rematch| rematch.series),
        };
        let mut step = Step { table, events: Vec::new(), posts, now };
        if let Some(rematch) = rematch.filter(|_| !home.is_solo()) {
            step.ask_to_rematch(rematch);
        }
        let before = step.table.clone();
        match daily {
            Some((_, draw)) => step.follow_up(&before, None, &move |_| draw.clone()),
            None => step.follow_up(&before, None, draws),
        }
        step
    }

    /// The step that an input leads to, or `None` if it changes nothing.
    pub fn step(
        &self,
        input: Input,
        now: Timestamp,
        draws: &DrawSource,
    ) -> Result<Option<Step>, Rejection> {
        let mut step = Step { table: self.clone(), events: Vec::new(), posts: Vec::new(), now };
        step.recover(draws);
        step.apply(input, draws)?;
        let is_a_choice = step.events.iter().any(|event| matches!(event, Event::SettingChosen(_)));
        if step.table == *self && step.posts.is_empty() && !is_a_choice {
            return Ok(None);
        }
        step.follow_up(self, input.person(), draws);
        Ok(Some(step))
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.phase.lobby()
    }

    /// The match, in play or over.
    pub fn match_state(&self) -> Option<&MatchState> {
        self.phase.dealt()
    }

    /// Whether it is solo, and neither the lesson nor a deal of the day.
    pub fn is_solo_game(&self) -> bool {
        self.home.is_solo() && !self.is_lesson && self.daily.is_none()
    }

    pub fn is_open(&self) -> bool {
        self.phase.is_open()
    }

    /// Everyone at the table, in seat order.
    pub fn players(&self) -> Vec<Player> {
        match &self.phase {
            Phase::Lobby(lobby) => lobby.guests.iter().map(|g| Player::Person(g.person)).collect(),
            Phase::Closed { .. } => Vec::new(),
            Phase::Playing(state) | Phase::Over(state) => state.seats.players.0.into(),
        }
    }

    pub fn seats(&self, person: PersonId) -> bool {
        self.players().contains(&Player::Person(person))
    }

    /// Whether it is a solo game whose player has not moved yet. It has no lobby, so until then its
    /// settings can change.
    pub fn is_untouched_solo_game(&self) -> bool {
        self.is_solo_game() && self.match_state().is_some_and(|s| !s.seats.has_a_person_moved())
    }

    /// Who must move now.
    pub fn turn(&self) -> Option<(Seat, Player)> {
        let Phase::Playing(state) = &self.phase else { return None };
        let seat = state.game.public_view().turn()?;
        Some((seat, state.seats.players[seat]))
    }

    /// The seats that stand-ins play. At relaxed pace the match waits even for someone out of reach.
    pub fn stand_ins(&self) -> BySeat<bool> {
        let is_live = self.setup.pace == Pace::Live;
        BySeat::from_fn(|seat| {
            self.match_state().is_some_and(|s| s.is_idle(seat) || (is_live && s.unreachable[seat]))
        })
    }

    /// The person whom the match is waiting for.
    pub fn awaited_person(&self) -> Option<PersonId> {
        let (seat, player) = self.turn()?;
        player.person().filter(|_| !self.stand_ins()[seat] && !self.is_paused())
    }

    /// Whether a computer must move now, for its own seat or for a person.
    pub fn awaits_computer(&self) -> bool {
        let Phase::Playing(state) = &self.phase else { return false };
        !state.is_paused()
            && (self.awaited_person().is_none() || state.turn_state.turn.stage == Stage::Overdue)
    }

    pub fn is_paused(&self) -> bool {
        matches!(&self.phase, Phase::Playing(state) if state.is_paused())
    }

    /// Whether the bot has found that it cannot write to this chat of the table's.
    pub fn cannot_reach(&self, chat: Chat) -> bool {
        let Some(person) = chat.person() else { return self.cut_off.is_some() };
        self.match_state()
            .is_some_and(|s| s.seats.seat_of(person).is_some_and(|seat| s.unreachable[seat]))
    }

    /// Whether the table is waiting for proof that this person's cards reach them.
    pub fn needs_to_reach(&self, person: PersonId) -> bool {
        let presence = self.lobby().and_then(|lobby| Some(lobby.guest(person).ok()?.presence));
        matches!(presence, Some(Presence::Expected | Presence::Waiting { .. }))
            || self.cannot_reach(Chat::Private(person))
    }

    /// When the table next needs [`Input::Tick`]. An early or needless tick is harmless.
    pub fn wake_at(&self) -> Option<Timestamp> {
        let lobby = self.lobby().map(|lobby| lobby.wake_at(self.setup.pace));
        let vote = self.vote().and_then(|vote| vote.until);
        [lobby, self.turn_wakes_at(), self.pause_wakes_at(), vote].into_iter().flatten().min()
    }
}
