//! Links to the bot, with what they ask of it, and links back to a group.

use crate::table::{MessageId, TableId};

/// A `t.me` link to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Opens the private chat on one's own seat at this table. It seats nobody.
    Table(TableId),
    /// Opens the private chat on the review of one's own play at this table.
    Review(TableId),
    /// Opens the private chat on a button that shows this table in the app.
    App(TableId),
    /// Shows this table in the app at once. It needs a Main Mini App.
    MainApp(TableId),
    Learn,
    AddToGroup,
}

impl Link {
    pub fn url(self, bot_name: &str) -> String {
        match self {
            Self::Table(table) => format!("https://t.me/{bot_name}?start=table_{}", table.0),
            Self::Review(table) => format!("https://t.me/{bot_name}?start=review_{}", table.0),
            Self::App(table) => format!("https://t.me/{bot_name}?start=app_{}", table.0),
            Self::MainApp(table) => format!("https://t.me/{bot_name}?startapp=table_{}", table.0),
            Self::Learn => format!("https://t.me/{bot_name}?start=learn"),
            Self::AddToGroup => format!("https://t.me/{bot_name}?startgroup=add"),
        }
    }

    /// Reads what follows `/start`.
    pub fn parse(payload: &str) -> Option<Self> {
        match payload.split_once('_') {
            Some(("table", id)) => Some(Self::Table(TableId(id.parse().ok()?))),
            Some(("review", id)) => Some(Self::Review(TableId(id.parse().ok()?))),
            Some(("app", id)) => Some(Self::App(TableId(id.parse().ok()?))),
            _ if payload == "learn" => Some(Self::Learn),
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
