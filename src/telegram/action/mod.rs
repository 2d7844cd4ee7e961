//! What a button or a link means, to and from its 64 bytes.
//!
//! Buttons outlive the process that sent them, so a spelling here is never changed or reused. Anyone
//! can send any data: an action is a request, and proves nothing.

mod link;
mod page;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;

use strum::{Display, EnumString, IntoStaticStr};

pub use link::{LOWEST_GROUP_ID, Link, group_link, share_link};
pub use page::Page;

use crate::{
    game::Move,
    service::Bookmark,
    table::{InviteCode, PersonId, Remark, Setting, TableId},
};

/// What a button does. A variant with no fields is spelt as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    /// `turn` counts the seat's own earlier moves, so a button works once, and only for its turn.
    Move {
        table: TableId,
        turn: u16,
        choice: Move,
    },
    /// The placeholder button of a card that has been played.
    Blank,
    /// Opens a table in a group, or starts a solo game in private.
    Open,
    /// Starts a solo game, which for a newcomer is a short one.
    Play,
    /// Opens a table by invitation.
    Invite,
    /// Takes a seat by invitation.
    Join(InviteCode),
    /// Waits for the next match of a table by invitation.
    Queue(InviteCode),
    Remove(TableId, PersonId),
    Say(TableId, Remark),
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
    #[strum(serialize = "solo")]
    SoloSetup,
    /// Changes a setting of this chat's own.
    Choose(Setting),
    /// Changes a setting of one table.
    Set(TableId, Setting),
    /// `since_version` names the state of the turn, or the vote, that is answered.
    Respond {
        table: TableId,
        since_version: u32,
        response: Response,
    },
    At(TableId, TableAction),
    /// An answer to a question in a group, which only the person who was asked may give.
    Reply(TableId, TableAction, PersonId),
    /// The tapper's stats.
    Stats,
    Top,
    /// The spreadsheet of this chat's latest matches, or of those before a bookmark.
    Csv(Option<Bookmark>),
    Page(Page),
    /// Plays today's deal, or shows its result.
    Daily,
    /// Turns the reminder of the deal of the day on or off, and leaves its message as it is.
    Remind(bool),
    Learn,
    Privacy,
    AskForget,
    /// Erases the tapper. It names their id, so that an old button cannot erase them again after they
    /// have come back.
    Forget(PersonId),
    /// Declines to be erased.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[cfg_attr(test, derive(strum::EnumIter))]
#[strum(serialize_all = "lowercase")]
pub enum Response {
    #[strum(serialize = "more")]
    MoreTime,
    HandOver,
    Aye,
    No,
}

/// What to do at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[cfg_attr(test, derive(strum::EnumIter))]
#[strum(serialize_all = "lowercase")]
pub enum TableAction {
    Sit,
    Leave,
    Begin,
    /// Resends the table, or the hand, at the end of the chat.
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
    /// Joins the waitlist for the next table in this one's place.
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
    /// Takes a hint, after the warning that the stats will record it.
    TakeHint,
    Review,
    /// Leads from a group to the graphic table, by way of the private chat.
    App,
    /// Shows the commitment to the deals, and what it is for.
    Fair,
}

impl TableAction {
    /// Whether it answers the question of stopping a table.
    pub fn answers_a_stop(self) -> bool {
        matches!(self, Self::Stop | Self::Close | Self::PlayOn)
    }

    /// Whether it is answered with a new message, rather than with an edit or a toast.
    pub fn brings_a_message(self) -> bool {
        use TableAction::*;
        matches!(self, Show | Score | AskStop | Rematch | Export | Pause | Fair)
    }
}

impl Action {
    /// The actions that are spelt as one word.
    const WORDS: [Self; 18] = {
        use Action::*;
        [
            Blank,
            Open,
            Play,
            Invite,
            Rules,
            History,
            Table,
            Games,
            Settings,
            SoloSetup,
            Stats,
            Top,
            Csv(None),
            Daily,
            Learn,
            Privacy,
            AskForget,
            Keep,
        ]
    };

    /// Whether a group gets a new message for it.
    pub fn brings_a_message(self) -> bool {
        use Action::*;
        matches!(self, Open | Rules | Table | History | Settings | Stats | Top | Csv(_) | Privacy)
            || matches!(self, At(_, action) if action.brings_a_message())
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
            ["restart", id, top] => Self::Restart { table: table(id)?, top: top.parse().ok()? },
            ["csv", time, id] => Self::Csv(Some(Bookmark::parse(time, id)?)),
            ["page", ..] => Self::Page(Page::parse(data.strip_prefix("page:")?)?),
            ["join", code] => Self::Join(code.parse().ok()?),
            ["queue", code] => Self::Queue(code.parse().ok()?),
            ["remove", id, person] => Self::Remove(table(id)?, PersonId(person.parse().ok()?)),
            ["say", id, remark] => Self::Say(table(id)?, remark.parse().ok()?),
            ["remind", is_on] => Self::Remind(is_on.parse().ok()?),
            ["forget", person] => Self::Forget(PersonId(person.parse().ok()?)),
            ["choose", name, value] => Self::Choose(Setting::parse(name, value)?),
            ["set", id, name, value] => Self::Set(table(id)?, Setting::parse(name, value)?),
            [word, id, "for", person] => Self::Reply(
                table(id)?,
                word.parse().ok().filter(|action: &TableAction| action.answers_a_stop())?,
                PersonId(person.parse().ok()?),
            ),
            [word, id, since_version] => Self::Respond {
                table: table(id)?,
                since_version: since_version.parse().ok()?,
                response: word.parse().ok()?,
            },
            [word, id] => Self::At(table(id)?, word.parse().ok()?),
            _ => Self::WORDS.into_iter().find(|action| <&str>::from(action) == data)?,
        };
        (action.to_string() == data).then_some(action)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { table, turn, choice } => write!(f, "move:{}:{turn}:{choice}", table.0),
            Self::Restart { table, top } => write!(f, "restart:{}:{top}", table.0),
            Self::Csv(Some(before)) => write!(f, "csv:{before}"),
            Self::Page(page) => write!(f, "page:{page}"),
            Self::Forget(person) => write!(f, "forget:{}", person.0),
            Self::Remind(is_on) => write!(f, "remind:{is_on}"),
            Self::Join(code) => write!(f, "join:{code}"),
            Self::Queue(code) => write!(f, "queue:{code}"),
            Self::Remove(table, person) => write!(f, "remove:{}:{}", table.0, person.0),
            Self::Say(table, remark) => write!(f, "say:{}:{}", table.0, <&str>::from(remark)),
            Self::Choose(setting) => write!(f, "choose:{setting}"),
            Self::Set(table, setting) => write!(f, "set:{}:{setting}", table.0),
            Self::Respond { table, since_version, response } => {
                write!(f, "{response}:{}:{since_version}", table.0)
            }
            Self::At(table, action) => write!(f, "{action}:{}", table.0),
            Self::Reply(table, action, asked) => {
                write!(f, "{action}:{}:for:{}", table.0, asked.0)
            }
            word => f.write_str(word.into()),
        }
    }
}
