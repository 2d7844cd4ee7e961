//! A table's commands and settings as the API spells them.

use serde::{Deserialize, Serialize};

use crate::{
    i18n::choices::label,
    table::{self, Language, PersonId, Setting, Settings},
};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Command {
    /// `choice` is a bid or a card, as in a record.
    Move {
        turn: u16,
        choice: String,
    },
    Sit {
        any_computer: bool,
    },
    Wait,
    Leave,
    Remove {
        person: i64,
    },
    Begin,
    Say {
        remark: String,
    },
    Set {
        setting: String,
    },
    MoreTime {
        since_version: u32,
    },
    HandOver {
        since_version: u32,
    },
    Back,
    Pause,
    Resume,
    Stop {
        lobby_only: bool,
    },
    Ballot {
        since_version: u32,
        agrees: bool,
    },
}

impl Command {
    /// `None` for a command that only the chat has, or that has a route of its own.
    pub fn of(command: table::Command) -> Option<Self> {
        use table::Command::*;
        Some(match command {
            Move { turn, choice, .. } => Self::Move { turn, choice: choice.to_string() },
            Sit { any_computer } => Self::Sit { any_computer },
            Wait => Self::Wait,
            Leave => Self::Leave,
            Remove(person) => Self::Remove { person: person.0 },
            Begin => Self::Begin,
            Say(remark) => Self::Say { remark: <&str>::from(remark).into() },
            Set(setting) => Self::Set { setting: setting.to_string() },
            MoreTime { since_version } => Self::MoreTime { since_version },
            HandOver { since_version } => Self::HandOver { since_version },
            Back => Self::Back,
            Pause => Self::Pause,
            Resume => Self::Resume,
            Stop { lobby_only } => Self::Stop { lobby_only },
            Ballot { since_version, agrees } => Self::Ballot { since_version, agrees },
            Confirm | Unfold(_) | MoveToComments(_) | Hint { .. } => return None,
        })
    }

    /// `None` if its card or its setting does not exist.
    pub fn parse(self) -> Option<table::Command> {
        use table::Command::*;
        Some(match self {
            Self::Move { turn, choice } => Move { turn, choice: choice.parse().ok()?, typed: None },
            Self::Sit { any_computer } => Sit { any_computer },
            Self::Wait => Wait,
            Self::Leave => Leave,
            Self::Remove { person } => Remove(PersonId(person)),
            Self::Begin => Begin,
            Self::Say { remark } => Say(remark.parse().ok()?),
            Self::Set { setting } => Set(parse_setting(&setting)?),
            Self::MoreTime { since_version } => MoreTime { since_version },
            Self::HandOver { since_version } => HandOver { since_version },
            Self::Back => Back,
            Self::Pause => Pause,
            Self::Resume => Resume,
            Self::Stop { lobby_only } => Stop { lobby_only },
            Self::Ballot { since_version, agrees } => Ballot { since_version, agrees },
        })
    }
}

pub fn parse_setting(text: &str) -> Option<Setting> {
    text.split_once(':').and_then(|(name, value)| Setting::parse(name, value))
}

/// One value of a setting.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// Its name and its value, such as `top:4`.
    setting: String,
    label: String,
    is_chosen: bool,
}

pub fn choices(
    language: Language,
    now: Settings,
    offered: impl IntoIterator<Item = Setting>,
) -> Vec<Choice> {
    let choice = |setting: Setting| Choice {
        setting: setting.to_string(),
        label: label(language, setting),
        is_chosen: now.has(setting),
    };
    offered.into_iter().map(choice).collect()
}
