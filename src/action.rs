//! What a button or a link means, to and from its 64 bytes.
//!
//! Buttons outlive the process that sent them, so a spelling here is never changed or reused. Anyone
//! can send any data: an action is a request, and proves nothing.

use std::fmt;

use crate::{game::Move, id::TableId};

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
    At(TableId, Verb),
}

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
}

impl Verb {
    const ALL: [Self; 12] = [
        Self::Sit,
        Self::Leave,
        Self::Begin,
        Self::Show,
        Self::Score,
        Self::Menu,
        Self::AskStop,
        Self::Stop,
        Self::Close,
        Self::PlayOn,
        Self::Rematch,
        Self::Export,
    ];

    /// Whether it is answered with a new message, rather than with an edit or a toast.
    pub fn brings_a_message(self) -> bool {
        matches!(self, Self::Show | Self::Score | Self::AskStop | Self::Rematch | Self::Export)
    }

    fn word(self) -> &'static str {
        match self {
            Self::Sit => "sit",
            Self::Leave => "leave",
            Self::Begin => "begin",
            Self::Show => "show",
            Self::Score => "score",
            Self::Menu => "menu",
            Self::AskStop => "askstop",
            Self::Stop => "stop",
            Self::Close => "close",
            Self::PlayOn => "playon",
            Self::Rematch => "rematch",
            Self::Export => "export",
        }
    }
}

impl Action {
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
            [word, id] => Self::At(table(id)?, Verb::ALL.into_iter().find(|v| v.word() == word)?),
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
            Self::At(table, verb) => write!(f, "{}:{}", verb.word(), table.0),
        }
    }
}

/// A `t.me` link to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Opens the private chat on one's own seat at this table. It seats nobody.
    Table(TableId),
    AddToGroup,
}

impl Link {
    pub fn url(self, bot_name: &str) -> String {
        match self {
            Self::Table(table) => format!("https://t.me/{bot_name}?start=table_{}", table.0),
            Self::AddToGroup => format!("https://t.me/{bot_name}?startgroup=add"),
        }
    }

    /// Reads what follows `/start`.
    pub fn parse(payload: &str) -> Option<Self> {
        match payload {
            "add" => Some(Self::AddToGroup),
            _ => Some(Self::Table(TableId(payload.strip_prefix("table_")?.parse().ok()?))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spelling_of_every_button_stays_readable() {
        let table = TableId(7);
        let choice = |text: &str| text.parse().unwrap();
        for (data, action) in [
            ("move:7:0:2", Action::Move { table, turn: 0, choice: Move::Bid(2) }),
            ("move:7:12:10H", Action::Move { table, turn: 12, choice: choice("10H") }),
            ("move:7:3:6S:take", Action::Move { table, turn: 3, choice: choice("6S:take") }),
            ("blank", Action::Blank),
            ("open", Action::Open),
            ("restart:7:4", Action::Restart { table, top: 4 }),
            ("rules", Action::Rules),
            ("history", Action::History),
            ("table", Action::Table),
            ("close:7", Action::At(table, Verb::Close)),
            ("sit:7", Action::At(table, Verb::Sit)),
            ("leave:7", Action::At(table, Verb::Leave)),
            ("begin:7", Action::At(table, Verb::Begin)),
            ("show:7", Action::At(table, Verb::Show)),
            ("score:7", Action::At(table, Verb::Score)),
            ("menu:7", Action::At(table, Verb::Menu)),
            ("askstop:7", Action::At(table, Verb::AskStop)),
            ("stop:7", Action::At(table, Verb::Stop)),
            ("playon:7", Action::At(table, Verb::PlayOn)),
            ("rematch:7", Action::At(table, Verb::Rematch)),
            ("export:7", Action::At(table, Verb::Export)),
        ] {
            assert_eq!(Action::parse(data), Some(action));
        }
    }

    #[test]
    fn the_longest_action_fits_64_bytes() {
        let choice = "6S:blank".parse().unwrap();
        let action = Action::Move { table: TableId(i64::MAX), turn: u16::MAX, choice };
        assert!(action.to_string().len() <= 64);
    }

    #[test]
    fn made_up_data_is_no_action() {
        for data in ["", "move", "move:7:0", "move:7:-1:2", "move:7:0:6H", "sit:+7", "sit:7:1", "я"]
        {
            assert_eq!(Action::parse(data), None, "{data}");
        }
    }
}
