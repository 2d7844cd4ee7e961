//! Short answers, which a tap gets as a toast and a command as a reply.

use super::{Button, Content, cards, counting, names};
use crate::i18n::{escape, plain};
use crate::{
    game::{Illegal, Move, Seat},
    service::Identity,
    table::{ANSWER_MINUTES, Language, Refusal, SEAT_HELD_MINUTES, TableId},
    telegram::action::{Action, Verb},
};

#[derive(Clone, Debug)]
pub enum Notice {
    Moved(Move),
    Sat,
    Left,
    /// `is_loss` says whether they lose if the match is played out without them.
    LeftMatch {
        is_loss: bool,
    },
    TookSeat,
    Back,
    /// With the language that the chat or the table now has.
    Saved(Language),
    /// A rule that the solo game in play keeps as it was.
    SavedForLater,
    Paused,
    Resumed,
    MoreTime,
    HandedOver,
    Voted,
    /// With the place in line, from 1.
    InLine(usize),
    LeftLine,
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
    DoubleTap,
    NotYourQuestion,
    UnknownButton,
    UnknownCommand,
    NotACommand,
    Failed,
    NotSaved,
    /// A table's message could not be drawn or sent.
    NotShown,
    Damaged,
    TooFast,
    /// A private bot's answer to a chat that is not on its list, with that chat's Telegram id.
    NotServed(i64),
    TooManyTables(usize),
    /// A command that has waited too long to be carried out.
    Late,
    BadTop,
    NoTable,
    LobbyOpen(TableId),
    /// `/new` from someone who already sits in the lobby.
    OwnLobbyOpen(TableId),
    /// The sender is playing at this table, and may have only one in a place.
    MatchOn(TableId),
    /// There is no seat here, with the ways on that there are.
    Full {
        table: TableId,
        has_computer: bool,
        may_open: bool,
    },
    /// The place has as many tables as it may. This is the one to wait for.
    NoRoom(TableId, usize),
    /// An answer in private to a question whose seat has gone.
    SeatGone,
    AdminsOnly,
    BadSetting,
    MayNotPin,
    PrivateOnly,
    Anonymous,
    GroupOnly,
    /// A link to a lobby, followed by someone who has no seat there.
    NoSeat,
    NotYourMatch,
    NothingToExport,
    NoResults,
    BadExport,
    /// A page has been asked for in a group, whose budget may keep it waiting.
    Turning,
    HintInLesson,
    /// The chat takes no files.
    NoFiles,
    /// Every hand was asked for, of a match in play.
    NotOverYet,
    AnonymousStats,
    Forgotten,
    Kept,
    NothingStored,
    /// A hint was asked for where people play one another.
    SoloOnly,
    NoGameToHint,
    Reviewing,
    NothingToReview,
    NotYoursToReview,
    ReviewAfterwards,
}

impl Notice {
    pub fn toast(&self, language: Language, in_group: bool) -> String {
        let key = match self {
            Self::Moved(Move::Bid(bid)) => return plain!(language, "done-bid", bid = *bid),
            Self::Moved(Move::Play(play)) => {
                return plain!(language, "done-play", card = cards::play(language, *play));
            }
            Self::Refused(Refusal::Stranger) if in_group => "notice-unknown-button",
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
            Self::NotServed(chat) => {
                let key = if in_group { "notice-unlisted-group" } else { "notice-unlisted-person" };
                return plain!(language, key, id = chat.to_string());
            }
            Self::Saved(language) => return plain!(*language, "done-saved"),
            Self::InLine(place) => return plain!(language, "done-line", place = *place),
            Self::NoRoom(_, most) => return plain!(language, "notice-no-room", most = *most),
            Self::Full { .. } => "refused-full",
            &Self::LeftMatch { is_loss } => {
                let cost = counting::of_leaving(language, is_loss);
                return format!("{} {cost}", plain!(language, "done-leave-match"));
            }
            Self::SavedForLater => "done-saved-for-later",
            Self::DoubleTap => "notice-double-tap",
            Self::NotYourQuestion => "notice-not-your-question",
            Self::NoGameToHint => "notice-hint-no-game",
            Self::TookSeat => "done-take-over",
            Self::Back => "done-back",
            Self::Paused => "done-pause",
            Self::Resumed => "done-resume",
            Self::MoreTime => "done-more-time",
            Self::HandedOver => "done-hand-over",
            Self::Voted => "done-vote",
            Self::LeftLine => "done-leave-line",
            Self::SeatGone => "notice-seat-gone",
            Self::AdminsOnly => "notice-admins-only",
            Self::BadSetting => "notice-bad-setting",
            Self::MayNotPin => "notice-may-not-pin",
            Self::PrivateOnly => "notice-private-only",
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
            Self::NoResults => "history-empty",
            Self::Turning => "done-turn",
            Self::HintInLesson => "notice-lesson-hint",
            Self::BadExport => "notice-bad-export",
            Self::NoFiles => "notice-no-files",
            Self::NotOverYet => "notice-not-over",
            Self::AnonymousStats => "notice-anonymous-stats",
            Self::Forgotten => "done-forget",
            Self::Kept => "done-keep",
            Self::NothingStored => "notice-nothing-stored",
            Self::SoloOnly => "notice-solo-only",
            Self::Reviewing => "done-review",
            Self::NothingToReview => "notice-no-review",
            Self::NotYoursToReview => "notice-review-not-yours",
            Self::ReviewAfterwards => "notice-review-later",
        };
        plain!(language, key)
    }

    /// The same words as a message, with a button for the way on where there is one.
    pub fn reply(&self, language: Language, in_group: bool) -> Content {
        let at = |key, table, verb| Button::new(language, key, Action::At(table, verb));
        let text = self.toast(language, in_group);
        // These two answer only commands, and mark up an example so that a tap copies it whole.
        let is_html = matches!(self, Self::BadTop | Self::BadExport);
        let content = Content::text(if is_html { text } else { escape(&text) });
        let buttons = match *self {
            Self::NoTable | Self::GroupOnly | Self::NotYourMatch | Self::NoGameToHint => {
                vec![Button::new_game(language, in_group)]
            }
            Self::SoloOnly | Self::NothingToReview if !in_group => {
                vec![Button::new_game(language, false)]
            }
            Self::Full { table, has_computer, may_open } => {
                return content
                    .row(has_computer.then(|| at("button-take-over", table, Verb::TakeOver)))
                    .row([at("button-wait", table, Verb::Wait)])
                    .row(may_open.then(|| Button::new_game(language, true)));
            }
            Self::AnonymousStats => vec![Button::new(language, "button-stats", Action::Stats)],
            Self::NoRoom(table, _) => vec![at("button-wait", table, Verb::Wait)],
            Self::LobbyOpen(table) => {
                vec![at("button-sit", table, Verb::Sit), at("button-show", table, Verb::Show)]
            }
            Self::OwnLobbyOpen(table) | Self::MatchOn(table) => {
                vec![at("button-show", table, Verb::Show)]
            }
            _ => Vec::new(),
        };
        content.row(buttons)
    }
}

fn refused(language: Language, refusal: Refusal) -> String {
    let key = match refusal {
        Refusal::TableGone | Refusal::Illegal(Illegal::MatchOver) => "refused-gone",
        Refusal::NotStarted => "refused-not-started",
        Refusal::AlreadyStarted => "refused-started",
        Refusal::TableFull => "refused-full",
        Refusal::AlreadySeated => "refused-seated",
        Refusal::NotSeated | Refusal::Stranger => "refused-not-seated",
        Refusal::Anonymous => "notice-anonymous",
        Refusal::SatBeforeErasure => "refused-erased",
        Refusal::OnceARound => "refused-once",
        Refusal::WaitingForGuests => "refused-waiting",
        Refusal::StaleButton => "refused-stale",
        Refusal::Redealt => "refused-redealt",
        Refusal::WaitingForAnswers => {
            return plain!(language, "refused-answers", minutes = ANSWER_MINUTES);
        }
        Refusal::OwnSeatTaken => "refused-own-seat",
        Refusal::LastPerson => "refused-leave",
        Refusal::TooLate => "refused-late",
        Refusal::OwnTurn => "refused-own-turn",
        Refusal::Paused => "refused-paused",
        Refusal::NotPaused => "refused-not-paused",
        Refusal::NoClock => "refused-no-clock",
        Refusal::VoteOn => "refused-vote-on",
        Refusal::JustSat => "refused-just-sat",
        Refusal::Outvoted => "refused-outvoted",
        Refusal::MayNotSet => "refused-set",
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
