//! What can be asked of a table, and why it may refuse.

use super::{MessageId, PersonId, Player, Requester, Right, Setting, Timer};
use crate::game::{Illegal, Move};

/// What a person asks of a table.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// Take a seat in a lobby, or say that one still wants it. In a match, take one that somebody has left.
    Sit {
        /// Whether they are known to have opened the private chat.
        reachable: bool,
        /// Whether a seat that no person has held will do too.
        any_computer: bool,
        /// Whether their Telegram account held a seat in this match before its data was erased.
        was_erased: bool,
    },
    Leave,
    /// Start as soon as everyone is reached, with computers in the empty seats.
    Begin,
    /// A guest has turned up in the private chat: confirm their seat there.
    Confirm,
    /// Show or hide a lobby's settings.
    Unfold(bool),
    Set(Setting),
    /// Post the table's messages among the comments on this message of its group.
    MoveToComments(MessageId),
    Move {
        turn: u16,
        choice: Move,
        /// The message, if the move was typed.
        typed: Option<MessageId>,
    },
    /// The player of a solo game is about to be shown a hint for this turn of theirs.
    Hint {
        turn: u16,
    },
    /// `beat` names the state of the turn that the button was drawn for, so that it works once.
    MoreTime {
        beat: u32,
    },
    /// Give the seat of someone who has been silent for a day to a stand-in.
    HandOver {
        beat: u32,
    },
    /// Take one's seat back from a stand-in.
    Back,
    Pause,
    Resume,
    /// Ends the table, or puts that to a vote. Consent that was given for a lobby ends no match.
    Stop {
        lobby_only: bool,
    },
    Ballot {
        beat: u32,
        agrees: bool,
    },
}

impl Command {
    pub fn right(self) -> Right {
        match self {
            Self::Sit { .. } => Right::Join,
            Self::Leave => Right::Leave,
            Self::Begin | Self::Confirm => Right::Begin,
            Self::Unfold(_) | Self::Set(_) => Right::SetUp,
            Self::MoveToComments(_) => Right::Look,
            Self::Stop { .. } => Right::Stop,
            Self::Move { .. }
            | Self::Hint { .. }
            | Self::MoreTime { .. }
            | Self::HandOver { .. }
            | Self::Back
            | Self::Pause
            | Self::Resume
            | Self::Ballot { .. } => Right::Play,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Command(Requester, Command),
    /// Keep a free seat for someone from the line.
    Invite(PersonId),
    /// Someone who `is_removed` can return only through the group.
    LeftGroup {
        person: PersonId,
        is_removed: bool,
    },
    /// This person is about to be erased, and must hold no seat.
    Erasing(PersonId),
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
    /// A computer's move for its own seat, or for a person who is away or out of time.
    ComputerMove {
        seat_of: Player,
        turn: u16,
        choice: Move,
    },
    /// A [`Countdown`](super::Countdown) has run out.
    Alarm {
        timer: Timer,
        beat: u32,
    },
    /// End a solo game or an empty lobby without a notice, to make way for the next table.
    MakeWay,
    /// Has a restored table dealt afresh and announced now. Any other input would do that first too.
    Recover,
    Tick,
}

impl Input {
    /// Whether a person gives it, and so hears if it fails.
    pub fn is_a_persons(self) -> bool {
        matches!(self, Self::Command(..) | Self::Erasing(_) | Self::Number(_) | Self::MakeWay)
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
    /// The requester has nothing to do with this table.
    Stranger,
    /// It takes a person, and the requester has written in the name of a chat.
    Anonymous,
    /// The deal waits only for people to open the private chat.
    WaitingForGuests,
    /// The deal waits for people to say that they are there.
    WaitingForAnswers,
    /// A former holder has seen one seat's cards, and somebody else has that seat now.
    OwnSeatTaken,
    /// The account has seen one seat's cards, under a person who has since been erased.
    SatBeforeErasure,
    /// Nobody would be left to see the match.
    LastPerson,
    StaleButton,
    /// The bid may have been chosen for the cards from before a restore.
    Redealt,
    /// The turn or the vote that a button was for is over.
    TooLate,
    /// It is for the others to decide.
    OwnTurn,
    Paused,
    NotPaused,
    /// A solo game has no clock to stop.
    NoClock,
    VoteOn,
    /// They have asked for this vote already in this round.
    Outvoted,
    /// They have held the others up in this way already in this round.
    OnceARound,
    /// Someone who has taken a seat over has no say before their first move.
    JustSat,
    MayNotSet,
    MayNotStop,
    Illegal(Illegal),
}
