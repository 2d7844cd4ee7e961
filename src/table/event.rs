//! What has happened at a table. Anyone who may look at the table may know every event.

use super::{MessageId, Pace, Pause, PersonId, Player, Remark, Setting, Vote};
use crate::game::{Play, RoundScore, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A lobby's guests or settings have changed, or it has closed.
    LobbyChanged,
    /// A solo player has changed a setting, which their next game keeps too.
    SettingChosen(Setting),
    /// This person makes room in a rematch, or finds none, and waits for the next.
    Waitlisted {
        person: PersonId,
    },
    Dealt,
    /// The match has other rules, deals or both.
    Redealt,
    /// The match has come from a backup, so its players may have seen a later state.
    Restored,
    /// `holder` is an index into [`Seats::holders`](super::Seats::holders).
    SeatTaken {
        seat: Seat,
        player: Player,
        holder: usize,
    },
    SeatLeft {
        seat: Seat,
        person: PersonId,
    },
    /// `number` counts the match's moves, from 0.
    BidMade {
        number: u16,
        seat: Seat,
        bid: u8,
    },
    CardPlayed {
        number: u16,
        seat: Seat,
        play: Play,
    },
    TrickTaken {
        seat: Seat,
    },
    RoundEnded {
        round: u8,
        score: RoundScore,
    },
    /// `counts` says whether the match goes into the history and the stats.
    MatchEnded {
        counts: bool,
    },
    /// The move was typed. Its message is stored with it, so that it cannot make a second one.
    MoveTyped {
        by: PersonId,
        message: MessageId,
    },
    HintTaken,
    Said {
        by: PersonId,
        remark: Remark,
    },
    StandInChanged {
        seat: Seat,
        is_playing: bool,
    },
    PaceChanged(Pace),
    /// The pause as it now stands, or `None` if play has resumed.
    PauseChanged(Option<Pause>),
    /// The vote as it now stands, or `None` if it has closed.
    VoteChanged(Option<Vote>),
    /// The bot has lost or regained a player's private chat.
    ReachChanged {
        seat: Seat,
        is_reachable: bool,
    },
    /// A chat that the table's posts go to can be written to again.
    Reconnected,
    /// The posts that the table still owed are too old to send.
    PostsExpired,
}

impl Event {
    pub fn is_move(self) -> bool {
        matches!(self, Self::BidMade { .. } | Self::CardPlayed { .. })
    }
}
