//! Why a request is refused.

use strum::{IntoStaticStr, VariantNames};

use super::TableId;
use crate::game::Illegal;

/// Why an input changes nothing. A face words it by the message key that its name gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(prefix = "refused-", serialize_all = "kebab-case")]
pub enum Rejection {
    /// The lobby was closed, or the match is over.
    TableGone,
    NotStarted,
    AlreadyStarted,
    TableFull,
    /// The actor is playing this match, and may have only one table in a place.
    MatchOn(TableId),
    /// The actor already sits in this lobby.
    OwnLobbyOpen(TableId),
    /// No new table is opened while this one has a free seat.
    LobbyOpen(TableId),
    /// The place has as many tables as it may. This is the oldest.
    NoRoom(TableId),
    /// The actor sits at as many tables as one person may.
    TooManyTables,
    TooFast,
    /// On a private bot, the actor is only somebody's guest, or has left the listed groups.
    GuestOnly,
    /// An owner has blocked the actor.
    Blocked,
    GroupBlocked,
    /// An owner cannot be blocked.
    BlockingOwner,
    NotBlocked,
    WaitlistFull,
    /// The actor has used up their share of table talk.
    TooMuchTalk,
    TooManyRematches,
    NobodyToHear,
    AlreadySeated,
    NotSeated,
    /// The actor has nothing to do with this table.
    Stranger,
    /// It takes a person, and the actor has written in the name of a chat.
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
    /// Only the other players may hand a silent player's seat to a stand-in.
    OwnTurn,
    Paused,
    NotPaused,
    /// A solo game has no clock to stop.
    NoClock,
    VoteOn,
    /// They have asked for this vote already in this round.
    Outvoted,
    /// They have already used this [`Interruption`](super::Interruption) in this round.
    OnceARound,
    /// Someone who has taken a seat over has no say before their first move.
    JustSat,
    /// Only the host of a lobby by invitation may do it.
    HostOnly,
    MayNotSet,
    MayNotStop,
    AdminsOnly,
    /// Hints are for games against computers.
    SoloOnly,
    /// The deal of the day has no hints.
    NoHintsToday,
    /// The actor has had their one try at today's deal.
    DailyTried,
    /// It would show the cards of a deal of the day to someone who has not finished it.
    DailyUnfinished,
    /// It would show the hands of a match that is still in play.
    NotOverYet,
    NotYoursToReview,
    ReviewAfterwards,
    Illegal(Illegal),
}
