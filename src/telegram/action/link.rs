//! Links to the bot, with what they ask of it, and links back to a group.

use url::form_urlencoded::byte_serialize;

use crate::table::{InviteCode, MessageId, TableId};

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
    /// Shows who is at a table by invitation, with a button to join. It seats nobody.
    Join(InviteCode),
    /// Opens a table by invitation.
    Invite,
    /// Plays today's deal.
    Daily,
    Learn,
    AddToGroup,
}

impl Link {
    pub fn url(self, bot_name: &str) -> String {
        let kind = match self {
            Self::MainApp(_) => "startapp",
            Self::AddToGroup => "startgroup",
            _ => "start",
        };
        format!("https://t.me/{bot_name}?{kind}={}", self.payload())
    }

    pub fn payload(self) -> String {
        match self {
            Self::Table(table) | Self::MainApp(table) => format!("table_{}", table.0),
            Self::Review(table) => format!("review_{}", table.0),
            Self::App(table) => format!("app_{}", table.0),
            Self::Join(code) => format!("join_{code}"),
            Self::Invite => "invite".into(),
            Self::Daily => "daily".into(),
            Self::Learn => "learn".into(),
            Self::AddToGroup => "add".into(),
        }
    }

    /// Reads what follows `/start`.
    pub fn parse(payload: &str) -> Option<Self> {
        match payload.split_once('_') {
            Some(("table", id)) => Some(Self::Table(TableId(id.parse().ok()?))),
            Some(("review", id)) => Some(Self::Review(TableId(id.parse().ok()?))),
            Some(("app", id)) => Some(Self::App(TableId(id.parse().ok()?))),
            // A link that was spoilt in copying is answered like one that has ended.
            Some(("join", code)) => Some(Self::Join(code.parse().unwrap_or(InviteCode(0)))),
            _ => [Self::Invite, Self::Daily, Self::Learn, Self::AddToGroup]
                .into_iter()
                .find(|link| link.payload() == payload),
        }
    }
}

/// A link that lets its user pick a chat, and leaves `link` and `words` there as a draft.
pub fn share_link(link: &str, words: &str) -> String {
    // Telegram reads a plus sign as itself, and not as a space.
    let encoded =
        |text: &str| String::from_iter(byte_serialize(text.as_bytes())).replace('+', "%20");
    format!("https://t.me/share/url?url={}&text={}", encoded(link), encoded(words))
}

/// Telegram gives supergroups the ids below this, and basic groups those above.
pub const LOWEST_GROUP_ID: i64 = -1_000_000_000_000;

/// A link that opens a group at one of its messages. Telegram has none for a basic group.
pub fn group_link(group: i64, topic: Option<i32>, message: MessageId) -> Option<String> {
    let supergroup = Some(LOWEST_GROUP_ID - group).filter(|&id| id > 0)?;
    let topic = topic.map(|topic| format!("{topic}/")).unwrap_or_default();
    Some(format!("https://t.me/c/{supergroup}/{topic}{}", message.0))
}
