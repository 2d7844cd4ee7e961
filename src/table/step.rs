//! One step of a table: its inputs, its outcome, and the transitions between phases.

use jiff::Timestamp;

use super::{Arrival, Chance, Lobby, Phase, Player, Post, Sitting, Table};
use crate::{
    game::{BySeat, Illegal, Match, Move, RoundScore, Seat},
    id::PersonId,
};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Sit(Arrival),
    Leave(PersonId),
    /// Start as soon as everyone is reached, with computers in the empty seats.
    Begin(PersonId),
    /// A guest has turned up in the private chat: confirm their seat there.
    Confirm(PersonId),
    /// A report on whether a direct message arrives.
    Reach {
        person: PersonId,
        reached: bool,
    },
    /// A report on whether the bot may write where a group's table stands.
    GroupReach {
        reached: bool,
    },
    Move {
        by: PersonId,
        turn: u16,
        choice: Move,
    },
    /// A computer's move for its own seat, or as the stand-in of someone who is away.
    ComputerMove {
        seat_of: Player,
        turn: u16,
        choice: Move,
    },
    /// `by` is `None` for an anonymous sender. Consent that was given for a lobby ends no match.
    Stop {
        by: Option<PersonId>,
        admin: bool,
        lobby_only: bool,
    },
    /// End a solo game or an empty lobby without a notice, to make way for the next table.
    MakeWay,
    Tick,
}

impl Input {
    /// Whether a person gives it, and so hears if it fails.
    pub fn is_a_persons(self) -> bool {
        !matches!(
            self,
            Self::Reach { .. } | Self::GroupReach { .. } | Self::ComputerMove { .. } | Self::Tick
        )
    }
}

/// Why an input changes nothing. It is worded later, in the player's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The lobby was closed, or the match is over.
    TableGone,
    NotStarted,
    AlreadyStarted,
    TableFull,
    AlreadySeated,
    NotSeated,
    /// The deal waits only for people to open the private chat.
    WaitingForGuests,
    StaleButton,
    MayNotLeave,
    MayNotStop,
    Illegal(Illegal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Person,
    Computer,
    StandIn,
    /// The card was forced.
    Rules,
}

/// A fact to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    SeatsChanged,
    Dealt {
        salt: [u8; 32],
    },
    Moved {
        number: u16,
        seat: Seat,
        choice: Move,
        author: Author,
    },
    RoundEnded {
        round: u8,
        score: RoundScore,
    },
    MatchEnded,
    AbsencesChanged,
    /// The table's own chat can be written to again.
    Reconnected,
    /// What the table still owed is too old to be wanted.
    PostsExpired,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub table: Table,
    pub events: Vec<Event>,
    pub posts: Vec<Post>,
}

impl Step {
    pub(super) fn take(&mut self, input: Input, now: Timestamp) -> Result<(), Refusal> {
        match input {
            Input::Sit(arrival) => {
                let seated = self.table.seats(arrival.person);
                let lobby = self.lobby().map_err(|refusal| match refusal {
                    Refusal::AlreadyStarted if !seated => Refusal::TableFull,
                    other => other,
                })?;
                lobby.sit(arrival, now)?;
                self.posts.push(Post::Seated { person: arrival.person });
            }
            Input::Leave(person) => {
                let lobby = self.lobby_of(person).map_err(|refusal| match refusal {
                    Refusal::AlreadyStarted => Refusal::MayNotLeave,
                    other => other,
                })?;
                lobby.unseat(|guest| guest.person == person);
            }
            Input::Begin(person) => {
                let lobby = self.lobby_of(person)?;
                if lobby.begun_by.is_some() || lobby.guests.len() == 3 {
                    return Err(Refusal::WaitingForGuests);
                }
                lobby.begun_by = Some(person);
            }
            Input::Confirm(person) => {
                self.lobby_of(person)?.note_arrival(person);
                self.posts.push(Post::Seated { person });
            }
            Input::Reach { person, reached } => self.note_reach(person, reached, now),
            Input::GroupReach { reached } => self.note_group_reach(reached, now),
            Input::Tick => {
                if let Ok(lobby) = self.lobby() {
                    lobby
                        .unseat(|guest| guest.presence.waiting_until().is_some_and(|at| at <= now));
                }
            }
            Input::Move { by, turn, choice } => {
                self.play(Player::Person(by), Author::Person, turn, choice)?
            }
            Input::ComputerMove { seat_of, turn, choice } => {
                let author = seat_of.person().map_or(Author::Computer, |_| Author::StandIn);
                self.play(seat_of, author, turn, choice)?
            }
            Input::Stop { by, admin, lobby_only } => {
                if lobby_only {
                    self.lobby()?;
                }
                self.close(admin || self.table.may_stop(by))?;
                self.posts.push(Post::Stopped { by });
            }
            Input::MakeWay => {
                self.close(!self.table.place.is_group() || self.table.may_stop(None))?
            }
        }
        Ok(())
    }

    fn lobby(&mut self) -> Result<&mut Lobby, Refusal> {
        match &mut self.table.phase {
            Phase::Lobby(lobby) => Ok(lobby),
            Phase::Playing(_) => Err(Refusal::AlreadyStarted),
            Phase::Closed | Phase::Over(_) => Err(Refusal::TableGone),
        }
    }

    fn lobby_of(&mut self, person: PersonId) -> Result<&mut Lobby, Refusal> {
        if self.table.is_open() && !self.table.seats(person) {
            return Err(Refusal::NotSeated);
        }
        self.lobby()
    }

    pub(super) fn deal_if_ready(&mut self, chance: &Chance) {
        let Some(lobby) = self.table.lobby() else { return };
        let Some(players) = lobby.players() else { return };
        let draw = chance(self.table.rules);
        let dealer = lobby.inherited_dealer(players).unwrap_or(draw.first_dealer);
        let game = Match::new(self.table.rules, dealer, draw.deals).expect("a draw fits its rules");
        self.table.phase = Phase::Playing(Sitting { players, game, away: BySeat::default() });
        self.events.push(Event::Dealt { salt: draw.salt });
    }

    fn play(&mut self, by: Player, author: Author, turn: u16, choice: Move) -> Result<(), Refusal> {
        let sitting = match &mut self.table.phase {
            Phase::Playing(sitting) => sitting,
            Phase::Lobby(_) => return Err(Refusal::NotStarted),
            Phase::Closed | Phase::Over(_) => return Err(Refusal::TableGone),
        };
        self.events = sitting.play(by, author, turn, choice)?;
        for event in &self.events {
            // In a solo game the hand itself shows each round's outcome.
            if let (&Event::RoundEnded { round, .. }, true) = (event, self.table.place.is_group()) {
                self.posts.push(Post::Round { round });
            }
        }
        if sitting.is_played_out() {
            self.close(true)?;
            self.posts.push(Post::Result);
        }
        Ok(())
    }

    fn close(&mut self, allowed: bool) -> Result<(), Refusal> {
        self.table.phase = match &self.table.phase {
            Phase::Closed | Phase::Over(_) => return Err(Refusal::TableGone),
            _ if !allowed => return Err(Refusal::MayNotStop),
            Phase::Lobby(_) => Phase::Closed,
            Phase::Playing(sitting) => {
                self.events.push(Event::MatchEnded);
                Phase::Over(sitting.clone())
            }
        };
        Ok(())
    }
}
