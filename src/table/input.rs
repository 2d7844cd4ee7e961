//! What can be asked of a table, and why it may refuse.

use super::{Arrival, Player, Timer};
use crate::{
    game::{Illegal, Move},
    id::{MessageId, PersonId},
    settings::Setting,
};

/// Who asks for something that an admin may also do.
#[derive(Clone, Copy, Debug)]
pub struct Requester {
    /// `None` for an anonymous sender.
    pub person: Option<PersonId>,
    pub admin: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Take a seat in a lobby, or say that one still wants it. In a match, take one that somebody has left.
    Sit(Arrival),
    /// Take any seat that a computer holds in a match.
    TakeOver(Arrival),
    /// Keep a free seat for someone from the line.
    Invite(PersonId),
    Leave(PersonId),
    /// As `Leave`, but it cannot be refused. Someone who `is_removed` can return only through the group.
    LeftGroup {
        person: PersonId,
        is_removed: bool,
    },
    /// Start as soon as everyone is reached, with computers in the empty seats.
    Begin(PersonId),
    /// A guest has turned up in the private chat: confirm their seat there.
    Confirm(PersonId),
    /// Show or hide a lobby's settings.
    Unfold(Requester, bool),
    Set(Requester, Setting),
    /// The table now has company in its group, and needs a name.
    Number(u8),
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
        /// The message, if the move was typed.
        typed: Option<MessageId>,
    },
    /// A computer's move for its own seat, or for a person who is away or out of time.
    ComputerMove {
        seat_of: Player,
        turn: u16,
        choice: Move,
    },
    /// The player of a solo game is about to be shown a hint for this turn of theirs.
    Hinted {
        by: PersonId,
        turn: u16,
    },
    /// A [`Countdown`](super::Countdown) has run out.
    Alarm {
        timer: Timer,
        beat: u32,
    },
    /// `beat` names the state of the turn that the button was drawn for, so that it works once.
    MoreTime {
        by: PersonId,
        beat: u32,
    },
    /// Give the seat of someone who has been silent for a day to a stand-in.
    HandOver {
        by: PersonId,
        beat: u32,
    },
    /// Take one's seat back from a stand-in.
    Back(PersonId),
    Pause(PersonId),
    Resume(PersonId),
    /// Ends the table, or puts that to a vote. Consent that was given for a lobby ends no match.
    Stop {
        by: Requester,
        lobby_only: bool,
    },
    Ballot {
        by: PersonId,
        beat: u32,
        agrees: bool,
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
            Self::Invite(_)
                | Self::Reach { .. }
                | Self::GroupReach { .. }
                | Self::ComputerMove { .. }
                | Self::Alarm { .. }
                | Self::Tick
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
    /// The deal waits for people to say that they are there.
    WaitingForAnswers,
    /// A former holder has seen one seat's cards, and somebody else has that seat now.
    OwnSeatTaken,
    /// Nobody would be left to see the match.
    LastPerson,
    StaleButton,
    /// The turn or the vote that a button was for is over.
    TooLate,
    /// It is for the others to decide.
    OwnTurn,
    Paused,
    NotPaused,
    /// A solo game has no clock to stop.
    NoClock,
    VoteOn,
    Outvoted,
    /// Someone who has taken a seat over has no say before their first move.
    JustSat,
    MayNotSet,
    MayNotStop,
    Illegal(Illegal),
}
