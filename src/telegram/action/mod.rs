//! What a button or a link means, to and from its 64 bytes.
//!
//! Buttons outlive the process that sent them, so a spelling here is never changed or reused. Anyone
//! can send any data: an action is a request, and proves nothing.

mod link;
mod page;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;

pub use link::{LOWEST_GROUP_ID, Link, group_link};
pub use page::{Board, Page, Stretch};

use crate::{
    game::Move,
    table::{Bookmark, PersonId, Setting, TableId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// `turn` counts the seat's own earlier moves, so a button works once, and only for its turn.
    Move {
        table: TableId,
        turn: u16,
        choice: Move,
    },
    /// The place of a card that has been played.
    Blank,
    /// Opens a table in a group, or starts a solo game in private.
    Open,
    /// Gives up a solo game for a new one with this largest hand.
    Restart {
        table: TableId,
        top: u8,
    },
    Rules,
    History,
    /// As `/table`: shows whichever table this chat means.
    Table,
    /// The list of a person's tables.
    Games,
    /// As `/settings`.
    Settings,
    /// The rules for a person's games against computers.
    SoloSetup,
    /// Changes a setting of this chat's own.
    Choose(Setting),
    /// Changes a setting of one table.
    Set(TableId, Setting),
    /// `beat` names the state of the turn, or the vote, that is answered.
    Respond {
        table: TableId,
        beat: u32,
        response: Response,
    },
    At(TableId, Verb),
    /// An answer to a question in a group, which only the person who was asked may give.
    Reply(TableId, Verb, PersonId),
    /// The tapper's figures.
    Stats,
    Top,
    /// The spreadsheet of this chat's latest matches, or of those before a bookmark.
    Csv(Option<Bookmark>),
    Page(Page),
    Learn,
    Privacy,
    AskForget,
    /// It names the person, so that it cannot erase whoever they have since become.
    Forget(PersonId),
    /// A no to being erased.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    MoreTime,
    HandOver,
    Aye,
    No,
}

const RESPONSES: [(Response, &str); 4] = [
    (Response::MoreTime, "more"),
    (Response::HandOver, "handover"),
    (Response::Aye, "aye"),
    (Response::No, "no"),
];

/// What to do at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Sit,
    Leave,
    Begin,
    /// Brings the table, or the hand, down to the end of the chat.
    Show,
    Score,
    Menu,
    AskStop,
    Stop,
    /// Stops a table only while it is still a lobby.
    Close,
    PlayOn,
    Rematch,
    Export,
    /// Shows the tapper their hand, in an alert.
    Cards,
    /// Joins the line for the next table in this one's place.
    Wait,
    /// Takes a computer's seat.
    TakeOver,
    /// Takes one's seat back from a stand-in.
    Back,
    Pause,
    Resume,
    /// Shows a lobby's settings.
    Unfold,
    Fold,
    /// Closes a hand's menu.
    Dismiss,
    Hint,
    /// A hint for someone who has been told that it marks the match.
    TakeHint,
    Review,
}

const VERBS: [(Verb, &str); 24] = [
    (Verb::Sit, "sit"),
    (Verb::Leave, "leave"),
    (Verb::Begin, "begin"),
    (Verb::Show, "show"),
    (Verb::Score, "score"),
    (Verb::Menu, "menu"),
    (Verb::AskStop, "askstop"),
    (Verb::Stop, "stop"),
    (Verb::Close, "close"),
    (Verb::PlayOn, "playon"),
    (Verb::Rematch, "rematch"),
    (Verb::Export, "export"),
    (Verb::Cards, "cards"),
    (Verb::Wait, "wait"),
    (Verb::TakeOver, "takeover"),
    (Verb::Back, "back"),
    (Verb::Pause, "pause"),
    (Verb::Resume, "resume"),
    (Verb::Unfold, "unfold"),
    (Verb::Fold, "fold"),
    (Verb::Dismiss, "dismiss"),
    (Verb::Hint, "hint"),
    (Verb::TakeHint, "takehint"),
    (Verb::Review, "review"),
];

fn meaning<T: Copy>(words: &[(T, &str)], word: &str) -> Option<T> {
    words.iter().find(|(_, own)| *own == word).map(|(value, _)| *value)
}

fn spelling<T: PartialEq>(words: &[(T, &'static str)], value: &T) -> &'static str {
    words.iter().find(|(own, _)| own == value).expect("every value has its word").1
}

impl Verb {
    /// Whether it stands under the question of stopping a table.
    pub fn answers_a_stop(self) -> bool {
        matches!(self, Self::Stop | Self::Close | Self::PlayOn)
    }

    /// Whether it is answered with a new message, rather than with an edit or a toast.
    pub fn brings_a_message(self) -> bool {
        use Verb::*;
        matches!(self, Show | Score | AskStop | Rematch | Export | Pause)
    }
}

impl Action {
    /// Whether a group gets a new message for it.
    pub fn brings_a_message(self) -> bool {
        use Action::*;
        matches!(self, Open | Rules | Table | History | Settings | Stats | Top | Csv(_) | Privacy)
            || matches!(self, At(_, verb) if verb.brings_a_message())
    }

    /// Reads a button's data. Only the exact spelling that `Display` writes is an action.
    pub fn parse(data: &str) -> Option<Self> {
        let table = |text: &str| text.parse().ok().map(TableId);
        let action = match data.splitn(4, ':').collect::<Vec<_>>()[..] {
            ["move", id, turn, choice] => Self::Move {
                table: table(id)?,
                turn: turn.parse().ok()?,
                choice: choice.parse().ok()?,
            },
            ["blank"] => Self::Blank,
            ["open"] => Self::Open,
            ["restart", id, top] => Self::Restart { table: table(id)?, top: top.parse().ok()? },
            ["rules"] => Self::Rules,
            ["history"] => Self::History,
            ["table"] => Self::Table,
            ["games"] => Self::Games,
            ["settings"] => Self::Settings,
            ["solo"] => Self::SoloSetup,
            ["stats"] => Self::Stats,
            ["top"] => Self::Top,
            ["csv"] => Self::Csv(None),
            ["csv", time, id] => Self::Csv(Some(Bookmark::parse(time, id)?)),
            ["page", ..] => Self::Page(Page::parse(data.strip_prefix("page:")?)?),
            ["learn"] => Self::Learn,
            ["privacy"] => Self::Privacy,
            ["askforget"] => Self::AskForget,
            ["forget", person] => Self::Forget(PersonId(person.parse().ok()?)),
            ["keep"] => Self::Keep,
            ["choose", name, value] => Self::Choose(Setting::parse(name, value)?),
            ["set", id, name, value] => Self::Set(table(id)?, Setting::parse(name, value)?),
            [word, id, "for", person] => Self::Reply(
                table(id)?,
                meaning(&VERBS, word).filter(|verb| verb.answers_a_stop())?,
                PersonId(person.parse().ok()?),
            ),
            [word, id, beat] => Self::Respond {
                table: table(id)?,
                beat: beat.parse().ok()?,
                response: meaning(&RESPONSES, word)?,
            },
            [word, id] => Self::At(table(id)?, meaning(&VERBS, word)?),
            _ => return None,
        };
        (action.to_string() == data).then_some(action)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { table, turn, choice } => write!(f, "move:{}:{turn}:{choice}", table.0),
            Self::Blank => f.write_str("blank"),
            Self::Open => f.write_str("open"),
            Self::Restart { table, top } => write!(f, "restart:{}:{top}", table.0),
            Self::Rules => f.write_str("rules"),
            Self::History => f.write_str("history"),
            Self::Table => f.write_str("table"),
            Self::Games => f.write_str("games"),
            Self::Settings => f.write_str("settings"),
            Self::SoloSetup => f.write_str("solo"),
            Self::Stats => f.write_str("stats"),
            Self::Top => f.write_str("top"),
            Self::Csv(None) => f.write_str("csv"),
            Self::Csv(Some(before)) => write!(f, "csv:{before}"),
            Self::Page(page) => write!(f, "page:{page}"),
            Self::Learn => f.write_str("learn"),
            Self::Privacy => f.write_str("privacy"),
            Self::AskForget => f.write_str("askforget"),
            Self::Forget(person) => write!(f, "forget:{}", person.0),
            Self::Keep => f.write_str("keep"),
            Self::Choose(setting) => write!(f, "choose:{setting}"),
            Self::Set(table, setting) => write!(f, "set:{}:{setting}", table.0),
            Self::Respond { table, beat, response } => {
                write!(f, "{}:{}:{beat}", spelling(&RESPONSES, response), table.0)
            }
            Self::At(table, verb) => write!(f, "{}:{}", spelling(&VERBS, verb), table.0),
            Self::Reply(table, verb, asked) => {
                write!(f, "{}:for:{}", Self::At(*table, *verb), asked.0)
            }
        }
    }
}
