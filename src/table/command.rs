//! What can be asked of a table by people, and by the service.

use super::{Actor, MessageId, PersonId, Player, Remark, Right, Setting, Timer};
use crate::game::Move;

/// What a person asks of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Take a seat in a lobby, or say that one still wants it. In a match, take one that somebody has left.
    Sit {
        /// Whether a seat that no person has held will do too.
        any_computer: bool,
    },
    /// Join the waitlist for the next table in this one's place.
    Wait,
    /// Give up a seat, or a place on the waitlist.
    Leave,
    /// Take a guest out of a lobby by invitation, for good.
    Remove(PersonId),
    /// Start as soon as everyone is reached, with computers in the empty seats.
    Begin,
    /// Confirm one's seat in a lobby, after opening the private chat.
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
    /// `since_version` names the stage of the turn that is answered, so that a repeat does nothing.
    MoreTime {
        since_version: u32,
    },
    /// Give the seat of someone who has been silent for a day to a stand-in.
    HandOver {
        since_version: u32,
    },
    /// Take one's seat back from a stand-in.
    Back,
    Pause,
    Resume,
    /// Ends the table, or puts that to a vote. With `lobby_only` it is refused once the match has been dealt.
    Stop {
        lobby_only: bool,
    },
    Ballot {
        since_version: u32,
        agrees: bool,
    },
    Say(Remark),
}

impl Command {
    pub fn right(self) -> Right {
        match self {
            Self::Sit { .. } | Self::Confirm => Right::Join,
            Self::Wait => Right::Wait,
            Self::Leave => Right::Leave,
            Self::Remove(_) => Right::Remove,
            Self::Begin => Right::Begin,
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
            | Self::Say(_)
            | Self::Ballot { .. } => Right::Play,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Command(Actor, Command),
    /// Keep a free seat for someone from the waitlist.
    Invite(PersonId),
    /// Someone who `is_removed` can return only through the group.
    LeftGroup {
        person: PersonId,
        is_removed: bool,
    },
    /// This person is blocked or about to be erased, and must hold no seat.
    LeaveForGood(PersonId),
    /// The group now has several tables, so this one needs a number.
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
        since_version: u32,
    },
    /// End a solo game or an empty lobby without a notice, to make way for the next table.
    Replace,
    /// Redeals a table that was restored from a backup. Every other input does that first too.
    Recover,
    Tick,
}

impl Input {
    pub fn person(self) -> Option<PersonId> {
        if let Self::Command(actor, _) = self { actor.person } else { None }
    }

    /// Whether a person has asked for it, and so is told if it fails.
    pub fn is_by_person(self) -> bool {
        matches!(self, Self::Command(..) | Self::LeaveForGood(_) | Self::Number(_) | Self::Replace)
    }
}
