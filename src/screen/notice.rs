//! Short answers, which a tap gets as a toast and a command as a reply.

use super::{
    Button, Content, cards, names,
    words::{escape, plain},
};
use crate::{
    action::{Action, Verb},
    game::{Illegal, Move, Seat},
    id::TableId,
    language::Language,
    people::Identity,
    table::{Refusal, SEAT_HELD_MINUTES},
};

#[derive(Clone, Debug)]
pub enum Notice {
    Moved(Move),
    Sat,
    Left,
    Begun,
    Stopped,
    /// The answer is a message, which may be out of sight.
    Below,
    Refused(Refusal),
    OutOfTurn {
        players: Vec<Identity>,
        turn: Seat,
        bidding: bool,
    },
    Blank,
    UnknownButton,
    UnknownCommand,
    NotACommand,
    Failed,
    NotSaved,
    /// A table's message could not be drawn or sent.
    NotShown,
    Damaged,
    TooFast,
    TooManyTables(usize),
    /// A command that has waited too long to be carried out.
    Late,
    BadTop,
    NoTable,
    LobbyOpen(TableId),
    /// `/new` from someone who already sits in the lobby.
    OwnLobbyOpen(TableId),
    MatchOn(TableId),
    Anonymous,
    GroupOnly,
    /// A link to a lobby, followed by someone who has no seat there.
    NoSeat,
    NotYourMatch,
    NothingToExport,
}

impl Notice {
    pub fn toast(&self, language: Language, in_group: bool) -> String {
        let key = match self {
            Self::Moved(Move::Bid(bid)) => return plain!(language, "done-bid", bid = *bid),
            Self::Moved(Move::Play(play)) => {
                return plain!(language, "done-play", card = cards::card(language, play.card));
            }
            Self::Refused(refusal) => return refused(language, *refusal),
            Self::OutOfTurn { players, turn, bidding } => {
                let name = names::labels(language, players, names::WIDTH)
                    .swap_remove(turn.number().into());
                let key = if *bidding { "refused-turn-bid" } else { "refused-turn-play" };
                return plain!(language, key, name = name);
            }
            Self::NoSeat => return plain!(language, "notice-no-seat", minutes = SEAT_HELD_MINUTES),
            Self::TooManyTables(most) => {
                return plain!(language, "notice-many-tables", most = *most);
            }
            Self::Sat => "done-sit",
            Self::Left => "done-leave",
            Self::Begun => "done-begin",
            Self::Stopped => "done-stop",
            Self::Below => "done-below",
            Self::Blank => "notice-blank",
            Self::UnknownButton => "notice-unknown-button",
            Self::UnknownCommand => "notice-unknown-command",
            Self::NotACommand => "notice-text",
            Self::Failed => "notice-failed",
            Self::NotSaved => "notice-not-saved",
            Self::NotShown => "notice-not-shown",
            Self::Damaged => "notice-damaged",
            Self::TooFast => "notice-too-fast",
            Self::Late => "notice-late",
            Self::BadTop => "notice-bad-top",
            Self::NoTable if in_group => "notice-no-table",
            Self::NoTable => "notice-no-game",
            Self::LobbyOpen(_) => "notice-lobby-open",
            Self::OwnLobbyOpen(_) => "notice-own-lobby",
            Self::MatchOn(_) => "notice-match-on",
            Self::Anonymous => "notice-anonymous",
            Self::GroupOnly => "notice-group-only",
            Self::NotYourMatch => "notice-not-yours",
            Self::NothingToExport => "notice-no-export",
        };
        plain!(language, key)
    }

    /// The same words as a message, with a button for the way on where there is one.
    pub fn reply(&self, language: Language, in_group: bool) -> Content {
        let at = |key, table, verb| Button::new(language, key, Action::At(table, verb));
        let buttons = match *self {
            Self::NoTable | Self::GroupOnly | Self::NotYourMatch => {
                vec![Button::new_game(language, in_group)]
            }
            Self::LobbyOpen(table) => {
                vec![at("button-sit", table, Verb::Sit), at("button-show", table, Verb::Show)]
            }
            Self::OwnLobbyOpen(table) | Self::MatchOn(table) => {
                vec![at("button-show", table, Verb::Show)]
            }
            _ => Vec::new(),
        };
        Content::text(escape(&self.toast(language, in_group))).row(buttons)
    }
}

fn refused(language: Language, refusal: Refusal) -> String {
    let key = match refusal {
        Refusal::TableGone | Refusal::Illegal(Illegal::MatchOver) => "refused-gone",
        Refusal::NotStarted => "refused-not-started",
        Refusal::AlreadyStarted => "refused-started",
        Refusal::TableFull => "refused-full",
        Refusal::AlreadySeated => "refused-seated",
        Refusal::NotSeated => "refused-not-seated",
        Refusal::WaitingForGuests => "refused-waiting",
        Refusal::StaleButton => "refused-stale",
        Refusal::MayNotLeave => "refused-leave",
        Refusal::MayNotStop => "refused-stop",
        Refusal::Illegal(Illegal::OutOfTurn { .. }) => "refused-turn",
        Refusal::Illegal(Illegal::BidExpected) => "refused-bid-first",
        Refusal::Illegal(Illegal::CardExpected) => "refused-bids-over",
        Refusal::Illegal(Illegal::BidOutOfRange { most }) => {
            return plain!(language, "refused-bid-range", most = most);
        }
        Refusal::Illegal(Illegal::NotHeld) => "refused-not-held",
        Refusal::Illegal(Illegal::MustFollow { led }) => {
            return plain!(language, "refused-follow", suit = led.name());
        }
        Refusal::Illegal(Illegal::MustTrump) => "refused-trump",
        Refusal::Illegal(Illegal::CallMissing) => "refused-call-missing",
        Refusal::Illegal(Illegal::CallUnexpected) => "refused-call-unexpected",
    };
    plain!(language, key)
}
