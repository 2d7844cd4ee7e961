//! What a button or a link means, to and from its 64 bytes.
//!
//! Buttons outlive the process that sent them, so a spelling here is never changed or reused. Anyone
//! can send any data: an action is a request, and proves nothing.

use std::fmt;

use crate::{
    game::Move,
    id::{MessageId, TableId},
    settings::Setting,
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
    Review,
}

const VERBS: [(Verb, &str); 23] = [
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
    (Verb::Review, "review"),
];

fn meaning<T: Copy>(words: &[(T, &str)], word: &str) -> Option<T> {
    words.iter().find(|(_, own)| *own == word).map(|(value, _)| *value)
}

fn spelling<T: PartialEq>(words: &[(T, &'static str)], value: &T) -> &'static str {
    words.iter().find(|(own, _)| own == value).expect("every value has its word").1
}

impl Verb {
    /// Whether it is answered with a new message, rather than with an edit or a toast.
    pub fn brings_a_message(self) -> bool {
        use Verb::*;
        matches!(self, Show | Score | AskStop | Rematch | Export | Pause)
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
            ["games"] => Self::Games,
            ["settings"] => Self::Settings,
            ["solo"] => Self::SoloSetup,
            ["choose", name, value] => Self::Choose(Setting::parse(name, value)?),
            ["set", id, name, value] => Self::Set(table(id)?, Setting::parse(name, value)?),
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
            Self::Choose(setting) => write!(f, "choose:{setting}"),
            Self::Set(table, setting) => write!(f, "set:{}:{setting}", table.0),
            Self::Respond { table, beat, response } => {
                write!(f, "{}:{}:{beat}", spelling(&RESPONSES, response), table.0)
            }
            Self::At(table, verb) => write!(f, "{}:{}", spelling(&VERBS, verb), table.0),
        }
    }
}

/// A `t.me` link to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Opens the private chat on one's own seat at this table. It seats nobody.
    Table(TableId),
    /// Opens the private chat on the review of one's own play at this table.
    Review(TableId),
    AddToGroup,
}

impl Link {
    pub fn url(self, bot_name: &str) -> String {
        match self {
            Self::Table(table) => format!("https://t.me/{bot_name}?start=table_{}", table.0),
            Self::Review(table) => format!("https://t.me/{bot_name}?start=review_{}", table.0),
            Self::AddToGroup => format!("https://t.me/{bot_name}?startgroup=add"),
        }
    }

    /// Reads what follows `/start`.
    pub fn parse(payload: &str) -> Option<Self> {
        match payload.split_once('_') {
            Some(("table", id)) => Some(Self::Table(TableId(id.parse().ok()?))),
            Some(("review", id)) => Some(Self::Review(TableId(id.parse().ok()?))),
            _ => (payload == "add").then_some(Self::AddToGroup),
        }
    }
}

/// Telegram gives supergroups the ids below this, and basic groups those above.
pub const LOWEST_GROUP_ID: i64 = -1_000_000_000_000;

/// A link that opens a group at one of its messages. Telegram has none for a basic group.
pub fn group_link(group: i64, topic: Option<i32>, message: MessageId) -> Option<String> {
    let supergroup = Some(LOWEST_GROUP_ID - group).filter(|&id| id > 0)?;
    let topic = topic.map(|topic| format!("{topic}/")).unwrap_or_default();
    Some(format!("https://t.me/c/{supergroup}/{topic}{}", message.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spelling_of_every_button_stays_readable() {
        let table = TableId(7);
        let choice = |text: &str| text.parse().unwrap();
        let respond = |response| Action::Respond { table, beat: 9, response };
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
            ("cards:7", Action::At(table, Verb::Cards)),
            ("wait:7", Action::At(table, Verb::Wait)),
            ("takeover:7", Action::At(table, Verb::TakeOver)),
            ("back:7", Action::At(table, Verb::Back)),
            ("pause:7", Action::At(table, Verb::Pause)),
            ("resume:7", Action::At(table, Verb::Resume)),
            ("unfold:7", Action::At(table, Verb::Unfold)),
            ("fold:7", Action::At(table, Verb::Fold)),
            ("dismiss:7", Action::At(table, Verb::Dismiss)),
            ("hint:7", Action::At(table, Verb::Hint)),
            ("review:7", Action::At(table, Verb::Review)),
            ("set:7:level:easy", Action::Set(table, Setting::Level(crate::ai::Level::Easy))),
            ("games", Action::Games),
            ("settings", Action::Settings),
            ("solo", Action::SoloSetup),
            ("choose:pins:on", Action::Choose(Setting::Pins(true))),
            ("set:7:top:4", Action::Set(table, Setting::Top(4))),
            ("more:7:9", respond(Response::MoreTime)),
            ("handover:7:9", respond(Response::HandOver)),
            ("aye:7:9", respond(Response::Aye)),
            ("no:7:9", respond(Response::No)),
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
